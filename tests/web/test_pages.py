"""Each page, driven in Chromium as a user would."""

import json
import re
from pathlib import Path
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from plain_problems import BASKETS, GIVING, TIMES_MORE, numbered, write_rows
from playwright.sync_api import expect
from web.serving import CARTONS, COOKIES, MARKUP, RANGE, serving, sketch_of

from quod.forge import home
from quod.forge.choosing import drafts
from quod.forge.runs import resolution
from quod.web.solve import EXAMPLES


def solving(server, text, **more):
    return f"{server.url}/?{urlencode({'q': text, **more})}"


def press(page, name):
    with page.expect_navigation():
        page.get_by_role("button", name=name).first.click()


def answer(page, words):
    page.locator("#words").fill(words)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def lit(page):
    return "".join(page.locator("#problem .lit").all_text_contents())


def downloaded(page, name):
    with page.expect_download() as started:
        page.get_by_role("link", name=name).click()
    return Path(started.value.path())


def upload(page, server, path):
    page.goto(f"{server.url}/evaluate")
    page.get_by_label("A file of problems").set_input_files(path)
    press(page, "Evaluate")


def assert_stayed_text(page):
    assert page.locator("img, body script").count() == 0
    assert page.evaluate("window.ran") is None


def test_a_step_lights_its_words_by_pointer_and_by_keyboard(page, bare):
    page.goto(bare.url)
    page.get_by_label("A word problem").fill(BASKETS)
    page.keyboard.press("Control+Enter")
    expect(page.locator("h1")).to_have_text("Verified 39 peaches")
    assert page.locator("#problem .given").all_text_contents() == ["4", "12", "9"]
    page.wait_for_load_state()
    page.locator(".steps li").first.hover()
    assert lit(page) == "Mina has 4 baskets with 12 peaches in each"
    assert page.locator(".box.lit .head").all_text_contents() == ["4", "12", "48 peaches"]
    page.locator("h1").hover()
    assert lit(page) == ""
    page.locator(".steps li").first.focus()
    page.keyboard.press("Tab")
    assert lit(page) == "She gives 9 peaches to Joel"
    assert page.locator(".diagram .arrow").count() == 4


def test_the_downloads_are_what_the_command_gives(page, bare, tmp_path):
    text = BASKETS.replace(". ", ".\n")
    page.goto(bare.url)
    page.get_by_label("A word problem").fill(text)
    press(page, "Solve")
    saved = downloaded(page, "JSON")
    assert json.loads(saved.read_text()) == bare.json_of(
        "solve", text, "--explain", "--lean", tmp_path / "own.lean"
    )
    assert bare.run("replay", saved).returncode == 0
    assert downloaded(page, "Lean certificate").read_bytes() == (tmp_path / "own.lean").read_bytes()


def test_the_examples_show_each_status(page, bare):
    page.goto(bare.url)
    statuses = []
    for name in EXAMPLES:
        page.get_by_role("link", name=name).click()
        statuses.append(page.locator("h1 .badge").text_content())
        page.get_by_text("Edit this problem").click()
    assert statuses == ["Verified"] * 3 + ["Conditional"] + ["Refused"] * 2


def test_a_conditional_answer_is_nowhere_shown_as_verified(page, bare):
    page.goto(solving(bare, TIMES_MORE))
    assert "times more" in "".join(page.locator("#problem .assumed").all_text_contents())
    assert page.locator(".contracts .badge.conditional").count() > 0
    assert page.locator(".verified").count() == 0


def test_the_standings_look_different_without_colour(page, bare):
    page.goto(bare.url)
    signs = page.evaluate(
        """names => names.map(name => {
            const badge = document.querySelector(".badge");
            badge.className = `badge ${name}`;
            return getComputedStyle(badge, "::before").content;
        })""",
        ["candidate", "blocked", "closed", "runnable", "conditional", "verified", "resolved"],
    )
    assert len(set(signs)) == 7


