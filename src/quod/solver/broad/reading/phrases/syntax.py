"""What the parser builds: phrases and clauses, and the cursor that it reads with."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Literal

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WordList
from quod.solver.broad.reading.marks import Mark, Mood, Tense
from quod.solver.broad.reading.words.entries import NOTHING, Word
from quod.solver.typed import Span

AmountKind = Literal["number", "scale", "vague", "hole", "rest", "same", "ratio"]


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


@dataclass(slots=True, eq=False)
class Adjunct:
    role: str  # a preposition's meaning, or "time"
    phrase: Phrase
    leading: bool = False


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
        return min(read[0].span[0], read[1].span[0]), max(read[-1].span[1], read[-2].span[1])
