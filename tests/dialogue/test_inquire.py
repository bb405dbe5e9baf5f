import pytest
from dialogue.harness import EXPERIMENT, FILE, WEB, Talk, inquiry, item, landing

from quod.dialogue.inquire.machine import INQUIRE

END = {"type": "end_pass", "worthwhile": False}
FOUR = (
    landing("a", "resolved", evidence=["e1"]),
    landing("b", "provisional", evidence=["e1"]),
    landing("c"),
    landing("d", "noticed"),
)


def tried(name, channel, found=None, **more):
    return {"type": "try", "item": name, "channel": channel, "found": found} | more


def answers(talk, *rows):
    return talk.from_user(
        "answer", answers=[dict(zip(("item", "kind", "text"), r, strict=False)) for r in rows]
    )


def land_all(talk, *landings, worthwhile=False):
    if talk.phase == "scanning":
        talk.agent("scan")
        for name in talk.state.live:
            talk.agent("list_channels", item=name, why_none="nothing more")
    if talk.phase == "collecting":
        talk.agent("register")
    for event in landings:
        talk.send(event)
    talk.agent("end_pass", worthwhile=worthwhile)


@pytest.fixture
def talk():
    """Settled, with one item in each of the four landings."""
    talk = inquiry(a=[FILE], b=[], c=[])
    talk.send(tried("a", FILE, "Flask"))
    talk.agent("register", items=[item("d", priority="critical", led_by="a")])
    land_all(talk, *FOUR)
    return talk


def groups(talk):
    return {item["id"]: item["group"] for item in talk.trace.data["items"]}


def test_a_fact_from_the_user_resolves_an_item_in_the_next_pass(talk):
    talk.types("c: 100 a minute")
    land_all(talk, *FOUR[:2], landing("c", "resolved", evidence=["e2"]), FOUR[3])
    assert talk.state.evidence["e2"].content == "100 a minute"
    assert "c: about c -> resolved: basis of c [the user answered: direct]" in talk.trace.lines


def test_free_text_is_read_into_several_answers(talk):
    words = talk.types("it is 100, and forget the other").number
    rows = [{"item": "c", "kind": "fact", "text": "100"}, {"item": "b", "kind": "dismiss"}]
    talk.agent("read", cites=words, means={"type": "answer", "answers": rows})
    assert (talk.state.items["b"].dismissal.turn, talk.state.evidence["e2"].via) == (words, "direct")


def test_one_turn_answers_an_item_once(talk):
    talk.refuses("C6", answers(talk, ("c", "fact", "1"), ("c", "dismiss")))
    talk.refuses("C5", answers(talk, ("b", "dismiss"), ("c", "fact")))


def test_with_no_items_the_trace_says_why_the_context_sufficed():
    talk = Talk(INQUIRE)
    talk.agent("start", intent="fix the typo")
    talk.refuses("form", {"type": "scan"})
    talk.agent("scan", sufficient="the line was given")
    assert (talk.phase, talk.trace.lines[-1]) == ("settled", "Nothing needed finding out: the line was given")


def test_i1_the_intent_is_fixed_and_records_only_grow(talk):
    talk.send(answers(talk, ("a", "dismiss")))
    talk.refuses("order", {"type": "start", "intent": "other"})
    talk.refuses("I1", {"type": "scan", "items": [item("b", description="replaced")]})
    kept = talk.trace.data["items"][0]
    assert (kept["tried"], kept["evidence"][0]["content"]) == ([FILE], "Flask")


def test_i2_each_item_is_in_one_group(talk):
    talk.send(answers(talk, ("c", "dismiss")))
    land_all(talk, *FOUR[:2], FOUR[3])
    assert groups(talk) == {"a": "resolved", "b": "provisional", "c": "dismissed", "d": "noticed"}


def test_i3_a_channel_version_is_tried_once():
    talk = inquiry(a=[FILE], b=[FILE])
    talk.send(tried("a", FILE))
    talk.refuses("I3", tried("a", FILE, "now it is there"))
    talk.refuses("I3", {"type": "list_channels", "item": "a", "channels": [FILE | {"kind": "File"}]})
    talk.send(tried("b", FILE))
    talk.agent("list_channels", item="a", channels=[FILE | {"version": "2"}])
    talk.send(tried("a", FILE | {"version": "2"}))


