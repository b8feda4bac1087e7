"""What is raised and what is warned of."""

import warnings
from collections.abc import Iterable


class LimitError(MemoryError, ValueError):
    """A size or memory limit was reached. It never means that there is no path."""

    __module__ = "fewest"


class ReadingNote(UserWarning):
    """A guess about a file that could change an answer."""

    __module__ = "fewest"


def warn_of(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, ReadingNote, stacklevel=stacklevel)
