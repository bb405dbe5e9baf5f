"""What a learner's reply amounts to. Only an answer that was read, and is not right, is a miss."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quod.dialogue.turns import folded
from quod.marking.answers import Fit, Unreadable, fit, read_answer
from quod.marking.problem import Numbers
from quod.workflows.tutor.lesson import Exercise

Kind = Literal["right", "miss", "stuck", "gives_up", "again"]

_STUCK = re.compile(
    r".*\b(hint|clue|help|stuck|confused|idk|dunno|no idea|not sure|unsure"
    r"|(do not|don'?t|can'?t|cannot) (know|understand|get|remember|do))\b.*"
)
_GIVES_UP = re.compile(r"skip( it| this)?|next|pass|(i )?give up|(just )?(tell|show) me( the answer| how)?|")
_ASKS = re.compile(r"(what|why|how|which|where|when|who|do|does|should|can|could|must|shall)\b(?! about).*")
_LETTER = re.compile(r"(?:(?:i think |it is |it's |option |choice |the answer is )*)\(?([a-z])(?:[).,:].*)?")
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3}
_SAME_WORD = dict.fromkeys(("yeah", "yep", "y", "true"), "yes") | dict.fromkeys(
    ("nope", "n", "false", "none"), "no"
)
_EMPTY_WORDS = frozenset(
    re.findall(r"\w+", "a all an and as at it its of only or own some that the was with")
)
_SIGNS = {
    "+": r"\+|plus|add",
    "-": r"[-−–]|minus|subtract|take",
    "×": r"[×*·]|(?<![a-z])x(?![a-z])|times|multipl",
    "÷": r"[÷/]|divi",
}


@dataclass(frozen=True, slots=True)
class Reply:
    kind: Kind
    note: str = ""  # said before the question is asked again


def reply_to(exercise: Exercise, words: str, numbers: Numbers) -> Reply:
    said = folded(words).replace("’", "'").rstrip("!?")
    is_question = bool(_ASKS.fullmatch(said)) and not re.search(r"\bis\b.*\d$", said)
    found = _to_choices(exercise, said) if exercise.value is None else _to_amount(exercise, words, numbers)
    if _STUCK.fullmatch(said) and not (found.kind == "right" and exercise.value):
        return Reply("stuck")
    if _GIVES_UP.fullmatch(said):
        return Reply("gives_up")
    if found.kind != "right" and (is_question or (found.kind == "again" and "?" in words)):
        return Reply("again", "I cannot answer questions, but you can say that you are stuck.")
    return found


def _to_amount(exercise: Exercise, words: str, numbers: Numbers) -> Reply:
    assert exercise.value is not None
    try:
        amount = read_answer(words, numbers)
    except Unreadable:
        return Reply("again", "I could not find one answer in that. Give a number, or a calculation.")
    found = fit(amount, Fraction(exercise.value), exercise.unit, numbers)
    if found.agrees:
        return Reply("right")
    if found is Fit.UNCLEAR:
        return Reply("again", "That may be right. Give it exactly, and with its unit.")
    for other in exercise.on_the_way:
        if fit(amount, Fraction(other.value), other.unit, numbers) is not Fit.DIFFERENT:
            return Reply(
                "again", f"{amount.written} is right for {other.what}, but I am asking for something else."
            )
    if amount.value in numbers.values and len(words.split()) > len(amount.written.split()) + 2:
        return Reply("again", f"{amount.written} is in the problem. What is your answer?")
    return Reply("miss")


def _to_choices(exercise: Exercise, said: str) -> Reply:
    chosen = _chosen([folded(choice) for choice in exercise.choices], said)
    if len(chosen) != 1:
        return Reply("again", "I could not tell which one you mean. Give its letter.")
    return Reply("right" if chosen == [exercise.right] else "miss")


def _chosen(choices: list[str], said: str) -> list[int]:
    """By its letter, its place, its sign, or a word that only it has."""
    if (letter := _LETTER.fullmatch(said)) and (at := ord(letter[1]) - ord("a")) < len(choices):
        return [at]
    if place := re.fullmatch(rf"(?:the )?({'|'.join(_PLACES)})(?: one)?", said):
        return [at for at in [_PLACES[place[1]]] if at < len(choices)]
    words = [_SAME_WORD.get(word, word) for word in re.findall(r"[a-z]+", said)]
    if exact := [
        at for at, choice in enumerate(choices) if said == choice or [choice.partition(":")[0]] == words[:1]
    ]:
        return exact
    if "not" in words or "n't" in said:
        return []
    signed = [[sign for sign in _SIGNS if f" {sign} " in choice] for choice in choices]
    if all(signed):
        return [at for at, signs in enumerate(signed) if re.search(_SIGNS[signs[0]], said)]
    owned = [set(re.findall(r"[a-z]+", choice)) - _EMPTY_WORDS for choice in choices]
    return [
        at for at, own in enumerate(owned) if any(sum(w in o for o in owned) == 1 for w in own & {*words})
    ]