def test_a_refusal_marks_the_fault_and_invents_no_evidence(page, bare):
    page.goto(solving(bare, RANGE))
    assert "".join(page.locator("#problem .fault").all_text_contents()) == "3-5"
    assert {"Contracts and stages", "Verification"} <= set(page.locator(".absent .name").all_text_contents())
    assert page.locator(".diagram, .steps, [href*=certificate], [action='/tutor']").count() == 0


def test_a_refusal_is_answered_in_place_and_only_then_stored(page, server):
    before = server.json_of("inquire", "list")
    page.goto(solving(server, CARTONS))
    expect(page.locator(".question")).to_have_text("How many eggs does a carton hold?")
    assert server.json_of("inquire", "list") == before
    answer(page, MARKUP)
    expect(page.locator("#inquiry")).to_contain_text(MARKUP)
    assert_stayed_text(page)
    answer(page, "12")
    expect(page.locator("h1")).to_have_text("Conditional 36 eggs")
    assert page.locator(".box.given .head").all_text_contents() == ["3", "12 (assumed)"]
    assert json.loads(downloaded(page, "JSON").read_text())["answer"] == "36"

    press(page, "Undo")
    expect(page.locator("#words")).to_be_focused()
    answer(page, "6")
    expect(page.locator("h1")).to_have_text("Conditional 18 eggs")

    # What was assumed stays with its problem.
    page.get_by_text("Edit this problem").click()
    page.get_by_label("A word problem").fill(CARTONS.replace("3", "5"))
    press(page, "Solve")
    expect(page.locator("h1 .badge")).to_have_text("Refused")
    assert page.locator("#assume").input_value() == ""


def test_on_a_phone_a_reply_that_is_turned_back_says_why_in_sight(page, server):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(solving(server, RANGE))
    answer(page, "9")
    expect(page.get_by_role("alert")).to_contain_text("at most 5")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    expect(page.locator("#words")).to_be_focused()
    assert "range_not_value" not in page.locator("main").inner_text()

    gate = page.locator("#inquiry [name=gate]").first.input_value()
    twice = [server.http.post(page.url, data={"gate": gate, "words": "4"}).status_code for _ in range(2)]
    assert twice[0] == twice[1] < 400


def test_on_a_phone_the_steps_are_chosen_by_buttons_and_taken_back(page, server):
    page.set_viewport_size({"width": 360, "height": 640})
    text = "A meal costs $3 and kids eat free. If 15 people came and 9 were kids, how much did they pay?"
    page.goto(solving(server, text))
    page.get_by_role("button", name="Take 9 from 15").click()
    expect(page.locator("#words")).to_be_focused()
    page.get_by_role("button", name="Multiply them").click()
    expect(page.locator("h1")).to_contain_text("Conditional $18")
    page.get_by_role("button", name="Undo").first.click()
    expect(page.get_by_role("button", name="Take 9 from 15")).to_be_visible()
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_sentence_that_was_not_read_is_mended_in_place(page, server):
    page.goto(
        solving(server, "Ana has 6 pens. Then 2 pens unto her came she whence. How many pens has she now?")
    )
    expect(page.locator("#other-ways")).to_contain_text("--model")
    unread = page.locator(".sentences li", has=page.locator(".stopped"))
    unread.get_by_text("Say it another way").click()
    unread.get_by_role("textbox").fill("She buys 2 more pens.")
    unread.get_by_role("button").click()
    expect(page.locator("h1")).to_have_text("Conditional 8 pens")


def test_a_supplied_reading_has_a_diagram_and_no_contracts(page, bare):
    page.goto(bare.url)
    page.get_by_label("A word problem").fill(GIVING)
    page.get_by_text("Add assumptions").click()
    page.get_by_label("A reading").fill(
        "left = 12 [pen] - 5 [pen] | Ana has 12 pens. She gives 5 pens\nfind left [pen] | How many pens"
    )
    press(page, "Solve")
    expect(page.locator(".box .head")).to_have_text(["12", "5", "7 pens"])
    assert "Contracts and stages" in page.locator(".absent .name").all_text_contents()
    assert json.loads(downloaded(page, "JSON").read_text())["supplied"]["reading"].startswith("left =")


