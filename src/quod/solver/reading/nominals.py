"""Where a run of modifiers and nouns ends. Nouns are open, so agreement and word forms decide."""

from typing import Literal

from quod.solver.reading.chunks import Word
from quod.solver.reading.syntax import Cursor
from quod.solver.reading.tokens import Kind

# A subject ends at its finite verb; an inverted one ("does the pet store have") at a bare verb.
Place = Literal["subject", "inverted", "object"]

_ALSO_MODIFIERS = ("remaining", "leftover", "total", "combined", "extra", "additional", "next", "past")


def read_nominal(cursor: Cursor, place: Place, *, determined: bool, plural: bool) -> list[Word]:
    """`determined`: a determiner or a number came before. `plural`: the number was not one."""
    run = _run(cursor, determined)
    length = _before_bare_verb(cursor, run) if place == "inverted" else _length(cursor, run, place, plural)
    if determined and length == 1 and not _may_be_head(run[0], cursor.peek(1), place):
        length = 0
    cursor.at += length
    return [word for word in run[:length] if word.text != "and"]


def starts_time(cursor: Cursor, ahead: int = 0) -> bool:
    word, following = cursor.peek(ahead), cursor.peek(ahead + 1)
    if following.text == "'s":
        return False
    if word.tag("time_noun") in ("day", "weekday"):
        return True
    if word.text == "the":
        ordered = following.tag("time_modifier") or following.kind is Kind.ORDINAL
        return bool(ordered) and _is_period(cursor.peek(ahead + 2)) and cursor.peek(ahead + 3).text != "'s"
    leads = word.text in ("last", "next", "this", "that")
    return (
        leads and not following.entry.plural and _is_period(following) and cursor.peek(ahead + 2).text != "'s"
    )


def _is_period(word: Word) -> bool:
    unit = word.entry.unit
    return bool(word.tag("time_noun") or (unit and unit.dimension in ("time", "calendar")))


def is_finite(word: Word) -> bool:
    return bool(word.tag("auxiliary")) or (word.entry.form in ("base", "s", "past") and _is_verbal(word))


def _is_verbal(word: Word) -> bool:
    return word.entry.open or word.text == "left"


def _run(cursor: Cursor, determined: bool) -> list[Word]:
    run: list[Word] = []
    while True:
        word, following = cursor.peek(len(run)), cursor.peek(len(run) + 1)
        modifies = following.entry.open and following.entry.nominal
        if (run or determined) and word.tag("time_noun") != "part" and starts_time(cursor, len(run)):
            if (
                run
                or word.tag("time_noun")
                or not cursor.peek(-1).entry.tags.keys() & {"determiner", "possessive"}
            ):
                return run
        if word.entry.main_verb:
            return run
        if (
            (word.tag("recurrence") and not run and determined and modifies)
            or (word.tag("comparative") and run and run[-1].kind is Kind.ORDINAL and modifies)
            or (word.kind is Kind.ORDINAL and (not run or not run[-1].entry.plural))
            or (word.kind is Kind.WORD and (word.entry.open or word.tag("time_noun")))
        ):
            run.append(word)
        elif word.tag("marker") == "ones" and (run or determined):
            return [*run, word]
        elif word.text == "one" and word.kind is Kind.NUMBER and not modifies and (run or determined):
            return run if run and not _only_modifies(run[-1]) else [*run, word]
        elif not run and determined and (word.text in _ALSO_MODIFIERS or word.tag("comparative")):
            if not (modifies or following.entry.adjective or word.text in ("remaining", "total")):
                return run
            run.append(word)
        elif word.text == "and" and run and _joins_modifiers(run[-1], following, cursor.peek(len(run) + 2)):
            return run
        else:
            return run


def _only_modifies(word: Word) -> bool:
    return word.kind is Kind.ORDINAL or word.entry.adjective


def _joins_modifiers(before: Word, after: Word, head: Word) -> bool:
    return _only_modifies(before) and _only_modifies(after) and head.entry.nominal


