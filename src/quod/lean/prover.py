"""The local prover: a tactic portfolio and a search for small counterexamples. The audit judges."""

import contextlib
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from quod.lean.auditor import audit, with_setting
from quod.lean.building import Message, probe
from quod.lean.challenges import compile_challenge, no_such_target, target_of
from quod.lean.checker import PROGRAMS, Imported, imported_definitions
from quod.lean.records import Attempt, Audit, Challenge, Limits, Unchecked
from quod.lean.scanner import scan, unproved_definitions
from quod.lean.statement import Statement, cut
from quod.lean.toolchain import Toolchain, find_toolchain
from quod.lean.unknowns import asks_for_value, count_unknowns, with_answer, without_question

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
_CORE = ("Init", "Std", "Lean")
_NOTHING_WORKED = "No tactic and no small example settles the statement. That says nothing about its truth."
_NO_VALUES = "The statement asks for an unknown value, and the local prover does not look for one."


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
            names = [
                *(one.name for one in scan(challenge.source).theorems),
                *unproved_definitions(challenge.source),
            ]
            if target not in names:
                raise no_such_target(challenge, target)
            raise Unchecked(f"The prover needs {target} written as `theorem name : statement := by sorry`.")
        self.written: Statement = statement
        # Other theorems' unknowns are no concern of ours, and the notation may be missing.
        self.statement = replace(
            statement,
            before=with_answer(statement.before, "sorry"),
            after=with_answer(statement.after, "sorry"),
        )
        self.reducible = list(statement.predicates)
        self.imported: list[Imported] = []
        self.refutes_only_an_answer = False
        self.tried: list[str] = []
        self.notes: list[str] = []

    def run(self) -> Attempt:
        reason = _NO_VALUES
        if not asks_for_value(self.written.closed):
            self._look_into_imports()
            for conclusion in self._conclusions():
                self.statement = replace(self.statement, conclusion=conclusion)
                if attempt := self._first_audited():
                    return attempt
            reason = _NOTHING_WORKED
        outcome = Audit("incomplete", (reason, *self.notes), target=self.target)
        return Attempt(with_setting(outcome, self.toolchain), tried=tuple(dict.fromkeys(self.tried)))

    def _conclusions(self) -> list[str]:
        """For a yes or no, what there is to prove. The audit says which answer that gives."""
        written = self.written
        if not count_unknowns(written.conclusion):
            return [written.conclusion]
        if not written.binders and (bare := without_question(written.conclusion)):
            self.statement = replace(self.statement, unfolded=bare)
            return [bare]  # whose disproof is a no
        self.refutes_only_an_answer = True
        return [with_answer(written.conclusion, answer) for answer in ("True", "False")]

    def _look_into_imports(self) -> None:
        if any(module.partition(".")[0] not in _CORE for module in self.statement.imports):
            with contextlib.suppress(Unchecked):  # the prover then sees less, and no verdict depends on it
                self.imported = imported_definitions(self.asked, self.target, self.toolchain, self.limits)

    def _first_audited(self) -> Attempt | None:
        for proposal in self._proposals():
            for source in self._files(proposal):
                path = self.folder / "Proof.lean"
                path.write_text(source, encoding="utf-8")
                outcome = audit(path, self.challenge, project=self.toolchain.project, limits=self.limits)
                if outcome.verdict == "unchecked":
                    self.notes.append(f"A proof by {proposal.method} was not checked: {outcome.reasons[0]}")
                if outcome.settled:
                    values = _in_words(proposal, self.statement)
                    attempt = Attempt(
                        outcome, source, proposal.method, tried=tuple(dict.fromkeys(self.tried))
                    )
                    return (
                        replace(attempt, counterexample=values)
                        if proposal.disproves
                        else replace(attempt, witness=values)
                    )
        return None

    def _proposals(self) -> Iterator[_Proposal]:
        """A proof by a tactic is the more telling, and so is a disproof by an example."""
        by_tactic = self._portfolio()
        if self.refutes_only_an_answer:
            yield from (proposal for proposal in by_tactic if not proposal.disproves)
            yield from (proposal for proposal in self._search() if not proposal.disproves)
            return
        yield from (proposal for proposal in by_tactic if not proposal.disproves and not self._existential())
        yield from self._search()
        yield from (proposal for proposal in by_tactic if proposal.disproves or self._existential())

    def _existential(self) -> bool:
        return self.statement.closed.startswith("∃")

    def _portfolio(self) -> list[_Proposal]:
        statement = self.statement
        with_mathlib = any(module.startswith("Mathlib") for module in statement.imports)
        proofs = _PROOFS | (_MATHLIB_PROOFS if with_mathlib else {})
        definitions = [*statement.definitions, *(one.name for one in self.imported if not one.is_library)]
        blanks = {"defs": ", ".join(definitions), "first": [*statement.binder_names(), "_"][0]}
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
            + f"{statement.before}\n{_reducible(self.reducible)}{self._opened_imports()}{_OPTIONS}"
            + statement.scope
            + f"theorem quod_asked {statement.binders} : {statement.conclusion} := sorry\n"
            + "attribute [-instance] Classical.propDecidable\n"
            + "#eval QuodSearch.run (type_of% @quod_asked)\n"
        )
        for message in self._probe(text, "The search"):
            verdict, *lines = message.text.removesuffix("\n").split("\n")
            if verdict in ("proved", "disproved") and lines:
                yield _Proposal("search", verdict == "disproved", lines[0][1:-1], tuple(lines[1:]))

    def _opened_imports(self) -> str:
        names = " ".join(f"_root_.{one.name}" for one in self.imported if one.is_predicate)
        return (
            f"set_option allowUnsafeReducibility true\nattribute [local reducible] {names}\n" if names else ""
        )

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
        opened = _reducible(self.reducible) + (self._opened_imports() if proposal.method == "search" else "")
        aids = f"\n\n{opened}{_OPTIONS}set_option maxRecDepth 100000"
        name = f"{statement.name}.{'no' if count_unknowns(self.written.conclusion) else 'disproof'}"
        opening = statement.lead + statement.opening
        signature = f"{statement.binders} : {statement.conclusion}".strip()
        for top in [above + aids] if opened else [above, above + aids]:
            if not proposal.disproves:
                proof = proposal.proof
                if proposal.method == "search" and statement.binders:
                    proof = f"by revert {' '.join(statement.binder_names())}; exact {proof}"
                yield f"{top}{opening} {signature} :=\n  {proof}{statement.after}".lstrip()
            else:
                disproof = _theorem(statement, name, proposal)
                yield f"{top}\n\n{statement.scope}{disproof}{statement.after}".lstrip()
        if proposal.disproves:
            # Section variables are part of the statement but not of its text, so let Lean name the type.
            negation = f"theorem {name} : ¬ type_of% @{statement.name}"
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
