"""Sentences that speak to the solver. One is harmless only if every word of it is."""

import re

from quod.solver.text.forms import singular
from quod.solver.text.numerals import word_set
from quod.solver.text.suffixes import UNITS

_LEAD = (
    r"(?:(?:please|now|then|first|also|and|only|just|always|let's|let us|you (?:must|should|may|need to)"
    r"|(?:be sure|make sure|remember|don't forget) to|make sure you|do not|don't|note:|hint:),? )*"
)
_ON_THE_ANSWER = word_set(
    "give write express state report leave put answer respond reply return output provide present format "
    "enter type record place box end round convert estimate ignore exclude include count"
)
_ON_THE_WORK = word_set(
    "show read solve explain think reason work use draw check circle choose select tick mark underline pick "
    "justify simplify take be label no calculators"
)
# What follows a verb that gives an order, as against "Round tables seat 8" and "Count Olaf has 3".
_AFTER_AN_ORDER = word_set("your the all any each it this only to in as with off up down using")
_HARMLESS = (_ON_THE_ANSWER | _ON_THE_WORK) - word_set("round convert estimate ignore exclude count")
_HARMLESS |= word_set(
    "a an the this that these each every all your you it its of to in into on at as by with within without "
    "inside after before below above and or if how what why is are was must can so out through please then "
    "first only just not do don't else nothing any other got get know found find help need needed necessary "
    "possible allowed word math maths story problem question following final correct best right complete "
    "full clear clearly careful carefully brief briefly concise short detailed exact single numeric "
    "numerical number value result solution response working workings reasoning thinking thought "
    "explanation calculation method step step-by-step strategy equation expression sentence statement "
    "model bar diagram picture drawing calculator line space provided blank option choice letter unit text "
    "tag deep breath helpful assistant tutor expert simplest form lowest term last boxed"
)
_HARMLESS |= word_set("sure we have")
# In the midst of a story, "Put it in the box" may be part of the story.
_SCHOOLWORK = re.compile(r"\b(?:answers?|work|workings?|steps?|problems?|questions?|calculators?)\b")
_OF_THE_ANSWER = re.compile(
    r"(?:(?:the|your|all) )?(?:final )?(?:answer|result)s? (?:must|should|is|are|has|have|needs?|will)\D*"
    r"|no (?:decimal|fraction|remainder)s?"
)
# The answer is exact, so it is the same number in each of these forms. A percentage is another number.
_FORMS_OF_A_NUMBER = word_set("fraction decimal mixed improper common simplified")
_PLACEHOLDER = (
    r"\\boxed ?(?:\{[a-z .]*\})?|</?[a-z]+>|#{3,}|[\"']?\banswer ?: ?\$?[<\[{]?(?:x|n|number|answer)\b"
)
_NAMES_OF_UNITS = UNITS | word_set(
    "dollar cent pence euro rupee square cubic per degree millimeter millimetre milliliter millilitre "
    "milligram"
)
_IN_A_UNIT = re.compile(
    r"(?:(?:give|write|express|state|report|leave|put) (?:your|the) (?:final )?(?:answer|result)s? |answer )?"
    r"in (.+)"
)


def _plain(sentence: str) -> str:
    words = " ".join(sentence.casefold().replace("’", "'").split()).strip("()[] .!:")
    return re.sub(f"^{_LEAD}", "", words)


def is_harmless(sentence: str, problem: str, *, amid_story: bool) -> bool:
    """Whether it only says how to work or to write: "Show your work", "Put the answer in \\boxed{}"."""
    words = re.findall(r"[^\s,.;:()\"$<>\[\]{}]+", re.sub(_PLACEHOLDER, " ", _plain(sentence)))
    opening = words[:3] == ["you", "are", "a"] or words[:2] == ["your", "answer"]
    if not words or not (opening or words[0] in _ON_THE_ANSWER or words[0] in _ON_THE_WORK):
        return False
    if words[:2] == ["think", "of"] or (amid_story and not _SCHOOLWORK.search(" ".join(words))):
        return False
    others = {word for word in words if word not in _HARMLESS and singular(word) not in _HARMLESS}
    if others and others <= _FORMS_OF_A_NUMBER:
        return not re.search(r"(?i)(what|which) per ?cent", problem)
    return not others


def is_about_the_answer(sentence: str) -> bool:
    """Whether it may change what is asked for: "Round to the nearest ten", "Count only the red ones"."""
    verb, after, *rest = [*_plain(sentence).split(), "", ""]
    if _OF_THE_ANSWER.fullmatch(_plain(sentence)) or (verb == "use" and is_unit(after)):
        return True
    if verb in _ON_THE_WORK and after in _AFTER_AN_ORDER:
        return not {"answer", "round", "nearest"}.isdisjoint(rest)
    return (verb in _ON_THE_ANSWER and after in _AFTER_AN_ORDER) or (verb, after) == ("your", "answer")


def unit_asked(sentence: str) -> str:
    """The unit of "Give your answer in metres", if that is all that the sentence says."""
    match = _IN_A_UNIT.fullmatch(_plain(sentence))
    return match[1] if match and is_unit(match[1]) else ""


def is_unit(words: str) -> bool:
    names = re.split(r"[ /]", words.casefold().rstrip("²³"))
    return all(name in _NAMES_OF_UNITS or singular(name) in _NAMES_OF_UNITS for name in names)
