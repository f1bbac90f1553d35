"""Opens a link to a world, a puzzle, a replay or a turn of a match."""

from contextlib import suppress
from dataclasses import replace

from earthworks.app.my_worlds.game_rules import load_rules
from earthworks.app.shell import App
from earthworks.core.errors import UserError
from earthworks.core.world import World, commands_in, only_watched
from earthworks.formats import links
from earthworks.formats.links import IncomingGame
from earthworks.storage.actions import WorldActions
from earthworks.storage.chunks import header_in
from earthworks.storage.names import copy_name
from earthworks.storage.store import ABSENT, Entry
from earthworks.turns.record import GameRecord
from earthworks.views.games.ui.view import GameView

_TITLE = "Opening the link"


async def open_link(app: App, link: str) -> None:
    """Open the world, replay or turn that a link holds."""
    await load_rules([links.kind_in(link)])
    try:
        found = await app.run_job(_TITLE, links.read(link))
        if not isinstance(found, IncomingGame):
            await _open_once(app, found)
        elif found.start.session:
            await _receive_turn(app, found)
        else:
            await _open_once(app, await app.run_job(_TITLE, found.replay()))
            assert isinstance(app.view, GameView)
            app.view.start_replay()
    except UserError as error:
        cause = str(error)
        raise UserError(f"Cannot open the link: {cause[0].lower()}{cause[1:]}") from error


async def _open_once(app: App, world: World) -> None:
    """Open a link's world, and add it to My worlds unless it is there as it was sent."""
    if only_watched(world):
        await app.hand_over(world, app.tab_for(world.kind).name, at_once=True)
        return
    actions = WorldActions(app.library)
    entry = await actions.find(world, (await actions.entries())[0])
    await (app.reopen(entry.id) if entry else app.open(world))


async def _receive_turn(app: App, incoming: IncomingGame) -> None:
    """Add a friend's turn to its match, or join that match. What is stored of it is never set back."""
    actions, versions = WorldActions(app.library), await _versions(app, incoming)
    # Of duplicates, the one that was last open gets the turn.
    latest = await app.library.latest(incoming.start.kind)
    for entry, lead in sorted(
        (each for each in versions if each[1] is not None),
        key=lambda each: (each[1] or 0, each[0].id != (latest and latest.id)),
    ):
        assert lead is not None
        if lead <= 0:
            await app.reopen(entry.id)
            old = "That link is old", ["This match has moved on since, and here is where it stands."]
            app.notices.report(
                *(old if lead else ("You already have that turn", ["Here is where the match stands."])), None
            )
            return
        kept = await actions.world(entry)
        assert isinstance(kept, GameRecord)
        record = await app.run_job(_TITLE, incoming.add_to(kept))
        await app.reopen(entry.id)
        assert isinstance(app.view, GameView)
        app.view.continue_with(record)
        return
    record = await app.run_job(_TITLE, incoming.join())
    if versions:
        record = replace(record, name=copy_name(record.name, app.library.names.values()))
    await app.open(record)
    if record.session and record.session.mine:
        app.notices.tell(f"You are {record.seats[record.session.mine[0]].name}")
    if versions:
        lines = ["A turn was played twice. This is your friend's version, and yours is in My worlds."]
        app.notices.report("This match went two ways", lines, None)


async def _versions(app: App, incoming: IncomingGame) -> list[tuple[Entry, int | None]]:
    """List the stored copies of a link's match, each with how many commands the link is ahead by."""
    assert incoming.start.session
    found = []
    for entry in (await WorldActions(app.library).entries())[0]:
        in_memory = entry.saved == ABSENT and app.library.autosaver_of(entry.id)
        header = in_memory.world.metadata if in_memory else header_in(entry.record)
        with suppress(KeyError, TypeError):
            if header["post"]["id"] == incoming.start.session.id:
                found.append((entry, incoming.commands_beyond(commands_in(header) or ())))
    return found
