"""Shows how far the encoder has got, and the time left."""

import sys
from typing import Any

from tqdm import tqdm


def progress_bar(label: str, questions: int) -> Any:
    """These steps can take many minutes, so a log gets the bar too, once a minute."""
    seconds = 0.5 if sys.stderr.isatty() else 60
    return tqdm(
        desc=label,
        total=questions,
        unit=" questions",
        smoothing=0,
        mininterval=seconds,
        maxinterval=2 * seconds,
        delay=max(seconds, 2),
        leave=False,
    )
