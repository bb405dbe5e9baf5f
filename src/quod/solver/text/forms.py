"""Word forms: what a word may be as a noun, a verb, an adjective or an adverb.

`words/` lists base forms and irregular forms. The rest is spelling: a word is a form of each listed base that
inflects to it.
"""

import re
from collections.abc import Container
from enum import StrEnum
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import tomli


class Part(StrEnum):
    NOUN = "noun"
    VERB = "verb"
    ADJECTIVE = "adjective"
    ADVERB = "adverb"


class Inflection(StrEnum):
    BASE = "base"
    PLURAL = "plural"
    THIRD = "third"
    PAST = "past"
    PARTICIPLE = "participle"
    GERUND = "gerund"
    COMPARATIVE = "comparative"
    SUPERLATIVE = "superlative"


class Form(NamedTuple):
    part: Part
    lemma: str
    inflection: Inflection


_WORDS = Path(__file__).with_name("words")
_DEGREES = {Inflection.COMPARATIVE: "er", Inflection.SUPERLATIVE: "est"}
_ENDINGS = {
    Part.NOUN: {Inflection.PLURAL: "s"},
    Part.VERB: {
        Inflection.THIRD: "s",
        Inflection.PAST: "ed",
        Inflection.PARTICIPLE: "ed",
        Inflection.GERUND: "ing",
    },
    Part.ADJECTIVE: _DEGREES,
    Part.ADVERB: _DEGREES,
}
_ENDING_OF = {inflection: ending for endings in _ENDINGS.values() for inflection, ending in endings.items()}
_COLUMNS = {
    "verbs": (Inflection.PAST, Inflection.PARTICIPLE),
    "present": (Inflection.BASE,),
    "third": (Inflection.THIRD,),
    "gerunds": (Inflection.GERUND,),
    "plurals": (Inflection.PLURAL,),
    "degrees": (Inflection.COMPARATIVE, Inflection.SUPERLATIVE),
}
_ANY_ENDING = tuple(_ENDING_OF.values())
_LONGEST_ENDING = len("iest")
_TAKES_DEGREES = re.compile(r"[^aeiou]*[aeiou]+[^aeiou]*e?|.+(?:y|le|ow|er)")
# How a verb seldom ends: it has lost an "e", or kept a doubled letter.
_UNLIKELY_BASE = re.compile(
    r"(?:[cijuvz]|ie|dg|[^aeioulrw]l|[^s]s|[^aeiou](?:at|ut|ur|id|in|ag)|([bdgmnprt])\1)$"
)


class _Lists:
    def __init__(self) -> None:
        self.bases = {part: frozenset((_WORDS / f"{part}s.txt").read_text("utf-8").split()) for part in Part}
        rows = tomli.loads((_WORDS / "irregular.toml").read_text("utf-8"))
        self.doubling = frozenset(rows["doubling"])
        self.irregular: dict[tuple[str, Inflection], list[str]] = {}
        self.bases_of: dict[str, list[str]] = {}
        for table, columns in _COLUMNS.items():
            for base, *cells in map(str.split, rows[table]):
                for inflection, cell in zip(columns, (*cells, cells[-1]), strict=False):
                    self.irregular[base, inflection] = cell.split("/")
                    for spelling in cell.split("/"):
                        self.bases_of.setdefault(spelling, []).append(base)


_lists = cache(_Lists)


@lru_cache(maxsize=2048)
def forms(word: str) -> tuple[Form, ...]:
    """Every analysis of a word in lower case, inflected ones first. A name or an unlisted word has none."""
    lists = _lists()
    found = [
        Form(part, base, inflection)
        for base in dict.fromkeys([*lists.bases_of.get(word, ()), *_stems(word)])
        for part in _ENDINGS
        if base in lists.bases[part]
        for inflection in _ENDINGS[part]
        if word in _spellings(base, inflection)
    ]
    found += [Form(part, word, Inflection.BASE) for part in _ENDINGS if word in lists.bases[part]]
    found += [
        Form(Part.VERB, base, Inflection.BASE)
        for base in lists.bases_of.get(word, ())
        if word in lists.irregular.get((base, Inflection.BASE), ())
    ]
    if word not in lists.bases[Part.ADVERB] and not lists.bases[Part.ADJECTIVE].isdisjoint(_before_ly(word)):
        found.append(Form(Part.ADVERB, word, Inflection.BASE))
    return tuple(found)


