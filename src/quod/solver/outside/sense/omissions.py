"""The numbers that a reading leaves out: which are mere bookkeeping, and which look needed."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, pairwise

from quod.solver.outside.faults import Fault
from quod.solver.outside.sense.scene import Scene, content, name_words, stem
from quod.solver.outside.sense.words import (
    EACH,
    LABELS,
    LESS,
    MORE,
    OBJECTS,
    OWNERS,
    POINTING,
    REMAINDER,
    SUBJECTS,
    TOGETHER,
)
from quod.solver.outside.wording import overlaps
from quod.solver.records import record
from quod.solver.text import Kind, Part, forms, lemmas
from quod.solver.typed import Given, Span
from quod.solver.verify.numerals import number

_MOST_LISTED = 12


@record
class Bookkeeping:
    """A number that states no fact of its own."""

    why: str
    evident: bool  # it needs no `ignore` line
    repeats: bool = False


def bookkeeping(scene: Scene, span: Span) -> Bookkeeping | None:
    return next(filter(None, (kind(scene, span) for kind in (_wording, _repetition, _one, _tally))), None)


def _wording(scene: Scene, span: Span) -> Bookkeeping | None:
    words = scene.wording[span].lower()
    if words == "half" and _word_before(scene, span) in ("other", "first", "second", "remaining"):
        return Bookkeeping("It names a part.", evident=True, repeats=True)
    if words.removeprefix("a ") in ("dozen", "dozens") and "dozen" in scene.in_use:
        return Bookkeeping("It names the unit.", evident=True)
    before = _word_before(scene, span)
    is_a_year = before in ("in", "of", "since") and re.fullmatch(r"(19|20)\d\d", words)
    if (is_a_year or stem(before) in LABELS) and not scene.in_use.intersection(scene.counted(span)):
        return (
            None if any(t.unit for t in scene.within(span)) else Bookkeeping("It is a label.", evident=True)
        )
    if any(token.kind is Kind.ORDINAL for token in scene.within(span)):
        return Bookkeeping(
            "It is a label.", evident=scene.wording.sentence_of(span) != scene.wording.question
        )
    return None


def _repetition(scene: Scene, span: Span) -> Bookkeeping | None:
    wording, counted = scene.wording, scene.counted(span)
    for given in scene.numerals.values():
        used = given.spans[0]
        if given.value != number(wording[span]) or scene.is_scale(span) != scene.is_scale(used):
            continue
        theirs = {*scene.counted(used), *(base for base, power in given.unit if power > 0)}
        is_alike = not counted or not theirs.isdisjoint(counted)
        if is_alike and (_is_pointed_at(scene, span) or _is_asked(scene, span)):
            return Bookkeeping("It repeats a number.", evident=True, repeats=True)
        is_apart = wording.sentence_of(span) != wording.sentence_of(used)
        is_other_half = wording[span].lower() == "half" and not is_apart
        if (
            _is_pointed_at(scene, used)
            or is_other_half
            or (is_alike and is_apart and not scene.is_scale(span))
        ):
            return Bookkeeping("It repeats a number.", evident=False, repeats=True)
    return None


def _one(scene: Scene, span: Span) -> Bookkeeping | None:
    """A pronoun, as in "each one", or the base of a rate, as in "$3 for one pen"."""
    if number(scene.wording[span]) != 1 or any(token.unit for token in scene.within(span)):
        return None
    counted, before = set(scene.counted(span)), _word_before(scene, span)
    is_listed = before in (",", "and") and any(token.value for token in scene.before(span))
    place = scene.clause(span) if is_listed else scene.wording.sentence_of(span)
    units = [given.unit for given in scene.numerals.values() if overlaps(given.spans[0], place)]
    units += [scene.derivation.unit] * _is_asked(scene, span)
    if any(base in counted and power < 0 for unit in units for base, power in unit):
        return Bookkeeping("It is the base of a rate.", evident=True)
    if scene.wording[span].lower() == "one":
        return Bookkeeping(
            "It singles out one thing.", evident=not is_listed and not _counts_one(scene, span)
        )
    is_idle = before in ("in", "per", "every", "each") or _is_asked(scene, span) or not _alike(scene, span)
    return Bookkeeping("It singles out one thing.", evident=False) if is_idle or not counted else None


def _counts_one(scene: Scene, span: Span) -> bool:
    """As in "one more", "ate one of them" or "one pen", where pens are counted."""
    after, before = {token.text for token in scene.after(span)[:1]}, scene.before(span)[-1:]
    if any(token.text in POINTING | EACH or scene.is_modifier(token.text) for token in before):
        return False
    is_object = any(lemmas(token.text, Part.VERB) or token.text in OBJECTS for token in before)
    is_in_use = bool(before) and not scene.in_use.isdisjoint(scene.counted(span))
    return is_object or is_in_use or not after.isdisjoint(MORE | LESS)


def _tally(scene: Scene, span: Span) -> Bookkeeping | None:
    """A count of things that are then listed, or a sum of amounts that are in use."""
    value, counted = number(scene.wording[span]), scene.counted(span)
    if _is_pointed_at(scene, span) and scene.wording[span].isalpha() and value in range(2, _MOST_LISTED + 1):
        return Bookkeeping("It counts things that are listed.", not counted or not _alike(scene, span))
    uses = Counter(given.spans[0] for given in scene.numerals.values())
    is_a_span = (
        _is_pointed_at(scene, span) or "time" in map(scene.dimension, counted) or "different" in counted
    )
    addends = {len(stated.terms) - 1 for stated in scene.stated} - {1}
    if value in addends and counted and not _alike(scene, span):
        return Bookkeeping("It counts things that are listed.", evident=not scene.is_scale(span))
    if is_a_span and value in {*uses.values(), *addends}:
        return Bookkeeping("It counts things that are listed.", evident=False)
    units = {name: dict(unit) for name, unit in scene.units.items()}
    derived = [amount for name, amount in scene.derivation.values.items() if units[name].keys() & counted]
    parts = {
        g.spans[0]: g.value for g in scene.numerals.values() if {*scene.counted(g.spans[0])} & {*counted}
    }
    if value in derived or (len(parts) > 1 and value == sum(parts.values())):
        return Bookkeeping("It follows from the other facts.", evident=False)
    return None


def _word_before(scene: Scene, span: Span) -> str:
    return "".join(token.text for token in scene.before(span)[-1:])


def _is_pointed_at(scene: Scene, span: Span) -> bool:
    """As in "those 10" or "his first three"."""
    *_, earlier, last = "", "", *(token.text for token in scene.before(span))
    return last in POINTING or (earlier in POINTING and scene.is_modifier(last))


def _is_asked(scene: Scene, span: Span) -> bool:
    return any(overlaps(token.span, span) for token in scene.question)


def misfits(scene: Scene) -> Iterator[Fault]:
    for span in scene.left_out:
        if bookkeeping(scene, span) or not (scene.is_scale(span) or _alike(scene, span)):
            continue
        if not (_is_anothers(scene, span) or _is_passed_over(scene, span) or _is_a_share(scene, span)):
            message = "is ignored, but nothing sets it apart from what is asked about."
            yield Fault("FACT_IGNORED", f"“{scene.wording[span]}” {message}", span=span)


def _alike(scene: Scene, span: Span) -> list[Given]:
    """The numerals in use that count or measure the same sort of thing."""
    used = list(scene.numerals.values())
    if _is_a_clock(scene, span):
        return [given for given in used if _is_a_clock(scene, given.spans[0])]
    if scene.is_scale(span):
        return [given for given in used if scene.is_scale(given.spans[0])]
    if _is_a_label(scene, span):
        return []
    nouns = [noun for noun in scene.counted(span) if not forms(noun) or lemmas(noun, Part.NOUN)]
    if not (nouns := nouns or ["year"] * _is_an_age(scene, span)):
        return used
    may_count_the_parts = number(scene.wording[span]) in range(2, len(scene.units) + 1)
    is_new = not any(nouns[-1] in scene.counted(given.spans[0]) for given in used)
    if nouns[-1] in content(scene.question) and is_new and not may_count_the_parts:
        return used
    sorts = {nouns[-1], *scene.in_use.intersection(nouns), *filter(None, map(scene.dimension, nouns[:1]))}

    def sorts_of(given: Given) -> set[str | None]:
        bases = [base for base, _ in given.unit]
        return {*bases, *scene.counted(given.spans[0])[-1:], *map(scene.dimension, bases)}

    return [given for given in used if given.unit and sorts & sorts_of(given)]


def _is_a_clock(scene: Scene, span: Span) -> bool:
    return any(token.kind is Kind.CLOCK for token in scene.within(span))


def _is_a_label(scene: Scene, span: Span) -> bool:
    """Room 12, an iPhone 12, or marks out of 100."""
    before, is_bare = scene.before(span), not scene.counted(span)
    words = [token.text for token in before[-2:]]
    has_article = words[:-1] in (["a"], ["an"], ["the"], ["his"], ["her"])
    is_named = bool(before) and scene.is_name(before[-1]) and (has_article or is_bare)
    is_a_range = any(token.kind is Kind.RANGE for token in scene.within(span))
    return is_named or is_a_range or (is_bare and words == ["out", "of"])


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
    known.update(*map(name_words, scene.units))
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
    if not scene.asks_for_a_gap and REMAINDER & {token.text for token in scene.question}:
        sorts = (scene.counted(given.spans[0]) for given in scene.numerals.values())
        asked &= {*map(stem, chain(*sorts))} | content(filter(scene.is_name, scene.question))
    own = _told_with(scene, span)
    alike = [_told_with(scene, given.spans[0]) for given in _alike(scene, span)]
    if not alike or (own & asked).difference(*alike):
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
