"""A campaign as a world, for autosave, files, replays and links."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from earthworks.core.arrays import Array
from earthworks.core.serialization import check_rules, damage_explained
from earthworks.core.work import Work
from earthworks.core.world import World
from earthworks.land import serialization as stored_land
from earthworks.land.model import LAYERS, Land
from earthworks.turns.record import HOME, GameRecord, fields_in, hashed, setup_in
from earthworks.views.campaign.rules.campaign import RULES, Campaign
from earthworks.views.campaign.rules.settings import BOARD, CampaignSettings
from earthworks.views.campaign.rules.spawning import check_size
from earthworks.views.campaign.rules.state import put_back, state_of

ARRAYS = {
    prefix + name: (dtype, (BOARD.high, BOARD.high))
    for prefix in ("", HOME)
    for name, dtype in LAYERS.items()
}


@dataclass(frozen=True, eq=False, kw_only=True)
class CampaignRecord(GameRecord):
    kind: ClassVar[str] = "campaign"
    rules: ClassVar[int] = RULES

    terms: CampaignSettings
    home: Land | None
    land: Land
    """Its own copy."""

    @staticmethod
    def of(war: Campaign, name: str) -> "CampaignRecord":
        return CampaignRecord(
            name=name,
            terms=war.terms,
            seed=war.seed,
            home=war.home,
            land=war.land.copy(),
            state=state_of(war),
            commands=tuple(war.log),
        )

    def after(self, war: Campaign) -> "CampaignRecord":
        """Later. Call it after each command, and when a duel has come to rest."""
        later = self.following(war)
        return later.snapshot(war) if war.at_rest else later

    @property
    def scene(self) -> Land:
        return self.land

    def begin(self) -> Work[Campaign]:
        return Campaign.begin(self.terms, self.seed, self.home)

    def put_back(self) -> Campaign:
        return put_back(self.terms, self.seed, self.home, self.land.copy(), self.state)

    def snapshot(self, game: Campaign) -> Self:
        return replace(self, land=game.land.copy(), state=state_of(game))

    def fingerprint(self, game: Campaign) -> str:
        return hashed(state_of(game), game.land.height)


def restore(header: Mapping[str, Any], arrays: Mapping[str, Array]) -> CampaignRecord:
    check_rules(header, RULES)
    with damage_explained("campaign"):
        fields = fields_in(header, arrays, CampaignSettings, stored_land.restore)
        record = CampaignRecord(land=stored_land.restore(header["land"], arrays), **fields)
        check_size(record.land)
        record.resume()
    return record


def begin(setup: Mapping[str, Any], home: World | None) -> Work[CampaignRecord]:
    """From a record's `setup` and `home`."""
    check_rules(setup, RULES)
    with damage_explained("campaign"):
        if not isinstance(home, Land | None):
            raise TypeError("its home is not a Land")
        terms, seed = setup_in(setup, CampaignSettings)
        work = Campaign.begin(terms, seed, home)
    return CampaignRecord.of((yield from work), "")
