"""The clause "the ratio of A to B is 3:4", whose sides may be whole clauses: "of games won to games lost"."""

from quod.solver.broad.lists import WORDS
from quod.solver.broad.reading.phrases.nouns import read_phrase
from quod.solver.broad.reading.phrases.syntax import Amount, Clause, Cursor, Phrase
from quod.solver.broad.reading.words.entries import Word
from quod.solver.text.tokens import Kind


def read_stated_ratio(cursor: Cursor, clause: Clause) -> bool:
    """Reads the clause if it is one. Sides that are plain phrases become its subject and its "than"."""
    end = next((i for i in range(cursor.at, len(cursor.words)) if cursor.words[i].is_number), None)
    if end is None or cursor.words[end].kind is not Kind.RATIO:
        return False
    sides = ratio_sides(cursor.words[cursor.at : end])
    if sides is None:
        return False
    ratio, cursor.at = cursor.words[end], end + 1
    clause.verb = "ratio"
    clause.objects = [Phrase(ratio.span, amount=Amount("ratio", ratio, scale=ratio))]
    first, second = (_as_phrase(cursor, side) for side in sides)
    if first and second:
        clause.subject, clause.than = first, Clause(second.span, "than", subject=second)
    return True


def ratio_sides(words: list[Word]) -> tuple[list[Word], list[Word]] | None:
    """From the words before the figures: those on either side of the "to"."""
    noun = next((i for i, word in enumerate(words) if word.tag("ratio_noun")), 0)
    if not noun or len(words) < noun + 6 or not words[noun + 1].means("of"):
        return None
    if words[-1].tag("auxiliary") not in ("be", "was") or not _only_sets_the_scene(words[: noun - 1]):
        return None
    compared = words[noun + 2 : -1]
    splits = [i for i, word in enumerate(compared) if word.text in WORDS.ratio_joints]
    if len(splits) != 1 or any(word.kind is Kind.PUNCT and not word.means("owner") for word in compared):
        return None
    return compared[: splits[0]], compared[splits[0] + 1 :]


def _only_sets_the_scene(words: list[Word]) -> bool:
    """As in "At summer camp"."""
    has_clause = any(word.tag("auxiliary") or word.tag("pronoun") or word.is_past for word in words)
    return not words or (words[0].text in WORDS.setting_openers and not has_clause)


def _as_phrase(cursor: Cursor, words: list[Word]) -> Phrase | None:
    """A participle of trade or a place only says where the side is counted."""
    end = next((i for i, word in enumerate(words) if _ends_phrase(word)), len(words))
    if len(words) > 2 and words[-1].is_past and (words[-2].tag("pronoun") or words[-2].entry.name):
        return _with_deed(cursor, words)
    if any(word.tag("auxiliary") or word.tag("adverb") or word.tag("pronoun") for word in words):
        return None
    side = Cursor(cursor.lexicon, words[:end])
    phrase = read_phrase(side, "object") if side.words else None
    return phrase if side.done else None


def _ends_phrase(word: Word) -> bool:
    return word.tag("preposition") not in ("", "of") or (word.entry.verb in WORDS.trading and word.is_past)


def _with_deed(cursor: Cursor, words: list[Word]) -> Phrase | None:
    """As in "the games he won"."""
    phrase, doer = (
        _as_phrase(cursor, words[:-2]),
        read_phrase(Cursor(cursor.lexicon, words[-2:-1]), "subject"),
    )
    if not (phrase and doer):
        return None
    phrase.relative = Clause((doer.span[0], words[-1].span[1]), subject=doer, verb=words[-1].entry.verb)
    return phrase
