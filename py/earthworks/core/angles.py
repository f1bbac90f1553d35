"""Sines that are the same on every machine, which the C library's are not."""

ONE = 1 << 16


def _series(degrees: int) -> int:
    """Compute a sine by its Taylor series, as a fixed-point number."""
    x = degrees * 3.141592653589793 / 180
    term = total = x
    for power in range(3, 21, 2):
        term *= -x * x / (power * (power - 1))
        total += term
    return round(total * ONE)


_QUARTER = [_series(degrees) for degrees in range(91)]
_HALF = _QUARTER + _QUARTER[-2:0:-1]
_SINES = _HALF + [-sine for sine in _HALF]


def sin(degrees: int) -> float:
    return _SINES[degrees % 360] / ONE


def cos(degrees: int) -> float:
    return sin(degrees + 90)