def test_markup_in_a_problem_stays_text(page, bare):
    text = f"Ana has 12 🖊 pens. {MARKUP} How many pens are left?"
    page.goto(bare.url)
    page.get_by_label("A word problem").fill(text)
    press(page, "Solve")
    assert page.locator("#problem").text_content() == page.locator("#q").input_value() == text
    assert_stayed_text(page)
    page.goto(solving(bare, GIVING, assume=f'"{MARKUP}" means "x"'))
    expect(page.get_by_role("alert")).to_contain_text("is not in the problem")
    assert page.locator("#q").input_value() == GIVING
    assert_stayed_text(page)


def test_evaluate_lists_where_the_key_disagrees(page, bare):
    rows = [
        {"id": "right", "question": GIVING, "answer": 7},
        {"id": MARKUP, "question": BASKETS, "answer": 41},
        {"id": "range", "question": RANGE, "answer": 8},
        {"id": "unreadable", "question": GIVING, "answer": "lots"},
    ]
    upload(page, bare, write_rows(bare.folder / "key.jsonl", rows))
    expect(page.locator(".count")).to_have_text(["1", "1", "0", "1", "1"])
    expect(page.locator(".versus dd")).to_have_text(["41", "39 peaches"])
    expect(page.locator("#headline")).to_contain_text("1 unread, 1 unchecked, 1 to fix")
    expect(page.locator("#mend li")).to_contain_text("The answer 'lots' is not a number")
    expect(page.locator("#unchecked li")).to_contain_text("This is a range")
    assert Axe().run(page).violations_count == 0
    assert_stayed_text(page)
    assert json.loads(downloaded(page, "JSON").read_text()) == bare.json_of("eval", "key.jsonl")
    page.get_by_role("link", name="Mend line 3").click()
    expect(page.locator("#problem")).to_have_text(RANGE)


def test_evaluate_takes_a_pasted_worksheet(page, bare):
    for pasted in (f"1. {GIVING}\nAnswer: 7 pens", f"Question\tAnswer\n{GIVING}\t7"):
        page.goto(f"{bare.url}/evaluate")
        page.get_by_label("Or paste a worksheet").fill(pasted)
        press(page, "Evaluate")
        expect(page.locator("#headline")).to_contain_text("1 in agreement")


def test_check_marks_the_line_and_the_tutor_starts_there(page, bare):
    page.goto(f"{bare.url}/check")
    page.get_by_label("The problem").fill(BASKETS)
    page.get_by_label("The working").fill(f"{MARKUP}\n4 x 12 = 48\nso 48 - 9 = 38 are left")
    press(page, "Check")
    expect(page.locator("h1")).to_have_text("Wrong The first error is on line 3")
    expect(page.locator(".marked mark")).to_have_text("48 - 9 = 38")
    assert_stayed_text(page)
    assert Axe().run(page).violations_count == 0
    press(page, "Tutor me")
    press(page, "go on from line 3")
    for words in ("what?", "39"):
        page.locator("#words").fill(words)
        press(page, "Answer")
    expect(page.locator(".exchanges")).to_contain_text("I cannot answer questions")


def test_evaluate_shows_progress_and_can_be_stopped(page, bare, tmp_path):
    upload(page, bare, write_rows(tmp_path / "long.jsonl", numbered(30_000)))
    done = page.locator("#done")
    expect(done).not_to_have_text(done.text_content())
    assert Axe().run(page).violations_count == 0
    page.route("**/progress", lambda route: route.abort())
    expect(page.get_by_role("alert")).to_contain_text("not answering")
    page.unroute("**/progress")
    expect(page.locator("#lost")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("alert")).to_contain_text("of 30000 rows")


