"""Reading statements from formal-conjectures, and writing one as a sketch. No Lean is run."""

import re
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import dedent

from quod.forge.sketches.declarations import SCOPES, SETTING, THEOREMS, Command, needed_by, split_commands
from quod.forge.sketches.gate import GapTargetingError, check_sketch
from quod.forge.sketches.guidance import find_guidance
from quod.forge.sketches.problems import identify
from quod.forge.sketches.sketch import Sketch, parse_sketch, split_comment
from quod.lean.sources import read_lean

TOP_FOLDER = "FormalConjectures"
_CATEGORY = re.compile(r"@\[[^\]]*?\bcategory\s+(research\s+\w+|\w+)")
_SUBJECT = re.compile(r"\bAMS\s+(\d+)")
_CATEGORY_ATTRIBUTE = re.compile(r'@\[(?:"[^"]*"|[^\]"])*?\bcategory\b(?:"[^"]*"|[^\]"])*\]\s*')
_SENTENCE_END = re.compile(r"(?<=[.?])(?<!\bi\.e\.)(?<!\be\.g\.)(?<!\s[A-Z]\.)\s+(?=[A-Z*\[])")
# Ranges of the Mathematics Subject Classification.
DOMAINS = {
    "logic": range(3, 4),
    "combinatorics": range(5, 7),
    "nt": range(11, 12),
    "algebra": range(8, 23),
    "analysis": range(26, 50),
    "geometry": range(51, 54),
    "topology": range(54, 59),
    "probability": range(60, 63),
}


@dataclass(frozen=True)
class Statement:
    file: "SourceFile"
    command: Command
    name: str  # with its namespace
    category: str
    doc: str

    @property
    def is_open(self) -> bool:
        return self.category == "research open"

    @property
    def domain(self) -> str:
        subject = _SUBJECT.search(self.command.text, 0, self.command.head)
        return next(
            (name for name, codes in DOMAINS.items() if subject and int(subject[1]) in codes), "other"
        )

    @property
    def title(self) -> str:
        return f"{self.file.title} — {self.command.name}"

    @property
    def problem(self) -> str:
        return self.file.problem


@dataclass(frozen=True)
class SourceFile:
    source: str  # the path that a sketch cites
    title: str
    problem: str
    licence: str
    commands: tuple[Command, ...]


def read_statements(path: Path) -> list[Statement]:
    """Every theorem in the file that carries a category."""
    text = read_lean(path)
    if not _CATEGORY.search(text):
        return []
    code, docs = _code_and_docs(text)
    file = _describe(path.resolve(), text, split_commands(code))
    statements = []
    namespaces: list[str] = []
    for command in file.commands:
        if command.keyword in SCOPES:
            namespaces.append(command.name if command.keyword == "namespace" else "")
        elif command.keyword == "end":
            del namespaces[-1:]
        elif command.keyword in THEOREMS and (category := _CATEGORY.search(command.text, 0, command.head)):
            name = ".".join(filter(None, [*namespaces, command.name])).rpartition("_root_.")[2]
            lines = range(command.line, command.line + command.text.count("\n", 0, command.head) + 4)
            doc = next(
                (docs[number] for number in lines if number in docs and _precedes(code, command, number)), ""
            )
            statements.append(Statement(file, command, name, " ".join(category[1].split()), doc))
    return statements


def _precedes(code: list[str], command: Command, number: int) -> bool:
    """Whether that line starts before the command's name ends, as `open ... in` lets a doc comment do."""
    return (
        sum(len(line.rstrip()) + 1 for line in code[command.line - 1 : number - 1] if line.strip())
        < command.head
    )


def _code_and_docs(text: str) -> tuple[list[str], dict[int, str]]:
    """Each line's code, and each doc comment by the number of the first line of code after it."""
    code: list[str] = []
    docs: dict[int, str] = {}
    depth, doc, in_doc = 0, "", False
    for number, line in enumerate(text.split("\n"), 1):
        if not depth:
            in_doc = line.lstrip().startswith("/--")
            doc = "" if in_doc else doc
        line_code, comment, depth = split_comment(line, depth)
        if in_doc:
            doc += comment + "\n"
        if line_code.strip() and doc:
            docs[number], doc = doc, ""
        code.append(line_code)
    return code, docs


