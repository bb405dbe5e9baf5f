"""Cuts a challenge's text around its target, so that the prover can put other theorems in its place."""

import re
from dataclasses import dataclass

from quod.lean.scanner import NAME, blank_comments, declarations, header, outside_brackets, proof_start

_GROUP = re.compile(r"[(\[{⦃]|[)\]}⦄]")
_PREFIX_LINE = re.compile(r"\s*(?:(?:open|set_option|include|omit)\s.*\sin|@\[[^\]]*\])")
_QUANTIFIER = re.compile(r"\s*(∀|∃|forall\b|exists\b)([^,]*)(,?)")
_SCOPE = re.compile(r"\b(?:open|set_option|include|omit)\s.*?(?:(\sin\s)|$)", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Statement:
    imports: tuple[str, ...]
    head: str  # the imports as written
    before: str  # from there to the target
    lead: str  # the target's doc comment, and any `open ... in`
    opening: str  # its attributes, keyword and name
    name: str  # as written, without the namespace that it stands in
    binders: str
    conclusion: str
    unfolded: str  # the conclusion, or its definition if it is only a name
    after: str  # everything below its proof
    definitions: tuple[str, ...]  # those above it, by full name
    predicates: tuple[str, ...]  # the definitions that make a `Prop`

    @property
    def closed(self) -> str:
        return f"∀ {self.binders}, {self.conclusion}" if self.binders else self.conclusion

    @property
    def scope(self) -> str:
        """What any theorem needs in front of it to read the statement as the target does."""
        code = blank_comments(self.lead + self.opening)
        return "".join(found[0] for found in _SCOPE.finditer(code) if found[1])

    def binder_names(self) -> list[str]:
        """One name for each binder before the colon, hypotheses included."""
        return _names(blank_comments(self.binders))

    def quantified_names(self, symbols: tuple[str, str]) -> list[str]:
        """The variables of the conclusion's leading ∀ or ∃, past any hypotheses between them."""
        names: list[str] = []
        code, position = blank_comments(self.unfolded), 0
        while True:
            if quantifier := _QUANTIFIER.match(code, position):
                if quantifier[1] not in symbols or not quantifier[3]:
                    return names
                names += _names(quantifier[2])
                position = quantifier.end()
            elif arrow := next(outside_brackets(code, "→|->|∀|∃|↔", position), None):
                if arrow[0] not in ("→", "->"):
                    return names
                position = arrow.end()
            else:
                return names


def cut(source: str, target: str) -> Statement | None:
    """None where the target is not written as `theorem name binders : statement := proof`."""
    code = blank_comments(source)
    declared = list(declarations(code))
    theorem = next((one for one in declared if one.name == target), None)
    if not theorem:
        return None
    body = code[theorem.name_end : theorem.end]
    colon = next(outside_brackets(body, ":(?!=)"), None)
    proof = proof_start(body)
    if not colon or proof == len(body):
        return None
    # The proof runs to the first later line that starts in the margin and is not itself `by` or `sorry`.
    next_command = re.compile(r"\n(?=\S)(?!by\b|sorry\b)").search(body, proof)
    end = theorem.name_end + len(body[: next_command.start() if next_command else None].rstrip())
    imports, imports_end = header(source)
    above = code[: theorem.start].split("\n")
    while above and (not above[-1].strip() or _PREFIX_LINE.fullmatch(above[-1].rstrip())):
        above.pop()
    start = max(len("\n".join(above).rstrip()), imports_end)
    definitions = [one for one in declared if one.keyword in ("def", "abbrev") and one.start < theorem.start]
    conclusion = _without_comments(source, code, theorem.name_end + colon.end(), theorem.name_end + proof)
    suffix = f".{conclusion}"
    named = [code[one.name_end : one.end] for one in definitions if f".{one.name}".endswith(suffix)]
    return Statement(
        imports,
        source[:imports_end],
        source[imports_end:start],
        source[start : max(start, theorem.start)],
        source[max(start, theorem.start) : theorem.name_end],
        theorem.written_name,
        _without_comments(source, code, theorem.name_end, theorem.name_end + colon.start()),
        conclusion,
        named[-1].partition(":=")[2] if named else conclusion,
        source[end:],
        tuple(one.name for one in definitions),
        tuple(one.name for one in definitions if _makes_prop(code[one.name_end : one.end])),
    )


def _without_comments(source: str, code: str, start: int, end: int) -> str:
    """Trimmed to its code, so that a comment at its end cannot swallow what is put after it."""
    return source[start : start + len(code[start:end].rstrip())].strip()


def _makes_prop(definition: str) -> bool:
    """Its type ends in `Prop`, or it states no type and so may be one."""
    signature = definition[: proof_start(definition)].partition("\n  |")[0]
    return "Prop" in signature or not any(outside_brackets(signature, ":"))


def _names(binders: str) -> list[str]:
    """The names in `(a b : Nat) (h : a < b)`, or in `a b : Nat`, or in `a < 5`."""
    groups = []
    depth = start = 0
    for bracket in _GROUP.finditer(binders):
        depth += 1 if bracket[0] in "([{⦃" else -1
        if depth == 0:
            groups.append("_" if bracket[0] == "]" else binders[start : bracket.start()])
            start = bracket.end()
    if not _GROUP.match(binders.lstrip()):
        groups = [binders]
    return [name for group in groups for name in re.findall(NAME, re.split(r"[:<>≤≥∈≠]", group)[0])]
