"""What a database of worlds must offer. Every tab of the site shares one."""

import os
from collections.abc import Awaitable, Collection
from typing import NamedTuple, Protocol

from earthworks.core.errors import UserError
from earthworks.storage.chunks import Batch

ABSENT = -1.0
"""The revision of a world that is not stored."""

UNKNOWN, PLACEHOLDER, GENERATED, EDITED = "", "placeholder", "generated", "edited"
"""The stored values of `Entry.state`. A placeholder is a world that nobody has asked for or changed."""


class StoreError(UserError):
    """The browser refused to read or write."""


class ConflictError(StoreError):
    """The stored world is not the revision that a write expected."""


class Entry(NamedTuple):
    """A stored world without its chunks."""

    id: str
    kind: str = ""
    name: str = "Damaged world"
    saved: float = 0.0
    """The time of the last write in seconds since 1970, which is also the world's revision."""
    record: str = ""
    state: str = UNKNOWN
    """Whether the world holds work."""
    flowed_from: float = 0.0
    """If the last write held only what the flow had done, the revision of the last one that held more."""

    @property
    def last_edit(self) -> float:
        """The revision of the last edit. Revisions that share it are moments of one flow."""
        return self.flowed_from or self.saved


class Store(Protocol):
    """A database of worlds. Each call is one transaction, and they run in the order of the calls."""

    async def entries(self) -> list[Entry]:
        """List the stored worlds, the latest first."""

    async def entry(self, id: str) -> Entry | None: ...

    async def read(self, id: str) -> tuple[Entry, dict[str, bytes]]:
        """Read a world's entry and its chunks together."""

    def write(self, entry: Entry, batch: Batch, over: float | None) -> Awaitable[None]:
        """Begin a write at once, which succeeds only over the revision `over`.

        With None it is unchecked, so that it can finish after the page has closed.
        """

    async def delete(self, id: str, over: float, *, by_user: bool) -> None:
        """Delete the revision `over` of a world."""

    async def deleted_by_user(self, id: str) -> bool:
        """Tell a world that the user deleted from one that the browser cleared."""

    async def thumbnail(self, id: str) -> bytes: ...

    async def write_thumbnail(self, id: str, data: bytes) -> None: ...

    async def scores(self) -> list[str]:
        """List the texts that `storage.scores` has stored."""

    def write_scores(self, added: Collection[str], removed: Collection[str]) -> Awaitable[None]:
        """Begin at once to add and remove some texts, so that it can finish after the page has closed."""


def fresh_id() -> str:
    return os.urandom(8).hex()
