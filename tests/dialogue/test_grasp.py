from typing import get_args

import pytest
from dialogue.harness import (
    CAUSE,
    CLAIM,
    EDGE,
    ELSEWHERE,
    ENTRIES,
    OBJECTION,
    ORDER,
    OTHER_EDGE,
    QUOTE,
    TARGET,
    Lesson,
    Talk,
    against_target,
    lesson_at,
)

from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.grasp.state import Kind

every_gate = pytest.mark.parametrize("kind", get_args(Kind))
STANDS = {"stands": True, "quote": QUOTE, "correction": "Not on a timeout."}
SETTLES = {"settled": True, "quote": QUOTE}


def seen(lesson):
    """All that the user is shown now."""
    return "\n".join([*lesson.state.notices, str(lesson.gate.to_json())])


def shown(lesson):
    return [(entry["what"], entry["how"]) for entry in lesson.task["shown"]]


def outcomes(lesson):
    return [contradiction["outcome"] for contradiction in lesson.task["contradictions"]]


def test_an_edge_missed_after_a_hint_is_shown_after_disclosure():
    lesson = Lesson("predict", aspects=[CAUSE], edges=[EDGE])
    gates = [lesson.gate.kind, lesson.reply(wants_hint=True), lesson.reply(quote=QUOTE)]
    gates += [lesson.reply(applied=True), lesson.reply(verdict="complete")]
    assert gates == ["edge", "cue", "reveal", "coverage", "verified"]
    assert lesson.trace.lines[1:4] == (
        "  Topic: why it waits (not discussed)",
        "  Asked about: timeouts fail at once",
        "  Shown after being told: timeouts fail at once",
    )


def test_an_objection_a_proposal_and_a_conflict():
    lesson = Lesson("predict", aspects=[CAUSE])
    gates = [lesson.gate.kind, lesson.reply(aspect="Why it waits"), lesson.reply(objection=OBJECTION)]
    gates += [lesson.reply(**STANDS), lesson.reply(verdict="propose"), lesson.clash()]
    gates += [lesson.reply(reconciled=True), lesson.reply(verdict="withdraw")]
    assert gates == ["start", "probe", "why", "probe", "probe", "conflict", "coverage", "withdrawn"]
    assert (lesson.task["status"], outcomes(lesson)) == ("open", ["reconciled"])


def test_one_to_three_anchored_entries_come_first_and_the_user_may_write_their_own():
    talk = Talk(GRASP)
    talk.user("start", target=TARGET)
    ask = {"type": "ask", "text": "Where?"}
    talk.refuses("form", ask)
    talk.refuses("form", ask | {"entries": [ENTRIES[0] | {"id": None}] * 4})
    talk.refuses("K22", ask | {"entries": [ENTRIES[0] | {"anchor": "four times"}]})
    lesson = Lesson()
    assert lesson.reply(entries=[{"label": "port it", "intent": "transfer", "anchor": "request"}]) == "no_gap"
    assert lesson.reply(aspect=CAUSE) == "start"


def test_expectation_and_sequence_are_multiple_choice_and_the_rest_open():
    for aspect, choices in ((ORDER, []), (CAUSE, ["x", "y"])):
        lesson = lesson_at("start")
        lesson.user("choose", aspect=aspect["name"])
        lesson.agent("survey")
        lesson.refuses("form", {"type": "ask", "text": "Which?", "choices": choices})


def test_an_uncorrected_answer_gets_a_closing_note():
    lesson = lesson_at("probe")
    lesson.reply(note="That fits.", needed="the caller's code")
    assert lesson.state.notices == [
        "Answer taken. That fits. To check it I would have needed: the caller's code\n“predict retries” is "
        "still open. We resume at the choice of what to check: pick one or say done, or withdraw."
    ]


def test_a_right_answer_is_called_right_before_it_is_explained():
    lesson = lesson_at("edge")
    lesson.reply(reached=True)
    assert lesson.state.notices[0].startswith("You got there.\nThe point behind that question:")


def test_completion_keeps_reservations_and_standing_contradictions_as_dissent():
    lesson = lesson_at("conflict")
    lesson.reply(reservation="the timeout case is unclear to them")
    lesson.types("done")
    assert lesson.task["status"] == "closed"
    assert lesson.task["dissent"][0] == "the timeout case is unclear to them"
    assert CLAIM in lesson.task["dissent"][1]


