"""The transitions of /grasp: the agent words a gate, the user speaks, the agent reads and surveys."""

from collections.abc import Callable
from dataclasses import replace

from quod.dialogue.gates import Refused, require
from quod.dialogue.grasp import checks, guide, view
from quod.dialogue.grasp import events as ev
from quod.dialogue.grasp.routing import NEXT, RULES, follow, rule_for
from quod.dialogue.grasp.state import (
    ASKING,
    READING,
    SURVEYING,
    VERIFIED,
    WITHDRAWN,
    WORDING,
    Clash,
    GraspState,
    Question,
    Route,
)
from quod.dialogue.machine import AGENT, NEW, USER, Protocol, Transition, common_rows, nothing_to_read
from quod.dialogue.turns import Event, Say, Turn

_ACTIVE = (WORDING, ASKING, READING, SURVEYING)
_CAN_COMPLETE = ("no_gap", "coverage")
_FIRST_OFFER = 3


def _start(state: GraspState, event: ev.Start, turn: Turn) -> str:
    return WORDING


def _reserve(state: GraspState, task: str | None, reservation: str | None) -> None:
    if reservation:
        (state.tasks[task] if task else state).reservations.append(reservation)
        state.notices.append(f"My reservation: {reservation}")


def _check_wording(state: GraspState, event: ev.Ask) -> None:
    question = state.question
    maps = event.entries or event.open_questions
    require(not maps or question.kind == "pick", "form", "Only pick has 'entries' and 'open_questions'.")
    require(not event.steps or question.kind == "probe", "form", "Only a probe has 'steps'.")
    if question.kind == "probe":
        depth = state.start.depth
        require(depth != "light" or not event.steps, "K27", "At light depth a probe is one question.")
        require(depth != "medium" or event.scenario, "K27", "At medium depth a probe has a 'scenario'.")
        require(depth != "heavy" or event.steps[1:], "K27", "At heavy depth a probe has two or more 'steps'.")
    if question.kind == "probe" and question.aspect and question.aspect.has_choices:
        require(len(event.choices) >= 2, "form", "This aspect is asked with two or more 'choices'.")
    else:
        require(not event.choices, "form", "This gate is asked openly, without 'choices'.")
    if question.kind in ("edge", "cue"):
        alone = not (event.context or event.scenario or event.reservation)
        require(alone, "K23", "An edge or a cue shows only its scenario or hint, in 'text'.")
    if question.kind == "resolve":
        require(event.context, "form", "Give in 'context' the reason why the quote settles it.")
    on_entries = [text for entry in event.entries for text in (entry.label, entry.note, entry.probe)]
    shown = (event.text, event.context, event.scenario, event.reservation, *event.choices, *on_entries)
    checks.keeps_hidden(state.hidden_edges(), (*shown, *event.steps, *event.open_questions))


def _check_offer(state: GraspState, offered: dict[str, ev.Entry]) -> None:
    if not state.entries:
        require(1 <= len(offered) <= _FIRST_OFFER, "form", "First offer one to three 'entries'.")
    unnamed = any(entry.unnamed for entry in offered.values())
    require(state.start.signal or not unnamed, "K26", "The user gave no signal, so no entry is 'unnamed'.")
    if intent := state.question.intent:
        unchosen = (entry for name, entry in (state.entries | offered).items() if name not in state.tasks)
        require(any(e.intent == intent for e in unchosen), "K17", f"Offer an entry whose intent is {intent}.")


def _ask(state: GraspState, event: ev.Ask, turn: Turn) -> str:
    question = state.question
    _check_wording(state, event)
    if question.kind == "pick":
        offered = checks.new_entries(state, event.entries)
        _check_offer(state, offered)
        state.entries.update(offered)
    elif question.kind == "probe" and question.aspect:
        state.task.probed.add(question.aspect.key)
    elif question.kind == "edge" and question.edge:
        state.asked_edges.add(question.edge.key)
        state.withheld[question.edge.key] = question.edge
        state.task.asked_edges.append(question.edge)
    elif question.kind == "conflict" and question.contradiction:
        clash = state.task.due.pop(question.contradiction.key)
        clash.outcome = "unsettled"
        _record(state, clash)
    _reserve(state, state.current, event.reservation)
    state.question = replace(question, wording=event)
    return ASKING


def _record(state: GraspState, clash: Clash) -> None:
    state.clashes[clash.contradiction.key] = clash
    state.task.clashes.append(clash)


