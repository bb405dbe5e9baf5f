"""Hypothesis drives each machine with events that fit the moment, events that do not, and wrong speakers."""

import copy
import json
from collections import Counter
from typing import get_args

import pytest
from dialogue import harness as h
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from quod.dialogue.gap.machine import GAP
from quod.dialogue.gates import Refused
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.grasp.state import Kind
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.machine import RUNTIME
from quod.dialogue.turns import Turn

ORIGINS = ["agent", "user", "tool", "peer", "summary", "user_observation"]
STEPS = 6  # events per Hypothesis step, so that a run gets far enough to matter


def some(random, things, most=2):
    things = list(things)
    return random.sample(things, random.randint(0, min(most, len(things))))


class Driven(RuleBasedStateMachine):
    """Subclasses give `begin`, `fields` (an event of a type, often well formed) and `check` (each step)."""

    @initialize(seed=st.randoms(use_true_random=True))
    def start(self, seed):
        self.talk = self.begin(seed)

    @rule(random=st.randoms(use_true_random=True))
    def offered_moves(self, random):
        if self.talk.phase in self.talk.protocol.endings:
            self.teardown()
            self.talk = self.begin(random)
        for _ in range(STEPS):
            moves = self.talk.protocol.moves(self.talk.state)
            rare = ("note", "unanswered", "stop", "withdraw")
            if moves:
                (move,) = random.choices(moves, [1 if move.type in rare else 100 for move in moves])
                self.attempt(self.event(random, move.type, move.by[0].replace("anyone", "tool")))

    @rule(random=st.randoms(use_true_random=True))
    def offered_option(self, random):
        if gate := self.talk.gate:
            for option in some(random, [o for o in gate.options if o.keys[0] not in ("stop", "withdraw")], 1):
                turn = gate.turn(option.keys[0] + (": so" if option.needs else ""), "direct")
                assert self.attempt(turn), "an option that the gate offered was refused"

    @rule(random=st.randoms(use_true_random=True))
    def any_event_from_anyone(self, random):
        for _ in range(STEPS):
            name = random.choice(sorted(set(self.talk.protocol.events) - {"stop", "withdraw"}))
            event = self.event(random, name, random.choice(ORIGINS))
            faults = [{}, {}, {"gate": max(1, self.talk.state.gate - 1)}, {"words": ""}, {"gate": None}]
            self.attempt(event | random.choice(faults))

    def event(self, random, name, by):
        unread = self.talk.state.unread
        common = {
            "note": {"text": "seen"},
            "unanswered": {"cause": "declined"},
            "read": {"cites": unread.number if unread and random.random() < 0.9 else 1},
        }
        envelope = self.talk.from_user(name, words=h.CLAIM) if by == "user" else {"type": name, "by": by}
        return envelope | common.get(name, {}) | self.fields(random, name)

    def attempt(self, event):
        protocol, state = self.talk.protocol, self.talk.state
        shared = {id(thing): thing for turn in state.turns for thing in (turn, turn.event)}  # immutable
        before, moves = copy.deepcopy(state, shared), protocol.moves(state)
        try:
            turn = protocol.step(state, event if isinstance(event, Turn) else protocol.parse(event))
        except Refused:
            assert state == before  # C2
            self.seen["refused"] += 1
            return False
        assert state.turns == [*before.turns, turn]  # C1
        assert any(move.type == turn.event.type and {turn.by, "anyone"} & set(move.by) for move in moves)
        self.seen.update([turn.event.type, f"phase {state.phase}"])
        self.check(before, turn, state)
        return True

    @invariant()
    def can_be_shown_and_each_gate_has_one_answer(self):
        gate, state = self.talk.gate, self.talk.state
        json.dumps([gate and gate.to_json(), self.talk.protocol.brief(state), self.talk.trace.lines])
        answered = [t.gate for t in state.turns if t.by == "user" and t.gate and t.event.type != "note"]
        assert len(answered) == len(set(answered))  # C6

    def teardown(self):
        if talk := getattr(self, "talk", None):  # C3, through the stored form of each event
            turns = [
                Turn(type(t.event).model_validate(t.event.to_json()), t.by, t.via, t.gate, t.words)
                for t in talk.state.turns
            ]
            assert h.replayed(talk.protocol, turns) == talk.state


