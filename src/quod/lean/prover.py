"""The local prover: a tactic portfolio and a search for small counterexamples. The audit judges."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from quod.lean.auditor import audit, with_setting
from quod.lean.building import Message, probe
from quod.lean.challenges import compile_challenge, no_such_target, target_of
from quod.lean.checker import PROGRAMS
from quod.lean.records import Attempt, Audit, Challenge, Limits, Unchecked
from quod.lean.scanner import scan
from quod.lean.statement import Statement, cut
from quod.lean.toolchain import Toolchain, find_toolchain

# Truncated subtraction and division are the usual way for a statement over Nat to say less than it seems to.
_TRUNCATION = "simp (disch := omega) [Nat.sub_eq_zero_of_le, Nat.div_eq_of_lt, Nat.mod_eq_of_lt, {defs}]"

# Method -> tactic, cheapest and most telling first. {defs} are the challenge's definitions.
_PROOFS = {
    "contradictory hypotheses": "intros; exfalso; first | omega | grind [{defs}]",
    "excluded middle": "intros; first | exact Classical.em _ | exact (Classical.em _).symm",
    "omega": "intros; omega",
    "decide": "decide +kernel",
    "simp": "intros; simp_all [{defs}]",
    "grind": "intros; grind [{defs}]",
    "reflexive witness": "intros; first | exact ⟨_, rfl⟩ | exact ⟨_, Nat.lt_succ_self _⟩",
    "truncated arithmetic": f"intros; {_TRUNCATION}",
    **{
        f"constant witness {value}": (
            f"intros; refine ⟨{value}, ?_⟩; (repeat refine ⟨({value} : _), ?_⟩); "
            f"first | omega | ({_TRUNCATION}; done) | grind [{{defs}}]"
        )
        for value in range(3)
    },
    "induction": "induction {first} <;> grind [{defs}]",
}
_DISPROOFS = {
    "decide on the negation": "decide +kernel",
    "omega on the negation": "omega",
    "simp on the negation": "simp [{defs}] <;> omega",
    "grind on the negation": "grind [{defs}]",
}
_MATHLIB_PROOFS = {name: f"intros; {name}" for name in ("norm_num", "positivity", "nlinarith", "aesop")}

_OPTIONS = "set_option synthInstance.maxSize 2000\nset_option synthInstance.maxHeartbeats 200000\n"
_PROBE_SECONDS = 60


@dataclass(frozen=True, slots=True)
class _Proposal:
    method: str
    disproves: bool
    proof: str
    values: tuple[str, ...] = ()


def prove(challenge: Challenge, *, project: Path | None = None, limits: Limits | None = None) -> Attempt:
    """Tries to settle the challenge in a few seconds, and audits what it finds.

    The attempt's verdict is proved or disproved (then `source` is the Lean file), incomplete (nothing
    worked) or unchecked (no Lean, or no Mathlib). Raises `InputError` as `audit` does.
    """
    target = target_of(challenge)
    try:
        toolchain = find_toolchain(project)
        with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
            return _Prover(challenge, target, toolchain, limits or Limits(), Path(scratch).resolve()).run()
    except Unchecked as obstacle:
        return Attempt(Audit("unchecked", (str(obstacle),), target=target, scan=scan(challenge.source)))


class _Prover:
    def __init__(self, challenge: Challenge, target: str, toolchain: Toolchain, limits: Limits, folder: Path):
        self.target, self.toolchain, self.limits, self.folder = target, toolchain, limits, folder
        self.challenge, self.asked = compile_challenge(challenge, folder, toolchain, limits)
        if not (statement := cut(self.challenge.source, target)):
            if all(theorem.name != target for theorem in scan(challenge.source).theorems):
                raise no_such_target(challenge, target)
            raise Unchecked(f"The prover needs {target} written as `theorem name : statement := by sorry`.")
        self.statement: Statement = statement
        self.reducible = list(statement.predicates)
        self.tried: list[str] = []
        self.notes: list[str] = []

    def run(self) -> Attempt:
        for proposal in self._proposals():
            for source in self._files(proposal):
                path = self.folder / "Proof.lean"
                path.write_text(source, encoding="utf-8")
                outcome = audit(path, self.challenge, project=self.toolchain.project, limits=self.limits)
                if outcome.verdict == "unchecked":
                    self.notes.append(f"A proof by {proposal.method} was not checked: {outcome.reasons[0]}")
                if outcome.settled:
                    values = _in_words(proposal, self.statement)
                    attempt = Attempt(outcome, source, proposal.method, tried=tuple(self.tried))
                    if proposal.disproves:
                        return replace(attempt, counterexample=values)
                    return replace(attempt, witness=values)
        reason = "No tactic and no small example settles the statement. That says nothing about its truth."
        outcome = Audit("incomplete", (reason, *self.notes), target=self.target)
        return Attempt(with_setting(outcome, self.toolchain), tried=tuple(self.tried))

    def _proposals(self) -> Iterator[_Proposal]:
        """A proof by a tactic is the more telling, and so is a disproof by an example."""
        by_tactic = self._portfolio()
        yield from (proposal for proposal in by_tactic if not proposal.disproves and not self._existential())
        yield from self._search()
        yield from (proposal for proposal in by_tactic if proposal.disproves or self._existential())

    def _existential(self) -> bool:
        return self.statement.closed.startswith("∃")

    def _portfolio(self) -> list[_Proposal]:
        statement = self.statement
        with_mathlib = any(module.startswith("Mathlib") for module in statement.imports)
        proofs = _PROOFS | (_MATHLIB_PROOFS if with_mathlib else {})
        blanks = {"defs": ", ".join(statement.definitions), "first": [*statement.binder_names(), "_"][0]}
        proposals = [
            _Proposal(
                method, disproves, f"by {tactic.format(**blanks).replace(', ]', ']').replace(' []', '')}"
            )
            for disproves, tactics in ((False, proofs), (True, _DISPROOFS))
            for method, tactic in tactics.items()
        ]
        # An error belongs to the piece whose marker comes next. A piece without its marker was cut short.
        pieces = [_reducible([name]) for name in self.reducible]
        pieces += [
            f"{statement.scope}set_option maxHeartbeats 5000 in\n{_theorem(statement, f'quod_{n}', proposal)}"
            for n, proposal in enumerate(proposals)
        ]
        body = "".join(f'{piece}\n#print "quod: done"\n' for piece in pieces)
        text = f"{statement.head}{statement.before}\n{_OPTIONS}{body}"
        passed = list(_passes(self._probe(text, "The tactics")))
        count = len(self.reducible)
        self.reducible = [name for name, ok in zip(self.reducible, passed, strict=False) if ok]
        self.tried += [proposal.method for proposal in proposals[: len(passed[count:]) + 1]]
        return [proposal for proposal, ok in zip(proposals, passed[count:], strict=False) if ok]

    def _search(self) -> Iterator[_Proposal]:
        statement = self.statement
        self.tried.append("search")
        text = (
            "".join(f"import {module}\n" for module in statement.imports)
            + (PROGRAMS / "Search.lean").read_text(encoding="utf-8")
            + f"{statement.before}\n{_reducible(self.reducible)}{_OPTIONS}{statement.scope}"
            + f"theorem quod_asked {statement.binders} : {statement.conclusion} := sorry\n"
            + "attribute [-instance] Classical.propDecidable\n"
            + "#eval QuodSearch.run (type_of% @quod_asked)\n"
        )
        for message in self._probe(text, "The search"):
            verdict, *lines = message.text.removesuffix("\n").split("\n")
            if verdict in ("proved", "disproved") and lines:
                yield _Proposal("search", verdict == "disproved", lines[0][1:-1], tuple(lines[1:]))

    def _probe(self, text: str, what: str) -> list[Message]:
        limits = replace(self.limits, seconds=min(self.limits.seconds, _PROBE_SECONDS))
        messages, stopped = probe(text, self.asked, self.toolchain, limits)
        if stopped:
            self.notes.append(f"{what} did not finish: Lean {stopped}.")
        return messages

    def _files(self, proposal: _Proposal) -> Iterator[str]:
        """The proof as a file of its own: first in its plainest form, then with what it may need."""
        statement = self.statement
        above = statement.head + statement.before
        aids = f"\n\n{_reducible(self.reducible)}{_OPTIONS}set_option maxRecDepth 100000"
        opening = statement.lead + statement.opening
        signature = f"{statement.binders} : {statement.conclusion}".strip()
        for top in [above + aids] if self.reducible else [above, above + aids]:
            if not proposal.disproves:
                proof = proposal.proof
                if proposal.method == "search" and statement.binders:
                    proof = f"by revert {' '.join(statement.binder_names())}; exact {proof}"
                yield f"{top}{opening} {signature} :=\n  {proof}{statement.after}".lstrip()
            else:
                disproof = _theorem(statement, f"{statement.name}.disproof", proposal)
                yield f"{top}\n\n{statement.scope}{disproof}{statement.after}".lstrip()
        if proposal.disproves:
            # Section variables are part of the statement but not of its text, so let Lean name the type.
            negation = f"theorem {statement.name}.disproof : ¬ type_of% @{statement.name}"
            unproved = f"{opening} {signature} := sorry"
            yield f"{above}{aids}{unproved}\n\n{negation} :=\n  {proposal.proof}{statement.after}".lstrip()


def _theorem(statement: Statement, name: str, proposal: _Proposal) -> str:
    if proposal.disproves:
        return f"theorem {name} : ¬ ({statement.closed}) :=\n  {proposal.proof}"
    return f"theorem {name} {statement.binders} : {statement.conclusion} :=\n  {proposal.proof}"


def _reducible(names: list[str]) -> str:
    """Lets instance search see through definitions, to find that they are decidable."""
    return f"attribute [reducible] {' '.join(names)}\n" if names else ""


def _passes(messages: list[Message]) -> Iterator[bool]:
    clean = True
    for message in messages:
        if message.text.strip() == "quod: done":
            yield clean
            clean = True
        elif message.is_error:
            clean = False


def _in_words(proposal: _Proposal, statement: Statement) -> str | None:
    """The values of the statement's leading variables: "a = -1 and b = 0"."""
    binders = statement.binder_names()
    pairs = [(name, value) for name, value in zip(binders, proposal.values, strict=False) if value]
    rest = [value for value in proposal.values[len(binders) :] if value]
    symbols = ("∀", "forall") if proposal.disproves else ("∃", "exists")
    pairs += zip(statement.quantified_names(symbols), rest, strict=False)
    words = [f"{name} = {value}" for name, value in pairs]
    if not words and rest:
        return f"the value {rest[0]}" if len(rest) == 1 else f"the values {', '.join(rest)}, in that order"
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]])) or None