def test_evaluate_asks_for_a_column_that_it_cannot_find(page, bare, tmp_path):
    (path := tmp_path / "key.csv").write_text(f"Question;Key\r\n{GIVING};7\r\n", "utf-8-sig")
    upload(page, bare, path)
    expect(page.get_by_role("alert")).to_have_text(re.compile(r"^key.csv, line 2: .* as the answer column"))
    page.get_by_label("Answer column").fill("key")
    page.get_by_label("A file of problems").set_input_files(path)
    press(page, "Evaluate")
    expect(page.locator(".count")).to_have_text(["1", "0", "0", "0", "0"])


def test_compiled_proved_and_resolved_are_three_things(page, forge):
    page.goto(f"{forge.url}/forge")
    assert [facts.locator(".badge").all_text_contents() for facts in page.locator(".facts").all()] == [
        ["Compiled", "Proved", "No answer yet"],
        ["Compiled", "Rejected", "No answer yet"],
        ["Compiled", "Disproved", "Yes, resolved"],
    ]
    page.get_by_role("link", name="Squares and cubes").click()
    expect(page.locator("#asked pre")).to_contain_text("a ^ 2 ≠ b ^ 3 + 1")
    expect(page.locator("#proved h2")).to_have_text("What the result states")
    expect(page.locator("#proved .differs")).to_have_text("0")
    page.get_by_role("link", name="Slot 2: ").click()
    expect(page.locator("main")).to_contain_text(MARKUP)
    assert_stayed_text(page)

    page.goto(f"{forge.url}/forge")
    page.get_by_label("Search the findings").fill("disproved square")
    press(page, "Search")
    page.get_by_role("link", name="slot 3").click()
    expect(page.locator("#proved pre.verified")).to_have_text("theorem small : ¬ ∀ n : Nat, n * n < 50")
    expect(page.locator("main")).to_contain_text("Eight squared is 64")
    page.get_by_role("button", name="Tutor me").click(timeout=120_000)
    expect(page.locator(".question")).to_contain_text("What would you like to be able to do?")


def test_a_question_answered_no_never_reads_as_plainly_proved(lean, page, tmp_path):
    workspace = home.init(tmp_path)[0]
    claim = "theorem t : answer(sorry) ↔ ∀ n : Nat, n < 5 := by sorry"
    drafts.from_template(workspace, "Small", statement="Is every number small?", lean=claim)
    with serving(tmp_path) as server:
        server.json_of("forge", "submit", "sketches/slot1_small.txt")
        server.json_of("forge", "fetch")
        page.context.add_cookies(COOKIES)
        page.goto(f"{server.url}/forge")
        expect(page.locator(".facts .badge.negated")).to_have_text("Proved: False")


def test_the_gate_judges_a_sketch_as_it_is_typed(page, server):
    page.goto(f"{server.url}/forge/sketch")
    verdict, editor = page.locator("#gate"), page.get_by_label("The sketch")
    expect(verdict).to_contain_text("Passes")
    editor.focus()
    page.keyboard.press("Control+End")
    page.keyboard.type("Proof strategy: use induction on n.")
    expect(verdict).to_contain_text("Refused, C4")
    expect(verdict.locator("pre")).to_have_text("Proof strategy: use induction on n.")
    text = sketch_of("Marked up", f"Every {MARKUP} is even.", "theorem t (n : Nat) : n % 2 = 0 := by sorry")
    editor.fill(text)
    expect(verdict).to_contain_text("onerror")
    assert_stayed_text(page)
    press(page, "Save")
    expect(page.locator("#saved")).to_contain_text("Saved as sketches/slot1_marked_up.txt")
    assert (server.folder / "sketches/slot1_marked_up.txt").read_bytes() == text.encode()
    assert editor.input_value() == text
    assert_stayed_text(page)


