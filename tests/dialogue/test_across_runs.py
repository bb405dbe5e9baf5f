"""What holds between runs, and between stores."""

import pytest
from dialogue.harness import EXPERIMENT, gap_run, inquiry
from dialogue.scripts import stored

from quod.dialogue.gates import Refused
from quod.dialogue.index import list_runs
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.log import Run, open_run
from quod.errors import InputError
from quod.forge import home as forge_home
from quod.store import open_store, user_store_path


def test_i18_after_the_user_goes_on_without_checking_no_run_starts_unasked(db):
    def start(by, conversation="talk"):
        first = INQUIRE.parse({"type": "start", "intent": "add a cache", "by": by})
        return Run.start(db, INQUIRE, first, conversation=conversation)

    run = start("agent")
    run.send_json([{"type": "stop", "by": "user", "words": "just do it"}])
    assert (run.ended, run.reminder) == (True, None)
    with pytest.raises(Refused, match="I18"):
        start("agent")
    assert [start(*who).id for who in (["agent", "another"], ["user"], ["agent"])] == [2, 3, 4]


def test_i19_a_cause_of_skipping_in_a_third_conversation_is_remarked_on_once(db):
    def notices(conversation, cause):
        talk = inquiry(a=[EXPERIMENT])
        talk.agent("skip", item="a", channel=EXPERIMENT, cause=cause)
        return open_run(db, stored(db, talk, conversation=conversation).id).notices

    assert [notices(name, "too_risky") for name in "aab"] == [[]] * 3
    assert notices("c", "alters_environment") == []
    assert (
        "In 3 conversations, experiments were skipped because they were too risky"
        in notices("c", "too_risky")[0]
    )
    assert notices("d", "too_risky") == []


def test_a_new_workspace_takes_over_the_runs_started_in_its_folder(tmp_path, monkeypatch):
    monkeypatch.delenv("QUOD_HOME", raising=False)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for folder in ("project2", "project/src", "project"):
        (tmp_path / folder).mkdir(parents=True, exist_ok=True)
        monkeypatch.chdir(tmp_path / folder)
        with open_store() as db:
            stored(db, gap_run("backup"))
    assert user_store_path().parent.stat().st_mode & 0o077 == 0
    for _ in range(2):
        forge_home.init()
    with open_store() as db:
        assert [run.id for run in list_runs(db)] == [2, 3]
        open_run(db, 3).answer(1, "dismiss", "direct")
        assert stored(db, gap_run()).id == 4
    with open_store(tmp_path) as db:
        assert [run.id for run in list_runs(db)] == [1]
        with pytest.raises(InputError, match="has moved to the workspace"):
            open_run(db, 3)
