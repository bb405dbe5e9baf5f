"""Frozen rows, checked against their annotations as they are read.

pydantic would do, but importing it and building its models took a third of a cold `quod solve`.
"""

import re
from collections.abc import Callable
from enum import Enum
from functools import partial
from inspect import get_annotations
from types import UnionType
from typing import (
    Annotated,
    Any,
    ClassVar,
    Literal,
    Self,
    Union,
    dataclass_transform,
    get_args,
    get_origin,
)

_Reader = Callable[[Any], Any]


class Misfit(ValueError):
    """Data that does not fit its row, and the keys that lead to it."""

    def __init__(self, message: str, *path: object) -> None:
        super().__init__(message, *path)

    def __str__(self) -> str:
        message, *path = self.args
        return f"at {'.'.join(map(str, path))}: {message}" if path else str(message)


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Row:
    """A subclass declares its fields, with any defaults. A field that it does not declare fails to load.

    `Annotated[str, pattern]` must match as a whole, and a tuple may be written as words in one string.
    """

    _readers: ClassVar[dict[str, _Reader]] = {}
    _required: ClassVar[list[str]] = []

    def __init_subclass__(cls) -> None:
        cls._readers = cls._readers | {name: _reader(kind) for name, kind in get_annotations(cls).items()}
        cls._required = [name for name in cls._readers if not hasattr(cls, name)]

    def __init__(self, **fields: Any) -> None:
        self.__dict__.update(fields)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"a {type(self).__name__} is frozen")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.to_json()})"

    @classmethod
    def of(cls, data: object) -> Self:
        """Raises `Misfit`."""
        readers, given, row = cls._readers, _exactly(dict, data), cls()
        if not given.keys() <= readers.keys():
            raise Misfit("no such field", min(given.keys() - readers.keys()))
        for name in cls._required:
            if name not in given:
                raise Misfit("this field is required", name)
        for name, value in given.items():
            row.__dict__[name] = _at(name, readers[name], value)
        return row

    def to_json(self) -> dict[str, Any]:
        return {name: _plain(getattr(self, name)) for name in self._readers}

    def replace(self, **changes: Any) -> Self:
        return type(self)(**self.__dict__ | changes)


def _reader(kind: Any) -> _Reader:
    origin, arguments = get_origin(kind), get_args(kind)
    if kind is Any:
        return lambda value: value
    if origin is Annotated:
        pattern = re.compile(arguments[1])
        return lambda value: value if pattern.fullmatch(_exactly(str, value)) else _not(arguments[1], value)
    if origin in (Union, UnionType):  # with None
        other = _reader(arguments[0])
        return lambda value: None if value is None else other(value)
    if origin is dict:
        key, item = map(_reader, arguments)
        return lambda value: {_at(k, key, k): _at(k, item, v) for k, v in _exactly(dict, value).items()}
    if origin in (list, tuple):
        item = _reader(arguments[0])
        if kind == tuple[str, ...]:
            return lambda value: tuple(value.split() if type(value) is str else _each(item, value))
        return lambda value: origin(_each(item, _items(origin, value)))
    if origin is Literal or issubclass(kind, Enum):
        options = {option: option for option in arguments or kind}
        names = " or ".join(map(str, options))
        return lambda value: (
            options[value] if type(value) in (str, int) and value in options else _not(names, value)
        )
    return kind.of if issubclass(kind, Row) else partial(_exactly, kind)


def _at(key: object, read: _Reader, value: object) -> Any:
    try:
        return read(value)
    except Misfit as misfit:
        raise Misfit(misfit.args[0], key, *misfit.args[1:]) from None


def _each(read: _Reader, value: object) -> list[Any]:
    return [_at(at, read, one) for at, one in enumerate(_exactly(list, value))]


def _items(origin: type, value: object) -> object:
    return value.split() if origin is tuple and isinstance(value, str) else value


def _exactly(kind: type, value: object) -> Any:
    return value if type(value) is kind else _not(f"a {kind.__name__}", value)


def _not(expected: str, value: object) -> None:
    raise Misfit(f"expected {expected}, not {value!r:.60}")


def _plain(value: object) -> Any:
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value.to_json() if isinstance(value, Row) else value
