"""Where a run of modifiers and nouns ends. Nouns are open, so agreement and word forms decide."""

from typing import Literal

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.syntax import Cursor
from quod.solver.broad.reading.words.entries import Word, names_period
from quod.solver.text.tokens import Kind

# A subject ends at its finite verb; an inverted one ("does the pet store have") at a bare verb.
Place = Literal["subject", "inverted", "object"]

_ADVERBS_BEFORE_A_VERB = ("each", "now", "left", "then", "filler", "start", "not", "also")


def read_nominal(cursor: Cursor, place: Place, *, determined: bool, plural: bool) -> list[Word]:
    """`determined`: a determiner or a number came before. `plural`: the number was not one."""
    run = _run(cursor, determined)
    length = _before_bare_verb(cursor, run) if place == "inverted" else _length(cursor, run, place, plural)
    if determined and length == 1 and not _may_be_head(run[0], cursor.peek(1), place):
        length = 0
    cursor.at += length
    return run[:length]


def starts_time(cursor: Cursor, ahead: int = 0) -> bool:
    word = cursor.peek(ahead)
    if not word.entry.tags or (following := cursor.peek(ahead + 1)).means("owner"):
        return False
    if word.tag("time_noun") in ("day", "weekday"):
        return True
    if word.means("definite"):
        ordered = following.tag("time_modifier") or following.is_ordinal
        return (
            bool(ordered)
            and names_period(cursor.peek(ahead + 2))
            and not cursor.peek(ahead + 3).means("owner")
        )
    is_led = word.text in WORDS.before_a_period and names_period(following) and not following.entry.plural
    return is_led and not cursor.peek(ahead + 2).means("owner")


def is_finite(word: Word) -> bool:
    return bool(word.tag("auxiliary")) or (word.entry.form in ("base", "s", "past") and _is_verbal(word))


def _is_verbal(word: Word) -> bool:
    return word.entry.open or word.text in WORDS.remaining_or_gone


def _run(cursor: Cursor, determined: bool) -> list[Word]:
    """The longest run of words that could all belong to the phrase."""
    run: list[Word] = []
    while True:
        word, following = cursor.peek(len(run)), cursor.peek(len(run) + 1)
        if word.entry.main_verb or (word.entry.tags and _time_interrupts(cursor, run, determined)):
            return run
        if _extends(run, word, following, determined):
            run.append(word)
        elif (run or determined) and _stands_for_noun(run, word, following):
            return [*run, word]
        elif determined and not run and _is_leading_modifier(word, following):
            run.append(word)
        else:
            return run


def _time_interrupts(cursor: Cursor, run: list[Word], determined: bool) -> bool:
    """As in "5 apples last week", but not "the last week"."""
    time_noun = cursor.peek(len(run)).tag("time_noun")
    if not (run or determined) or time_noun == "part" or not starts_time(cursor, len(run)):
        return False
    follows_determiner = cursor.peek(-1).entry.tags.keys() & {"determiner", "possessive"}
    return bool(run or time_noun or not follows_determiner)


def _extends(run: list[Word], word: Word, following: Word, determined: bool) -> bool:
    if word.tag("recurrence") and following.entry.is_open_noun and determined and not run:
        return True  # "her weekly pay"
    if word.is_ordinal:
        return not run or not run[-1].entry.plural
    return word.is_word and bool(word.entry.open or word.tag("time_noun"))


def _stands_for_noun(run: list[Word], word: Word, following: Word) -> bool:
    """As in "the red ones" and "the second one"."""
    if word.tag("marker") == "ones":
        return True
    if word.text not in WORDS.bare_one or word.kind is not Kind.NUMBER or following.entry.is_open_noun:
        return False
    return not run or run[-1].is_ordinal or run[-1].entry.adjective or bool(run[-1].tag("comparative"))


def _is_leading_modifier(word: Word, following: Word) -> bool:
    """A closed-class word straight after the determiner: "the remaining cakes", "the older boy"."""
    if word.text not in WORDS.also_modifiers and not word.tag("comparative"):
        return False
    names_noun = (
        following.entry.is_open_noun or following.entry.adjective or following.text in WORDS.stand_in_ones
    )
    return names_noun or word.text in WORDS.modifiers_as_nouns


def _may_be_head(word: Word, following: Word, place: Place) -> bool:
    """After a number, a lone verb form is the verb: "8 died", "5 play tennis"."""
    entry = word.entry
    if not word.is_word or not entry.verb:
        return not entry.is_only_adverb
    if not entry.nominal:
        return entry.adjective and place == "object" and entry.form != "ing"
    return not (place == "subject" and entry.form == "past" and not is_finite(following))


def _length(cursor: Cursor, run: list[Word], place: Place, plural: bool) -> int:
    for index in range(1, len(run)):
        before, word, following = run[index - 1], run[index], cursor.peek(index + 1)
        if place == "subject" and _is_verb_of(before, word, following, plural):
            return index if index > 1 or _may_be_head(before, word, "object") else 0
        if _ends_before(before, word, following, place):
            return index
    return len(run)


