import shutil

import pytest
from lean.lean_files import COMMUTES, audit_text

from quod.lean import Limits, checker, toolchain

pytestmark = pytest.mark.usefixtures("lean")

PROOF = COMMUTES + "omega\n"
ASKED = COMMUTES + "sorry"


@pytest.fixture
def bubblewrap(require):
    require(toolchain.find_toolchain().bubblewrap, "bubblewrap is not installed, or cannot run here")


@pytest.mark.parametrize(
    ("code", "limits", "cause"),
    [
        ("#eval show IO Unit from do repeat pure ()", Limits(seconds=8), "time limit"),
        ("#eval (ByteArray.emptyWithCapacity (2 ^ 34)).size", Limits(), "memory"),
        ('#eval IO.println (String.join (List.replicate 9000 "word "))', Limits(output_bytes=9000), "output"),
    ],
    ids=["loops", "memory", "output"],
)
def test_a_limit_makes_a_valid_proof_unchecked(tmp_path, code, limits, cause):
    outcome = audit_text(tmp_path, PROOF + code, ASKED, limits=limits)
    assert outcome.verdict == "unchecked"
    assert cause in outcome.reasons[0]
    assert "result.lean" in outcome.reasons[0]


def fails_if(condition):
    return f'{PROOF}#eval show IO Unit from do if {condition} then throw (.userError "seen")\n'


def test_without_bubblewrap_it_says_so_and_still_hides_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("QUOD_TEST_SECRET", "made up")
    monkeypatch.setattr(toolchain, "find_bubblewrap", lambda: shutil.which("false"))
    outcome = audit_text(tmp_path, fails_if('(← IO.getEnv "QUOD_TEST_SECRET").isSome'), ASKED)
    assert (outcome.verdict, outcome.contained) == ("proved", False)
    assert "without bubblewrap" in outcome.reasons[-1]


@pytest.mark.parametrize("contained", [True, False])
def test_bubblewrap_hides_the_users_files(bubblewrap, tmp_path, monkeypatch, contained):
    if not contained:
        monkeypatch.setattr(toolchain, "find_bubblewrap", lambda: None)
    diary, litter = tmp_path / "diary.txt", tmp_path / "litter.txt"
    diary.write_text("mine")
    writes = f'#eval show IO Unit from try IO.FS.writeFile "{litter}" "" catch _ => pure ()'
    outcome = audit_text(tmp_path, fails_if(f'← System.FilePath.pathExists "{diary}"') + writes, ASKED)
    assert (outcome.settled, outcome.contained, litter.exists()) == (contained, contained, not contained)


def test_the_checker_is_interpreted_where_it_could_not_be_linked(tmp_path, monkeypatch):
    unlinked = shutil.copytree(checker.prepare(toolchain.find_toolchain()), tmp_path / "checker")
    (unlinked / "report").unlink(missing_ok=True)
    monkeypatch.setattr(checker, "cache_folder", lambda _: unlinked)
    assert audit_text(tmp_path, PROOF, ASKED).verdict == "proved"
