"""An open world with its history. Every change passes through here, to feed undo, redraw and autosave."""

from collections import deque
from collections.abc import Callable, Collection, MutableSequence, Sequence
from dataclasses import dataclass, field
from typing import Generic

from earthworks.core.edit import CHUNK, TABLES, Chunks, Edit, Tally, W
from earthworks.core.rect import Rect
from earthworks.core.world import arrays, named, same

HISTORY_BYTES = 256 << 20
_OVERHEAD = 512  # of the Python objects around a step or a chunk, so that tiny steps count too

Watcher = Callable[[Rect | None, Collection[str]], object]
"""Hears which part of which layers changed, or None when the world was exchanged for another."""


@dataclass
class Step(Generic[W]):
    """One entry of the history: what undoes a change, or redoes it, when applied to the document."""

    world: W
    edited: bool | None = None
    identity: object = None
    chunks: Chunks = field(default_factory=dict)
    gesture: object = None
    tallies: Sequence[Tally] = ()
    undoes: bool = True
    size: int = 0
    exchanged: tuple[Rect, int] | None = None
    """If an edit exchanged the world: where the two differ, and by how many bytes."""


class Document(Generic[W]):
    """A world that is open for editing, with its undo history and the watchers of its changes."""

    def __init__(self, world: W, history_bytes: int = HISTORY_BYTES) -> None:
        self.world = world
        self.identity: object = None
        """Stands for the stored world that this is. The history can lead from one to another."""
        self.watchers: list[Watcher] = []
        self.step_watchers: list[Callable[[], object]] = []
        """Called when an action has ended."""
        self.follow_up_watchers: list[Watcher] = []
        """Hear where the world is about to change by itself, and None when it has come to rest."""
        self.restoring = False
        """Whether the watchers are hearing of pixels that were put back as they once were."""
        self.past: deque[Step[W]] = deque()
        self.future: list[Step[W]] = []
        self._history_bytes = history_bytes
        self._edited: bool | None = None
        self._editing = False
        self._edit: Edit[W] | None = None

    @property
    def edited(self) -> bool | None:
        """Whether the layers have changed since a generator made them. None means that it is not known."""
        return self._editing or self._edited

    @edited.setter
    def edited(self, edited: bool | None) -> None:
        self._edited = edited

    @property
    def history_size(self) -> int:
        return sum(step.size for steps in (self.past, self.future) for step in steps)

    def open(self, world: W, edited: bool | None = None, identity: object = None) -> None:
        """Start again on another world, with no history."""
        self.world, self._edited, self.identity = world, edited, identity
        self.past.clear()
        self.future.clear()
        self._notify(None)

    def begin(self) -> Edit[W]:
        """Start an edit, which `commit` or `revert` must end."""
        self._edit = Edit(self.world, self._touched)
        return self._edit

    def follow_up(self, rect: Rect, layers: Collection[str]) -> None:
        """Prepare for a change that the world makes by itself, such as water running after a stroke.

        It joins the steps on both sides of the present. So Undo returns to the moment before the last action,
        and Redo to the moment of the Undo.
        """
        world, edit = self.world, self._edit
        for step in [steps[-1] for steps in (self.past, self.future) if steps]:
            for name in layers:
                if step.world.layers.get(name) is world.layers[name]:
                    for square in rect.chunks(CHUNK):
                        if (name, chunk := square & world.bounds) not in step.chunks:
                            step.chunks[name, chunk] = kept = (edit or Edit(world)).original(name, chunk)
                            step.size += kept.nbytes + _OVERHEAD
        if edit:
            edit.keep(rect, layers)
        for watcher in self.follow_up_watchers:
            watcher(rect, layers)

    def end_follow_up(self) -> None:
        """Note that the world has come to rest."""
        self._forget_oldest()
        for watcher in self.follow_up_watchers:
            watcher(None, ())

    def commit(self, edit: Edit[W]) -> None:
        """Record an edit as one step of the history, if it changed anything."""
        self._edit = None
        step = self._step_before(edit)
        if step.chunks or step.exchanged:
            self._record(step)
            self._edited = True
        self._end_step()

    def revert(self, edit: Edit[W]) -> None:
        """Put back whatever an edit has written, and leave no step in the history."""
        self._edit = None
        self._apply(self._step_before(edit), [])

    def replace(
        self,
        world: W,
        gesture: object = None,
        *,
        generated: bool = False,
        restyled: bool = False,
        identity: object = None,
    ) -> None:
        """Exchange the world. Exchanges in a row with one `gesture`, such as a drag, are one step.

        With an `identity`, it is another stored world, and the last one stays as it is. If it is only
        `restyled`, new layers do not count as an edit.
        """
        if same(world, self.world):
            return
        has_new_layers = any(layer is not self.world.layers[name] for name, layer in world.layers.items())
        continues = gesture is not None and self.past and self.past[-1].gesture is gesture
        before = self.past.pop() if continues else self._as_step({}, gesture)
        if continues and before.identity is self.identity and same(world, before.world):
            self.world, self._edited = before.world, before.edited
            self._pass_on(before.chunks)
        else:
            self.world, self.identity = world, identity or self.identity
            self._edited = not generated if has_new_layers and not restyled else self._edited
            self._record(before)
        self._notify(None)
        if gesture is None:
            self._end_step()

    def amend(self, world: W) -> None:
        """Exchange the world for one with the same layers, as part of the latest step."""
        self.world = world
        self._notify(None)
        self._end_step()

    def rename_in_history(self, name: str) -> None:
        """Rename the world in every step, so that Undo does not bring the old name back."""
        renamed: dict[int, W] = {}
        holders: list[Document[W] | Step[W]] = [self, *self.past, *self.future]
        originals = [holder.world for holder in holders]
        for holder, world in zip(holders, originals, strict=True):
            if holder.identity is self.identity:
                holder.world = renamed.setdefault(id(world), named(world, name))

    def undo(self) -> None:
        if self.past:
            self._apply(self.past.pop(), self.future)

    def redo(self) -> None:
        if self.future:
            self._apply(self.future.pop(), self.past)
            self._forget_oldest()

    def _pass_on(self, chunks: Chunks) -> None:
        """Give the latest step the follow-ups of a later one that has been dropped."""
        for (name, rect), pixels in chunks.items() if self.past else ():
            step = self.past[-1]
            if step.world.layers.get(name) is self.world.layers[name] and (name, rect) not in step.chunks:
                step.chunks[name, rect] = pixels
                step.size += pixels.nbytes + _OVERHEAD

    def _as_step(self, chunks: Chunks, gesture: object = None, tallies: Sequence[Tally] = ()) -> Step[W]:
        return Step(self.world, self._edited, self.identity, chunks, gesture, tallies)

    def _step_before(self, edit: Edit[W]) -> Step[W]:
        """Make the step that takes an edit back."""
        step = self._as_step(edit.changes() if edit.extent else {}, tallies=edit.tallies)
        if edit.world is not edit.first:
            step.world, step.exchanged = named(edit.first, self.world.name), (edit.extent, edit.size)
        return step

    def _touched(self, rect: Rect, layers: Collection[str]) -> None:
        self._editing = True
        if self._edit and TABLES in layers:
            self.world = self._edit.world
        self._notify(rect, layers)

    def _end_step(self) -> None:
        self._editing = False
        for watcher in self.step_watchers:
            watcher()

    def _record(self, step: Step[W]) -> None:
        self.future.clear()
        self.past.append(self._with_size(step))
        self._forget_oldest()

    def _forget_oldest(self) -> None:
        excess = self.history_size - self._history_bytes
        while excess > 0 and len(self.past) > 1:
            excess -= self.past.popleft().size

    def _with_size(self, step: Step[W]) -> Step[W]:
        """Set a step's size in bytes, not counting the arrays that it shares with the open world."""
        held = list(step.chunks.values())
        if not (step.exchanged or step.world is self.world):
            shared = {id(array): array for array in arrays(self.world).values()}
            held += (array for array in arrays(step.world).values() if id(array) not in shared)
        step.size = _OVERHEAD + sum(array.nbytes + _OVERHEAD for array in held)
        step.size += step.exchanged[1] if step.exchanged else 0
        return step

    def _apply(self, step: Step[W], history: MutableSequence[Step[W]]) -> None:
        """Apply a step, and add its opposite to `history`."""
        opposite = self._as_step({}, tallies=step.tallies)
        opposite.undoes, opposite.exchanged = not step.undoes, step.exchanged
        for tally in step.tallies:
            tally(-1 if step.undoes else 1)
        self.world, self._edited, self.identity = step.world, step.edited, step.identity
        for (name, rect), pixels in step.chunks.items():
            place = self.world.layers[name][rect.slices]
            opposite.chunks[name, rect] = place.copy()
            place[...] = pixels
        history.append(self._with_size(opposite))
        names = {name for name, _ in step.chunks}
        self.restoring = True
        for rect in {rect for _, rect in step.chunks}:
            self._notify(rect, names)
        self.restoring = False
        if step.exchanged:
            self._notify(step.exchanged[0], (TABLES,))
        elif opposite.world is not self.world:
            self._notify(None)
        self._end_step()

    def _notify(self, rect: Rect | None, layers: Collection[str] = ()) -> None:
        for watcher in self.watchers:
            watcher(rect, layers)