def _is_common_noun(word: Word) -> bool:
    return word.entry.is_open_noun and not word.entry.name


def _is_verb_of(before: Word, word: Word, following: Word, plural: bool) -> bool:
    """Whether `word` is the finite verb of a subject that ends with `before`."""
    entry = word.entry
    if not is_finite(word) or not _may_end_subject(before, word):
        return False
    if following.tag("auxiliary") and entry.nominal:
        return False
    if entry.form == "past":  # no verb in "5 chocolate covered nuts"
        awaits_plural = plural and not before.entry.plural
        return not (awaits_plural and _is_common_noun(following) and following.entry.plural)
    return not entry.nominal or _noun_is_verb(before, word, following, plural)


def _may_end_subject(before: Word, verb: Word) -> bool:
    if before.tag("title") or (before.is_ordinal and verb.entry.nominal):
        return False
    if before.text in WORDS.summed_modifiers and verb.tag("aspect_noun"):  # "the total cost"
        return False
    if before.entry.nominal or before.entry.unknown or before.text in WORDS.bare_one:
        return True
    return before.is_word and verb.entry.form == "past" and not verb.entry.adjective


def _noun_is_verb(before: Word, word: Word, following: Word, plural: bool) -> bool:
    """For a word that may be either: "costs", "cut", "need"."""
    after = following.entry
    if following.text in WORDS.after_a_noun:
        return False
    if word.is_past:
        return not (after.open and after.form in ("s", "past") and not after.nominal)
    if word.entry.form == "s" and before.entry.plural:  # "a load of towels takes 5 minutes"
        return following.is_number and not plural
    if word.entry.form == "s":
        return not plural and _may_follow_singular_verb(word, following)
    if before.entry.name and (following.text in WORDS.infinitive_markers or following.is_number):
        return True  # the second of "Ana and Bo need"
    return before.entry.plural and not (after.form == "s" and after.open and not plural)


def _may_follow_singular_verb(verb: Word, following: Word) -> bool:
    after = following.entry
    if following.text in WORDS.forms_of_cost and verb.entry.nominal:
        return False  # "a bag of corn chips costs"
    if after.open and after.form in ("base", "past") and (following.is_past or not after.nominal):
        return False  # the verb is still to come: "the bus tickets cost"
    return not following.is_punct or verb.entry.verb in WORDS.remaining_verbs


def _ends_before(before: Word, word: Word, following: Word, place: Place) -> bool:
    entry, last = word.entry, before.entry
    if entry.is_only_adverb or _completes_measure(before, word):
        return True
    if entry.adverb and not entry.nominal and is_plain_noun(before) and not following.entry.is_open_noun:
        return not (before.tag("title") or last.name)  # "a lamp online"
    if last.plural and last.nominal and not last.name:  # only a plain noun goes on: "sports cars"
        is_noun = entry.nominal and entry.form != "ing" and not entry.name
        return not (is_noun and (entry.plural or not entry.verb))
    if entry.form in ("past", "ing") and last.nominal and not last.adjective:
        return bool(last.name or last.unit or before.tag("general_noun")) or _participle_is_verbal(
            word, following, place
        )
    may_belong = entry.name or entry.nominal or entry.adjective or entry.unknown
    return not (may_belong or not word.is_word or _is_common_noun(following))


def _completes_measure(before: Word, word: Word) -> bool:
    """As in "5 miles" and "a foot long"."""
    unit = before.entry.unit
    return unit is not None and bool((before.entry.plural and not unit.coin) or word.tag("aspect"))


def _participle_is_verbal(word: Word, following: Word, place: Place) -> bool:
    """As in "a car parked outside", but not "a dog walking job"."""
    if _is_common_noun(following):
        return False
    if not word.entry.nominal or word.entry.form == "past":
        return True
    return place == "subject" and not following.tag("auxiliary")


def _before_bare_verb(cursor: Cursor, run: list[Word]) -> int:
    """The length of an inverted subject."""
    verbs = [i for i, word in enumerate(run) if i and word.entry.form == "base"]
    certain = [i for i in verbs if not run[i].entry.nominal and not run[i].entry.adjective]
    if certain:
        return certain[0]
    framed = [i for i in verbs if run[i].text in cursor.lexicon.verbs]
    following = cursor.peek(len(run))
    verb_follows = following.tag("adverb") in _ADVERBS_BEFORE_A_VERB and is_finite(cursor.peek(len(run) + 1))
    subject_goes_on = following.means("owner") or (following.text in WORDS.within_a_subject and not framed)
    if following.tag("auxiliary") or verb_follows or subject_goes_on:
        return len(run)
    if verbs:
        return verbs[0] if run[verbs[0] - 1].entry.name else (framed or verbs)[-1]
    return _length(cursor, run, "object", plural=False)


def is_plain_noun(word: Word) -> bool:
    return word.entry.nominal and not word.entry.adjective