class GapMachine(Driven):
    def begin(self, random):
        return h.gap_run(stakes=random.choice(["low", "high"]))

    def fields(self, random, name):
        state = self.talk.state
        buckets = ["decisive", "cheap", "long_shot", "nonblocking", "queued", "queued"]
        ranked = list(state.open) if random.random() < 0.8 else some(random, state.gaps, 3)
        places = [{"gap": g, "bucket": random.choice(buckets), "low_confidence": g < "m"} for g in ranked]
        found = [h.finding(letter) for letter in some(random, "abcdefghijklmnopqrstuvwxyz")]
        return {
            "start": h.GAP_START,
            "scan": {"scope": "s", "gaps": found, "expanded": random.random() < 0.7},
            "rank": {"ranking": places},
            "address": {"clarification": "check", "gap": random.choice([None, None, None, "a"])},
            "adjust": {"adjustment": "checked"},
            "take_up": {"gap": random.choice([*state.gaps, "zz"])},
            "read": {"means": random.choice([None, {"type": "dismiss"}, {"type": "probe"}])},
        }.get(name, {})

    def check(self, before, turn, state):
        assert list(state.gaps)[: len(before.gaps)] == list(before.gaps)  # G3
        for name, gap in state.gaps.items():
            old = before.gaps[name].closure if name in before.gaps else None
            if gap.closure != old:
                assert old is None and name == before.selected[0]  # G8, G10
                assert state.turn(gap.closure.turn).by == "user"
                assert (gap.closure.adjustment is None) == (gap.closure.judgment == "dismiss")  # G9
                assert (state.phase, state.expand) == ("scanning", gap.closure.judgment == "probe")  # G11
        still_open = [name for name, gap in state.gaps.items() if not gap.closure]
        assert (state.phase == "audited") == (turn.event.type == "scan" and not still_open)  # G12
        if turn.event.type == "rank":
            assert sorted(state.buckets) == sorted(still_open)  # G4
            order = [
                g for b in ("decisive", "cheap", "long_shot") for g in still_open if state.buckets[g] == b
            ]
            assert list(state.selected) == order[: 1 + (state.start.stakes == "high")]  # G6
            assert list(state.buckets.values()).count("long_shot") <= 1  # G5


class InquireMachine(Driven):
    def begin(self, random):
        talk = h.Talk(INQUIRE)
        talk.agent("start", intent="add rate limiting")
        return talk

    def fields(self, random, name):
        state, channels = self.talk.state, [h.FILE, h.WEB, h.EXPERIMENT]
        if state.phase == "landing":
            owed = [i for i in state.live if i not in state.landed]
        else:
            owed = [i.id for i in state.live.values() if i.pending or not i.listed]
        target = random.choice(owed if owed and random.random() < 0.9 else [*state.items, "zz"])
        pending = [c.model_dump() for c in state.items[target].pending.values()] if target in owed else []
        on = {"item": target, "channel": random.choice(pending or channels)}
        raised = [h.item(letter) for letter in some(random, "abcde", 1 if state.items else 3)]
        kind = random.choice(["fact", "place", "dont_know", "dismiss"])
        answers = [{"item": i, "kind": kind, "text": "app.py"} for i in some(random, state.items)]
        landed = random.choice(["resolved", "provisional", "unknown", "unknown", "noticed"])
        return {
            "start": {"intent": "other"},
            "scan": {"items": raised or [h.item("a")] * (not state.items)},
            "list_channels": {"item": target, "channels": some(random, channels, 1), "why_none": "none"},
            "try": on | {"found": random.choice([None, "it", "it"])},
            "skip": on | {"cause": "too_risky"},
            "waive": on | {"reason": "stale"},
            "register": {"items": raised},
            "land": h.landing(target, landed, evidence=some(random, state.evidence)),
            "end_pass": {"worthwhile": random.random() < 0.3},
            "answer": {"answers": answers},
            "read": {
                "means": random.choice([None, {"type": "enough"}, {"type": "answer", "answers": answers}])
            },
        }.get(name, {})

    def check(self, before, turn, state):
        for name, old in before.items.items():
            new = state.items[name]
            assert new.evidence[: len(old.evidence)] == old.evidence and set(old.tried) <= set(
                new.tried
            )  # I1
            if old.dismissal:
                assert new == old  # I10
            elif new.dismissal:
                assert state.turn(new.dismissal.turn).by == "user"
            assert new.landing == old.landing or turn.event.type == "end_pass"  # I9
            assert len({evidence.channel.key for evidence in new.evidence}) == len(new.evidence)  # I3
        for name, landed in state.landed.items():
            assert not state.items[name].pending  # I4
            found = [e for e in map(state.evidence.get, landed.evidence) if e.content]
            assert found or landed.state in ("unknown", "noticed")  # I7
            assert landed.state != "resolved" or any(e.channel.kind != "web page" for e in found)  # I8
        ran = {evidence.channel.key for evidence in state.evidence.values()}
        assert not ran & {skip.channel.key for skip in state.skips}  # I11
        if state.phase == "scanning" and before.phase != "scanning":
            self.pass_began = self.outline(state)
        if turn.event.type == "end_pass":
            assert set(before.landed) == set(state.live)  # I5
            assert all(item.group for item in state.items.values())  # I2
            changed = self.outline(state) != self.compared_with
            assert (state.phase == "scanning") == (changed and turn.event.worthwhile)  # I12
        self.compared_with = self.pass_began

    pass_began = compared_with = ()

    @staticmethod
    def outline(state):
        return [
            (i.id, set(i.tried), i.landing and (i.landing.state, i.landing.basis))
            for i in state.items.values()
        ]


