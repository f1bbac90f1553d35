"""The Share dialog."""

import re

import js

from earthworks.app.import_export.exporting import export
from earthworks.app.shell import App
from earthworks.browser.clipboard import copy_text
from earthworks.browser.controls import button
from earthworks.browser.dom import el, fill, icon
from earthworks.core.world import World
from earthworks.formats import links
from earthworks.turns.record import GameRecord


async def share(app: App, world: World) -> None:
    """Make a link to a world and show it. One that is short enough for a chat is copied at once."""
    try:
        # The address that the user came by may have a query, which is theirs alone.
        site = re.split("[?#]", js.location.href)[0]
        link = f"{site}#{await app.run_job('Making a link', links.write(world))}"
    except links.TooLongError:
        link = ""
    short = 0 < len(link) <= links.LONGEST_FOR_CHAT
    copy_result = el("p", "copy-result", role="status")
    field = el(
        "textarea",
        "",
        link,
        readonly=True,
        rows=3,
        aria_label="Link",
        on_click=lambda event: event.target.select(),
    )

    async def copy() -> None:
        if await copy_text(link):
            fill(copy_result, icon("check"), "Copied. Paste it to a friend.")
        else:
            field.select()
            fill(copy_result, "This browser would not copy it. Press Ctrl+C.")

    def download() -> None:
        app.dialog.close()
        export(app, world)

    (title, about), limit = _title_and_note(world), f"{links.LONGEST_FOR_CHAT:,} characters"
    length = (
        f"The link has {len(link):,} characters, which is"
        if link
        else "This holds so much that a link would be"
    )
    too_long = f"{length} too long for chat programs, which may cut it at {limit}. Send the file instead."
    app.dialog.show(
        title,
        el("p", "note", about) if short else el("p", "note", too_long, data_problem=True),
        link and field,
        copy_result,
        el(
            "div",
            "pair",
            button("Download the file", download, "soft" if short else "primary", icon="download"),
            link
            and button(
                "Copy the link", lambda: app.loop.spawn(copy()), "primary" if short else "soft", icon="link"
            ),
        ),
    )
    if short:
        await copy()


def _title_and_note(world: World) -> tuple[str, str]:
    """Return the dialog's title and its note."""
    if not isinstance(world, GameRecord):
        return f"Share {world.name}", "The whole world is in this link, so nothing goes to a server."
    if world.session:
        return "Send your turn", "Your friend opens this link, watches your turn, plays, and sends one back."
    return "Share the replay", "Every turn so far is in this link, so nothing goes to a server."