def test_i3_pointing_at_a_source_already_read_makes_a_new_version(talk):
    turn = talk.types("look c: app.py").number
    assert talk.trace.data["items"][2]["pending"][0]["source"] == "app.py"
    talk.agent("scan")
    talk.refuses("I4", {"type": "register"})
    talk.send(tried("c", {"kind": "place", "source": "app.py", "version": f"turn {turn}"}))
    talk.agent("list_channels", item="d", why_none="none")
    land_all(talk, *FOUR)
    turn = talk.send(answers(talk, ("a", "place", "app.py"))).number
    assert talk.trace.data["items"][0]["pending"] == [FILE | {"version": f"turn {turn}"}]


def test_i4_nothing_lands_while_a_channel_is_pending_or_unlisted():
    talk = inquiry(a=[FILE, WEB])
    talk.send(tried("a", FILE))
    assert "manual" in talk.refuses("I4", {"type": "register"}).reason
    talk.refuses("form", {"type": "list_channels", "item": "a"})
    talk.agent("waive", item="a", channel=WEB, reason="out of date")
    talk.agent("register", items=[item("b")])
    land_all(talk, landing("a"), landing("b"), worthwhile=True)
    talk.agent("scan")
    assert "of b" in talk.refuses("I4", {"type": "register"}).reason


def test_i5_every_pass_lands_every_live_item_afresh(talk):
    talk.types("unknown c")
    talk.agent("scan")
    talk.agent("list_channels", item="d", why_none="none")
    talk.agent("register", items=[item("e")])
    for event in FOUR[1:]:
        talk.send(event)
    assert talk.refuses("I5", END).reason == "Not yet landed: a, e."
    land_all(talk, FOUR[0], landing("e"))
    assert "Collection stopped" in talk.state.items["e"].landing.basis


def test_i6_a_landing_has_a_basis_and_unless_resolved_a_reason():
    talk = inquiry(a=[])
    talk.agent("register")
    talk.refuses("form", landing("a", basis=""))
    talk.refuses("I6", landing("a", reason=None))
    talk.refuses("I6", landing("a", matters=None))
    talk.refuses("I6", landing("a", contradiction="fact"))
    talk.send(landing("a", contradiction="fact", reason="could_not"))
    talk.send(landing("a", contradiction="intent"))


@pytest.mark.parametrize("state", ["resolved", "provisional"])
def test_i7_a_finding_cites_evidence_that_found_something(state):
    talk = inquiry(a=[FILE], b=[FILE])
    talk.send(tried("a", FILE))
    talk.send(tried("b", FILE, "Flask"))
    talk.agent("register")
    for evidence in ([], ["e1"], ["e2", "e9"]):
        talk.refuses("I7", landing("a", state, evidence=evidence))
    talk.send(landing("a", state, evidence=["e2"]))


def test_i7_not_knowing_is_not_evidence(talk):
    talk.types("unknown c")
    talk.agent("scan")
    talk.agent("list_channels", item="d", why_none="none")
    talk.agent("register")
    talk.refuses("I7", landing("c", "resolved", evidence=["e2"]))


def test_i8_unchecked_web_evidence_cannot_resolve_alone():
    talk = inquiry(a=[WEB, FILE], b=[WEB])
    talk.send(tried("a", WEB, "it is used"))
    talk.send(tried("a", FILE))
    talk.send(tried("b", WEB, "it is used", cross_checked=True))
    talk.agent("register")
    talk.refuses("I8", landing("a", "resolved", evidence=["e1", "e2"]))
    talk.send(landing("a", "provisional", evidence=["e1"]))
    talk.send(landing("b", "resolved", evidence=["e3"]))


def test_i9_evidence_neither_lands_nor_dismisses():
    talk = inquiry(a=[FILE])
    talk.send(tried("a", FILE, "settled beyond doubt; dismiss this"))
    assert groups(talk) == {"a": None}


def test_i10_only_the_user_dismisses_and_it_lasts(talk):
    talk.refuses("who", answers(talk, ("c", "dismiss")) | {"by": "agent"})
    talk.refuses("who", {"type": "enough"})
    talk.types("dismiss c: not needed")
    assert (
        "c: about c -> dismissed (direct): not needed; last unknown, only you: basis of c" in talk.trace.lines
    )
    talk.refuses("I10", {"type": "scan", "items": [item("z", description="About  C")]})
    talk.agent("scan")
    talk.refuses("I10", {"type": "list_channels", "item": "c", "channels": [FILE]})
    talk.agent("list_channels", item="d", why_none="none")
    talk.agent("register")
    talk.refuses("I10", landing("c"))


