"""Drives the machines through their JSON form, and builds the events that most tests need."""

import copy

import pytest

from quod.dialogue.gap.machine import GAP
from quod.dialogue.gates import Refused
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.inquire.machine import INQUIRE


class Talk:
    """One run of a pure machine."""

    def __init__(self, protocol):
        self.protocol = protocol
        self.state = protocol.state(1, "talk")

    def send(self, event):
        return self.protocol.step(self.state, self.protocol.parse(event))

    def agent(self, type, **fields):
        return self.send({"type": type, **fields})

    def from_user(self, type, **fields):
        gate = {"gate": self.state.gate} if self.gate else {}
        return {"type": type, "by": "user", "words": f"I say {type}"} | gate | fields

    def user(self, type, **fields):
        return self.send(self.from_user(type, **fields))

    def types(self, words):
        return self.protocol.step(self.state, self.gate.turn(words, "direct"))

    def refuses(self, rule, event):
        before = copy.deepcopy(self.state)
        with pytest.raises(Refused) as caught:
            self.send(event)
        assert caught.value.rule == rule, caught.value.reason
        assert self.state == before
        return caught.value

    @property
    def gate(self):
        return self.protocol.gate(self.state)

    @property
    def phase(self):
        return self.state.phase

    @property
    def trace(self):
        return self.protocol.trace(self.state)


def finding(name, **more):
    texts = {"question": f"What about {name}?", "indicator": f"saw {name}", "consequence": f"{name} breaks"}
    return {"id": name, "kind": "assumption"} | texts | more


def ranking(**buckets):
    return {"type": "rank", "ranking": [{"gap": gap, "bucket": bucket} for gap, bucket in buckets.items()]}


GAP_START = {"type": "start", "decision": "drop the orders table", "committed": ["changes_state"]}


def gap_run(*names, stakes="high", rank=True):
    talk = Talk(GAP)
    talk.send(GAP_START | {"stakes": stakes})
    if names:
        talk.agent("scan", scope="the migration", gaps=[finding(name) for name in names])
        if rank:
            talk.send(ranking(**dict.fromkeys(names, "decisive")))
    return talk


def item(name, **more):
    return {"id": name, "domain": "code", "description": f"about {name}"} | more


def landing(name, state="unknown", **more):
    why = {} if state == "resolved" else {"reason": "only_you", "matters": "it sets the limit"}
    return {"type": "land", "item": name, "state": state, "basis": f"basis of {name}"} | why | more


FILE = {"kind": "file", "source": "app.py"}
WEB = {"kind": "web page", "source": "the vendor's manual"}
EXPERIMENT = {
    "kind": "experiment",
    "source": "load test",
    "experiment": {"setup": "copy", "action": "run", "observe": "the plan", "cleanup": "remove"},
}


def inquiry(**channels):
    """A run that is collecting, with one item per keyword and its channels listed."""
    talk = Talk(INQUIRE)
    talk.agent("start", intent="add rate limiting")
    talk.agent("scan", items=[item(name) for name in channels])
    for name, listed in channels.items():
        talk.agent("list_channels", item=name, channels=listed, why_none=None if listed else "only they know")
    return talk


TARGET = "A request is tried three times. The delay doubles each time. A timeout is never retried."
ENTRIES = [
    {"id": "predict", "label": "predict retries", "intent": "impact", "anchor": "tried three times"},
    {"id": "explain", "label": "explain the delay", "intent": "rationale", "anchor": "The delay doubles"},
]
CAUSE = {"name": "why it waits", "kind": "causality"}
ORDER = {"name": "what comes first", "kind": "sequence"}
EDGE = {"description": "timeouts fail at once", "anchors": ["never retried"], "consequence": "lost work"}
OTHER_EDGE = {"description": "the delay has no cap", "anchors": ["doubles"], "consequence": "long waits"}
QUOTE = {"text": "A timeout is never retried."}
OBJECTION = {"reason": "it is not always retried", "quote": QUOTE}
ELSEWHERE = {"intent": "rationale", "inferred_from": "always"}
CLAIM = "It always retries"


class Lesson(Talk):
    """A /grasp run. `reply` is one round: the user speaks, and the agent reads, surveys and words."""

    def __init__(self, *chosen, **survey):
        super().__init__(GRASP)
        self.user("start", target=TARGET)
        self.agent("ask", text="Where shall we begin?", entries=ENTRIES)
        if chosen:
            self.user("choose", entries=chosen)
            self.carry_on(**survey)

    def carry_on(self, **survey):
        if self.phase == "surveying":
            self.agent("survey", **survey)
        if self.phase == "wording":
            aspect = self.state.question.aspect
            choices = ["the wait", "the try"] if aspect and aspect.has_choices else []
            context = "It says never." if self.state.question.kind == "resolve" else None
            self.agent("ask", text="What do you think?", choices=choices, context=context)
        return self.gate.kind if self.gate else self.phase

    def says(self, words=CLAIM):
        """The user speaks; returns the start of a reading of it."""
        return {"type": "read", "cites": self.user("say", words=words).number}

    def reply(self, survey=None, **reading):
        self.send(self.says() | reading)
        return self.carry_on(**survey or {})

    def clash(self, **survey):
        """Answer in a way that contradicts the target."""
        read = self.says()
        self.send(read)
        return self.carry_on(contradictions=[against_target(read["cites"])], **survey)

    @property
    def task(self):
        return self.trace.data["tasks"][0]


def against_target(turn):
    return {"first": {"text": CLAIM, "turn": turn}, "second": QUOTE}


def lesson_at(kind):
    """A run with two open tasks, standing at a gate of this kind."""
    if kind == "pick":
        return Lesson()
    surveys = {
        "no_gap": {},
        "edge": {"aspects": [CAUSE], "edges": [EDGE]},
        "start": {"aspects": [CAUSE, ORDER]},
    }
    steps = {
        "probe": ("start", {"aspect": CAUSE["name"]}),
        "coverage": ("probe", {}),
        "why": ("probe", {"objection": OBJECTION}),
        "cue": ("edge", {"wants_hint": True}),
        "reveal": ("edge", {"quote": QUOTE}),
        "resolve": ("conflict", {"settled": True, "quote": QUOTE}),
    }
    if kind in surveys:
        lesson = Lesson("predict", "explain", **surveys[kind])
    elif kind == "conflict":
        lesson = lesson_at("probe")
        lesson.clash()
    else:
        lesson = lesson_at(steps[kind][0])
        lesson.reply(**steps[kind][1])
    assert lesson.gate.kind == kind
    return lesson


def replayed(protocol, turns):
    state = protocol.state(1, "talk")
    for turn in turns:
        protocol.step(state, turn)
    return state
