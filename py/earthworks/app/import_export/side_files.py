"""The files that come with a map, and the dialog that asks for those that are missing."""

import asyncio
from collections.abc import Callable, Sequence

from earthworks import formats
from earthworks.app.import_export import decoding
from earthworks.app.shell import App
from earthworks.browser.bridge import Js, blob
from earthworks.browser.controls import button
from earthworks.browser.dom import el, icon
from earthworks.core.work import T, Work
from earthworks.formats import Source, zips
from earthworks.formats.side_files import MissingFilesError, SuppliedFiles, is_picture, name_in


async def sources_of(files: Sequence[Js]) -> list[Source]:
    """Read the files that the user has chosen or dropped."""
    name = files[0].name if len(files) == 1 else f"these {len(files)} files"
    formats.check_length(name, sum(int(file.size) for file in files))
    return [Source(file.name, (await file.arrayBuffer()).to_bytes()) for file in files]


async def give_decoder(source: Source, check: Callable[[int, int], object] | None = None) -> None:
    """Let the browser decode a picture that Python cannot."""
    if source.decode is None and source.data.startswith(decoding.SIGNATURES):
        source.decode = await decoding.decoder(blob(source.data), check)
        source.decodes_exactly = decoding.reads_exactly()


async def read_asking(app: App, source: Source, read: Callable[[], Work[T]]) -> T | None:
    """Read a file, and ask for those that it refers to until none is missing. None means the user gave up."""
    supplied = source.beside = source.beside if isinstance(source.beside, SuppliedFiles) else SuppliedFiles()
    unused: list[str] = []
    while True:
        for file in supplied:
            await give_decoder(file)
        try:
            return await app.run_job(f"Opening {source.file}", read())
        except MissingFilesError as error:
            paths = error.paths
        if not (files := await _ask(app, source.file, paths, unused)):
            return None
        added = await sources_of(files)
        if len(added) == 1 and added[0].data.startswith(zips.SIGNATURE):
            added = await app.run_job(f"Opening {added[0].file}", formats.side_files_in(added[0].data))
        unused = supplied.supply(paths, added)


async def _ask(app: App, file: str, paths: Sequence[str], unused: Sequence[str]) -> Sequence[Js]:
    """Show which files are missing, and wait for the user to choose or drop any."""
    answer: asyncio.Future[Sequence[Js]] = asyncio.Future()
    taken: list[Js] = []

    def take(files: Sequence[Js]) -> None:
        taken.extend(files)
        app.files.interceptor = None
        app.dialog.close()

    def closed() -> None:
        app.files.interceptor = None
        if not answer.done():
            answer.set_result(taken)

    def row(path: str) -> Js:
        folder = path.removesuffix(name_in(path))
        symbol = icon("image") if is_picture(path) else icon("grid-3x3")
        return el("li", "", symbol, el("b", "", name_in(path)), folder and el("span", "note", f"in {folder}"))

    one = len(paths) == 1
    app.notices.dismiss()
    app.dialog.show(
        f"{file} needs {'one more file' if one else f'{len(paths)} more files'}",
        el(
            "div",
            "missing-files",
            el("ul", "", [row(path) for path in paths], aria_label="Missing files"),
            el("p", "note", f"Drop {'it' if one else 'them'} here, or choose {'it' if one else 'them'}."),
            button("Choose file…" if one else "Choose files…", app.files.choose, "primary"),
        ),
        bool(unused) and el("p", "note", f"It does not ask for {', '.join(unused[:3])}.", data_problem=True),
        closed=closed,
    )
    app.files.interceptor = take
    return await answer
