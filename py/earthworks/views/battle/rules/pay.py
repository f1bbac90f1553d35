"""What players are paid: for damage as they deal it, and for each round as it ends."""

from earthworks.core.params import Settings
from earthworks.views.battle.rules.players import Player, Tank


def pay_for_damage(culprit: Player, victim: Tank, damage: int, constants: Settings) -> None:
    """Pay and score the damage that a tank or its shield has just taken, or fine a friend for it."""
    pay = damage * constants["pay-a-point"] + constants["pay-a-kill"] * (not victim.alive)
    if culprit.side == victim.player.side:
        culprit.earn(-pay // 2)
    else:
        culprit.earn(pay)
        culprit.damage += damage
        culprit.kills += not victim.alive
        victim.player.grudges[culprit.index] += damage


def pay_for_round(player: Player, constants: Settings, *, won: bool, catches_up: bool) -> None:
    """Pay a player the wage, any prize or catch-up pay, and interest on savings from before the round."""
    player.interest = max(0, player.money - player.earned) * constants["interest"] // 100
    player.money += player.interest
    player.earn(constants["wage"] + constants["prize"] * won + constants["catch-up-pay"] * catches_up)
