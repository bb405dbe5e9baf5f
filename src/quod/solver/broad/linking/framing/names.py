"""A name for each quantity, which a step shows as its label: "peaches Mina has"."""

import re
from collections import Counter
from dataclasses import replace

from quod.solver.broad.linking.board import Board
from quod.solver.broad.lists import TABLES, WORDS
from quod.solver.broad.reading.descriptions import EVERYONE, Measure, Thing
from quod.solver.text.forms import plural_among


def names_of(board: Board, measures: list[Measure], answer: Measure) -> dict[Measure, str]:
    forms = [word.text for word in board.story.all_words]
    names = {}
    taken: Counter[str] = Counter()
    for measure in measures:
        label = "answer" if measure == answer else _label(board, measure, forms)
        name = re.sub(r"\W+", "_", label.replace("'", ""))
        taken[name] += 1
        names[measure] = name if taken[name] == 1 else f"{name}__{taken[name]}"
    return names


def _label(board: Board, measure: Measure, forms: list[str]) -> str:
    if not measure.kind.head:
        return "scale"

    def several(thing: Thing) -> str:
        members = thing.individuals
        heads = (plural_among(member.head, forms, board.lexicon.units) for member in members)
        return " and ".join(str(replace(m, head=head)) for m, head in zip(members, heads, strict=True))

    agents = sorted(measure.agents - {EVERYONE})
    holders = " and ".join(_holder(agent, several(agent)) for agent in agents)
    kind = measure.kind.unowned if measure.kind.owner in agents else measure.kind
    amount = " per ".join([several(kind), *(str(per.thing) for per in measure.per)])
    if measure.aspect and measure.verb in ("", "have"):
        return f"{measure.aspect} of {holders}" if holders else measure.aspect
    if not holders or not measure.verb:
        return amount
    is_one = len(agents) == 1 and not agents[0].plural and holders.lower() not in WORDS.plural_agreement
    return f"{amount} {holders} {_third_person(measure.verb) if is_one else measure.verb}"


def _holder(agent: Thing, in_the_plural: str) -> str:
    noun = in_the_plural if agent.plural and not agent.named else str(agent)
    return noun if agent.named or agent.owner else f"the {noun}"


def _third_person(verb: str) -> str:
    first, space, particle = verb.partition(" ")
    if first in TABLES["third_person"]:
        first = TABLES["third_person"][first].first
    elif re.search(r"[^aeiou]y$", first):
        first = first[:-1] + "ies"
    else:
        first += "es" if first.endswith(("s", "sh", "ch", "x", "z", "o")) else "s"
    return first + space + particle