def test_k1_only_the_user_starts_and_the_target_is_fixed():
    Talk(GRASP).refuses("who", {"type": "start", "target": TARGET})
    lesson = Lesson()
    lesson.refuses("order", lesson.from_user("start", target="other"))
    lesson.refuses("C4", lesson.says() | {"cites": 2, "entries": ["predict"]})


@every_gate
def test_k2_without_a_user_turn_the_gate_holds(kind):
    lesson = lesson_at(kind)
    lesson.refuses("C5", {"type": "read", "cites": 1, "verdict": "complete"})
    lesson.refuses("order", {"type": "ask", "text": "Or this?"})
    lesson.refuses("order", {"type": "survey"})


@every_gate
@pytest.mark.parametrize("verdict", ["continue", "complete", "propose", "withdraw"])
def test_k3_every_reading_yields_one_gate_or_an_ending(kind, verdict):
    lesson = lesson_at(kind)
    before = lesson.state.gate
    lesson.reply(verdict=verdict, quote=QUOTE)
    assert (lesson.phase, lesson.state.gate - before) == (
        ("withdrawn", 0) if verdict == "withdraw" else ("asking", 1)
    )


def test_k4_verified_follows_only_completion_of_the_last_task():
    lesson = lesson_at("no_gap")
    lesson.refuses("who", {"type": "complete"})
    assert lesson.reply(verdict="complete") == "no_gap"
    assert lesson.state.current == "explain"
    lesson.types("enough")
    assert lesson.phase == "verified"
    lesson.refuses("ended", lesson.from_user("withdraw"))


@every_gate
def test_k5_only_the_user_withdraws_and_it_closes_no_task(kind):
    lesson = lesson_at(kind)
    lesson.refuses("who", {"type": "withdraw"})
    lesson.types("withdraw")
    assert lesson.phase == "withdrawn"
    assert not any(task["closed"] for task in lesson.trace.data["tasks"])


def test_k6_choices_and_completions_cite_a_user_statement():
    lesson = Lesson()
    lesson.refuses("who", {"type": "choose", "entries": ["predict"]})
    lesson.refuses("K6", lesson.from_user("choose", entries=["predict", "other"]))
    lesson = lesson_at("probe")
    read = lesson.says()
    lesson.refuses("K6", read | {"aspect": ORDER})
    lesson.send(read)
    lesson.carry_on()
    lesson.reply(verdict="complete")
    task = lesson.task
    cited = task["chosen"]["turn"], task["aspects"][0]["chosen_in"], task["closed"]["turn"]
    assert [lesson.state.turn(number).by for number in cited] == ["user"] * 3


def test_k7_edges_and_contradictions_are_not_aspects():
    lesson = Lesson("predict", aspects=[CAUSE], edges=[EDGE, OTHER_EDGE])
    as_aspect = {"name": EDGE["description"], "kind": "scope"}
    lesson.refuses("K7", lesson.from_user("choose", aspect=EDGE["description"]))
    read = lesson.says()
    lesson.refuses("K7", read | {"aspect": as_aspect})
    lesson.send(read)
    lesson.refuses("K7", {"type": "survey", "aspects": [as_aspect]})
    lesson.refuses("K7", {"type": "survey", "aspects": [{"name": "x", "kind": "Contradiction"}]})


@pytest.mark.parametrize("kind", ["no_gap", "start", "coverage", "probe", "reveal", "why"])
def test_k8_a_user_held_contradiction_comes_first_and_says_why(kind):
    lesson = lesson_at(kind)
    assert lesson.clash(edges=[OTHER_EDGE]) == "conflict"
    assert CLAIM in seen(lesson) and QUOTE["text"] in seen(lesson) and "come first" in seen(lesson)


def test_k8_two_user_statements_conflict_but_a_repetition_does_not():
    lesson = lesson_at("probe")
    earlier = {"text": CLAIM, "turn": lesson.state.last_spoke}
    read = lesson.says(f"{CLAIM}, or rather it never does")
    lesson.send(read)
    repeated = {"first": earlier, "second": {"text": CLAIM, "turn": read["cites"]}}
    lesson.refuses("K8", {"type": "survey", "contradictions": [repeated]})
    real = {"first": earlier, "second": {"text": "it never does", "turn": read["cites"]}}
    assert lesson.carry_on(contradictions=[real]) == "conflict"


