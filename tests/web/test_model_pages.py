import time

from axe_playwright_python.sync_playwright import Axe
from model_servers import Scripted
from playwright.sync_api import expect
from readings import FAIR, fair_reading, reads_any_fair
from web.serving import COOKIES, MARKUP, serving


def test_the_workbench_asks_the_model_that_it_was_started_with(stand_in, page, tmp_path):
    stand_in.script = [f"x = {MARKUP} | y"] * 2 + [fair_reading()] * 2 + [f"x = {MARKUP} | y"]
    with serving(tmp_path, *stand_in.options, "--requests", "1") as server:
        page.context.add_cookies(COOKIES)
        page.goto(server.url)
        page.locator("#q").fill(FAIR.format(10))
        page.get_by_role("button", name="Solve").click()
        expect(page.get_by_role("heading", level=1)).to_contain_text("17 buns")
        expect(page.locator("#model")).to_contain_text("omar = nadia - 3 [bun]")
        expect(page.locator("#model")).to_contain_text(MARKUP)
        assert Axe().run(page).violations_count == 0
        page.get_by_role("button", name="Tutor me").click()
        expect(page.locator("main")).to_contain_text("stand-in")
        assert len(stand_in.requests) == 5

        stand_in.script = reads_any_fair
        assert server.http.post("/api/v1/solve", json={"question": FAIR.format(11)}).json()["answer"] == "19"
        stand_in.script = lambda _: Scripted(hang_up=True)
        down = server.http.get("/", params={"q": FAIR.format(12)}).text
        assert "cannot be reached" in down and FAIR.format(12) in down
        report = server.http.post("/evaluate", data={"pasted": f"question\tanswer\n{FAIR.format(12)}\t21"})
        address = report.headers["location"]
        while not server.http.get(f"{address}/progress").json()["ended"]:
            time.sleep(0.1)
        assert "cannot be reached" in server.http.get(address).text
