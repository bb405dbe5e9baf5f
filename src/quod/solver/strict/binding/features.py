"""Reading a parse's features. Each is taken once, and one that is never taken stops the reading."""

from __future__ import annotations

from collections.abc import Iterator
from types import TracebackType
from typing import TypeVar

from quod.solver.refusal import Refusal
from quod.solver.strict.grammar.lexicon import Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Mark

_Value = TypeVar("_Value", Word, Phrase, str)

_SHARED_BY_A_LIST = (Role.SETTING, Role.PER, Role.OVER, Role.PARTICLE)
_COMPARING = (Mark.MORE, Mark.FEWER, Role.FACTOR)


class Features:
    def __init__(self, phrase: Phrase) -> None:
        self.span = phrase.span
        self.marks = {key for key, _ in phrase.features if isinstance(key, Mark)}
        self._unread: dict[Role, list[Word | Phrase | str]] = {}
        self.add(phrase)

    def __enter__(self) -> Features:
        return self

    def __exit__(self, error: type | None, value: BaseException | None, trace: TracebackType | None) -> None:
        if self._unread and not error:
            raise Refusal("feature_unread", self.span)

    def __contains__(self, role: Role) -> bool:
        return role in self._unread

    def add(self, phrase: Phrase) -> None:
        for key, value in phrase.features:
            if isinstance(key, Mark):
                self.marks.add(key)
            else:
                self._unread.setdefault(key, []).append(value)

    def phrases(self, role: Role) -> list[Phrase]:
        return self._take(role, Phrase)

    def words(self, role: Role) -> list[Word]:
        return self._take(role, Word)

    def phrase(self, role: Role) -> Phrase | None:
        return self._only(role, Phrase)

    def word(self, role: Role) -> Word | None:
        return self._only(role, Word)

    def constant(self, role: Role) -> str:
        return self._only(role, str) or ""

    def _only(self, role: Role, form: type[_Value]) -> _Value | None:
        values = self._take(role, form)
        if len(values) > 1:
            raise Refusal("feature_unread", self.span)
        return values[0] if values else None

    def _take(self, role: Role, form: type[_Value]) -> list[_Value]:
        if not (values := self._unread.pop(role, [])):
            return []
        if others := [value for value in values if not isinstance(value, form)]:
            self._unread[role] = others
        return [value for value in values if isinstance(value, form)]


def members(phrase: Phrase) -> Iterator[Phrase]:
    """Each member of a coordination, with the features around it."""
    listed = phrase.phrases(Role.MEMBER)
    if not listed:
        yield phrase
    around = tuple(feature for feature in phrase.features if feature[0] is not Role.MEMBER)
    for member in listed:
        # In a list of objects, what follows the last holds for those that have nothing after them.
        is_bare = member is not listed[-1] and [key for key, _ in member.features] == [Role.WHAT]
        last = listed[-1].features if is_bare else ()
        compares = any(what.has(key) for what in member.phrases(Role.WHAT) for key in _COMPARING)
        shared = (*_SHARED_BY_A_LIST, Role.THAN) if compares else _SHARED_BY_A_LIST
        trailing = tuple(pair for pair in last if pair[0] in shared or isinstance(pair[0], Mark))
        yield from members(Phrase((*around, *member.features, *trailing), member.span))
