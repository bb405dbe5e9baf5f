import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest

from quod.cli import quod as commands
from quod.solver import catalog
from quod.solver.broad.reading.words import screening
from quod.solver.text import dressing, numerals

ROOT = Path(__file__).parents[2]
PAGES = {
    page.relative_to(ROOT).as_posix(): page.read_text(encoding="utf-8")
    for page in (ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")))
}
MANUAL = "".join(PAGES.values())


def every_command(command, name):
    yield name, command
    if hasattr(command, "list_commands"):
        for part in command.list_commands(None):
            yield from every_command(command.get_command(None, part), f"{name} {part}")


@pytest.mark.parametrize(
    ("page", "command"),
    [("README.md", command) for command in ("solve", "check", "audit")]
    + [("docs/checking.md", "check"), ("docs/solver.md", "solve")],
)
def test_the_console_examples_print_what_is_shown(request, quod, page, command):
    if command == "audit":
        request.getfixturevalue("lean")
        shutil.copytree(ROOT / "examples", quod.folder / "examples")
    examples = [
        example
        for block in re.findall(r"```console\n(.*?)```", PAGES[page], re.DOTALL)
        for example in re.findall(r"^\$ quod (.*?)\n(.*?)(?=^\$ |\Z)", block, re.DOTALL | re.MULTILINE)
        if example[0].startswith(command)
    ]
    assert examples
    for arguments, shown in examples:
        assert quod(*shlex.split(arguments)).stdout.split() == shown.split()


def test_the_python_example_runs():
    result = doctest.testfile(str(ROOT / "docs/solver.md"), module_relative=False, encoding="utf-8")
    assert result.attempted and not result.failed


def test_every_command_and_option_is_documented():
    missing = []
    for name, command in every_command(commands, "quod"):
        if name.count(" ") == 1 and f"`{name}`" not in PAGES["docs/architecture.md"]:
            missing.append(name)
        options = (max(param.opts, key=len) for param in command.params if param.param_type_name == "option")
        missing += [f"{name} {option}" for option in options if option not in MANUAL]
    assert missing == []


@pytest.mark.parametrize("group", [(), ("forge",), ("grasp",), ("catalog",)])
def test_a_list_of_commands_cuts_no_summary_short(quod, group):
    assert "..." not in quod(*group, "-h").stdout.partition("Commands:")[2]


def test_the_stated_settings_and_store_version_are_the_real_ones():
    source = "".join(path.read_text(encoding="utf-8") for path in ROOT.glob("src/quod/**/*.py"))
    assert {name for name in re.findall(r"QUOD_[A-Z_]+", source) if name not in MANUAL} == set()
    migrations = list(ROOT.glob("src/quod/store/migrations/*.sql"))
    assert f"`user_version`, now {len(migrations)} " in PAGES["docs/architecture.md"]


def test_every_code_is_documented():
    messages = (catalog.files.DATA / "messages.toml").read_text(encoding="utf-8")
    codes = re.findall(r"^(\w+) = ", messages, re.MULTILINE)
    assert re.findall(r"^\| `(\w+)` \|", PAGES["docs/codes.md"], re.MULTILINE) == codes


def test_the_stated_limits_are_the_real_ones():
    limits = {
        "characters": dressing.MAX_CHARACTERS,
        "sentences": screening.MAX_SENTENCES,
        "words in a sentence": screening.MAX_SENTENCE_WORDS,
        "nouns, verbs and adjectives in a row": screening.MAX_OPEN_RUN,
        "amounts": screening.MAX_AMOUNTS,
        "digits in a number": numerals.MAX_DIGITS,
        "rival readings": screening.MAX_READINGS,
    }
    assert [name for name, most in limits.items() if f"| {name} | {most:,} |" not in MANUAL] == []


def anchors_in(file):
    headings = re.findall(r"^#+ (.+)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_every_link_leads_somewhere_and_the_readme_lists_every_page():
    for page, text in PAGES.items():
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
            file = (ROOT / page).parent / target if target else ROOT / page
            assert file.exists() and (not anchor or anchor in anchors_in(file)), (page, target, anchor)
    assert [page for page in PAGES if page != "README.md" and f"({page})" not in PAGES["README.md"]] == []
