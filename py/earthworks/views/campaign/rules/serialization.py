"""The stored form of a campaign, for autosaves, files, replays and links."""

from dataclasses import dataclass
from typing import ClassVar

from earthworks.land import serialization as stored_land
from earthworks.land.model import LAYERS, Land
from earthworks.turns.record import SOURCE_PREFIX, GameRecord
from earthworks.turns.serialization import RecordReader
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.ruleset import CampaignRuleset
from earthworks.views.campaign.rules.settings import BOARD, CampaignSettings
from earthworks.views.campaign.rules.spawning import check_size
from earthworks.views.campaign.rules.state import restore_campaign, state_of

ARRAYS = {
    prefix + name: (dtype, (BOARD.high, BOARD.high) if name in LAYERS else largest)
    for prefix in ("", SOURCE_PREFIX)
    for name, (dtype, largest) in stored_land.ARRAYS.items()
}


@dataclass(frozen=True, eq=False, kw_only=True)
class CampaignRecord(GameRecord):
    """The record of a campaign. Its scene is the board's Land."""

    kind: ClassVar[str] = "campaign"
    game_type, hashed_layer = Campaign, "height"
    state_of = staticmethod(state_of)

    settings: CampaignSettings
    rules: CampaignRuleset
    source_world: Land | None
    scene: Land

    def restore_game(self) -> Campaign:
        check_size(self.scene)
        return restore_campaign(
            self.settings, self.rules, self.seed, self.source_world, self.scene.copy(), self.state
        )


_READER = RecordReader("campaign", CampaignRecord, CampaignRuleset, Land.kind, stored_land.restore)
restore, begin, state_hash = _READER.restore, _READER.begin, CampaignRecord.state_hash
