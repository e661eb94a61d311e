"""Remembering what was dear to make, within a bound on memory."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

V = TypeVar("V")


class Recent(Generic[V]):
    """The values that were last used, up to `capacity` by their sizes. Safe to share between threads."""

    def __init__(self, capacity: int, size: Callable[[V], int] = lambda _: 1) -> None:
        self._room, self._size = capacity, size
        self._values: OrderedDict[Hashable, V] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> V | None:
        with self._lock:
            if key in self._values:
                self._values.move_to_end(key)
            return self._values.get(key)

    def keep(self, key: Hashable, value: V) -> V:
        with self._lock:
            if key not in self._values:
                self._values[key] = value
                self._room -= self._size(value)
            while self._room < 0 and len(self._values) > 1:
                self._room += self._size(self._values.popitem(last=False)[1])
        return value