def test_k9_other_contradictions_are_told_and_never_asked():
    lesson = lesson_at("no_gap")
    internal = {"first": {"text": "tried three times"}, "second": QUOTE}
    mine = {"first": {"text": "Where shall we begin", "turn": 2}, "second": QUOTE}
    assert lesson.reply(survey={"contradictions": [internal, mine]}) == "no_gap"
    assert "disagrees with itself" in seen(lesson) and "I said “Where shall we begin”" in seen(lesson)
    assert outcomes(lesson) == ["target_finding", "agent_correction"]


def test_k10_a_reconciled_conflict_goes_back_without_a_quote_and_is_not_asked_again():
    lesson = lesson_at("conflict")
    assert lesson.reply(reconciled=True, other_intent=ELSEWHERE, **SETTLES) == "coverage"
    assert QUOTE["text"] not in seen(lesson)
    assert lesson.clash() == "coverage"


def test_k11_an_unreconciled_conflict_is_resolved_only_by_material():
    lesson = lesson_at("conflict")
    read = lesson.says()
    lesson.refuses("K22", read | {"settled": True})
    lesson.send(read)
    assert (lesson.carry_on(), outcomes(lesson)) == ("coverage", ["unsettled"])
    assert QUOTE["text"] not in seen(lesson)
    lesson = lesson_at("resolve")
    assert lesson.state.question.quote.text == QUOTE["text"]
    lesson.reply(applied=True)
    assert outcomes(lesson) == ["resolved_after_disclosure"]


def test_k12_a_due_edge_displaces_a_chosen_aspect_which_is_offered_again():
    lesson = lesson_at("start")
    assert lesson.reply(aspect=CAUSE["name"], survey={"edges": [EDGE], "aspects": []}) == "edge"
    assert lesson.reply(reached=True) == "coverage"
    assert lesson.gate.options[0].label == CAUSE["name"]


def test_k13_an_edge_is_asked_once_and_only_as_the_sole_candidate():
    assert Lesson("predict", aspects=[CAUSE], edges=[EDGE, OTHER_EDGE]).gate.kind == "start"
    assert Lesson("predict", edges=[EDGE, OTHER_EDGE]).gate.kind == "no_gap"
    lesson = lesson_at("reveal")
    assert lesson.reply(survey={"edges": [EDGE]}) == "coverage"
    assert lesson.reply(verdict="complete", survey={"edges": [EDGE]}) == "coverage"


@pytest.mark.parametrize("kind", ["edge", "cue"])
def test_k14_reaching_the_edge_goes_back_and_explains_afterwards(kind):
    lesson = lesson_at(kind)
    assert lesson.reply(reached=True, wants_hint=True, other_intent=ELSEWHERE) == "coverage"
    assert EDGE["description"] in seen(lesson)


@pytest.mark.parametrize("kind", ["edge", "cue"])
def test_k15_a_hint_request_gets_a_cue(kind):
    assert lesson_at(kind).reply(wants_hint=True, other_intent=ELSEWHERE, quote=QUOTE) == "cue"
    lesson = lesson_at("probe")
    lesson.refuses("K15", lesson.from_user("hint"))


@pytest.mark.parametrize("kind", ["edge", "cue"])
def test_k16_a_miss_goes_straight_to_reveal_with_a_quote(kind):
    lesson = lesson_at(kind)
    read = lesson.says()
    lesson.refuses("K22", read)
    lesson.send(read | {"quote": QUOTE | {"rival": "only the first"}, "objection": OBJECTION})
    assert lesson.carry_on() == "reveal"
    assert QUOTE["text"] in seen(lesson) and "only the first" in seen(lesson)


movable = pytest.mark.parametrize("kind", ["edge", "cue", "probe", "reveal", "conflict", "resolve"])


@movable
def test_k17_another_intent_moves_before_any_objection_or_quote(kind):
    lesson = lesson_at(kind)
    assert lesson.reply(other_intent=ELSEWHERE, objection=OBJECTION, **SETTLES) == "no_gap"
    assert lesson.state.current == "explain"
    assert "From “always”" in seen(lesson) and QUOTE["text"] not in seen(lesson)


