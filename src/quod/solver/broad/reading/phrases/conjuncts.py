"""Whether the phrase after "and" or a comma joins the one before it, or starts something new."""

from dataclasses import replace

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nominals import Place, is_finite, starts_time
from quod.solver.broad.reading.phrases.openings import starts_phrase
from quod.solver.broad.reading.phrases.syntax import Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word


def joins(cursor: Cursor, first: Phrase, following: Phrase, place: Place) -> bool:
    """The cursor stands just after `following`."""
    if place != "object":
        return not (following.pronoun in ("he", "she", "they", "we") and first.determiner)
    if _is_next_verb(cursor, following):
        return False
    if not following.determiner and following.words and following.words[0].entry.form == "past":
        return bool(following.amount)
    if first.amount and first.amount.kind != "hole":
        return _joins_counted(cursor, first, following)
    if following.amount:
        if _is_one_of_the_sharers(cursor, first) or are_people(cursor, first, following):
            return True
        is_rest = following.amount.kind == "rest"
        return first.determiner == "indefinite" and not is_rest and not cursor.peek(-2).tag("preposition")
    starts_item = cursor.peek().is_number or starts_time(cursor, -1)
    return not starts_item or bool(first.head.tag("time_noun"))


def lend_noun(cursor: Cursor, first: Phrase, following: Phrase) -> None:
    """Reads "64 red and blue pens" as "64 red pens and blue pens"."""
    has_noun = first.of or first.head.entry.plural or first.head.entry.unit
    if not first.amount or len(first.words) != 1 or has_noun:
        return
    is_bare = not (following.amount or following.determiner or following.owner or following.of)
    if is_bare and len(following.words) == 2 and following.head.entry.plural:
        sort, other = first.head.entry, following.words[0].entry
        are_rivals = cursor.lexicon.exclusive(sort.noun, other.noun)
        if are_rivals and first.amount.word.value != 1:
            first.words.append(following.head)


def lower_conjuncts(first: Phrase) -> None:
    """In "the cost of 4 pens and 3 pads" or "a group of 4 boys and 3 girls", the list is the inner one."""
    inner = first.of or next((a.phrase for a in first.adjuncts[-1:] if a.role == "for"), None)
    if inner is None or inner.conjuncts or first.amount or any(other.aspect for other in first.conjuncts):
        return
    are_counted = inner.amount and all(other.amount for other in first.conjuncts)
    if first.aspect == "price" or (are_counted and (first.aspect or first.head.tag("group_noun"))):
        inner.conjuncts, first.conjuncts = first.conjuncts, []


def _is_next_verb(cursor: Cursor, following: Phrase) -> bool:
    """As in "buys 3 hats and sells 2"."""
    if following.determiner or following.amount or not following.head.entry.verb:
        return False
    opening = following.words[0].entry
    leads_on = (
        starts_phrase(cursor)
        or bool(cursor.peek().tag("particle"))
        or cursor.peek().text in WORDS.infinitive_markers
    )
    is_deed = opening.verb in cursor.lexicon.verbs and not cursor.lexicon.is_kind(opening.noun)
    leads_on |= is_deed and cursor.sees("with")  # "and pays with"
    return opening.form == "past" or (leads_on and not opening.name)


def _joins_counted(cursor: Cursor, first: Phrase, following: Phrase) -> bool:
    if _shares_number(first, following):
        return cursor.peek().text not in WORDS.price_prepositions
    if first.head.text in WORDS.currency_signs and not following.head.entry.unit:
        return False
    is_counted = bool(following.amount) or following.determiner in ("indefinite", "another")
    return is_counted and not (first.each or first.per)


def _shares_number(first: Phrase, following: Phrase) -> bool:
    """As in "28 hats and caps"."""
    is_bare = not (following.amount or following.determiner or following.owner)
    are_plural = first.head.entry.plural and following.head.entry.plural
    return is_bare and are_plural and not first.of and not first.head.entry.unit


def _is_one_of_the_sharers(cursor: Cursor, first: Phrase) -> bool:
    """As in "herself and 3 friends" and "between Bo and his 2 sons"."""
    before = [word for word in cursor.words if word.span[1] <= first.span[0]]
    own = [word for word in cursor.words if word.span == first.span]
    is_reflexive = any(word.text.endswith(("self", "selves")) for word in own)
    return is_reflexive or (bool(before) and before[-1].tag("preposition") == "among")


def are_people(cursor: Cursor, first: Phrase, following: Phrase) -> bool:
    """As in "with his wife and 4 friends"."""
    nouns = (phrase.head.entry.noun for phrase in (first, following))
    is_first, is_second = (cursor.lexicon.is_person(noun) for noun in nouns)
    is_counted_beside = following.amount is not None and not first.amount
    return is_counted_beside and is_second and (is_first or first.head.entry.name)


def joins_after(preposition: str, first: Phrase, following: Phrase, after: Word) -> bool:
    """In "a hat for $5 and a cap for $3", what follows "and" starts the next item of the list."""
    is_next_item = following.determiner == "indefinite" != first.determiner
    if after.text == preposition and (following.amount or first.amount or is_next_item):
        return False
    if preposition in WORDS.sharing_prepositions and not first.amount:
        return True
    first_measures, following_measures = bool(first.head.entry.unit), bool(following.head.entry.unit)
    if bool(first.amount) != bool(following.amount):
        return preposition == "with" and not first_measures and not following_measures
    if first_measures != following_measures:
        return False
    counts_things = bool(first.amount) and not first_measures
    return not (counts_things and preposition != "with" and after.tag("preposition"))


def read_apposed_name(cursor: Cursor, phrase: Phrase, place: Place) -> None:
    """As in "his brother, Cisco,", from the first comma."""
    is_role = phrase.words and not phrase.head.entry.plural and not phrase.amount
    length = 2 if cursor.peek(1).tag("title") and cursor.peek(2).entry.open else 1
    name = cursor.peek(length).entry
    is_name = length == 2 or name.name or (name.unknown and not name.plural)
    closes = cursor.peek(length + 1)
    if not (is_role and is_name and closes.is_punct):
        return
    goes_on_listing = closes.text == "," and any(cursor.peek(length + at).entry.name for at in (2, 3))
    if (goes_on_listing and place == "object") or not cursor.lexicon.ancestors(
        phrase.head.entry.noun
    ) & WORDS.animate_kinds:
        return
    cursor.at += length
    phrase.words.append(cursor.take().read_as(replace(name, name=True, plural=False)))
    if place != "object" and (is_finite(cursor.peek(1)) or cursor.peek(1).tag("adverb")):
        cursor.skip(",")
