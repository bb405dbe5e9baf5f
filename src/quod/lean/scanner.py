"""Reads Lean text without Lean: what stands outside comments and strings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from quod.lean.records import Scan, ScannedTheorem

NAME = r"(?:«[^»\n]{0,200}+»|[^\W\d][\w'!?]*)(?:\.(?:«[^»\n]{0,200}+»|[\w'!?]+))*"

_OPENER = re.compile(
    r"""--|/-|"|(?<![\w'])r#*"|«[^»\n]{0,200}+»|(?<![\w'])'(?:\\.[0-9a-fA-F]{0,4}|[^\\'\n])'"""
)
_NESTING = re.compile(r"/-|-/")
_STRING_REST = re.compile(r'(?:[^"\\]|\\.)*+"', re.DOTALL)
_WORD = re.compile(NAME)
_IMPORT = re.compile(
    rf"\s*+(?:(?:module|prelude)\b|(?:(?:public|private|meta)\s+)*import\s+(?:all\s+)?({NAME}))"
)
_COMMAND = re.compile(
    r"^[ \t]*+(?:(?:open|set_option|omit|include) [^\n]{0,200}? in[ \t]+)?(?:@\[[^\]\n]*\][ \t]*)*"
    r"(?:(?:private|protected|public|noncomputable|partial|unsafe|nonrec|meta)[ \t]+)*"
    r"(theorem|lemma|def|abbrev|axiom|opaque|instance|example|structure|class|inductive"
    rf"|namespace|section|mutual|end)\b(?:(?:[ \t]+|(?:(?<=theorem)|(?<=lemma))\s+)({NAME}))?",
    re.MULTILINE,
)
_LONGEST_PREFIX = 1000  # of namespaces; it is copied into every name, so any more is cut off
_HOLES = frozenset({"sorry", "admit", "sorryAx"})
_STEERING = re.compile(
    r"\b(?:axiom(?:Decl|Info)?|addDecl\w*|implemented_by|extern|csimp|unsafe\w*|\w*_unsafe_rec|_native"
    r"|run_(?:cmd|elab|meta|tac)|(?:by_|term_|command_)?elab(?:_rules)?|(?:builtin_)?initialize|d?simproc\w*"
    r"|computed_field|Lean)\b|#eval\b|@\[\s*(?:export|init|tactic|macro)\b"
)
_STOP = re.compile(r"(?:^|\bby)[ \t]*+stop[ \t]*+$", re.MULTILINE)  # elsewhere it is a common name


def blank_comments(text: str) -> str:
    """The text with comments and the insides of strings turned to spaces. Offsets and lines are kept."""
    pieces = []
    position = 0
    for start, end in _comments_and_strings(text):
        pieces += [text[position:start], re.sub(r"[^\n]", " ", text[start:end])]
        position = end
    return "".join(pieces) + text[position:]


def _comments_and_strings(text: str) -> Iterator[tuple[int, int]]:
    position = 0
    while opener := _OPENER.search(text, position):
        token, position = opener[0], opener.end()
        if token == "--":
            position = _find(text, "\n", position)
            yield opener.start(), position
        elif token == "/-":
            position = _block_comment_end(text, position)
            yield opener.start(), position
        elif token == '"':
            rest = _STRING_REST.match(text, position)
            end = rest.end() - 1 if rest else len(text)
            yield position, end
            position = end + 1
        elif token.startswith("r"):
            end = _find(text, '"' + "#" * token.count("#"), position)
            yield position, end
            position = end + 1


def _find(text: str, closer: str, start: int) -> int:
    index = text.find(closer, start)
    return len(text) if index < 0 else index


def _block_comment_end(text: str, start: int) -> int:
    depth = 1
    for mark in _NESTING.finditer(text, start):
        depth += 1 if mark[0] == "/-" else -1
        if depth == 0:
            return mark.end()
    return len(text)


def header(text: str) -> tuple[tuple[str, ...], int]:
    """The modules that a file imports, and the offset at which its imports end."""
    code = blank_comments(text)
    imports = []
    end = 0
    while line := _IMPORT.match(code, end):
        end = line.end()
        if line[1]:
            imports.append(line[1])
    return tuple(imports), end


class Declaration(NamedTuple):
    """A declaration's keyword and full name, and its offsets in the text."""

    keyword: str
    name: str
    written_name: str
    start: int
    name_end: int
    end: int  # where the next declaration, or the end of a namespace or section, starts


def declarations(code: str) -> Iterator[Declaration]:
    """The named declarations in text whose comments are blanked."""
    commands = list(_COMMAND.finditer(code))
    ends = [command.start() for command in commands[1:]] + [len(code)]
    prefixes = [""]  # one more for each open scope
    for command, end in zip(commands, ends, strict=False):
        keyword, name = command.groups()
        if keyword in ("namespace", "section", "mutual"):
            added = f"{name}." if name and keyword == "namespace" else ""
            prefixes.append((prefixes[-1] + added)[:_LONGEST_PREFIX])
        elif keyword == "end":
            del prefixes[max(len(prefixes) - 1, 1) :]
        elif name:
            full_name = _qualified(name, prefixes[-1])
            yield Declaration(keyword, full_name, name, command.start(), command.end(), end)


def outside_brackets(code: str, pattern: str, start: int = 0) -> Iterator[re.Match[str]]:
    depth = 0
    for mark in re.compile(rf"(?P<open>[(\[{{⟨⦃])|(?P<close>[)\]}}⟩⦄])|{pattern}").finditer(code, start):
        if mark["open"] or mark["close"]:
            depth += 1 if mark["open"] else -1
        elif depth == 0:
            yield mark


def proof_start(code: str) -> int:
    """The offset of the `:=` that ends a theorem's statement. Each `let` or `have` in it owns one `:=`."""
    owed = 0
    for mark in outside_brackets(code, r":=|\b(?:let|have)I?\b"):
        owed += -1 if mark[0] == ":=" else 1
        if owed < 0:
            return mark.start()
    return len(code)


def scan(text: str) -> Scan:
    """Counts holes, axioms and theorems in Lean text. Needs no Lean, and proves nothing."""
    code = blank_comments(text)
    theorems = []
    axioms = []
    line, counted = 1, 0
    for declared in declarations(code):
        if declared.keyword == "axiom":
            axioms.append(declared.name)
        elif declared.keyword in ("theorem", "lemma"):
            line += code.count("\n", counted, declared.start)
            counted = declared.start
            body = code[declared.name_end : declared.end]
            statement = " ".join(body[: proof_start(body)].split())
            theorems.append(ScannedTheorem(declared.name, statement, line, _holes(body)))
    native = _WORD.findall(code).count("native_decide") + len(re.findall(r"\bdecide\s+\+native\b", code))
    return Scan(_holes(code), tuple(axioms), native, tuple(theorems), header(text)[0])


def unproved_definitions(text: str) -> list[str]:
    """A proposition may be stated with `def` as well as with `theorem`."""
    code = blank_comments(text)
    definitions = (one for one in declarations(code) if one.keyword in ("def", "abbrev", "instance"))
    return [one.name for one in definitions if _holes(code[one.name_end : one.end])]


def steers_compiler(text: str) -> str | None:
    """A word with which a file could fake what `native_decide` computes, or the axiom that records it."""
    found = _STEERING.search(re.sub(r"#print\s+axioms\b", "", blank_comments(text)))
    return found[0] if found else None


def combined(scans: list[Scan]) -> Scan:
    return Scan(
        sum(one.holes for one in scans),
        tuple(axiom for one in scans for axiom in one.axioms),
        sum(one.native_decide for one in scans),
        tuple(theorem for one in scans for theorem in one.theorems),
        tuple(dict.fromkeys(module for one in scans for module in one.imports)),
    )


def _qualified(name: str, prefix: str) -> str:
    if name.startswith("_root_."):
        return name.removeprefix("_root_.")
    return prefix + name


def _holes(code: str) -> int:
    return sum(word in _HOLES for word in _WORD.findall(code)) + len(_STOP.findall(code))