def test_k17_with_no_task_for_the_intent_pick_must_offer_it():
    lesson = lesson_at("probe")
    lesson.send(lesson.says() | {"other_intent": ELSEWHERE | {"intent": "approval"}})
    lesson.agent("survey")
    lesson.refuses("K17", {"type": "ask", "text": "This?"})
    lesson.agent("ask", text="This?", entries=[{"label": "sign off", "intent": "approval", "anchor": "A"}])
    assert lesson.gate.kind == "pick"


@movable
@pytest.mark.parametrize("picked", [True, False])
def test_k18_rejecting_a_move_rereads_the_answer_at_its_gate(kind, picked):
    lesson = lesson_at(kind)
    read = lesson.says()
    lesson.send(read | {"other_intent": ELSEWHERE})
    lesson.carry_on()
    if picked:
        lesson.types("back")
    else:
        lesson.send(lesson.says("no, I meant the first") | {"rejects_move": True})
    assert (lesson.state.question.kind, lesson.state.current) == (kind, "predict")
    lesson.refuses("K18", read | {"other_intent": ELSEWHERE})
    lesson.send(read | {"reached": True})
    assert lesson.carry_on() == "coverage"
    assert lesson.task["moves"] == [{"intent": "rationale", "from": "always", "rejected": True}]


def test_k18_only_the_very_next_turn_can_reject():
    lesson = lesson_at("probe")
    lesson.reply(other_intent=ELSEWHERE)
    lesson.reply()
    lesson.refuses("K18", lesson.from_user("reject_move"))
    lesson.refuses("K18", lesson.says() | {"rejects_move": True})


def test_k19_a_probe_never_leads_straight_to_a_correction():
    lesson = lesson_at("probe")
    read = lesson.says()
    lesson.refuses("K19", read | STANDS)
    lesson.refuses("K22", read | {"objection": OBJECTION | {"quote": {"text": "trust me"}}})
    lesson.send(read | {"objection": OBJECTION})
    assert lesson.carry_on() == "why"
    assert QUOTE["text"] not in seen(lesson) and OBJECTION["reason"] not in seen(lesson)


@pytest.mark.parametrize("kind", ["probe", "reveal", "resolve"])
def test_k20_a_standing_objection_quotes_and_asks_again_and_a_defeated_one_does_not(kind):
    lesson = lesson_at(kind)
    lesson.reply(objection=OBJECTION)
    read = lesson.says()
    lesson.refuses("K22", read | STANDS | {"quote": None})
    lesson.refuses("K20", read | STANDS | {"correction": None})
    lesson.send(read | STANDS)
    assert lesson.carry_on() == kind
    assert f"{QUOTE['text']}”\nCorrection: Not on a timeout." in seen(lesson)
    lesson.reply(objection=OBJECTION)
    assert lesson.reply(quote=QUOTE) == "coverage"
    assert QUOTE["text"] not in seen(lesson)


@every_gate
def test_k21_a_proposal_is_stored_and_changes_no_task(kind):
    lesson = lesson_at(kind)
    tasks = lesson.trace.data["tasks"]
    assert lesson.reply(verdict="propose", reached=True) == ("coverage" if kind == "edge" else kind)
    assert lesson.trace.data["tasks"] == tasks
    assert [proposal["words"] for proposal in lesson.trace.data["proposals"]] == [CLAIM]


def test_k22_a_quote_is_verbatim_from_the_target_or_a_cited_source_just_read():
    lesson = lesson_at("edge")
    source = {"source": "spec.md", "text": "Timeouts are final."}
    stale = lesson.agent("note", by="tool", **source).number
    read = lesson.says("see spec.md")
    fresh, mine = (lesson.agent("note", by=by, **source).number for by in ("tool", "agent"))
    quote = {"text": "Timeouts are final", "turn": fresh, "cited_in": read["cites"]}
    lesson.refuses("K22", read | {"quote": {"text": QUOTE["text"].lower()}})
    lesson.refuses("C4", read | {"quote": quote | {"turn": mine}})
    lesson.refuses(
        "K22", read | {"quote": quote | {"turn": lesson.agent("note", by="peer", **source).number}}
    )
    for fault in ({"turn": stale}, {"cited_in": None}, {"cited_in": 1}, {"cited_in": mine}, {"text": "no"}):
        lesson.refuses("K22", read | {"quote": quote | fault})
    lesson.send(read | {"quote": quote})
    lesson.refuses("K22", {"type": "survey", "contradictions": [against_target(read["cites"])]})
    lesson.carry_on()
    assert "spec.md says: “Timeouts are final”" in lesson.gate.shows