@lru_cache(maxsize=1024)
def lemmas(word: str, part: Part) -> tuple[str, ...]:
    return tuple(dict.fromkeys(form.lemma for form in forms(word) if form.part is part))


@lru_cache(maxsize=256)
def possible_verbs(word: str) -> tuple[Form, ...]:
    """By spelling alone and likeliest first, for an unlisted verb, such as one that a user taught."""
    endings = {
        inflection: ending for inflection, ending in _ENDINGS[Part.VERB].items() if word.endswith(ending)
    }
    bases = sorted(_stems(word), key=lambda base: (bool(_UNLIKELY_BASE.search(base)), len(base)))
    found = [
        Form(Part.VERB, base, inflection)
        for base in dict.fromkeys(bases)
        for inflection, ending in endings.items()
        if word in _with_ending(base, ending) or (word == base + base[-1] + ending and base[-1] not in "lsfz")
    ]
    return (*found, Form(Part.VERB, word, Inflection.BASE))


def plural(noun: str) -> str:
    """Of any noun, listed or not. A compound inflects its last word."""
    first, space, last = noun.rpartition(" ")
    if first == "degree":
        return f"{plural(first)} {last}"
    return first + space + _spellings(last, Inflection.PLURAL)[0]


def plural_among(noun: str, words: Container[str], units: Container[str]) -> str:
    """A unit's plural, or one that the problem's own `words` show. Any other noun may have none."""
    spellings = _spellings(noun, Inflection.PLURAL)
    return plural(noun) if noun in units else next((one for one in spellings if one in words), noun)


def singular(word: str) -> str:
    """By spelling alone, for a noun that is not listed."""
    if word.endswith(("ches", "shes", "xes", "sses", "oes")):
        return word[:-2]
    if word.endswith("s") and not word.endswith(("ss", "us", "is")) and len(word) > 3:
        return word[:-1]
    return word


def _stems(word: str) -> list[str]:
    cuts = range(1, min(_LONGEST_ENDING + 1, len(word))) if word.endswith(_ANY_ENDING) else ()
    return [word[:-cut] + last for cut in cuts for last in ("", "e", "y", "ie")]


def _spellings(base: str, inflection: Inflection) -> list[str]:
    graded = inflection not in _DEGREES or _TAKES_DEGREES.fullmatch(base)
    regular = _with_ending(base, _ENDING_OF[inflection]) if graded else []
    listed = _lists().irregular.get((base, inflection), ["+"])
    return [spelling for cell in listed for spelling in (regular if cell == "+" else [cell])]


def _with_ending(base: str, ending: str) -> list[str]:
    if base.endswith("y") and base[-2:-1] not in "aeiou" and ending != "ing":
        return [base[:-1] + ("ies" if ending == "s" else "i" + ending)]
    if ending == "s":
        return [base + ("es" if base.endswith(("s", "x", "z", "ch", "sh")) else "s")]
    if ending == "ing" and base.endswith(("ie", "ee", "oe")):
        return [re.sub("ie$", "y", base) + ending]
    if base.endswith("e"):
        return [base[:-1] + ending]
    if base.endswith("ic"):
        return [base + "k" + ending]
    plain, doubled = base + ending, base + base[-1] + ending
    if re.fullmatch(r"[^aeiou]*[aeiou][^aeiouwxy]", base) or base in _lists().doubling:
        return [doubled]
    return [plain, doubled] if base.endswith("l") else [plain]


def _before_ly(word: str) -> tuple[str, ...]:
    """The adjectives that an adverb may be made from: quickly, easily, gently, basically."""
    if not word.endswith("ly"):
        return ()
    stem = word[:-2]
    return stem, re.sub("i$", "y", stem), stem + "le", re.sub("(?<=ic)al$", "", stem)
