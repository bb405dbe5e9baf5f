import re
import shlex
from pathlib import Path

from quod import forge as library
from quod.cli.forge import forge

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "forge.md").read_text(encoding="utf-8")


def test_every_command_option_and_public_name_is_in_the_manual():
    pages = "".join(page.read_text(encoding="utf-8") for page in DOCS.glob("forge*.md"))
    for name, command in forge.commands.items():
        assert command.help and f"| `mk {name}" in MANUAL
        assert [
            opt for param in command.params for opt in param.opts if opt[0] == "-" and opt not in pages
        ] == []
    assert [name for name in library.__all__ if f"| `{name}" not in MANUAL] == []


def test_the_walk_through_runs_as_written(lean, mk):
    said = ""
    for kind, block in re.findall(r"```(console|text)\n(.*?)```", MANUAL, re.DOTALL):
        if kind == "text":
            Path(said.strip()).write_text(block, encoding="utf-8")
            continue
        for line in block.splitlines():
            if line.startswith("$ mk "):
                said = mk(*shlex.split(line)[2:]).out
            else:
                assert line in said
    assert "641" in Path("results/slot1_result.lean").read_text(encoding="utf-8")
