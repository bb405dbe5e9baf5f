"""The numbers that a reading leaves out: which are mere bookkeeping, and which look needed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, content, stem
from quod.solver.outside.sense.words import OBJECTS, OWNERS, POINTING, REMAINDER, SUBJECTS, TOGETHER
from quod.solver.outside.wording import overlaps
from quod.solver.text import Kind, Part, forms
from quod.solver.typed import Given, Span
from quod.solver.verify.numerals import number

_MOST_LISTED = 12


@dataclass(frozen=True, slots=True)
class Bookkeeping:
    """A number that states no fact of its own."""

    why: str
    evident: bool  # it needs no `ignore` line
    repeats: bool = False


def bookkeeping(scene: Scene, span: Span) -> Bookkeeping | None:
    words, value = scene.wording[span].lower(), number(scene.wording[span])
    counted, before = scene.counted(span), [token.text for token in scene.before(span)]
    is_known = bool(POINTING.intersection(before[-1:])) or (
        before[-2:-1] == ["the"] and scene.is_modifier(before[-1])
    )
    if words == "half" and before[-1:] in (["other"], ["first"], ["second"], ["remaining"]):
        return Bookkeeping("It names a part.", evident=True, repeats=True)
    if words.removeprefix("a ") in ("dozen", "dozens") and "dozen" in scene.in_use:
        return Bookkeeping("It names the unit.", evident=True)
    if repeated := _repetition(scene, span, is_known):
        return repeated
    if value == 1 and not any(token.unit for token in scene.within(span)):
        return _one(scene, span, before[-1:])
    if is_known and words.isalpha() and value in range(2, _MOST_LISTED + 1):
        return Bookkeeping(
            "It counts things that are listed.", evident=not counted or not _alike(scene, span)
        )
    if value in _tallies(scene) and (
        is_known or "time" in map(scene.dimension, counted) or "different" in counted
    ):
        return Bookkeeping("It counts things that are listed.", evident=False)
    for name, derived in scene.derivation.values.items():
        if derived == value and any(base in counted for base, _ in scene.units[name]):
            return Bookkeeping("It repeats an amount that is derived.", evident=False)
    return None


def _tallies(scene: Scene) -> set[int]:
    """How many terms each sum has, and how often each number is used."""
    uses = Counter(given.spans[0] for given in scene.numerals.values())
    return {*uses.values(), *(len(stated.terms) - 1 for stated in scene.stated)}


def _repetition(scene: Scene, span: Span, is_known: bool) -> Bookkeeping | None:
    wording, counted = scene.wording, scene.counted(span)
    is_asked = any(overlaps(token.span, span) for token in scene.question)
    for given in scene.numerals.values():
        if given.value != number(wording[span]) or scene.is_scale(span) != scene.is_scale(given.spans[0]):
            continue
        first = given.spans[0]
        theirs = {*scene.counted(first), *(base for base, power in given.unit if power > 0)}
        if (is_known or is_asked) and (theirs.intersection(counted) or not counted):
            return Bookkeeping("It repeats a number.", evident=True, repeats=True)
        one, other = (content(scene.clause_after(place)) for place in (span, first))
        is_apart = wording.sentence_of(span) != wording.sentence_of(first)
        is_pointed_at = POINTING.intersection(token.text for token in scene.before(first)[-1:])
        if (is_apart and one and other and (one <= other or other <= one)) or is_pointed_at:
            return Bookkeeping("It repeats a number.", evident=False, repeats=True)
    return None


def _one(scene: Scene, span: Span, before: list[str]) -> Bookkeeping | None:
    """A pronoun, as in "each one", or the base of a rate, as in "$3 for one pen"."""
    counted, clause = set(scene.counted(span)), scene.clause(span)
    rates = [given for given in scene.numerals.values() if overlaps(given.spans[0], clause)]
    if any(base in counted and power < 0 for given in rates for base, power in given.unit):
        return Bookkeeping("It is the base of a rate.", evident=True)
    is_word, is_base = scene.wording[span].lower() == "one", before in (["in"], ["per"], ["every"], ["each"])
    is_asked = any(overlaps(token.span, span) for token in scene.question)
    if is_word or is_base or not counted or not _alike(scene, span) or is_asked:
        is_pronoun = is_word and (
            before in (["each"], ["every"], ["no"], ["the"]) and not counted & scene.in_use
        )
        is_rate_asked = is_asked and any(
            base in counted and power < 0 for base, power in scene.derivation.unit
        )
        return Bookkeeping("It singles out one thing.", evident=is_pronoun or is_rate_asked)
    return None


def misfits(scene: Scene) -> Iterator[Fault]:
    for span in scene.left_out:
        looks_needed = not bookkeeping(scene, span) and (scene.is_scale(span) or _alike(scene, span))
        if looks_needed and not any(
            sets_apart(scene, span) for sets_apart in (_is_anothers, _is_passed_over, _is_a_share)
        ):
            message = (
                f"“{scene.wording[span]}” is ignored, but nothing sets it apart from what is asked about."
            )
            yield Fault("FACT_IGNORED", message, span=span)


def _alike(scene: Scene, span: Span) -> list[Given]:
    """The numerals in use that count or measure the same sort of thing."""
    kinds, counted = {token.kind for token in scene.within(span)}, scene.counted(span)
    before, used = scene.before(span), list(scene.numerals.values())
    if Kind.CLOCK in kinds:
        return [g for g in used if any(token.kind is Kind.CLOCK for token in scene.within(g.spans[0]))]
    if scene.is_scale(span):
        return [given for given in used if scene.is_scale(given.spans[0])]
    has_article = any(token.text in ("a", "an", "the", "his", "her") for token in before[-2:-1])
    if Kind.ORDINAL in kinds or (
        before and scene.is_name(before[-1]) and (has_article or not counted)
    ):  # Room 12
        return []
    nouns = [noun for noun in counted if not forms(noun) or any(f.part is Part.NOUN for f in forms(noun))]
    if not nouns and _is_an_age(scene, span):
        nouns = ["year"]
    if not nouns:
        return used
    sorts = {nouns[-1], *scene.in_use.intersection(nouns), *filter(None, map(scene.dimension, nouns[:1]))}
    may_count_the_parts = number(scene.wording[span]) in range(2, len(scene.units) + 1)
    is_new = not any(nouns[-1] in scene.counted(given.spans[0]) for given in used)
    if nouns[-1] in content(scene.question) and is_new and not may_count_the_parts:
        return used

    def sorts_of(given: Given) -> set[str | None]:
        bases = [base for base, _ in given.unit]
        return {*bases, *scene.counted(given.spans[0])[-1:], *map(scene.dimension, bases)}

    return [given for given in used if sorts & sorts_of(given)]


def _is_an_age(scene: Scene, span: Span) -> bool:
    *_, who, verb = None, None, *scene.before(span)
    is_person = who and (who.text in ("who", "he", "she") or scene.is_name(who))
    return bool(verb and (verb.text in ("age", "aged") or (is_person and stem(verb.text) in ("be", "turn"))))


def _is_a_share(scene: Scene, span: Span) -> bool:
    """“4 of them were red”, where the question asks neither for those nor for the others."""
    after = [] if scene.is_scale(span) else [token.text for token in scene.clause_after(span)]
    sentence = {token.text for token in (*scene.after(span), *scene.question)}
    is_described = bool({"are", "were"}.intersection(after[:4])) and (after[0] in ("of", "are", "were"))
    is_asked = stem(after[-1]) in content(scene.question) if after else True
    return is_described and not is_asked and not sentence & REMAINDER and len(scene.numerals) > 1


def _is_anothers(scene: Scene, span: Span) -> bool:
    """It is said of someone who has no part in the question, or in any clause whose number is used."""
    places = [scene.wording.sentence_of(given.spans[0]) for given in scene.numerals.values()]
    if scene.wording.sentence_of(span) in places:
        places = [scene.clause(given.spans[0]) for given in scene.numerals.values()]
    tokens = [token for place in places for token in scene.within(place)]
    known = content([*tokens, *scene.within(scene.wording.sentence_of(scene.asked))])
    before, clause = scene.clause_before(span), scene.within(scene.clause(span))
    people = {token.text for token in tokens if scene.is_name(token)}
    if TOGETHER.intersection(token.text for token in scene.question) and len(people) < 2:
        return False
    is_received = OBJECTS.intersection(t.text for t in clause if t.text != "her" or t in before[-1:])
    if is_received or SUBJECTS.intersection(token.text for token in before):
        return False
    subject = before[: next((at for at, token in enumerate(before) if at and scene.is_verb(token)), None)]
    owned = [token for owner, token in pairwise(subject) if owner.text in OWNERS]
    return any(stem(token.text) not in known for token in (*owned, *filter(scene.is_name, subject)))


def _is_passed_over(scene: Scene, span: Span) -> bool:
    """The question picks out each of the like numbers in use by a word that this one lacks."""
    asked = content(scene.question) - {*(scene.counted(span)[-1:] or scene.in_use), "leave"}
    own = _told_with(scene, span)
    alike = [_told_with(scene, given.spans[0]) for given in _alike(scene, span)]
    if not alike or (own & asked).difference(*alike) or {"not", "neither"} & {t.text for t in scene.question}:
        return False
    return all(words & asked - own for words in alike)


def _told_with(scene: Scene, span: Span) -> set[str]:
    """The words of a number's clause, with the subject and verb that it takes over from its sentence."""
    before, opening = scene.clause_before(span), scene.before(span)
    opening = opening[: next((at for at, token in enumerate(opening) if token.value is not None), None)]
    words = content([*(before or opening), *scene.clause_after(span)])
    if not any(map(scene.is_name, before)) or (SUBJECTS | OBJECTS).intersection(t.text for t in before):
        words |= content(filter(scene.is_name, scene.question))  # a pronoun may be any of them
    return words
