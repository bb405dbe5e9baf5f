"""Where a reading leads: a table of rules per gate, in which the first match wins.

Like a transition's handler, a rule checks everything before it writes.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace

from quod.dialogue.gates import Refused, require
from quod.dialogue.grasp import checks
from quod.dialogue.grasp.events import Aspect, Entry, Read
from quod.dialogue.grasp.state import GraspState, How, Kind, Question, Route, Shift, Task
from quod.dialogue.grasp.view import quoted
from quod.dialogue.turns import Turn, folded

NEXT, BACK = Route("NEXT"), Route("BACK")
PICK = Route("GATE", Question("pick"))


def _due(state: GraspState) -> Question | None:
    task = state.task
    for key, clash in task.due.items():
        if key not in state.clashes:
            return Question("conflict", contradiction=clash.contradiction)
    if task.admissible and task.admissible.key not in state.asked_edges:
        return Question("edge", edge=task.admissible)
    return None


def follow(state: GraspState, route: Route) -> Question:
    """The gate that a route gives, now that the task has been surveyed."""
    if route.rule == "GATE":
        return route.question
    if due := _due(state):
        return due
    if route.rule == "BACK":
        return route.question
    task = state.task
    if not (task.listed or task.wanted or task.admissible):
        return Question("no_gap")
    return Question("coverage" if task.probed or task.asked_edges or task.admissible else "start")


def _choose_entries(state: GraspState, read: Read, words: Turn) -> Route:
    own = checks.new_entries(state, (entry for entry in read.entries if isinstance(entry, Entry)))
    own_names = iter(own)
    names = [entry if isinstance(entry, str) else next(own_names) for entry in read.entries]
    for name in names:
        require(name in state.entries or name in own, "K6", f"No entry {name} was offered.")
    state.entries.update(own)
    for name in names:
        if name not in state.tasks:
            state.tasks[name] = state.open[name] = Task(name, state.entries[name], words)
    first = next((name for name in names if name in state.open), None)
    state.current = first or state.current
    return NEXT if first else PICK


def _want_aspect(state: GraspState, read: Read, words: Turn) -> Aspect:
    task, aspect = state.task, read.aspect
    if not isinstance(aspect, Aspect):
        key = folded(aspect or "")
        checks.is_aspect(state, Aspect(name=aspect or "", kind="other"), task.candidates)
        require(task.offers(key), "K6", f"'{aspect}' is not on offer. Give a new aspect its name and kind.")
        aspect = task.detected[key]
    checks.is_aspect(state, aspect, task.candidates)
    task.detected[aspect.key] = aspect
    task.wanted[aspect.key] = words.number
    return aspect


def _add_aspect(state: GraspState, read: Read, words: Turn) -> Route:
    _want_aspect(state, read, words)
    return NEXT


def _choose_aspect(state: GraspState, read: Read, words: Turn) -> Route:
    return Route("BACK", Question("probe", aspect=_want_aspect(state, read, words)))


def _move(state: GraspState, read: Read, words: Turn) -> Route:
    assert read.other_intent
    intent, source, task = read.other_intent.intent, read.other_intent.inferred_from, state.task
    require(not state.rereading, "K18", "The user rejected that move. Read the answer on its own topic.")
    require(intent == "other" or intent != task.entry.intent, "K17", f"This task's intent is {intent}.")
    require(source in (words.words or ""), "K22", f"“{source}” does not occur verbatim in the user's answer.")
    state.shift = Shift(intent, source, task.id, state.question, words)
    task.shifts.append(state.shift)
    state.notices.append(f"From “{source}” I took it that you are after {intent}. If not, say 'back'.")
    serving = next((t for t in state.open.values() if t is not task and t.entry.intent == intent), None)
    if serving is None:
        return Route("GATE", Question("pick", intent=intent))
    state.current = serving.id
    return NEXT


def _object(state: GraspState, read: Read, words: Turn) -> Route:
    assert read.objection
    checks.authentic(state, read.objection.quote, "An objection")
    return Route("GATE", Question("why", origin=state.question, objection=read.objection))


def _accept(state: GraspState, read: Read, words: Turn) -> Route:
    question, task = state.question, state.task
    if read.applied and question.edge:
        task.shown.append((question.edge.description, "after_disclosure"))
    elif read.applied and question.contradiction:
        state.clashes[question.contradiction.key].outcome = "resolved_after_disclosure"
        first, second = question.contradiction.first.text, question.contradiction.second.text
        task.shown.append((f"how “{first}” fits with “{second}”", "after_disclosure"))
    elif read.applied and question.aspect and question.corrected:
        task.shown.append((question.aspect.name, "after_disclosure"))
    return BACK


def _reach(state: GraspState, read: Read, words: Turn) -> Route:
    edge = state.question.edge
    assert edge
    how: How = "unaided" if state.question.kind == "edge" and edge.key not in state.explained else "after_cue"
    state.task.shown.append((edge.description, how))
    del state.withheld[edge.key]
    state.closing = f"The point behind that question: {edge.description}\nWithout it: {edge.consequence}"
    return BACK


def _cue(state: GraspState, read: Read, words: Turn) -> Route:
    return Route("GATE", Question("cue", edge=state.question.edge))


def _again(state: GraspState, read: Read, words: Turn) -> Route:
    """The words were no answer to the question, so they count for nothing."""
    state.notices.append(read.note or "That does not count against you. Here is the question again.")
    return Route("GATE", state.question)


def _reveal(state: GraspState, read: Read, words: Turn) -> Route:
    quote, edge = checks.authentic(state, read.quote, "A miss leads to a reveal, which"), state.question.edge
    assert edge
    del state.withheld[edge.key]
    return Route("GATE", Question("reveal", edge=edge, quote=quote))


def _reconcile(state: GraspState, read: Read, words: Turn) -> Route:
    assert state.question.contradiction
    state.clashes[state.question.contradiction.key].outcome = "reconciled"
    return BACK


def _resolve(state: GraspState, read: Read, words: Turn) -> Route:
    quote = checks.authentic(state, read.quote, "Settling a conflict")
    return Route("GATE", Question("resolve", contradiction=state.question.contradiction, quote=quote))


def _correct(state: GraspState, read: Read, words: Turn) -> Route:
    quote, origin = checks.authentic(state, read.quote, "A correction"), state.question.origin
    assert origin
    if read.correction is None:
        raise Refused("K20", "An objection that stands needs a 'correction'.")
    state.notices.append(f"{quoted(state, quote)}\nCorrection: {read.correction}")
    return Route("GATE", replace(origin, corrected=True, wording=None))


@dataclass(frozen=True)
class Rule:
    when: str | None  # the field of the reading that must be set; None matches any reading
    to: str
    apply: Callable[[GraspState, Read, Turn], Route]
    outcome: str | None = None  # opens the closing note, for an answer that ends here uncorrected


def _go(route: Route) -> Callable[[GraspState, Read, Turn], Route]:
    return lambda state, read, words: route


_MOVE = Rule("other_intent", "MOVE", _move)
_AGAIN = Rule("again", "the same gate", _again)
_AS_PROBE = (_MOVE, _AGAIN, Rule("objection", "why", _object), Rule(None, "BACK", _accept, "Answer taken."))
_AS_APPLICATION = (*_AS_PROBE[:-1], Rule("applied", "BACK", _accept, "You applied it."), _AS_PROBE[-1])
_AS_EDGE = (
    Rule("reached", "BACK", _reach, "You got there."),
    Rule("wants_hint", "cue", _cue),
    _MOVE,
    _AGAIN,
    Rule(None, "reveal", _reveal),
)
_PROBE_IT = Rule("aspect", "BACK(probe)", _choose_aspect)

RULES: dict[Kind, tuple[Rule, ...]] = {
    "pick": (Rule("entries", "NEXT", _choose_entries), Rule(None, "pick", _go(PICK))),
    "no_gap": (Rule("aspect", "NEXT", _add_aspect), Rule(None, "NEXT", _go(NEXT))),
    "start": (_PROBE_IT, Rule(None, "BACK(start)", _go(Route("BACK", Question("start"))))),
    "coverage": (_PROBE_IT, Rule(None, "BACK", _go(BACK))),
    "probe": _AS_PROBE,
    "edge": _AS_EDGE,
    "cue": _AS_EDGE,
    "reveal": _AS_APPLICATION,
    "conflict": (
        Rule("reconciled", "BACK", _reconcile, "Those two fit together."),
        _MOVE,
        Rule("settled", "resolve", _resolve),
        Rule(None, "BACK", _go(BACK), "Nothing at hand settles that, so it stays open."),
    ),
    "resolve": _AS_APPLICATION,
    "why": (
        Rule("stands", "the same gate, corrected", _correct),
        Rule(None, "BACK", _go(BACK), "Your reasoning holds."),
    ),
}


def rule_for(kind: Kind, read: Read) -> Rule:
    return next(rule for rule in RULES[kind] if rule.when is None or getattr(read, rule.when))
