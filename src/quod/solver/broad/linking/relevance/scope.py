"""What an answer rests on, summed up for the proofs that something else has no bearing on it."""

from functools import cached_property

from quod.solver.broad.linking.board import PRODUCTS, Board, terms_of
from quod.solver.broad.linking.guards.wording import words_read
from quod.solver.broad.linking.matching.kinds import kinds_in
from quod.solver.broad.reading.descriptions import OCCASION, Measure, Thing, heads
from quod.solver.broad.reading.marks import Mark

COUNTED_ROLES = ("object", "subject")
_ROLES_OF_FACTORS = frozenset({"rate", "count", "total", "length"})
_MOST_AMOUNTS = 4


class Scope:
    def __init__(self, board: Board, used: list[Measure], answer: Measure) -> None:
        self.board, self.used, self.answer, self.target = board, used, answer, board.target
        self.links = [board.definitions[m] for m in used if m in board.definitions]

    @cached_property
    def stated(self) -> list[Measure]:
        """The used amounts that the text itself gives."""
        told = (m for m in self.board.pool if m.is_told)
        return [m for m in told if m in self.used and m != self.target]

    @cached_property
    def unused(self) -> list[Measure]:
        """The amounts left over, beyond the "a" of "a box"."""
        told = (m for m in self.board.pool if m.is_told)
        return [m for m in told if m not in self.used and not m.has(Mark.SINGLE)]

    @cached_property
    def kinds(self) -> list[Thing]:
        """All that is counted, counted per, or contained."""
        kinds = (kind for m in (*self.used, self.target) for kind in kinds_in(m))
        return [member for kind in kinds for member in kind.individuals if member.head]

    @cached_property
    def parties(self) -> frozenset[Thing]:
        """The holders, places and other things that the counted ones are told with."""
        return frozenset(t for m in (*self.used, self.target) for t in (*m.agents, *m.fillers(), *m.within))

    @cached_property
    def dimensions(self) -> set[str]:
        units = self.board.lexicon.units
        of_nouns = {units[kind.head].dimension for kind in self.kinds if kind.head in units}
        return of_nouns | {m.dimension for m in (*self.used, self.target)} - {""}

    @cached_property
    def only_adds(self) -> bool:
        """Whether all that is used is of one kind, so that no count of another could multiply it."""
        has_rate = any(m.per for m in (*self.stated, self.target))
        return not (has_rate or any(link.roles.keys() & _ROLES_OF_FACTORS for link in self.links))

    @cached_property
    def is_plain(self) -> bool:
        """In a story of many steps, a number left over more often shows a misreading than a distraction."""
        rates = {link.roles.get("rate", link.one("result")) for link in self.links if "count" in link.roles}
        has_fraction = any(m.portion and not m.number for m in self.stated)
        return len(rates) <= 1 and not has_fraction and len(self.stated) <= _MOST_AMOUNTS

    def is_listed(self, measure: Measure) -> bool:
        """As the plums are in "24 grapes and 7 plums", where the grapes are used."""
        fellows = (m for m in self.beside(measure) if m.aspect == measure.aspect)
        return any(m.event == measure.event and m.role == measure.role for m in fellows)

    def beside(self, measure: Measure) -> list[Measure]:
        """The used amounts that are told in the same way: with its verb and mood."""
        alike = (m for m in self.stated if len(m.per) == len(measure.per) and m.mood == measure.mood)
        return [m for m in alike if m.verb == measure.verb and m.hazards == measure.hazards]

    @cached_property
    def is_direct(self) -> bool:
        """The answer is worked forwards from a few amounts, and nothing about it is in doubt."""
        board = self.board
        is_forwards = not (board.constraints or board.assumed or self.target in board.pool)
        vague = (m for m in board.pool if m.has(Mark.REST, Mark.VAGUE))
        is_open = any(
            m.has(Mark.REST) or board.may_be_like(other, m)
            for m in vague
            for other in (self.target, *self.stated)
        )
        return is_forwards and self.is_plain and not is_open

    @cached_property
    def terms(self) -> list[Measure]:
        """What is added up, or what the two sides of a difference are."""
        link = self.board.definitions.get(self.answer)
        sides = link.measures()[1:] if link and link.relation == "difference" else [self.answer]
        return [term for side in sides for term in terms_of(self.board, side)]

    @cached_property
    def deeds(self) -> list[Measure]:
        """The terms, if a deed is asked about and each of them tells that very deed."""
        target = self.target
        if target.is_state or target.mood or target.has(Mark.LEFT, Mark.NOW):
            return []
        links = filter(None, (self.board.definitions.get(m) for m in self.terms if m not in self.stated))
        are_told = all(link.relation in PRODUCTS for link in links)
        return self.terms if are_told and all(m.verb == target.verb for m in self.terms) else []

    def is_in_play(self, measure: Measure) -> bool:
        """It stands in the question, counts occasions, or names what is asked: "5 tadpoles become frogs"."""
        noun = self.target.kind.head
        is_named = noun != measure.kind.head and noun in heads(measure.slot("object", "to", "for"))
        return measure.has(Mark.QUESTION) or measure.kind == OCCASION or (is_named and not measure.is_state)

    @cached_property
    def asked(self) -> set[str]:
        return words_read([self.target])

    def may_hold_things(self, noun: str) -> bool:
        board = self.board
        is_tagged = board.tag(noun, "group_noun") or board.tag(noun, "carrier_noun")
        return bool(is_tagged) or "container" in board.ancestors(noun)
