"""How a /grasp run is shown. Only `brief`, which is for the agent, names an edge that is still hidden."""

from typing import Any

from quod.dialogue.gates import Gate, Option, Trace
from quod.dialogue.grasp import events as ev
from quod.dialogue.grasp.places import places
from quod.dialogue.grasp.state import Clash, GraspState, How, Kind, Outcome, Question, Task
from quod.dialogue.turns import Record, Say, Turn

_MOST_PLACES = 3
_AN_ANSWER = "a question", "answer"
# Where the run resumes, and what the user can do there.
_PLACES: dict[Kind, tuple[str, str]] = {
    "pick": ("the choice of where to begin", "pick one or write your own"),
    "no_gap": ("whether anything needs checking", "name something to check or say done"),
    "start": ("the choice of what to check", "pick one"),
    "coverage": ("the choice of what to check", "pick one or say done"),
    "probe": _AN_ANSWER,
    "edge": ("a question", "answer or ask for a hint"),
    "cue": ("a hint", "answer or ask for another"),
    "reveal": _AN_ANSWER,
    "conflict": ("two statements that disagree", "say how they fit"),
    "resolve": _AN_ANSWER,
    "why": ("your reasoning", "give it"),
}
_IN_PLAIN_WORDS: dict[How | Outcome, str] = {
    "unaided": "unaided",
    "after_cue": "after a hint",
    "after_disclosure": "after being told",
    "due": "not yet discussed",
    "reconciled": "reconciled",
    "resolved_after_disclosure": "resolved after being told",
    "unsettled": "unsettled",
    "target_finding": "the material contradicts itself",
    "agent_correction": "what you were told was corrected",
}
_HINT = Option(("hint",), "get a hint", lambda _: ev.Hint())
_BACK = Option(("back",), "return to the earlier question", lambda _: ev.RejectMove())
_DONE = Option(("done", "enough"), "close this task", lambda _: ev.Complete())
_WITHDRAW = Option(("withdraw", "stop", "quit"), "end here", lambda _: ev.Withdraw())


def closing_note(state: GraspState, question: Question) -> str:
    place, moves = _PLACES[question.kind]
    status = f"“{state.task.entry.label}” is still open. " if state.current else ""
    return f"{state.closing}\n{status}We resume at {place}: {moves}, or withdraw."


def _source(state: GraspState, quote: ev.Quote) -> str:
    if quote.turn:
        return str(getattr(state.turn(quote.turn).event, "source", None))
    found = places(state.start, quote.text, quote.place)
    more = f" and {len(found) - _MOST_PLACES} more" if found[_MOST_PLACES:] else ""
    return f"The text ({'; '.join(found[:_MOST_PLACES])}{more})" if found else "The text"


def quoted(state: GraspState, quote: ev.Quote) -> str:
    rival = f"\nIt could also be read as: {quote.rival}" if quote.rival else ""
    return f"{_source(state, quote)} says: “{quote.text}”{rival}"


def finding(state: GraspState, clash: Clash) -> str:
    first, second = clash.contradiction.first, clash.contradiction.second
    if clash.outcome == "target_finding":
        return f"The text disagrees with itself.\n{quoted(state, first)}\n{quoted(state, second)}"
    mine, target = (first, second) if first.turn else (second, first)
    return f"I said “{mine.text}”, which was wrong. {quoted(state, target)}"


def _side(state: GraspState, side: ev.Quote) -> str:
    return f"You said (turn {side.turn}): “{side.text}”" if side.turn else quoted(state, side)


def _on_offer(state: GraspState) -> list[str]:
    return [name for name in state.entries if name not in state.tasks or name in state.open]


def _route_map(state: GraspState, wording: ev.Ask) -> list[str]:
    """It annotates the entries. The options are the same with it or without."""
    lines = [f"What feels unclear: “{state.start.signal}”"] if state.start.signal else []
    if unnamed := [state.entries[name].label for name in _on_offer(state) if state.entries[name].unnamed]:
        lines.append(f"You did not mention: {'; '.join(unnamed)}")
    return lines + [f"This could change your choice: {question}" for question in wording.open_questions]


def _entry_options(state: GraspState) -> list[Option]:
    def option(number: int, name: str) -> Option:
        entry = state.entries[name]
        label = entry.label + (f" ({entry.note})" if entry.note else "")
        label += f". First probe: {entry.probe}" if entry.probe else ""
        return Option((str(number), name, entry.label), label, lambda _: ev.Choose(entries=(name,)))

    names = _on_offer(state)
    options = [option(number, name) for number, name in enumerate(names, 1)]
    if len(names) > 1:
        options.append(Option(("all",), "each of them in turn", lambda _: ev.Choose(entries=tuple(names))))
    return options


def _aspect_options(task: Task) -> list[Option]:
    def option(number: int, aspect: ev.Aspect) -> Option:
        label = aspect.name + (" (asked already)" if aspect.key in task.probed else "")
        return Option((str(number), aspect.name), label, lambda _: ev.Choose(aspect=aspect.name))

    offered = [aspect for key, aspect in task.detected.items() if task.offers(key)]
    return [option(number, aspect) for number, aspect in enumerate(offered, 1)]


def _choice_options(choices: tuple[str, ...]) -> list[Option]:
    # Letters, since the choices themselves are often numbers.
    keys = (chr(ord("a") + place) if place < 26 else f"a{place}" for place in range(len(choices)))
    return [
        Option((key,), text, lambda _: Say(), words=text) for key, text in zip(keys, choices, strict=True)
    ]


