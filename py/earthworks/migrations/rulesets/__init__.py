"""Every released ruleset, by game and version.

A link names one by its number alone, so no value here ever changes. A constant that joins the rules later is
added to each of them, with the value that it had until then. docs/file-format.md describes the form.
"""

from earthworks.migrations.rulesets.battle_1_2 import BATTLE_1, BATTLE_2
from earthworks.migrations.rulesets.battle_3 import BATTLE_3
from earthworks.migrations.rulesets.battle_4 import BATTLE_4
from earthworks.migrations.rulesets.campaign import CAMPAIGN_1, CAMPAIGN_2, CAMPAIGN_3

RELEASED = {
    "battle": {1: BATTLE_1, 2: BATTLE_2, 3: BATTLE_3, 4: BATTLE_4},
    "campaign": {1: CAMPAIGN_1, 2: CAMPAIGN_2, 3: CAMPAIGN_3},
}
