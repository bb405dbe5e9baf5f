"""Numbers that name something and count nothing: "room 5", "on day 2"."""

from dataclasses import replace
from itertools import pairwise

from quod.solver.reading.tokens import Kind
from quod.solver.reading.word_entries import Entry, Spot, Word

_BEFORE_A_LABEL = ("in", "on", "at", "of", "for", "from", "to", "during", "and", "than", "as", "if", "while")
_AFTER_A_COUNT = ("of", "more", "fewer", "less", "times", "are", "were", "each", "per")


def rank_periods(words: list[Word]) -> list[Word]:
    """Reads "day 2" as "2nd day"."""
    ranked = list(words)
    for at, (period, label) in enumerate(pairwise(words)):
        if label.tag("label") and (period.entry.unit or period.tag("time_noun")):
            ranked[at : at + 2] = replace(label, kind=Kind.ORDINAL, entry=Entry({"label": "label"})), period
    return ranked


def number_as_label(spot: Spot) -> Word | None:
    """As in "room 5 has"."""
    word = spot.word
    if word.kind is not Kind.NUMBER or not _is_label(spot):
        return None
    entry = Entry({"label": "label"}, word.text, nominal=True, open=True, name=True)
    return Word(Kind.WORD, word.text, word.span, entry, word.value)


def _is_label(spot: Spot) -> bool:
    before, after = spot.before, spot.after
    if before.text == "number":
        return after.tag("auxiliary") == "have"
    if _is_one_of_numbered(spot):
        return True
    if not before.tag("label_noun") or before.entry.plural or spot.two_before.tag("determiner"):
        return False
    verb_follows = after.entry.verb and not after.entry.plural and not after.entry.adjective
    return spot.word.text.isdigit() and bool(
        after.kind is Kind.PUNCT or after.tag("auxiliary") or verb_follows
    )


def _is_one_of_numbered(spot: Spot) -> bool:
    """As in "on day 1 ... on day 2": a bare noun that stands before one small number after another."""
    noun = spot.before
    if not noun.entry.is_open_noun or noun.entry.plural or noun.entry.name or not _may_be_numbered(spot):
        return False
    places = [at + 1 for at, word in enumerate(spot.whole_text[:-1]) if word.text == noun.text]
    others = filter(_may_be_numbered, (Spot.at(spot.whole_text, at) for at in places))
    return len({other.word.value for other in others if not noun.entry.verb or _is_no_verb(other)}) > 1


def _is_no_verb(spot: Spot) -> bool:
    """As "house" is none in "in house 1" and "house 1 has"."""
    opener = spot.two_before
    return bool(spot.after.tag("auxiliary") or (opener.tag("preposition") and opener.text != "to"))


def _may_be_numbered(spot: Spot) -> bool:
    value, opener, after = spot.word.value, spot.two_before, spot.after.entry
    if spot.word.kind is not Kind.NUMBER or value is None or value.denominator != 1:
        return False
    is_bare = (
        opener.kind is Kind.PUNCT
        or opener.text in _BEFORE_A_LABEL
        or opener.tag("auxiliary") in ("do", "did")
    )
    counts_on = after.is_open_noun and not after.name and after.form != "past"
    return is_bare and not counts_on and spot.after.text not in _AFTER_A_COUNT