def gate(state: GraspState) -> Gate:
    question, kind = state.question, state.question.kind
    assert question.wording
    shows = []
    if kind == "reveal" and question.edge:
        shows += [f"The point: {question.edge.description}", f"Without it: {question.edge.consequence}"]
    if question.contradiction:
        shows += [_side(state, question.contradiction.first), _side(state, question.contradiction.second)]
    if question.quote:
        shows.append(quoted(state, question.quote))
    shows += filter(None, (question.wording.context, question.wording.scenario))
    shows += (f"Step {number}: {step}" for number, step in enumerate(question.wording.steps, 1))
    options = _choice_options(question.wording.choices)
    if kind == "pick":
        shows += _route_map(state, question.wording)
        options += _entry_options(state)
    if kind in ("start", "coverage"):
        options += _aspect_options(state.task)
    if kind in ("no_gap", "coverage"):
        options.append(_DONE)
    if kind in ("edge", "cue"):
        options.append(_HINT)
    if state.shift:
        options.append(_BACK)
    return Gate(state.gate, kind, tuple(shows), question.wording.text, (*options, _WITHDRAW))


def _dump(record: Record | None) -> dict[str, Any] | None:
    return record.model_dump(mode="json", exclude_none=True) if record else None


def _cited(turn: Turn | None) -> dict[str, Any] | None:
    return {"turn": turn.number, "via": turn.via, "words": turn.words} if turn else None


def _question(question: Question) -> dict[str, Any]:
    parts = ("aspect", "edge", "contradiction", "quote", "objection", "wording")
    return {name: _dump(getattr(question, name)) for name in parts} | {
        "kind": question.kind,
        "corrected": question.corrected,
        "intent": question.intent,
        "origin": _question(question.origin) if question.origin else None,
    }


def brief(state: GraspState) -> dict[str, Any]:
    return trace(state).data | {
        "target": state.start.target,
        "entries": [_dump(entry) for entry in state.entries.values()],
        "task": state.current,
        "question": _question(state.question),
        "edge_candidates": [_dump(edge) for edge in state.task.candidates] if state.current else [],
        "rereading": state.rereading,
    }


def _task(state: GraspState, task: Task) -> dict[str, Any]:
    clashes = task.clashes + [clash for key, clash in task.due.items() if key not in state.clashes]
    pairs = [(f"“{c.contradiction.first.text}” / “{c.contradiction.second.text}”", c) for c in clashes]
    standing = [f"{pair} still stands" for pair, clash in pairs if clash.outcome in ("due", "unsettled")]
    named = [edge for edge in task.asked_edges if state.ended_by or state.is_disclosed(edge)]
    return {
        "id": task.id,
        "label": task.entry.label,
        "intent": task.entry.intent,
        "status": "closed" if task.closed else "open",
        "chosen": _cited(task.chosen),
        "closed": _cited(task.closed),
        "aspects": [
            {"name": a.name, "kind": a.kind, "probed": key in task.probed, "chosen_in": task.wanted.get(key)}
            for key, a in task.detected.items()
        ],
        "edges": [edge.description for edge in named],
        "shown": [{"what": what, "how": how} for what, how in task.shown],
        "contradictions": [{"between": pair, "sides": c.sides, "outcome": c.outcome} for pair, c in pairs],
        "moves": [{"intent": s.intent, "from": s.inferred_from, "rejected": s.rejected} for s in task.shifts],
        "dissent": task.reservations + standing,
    }


def _task_lines(task: dict[str, Any]) -> list[str]:
    closed = f" by the user ({task['closed']['via']})" if task["closed"] else ""
    details = [
        *(f"Topic: {a['name']} ({'' if a['probed'] else 'not '}discussed)" for a in task["aspects"]),
        *(f"Asked about: {edge}" for edge in task["edges"]),
        *(f"Shown {_IN_PLAIN_WORDS[shown['how']]}: {shown['what']}" for shown in task["shown"]),
        *(f"Contradiction {c['between']}: {_IN_PLAIN_WORDS[c['outcome']]}" for c in task["contradictions"]),
        *(
            f"Move to {move['intent']}: {'rejected' if move['rejected'] else 'kept'}"
            for move in task["moves"]
        ),
        *(f"Disagreement: {dissent}" for dissent in task["dissent"]),
    ]
    head = f"{task['label']} (chosen: {task['chosen']['via']}) -> {task['status']}{closed}"
    return [head, *(f"  {detail}" for detail in details)]


def trace(state: GraspState) -> Trace:
    tasks = [_task(state, task) for task in state.tasks.values()]
    lines = [line for task in tasks for line in _task_lines(task)] or ["No entry was chosen."]
    lines += [f"Proposal ({turn.via}): {turn.words}" for turn in state.proposals]
    lines += [f"The user asked ({turn.via}): {turn.words}" for turn in state.questions]
    lines += [f"Disagreement: {reservation}" for reservation in state.reservations]
    if state.phase == "verified":
        lines.append("Verified: the user closed every task. It means nothing more.")
    elif state.ended_by:
        lines.append(f"Withdrawn by the user ({state.ended_by.via}).")
    data = {
        "title": state.start.title,
        "signal": state.start.signal,
        "depth": state.start.depth,
        "files": [part.name for part in state.start.parts if part.name],
        "tasks": tasks,
        "questions": [_cited(turn) for turn in state.questions],
        "proposals": [_cited(turn) for turn in state.proposals],
        "dissent": list(state.reservations),
        "ended_by": _cited(state.ended_by),
    }
    return Trace(tuple(lines), data)
