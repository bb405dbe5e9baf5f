"""The terms of a ratio, each with the person or the kind whose part it is."""

import re
from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Clause
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Kind, Lot, Number, Slot, Thing

_TERM = re.compile(r"[\d.]+")


def in_ratio(clause: Clause, lot: Lot) -> Lot:
    """The parts are the kinds that the clause lists, or else those who share. They may have no names."""
    tokens = [word.token for word in clause.features.words(Role.RATIO)]
    if not tokens:
        return lot
    terms = [
        Number(Fraction(term[0]), "numeral", ((token.span[0] + term.start(), token.span[0] + term.end()),))
        for token in tokens
        for term in _TERM.finditer(token.text)
    ]
    nouns = [word.noun for word in clause.words]
    sharers = next(
        (things for slot in (Slot.TO, Slot.WHO) if len(things := lot.things(slot)) > 1), frozenset()
    )
    if lot.kind.either:
        last = lot.kind.either[-1].head  # "Red to blue marbles"
        lot = replace(
            lot, kind=Kind(either=tuple(replace(kind, head=kind.head or last) for kind in lot.kind.either))
        )
        parts = [kind.as_thing() for kind in lot.kind.either]
    elif all(nouns.count(thing.head) == 1 for thing in sharers):
        parts = sorted(sharers, key=lambda thing: nouns.index(thing.head)) or [Thing("")] * len(terms)
    else:
        parts = []
    if len(parts) != len(terms) or len(terms) < 2:
        raise Refusal("ratio_unclear", lot.span)
    return replace(lot, ratio=tuple(zip(parts, terms, strict=True)))