def test_k23_an_edge_is_not_named_before_it_is_reached_or_revealed():
    lesson = lesson_at("edge")
    assert lesson.gate.shows == ()
    assert EDGE["description"] not in seen(lesson) + str(lesson.trace)
    lesson.types("hint")
    lesson.agent("survey", edges=[])
    lesson.refuses("K23", {"type": "ask", "text": "Remember: Timeouts fail  at once!"})
    lesson.refuses("K23", {"type": "ask", "text": "Think.", "context": "Look at the last line."})
    lesson.carry_on()
    assert lesson.gate.shows == ()
    assert lesson.reply(quote=QUOTE) == "reveal"
    assert EDGE["description"] in seen(lesson)


@pytest.mark.parametrize(
    ("kind", "readings", "expected"),
    [
        ("edge", [{"reached": True}], [(EDGE["description"], "unaided")]),
        ("cue", [{"reached": True}], [(EDGE["description"], "after_cue")]),
        ("cue", [{"verdict": "propose"}, {"reached": True}], [(EDGE["description"], "after_cue")]),
        ("reveal", [{"applied": True, "reached": True}], [(EDGE["description"], "after_disclosure")]),
        ("reveal", [{}], []),
        ("probe", [{"applied": True, "reached": True}], []),
        ("why", [{"applied": True}], []),
        ("why", [STANDS, {"applied": True}], [(CAUSE["name"], "after_disclosure")]),
        ("why", [STANDS, {}], []),
    ],
)
def test_k24_what_counts_as_shown(kind, readings, expected):
    lesson = lesson_at(kind)
    for reading in readings:
        lesson.reply(**reading)
    assert shown(lesson) == expected


@every_gate
def test_k25_completion_closes_a_task_only_at_no_gap_or_coverage(kind):
    lesson, closes = lesson_at(kind), kind in ("no_gap", "coverage")
    if not closes:
        lesson.refuses("K25", lesson.from_user("complete"))
    lesson.reply(verdict="complete", quote=QUOTE)
    assert any(task["closed"] for task in lesson.trace.data["tasks"]) == closes


def test_a_choice_must_fit_the_gate():
    lesson = Lesson()
    lesson.refuses("form", lesson.from_user("choose", aspect="scope"))
    lesson = lesson_at("start")
    lesson.refuses("form", lesson.from_user("choose", entries=["explain"]))
    lesson.refuses("K6", lesson.from_user("choose", aspect="never offered"))


def test_wording_must_fit_the_gate():
    lesson = Lesson()
    lesson.send(lesson.says())
    lesson.refuses("form", {"type": "ask", "text": "Or?", "entries": [ENTRIES[0] | {"label": "changed"}]})
    lesson = lesson_at("conflict")
    lesson.send(lesson.says() | SETTLES)
    lesson.agent("survey")
    lesson.refuses("form", {"type": "ask", "text": "And now?"})
    lesson.refuses("form", {"type": "ask", "text": "And now?", "context": "It says so.", "entries": ENTRIES})


def test_k7_an_aspect_cannot_become_an_edge():
    lesson = lesson_at("start")
    lesson.send(lesson.says())
    lesson.refuses("K7", {"type": "survey", "edges": [EDGE | {"description": CAUSE["name"]}]})


def test_k9_the_agent_cannot_set_its_own_words_against_the_users():
    lesson = lesson_at("probe")
    read = lesson.says()
    lesson.send(read)
    mine = against_target(read["cites"]) | {"second": {"text": "Where shall we begin", "turn": 2}}
    lesson.refuses("K9", {"type": "survey", "contradictions": [mine]})


def test_k17_a_move_names_another_intent_and_the_words_that_show_it():
    lesson = lesson_at("probe")
    read = lesson.says()
    lesson.refuses("K17", read | {"other_intent": ELSEWHERE | {"intent": "impact"}})
    lesson.refuses("K22", read | {"other_intent": ELSEWHERE | {"inferred_from": "their tone"}})
