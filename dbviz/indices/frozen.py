"""Results are cached and shared between visitors, so nothing may write to them."""

import numpy as np


class Frozen:
    """A base for frozen dataclasses that makes their arrays read-only too."""

    def __post_init__(self) -> None:
        for value in vars(self).values():
            if isinstance(value, np.ndarray):
                value.setflags(write=False)


class Score(Frozen):
    """A result that ``float()`` takes."""

    score: float

    def __float__(self) -> float:
        return float(self.score)