def _arrive(state: GraspState, route: Route) -> str:
    question = follow(state, route)
    if state.closing:
        state.notices.append(view.closing_note(state, question))
    if question.kind == "conflict" and route.rule != "GATE":
        state.notices.append("Two statements disagree, and what follows rests on them, so they come first.")
    state.question, state.route, state.closing = question, None, None
    return ASKING if question.wording else WORDING


def _head_for(state: GraspState, route: Route) -> str:
    if state.current is None:  # there is no task to survey yet
        return _arrive(state, route)
    state.route = route
    return SURVEYING


def _survey(state: GraspState, event: ev.Survey, turn: Turn) -> str:
    task = state.task
    edges = task.candidates if event.edges is None else tuple({e.key: e for e in event.edges}.values())
    for edge in event.edges or ():
        for anchor in edge.anchors:
            checks.in_target(state, anchor)
        listed = event.aspects is None and edge.key in task.listed
        require(not listed and edge.key not in task.wanted, "K7", "An aspect is never also an edge.")
    many = sum(aspect.key not in task.wanted for aspect in event.aspects or ()) > 1
    require(state.start.depth != "light" or not many, "K27", "At light depth, list only the core aspect.")
    for aspect in event.aspects or ():
        checks.is_aspect(state, aspect, edges)
        checks.keeps_hidden((edge for edge in edges if not state.is_disclosed(edge)), [aspect.name])
    clashes = [Clash(c, checks.sides(state, c), "due") for c in event.contradictions or ()]
    task.candidates = edges
    if event.aspects is not None:
        task.detected.update((aspect.key, aspect) for aspect in event.aspects)
        task.listed = {aspect.key for aspect in event.aspects}
    if event.contradictions is not None:
        task.due = {}
    for clash in clashes:
        if clash.contradiction.key in state.clashes:
            continue
        if clash.sides in checks.USER_HELD:
            task.due[clash.contradiction.key] = clash
        else:
            clash.outcome = "target_finding" if clash.sides == "target/target" else "agent_correction"
            _record(state, clash)
            state.notices.append(view.finding(state, clash))
    assert state.route
    return _arrive(state, state.route)


def _say(state: GraspState, event: Say, turn: Turn) -> str:
    state.unread, state.last_spoke = turn, turn.number
    return READING


def _withdraw(state: GraspState, event: Event, words: Turn) -> str:
    state.ended_by, state.unread = words, None
    return WITHDRAWN


def _close_task(state: GraspState, words: Turn) -> str:
    task = state.open.pop(state.task.id)
    task.closed = words
    if not state.open:
        state.ended_by = words
        return VERIFIED
    state.current = next(iter(state.open))
    state.notices.append(f"“{task.entry.label}” is closed. Next: “{state.task.entry.label}”.")
    return _head_for(state, NEXT)


def _propose(state: GraspState, words: Turn) -> str:
    state.proposals.append(words)
    state.closing = f"Your proposal is kept: “{words.words}”"
    if state.question.kind == "edge":
        return _head_for(state, Route("GATE", Question("coverage")))
    return _head_for(state, Route("GATE", state.question))


def _explain(state: GraspState, read: ev.Read, words: Turn) -> str:
    """Neither an answer nor a miss, so the same gate returns. It is help, though."""
    require(read.explanation, "K28", "A question from the user is met with an 'explanation'.")
    state.questions.append(words)
    state.notices.append(read.explanation or "")
    if state.question.kind == "edge" and state.question.edge:
        state.explained.add(state.question.edge.key)
    return ASKING


def _no_move_to_reject(state: GraspState) -> Refused | None:
    return None if state.shift else Refused("K18", "No move has just happened, so none can be rejected.")


def _reject_move(state: GraspState, event: Event, words: Turn) -> str:
    if refusal := _no_move_to_reject(state):
        raise refusal
    assert state.shift
    shift, state.shift = state.shift, None
    shift.rejected = True
    state.current, state.question, state.unread = shift.task, shift.question, shift.words
    state.rereading = True
    return READING


def _act_on(state: GraspState, read: ev.Read, words: Turn) -> str:
    kind, shift, task = state.question.kind, state.shift, state.current
    if read.verdict == "withdraw":
        phase = _withdraw(state, read, words)
    elif read.verdict == "propose":
        phase = _propose(state, words)
    elif read.verdict == "question":
        phase = _explain(state, read, words)
    elif read.verdict == "complete" and kind in _CAN_COMPLETE:
        phase = _close_task(state, words)
    else:
        rule = rule_for(kind, read)
        route = rule.apply(state, read, words)
        needed = read.needed and f"To check it I would have needed: {read.needed}"
        if rule.outcome:
            said = " ".join(filter(None, (rule.outcome, read.note, needed)))
            state.closing = "\n".join(filter(None, (said, state.closing)))
        phase = _head_for(state, route)
    _reserve(state, task, read.reservation)
    if state.shift is shift:
        state.shift = None
    state.unread, state.rereading = None, False
    return phase


