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
from earthworks.views.campaign.rules.state import restore_game, state_of

ARRAYS = {
    prefix + name: (dtype, (BOARD.high, BOARD.high))
    for prefix in ("", HOME)
    for name, dtype in LAYERS.items()
}


@dataclass(frozen=True, eq=False, kw_only=True)
class CampaignRecord(GameRecord):
    kind: ClassVar[str] = "campaign"
    rules: ClassVar[int] = RULES

    settings: CampaignSettings
    source_world: Land | None
    land: Land
    """Its own copy."""

    @staticmethod
    def of(campaign: Campaign, name: str) -> "CampaignRecord":
        return CampaignRecord(
            name=name,
            settings=campaign.settings,
            seed=campaign.seed,
            source_world=campaign.source_world,
            land=campaign.land.copy(),
            state=state_of(campaign),
            commands=tuple(campaign.log),
        )

    def after(self, campaign: Campaign) -> "CampaignRecord":
        """Later. Call it after each command, and when a duel has come to rest."""
        later = self.following(campaign)
        return later.snapshot(campaign) if campaign.at_rest else later

    @property
    def scene(self) -> Land:
        return self.land

    def begin(self) -> Work[Campaign]:
        return Campaign.begin(self.settings, self.seed, self.source_world)

    def restore_game(self) -> Campaign:
        return restore_game(self.settings, self.seed, self.source_world, self.land.copy(), self.state)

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


def begin(setup: Mapping[str, Any], source_world: World | None) -> Work[CampaignRecord]:
    """From a record's `setup` and `home`."""
    check_rules(setup, RULES)
    with damage_explained("campaign"):
        if not isinstance(source_world, Land | None):
            raise TypeError("its home is not a Land")
        settings, seed = setup_in(setup, CampaignSettings)
        work = Campaign.begin(settings, seed, source_world)
    return CampaignRecord.of((yield from work), "")
