"""The Share dialog."""

import re
from dataclasses import replace
from typing import Any

import js

from earthworks.app.import_export.exporting import export
from earthworks.app.my_worlds.game_rules import load_rules
from earthworks.app.shell import App
from earthworks.browser.bridge import Js
from earthworks.browser.clipboard import copy_text
from earthworks.browser.controls import button
from earthworks.browser.dom import el, fill, icon
from earthworks.core.world import World, only_watched
from earthworks.formats import links
from earthworks.formats.world.kinds import GENERATORS
from earthworks.turns.record import GameRecord


async def share(app: App, world: World) -> None:
    """Make a link to a world and show it. One that is short enough for a chat is copied at once."""
    await load_rules([world.kind])
    try:
        # The address that the user came by may have a query, which is theirs alone.
        site = re.split("[?#]", js.location.href)[0]
        link = f"{site}#{await app.run_job('Making a link', links.write(world))}"
    except links.TooLongError:
        link = ""
    short = 0 < len(link) <= links.LONGEST_FOR_CHAT
    copy_result = el("p", "copy-result", role="status")
    field: Js = link and el(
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
            fill(copy_result, "This browser would not copy it. Copy it from the box.")

    def download() -> None:
        app.dialog.close()
        export(app, _as_received(world))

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
        field,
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


def _as_received(world: Any) -> Any:
    """Mark a world as a friend's, if its kind tells those from the user's own."""
    return replace(world, received=True) if "received" in world.metadata else world


def _title_and_note(world: World) -> tuple[str, str]:
    """Return the dialog's title and its note."""
    if only_watched(world):
        return "Send your solution", "Your friend opens this link and watches how you did it."
    if not isinstance(world, GameRecord):
        noun = "world" if world.kind in GENERATORS else world.kind
        return f"Share {world.name}", f"The whole {noun} is in this link, so nothing goes to a server."
    if world.session:
        return "Send your turn", "Your friend opens this link, watches your turn, plays, and sends one back."
    return "Share the replay", "Every turn so far is in this link, so nothing goes to a server."