def _describe(path: Path, text: str, commands: list[Command]) -> SourceFile:
    tops = [index for index, part in enumerate(path.parts) if part == TOP_FOLDER]
    source = "/".join(["formal-conjectures", *path.parts[tops[-1] :]]) if tops else "/".join(path.parts[-2:])
    # `ErdosProblems/11.lean` is named by its folder too; `Wikipedia/ABC.lean` is not.
    named = path.stem if re.search("[A-Za-z]{2}", path.stem) else f"{path.parent.name} {path.stem}"
    named = re.sub(r"(?<=[a-z])(?=[A-Z0-9])|(?<=[A-Z])(?=[A-Z][a-z])", " ", named)
    heading = re.search(r"/-!\s*#+ *(.+)", text)
    title = re.sub(r"[*`]|-/", "", heading[1]).strip() if heading else named
    problem = identify(named, "") or identify(f"{path.parent.name} {named}", title) or "statement"
    if identify(problem, title) != problem:  # the heading would file the sketch under another problem
        title = named
    notice = re.findall(
        r"^(Copyright .*?|Licensed under [^(;\n]*?)\.?\s*(?:\(the .*|;.*)?$", text[:1000], re.MULTILINE
    )
    return SourceFile(source, title, problem, ". ".join(notice), tuple(commands))


def write_sketch(statement: Statement) -> Sketch:
    """The statement as a sketch that passes the gate. Raises `GapTargetingError` if there is none."""
    sketch = unchecked_sketch(statement)
    check_sketch(sketch)
    return sketch


def unchecked_sketch(statement: Statement) -> Sketch:
    lean = _lean(statement)
    status = "OPEN. Marked open at its source."
    if re.search(r"answer\(\s*sorry\s*\)", lean):
        status += " The answer is unknown: answer(sorry) stands for it, and is not assumed to be True."
    licence = f"Licence: {statement.file.licence}. Excerpted.\n" if statement.file.licence else ""
    sketch = parse_sketch(
        f"OPEN GAP: {statement.title}\nSource: {statement.file.source} ({statement.name})\n{licence}"
        f"Domain: {statement.domain}\n\n{_english(statement)}\n\n{lean}\n\nStatus: {status}\n"
    )
    if "".join(sketch.code).split() != lean.replace("\n", "").split():
        raise GapTargetingError("C5", "Its Lean is laid out in a way that a sketch cannot tell from English.")
    return sketch


def _english(statement: Statement) -> str:
    """Up to three sentences of the doc comment, on one line, leaving out any that would guide a proof."""
    doc = re.split(r"\n\s*(?:\*?Ref(?:erence)?s?\*?:|\[\w+\] [A-Z]\w+,)", statement.doc)[0]
    sentences = _SENTENCE_END.split(" ".join(doc.split()).lstrip("#- "))
    kept = [one for one in sentences if not find_guidance(parse_sketch(one)) and not one.startswith("TODO")]
    # The question often comes last, after the definitions.
    chosen = (
        kept[:3]
        if not any("?" in one for one in kept[3:])
        else [*kept[:2], next(o for o in kept[3:] if "?" in o)]
    )
    text = " ".join(chosen)
    is_prose = text and parse_sketch(text).lines[0].kind == "prose"
    return text if is_prose else f"The statement {statement.name}, as given below."


def _lean(statement: Statement) -> str:
    commands = statement.file.commands
    target = statement.command
    before = commands[: commands.index(target)]
    scopes, still_open = _scopes(before)
    kept = {target}
    while True:
        opened = frozenset().union(*(c.words for c in kept if c.keyword == "open"))
        live = {*still_open, *(s for c in kept for s in scopes.get(c, ()))}
        live |= {c for c in before if c.keyword == "namespace" and c.name.split(".")[-1] in opened}
        settings = [c for c in before if c.keyword in SETTING | {"set_option"} and live.issuperset(scopes[c])]
        grown = needed_by([*kept, *settings], before)
        grown |= {c for c in before if any(s.keyword == "mutual" and s in live for s in scopes[c])}
        if grown == kept:
            break
        kept = grown
    if helper := next((c for c in before if c in kept and c.keyword in THEOREMS), None):
        raise GapTargetingError("C5", f"Its statement relies on another theorem, {helper.name}.")
    asked = replace(target, text=target.text[: target.proof_start].rstrip() + " := by sorry")
    texts = [dedent(_CATEGORY_ATTRIBUTE.sub("", c.text)) for c in (*(c for c in before if c in kept), asked)]
    return "\n".join([*texts, *(f"end {scope.name}".strip() for scope in reversed(still_open))])


def _scopes(commands: tuple[Command, ...]) -> tuple[dict[Command, tuple[Command, ...]], list[Command]]:
    """The namespaces and sections around each command, its own included, and those left open at the end."""
    around = {}
    stack: list[Command] = []
    for command in commands:
        if command.keyword in SCOPES:
            stack.append(command)
        around[command] = tuple(stack)
        if command.keyword == "end":
            del stack[-1:]
    return around, stack
