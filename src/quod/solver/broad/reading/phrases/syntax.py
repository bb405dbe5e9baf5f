"""What the parser builds: phrases and clauses, and the cursor that it reads with."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS, WordList
from quod.solver.broad.reading.dimensions import TIME_DIMENSIONS, is_currency
from quod.solver.broad.reading.marks import Mark, Mood, Tense
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.typed import Span

AmountKind = Literal["number", "scale", "vague", "hole", "rest", "same", "ratio"]
_phrase_of = attrgetter("phrase")
_DEFINITE = ("definite", "this", "that", "all", "each", "both")


@dataclass(slots=True, eq=False)
class Amount:
    """How many. "5 more than twice as many" has a number, a direction and a scale."""

    kind: AmountKind
    word: Word  # the numeral, or the word that stands for one
    number: Word | None = None
    scale: Word | None = None
    direction: int = 0  # 1 after "more", -1 after "fewer"
    compares: bool = False  # "as many", "times"
    anaphoric: bool = False  # "twice that many"
    aspect: str = ""  # "taller", "as old", "how long"
    marks: set[Mark] = field(default_factory=set)


@dataclass(slots=True, eq=False)
class Phrase:
    span: Span
    determiner: str = ""
    amount: Amount | None = None
    words: list[Word] = field(default_factory=list)  # modifiers, then the head
    pronoun: str = ""
    reflexive: bool = False  # "herself"
    owner: Phrase | None = None
    of: Phrase | None = None
    size: Phrase | None = None  # "10-hour" in "a 10-hour shift"
    conjuncts: list[Phrase] = field(default_factory=list)  # the phrases joined after this one
    adjuncts: list[Adjunct] = field(default_factory=list)  # only on a subject
    relative: Clause | None = None
    each: bool = False  # "$4 each"
    among: bool = False  # "each of the 3 boxes", as against "every 3 boxes"
    per: list[Phrase] = field(default_factory=list)  # "a day", "per box"

    @property
    def head(self) -> Word:
        return self.words[-1] if self.words else NOTHING

    @property
    def members(self) -> list[Phrase]:
        return [self, *self.conjuncts]

    @property
    def amount_kind(self) -> str:
        return self.amount.kind if self.amount else ""

    @property
    def amount_word(self) -> str:
        return self.amount.word.text if self.amount else ""

    @property
    def aspect(self) -> str:
        """What a noun like "age", "price" or "number" measures."""
        return self.head.tag("aspect_noun")

    @property
    def is_counted(self) -> bool:
        is_bare_size = self.size is not None and not self.determiner and not self.owner
        return (self.amount is not None or is_bare_size) and self.determiner != "each"

    @property
    def has_counted_member(self) -> bool:
        return any(one.is_counted for one in self.members)

    @property
    def has_counted_of(self) -> bool:
        """As in "boxes of 12 pens"."""
        return self.of is not None and self.of.is_counted

    @property
    def is_one_of_counted(self) -> bool:
        """As in "a group of 9 friends" or "a height of 3 feet"."""
        return self.determiner == "indefinite" and self.has_counted_of

    @property
    def is_of_pronoun(self) -> bool:
        """As in "3 of them"."""
        whole = self.of
        return bool(whole and (whole.pronoun or (whole.determiner in ("that", "this") and not whole.words)))

    @property
    def is_definite(self) -> bool:
        return self.amount_kind == "rest" or bool(self.owner) or self.determiner in _DEFINITE

    @property
    def is_all_of_them(self) -> bool:
        """As in "the three of them" or "all three"."""
        is_bare = not self.words and (self.of is None or self.of.pronoun == "they")
        return is_bare and self.amount_kind == "number" and self.determiner in ("definite", "all")

    @property
    def is_money(self) -> bool:
        unit = self.head.entry.unit
        return unit is not None and is_currency(unit.dimension) and self.amount is not None

    @property
    def is_priced(self) -> bool:
        """As in "a $5 toy"."""
        unit = self.size.head.entry.unit if self.size else None
        return unit is not None and is_currency(unit.dimension) and self.determiner == "indefinite"

    @property
    def is_grouping(self) -> bool:
        """As in "packs of 6"."""
        is_bare_plural = not self.amount and not self.determiner and self.head.entry.plural
        if not is_bare_plural or self.of is None:
            return False
        return self.of.amount_kind == "number" and not self.of.is_definite

    @property
    def brings_in_one(self) -> bool:
        return self.determiner in ("indefinite", "another")

    def is_window(self, role: str) -> bool:
        """A stretch with no amount of its own: "in an hour", "during a 2-hour film"."""
        size_unit = self.size.head.entry.unit if self.size else None
        if size_unit and (size_unit.dimension in TIME_DIMENSIONS or self.head.text in WORDS.journeys):
            return role in ("at", "for", "during") and self.determiner in ("indefinite", "definite")
        is_span = role in ("at", "for", "during", "after") and not self.words[1:]
        return bool(self.head.entry.unit) and is_span and self.determiner == "indefinite"

    @property
    def any_relative(self) -> Clause | None:
        """The relative clause of "the number of pens that Ana sold", on whichever noun it hangs."""
        return self.relative or (self.of.relative if self.of else None)

    @property
    def asked_with(self) -> str:
        """The meaning of its question word, if it has one."""
        return self.amount.word.tag("question") if self.amount else ""


@dataclass(slots=True, eq=False)
class Adjunct:
    role: str  # a preposition's meaning, or "time"
    phrase: Phrase
    leading: bool = False

    @property
    def gives_measure(self) -> bool:
        phrase = self.phrase
        return phrase.has_counted_member or phrase.is_window(self.role) or phrase.is_priced

    @property
    def is_distributive(self) -> bool:
        """As in "in each box" or "per day"."""
        return self.phrase.determiner == "each" or self.role == "per"


@dataclass(slots=True, eq=False)
class Clause:
    span: Span
    link: str = ""  # how it joins the sentence: and, if, after, purpose, relative, gapped...
    host: Clause | None = None  # the clause that it hangs on
    subject: Phrase | None = None
    shares_subject: bool = False  # its subject was read with another clause
    verb: str = ""  # the lemma, with its particle
    tense: Tense = "present"
    mood: Mood = ""
    passive: bool = False
    progressive: bool = False
    objects: list[Phrase] = field(default_factory=list)
    adjuncts: list[Adjunct] = field(default_factory=list)
    adverbs: set[str] = field(default_factory=set)
    traits: list[Word] = field(default_factory=list)  # predicate adjectives and manner
    than: Clause | None = None
    loose: list[Word] = field(default_factory=list)  # what could not be analysed
    dependents: list[Clause] = field(default_factory=list)  # purposes and participles
    question: bool = False

    @property
    def counts_an_object(self) -> bool:
        return any(phrase.amount for phrase in self.objects)

    @property
    def phrases(self) -> list[Phrase]:
        found = [self.subject, *self.objects] if self.subject and not self.shares_subject else [*self.objects]
        found += map(_phrase_of, self.adjuncts)
        for phrase in found:  # which grows
            if phrase.conjuncts or phrase.adjuncts or phrase.of or phrase.size:
                inner = (*phrase.conjuncts, *map(_phrase_of, phrase.adjuncts), phrase.of, phrase.size)
                found += filter(None, inner)
        return found

    @property
    def has_amount(self) -> bool:
        own = any(
            phrase.amount or (phrase.relative and phrase.relative.has_amount) for phrase in self.phrases
        )
        return own or any(dependent.has_amount for dependent in self.dependents)


class Cursor:
    def __init__(self, lexicon: Lexicon, words: list[Word]) -> None:
        self.lexicon, self.words, self.at = lexicon, words, 0
        self._padded = [*words, NOTHING, NOTHING]  # so that there is nothing before the first word
        self.clause_starts: dict[int, bool] = {}  # looking ahead for a clause is slow, and is done often

    def peek(self, ahead: int = 0) -> Word:
        try:
            return self._padded[self.at + ahead]
        except IndexError:
            return NOTHING

    def take(self) -> Word:
        word = self.peek()
        self.at += 1
        return word

    def sees(self, sign: str | WordList) -> bool:
        return self.peek().fits(sign)

    def skip(self, sign: str | WordList) -> bool:
        is_there = self.peek().fits(sign)
        self.at += is_there
        return is_there

    @property
    def done(self) -> bool:
        return self.at >= len(self.words)

    def span_from(self, start: int) -> Span:
        read = self.words[start : self.at] or self.words[-1:]
        if len(read) == 1:
            return read[0].span
        # Only a currency sign stands out of order: it follows its number.
        first, second, end, other = read[0].span[0], read[1].span[0], read[-1].span[1], read[-2].span[1]
        return first if first < second else second, end if end > other else other