def _may_be_head(word: Word, following: Word, place: Place) -> bool:
    """After a number, a lone verb form is the verb: "8 died", "5 play tennis"."""
    entry = word.entry
    if word.kind is not Kind.WORD or not entry.verb:
        return not (entry.adverb and not entry.nominal and not entry.adjective)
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


def _is_verb_of(before: Word, word: Word, following: Word, plural: bool) -> bool:
    entry = word.entry
    if not is_finite(word) or before.tag("title") or (before.kind is Kind.ORDINAL and entry.nominal):
        return False
    if not (
        before.entry.nominal
        or before.entry.unknown
        or before.text == "one"
        or (before.kind is Kind.WORD and entry.form == "past" and not entry.adjective)
    ):
        return False
    modifies = following.entry.open and following.entry.nominal and not following.entry.name
    if following.tag("auxiliary") and entry.nominal:
        return False
    if entry.form == "past":
        return not (plural and not before.entry.plural and modifies and following.entry.plural)
    if not entry.nominal:
        return True
    if following.tag("auxiliary") or following.text in ("'s", "of"):
        return False
    if word.is_past:
        return not (
            following.entry.open and following.entry.form in ("s", "past") and not following.entry.nominal
        )
    if (
        entry.form == "s"
        and following.text in ("for", "at", "with")
        and entry.verb
        not in (
            "sell",
            "work",
            "pay",
            "run",
            "walk",
            "travel",
            "drive",
            "go",
            "last",
            "start",
            "end",
            "come",
            "ask",
            "call",
            "play",
            "practice",
            "ride",
            "study",
            "read",
        )
    ):
        return False
    if entry.form == "s":
        continues = following.entry.open and (following.entry.form in ("base", "past"))
        continues = continues and (following.is_past or not following.entry.nominal)
        return (
            not before.entry.plural
            and not plural
            and not continues
            and (following.kind is not Kind.PUNCT or entry.verb == "remain")
        )
    if before.entry.name and (following.text == "to" or following.is_number):
        return True  # the second of "Ana and Bo need"
    return before.entry.plural and not (following.entry.form == "s" and following.entry.open and not plural)


def _ends_before(before: Word, word: Word, following: Word, place: Place) -> bool:
    entry = word.entry
    continues = following.entry.open and following.entry.nominal and not following.entry.name
    if before.entry.unit and not before.entry.unit.coin and before.entry.plural:
        return True
    if word.tag("aspect") and before.entry.unit:
        return True
    if entry.adverb and not entry.nominal and not entry.adjective:
        return True
    if before.entry.plural and before.entry.nominal and not before.entry.name:
        return not (
            entry.nominal and entry.form != "ing" and (entry.plural or not entry.verb) and not entry.name
        )
    if entry.form in ("past", "ing") and before.entry.nominal and not before.entry.adjective:
        if before.entry.name or before.entry.unit:
            return True
        return not continues and (
            not entry.nominal
            or entry.form == "past"
            or (place == "subject" and not following.tag("auxiliary"))
        )
    if entry.name and not entry.nominal:
        return False
    return not (entry.nominal or entry.adjective or entry.unknown or word.kind is not Kind.WORD or continues)


def _before_bare_verb(cursor: Cursor, run: list[Word]) -> int:
    verbs = [i for i, word in enumerate(run) if i and word.entry.form == "base"]
    certain = [i for i in verbs if not run[i].entry.nominal and not run[i].entry.adjective]
    if certain:
        return certain[0]
    following = cursor.peek(len(run))
    verb_follows = following.tag("adverb") in (
        "each",
        "now",
        "left",
        "then",
        "filler",
        "start",
        "not",
        "also",
    )
    verb_follows = verb_follows and is_finite(cursor.peek(len(run) + 1))
    if following.tag("auxiliary") or following.text == "'s" or verb_follows:
        return len(run)
    if following.text in ("and", "of", "at", "in") and not any(
        run[i].text in cursor.catalog.verbs for i in verbs
    ):
        return len(run)
    framed = [i for i in verbs if run[i].text in cursor.catalog.verbs]
    if verbs:
        return (framed or verbs)[-1] if not run[verbs[0] - 1].entry.name else verbs[0]
    return _length(cursor, run, "object", plural=False)
