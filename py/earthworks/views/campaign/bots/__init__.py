"""The computer's sides, the weakest first. They give the same commands as people, under the same rules."""

from typing import NamedTuple

from earthworks.core.work import Work
from earthworks.views.campaign.bots.planner import Strategy, decide
from earthworks.views.campaign.rules.campaign import Campaign
from earthworks.views.campaign.rules.commands import CampaignCommand


class CampaignBot(NamedTuple):
    """A computer player of Campaign."""

    name: str
    """The id that a seat stores. It never changes."""
    label: str
    help: str
    strategy: Strategy

    def decide(self, campaign: Campaign) -> Work[CampaignCommand]:
        """Choose the next command, for a campaign at rest. Ask again after each, until it ends the turn."""
        return decide(campaign, self.strategy)


# fmt: off
_BOTS = (
    CampaignBot("easy", "Easy", "Wanders towards the flags, and shoots carelessly.",
        Strategy({"scout": 2, "tank": 2, "howitzer": 1, "engineer": 1},
                 noise=3, caution=0.1, aim_error=0.14)),
    CampaignBot("normal", "Normal", "Takes flags, picks its targets, digs and breaches lakes.",
        Strategy({"scout": 2, "tank": 2, "howitzer": 1, "engineer": 0.7},
                 noise=1.2, caution=0.3, aim_error=0.06)),
    CampaignBot("hard", "Hard", "Weighs every risk, holds the heights, and shoots as well as your crews.",
        Strategy({"scout": 2, "tank": 2.5, "howitzer": 1.5, "engineer": 0.7},
                 noise=0.1, caution=0.5)),
)
# fmt: on

BOTS = {bot.name: bot for bot in _BOTS}
DEFAULT = BOTS["normal"]
