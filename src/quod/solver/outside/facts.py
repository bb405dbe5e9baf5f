"""Assumed sentences, worked into a copy of the problem that the reader then reads like any other."""

import re
from collections.abc import Iterator, Sequence

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.solver.outside.wording import Wording, occurrences
from quod.solver.records import record
from quod.solver.typed import Span

MAX_FACTS = 50
MAX_FACT_CHARACTERS = 2_000

_MEANS = re.compile(r"""["“'‘](.+?)["”'’] means (?:["“'‘](.*)["”'’]\.?|(.+?)\.?)""", re.IGNORECASE)
_IRRELEVANT = re.compile(r"""["“'‘](.+)["”'’] (?:does not matter|is irrelevant)\.?""", re.IGNORECASE)


@record
class Amended:
    text: str
    # For each character: the span of the problem that it stands for, or the fact that added it.
    origins: tuple[Span | str, ...]
    reworded: tuple[tuple[str, Span], ...] = ()
    facts_first: bool = False

    def original(self, span: Span) -> Span | None:
        spans = [origin for origin in self.origins[slice(*span)] if isinstance(origin, tuple)]
        return (spans[0][0], spans[-1][1]) if spans else None

    def fact_at(self, span: Span) -> str | None:
        """The added fact that holds the whole span."""
        origins = set(self.origins[slice(*span)])
        return origin if len(origins) == 1 and isinstance(origin := origins.pop(), str) else None


def rewording(words: str, meaning: str) -> str:
    """The assumption that puts `meaning` in the place of `words`, or drops them."""
    return f'"{words}" means "{meaning}"' if meaning else f'"{words}" does not matter'


def tidied(facts: Sequence[str]) -> tuple[str, ...]:
    if isinstance(facts, str):
        raise TypeError("the assumptions must be a sequence of sentences, not one str")
    if len(facts) > MAX_FACTS or any(len(fact) > MAX_FACT_CHARACTERS for fact in facts):
        raise InputError(f"Give at most {MAX_FACTS} assumptions, of {MAX_FACT_CHARACTERS:,} characters each.")
    if not all(any(map(str.isalnum, fact)) for fact in facts):
        raise InputError('An assumption is a sentence, such as "A carton holds 12 eggs.", and one is empty.')
    return tuple(dict.fromkeys(" ".join(fact.split()) for fact in facts))


def amendments(text: str, facts: Sequence[str], catalog: Catalog) -> Iterator[Amended]:
    """The problem with the facts just before its question and, if that differs, with them at its start."""
    amended = Amended(text, tuple((at, at + 1) for at in range(len(text))))
    added = []
    for fact in facts:
        if found := _MEANS.fullmatch(fact):
            amended = _reworded(amended, fact, found[1], found[2] or found[3] or "")
        elif found := _IRRELEVANT.fullmatch(fact):
            amended = _reworded(amended, fact, found[1], "")
        elif fact.endswith("?"):
            stop = "" if amended.text.rstrip().endswith((".", "?", "!")) else "."
            amended = _inserted(amended, len(amended.text.rstrip()), [(fact, f"{stop} {fact}")])
        else:
            added.append((fact, f"{fact}{'' if fact.endswith(('.', '!')) else '.'} "))
    question = Wording(amended.text, catalog).question
    place = question[0] if question else 0
    yield _inserted(amended, place, added)
    if added and place:
        first = _inserted(amended, 0, added)
        yield Amended(first.text, first.origins, first.reworded, facts_first=True)


def _reworded(amended: Amended, fact: str, words: str, meaning: str) -> Amended:
    found = occurrences(amended.text, words)
    if len(found) != 1:
        cause = f"occurs {len(found)} times. Quote more of it" if found else "is not in the problem"
        raise InputError(f"An assumption quotes “{words}”, which {cause}.")
    ((start, end),) = found
    origin = amended.original((start, end))
    return Amended(
        amended.text[:start] + meaning + amended.text[end:],
        amended.origins[:start] + (origin or fact,) * len(meaning) + amended.origins[end:],
        (*amended.reworded, (fact, origin)) if origin else amended.reworded,
    )


def _inserted(amended: Amended, at: int, sentences: list[tuple[str, str]]) -> Amended:
    text = "".join(sentence for _, sentence in sentences)
    origins = tuple(fact for fact, sentence in sentences for _ in sentence)
    return Amended(
        amended.text[:at] + text + amended.text[at:],
        amended.origins[:at] + origins + amended.origins[at:],
        amended.reworded,
    )