def test_the_editor_keeps_its_text_and_promises_only_what_submit_will_take(page, tmp_path):
    with serving(home.init(tmp_path)[0].root) as server:
        page.context.add_cookies(COOKIES)
        page.goto(f"{server.url}/forge/sketch")
        verdict, editor = page.locator("#gate"), page.get_by_label("The sketch")
        text = sketch_of("Evens", "Every number is even.", "theorem t (n : Nat) : n % 2 = 0 := by sorry")
        page.route("**/forge/sketch", lambda route: None)  # the gate does not answer
        editor.fill(text + "Hint: parity.")
        assert "Passes" not in verdict.inner_text()
        page.unroute_all(behavior="ignoreErrors")
        page.reload()
        expect(editor).to_have_value(text + "Hint: parity.")
        expect(verdict).to_contain_text("Refused, C4")
        press(page, "Save")
        expect(page.locator("#saved")).to_contain_text("cannot be sent")
        editor.fill(text)
        press(page, "Replace the draft")
        expect(page.locator("#saved")).to_contain_text("Send it with mk submit sketches/slot1_evens.txt")
        server.json_of("forge", "submit", "sketches/slot1_evens.txt")
        page.reload()
        expect(page.locator("#saved")).to_contain_text("Duplicate")
        page.goto(f"{server.url}/forge/sketch")
        expect(editor).to_have_value(re.compile("Goldbach"))


def test_drafts_are_filtered_sent_and_compared(lean, page, tmp_path):
    workspace = home.init(tmp_path)[0]
    (tmp_path / "home/.config/quod").mkdir(parents=True)
    (tmp_path / "home/.config/quod/provers.toml").write_text('[idle]\ncommand = "true"')
    for name, claim in {"Sums": "2 + 2 = answer(sorry)", "Squares": "∀ n : Nat, n * n ≠ 49"}.items():
        drafts.from_template(workspace, name, statement="It holds.", lean=f"theorem t : {claim} := by sorry")
    with serving(tmp_path) as server:
        page.context.add_cookies(COOKIES)
        page.goto(f"{server.url}/forge")
        page.get_by_role("link", name="2 drafts").click()
        page.get_by_label("Asks for").select_option("A proof")
        press(page, "Filter")
        expect(page.locator(".rows .title")).to_have_text(["Squares"])
        page.get_by_label("Choose Squares").check()
        page.get_by_label("Prover").select_option("idle")
        page.get_by_label("Attempts").fill("2")
        press(page, "Submit the chosen")
        expect(page.locator("#sent")).to_contain_text("Slots 2, 3, to idle")
        server.json_of("forge", "fetch", "--wait")
        server.json_of("forge", "submit", "sketches/slot2_squares.txt")
        server.json_of("forge", "fetch")
        resolution.record_answer(workspace, 4, False, "I meant cubes.")
        page.goto(f"{server.url}/forge/slots/2")
        expect(page.locator(".explained .badge").first).to_have_text("No result came")
        expect(page.locator("#attempts tbody a")).to_have_text(["4", "3", "2"])
        page.get_by_role("link", name="4", exact=True).click()
        expect(page.locator(".explained .badge").last).to_have_text("No, not resolved")
        expect(page.locator("main strong")).to_have_text("no, this does not resolve the gap")


def test_a_hit_leads_to_its_page_and_a_rejected_proof_is_not_called_audited(page, forge):
    page.goto(f"{forge.url}/forge?words=cubes")
    hits = page.locator("h2:text('Findings') + ul")
    expect(hits.locator(".title").first).to_have_text("cubes")
    assert set(hits.locator(".badge").all_text_contents()) == {"From a rejected result"}
    hits.locator(".title").first.click()
    assert page.url.endswith("/forge/slots/2")


