"""What a learner's reply amounts to. Only an answer that was read, and is not right, is a miss."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from quod.dialogue.turns import folded
from quod.marking.answers import Fit, Unreadable, fit, read_answer
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount, factor
from quod.solver.phrasing import unit_words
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
# What a pupil says and a working does not. N is a numeral.
_SPOKEN = {
    r"^(.*\d.*?)\b(?:because|since|cos|cuz)\b.*": r"\1",
    r".*\b(?:i mean|no wait|wait no|sorry|actually)\b(?=.*\d)": "",
    r"^not N,(?=.*\d)|(?<=\d),? not N\W*$": "",
    r"\b(?:take|subtract) N (?:away )?from N": r"\2 - \1",
    r"N (?:less|fewer) than N": r"\2 - \1",
    r"N subtract N": r"\1 - \2",
    r"N (?:lots|groups) of N": r"\1 × \2",
    r"N over N": r"\1/\2",
    r"\bdouble N": r"2 × \1",
    r"N ?(?:h|hrs?|hours?) ?(\d\d)$": r"\1 hours \2 minutes",
    r"N (dollars?|euros?) (\d\d)$": r"\1.\3 \2",
    r"([$£€]\d+)·": r"\1.",
    r"^(?=hour and)": "an ",
}
# A wrong amount is a miss only among words that cannot change it: these, and most of the question's.
_WORD = re.compile(r"\w+")
_WORDS_AROUND = frozenset(
    _WORD.findall(
        "i m it s is its the my answer think guess got get maybe probably about um er so a of them there "
        "are was were be will would he she they has have had left now in all total altogether x"
    )
)
_RECKONING = frozenset(_WORD.findall("and than times twice double half each more less fewer from"))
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
        amount = read_answer(words := _as_written(words), numbers)
    except Unreadable:
        return Reply("again", "I could not find one answer in that. Give a number, or a calculation.")
    found = fit(amount, Fraction(exercise.value), exercise.unit, numbers)
    if found.agrees:
        return Reply("right")
    if found is Fit.UNCLEAR:
        return Reply("again", "That may be right. Give it exactly, and with its unit.")
    for other in (other for other in exercise.on_the_way if other.value != exercise.value):
        if fit(amount, Fraction(other.value), other.unit, numbers).agrees:
            return Reply(
                "again", f"{amount.written} is right for {other.what}, but I am asking for something else."
            )
    if _may_be_in_another_unit(amount, exercise, numbers):
        return Reply("again", "I am not sure what that counts. Give it in the unit that is asked for.")
    beside = _WORD.findall(f"{words[: amount.span[0]]} {words[amount.span[1] :]}".lower())
    asked = f"{exercise.question} {exercise.unit} {unit_words(Fraction(2), exercise.unit, '')}".lower()
    if {*beside} - _WORDS_AROUND - ({*filter(str.isalpha, _WORD.findall(asked))} - _RECKONING):
        return Reply("again", f"If your answer is {amount.written}, give just that. If not, what is it?")
    return Reply("miss")


def _may_be_in_another_unit(amount: Amount, exercise: Exercise, numbers: Numbers) -> bool:
    """As 1.5 may be for 90 minutes, and "two quarters" for half a cup."""
    catalog, wanted = numbers.catalog, (exercise.unit or "").partition("/")[0]
    if amount.unit:
        return bool(wanted) and amount.unit in catalog.sizes and not factor(amount.unit, wanted, catalog)
    sizes = filter(None, (factor(other, wanted, catalog) for other in catalog.sizes))
    return any(str(amount.value * size) == exercise.value for size in sizes)


def _as_written(words: str) -> str:
    for spoken, written in _SPOKEN.items():
        words = re.sub(spoken.replace("N", r"(\d[\d.,]*\d|\d)"), written, words, flags=re.IGNORECASE)
    return words


def _to_choices(exercise: Exercise, said: str) -> Reply:
    chosen = named_choices([folded(choice) for choice in exercise.choices], said)
    if len(chosen) != 1:
        return Reply("again", "I could not tell which one you mean. Give its letter.")
    return Reply("right" if chosen == [exercise.right] else "miss")


def named_choices(choices: list[str], said: str) -> list[int]:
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