def _read(state: GraspState, event: ev.Read, turn: Turn) -> str:
    words, kind = state.fresh_words(event.cites), state.question.kind
    if event.rejects_move and event.verdict != "withdraw":
        return _reject_move(state, event, words)
    early = kind != "why" and (event.correction or event.stands)
    require(not early, "K19", "Ask why before correcting: file an 'objection' first.")
    looked_at = {rule.when for rule in RULES[kind]}
    for choice in ("entries", "aspect"):
        require(
            choice in looked_at or not getattr(event, choice), "K6", f"No {choice} can be chosen at {kind}."
        )
    asks = event.verdict == "question"
    require(asks or not event.explanation, "K28", "Only the verdict 'question' takes an 'explanation'.")
    told = state.question.edge if event.reached and not asks else None
    hidden = (edge for edge in state.hidden_edges() if edge != told)
    checks.keeps_hidden(
        hidden, (event.note, event.needed, event.reservation, event.correction, event.explanation)
    )
    return _act_on(state, event, words)


def _picked(state: GraspState, read: ev.Read, turn: Turn) -> str:
    """An offered option is its own reading."""
    phase = _act_on(state, read, turn)
    state.last_spoke = turn.number
    return phase


def _choose(state: GraspState, event: ev.Choose, turn: Turn) -> str:
    if state.question.kind == "pick":
        require(event.entries and not event.aspect, "form", "At pick, choose one or more 'entries'.")
    else:
        require(event.aspect and not event.entries, "form", "At this gate, choose an 'aspect'.")
    return _picked(state, ev.Read(cites=turn.number, entries=event.entries, aspect=event.aspect), turn)


def _hint(state: GraspState, event: ev.Hint, turn: Turn) -> str:
    return _picked(state, ev.Read(cites=turn.number, wants_hint=True), turn)


def _complete(state: GraspState, event: ev.Complete, turn: Turn) -> str:
    return _picked(state, ev.Read(cites=turn.number, verdict="complete"), turn)


def _only_at(rule: str, *kinds: str) -> Callable[[GraspState], Refused | None]:
    def unless(state: GraspState) -> Refused | None:
        kind = state.question.kind
        return (
            None if kind in kinds else Refused(rule, f"That is a move at {', '.join(kinds)}, not at {kind}.")
        )

    return unless


# fmt: off
_ROWS: tuple[Transition[GraspState], ...] = (
    Transition((NEW,), USER, ev.Start, (WORDING,), _start, "name the target"),
    Transition((WORDING,), AGENT, ev.Ask, (ASKING,), _ask, "word the gate that the runtime picked"),
    Transition((ASKING,), USER, Say, (READING,), _say, "answer in free text, stored verbatim",
               leaves_unread=True),
    Transition((ASKING,), USER, ev.Choose, (SURVEYING,), _choose, "pick offered entries or an aspect",
               _only_at("K6", "pick", "start", "coverage")),
    Transition((ASKING,), USER, ev.Hint, (SURVEYING,), _hint, "ask for a hint",
               _only_at("K15", "edge", "cue")),
    Transition((ASKING,), USER, ev.Complete, (SURVEYING, VERIFIED), _complete, "close the task",
               _only_at("K25", *_CAN_COMPLETE)),
    Transition((ASKING,), USER, ev.RejectMove, (READING,), _reject_move, "undo the move just made",
               _no_move_to_reject, leaves_unread=True),
    Transition((READING,), AGENT, ev.Read, (SURVEYING, WORDING, ASKING, READING, VERIFIED, WITHDRAWN), _read,
               "say what the user's words amount to", leaves_unread=True),
    Transition((SURVEYING,), AGENT, ev.Survey, (WORDING, ASKING), _survey,
               "refresh the task's aspects, edges and contradictions"),
    Transition(_ACTIVE, USER, ev.Withdraw, (WITHDRAWN,), _withdraw, "end the run", answers=False),
)
# fmt: on

GRASP = Protocol(
    name="grasp",
    state=GraspState,
    table=_ROWS + common_rows(_ACTIVE, (ASKING,)),
    gated=frozenset({ASKING}),
    resting=frozenset(),
    endings=frozenset({VERIFIED, WITHDRAWN}),
    gate_of=view.gate,
    brief=view.brief,
    trace=view.trace,
    outline=guide.outline,
    advice=guide.advice,
    too_soon={ev.Read: nothing_to_read},
)