def test_a_gate_is_answered_as_the_user(page, server):
    run = server.gap_run(f"Was {MARKUP} tried?")
    page.goto(f"{server.url}/dialogues")
    page.locator(f"[href='/dialogues/{run}']").click()
    expect(page.locator(".question")).to_contain_text(MARKUP)
    press(page, "address")
    expect(page.get_by_role("alert")).to_contain_text("First write what should be done")
    page.locator("#words").fill(MARKUP)
    press(page, "address")
    expect(page.locator("#now")).to_contain_text("Waiting for the agent")
    server.run("gap", "send", run, json.dumps({"type": "adjust", "adjustment": "Restore it first."}))
    page.reload()
    expect(page.locator("#trace")).to_contain_text(f"addressed (direct): “{MARKUP}”")
    assert_stayed_text(page)


def test_an_answer_to_a_gate_that_has_closed_is_refused_and_kept(page, server):
    run = server.gap_run()
    page.goto(f"{server.url}/dialogues/{run}")
    server.run("gap", "answer", run, "--gate", 1, "dismiss")
    answer(page, "I restored it on Monday")
    expect(page.get_by_role("alert")).to_contain_text("answered after this page was loaded")
    expect(page.locator("#now")).to_contain_text("I restored it on Monday")


def test_the_tutor_gives_nothing_away_and_ends_with_a_trace(page, bare):
    page.goto(solving(bare, BASKETS))
    press(page, "Tutor me")
    press(page, "one step at a time")
    answer(page, "47")
    assert not re.search(r"\b(48|39)\b", page.content())
    answer(page, "48")
    answer(page, "39")
    press(page, "close this task")
    expect(page.locator("#trace")).to_contain_text("Verified: the user closed every task")
    expect(page.locator(".yours p")).to_have_text(["1", "47", "48", "39", "done"])


def test_solving_needs_no_script(browser, bare):
    with browser.new_context(java_script_enabled=False) as context:
        context.new_page().goto(f"{bare.url}/?token={bare.token}")
        page = context.new_page()
        page.goto(solving(bare, RANGE))
        answer(page, "4")
        assert page.locator("h1").text_content() == "Conditional 8 pens"


@pytest.mark.parametrize(("width", "scheme"), [(1200, "light"), (320, "dark")])
def test_every_page_is_accessible_and_fits(page, bare, forge, width, scheme):
    rows = [{"question": text, "answer": 1} for text in (BASKETS, TIMES_MORE, RANGE)] + [{"answer": 1}]
    key = "".join(json.dumps(row) + "\n" for row in rows)
    report = forge.http.post("/evaluate", files={"file": ("key.jsonl", key)}).headers["location"]
    lesson = forge.http.post("/tutor", data={"q": BASKETS}).headers["location"]
    forge.http.post(lesson, data={"gate": 1, "words": "1"})
    paths = ["/", "/evaluate", report, "/forge", "/forge?words=square", "/forge/problem?name=small_squares"]
    paths += ["/forge/slots/2", "/forge/drafts", "/forge/sketch", lesson, "/dialogues", "/api", "/nothing"]
    urls = [solving(forge, text) for text in (BASKETS, TIMES_MORE, RANGE)]
    page.set_viewport_size({"width": width, "height": 720})
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for url in [*urls, *(forge.url + path for path in paths), f"{bare.url}/forge"]:
        assert page.goto(url).status == (404 if url.endswith("nothing") else 200)
        page.evaluate("document.querySelectorAll('details').forEach(one => one.open = true)")
        page.evaluate("document.querySelector('li[data-spans]')?.focus({preventScroll: true})")
        found = Axe().run(page)
        assert found.violations_count == 0, f"{url}\n{found.generate_report()}"
        assert page.evaluate("document.documentElement.scrollWidth") <= width, url


def test_a_gap_page_shows_the_answer_and_its_reason_at_once(page, server):
    page.goto(f"{server.url}/dialogues/{server.gap_run()}")
    page.locator("#words").fill("it is mirrored")
    page.locator("button[value=dismiss]").click()
    expect(page.locator("#trace").get_by_text("dismissed (direct): “it is mirrored”")).to_be_visible()
