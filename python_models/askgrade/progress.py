"""Shows how far a long step has got and the time left, and lets Ctrl-C stop it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event

from tqdm import tqdm

from askgrade.errors import AskgradeError

# After Ctrl-C, dbt waits for the running step to end. The plugin sets this to end it.
CANCELLED = Event()


@contextmanager
def progress(label: str, questions: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with each number of questions that is done."""
    # These steps can take many minutes, so a log gets the bar too, once a minute.
    seconds = 0.5 if sys.stderr.isatty() else 60
    with tqdm(
        desc=label,
        total=questions,
        unit=" questions",
        smoothing=0,
        miniters=1,
        mininterval=seconds,
        delay=max(seconds, 2),
        leave=False,
    ) as bar:

        def advance(done: int) -> None:
            if CANCELLED.is_set():
                raise AskgradeError("The build was stopped.")
            bar.update(done)

        yield advance
