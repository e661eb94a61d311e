"""Which inputs an estimate may read before a run reads them too."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from serow.producer.inputs import Input
from serow.producer.web import is_web


def can_be_read_twice(inputs: Sequence[Input]) -> bool:
    """Not a pipe or an iterator, nor a site, which would be asked for everything twice."""
    return not any(map(_is_passing, inputs))


def _is_passing(one: Input) -> bool:
    if not isinstance(one, str | Path):
        return isinstance(one, Iterator)
    return one == "-" or is_web(str(one)) or Path(one).is_fifo() or Path(one).is_char_device()
