"""Frozen dataclasses that are cheap to define and to make.

A frozen dataclass compiles six methods when its module loads, and is four times as slow to make as a plain
one. The solver defines a hundred, and makes a thousand for each problem. So mypy keeps its working records
frozen. What users get, and what the verifier vouches for, is frozen at run time too.
"""

from dataclasses import dataclass, field, fields
from operator import attrgetter
from typing import Any, TypeVar, dataclass_transform

_Class = TypeVar("_Class", bound=type[Any])


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: _Class) -> _Class:
    """As `dataclass(frozen=True, slots=True)`."""
    made: Any = entity(cls)
    values = attrgetter(*(one.name for one in fields(made) if one.compare))
    if "__eq__" not in vars(made):
        made.__eq__ = lambda self, other: type(self) is type(other) and values(self) == values(other)
    if not vars(made).get("__hash__"):
        made.__hash__ = lambda self: hash(values(self))
    return made  # type: ignore[no-any-return]


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def entity(cls: _Class) -> _Class:
    """A record that equals only itself."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or `dataclass` takes long to write one
    made: Any = dataclass(slots=True, eq=False, repr=False)(cls)
    if "__repr__" not in vars(made):
        made.__repr__ = _shown
    return made  # type: ignore[no-any-return]


def _shown(self: Any) -> str:
    values = (f"{one.name}={getattr(self, one.name)!r}" for one in fields(self) if one.repr)
    return f"{type(self).__name__}({', '.join(values)})"
