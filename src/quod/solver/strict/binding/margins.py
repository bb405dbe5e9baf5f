"""What a clause says is added to an amount or taken off it: a tax, a tip, a discount, a profit, interest."""

from collections.abc import Iterator
from dataclasses import replace

from quod.solver.strict.binding import spreads
from quod.solver.strict.binding.features import Features
from quod.solver.strict.binding.nouns import kind_in
from quod.solver.strict.binding.story import Clause
from quod.solver.strict.grammar.rows import Use
from quod.solver.strict.grammar.symbols import Role
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot, Verb


def tell(clause: Clause, lot: Lot) -> bool:
    """Whether the clause names any. If it says nothing else, its settings and its time are the margin's."""
    found = list(_margins(clause, lot))
    if found and not lot.number and Role.VERB not in clause.features:
        whole = replace(found[0], settings=lot.settings).marking(
            *lot.marks & {Mark.NOT, Mark.PAST, Mark.PERFECT, Mark.FUTURE, Mark.EACH, Mark.SINGLED}
        )
        spread = spreads.spread(clause, whole)
        found[0] = replace(spread, pers=(*whole.pers, *spread.pers))
    clause.story.lots += found
    return bool(found)


def _margins(clause: Clause, lot: Lot) -> Iterator[Lot]:
    """One with no number is only mentioned, as in "before tax"."""
    story = clause.story
    for phrase in clause.features.phrases(Role.MARGIN):
        with Features(phrase) as features:
            verb = Verb(
                features.constant(Role.VERB), Sense.FALL if Mark.FEWER in features.marks else Sense.RISE
            )
            margin = story.counted(features, replace(story.beside(lot, span=phrase.span), verb=verb))
            pers = tuple(kind_in(story.lexicon, per) for per in features.phrases(Role.PER))
            of = features.constant(Role.ATTRIBUTE)
        kind = margin.kind if margin.number or margin.kind.unit else Kind(dimension=Dimension.MONEY)
        marks = (
            margin.marks - {Mark.MORE, Mark.FEWER}
            | {Mark.MARGIN}
            | lot.marks & {Mark.START, Mark.NOW, Mark.EACH}
        )
        via = story.grammar.verb(of, Use.OBJECT) if of else None
        yield replace(margin, kind=kind, pers=pers, marks=marks, via=via).placed(
            Slot.WHO, *lot.things(Slot.WHO)
        )
