from earthworks.core.world import LONGEST_NAME, tidy_name
from earthworks.turns.seats import tidy_seats
from earthworks.turns.settings import PlayerSlot


def test_a_name_that_is_cut_at_a_space_is_the_same_after_a_reload():
    name = tidy_name("a" * (LONGEST_NAME - 1) + " b")
    assert tidy_name(name) == name
    seats = tidy_seats([PlayerSlot("Alexandra Smith Jones")])
    assert seats[0].name == "Alexandra Smith"
    assert tidy_seats(seats) == seats
