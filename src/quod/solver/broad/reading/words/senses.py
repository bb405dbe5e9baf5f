"""Words whose neighbours overrule the lexicon: "a can of", "Will has", "class A", "twice a day"."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise

from quod.solver.broad.lexicon import Lexicon
from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.words.entries import NOTHING, Entry, Spot, Word, implied_word
from quod.solver.text import Part, lemmas
from quod.solver.text.tokens import Kind

_YEARS = range(1900, 2100)
_AMBIGUOUS = WORDS.occasions.union(
    WORDS.container_or_modal,
    WORDS.modal_names,
    WORDS.articles,
    WORDS.coin_shares,
    WORDS.extra_articles,
    WORDS.places,
    WORDS.pronoun_or_verb,
)


def settle_senses(lexicon: Lexicon, words: list[Word], text: str) -> list[Word]:
    names = (
        _unlisted_names(lexicon, words) | _names_after_roles(lexicon, words) | _names_in_capitals(words, text)
    )
    words = [_as_noun(word, name=True) if word.text in names else word for word in words]
    for index, word in enumerate(words):
        if word.means("owner") and words[index - 1].text in WORDS.before_contracted_is:
            words[index] = implied_word(lexicon, WORDS.finite_be.first, word.span)
    settled = []
    for index, word in enumerate(words):
        if word.is_number or word.text in _AMBIGUOUS or (word.entry.open and _is_in_doubt(word.entry)):
            settled += _senses(lexicon, Spot.at(words, index))
        else:
            settled.append(word)
    return settled


def _is_in_doubt(entry: Entry) -> bool:
    is_noun_or_name = entry.name and bool(entry.unit or entry.tags)
    return not entry.nominal or is_noun_or_name or entry.unknown or "unchanging" in entry.tags


def _as_noun(word: Word, *, name: bool) -> Word:
    entry = Entry(noun=word.text, nominal=True, open=True, name=name)
    return Word(word.kind, word.text, word.span, entry)


def _unlisted_names(lexicon: Lexicon, words: list[Word]) -> set[str]:
    """A bare word that opens a clause and takes a singular verb is a name, wherever else it stands."""
    subjects = {
        word.text
        for before, word, after in zip([NOTHING, *words], words, words[1:], strict=False)
        if (before.is_punct or before.text in WORDS.clause_openers)
        and _may_be_unlisted_name(lexicon, word)
        and _takes_singular_verb(lexicon, word.entry, after)
    }
    pairs = pairwise(words if subjects else ())
    return subjects - {b.text for a, b in pairs if a.tag("determiner") or a.is_number or a.means("of")}


def _names_after_roles(lexicon: Lexicon, words: list[Word]) -> set[str]:
    """As in "his brother Anselm"."""
    plain = [word for word in words if word.text != ","]
    return {
        word.text
        for owner, role, word in zip(plain, plain[1:], plain[2:], strict=False)
        if word.entry.unknown and not word.entry.plural and word.text.isalpha()
        if owner.tag("possessive") and not role.entry.plural and lexicon.is_person(role.entry.noun)
    }


def _names_in_capitals(words: list[Word], text: str) -> set[str]:
    """Two bare words with capitals before a verb, "Venus Williams has", if they have capitals throughout."""
    capitals = [text[word.span[0] : word.span[0] + 1].isupper() for word in words]
    names: set[str] = set()
    for at in (at for at in range(1, len(words) - 1) if capitals[at] and capitals[at - 1]):
        spot = Spot.at(words, at)
        opener, pair = spot.two_before, (spot.before, spot.word)
        is_bare = not (opener.entry.open or opener.is_number or opener.tag("determiner"))
        acts = spot.after.text in WORDS.after_a_singular or spot.after.entry.form == "past"
        if is_bare and acts and all(w.entry.open and not (w.entry.tags or w.entry.unit) for w in pair):
            names.update(word.text for word in pair)
    return names and names - {
        word.text for word, is_capital in zip(words, capitals, strict=True) if not is_capital
    }


def _takes_singular_verb(lexicon: Lexicon, subject: Entry, after: Word) -> bool:
    verb = after.entry
    if after.text in WORDS.after_a_singular or (subject.unknown and verb.form == "s" and not verb.nominal):
        return True
    if subject.plural or verb.verb not in lexicon.verbs or verb.form not in ("s", "past"):
        return False
    return not verb.nominal or (verb.form == "past" and not verb.adjective)


def _may_be_unlisted_name(lexicon: Lexicon, word: Word) -> bool:
    entry = word.entry
    if not word.is_word or not entry.open or entry.name:
        return False
    if entry.tags or entry.unit or entry.noun in lexicon.mass or lexicon.has_rivals(word.text):
        return False
    is_thing = lexicon.is_kind(entry.noun) and "person" not in lexicon.ancestors(entry.noun)
    is_singular_noun = entry.nominal and not entry.plural and entry.form != "ing"
    is_guessed_past = entry.form == "past" and not lemmas(word.text, Part.VERB)  # "Saheed"
    return not is_thing and (entry.unknown or is_singular_noun or is_guessed_past)


def _senses(lexicon: Lexicon, spot: Spot) -> list[Word]:
    word = spot.word
    # "twice a day" is "2 times a day"
    if word.text in WORDS.occasions and spot.after.text in WORDS.rate_openers:
        number = Word(Kind.NUMBER, word.text, word.span, NOTHING.entry, word.value or Fraction(1))
        return [number, implied_word(lexicon, WORDS.occasion_nouns.first, word.span)]
    for rule in _NUMBER_RULES if word.is_number else _RULES:
        if sense := rule(spot):
            return [sense]
    return [word]


def _can_as_container(spot: Spot) -> Word | None:
    """As in "a can of soup"."""
    if spot.word.text not in WORDS.container_or_modal:
        return None
    is_noun = spot.after.means("of") or (spot.is_determined and spot.after.entry.form != "base")
    return _as_noun(spot.word, name=False) if is_noun else None


def _unit_as_name(spot: Spot) -> Word | None:
    """As in "Penny has" and "than Bill", but not "a penny"."""
    entry, before = spot.word.entry, spot.before
    is_bare = before.is_punct or before.text in WORDS.clause_openers or before.entry.noun in WORDS.relations
    is_bill = spot.word.tag("aspect_noun") and is_bare
    if not (entry.name and (entry.unit or is_bill)) or entry.plural or spot.is_determined:
        return None
    is_counted = before.is_number or before.tag("question") or before.text in WORDS.before_a_unit
    return None if is_counted else _as_noun(spot.word, name=True)


def _modal_as_noun(spot: Spot) -> Word | None:
    """As in "Will bought" and "in May"."""
    word = spot.word
    is_listed_month = spot.before.is_joint and spot.two_before.tag("time_noun") == "month"
    if word.text not in WORDS.modal_names or not (
        is_listed_month or _stands_as_noun(spot.before, spot.after)
    ):
        return None
    if word.text in WORDS.month_or_modal and (
        is_listed_month or spot.before.tag("preposition") in ("at", "during", "by")
    ):
        month = Entry({"time_noun": "month"}, "may", nominal=True, open=True)
        return Word(word.kind, WORDS.month_or_modal.first, word.span, month)
    return _as_noun(word, name=True)


def _stands_as_noun(before: Word, after: Word) -> bool:
    if after.text in WORDS.after_a_subject or before.text in WORDS.before_a_name:
        return True
    if before.tag("preposition") or before.tag("auxiliary"):
        return True
    if after.tag("auxiliary") == "can" or (before.tag("subordinator") and after.entry.verb):
        return True
    if before.is_word or after.entry.form not in ("s", "past"):
        return False
    return before.is_punct or not (after.entry.name or after.entry.plural)


def _letter_as_label(spot: Spot) -> Word | None:
    """As in "class A has"."""
    before, after = spot.before, spot.after
    if not spot.word.means("indefinite") or not before.entry.is_open_noun or before.entry.plural:
        return None
    ends_phrase = after.is_punct or after.text in WORDS.after_a_label or after.tag("auxiliary")
    opens = spot.two_before.is_punct or not spot.two_before.entry.open
    pairs = pairwise(spot.whole_text)
    has_sibling = opens and any(a.text == before.text and b.text in WORDS.later_labels for a, b in pairs)
    return _as_noun(spot.word, name=True) if ends_phrase or has_sibling else None


def _verb_as_noun(spot: Spot) -> Word | None:
    """A word listed only as a verb, after a number or a determiner."""
    entry, before = spot.word.entry, spot.before
    if not entry.open or entry.nominal:
        return None
    follows_several = (
        before.kind is Kind.NUMBER and before.value != 1
    ) or before.text in WORDS.before_a_plural
    is_plural = entry.form == "s" and follows_several
    is_singular = entry.form == "base" and spot.is_determined and not entry.adjective
    if not (is_plural or is_singular):
        return None
    return spot.word.read_as(replace(entry, nominal=True, noun=entry.verb, plural=is_plural))


def _number_as_label(spot: Spot) -> Word | None:
    """As in "room 5 has"."""
    word = spot.word
    if word.kind is not Kind.NUMBER or not _is_label(spot):
        return None
    entry = Entry({"label": "label"}, word.text, nominal=True, open=True, name=True)
    return Word(Kind.WORD, word.text, word.span, entry)


def _is_label(spot: Spot) -> bool:
    before, after = spot.before, spot.after
    if not before.tag("label_noun") or before.entry.plural or spot.two_before.tag("determiner"):
        return False
    verb_follows = after.entry.verb and not after.entry.plural and not after.entry.adjective
    ends_phrase = after.is_punct or after.tag("auxiliary") or after.tag("pronoun") or after.means("there")
    is_placed = spot.two_before.tag("preposition") == "at" and after.means("and")
    is_bare = not spot.two_before.is_number and not spot.two_before.tag("time_modifier")
    return is_bare and not spot.word.hyphenated and bool(ends_phrase or verb_follows or is_placed)


def _number_as_year(spot: Spot) -> Word | None:
    """As in "scored 50 in 2018", where the text tells its years in their order."""
    word, after = spot.word, spot.after
    is_dated = spot.before.text in WORDS.before_a_year or (spot.before.is_joint and _is_year(spot.two_before))
    if not (is_dated and _is_year(word)) or (after.entry.open and not after.entry.name):
        return None
    years = list(dict.fromkeys(other.text for other in spot.whole_text if _is_year(other)))
    entry = Entry({"label": "label", "time_noun": "stretch"}, word.text, nominal=True, open=True)
    return Word(Kind.WORD, word.text, word.span, entry) if years == sorted(years) else None


def _is_year(word: Word) -> bool:
    return (
        word.text.isdecimal()
        and int(word.text) in _YEARS
        and word.span[1] - word.span[0] == len(str(_YEARS.start))
    )


def _same_in_the_plural(spot: Spot) -> Word | None:
    """As in "12 deer"."""
    word, before = spot.word, spot.before
    if not word.tag("unchanging") or (spot.after.entry.is_open_noun and not spot.after.entry.verb):
        return None
    counter = spot.two_before if before.entry.open else before
    is_several = counter.tag("question") == "many" or (
        counter.kind is Kind.NUMBER and counter.value != 1 and not counter.hyphenated
    )
    return (
        word.read_as(replace(word.entry, plural=True)) if is_several and not spot.after.entry.plural else None
    )


def _quarter_as_no_coin(spot: Spot) -> Word | None:
    """As in "a quarter have"."""
    word, after = spot.word, spot.after
    if (
        word.text not in WORDS.coin_shares
        or not spot.before.means("indefinite")
        or after.text in WORDS.singular_be
    ):
        return None
    verb_follows = after.tag("auxiliary") or (after.entry.form == "base" and not after.entry.nominal)
    return Word(Kind.UNREADABLE, word.text, word.span, NOTHING.entry) if verb_follows else None


def _extra_as_another(spot: Spot) -> Word | None:
    """As in "an extra hour", but not "an extra 2 hours"."""
    word = spot.word
    if word.text not in WORDS.extra_articles or spot.after.is_number:
        return None
    return Word(word.kind, word.text, word.span, Entry({"determiner": "another"}))


def _adverb_as_place(spot: Spot) -> Word | None:
    """As in "the back" and "her home"."""
    word, before = spot.word, spot.before
    if word.text not in WORDS.places:
        return None
    is_owned = word.text in WORDS.owned_places and (before.tag("possessive") or before.means("owner"))
    return _as_noun(word, name=False) if before.means("definite") or is_owned else None


def _pronoun_as_verb(spot: Spot) -> Word | None:
    """As in "they mine" and "can mine"."""
    word, before = spot.word, spot.before
    is_led = before.text in WORDS.subject_pronouns or before.tag("auxiliary") in ("can", "will")
    if word.text not in WORDS.pronoun_or_verb or not (is_led or spot.after.is_number):
        return None
    return word.read_as(Entry(noun=word.text, verb=word.text, form="base", open=True))


def _unlisted_verb(spot: Spot) -> Word | None:
    """As in "she jettisons 2", "the shop jettisons some" and "can jettison 2"."""
    entry, before, after = spot.word.entry, spot.before, spot.after
    is_led = before.text in WORDS.subject_pronouns or before.tag("auxiliary") in ("can", "will", "must")
    is_led |= (
        entry.plural
        and bool(before.entry.is_open_noun or before.tag("adverb"))
        and not spot.two_before.is_number
    )
    has_object = after.kind is Kind.NUMBER or after.tag("vague")
    is_led |= entry.plural and before.is_joint and bool(has_object)
    is_personal = before.text in WORDS.subject_pronouns - WORDS.also_objects and spot.word.text.isalpha()
    has_its_verb = spot.two_before.entry.form == "past" and not spot.two_before.tag("auxiliary")  # "came she"
    is_personal = is_personal and not has_its_verb
    if not (entry.unknown and not entry.name and (is_personal or (is_led and has_object))):
        return None
    return spot.word.read_as(
        Entry(noun=entry.noun, verb=entry.noun, form="s" if entry.plural else "base", open=True)
    )


# The first rule that gives a word wins.
_NUMBER_RULES = (_number_as_label, _number_as_year)
_RULES: tuple[Callable[[Spot], Word | None], ...] = (
    _can_as_container,
    _unit_as_name,
    _modal_as_noun,
    _letter_as_label,
    _verb_as_noun,
    _same_in_the_plural,
    _quarter_as_no_coin,
    _extra_as_another,
    _adverb_as_place,
    _pronoun_as_verb,
    _unlisted_verb,
)
