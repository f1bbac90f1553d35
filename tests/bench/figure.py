"""One row of the bench table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    most: float | None = None
    least: float | None = None

    @property
    def target(self):
        limits = {"at least": self.least, "at most": self.most}
        return ", ".join(f"{words} {limit:g}" for words, limit in limits.items() if limit is not None)

    @property
    def met(self):
        low_enough = self.most is None or self.value <= self.most
        return low_enough and (self.least is None or self.value >= self.least)