class GraspMachine(Driven):
    def begin(self, random):
        return h.Lesson()

    def fields(self, random, name):
        state = self.talk.state
        question = state.question
        aspect = random.choice([h.CAUSE, h.ORDER])
        choice = {"entries": some(random, state.entries)} if question.kind == "pick" else {}
        if question.kind in ("start", "coverage", "no_gap"):
            choice = {"aspect": aspect if name == "read" else aspect["name"]}
        if name == "read":
            flags = {
                "reached": True,
                "wants_hint": True,
                "reconciled": True,
                "applied": True,
            }
            flags |= {"objection": h.OBJECTION, "other_intent": h.ELSEWHERE, "reservation": "unsure"}
            reading = {key: value for key, value in flags.items() if random.random() < 0.3}
            reading["settled"] = random.random() < 0.7
            if random.random() < (0.5 if question.kind == "why" else 0.05):
                reading |= {"stands": True, "correction": "No."}
            (verdict,) = random.choices(["continue", "complete", "propose", "withdraw"], [80, 10, 10, 1])
            quote = random.choice([h.QUOTE] * 5 + [None, {"text": "forged"}])
            rejects = random.random() < (0.5 if state.shift else 0.05)
            return reading | choice | {"verdict": verdict, "quote": quote, "rejects_move": rejects}
        spoke = [turn.number for turn in state.turns if turn.words == h.CLAIM and turn.by == "user"]
        other = {"text": random.choice(h.TARGET.split())}
        clashes = [h.against_target(spoke[-1]) | {"second": other}] if spoke and random.random() < 0.3 else []
        edges = some(random, [h.EDGE, h.OTHER_EDGE])
        multiple = question.aspect and question.aspect.has_choices
        return {
            "start": {"target": "other"},
            "choose": choice,
            "survey": {
                "aspects": some(random, [h.CAUSE, h.ORDER]),
                "edges": edges,
                "contradictions": clashes,
            },
            "ask": {
                "text": random.choice(["Well?"] * 9 + [h.EDGE["description"]]),
                "choices": ["x", "y"] if multiple else [],
                "context": "So." if question.kind == "resolve" else None,
                "entries": [h.ENTRIES[1] | {"id": None}] if question.intent else [],
            },
        }.get(name, {})

    def check(self, before, turn, state):
        event, question = turn.event, state.question
        words = state.turn(event.cites) if event.type == "read" else turn
        meant = event.verdict if event.type == "read" else event.type
        if before.phase == "asking" and turn.by != "user":
            assert (state.phase, state.gate, question) == (before.phase, before.gate, before.question)  # K2
        if set(before.open) - set(state.open):
            assert (meant, words.by) == ("complete", "user")  # K5, K6
            assert before.question.kind in ("no_gap", "coverage")  # K25
        assert (state.phase == "verified") == bool(state.tasks and not state.open)  # K4
        assert state.phase != "withdrawn" or (meant, words.by) == ("withdraw", "user")  # K5
        if event.type == "survey" and before.route.rule != "GATE":
            clashing = any(c.key not in before.clashes for c in event.contradictions)
            assert (question.kind == "conflict") == clashing  # K8, K9
            due = len(event.edges) == 1 and event.edges[0].key not in before.asked_edges
            assert (question.kind == "edge") == (due and not clashing)  # K12, K13
        assert question.quote is None or question.quote.text in h.TARGET  # K22
        for name, task in state.tasks.items():
            for _, how in task.shown[len(before.tasks[name].shown) if name in before.tasks else 0 :]:
                assert how == {"edge": "unaided", "cue": "after_cue"}.get(
                    before.question.kind, "after_disclosure"
                )
        if gate := self.talk.gate:
            self.seen[f"gate {gate.kind}"] += 1
            if gate.kind in ("edge", "cue"):
                assert not gate.shows and question.edge.description not in gate.question  # K23


@pytest.mark.parametrize(
    ("machine", "protocol"), [(GapMachine, GAP), (InquireMachine, INQUIRE), (GraspMachine, GRASP)]
)
def test_any_sequence_of_events_keeps_the_invariants(machine, protocol):
    machine.seen = seen = Counter()
    quick = settings(
        max_examples=100,
        stateful_step_count=40,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )
    run_state_machine_as_test(machine, settings=quick)
    # A search that never got anywhere would prove nothing.
    rows = [row for row in protocol.table if row.by != RUNTIME]
    wanted = {row.event.name() for row in rows} - {"start"} | {"refused"}
    wanted |= {f"phase {phase}" for row in rows for phase in row.to} - {"phase opening"}
    wanted |= {f"gate {kind}" for kind in get_args(Kind) if machine is GraspMachine}
    assert wanted - set(seen) == set()
