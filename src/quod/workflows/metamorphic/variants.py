"""Small changes to an answered problem, each with what it must do to the answer."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from itertools import pairwise
from random import Random

from quod.solver.broad.lexicon import lexicon_of
from quod.solver.catalog import Catalog
from quod.solver.derive import derive
from quod.solver.refusal import Refusal
from quod.solver.steps import Derivation
from quod.solver.text.forms import Part, forms, lemmas
from quod.solver.typed import Given, Span, TypedInput, names_in

_WORD = re.compile(r"[^\W\d_]+")
_WHOLE_NUMBER = re.compile(r"(\$ ?)?(\d+)")
_SENTENCE_END = re.compile(r"(?<!\bMr)(?<!\bMrs)(?<!\bMs)(?<!\bDr)(?<!\.m)[.?!]\s+", re.IGNORECASE)

_NAMES = {
    "he": ("Tobias", "Rafael", "Dmitri", "Hassan", "Vincent", "Gregory"),
    "she": ("Ingrid", "Priya", "Naomi", "Beatrice", "Fatima", "Monica"),
}
_NOUNS = ("marble", "sticker", "button", "pebble", "token", "bead", "magnet", "trinket")
_EVENTS = (
    "Then some of the {}s were lost.",
    "Later a storm destroyed some of the {}s.",
    "Then a thief stole a few of the {}s.",
    "Afterwards all of the {}s vanished.",
)
# A question with one of these may be asking about the plan itself.
_UNREAL = frozenset({"will", "would", "can", "could", "should", "must", "need", "needs", "needed", "if"})
_OF_A_STOCK = ("remainder.forward", "acquisition", "transfer", "loss")
_BEFORE_A_NOUN = ("determiner", "possessive", "preposition", "auxiliary", "marker")


@dataclass(frozen=True, slots=True)
class Variant:
    """A refusal is always allowed. With neither `answer` nor `stale`, nothing else is."""

    question: str
    answer: Fraction | None = None  # the one answer that it may have
    stale: Fraction | None = None  # it may have any answer but this


@dataclass(frozen=True, slots=True)
class Answered:
    text: str
    catalog: Catalog
    typed: TypedInput
    derivation: Derivation

    def needed(self) -> list[Given]:
        """The numerals that the answer rests on."""
        return [g for g in self.typed.givens if g.source == "numeral" and g.name in self.derivation.used]

    def words(self, span: Span | None = None) -> set[str]:
        return set(_WORD.findall((self.text[slice(*span)] if span else self.text).lower()))

    def sentences(self) -> list[Span]:
        ends = (end.end() for end in _SENTENCE_END.finditer(self.text.rstrip()))
        return list(pairwise([0, *ends, len(self.text)]))

    def asking(self) -> Span:
        spans = self.sentences()
        return next((span for span in reversed(spans) if "?" in self.text[slice(*span)]), spans[-1])

    def statements(self) -> Iterator[tuple[Span, list[Given]]]:
        """Each sentence but the question, if it holds a needed numeral."""
        for start, end in self.sentences():
            held = [given for given in self.needed() if start <= given.spans[0][0] < end]
            if held and (start, end) != self.asking():
                yield (start, end), held

    def in_family(self, *families: str) -> set[str]:
        """The names in the equations of these families."""
        equations = (e for e in self.typed.equations if e.construction.startswith(families))
        return {name for e in equations for side in (e.left, e.right) for name in names_in(side)}

    def counted(self) -> list[str]:
        """The nouns with a regular plural that follow the needed numerals."""
        following = (re.match(r" ([a-z]+)s\b", self.text[given.spans[0][1] :]) for given in self.needed())
        return list(dict.fromkeys(found[1] for found in following if found))

    def predicted(self, values: Mapping[str, Fraction]) -> Fraction | None:
        """What the same equations give with other numbers."""
        givens = tuple(replace(g, value=values.get(g.name, g.value)) for g in self.typed.givens)
        try:
            return derive(replace(self.typed, givens=givens)).answer
        except Refusal:
            return None

    def spliced(self, span: Span, words: str) -> str:
        return self.text[: span[0]] + words + self.text[span[1] :]

    def reworded(self, swaps: Mapping[str, str]) -> str:
        return _WORD.sub(lambda word: swaps.get(word[0].lower(), word[0]), self.text)


def _names(problem: Answered, random: Random) -> Iterator[Variant]:
    catalog, words = problem.catalog, problem.words()
    names = sorted(
        w for w in words & lexicon_of(catalog).names if not forms(w) and w not in lexicon_of(catalog).tags
    )
    swaps: dict[str, str] = {}
    for gender, pool in _NAMES.items():
        fresh = [name for name in pool if name.lower() not in words]
        random.shuffle(fresh)
        swaps.update(
            zip((n for n in names if lexicon_of(catalog).genders.get(n) == gender), fresh, strict=False)
        )
    if swaps:
        yield Variant(problem.reworded(swaps), problem.derivation.answer)


def _nouns(problem: Answered, random: Random) -> Iterator[Variant]:
    """Only a noun that has a regular plural, and that no other word of the problem covers or means."""
    catalog, words = problem.catalog, problem.words()
    singulars = words | {lemma for word in words for lemma in lemmas(word, Part.NOUN)}
    special = (
        catalog.units,
        lexicon_of(catalog).tags,
        lexicon_of(catalog).hypernyms,
        lexicon_of(catalog).synonyms,
        lexicon_of(catalog).divisible,
    )
    plain = [
        noun
        for noun in problem.counted()
        if noun in singulars
        and not any(noun in table for table in special)
        and not lexicon_of(catalog).ancestors(noun) & {*singulars, "person"}
    ]
    fresh = [noun for noun in _NOUNS if not {noun, *lexicon_of(catalog).ancestors(noun)} & singulars]
    if plain and fresh and not problem.typed.counts_as:
        old, new = random.choice(plain), random.choice(fresh)
        yield Variant(problem.reworded({old: new, f"{old}s": f"{new}s"}), problem.derivation.answer)


def _plain_numerals(problem: Answered) -> Iterator[tuple[Span, str, int]]:
    """Each needed whole number in digits, with any dollar sign. One that is repeated is left alone."""
    for span in sorted({given.spans[0] for given in problem.needed()}):
        found = _WHOLE_NUMBER.fullmatch(problem.text[slice(*span)])
        if found and int(found[2]) > 1 and re.findall(r"\d+", problem.text).count(found[2]) == 1:
            yield span, found[1] or "", int(found[2])


def _numbers(problem: Answered, random: Random) -> Iterator[Variant]:
    for span, sign, old in _plain_numerals(problem):
        # A numeral may stand for a multiple of itself, as in "3 dozen".
        givens = [given for given in problem.needed() if given.spans[0] == span]
        for new in (old + random.randint(1, 9), old * random.randint(2, 5), max(2, old // 2), old - 1):
            answer = problem.predicted({given.name: given.value * new / old for given in givens})
            if answer is not None and new not in (1, old):
                yield Variant(problem.spliced(span, f"{sign}{new}"), answer)
                break


def _vague(problem: Answered, random: Random) -> Iterator[Variant]:
    for span, sign, _ in _plain_numerals(problem):
        if re.match(r" [^\W\d]" if not sign else r"[ .,](?!\d)", problem.text[span[1] :]):
            words = "some money" if sign else random.choice(("some", "several", "a few", "many"))
            yield Variant(problem.spliced(span, words))


def _deletion(problem: Answered, _: Random) -> Iterator[Variant]:
    """A sum less one term is still a problem, unless the term opens it or the question names it."""
    asked = problem.words(problem.asking())
    for span, held in problem.statements():
        question = problem.spliced(span, "")
        before_question = problem.text[: problem.asking()[0]]
        others = set(_WORD.findall((before_question[: span[0]] + before_question[span[1] :]).lower()))
        only_here = (problem.words(span) & asked) - others
        is_named = any(
            word in lexicon_of(problem.catalog).names or not forms(word)
            for word in only_here - _tagged(problem)
        )
        names = {given.name for given in held}
        is_opening = span == next(problem.statements())[0] and problem.in_family(*_OF_A_STOCK)
        if is_named or is_opening:
            yield Variant(question)
        elif names & problem.in_family("comparison", "proportional_change") or any(g.value < 1 for g in held):
            # The term that was compared goes too, and no value of the numeral stands for that.
            yield Variant(question, stale=problem.derivation.answer)
        else:
            yield Variant(question, problem.predicted(dict.fromkeys(names, Fraction(0))) or None)


def _tagged(problem: Answered) -> set[str]:
    return problem.words() & lexicon_of(problem.catalog).tags.keys()


def _unreal(past: str, present: str, problem: Answered, _: Random) -> Iterator[Variant]:
    """The event of a needed numeral, turned into one that did not happen or has not yet."""
    if problem.words(problem.asking()) & _UNREAL:
        return
    for (start, _end), held in problem.statements():
        words = list(_WORD.finditer(problem.text, start, min(given.spans[0][0] for given in held)))
        for previous, word in reversed(list(pairwise(words))):
            verb = next(iter(lemmas(word[0], Part.VERB)), "")
            if verb not in lexicon_of(problem.catalog).verbs or verb == word[0] or word[0].endswith("ing"):
                continue
            tags = lexicon_of(problem.catalog).tags.get(previous[0].lower(), {})
            is_event = (
                not lexicon_of(problem.catalog).verbs[verb].frame.state
                and word[0] not in lexicon_of(problem.catalog).tags
            )
            if is_event and not any(word_class in tags for word_class in _BEFORE_A_NOUN):
                lead = present if word[0].endswith("s") else past
                yield Variant(problem.spliced(word.span(), f"{lead} {verb}"), stale=problem.derivation.answer)
            break


def _event(problem: Answered, random: Random) -> Iterator[Variant]:
    """Something that changes the stock, between the story and a question about how it ends."""
    start, _ = problem.asking()
    is_told = all(given.spans[0][0] < start for given in problem.needed())
    asked = problem.words(problem.asking())
    if is_told and asked & {"left", "now"} and problem.in_family(*_OF_A_STOCK):
        for noun in [noun for noun in problem.counted() if f"{noun}s" in asked][:1]:
            event = random.choice(_EVENTS).format(noun)
            yield Variant(problem.spliced((start, start), f"{event} "), stale=problem.derivation.answer)


CHANGES: dict[str, Callable[[Answered, Random], Iterator[Variant]]] = {
    "names": _names,
    "nouns": _nouns,
    "numbers": _numbers,
    "deletion": _deletion,
    "vague": _vague,
    "negation": partial(_unreal, "did not", "does not"),
    "plan": partial(_unreal, "planned to", "plans to"),
    "event": _event,
}