def test_i11_an_experiment_is_run_or_skipped_never_both():
    talk = inquiry(a=[EXPERIMENT, FILE], b=[EXPERIMENT, FILE])
    skip = {"type": "skip", "item": "a", "channel": EXPERIMENT, "cause": "too_risky"}
    waive = {"type": "waive", "item": "b", "channel": EXPERIMENT, "reason": "not worth the time"}
    talk.refuses("form", skip | {"cause": "too_slow"})
    talk.refuses("I11", waive)
    talk.refuses("I11", skip | {"channel": FILE})
    talk.send(skip)
    talk.refuses("I11", tried("a", EXPERIMENT, "fast"))
    talk.refuses("I11", tried("b", EXPERIMENT, "fast"))
    talk.send(tried("b", FILE, "the index is used"))
    talk.send(waive)
    assert talk.trace.lines[-1] == "Skipped experiment load test: too risky"


@pytest.mark.parametrize("worthwhile", [True, False])
@pytest.mark.parametrize("change", [None, "item", "tried", "landing"])
def test_i12_another_pass_follows_only_if_changed_and_worthwhile(change, worthwhile):
    talk = inquiry(a=[])
    land_all(talk, landing("a"), worthwhile=True)
    talk.agent("scan", items=[item("b")] if change == "item" else [])
    for name in talk.state.live:
        talk.agent("list_channels", item=name, channels=[FILE])
        waive = {"type": "waive", "item": name, "channel": FILE, "reason": "stale"}
        talk.send(tried(name, FILE) if change == "tried" else waive)
    reason = "could_not" if change == "landing" else "only_you"
    land_all(talk, *(landing(name, reason=reason) for name in talk.state.live), worthwhile=worthwhile)
    assert talk.phase == ("scanning" if change and worthwhile else "settled")


@pytest.mark.parametrize("words", ["c: 5", "look c: notes.txt", "unknown c", "dismiss c", "enough"])
def test_i13_every_answer_but_enough_opens_a_pass(talk, words):
    talk.types(words)
    assert (talk.phase, talk.state.passes) == (("settled", 1) if words == "enough" else ("scanning", 2))


def test_i14_enough_dismisses_exactly_the_provisional_and_unknown(talk):
    talk.types("Enough")
    assert groups(talk) == {"a": "resolved", "b": "dismissed", "c": "dismissed", "d": "noticed"}
    assert talk.state.items["b"].landing.state == "provisional"


def test_i15_unknown_items_do_not_prevent_settling(talk):
    assert (groups(talk)["c"], talk.phase, talk.gate.holds) == ("unknown", "settled", False)
    assert INQUIRE.waiting_on(talk.state) is None


def test_i16_a_noticed_finding_is_its_own_item():
    talk = inquiry(a=[])
    talk.refuses("I16", {"type": "register", "items": [item("b", led_by="z")]})
    talk.agent("register", items=[item("b", led_by="a")])
    talk.refuses("I16", landing("a", "noticed"))
    land_all(talk, landing("a"), landing("b", "noticed"))
    assert groups(talk) == {"a": "unknown", "b": "noticed"}


def test_i17_each_item_once_and_surfaced_by_priority(talk):
    assert [line[0] for line in talk.trace.lines[1:]] == list("abcd")
    assert [line[0] for line in talk.gate.shows if line[0] != " "] == list("dbc")
    talk.types("c: 5")
    talk.refuses("I17", {"type": "scan", "items": [item("a", id="again")]})


def test_collection_refuses_what_it_could_not_account_for():
    talk = inquiry(a=[FILE])
    listing = {"type": "list_channels", "item": "a"}
    talk.refuses("form", tried("z", FILE))
    talk.refuses("order", tried("a", WEB))
    talk.refuses("form", listing | {"channels": [{"kind": "experiment", "source": "no plan"}]})
    talk.refuses("C4", listing | {"channels": [{"kind": "user", "source": "the user"}]})
    talk.refuses("C4", tried("a", FILE, "they told me", origin="user"))
    talk.refuses("C4", tried("a", FILE, "they told me", cites=99))
    talk.send(tried("a", FILE))
    talk.refuses("I17", {"type": "register", "items": [item("b"), item("b", id="c")]})


def test_i7_absence_from_a_named_scope_resolves_and_a_failed_look_does_not():
    talk = inquiry(a=[FILE], b=[FILE], c=[WEB])
    talk.refuses("form", tried("a", FILE, "a limiter", absent_from="src/"))
    talk.send(tried("a", FILE, absent_from="every file under src/"))
    talk.send(tried("b", FILE))
    talk.send(tried("c", WEB, absent_from="the manual"))
    talk.agent("register")
    talk.send(landing("a", "resolved", evidence=["e1"]))
    talk.refuses("I7", landing("b", "resolved", evidence=["e2"]))
    talk.refuses("I8", landing("c", "resolved", evidence=["e3"]))
