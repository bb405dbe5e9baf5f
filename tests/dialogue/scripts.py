"""Whole runs as JSON events, and a small agent of our own."""

import json

from dialogue.harness import (
    CAUSE,
    EDGE,
    ELSEWHERE,
    EXPERIMENT,
    FILE,
    OBJECTION,
    QUOTE,
    Lesson,
    finding,
    gap_run,
    inquiry,
    item,
    landing,
    ranking,
)

from quod.dialogue.grasp import events as grasp
from quod.dialogue.log import Run


def gap():
    talk = gap_run("backup", "readers", "cost")
    talk.agent("read", cites=talk.user("say", words="what backup?").number)
    talk.user("address", clarification="restore-test first")
    talk.agent("adjust", adjustment="restore, then drop")
    talk.agent("scan", scope="the rest")
    talk.send(ranking(readers="cheap", cost="queued"))
    talk.agent("unanswered", cause="declined")
    talk.agent("read", cites=talk.user("say", words="not sure").number, means={"type": "probe"})
    seen = talk.agent("note", by="tool", text="a report reads it").number
    talk.agent("scan", scope="the reports", expanded=True, gaps=[finding("report", grounds=[seen])])
    talk.send(ranking(report="nonblocking", cost="queued"))
    talk.user("take_up", gap="cost")
    talk.user("dismiss")
    talk.user("stop")
    return talk


def inquire():
    talk = inquiry(a=[FILE, EXPERIMENT], b=[FILE])
    talk.agent("try", item="a", channel=FILE, found="Flask")
    talk.agent("skip", item="a", channel=EXPERIMENT, cause="too_risky")
    talk.agent("waive", item="b", channel=FILE, reason="read already")
    talk.agent("register", items=[item("c", led_by="a")])
    for event in (landing("a", "resolved", evidence=["e1"]), landing("b"), landing("c", "noticed")):
        talk.send(event)
    talk.agent("end_pass", worthwhile=False)
    talk.user("answer", answers=[{"item": "b", "kind": "dont_know"}, {"item": "c", "kind": "dismiss"}])
    talk.agent("scan")
    talk.agent("register")
    for event in (landing("a", "resolved", evidence=["e1"]), landing("b")):
        talk.send(event)
    talk.agent("end_pass", worthwhile=True)
    talk.agent("read", cites=talk.user("say", words="that will do").number, means={"type": "enough"})
    return talk


def lesson():
    """Passes through every kind of gate."""
    talk = Lesson("predict", "explain", aspects=[CAUSE])
    talk.reply(aspect=CAUSE["name"])
    talk.reply(other_intent=ELSEWHERE)
    earlier = talk.state.last_spoke
    talk.user("reject_move")
    talk.agent("read", cites=earlier, objection=OBJECTION)
    talk.carry_on()
    talk.reply(stands=True, quote=QUOTE, correction="Not on a timeout.")
    talk.clash(edges=[EDGE])
    talk.reply(settled=True, quote=QUOTE)
    talk.reply(applied=True)
    talk.user("hint")
    talk.carry_on()
    talk.reply(quote=QUOTE)
    talk.reply(verdict="propose")
    talk.reply(applied=True)
    talk.reply(verdict="complete")
    talk.user("complete")
    return talk


SCRIPTS = {"gap": gap, "inquire": inquire, "grasp": lesson}


def as_sent(turn):
    return {key: value for key, value in turn.to_json().items() if key not in ("turn", "via")}


def stored(db, talk, **options):
    """The same turns, in the store."""
    run = Run.start(db, talk.protocol, talk.state.turns[0], **options)
    run.send(*talk.state.turns[1:])
    return run


def as_json(run):
    return json.loads(json.dumps(run.to_json()))


def quizmaster(run):
    """A /grasp agent with no memory, whose subject is the one right answer to its one question."""
    state = run.state
    kind = state.question.kind
    if state.phase == "surveying":
        return grasp.Survey(edges=[EDGE])
    if state.phase == "reading":
        right = state.unread.words == run.subject
        return grasp.Read(cites=state.unread.number, reached=right, applied=right, quote=QUOTE)
    if kind == "pick":
        return grasp.Ask(text="Begin?", entries=[{"label": "count tries", "intent": "impact", "anchor": "A"}])
    texts = {"cue": "Read the last sentence.", "coverage": "Anything else?"}
    return grasp.Ask(text=texts.get(kind, "How many tries does a slow call get?"))
