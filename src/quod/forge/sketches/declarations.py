"""Lean text as a list of commands, and which of them a theorem's statement needs. No Lean is run."""

import hashlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

THEOREMS = frozenset({"theorem", "lemma"})
SCOPES = frozenset({"namespace", "section", "mutual"})
# These change how later commands read, and name nothing.
SETTING = SCOPES | {"end", "import", "open", "export", "variable", "variables", "universe", "include", "omit"}
_DEFINITIONS = frozenset(
    {"def", "abbrev", "irreducible_def", "opaque", "structure", "class", "inductive", "axiom"}
)
_NOTATIONS = frozenset(
    {"notation", "notation3", "infix", "infixl", "infixr", "prefix", "postfix", "macro", "syntax"}
)
_ATTACHED = frozenset({"instance", "attribute", "deriving instance"})
_OTHERS = frozenset(
    {"example", "set_option", "elab", "macro_rules", "elab_rules", "run_cmd", "alias", "unseal"}
)
# These can change what a statement means without its naming them.
_REWRITES = frozenset({"macro_rules", "elab_rules"})
_MAKES_INSTANCE = re.compile(r"(?:@|\battribute\s*)\[[^\]]*instance\b")
_SEEN_THROUGH = re.compile(r"\babbrev\s|@\[[^\]]*\breducible\b|\bclass\s[^\n]*(?:\n.*)?\bextends\b")
# Indented, these belong to the term or tactic block around them.
_ALSO_INNER = frozenset({"open", "set_option", "include", "omit", "prefix", "postfix", "section", "unseal"})

_KEYWORDS = sorted(
    THEOREMS | SETTING | _DEFINITIONS | _NOTATIONS | _ATTACHED | _OTHERS, key=len, reverse=True
)
_MODIFIER = r"(?:private|protected|noncomputable|partial|unsafe|nonrec|local|scoped(?:\[\w+\])?|public|meta)"
_KEYWORD = rf"(?:{'|'.join(_KEYWORDS)}|#[a-z_]{{4,}})(?![\w'.])"
_OPENS_COMMAND = re.compile(rf"\s*(?:@\[|(?:{_MODIFIER}\s+)*({_KEYWORD})|{_MODIFIER}\s*$)")
_ATTRIBUTE = r'@\[(?:"[^"]*"|\[[^\]]*\]|[^\]"\[])*\]'
_FOR_ONE_COMMAND = r"(?:open|set_option|variable|omit|include|unseal)\b[^\n]*?\sin(?=\s|$)"
_PREAMBLE = rf"(?:\s*+(?:{_ATTRIBUTE}|{_MODIFIER}\b|{_FOR_ONE_COMMAND}))*+"
_HEAD = re.compile(rf"{_PREAMBLE}\s*({_KEYWORD})(?:\s+(?:inductive\s+)?((?:«[^»]*»|[^\s:(\[{{⦃«])+))?")
_ONLY_PREAMBLE = re.compile(rf"{_PREAMBLE}\s*(?:@\[[^\]]*)?")
_WORD = re.compile(r"«[^»]*»|[^\W\d][\w']*")
_BRACKETS = {"(": 1, "[": 1, "{": 1, "⟨": 1, "⦃": 1, ")": -1, "]": -1, "}": -1, "⟩": -1, "⦄": -1}


@dataclass(frozen=True, eq=False)
class Command:
    line: int
    text: str  # without comments or blank lines
    keyword: str
    name: str
    head: int  # where the name ends

    @cached_property
    def words(self) -> frozenset[str]:
        start = 0 if self.keyword in SETTING | _ATTACHED else self.head
        return frozenset(_WORD.findall(self.text, start))

    @cached_property
    def proof_start(self) -> int | None:
        """The offset of the `:=` that ends the statement. Each `let` or `have` before it owns one too."""
        owed = 0
        for mark in outside_brackets(r":=|\b(?:let|have)I?\b", self.text, self.head):
            if mark[0] == ":=" and not owed:
                return mark.start()
            owed += -1 if mark[0] == ":=" else 1
        return None

    @property
    def signature(self) -> str:
        return self.text[self.head : self.proof_start]

    @property
    def body(self) -> str:
        return "" if self.proof_start is None else self.text[self.proof_start + 2 :].strip()

    @property
    def conclusion(self) -> str:
        colon = next(outside_brackets(r":(?!=)", self.signature), None)
        return self.signature[colon.end() :].strip() if colon else ""


