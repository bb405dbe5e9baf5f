"""Recognising "P or not P", which any prover settles at once and which says nothing about P."""

import re
from itertools import permutations

from quod.forge.sketches.declarations import Command, outside_brackets

# A relation beside its negation.
_OPPOSITES = [("=", "≠"), ("∈", "∉"), ("<", "≥"), ("≤", ">"), (".Finite", ".Infinite")]
_MAX_SIDES = 20  # every pair is compared
_QUANTIFIER = re.compile(r"([∀∃])([^,]*),(.*)", re.DOTALL)


def is_tautology(theorem: Command, commands: list[Command]) -> bool:
    claim = _unwrapped(theorem.conclusion)
    claim = next((_unwrapped(c.body) for c in commands if c.name == claim and c is not theorem), claim)
    while (bound := _QUANTIFIER.fullmatch(claim)) and bound[1] == "∀":
        claim = _unwrapped(bound[3])
    return claim == "True" or any(
        _denies(one, other) for one, other in permutations(_alternatives(claim)[:_MAX_SIDES], 2)
    )


def _alternatives(claim: str) -> list[str]:
    """The sides of a disjunction. A quantifier reaches to the end, so it takes in every later `∨`."""
    sides: list[str] = []
    start = 0
    for mark in outside_brackets(r"∨|\\/|[∀∃→↔]", claim):
        if mark[0] in "∀∃":
            break
        if mark[0] == "↔":
            return []
        sides = [] if mark[0] == "→" else [*sides, claim[start : mark.start()]]
        start = mark.end()
    return [*sides, claim[start:]]


def _denies(one: str, other: str) -> bool:
    one, other = _unwrapped(one), _unwrapped(other)
    while (first := _QUANTIFIER.fullmatch(one)) and (second := _QUANTIFIER.fullmatch(other)):
        if first[1] == second[1] or _squeezed(first[2]) != _squeezed(second[2]):
            return False
        one, other = _unwrapped(first[3]), _unwrapped(second[3])
    if negated := re.fullmatch(r"(?:¬|Not\b)(.*)", other, re.DOTALL):
        return _squeezed(negated[1]) == _squeezed(one) and _is_one_term(negated[1].strip())
    return (
        _is_one_term(one)
        and not first
        and any(
            one.count(relation) == 1 and _squeezed(one.replace(relation, opposite)) == _squeezed(other)
            for relation, opposite in _OPPOSITES
        )
    )


def _is_one_term(text: str) -> bool:
    """Whether a `¬` before this text would cover all of it."""
    mark = next(outside_brackets("[∀∃∧∨→↔]", text), None)
    return mark is None or mark[0] in "∀∃"


def _unwrapped(text: str) -> str:
    text = text.strip()
    while text.startswith("(") and text.endswith(")") and _balanced(text[1:-1]):
        text = text[1:-1].strip()
    return text


def _balanced(text: str) -> bool:
    depth = 0
    for character in text:
        depth += (character == "(") - (character == ")")
        if depth < 0:
            return False
    return True


def _squeezed(text: str) -> str:
    return "".join(_unwrapped(text).split())
