"""What an "Add art" button opens: the choice between a file and the art of another world."""

from functools import partial

from earthworks.browser import archives
from earthworks.browser.controls import button
from earthworks.browser.dom import el
from earthworks.land import serialization
from earthworks.land.model import Land
from earthworks.storage.chunks import header_in
from earthworks.storage.store import ABSENT, Entry
from earthworks.views.shared.ui.services import AppServices
from earthworks.views.tiles.editor import TileEditor


def add_art(app: AppServices, editor: TileEditor) -> None:
    """Ask where the art is. A file then takes the same way as one that is dropped."""
    app.loop.spawn(_ask(app, editor))


async def _ask(app: AppServices, editor: TileEditor) -> None:
    own = app.documents[Land.kind].autosaver.id
    entries = [entry for entry in (await app.library.entries())[0] if entry.id != own and _has_art(entry)]
    worlds = [button(each.name, partial(take_art_of, app, editor, each), "soft") for each in entries]
    app.dialog.show(
        "Add art",
        el(
            "p",
            "note",
            "Choose a tile sheet, one seamless tile, or a Tiled tileset with its picture. Its terrains are "
            "found by themselves. You can also drop it anywhere on the page.",
        ),
        button("Choose a file…", app.files.choose, "primary", icon="image-plus"),
        worlds and (el("h3", "", "Or take the art of another world"), el("div", "stack art-worlds", worlds)),
    )


def _has_art(entry: Entry) -> bool:
    content = (
        header_in(entry.record).get("content") if entry.kind == Land.kind and entry.saved != ABSENT else None
    )
    kinds = content.get("kinds") if isinstance(content, dict) else None
    return isinstance(kinds, list) and any(isinstance(kind, dict) and kind.get("art") for kind in kinds)


def take_art_of(app: AppServices, editor: TileEditor, entry: Entry) -> None:
    """Offer the kinds that have art in a Land of My worlds."""

    async def offer() -> None:
        await archives.load("earthworks.views.tiles.ui.art_dialog")
        from earthworks.views.tiles.art_import import ArtImport  # lazy
        from earthworks.views.tiles.ui.art_dialog import ArtDialog  # lazy

        land = (await app.library.load(entry.id, serialization.restore)).world
        assert isinstance(land, Land)
        art, title = ArtImport(editor, land.name), f"Art from {land.name}"
        app.jobs.start(title, art.from_world(land.content), lambda _: ArtDialog(app, editor, art).show(title))

    app.loop.spawn(offer())
