"""What is raised and what is warned of."""

import reprlib
import warnings
from collections.abc import Iterable


class LimitError(MemoryError, ValueError):
    """A size or memory limit was reached. It never means that there is no path."""

    __module__ = "fewest"


class ReadingNote(UserWarning):
    """A guess about a file that could change an answer."""

    __module__ = "fewest"


def short(value: object) -> str:
    """A value as an error quotes it, however large it is."""
    shown = reprlib.Repr()
    shown.maxstring, shown.maxother, shown.maxlevel = 80, 80, 2
    return shown.repr(value)


def warn_of(notes: Iterable[str], stacklevel: int = 3) -> None:
    for note in notes:
        warnings.warn(note, ReadingNote, stacklevel=stacklevel)
