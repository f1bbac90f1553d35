import pytest

from earthworks.editor.slow_frames import SlowFrameDetector


@pytest.mark.parametrize(
    ("rate", "frames_a_move", "too_slow"), [(60, 1, False), (60, 4, False), (30, 1, True)]
)
def test_only_late_frames_make_a_picture_too_slow_and_only_until_it_rests(rate, frames_a_move, too_slow):
    detector = SlowFrameDetector()
    for frame in range(rate):
        detector.record_frame(frame / rate, moved=frame % frames_a_move == 0)
    assert (detector.moving, detector.too_slow) == (True, too_slow)
    detector.record_frame(1.2, moved=False)
    assert (detector.moving, detector.too_slow) == (False, False)
