"""/inquire on a refusal: each blocker becomes a question, and each answer an assumption.

run = inquire(db, text)
while question := next_question(run):
    reply(run, run.state.gate, input(question.text), "direct")
solved_by(run).solution
"""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from quod.dialogue.gates import Gate, Option
from quod.dialogue.index import list_runs
from quod.dialogue.inquire.events import Start
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.inquire.state import InquireState
from quod.dialogue.log import Run
from quod.dialogue.turns import Say, Turn, Via, is_blank, is_unicode
from quod.errors import InputError
from quod.solver.outside.facts import tidied
from quod.solver.paraphrase import each_sentence
from quod.solver.phrasing import amount_text
from quod.solver.text.dressing import MAX_CHARACTERS
from quod.workflows.clarify import agent
from quod.workflows.clarify.channels import AGENT
from quod.workflows.clarify.needs import STEP
from quod.workflows.clarify.questions import MEND
from quod.workflows.solving import Solved, solve
from quod.workflows.stored import dumped


@dataclass(frozen=True, slots=True)
class Question:
    item: str
    text: str
    because: str  # why it is asked, or why the last reply was not taken
    replies: tuple[str, ...] = ()  # the choices, if it has any
    turned_back: bool = False
    is_step: bool = False  # its replies are long, and a letter picks one


@dataclass(frozen=True, slots=True)
class Answered:
    item: str
    question: str
    assumed: tuple[str, ...]  # nothing, if a suggestion was turned down


def inquire(
    db: sqlite3.Connection, text: str, assumptions: Sequence[str] = (), via: Via = "relayed"
) -> Run[InquireState]:
    """A settled run. One on the same problem that still has a question is taken up where it stands."""
    if is_blank(text) or len(text) > MAX_CHARACTERS or not all(map(is_unicode, (text, *assumptions))):
        raise InputError(f"To ask about a problem, give it as text of 1 to {MAX_CHARACTERS:,} characters.")
    subject = dumped(agent.Problem(text=text, assumptions=tidied(assumptions)))
    solve(text, assumptions)  # an assumption that cannot be used is refused before anything is stored
    for earlier in list_runs(db, INQUIRE.name, agent=AGENT, subject=subject)[-1:]:
        run = Run(db, INQUIRE, earlier.id)
        run.drive(agent.move)
        if any(item.group == "unknown" for item in run.state.live.values()):
            return run
    first = Turn(Start(intent=f"Solve: {text}", context=text), "user", via)
    run = Run.start(db, INQUIRE, first, agent=AGENT, subject=subject)
    run.drive(agent.move)
    return run


def next_question(run: Run[InquireState]) -> Question | None:
    """The question that plain words would answer now."""
    for item in agent.open_items(run.state)[:1]:
        assert item.landing
        need, because = agent.need_of(run.state, item), item.landing.basis
        replies = (*need.replies, need.refusal) if need.is_specific else ()
        return Question(
            item.id, item.raised.description, because, replies, agent.NOT_TAKEN in because, need.code == STEP
        )
    return None


def answers_of(run: Run[InquireState]) -> list[Answered]:
    """The answers that count now. Replying `ITEM: undo` takes one back, and `undo` the latest."""
    now = agent.standing(run)
    assumed = {name: facts for name, (facts, _) in now.facts.items()} | dict.fromkeys(now.declined, ())
    return [
        Answered(name, run.state.items[name].raised.description, facts) for name, facts in assumed.items()
    ]


def sentences_read(run: Run[InquireState]) -> list[str]:
    """Each sentence, with how it was read. A reply names one by its number."""
    solution = solved_by(run).solution
    unread = [blocker.sentence for blocker in solution.blockers]
    sentences = each_sentence(solution.question, solution.read_as, unread)
    return [
        f"{number}: {solution.question[slice(*one.span)]} ({one.words})"
        for number, one in enumerate(sentences, 1)
    ]


def worded(run: Run[InquireState], gate: Gate) -> Gate:
    """The hand-over as one question with its own choices. Each is free text, which the agent reads."""
    if (question := next_question(run)) is None:
        return gate
    keys = ascii_lowercase if question.is_step else question.replies
    labels = {key: "" if key == text else text for key, text in zip(keys, question.replies, strict=False)}
    labels |= {agent.UNDO: "take back the latest answer"} if answers_of(run) else {}
    labels["skip"] = "you do not know, so the problem stays refused"
    return replace(
        gate,
        shows=(question.because, *(sentences_read(run) if question.text == MEND else ())),
        question=question.text,
        options=tuple(Option((key,), label, lambda _: Say()) for key, label in labels.items()),
    )


def reply(run: Run[InquireState], gate: int, words: str, via: Via) -> None:
    run.answer(gate, words, via)
    run.drive(agent.move)


def solved_by(run: Run[InquireState]) -> Solved:
    """The same as `solve` gives with the run's answers as its assumptions and its reading."""
    return agent.standing(run).solved


def outcome(run: Run[InquireState]) -> str | None:
    solved = solved_by(run)
    solution = solved.solution
    if solution.answer is None:
        return None
    answer = amount_text(solution.answer, solution.unit, solution.question)
    assumed = (f"  It holds if: {note.message}" for note in solution.assumptions)
    return "\n".join([f"{solution.status.title()}: {answer}", *assumed])
