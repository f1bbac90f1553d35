import pytest

from earthworks.views.puzzles.rules.strokes import (
    MOST_SAMPLES,
    MOST_STROKES,
    Drag,
    Sample,
    Stroke,
    excess,
    timed,
    within_limits,
)

DOT = Stroke("dig", (Sample(5, 5, 0),))


def test_a_drag_passes_its_points_at_its_speed():
    [(tool, samples)] = timed([Drag([(0, 0), (300, 0), (300, 150)], wait=9, speed=300, tool="build")])
    assert (tool, samples[0], samples[30], samples[-1]) == ("build", (0, 0, 0), (300, 0, 60), (300, 150, 90))


def test_a_wait_counts_from_the_end_of_the_stroke_before():
    strokes = timed([Drag([(0, 0), (400, 0)]), Drag([(7, 7), (7, 7)], wait=0.5)])
    assert strokes[1].samples == ((7, 7, 90), (7, 7, 90))


@pytest.mark.parametrize(
    ("strokes", "cause", "kept"),
    [
        ([DOT] * (MOST_STROKES + 1), "250 strokes", MOST_STROKES),
        ([Stroke("dig", DOT.samples * (MOST_SAMPLES + 1))], "20,000 samples", MOST_SAMPLES),
        ([DOT, Stroke("dig", (Sample(5, 5, 54_001),))], "15 minutes", 1),
        ([Stroke("dig", (Sample(0, 0, 0), Sample(1000, 0, 0)) * 200)], "250,000 pixels", 251),
    ],
)
def test_strokes_past_a_limit_are_named_and_cut_to_fit(strokes, cause, kept):
    assert cause in excess(strokes)
    cut = within_limits(strokes)
    assert (excess(cut), sum(len(stroke.samples) for stroke in cut)) == ("", kept)
    assert within_limits(cut) == cut
