"""Turns the compiled module's answers into the dataclasses of _results.py."""

from collections.abc import Callable
from dataclasses import is_dataclass
from functools import cache
from types import UnionType
from typing import Any, get_args, get_origin, get_type_hints

from . import _results


def build(name: str, data: Any) -> Any:
    """Parsed JSON as the class of this name; a list of them becomes a tuple."""
    read = _reader(getattr(_results, name))
    return tuple(map(read, data)) if isinstance(data, list) else read(data)


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    """JSON leaves out what is None or empty, and Python spells `from` as `from_`."""
    if isinstance(kind, type) and is_dataclass(kind):
        fields = [(key.rstrip("_"), _reader(hint)) for key, hint in get_type_hints(kind).items()]
        return lambda data: kind(*[read(data.get(key)) for key, read in fields])
    if get_origin(kind) is tuple:
        read_item = _reader(get_args(kind)[0])
        return lambda data: tuple(map(read_item, data or ()))
    if get_origin(kind) is UnionType:
        read_given = _reader(get_args(kind)[0])
        return lambda data: None if data is None else read_given(data)
    return lambda data: data
