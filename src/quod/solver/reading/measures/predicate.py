"""The predicate of a clause."""

from typing import TYPE_CHECKING

from quod.solver.reading.descriptions import (
    Per,
    Thing,
)
from quod.solver.reading.measures.shapes import (
    PERIODS,
    PHASES,
    is_counted,
)

if TYPE_CHECKING:
    from quod.solver.reading.measures.reader import ClauseReader


def read_predicate(reader: "ClauseReader") -> None:
    clause, base = reader.clause, reader.base
    lemma = clause.verb
    marks = set(clause.adverbs & PHASES)
    if lemma.startswith(("start", "begin")) and lemma.endswith("with"):
        marks.add("start")
    elif lemma.startswith(("end", "wind", "finish with")):
        marks.add("now")
    elif lemma == "remain" or (lemma == "leave" and clause.passive):
        marks.add("left")
    if (lemma == "leave" and clause.passive) or lemma in ("end up", ""):
        lemma = "be"
    if (
        lemma == "grow"
        and not clause.objects
        and any(a.role in ("by", "to") and is_counted(a.phrase) for a in clause.adjuncts)
    ):
        lemma = "increase"
    verb = reader.catalog.verbs.get(lemma)
    base.verb, base.frame = (verb.name, verb.frame) if verb else (lemma, None)
    base.aspect = {"weigh": "weight"}.get(lemma, "")
    if lemma in ("fit", "seat", "accommodate") or (lemma == "hold" and clause.mood == "can"):
        marks.add("capacity")
    is_scored = any(
        phrase.words and not phrase.head.entry.unit and phrase.head.tag("general_noun") != "money"
        for phrase in clause.objects
    )
    if any(word.text == "worth" for word in clause.traits) and lemma == "be" and not is_scored:
        reader.set_verb(base, "cost")
    hazards = {"negated"} if "not" in clause.adverbs else set()
    hazards |= {"alternative"} if clause.link == "or" or "or" in clause.adverbs else set()
    hazards |= {"uncertain"} if clause.mood == "may" else set()
    marks |= (
        {"question"} if clause.question or (reader.host and "question" in reader.host.base.marks) else set()
    )
    marks |= (
        {"verbless"}
        if not clause.verb and not clause.adverbs and not clause.adjuncts and not clause.objects
        else set()
    )
    marks |= {"purpose"} if clause.link == "purpose" and reader.host and reader.host.base.is_state else set()
    marks |= {"passive"} if clause.passive else set()
    marks |= {"progressive"} if clause.progressive else set()
    marks |= {"supposed"} if clause.link == "if" else set()
    marks |= {"joined"} if clause.link in ("gapped", "and") and clause.shares_subject else set()
    if reader.host and clause.link in ("relative", "purpose"):  # "did not buy a toy that cost $2"
        hazards |= (
            reader.host.base.hazards & {"negated"}
            if (reader.host.base.frame and reader.host.base.frame.agent) or clause.link == "purpose"
            else set()
        )
        base.mood = base.mood or (
            "wish" if reader.host.base.mood == "wish" and reader.host.base.verb == "buy" else ""
        )
    base.marks, base.hazards = frozenset(marks), frozenset(hazards)
    reader.pers += [
        Per(Thing(name), reader.catalog.units[name]) for name in PERIODS if name in clause.adverbs
    ]
    if "at_a_time" in clause.adverbs:
        reader.pers.append(Per(Thing("trip")))
