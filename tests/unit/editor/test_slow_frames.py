import pytest

from earthworks.editor.slow_frames import SlowFrameDetector


@pytest.mark.parametrize(
    ("rate", "frames_a_move", "hurried"), [(60, 1, False), (60, 4, False), (30, 1, True)]
)
def test_only_late_frames_hurry_a_picture_and_only_until_it_rests(rate, frames_a_move, hurried):
    haste = SlowFrameDetector()
    for frame in range(rate):
        haste.record_frame(frame / rate, moved=frame % frames_a_move == 0)
    assert (haste.moving, haste.too_slow) == (True, hurried)
    haste.record_frame(1.2, moved=False)
    assert (haste.moving, haste.too_slow) == (False, False)