def outside_brackets(pattern: str, text: str, start: int = 0) -> Iterator[re.Match[str]]:
    depth = 0
    for mark in re.compile(rf"[()\[\]{{}}⟨⟩⦃⦄]|{pattern}").finditer(text, start):
        if mark[0] in _BRACKETS:
            depth += _BRACKETS[mark[0]]
        elif depth <= 0:
            yield mark


def split_commands(code: Sequence[str]) -> list[Command]:
    """The commands in these lines of comment-free code. Lines are numbered from 1."""
    groups: list[tuple[int, list[str]]] = []
    for number, line in enumerate(code, 1):
        if not line.strip():
            continue
        if not groups or _starts_command(line, groups[-1][1]):
            groups.append((number, []))
        groups[-1][1].append(line.rstrip())
    commands = []
    for number, lines in groups:
        text = "\n".join(lines)
        head = _HEAD.match(text)
        keyword, name = (head[1], (head[2] or "").rstrip(".")) if head else ("", "")
        commands.append(Command(number, text, keyword, name, head.end() if head else 0))
    return commands


def _starts_command(line: str, current: list[str]) -> bool:
    opening = _OPENS_COMMAND.match(line)
    if not opening or _ONLY_PREAMBLE.fullmatch("\n".join(current)):
        return False
    return opening[1] not in _ALSO_INNER or _indent(line) <= _indent(current[0])


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def needed_by(roots: Sequence[Command], candidates: Sequence[Command]) -> set[Command]:
    """The roots and every candidate that they reach by name, by notation or through an instance.

    Names are matched as text, so this errs towards keeping a definition.
    """
    needed = set(roots)
    definitions = [c for c in candidates if c.keyword in _DEFINITIONS]
    while True:
        # A theorem's proof is never needed: only what its statement mentions.
        speaking = (c for c in needed if c.keyword not in SCOPES | {"end", "import"})
        text = "\n".join(c.signature if c.keyword in THEOREMS else c.text for c in speaking)
        words = frozenset(_WORD.findall(text))
        unused = [c for c in definitions if not _named(c, words)]
        found = {c for c in candidates if c not in needed and _reached(c, text, words, unused)}
        if not found:
            return needed
        needed |= found


def _reached(command: Command, text: str, words: frozenset[str], unused: list[Command]) -> bool:
    if command.keyword in _NOTATIONS:
        tokens = [token.strip() for token in re.findall(r'"([^"]+)"', command.text.split("=>")[0])]
        return all(token in words if _WORD.fullmatch(token) else token in text for token in tokens)
    if command.keyword in _REWRITES or _MAKES_INSTANCE.search(command.text):
        return True
    if command.keyword in _ATTACHED:
        mentioned = frozenset(_WORD.findall(re.split(r":=|\bwhere\b", command.text)[0]))
        # An instance for an abbreviation, or of a class with parents, applies where that is never named.
        if command.keyword != "attribute":
            unused = [definition for definition in unused if not _SEEN_THROUGH.search(definition.text)]
        return not any(_named(definition, mentioned) for definition in unused)
    return command.keyword in _DEFINITIONS | THEOREMS and _named(command, words)


def _named(command: Command, words: frozenset[str]) -> bool:
    *owners, last = _WORD.findall(command.name) or [""]
    # `Set.IsGood` can be reached as `s.IsGood`, but `problem.variants.one` only by its whole name.
    return last in words and (not owners or owners[-1] in words or owners[-1][0].isupper())


def statement_digest(code: Sequence[str]) -> str | None:
    """The same for two sketches whose Lean differs only in spacing, comments and the theorem's name."""
    commands = split_commands(code)
    if not any(command.keyword in THEOREMS for command in commands):
        return None
    text = " ".join(c.signature if c.keyword in THEOREMS else c.text for c in commands)
    return hashlib.sha256(" ".join(text.split()).encode()).hexdigest()
