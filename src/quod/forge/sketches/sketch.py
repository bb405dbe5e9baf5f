"""Reading a sketch: which lines are fields, which are English and which are Lean."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from quod.errors import InputError

Kind = Literal["blank", "field", "prose", "lean"]

_MAX_FILE_BYTES = 1_000_000
_FIELD = re.compile(
    r"(?:#+|--)?\s*\**(open\s+gap|source|domain|status|licen[cs]e)\**\s*:\**\s*(.*)", re.IGNORECASE
)
_MODIFIERS = r"(?:@\[[^\]]*\]\s*|(?:private|protected|noncomputable|partial|unsafe|local|scoped|public)\s+)*"
_NAME = r"(?:«[^«»]*+»|[^\s:(\[{⦃«])++"
_THEOREM = re.compile(rf"(?<![\w.'])(?:theorem|lemma)\s+({_NAME})")
# Each keyword is also an English word, so the shape of what follows it decides.
_LEAN_START = re.compile(
    rf"""{_MODIFIERS}(?:
        (?:theorem|lemma|def|abbrev|axiom|opaque|irreducible_def)\s+{_NAME}\s*(?:[:(\[{{⦃]|$|\w++(?:\s\w++)*+\s*:)
      | (?:structure|inductive|class)\s+(?:inductive\s+)?{_NAME}\s*(?:[:(\[{{⦃]|where\b|extends\b|$)
      | (?:instance|example)\s*+(?:{_NAME}\s*)?(?:[:(\[{{⦃]|$)
      | variables?\s*(?:[(\[{{⦃]|$)
      | (?:import|open|export)\s+(?:scoped\s+)?[A-Z][\w.«»]*
        (?:\s+(?:[^\W_a-z][\w.«»]*|in|hiding\s.*|\(.*))*\s*(?:--.*)?$
      | open\s++(?:scoped\s++[\w. ]+|[\w. ]+\sin)$
      | (?:namespace|section|end)(?:\s+{_NAME})?\s*$
      | universe(?:\s+\w{{1,3}})+\s*$
      | (?:notation|infix[lr]?|prefix|postfix|macro|syntax|elab)\d?(?::\w+)?\s.*"
      | (?:set_option|macro_rules|elab_rules|run_cmd)\b | attribute\s*\[ | deriving\s+[A-Zi] | mutual\s*$
      | \#(?:eval|check|print|exit|reduce|guard)\b
    ) | @\[ | /- | --(?!-)""",
    re.VERBOSE,
)
_WORDS = r"(?:\s++\w+(?:\.\w+)*)*+"
# These could be English, so they count only where Lean has begun.
_LEAN_AMONG_LEAN = re.compile(
    rf"(?:open|include|omit)(?=\s){_WORDS}(?:\s+\[.*\]{_WORDS})?|noncomputable|private"
)
_DECLARES = re.compile(rf"{_MODIFIERS}(?:theorem|lemma|def|abbrev|example|instance)\b")
_CONTINUES = re.compile(r"[|)\]}⟩·∧∨→↔]|:=|(?:by|sorry|where|termination_by|decreasing_by|deriving)\b")
_UNFINISHED = re.compile(r"(?::=|=>|[,:∧∨→↔=]|\bby)\s*$")
_CODE_TOKEN = re.compile(r'(?<!\\)"(?:\\.|[^"\\\n])*+"|/-|-/|--')
_COMMENT_TOKEN = re.compile(r"/-|-/")
_OPENS_BODY = re.compile(r":=|=>|\bwhere\b")


@dataclass(frozen=True)
class Line:
    number: int
    text: str
    kind: Kind
    code: str = ""  # a Lean line without its comments
    comment: str = ""

    @property
    def counted(self) -> bool:
        return bool(self.text.strip().strip("#").strip("-"))


@dataclass(frozen=True)
class Sketch:
    text: str
    lines: tuple[Line, ...]

    def field(self, label: str) -> str:
        """The value on the first `Label:` line, or an empty string."""
        for line in self.lines:
            found = _FIELD.match(line.text.strip()) if line.kind == "field" else None
            if found and " ".join(found[1].lower().split()) == label.lower():
                return found[2].strip(" *")
        return ""

    @property
    def name(self) -> str:
        return self.field("open gap")

    @property
    def statement(self) -> str:
        """The conjecture in English: the prose before the Lean, or else the Lean's comments."""
        words: list[str] = []
        for line in self.lines:
            if words and (line.code.strip() or line.kind == "field"):
                break
            if line.kind == "prose":
                words += line.text.split()
        return " ".join(words or " ".join(line.comment for line in self.lines).split())

    @property
    def lean(self) -> str:
        """The Lean as written, with imports first. Empty when the sketch is only English."""
        lines = [line for line in self.lines if line.kind == "lean"]
        lines.sort(key=lambda line: not line.code.lstrip().startswith("import "))
        return "".join(line.text + "\n" for line in lines)

    @property
    def code(self) -> list[str]:
        """Every line's Lean code, empty where it has none, so that line numbers hold."""
        return [line.code for line in self.lines]

    @property
    def theorem(self) -> str | None:
        """The last theorem's name as written, without any enclosing namespace."""
        names = _THEOREM.findall("\n".join(self.code))
        return names[-1] if names else None


@dataclass(frozen=True)
class _Command:
    """What matters of the Lean command being read, so that a long one is not read again at each line."""

    head: str = ""
    tail: str = ""
    open_brackets: int = 0
    has_body: bool = False

    def __bool__(self) -> bool:
        return bool(self.head)

    def extended(self, code: str) -> "_Command":
        return _Command(
            f"{self.head}{code}\n".lstrip()[:500],
            f"{self.tail}\n{code}".rstrip()[-80:],
            self.open_brackets + sum(map(code.count, "([{⟨")) - sum(map(code.count, ")]}⟩")),
            self.has_body or bool(_OPENS_BODY.search(code)),
        )


_NO_COMMAND = _Command()


def read_sketch(path: Path) -> Sketch:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
        if len(data) > _MAX_FILE_BYTES:
            raise InputError(f"{path} is over 1 MB, which is too large to be a sketch.")
        return parse_sketch(data.decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeDecodeError as error:
        number = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {number}: this is not UTF-8 text. Save it as UTF-8.") from error


def text_digest(text: str) -> str:
    """The same for two sketches that differ only in spacing."""
    return hashlib.sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()


def parse_sketch(text: str) -> Sketch:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    lines: list[Line] = []
    fenced = False
    comment_depth = 0
    command = _NO_COMMAND
    margin = 0
    for number, raw in enumerate(text.removesuffix("\n").split("\n"), 1):
        stripped = raw.strip()
        indent = len(raw) - len(raw.lstrip())
        if comment_depth:
            kind: Kind = "lean"
        elif stripped.startswith("```"):
            kind, fenced, command = "blank", not fenced, _NO_COMMAND
        elif not stripped.strip("#").strip("-"):
            kind = "blank"
        elif _FIELD.match(stripped) and not (command and indent > margin):
            kind, command = "field", _NO_COMMAND
        elif command and indent > margin and lines[-1].kind == "lean" and not _DECLARES.match(stripped):
            kind = "lean"
        elif _LEAN_START.match(stripped) or (command and _LEAN_AMONG_LEAN.fullmatch(stripped)):
            kind = "lean"
            if not stripped.startswith(("--", "/-")):
                command, margin = _NO_COMMAND, indent
        elif fenced or _continues(command, stripped, indent > margin, lines[-1:]):
            kind = "lean"
        else:
            kind, command = "prose", _NO_COMMAND
        code = comment = ""
        if kind == "lean":
            code, comment, comment_depth = split_comment(raw, comment_depth)
            command = command.extended(code) if code.strip() else command
        lines.append(Line(number, raw, kind, code, comment))
    return Sketch(text, tuple(lines))


def _continues(command: _Command, text: str, indented: bool, previous: list[Line]) -> bool:
    if not command:
        return False
    if _UNFINISHED.search(command.tail) or command.open_brackets > 0:
        return True
    if previous[0].kind == "blank":
        return indented and not command.tail.endswith("sorry") and not text.startswith("#")
    awaits_body = not command.has_body and _DECLARES.match(command.head)
    return bool(indented or awaits_body or _CONTINUES.match(text))


def split_comment(line: str, depth: int) -> tuple[str, str, int]:
    """One line of Lean as its code and its comment, given and returning the depth of open `/-` blocks."""
    code, comment, position = "", "", 0
    while token := (_COMMENT_TOKEN if depth else _CODE_TOKEN).search(line, position):
        before, mark, position = line[position : token.start()], token[0], token.end()
        if mark == "--":
            return code + before, f"{comment} {line[position:]}".strip(), 0
        if depth:
            comment += before
        else:
            code += before + (" " if mark == "/-" else mark)
        if mark == "/-":
            ends_line = line[position : position + 3] == "-/"
            position += not depth and line.startswith(("-", "!"), position) and not ends_line
            depth += 1
        elif mark == "-/" and depth:
            depth -= 1
    rest = line[position:]
    return (code, (comment + rest).strip(), depth) if depth else (code + rest, comment.strip(), 0)
