"""Whether things of one kind are things of another."""

from collections.abc import Sequence

from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching.fit import Fit
from quod.solver.strict.meanings import LOSSES, Kind, Lot, Mark, Slot


class Kinds:
    def __init__(self, lexicon: Lexicon, told: Sequence[Lot], rates: Sequence[Lot]) -> None:
        self._lexicon, self._told = lexicon, told
        self._rated = {(rate.kind.head, per.head) for rate in rates for per in rate.pers}

    def is_rated(self, kind: Kind) -> bool:
        return any(kind.head in pair for pair in self._rated)

    def of_lot(self, lot: Lot, query: Lot) -> Fit:
        """As `fit`, with what the story adds: what the lot is a part of, and what it is listed with."""
        if lot.whole and lot.kind.head != query.kind.head:
            if self.fit(lot.whole.kind, query.kind) is Fit.WITHIN:
                return Fit.WITHIN
            siblings = (other for other in self._told if other.whole and other.whole.kind == lot.whole.kind)
            if lot.is_state and any(other.kind == query.kind for other in siblings):
                return Fit.OTHER if self._lexicon.has_kinds(query.kind.head) else Fit.APART
        fit = self.fit(lot.kind, query.kind)
        if fit is Fit.UNCLEAR and self._has_part(lot, query.kind):
            return Fit.WIDER
        if fit is Fit.WITHIN and self._is_cut_from_another(lot, query.kind):
            return Fit.UNCLEAR
        if fit in (Fit.UNCLEAR, Fit.OTHER) and self._is_listed_beside(lot, query.kind):
            return Fit.APART
        is_doubtful = fit is Fit.WITHIN and not lot.whole and self._may_be_another_thing(lot, query)
        return Fit.UNCLEAR if is_doubtful else fit

    def _is_cut_from_another(self, lot: Lot, wanted: Kind) -> bool:
        """The slices that a pizza has are no slices of cake."""
        holders = (thing for thing in lot.things(Slot.WHO) if not thing.person)
        is_open = bool(wanted.content) and not lot.kind.content
        return is_open and any(self._of_nouns(thing.head, wanted.content) is Fit.APART for thing in holders)

    def _has_part(self, lot: Lot, wanted: Kind) -> bool:
        parts = (other for other in self._told if other.whole and other.whole.kind == lot.kind != other.kind)
        return any(self.fit(part.kind, wanted) is Fit.WITHIN for part in parts)

    def _is_listed_beside(self, lot: Lot, wanted: Kind) -> bool:
        """In "5 plums and 3 quinces", a quince is no plum."""
        is_plain = not (self.is_rated(lot.kind) or lot.kind.content or lot.whole or lot.kind.dimension)
        return is_plain and any(other.kind == wanted and other.is_listed_with(lot) for other in self._told)

    def _may_be_another_thing(self, lot: Lot, query: Lot) -> bool:
        """A compound is not its head: a sea lion is no lion, and a dog bed does not cost what a bed does."""
        extra = lot.kind.modifiers - query.kind.modifiers
        if lot.kind.head != query.kind.head:  # A computer mouse is no animal.
            is_alive = self._lexicon.is_under(lot.kind.head, Class.DOER)
            return (
                is_alive
                and not self._lexicon.is_in(query.kind.head, Class.GENERAL)
                and any(self._is_thing(word) for word in extra)
            )
        if not extra or (lot.kind.content and not query.kind.content):  # They may be of what is inside.
            return False
        alike = (other for other in self._told if other.kind == query.kind and other.has_numeral)
        is_told_bare = any(not (other.pers or other.whole or other.verb.sense in LOSSES) for other in alike)
        is_a_sort = any(
            o is not lot and o.kind.head == lot.kind.head and o.kind.modifiers and o.is_listed_with(lot)
            for o in self._told
        )
        is_told_bare = is_told_bare and not is_a_sort
        is_contrasted = is_told_bare or (query.span < lot.span and not query.marked(Mark.ASKED))
        if self._lexicon.any_in(extra, Class.PRIVATIVE):
            return is_contrasted or self._lexicon.is_under(lot.kind.head, Class.DOER)
        return is_contrasted and not all(map(self._lexicon.is_adjective, extra))

    def _is_thing(self, word: str) -> bool:
        lexicon = self._lexicon
        is_lifeless = lexicon.is_known(word) and not (
            lexicon.is_under(word, Class.LIVING) or lexicon.is_in(word, Class.DATE)
        )
        return is_lifeless or lexicon.is_in(word, Class.PRIVATIVE)

    def fit(self, kind: Kind, wanted: Kind) -> Fit:
        if kind.either:
            fits = [self.fit(member, wanted) for member in kind.either]
            return Fit.WIDER if min(fits) is Fit.WITHIN and max(fits) is not Fit.WITHIN else min(fits)
        if wanted.either:
            return min(self.fit(kind, member) for member in wanted.either)
        if kind.dimension != wanted.dimension:
            shared = {kind.head, kind.content} & {wanted.head, wanted.content} - {""}
            return Fit.OTHER if shared else Fit.APART
        if wanted.dimension and not wanted.head:
            return self._of_modifiers(kind, wanted)
        if not kind.head:
            return Fit.WIDER
        is_packed = self._lexicon.is_in(kind.head, Class.CONTAINER) or kind.content
        if (
            is_packed
            and self._lexicon.is_in(wanted.head, Class.PORTION)
            and self._is_no_portion(kind, wanted)
        ):
            return Fit.OTHER if self.is_rated(kind) else Fit.UNCLEAR  # A pack of gum is no piece of it.
        if kind.content and wanted.content and kind.content != wanted.content:
            return max(self._of_nouns(kind.head, wanted.head), self._of_nouns(kind.content, wanted.content))
        return max(self._of_nouns(kind.head, wanted.head), self._of_modifiers(kind, wanted))

    def _is_no_portion(self, kind: Kind, wanted: Kind) -> bool:
        return self._lexicon.is_in(wanted.head, Class.GENERAL) and not self._lexicon.is_in(
            kind.head, Class.PORTION
        )

    def _of_nouns(self, noun: str, wanted: str) -> Fit:
        lexicon = self._lexicon
        if noun != wanted and not self._rated.isdisjoint([(noun, wanted), (wanted, noun)]):
            return Fit.OTHER
        is_present = lexicon.is_in(wanted, Class.ATTENDANT) and lexicon.is_in(noun, Class.ANYBODY)
        if lexicon.is_a(noun, wanted) or (is_present and all(lot.kind.head != wanted for lot in self._told)):
            return Fit.WITHIN
        is_container = any(noun == per for _, per in self._rated)
        if lexicon.is_in(wanted, Class.GENERAL):
            return Fit.OTHER if is_container or lexicon.is_under(noun, Class.PERSON) else Fit.WITHIN
        if lexicon.is_a(wanted, noun) or lexicon.is_in(noun, Class.GENERAL):
            return Fit.WIDER
        if lexicon.are_rivals(noun, wanted):
            return Fit.APART
        if lexicon.is_known(noun) and lexicon.is_known(wanted):
            are_people = lexicon.is_under(noun, Class.PERSON) and lexicon.is_under(wanted, Class.PERSON)
            is_role = lexicon.is_in(noun, Class.ROLE) or lexicon.is_in(wanted, Class.ROLE)
            return Fit.OTHER if are_people or is_role else Fit.APART
        return Fit.UNCLEAR if lexicon.has_kinds(wanted) and not is_container else Fit.OTHER

    def _of_modifiers(self, kind: Kind, wanted: Kind) -> Fit:
        missing, extra = wanted.modifiers - kind.modifiers, kind.modifiers - wanted.modifiers
        if self._lexicon.any_rivals(missing, extra):
            return Fit.APART
        if not (missing and extra):
            return Fit.WIDER if missing else Fit.WITHIN
        # Two sorts that are both told are meant as separate, unless they sort by different qualities.
        references = (lot.comparison.reference for lot in self._told if lot.comparison)
        is_told = any(wanted.modifiers <= lot.kind.modifiers for lot in (*self._told, *references))
        return (
            Fit.OTHER if is_told and sum(map(self._lexicon.has_rivals, missing | extra)) < 2 else Fit.UNCLEAR
        )
