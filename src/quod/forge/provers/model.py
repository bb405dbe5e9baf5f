"""A language model as a prover: ask, audit, send the reasons back. It runs as any prover's program does.

    python -m quod.forge.provers.model MODEL URL ROUNDS TOKENS

Its audits only steer it. The result that it leaves is audited again by whoever asked.
"""

import os
import re
import signal
import sys
import tempfile
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from textwrap import dedent, indent

from quod import lean
from quod.errors import InputError, QuodError
from quod.files import write_whole
from quod.forge.provers.background import NOTE, RESULT, UNAVAILABLE
from quod.forge.provers.base import HISTORY
from quod.forge.sketches.guidance import asks_to_falsify
from quod.forge.sketches.sketch import parse_sketch, read_sketch
from quod.lean.challenges import target_of
from quod.lean.records import Unchecked
from quod.lean.scanner import header
from quod.lean.statement import Statement, cut
from quod.lean.toolchain import find_toolchain
from quod.lean.unknowns import count_unknowns, without_question
from quod.models import Message, Model, ModelError

_LONGEST_REPLY = 8192
_SHORTEST_REPLY = 64
_PATIENCE = 86_400  # a slow model is ended by the attempt's time limit, and not sooner
_MOST_HISTORY = 4000
_BYTES_PER_TOKEN = 3  # only a server knows its tokens, so a request's cost is estimated before it is sent
_BLOCK = re.compile(r"```[ \t]*(?:lean4?)?[ \t]*\n(.*?)(?:```|\Z)", re.DOTALL | re.IGNORECASE)
_RULES = (
    "You write Lean 4 proofs. {library} Reply with one ```lean block that holds any helper lemmas and then "
    "the theorem, with its statement unchanged and a whole proof. What stands above the theorem is kept for "
    "you. Use no sorry, no axiom and no native_decide."
)


@dataclass
class Goal:
    """One side of the question, with the last exchange about it."""

    theorem: str  # up to its `:=`
    opening: list[Message]
    last: list[Message] = field(default_factory=list)


@dataclass
class Search:
    model: Model
    challenge: lean.Challenge
    statement: Statement
    project: Path | None
    rounds: int
    tokens: int
    asked: int = 0
    spent: int = 0
    best: tuple[bool, bool, int] | None = None

    def run(self, goals: list[Goal], attempt: int) -> str:
        """Why it ended."""
        for number, goal in zip(range(self.rounds), cycle(goals)):
            messages = goal.opening + goal.last
            estimate = sum(len(message["content"].encode()) for message in messages) // _BYTES_PER_TOKEN
            self.model.max_tokens = min(_LONGEST_REPLY, self.tokens - self.spent - estimate)
            if self.model.max_tokens < _SHORTEST_REPLY:
                return "Its tokens ran out."
            reply = self.model.ask(messages, sample=attempt * self.rounds + number)
            self.asked += 1
            counted = reply.prompt_tokens + reply.reply_tokens
            self.spent += counted or estimate + len(reply.text.encode()) // _BYTES_PER_TOKEN
            text = _as_file(reply.text, goal, self.statement)
            audit = self.audit(text)
            self._keep(text, audit)
            if audit.settled:
                return "It found a proof."
            feedback = _feedback(audit, text) + (
                " Your reply was cut off: be brief." if reply.cut_off else ""
            )
            goal.last = [{"role": "assistant", "content": reply.text}, {"role": "user", "content": feedback}]
        return "Its rounds ran out."

    def audit(self, text: str) -> lean.Audit:
        with tempfile.TemporaryDirectory(prefix="quod-") as scratch:
            file = Path(scratch, RESULT)
            file.write_text(text, encoding="utf-8")
            try:
                return lean.audit(file, self.challenge, project=self.project)
            except InputError as error:
                return lean.Audit("unchecked", (str(error),))

    def _keep(self, text: str, audit: lean.Audit) -> None:
        """The best so far is always on disk, so a time limit loses nothing."""
        worth = (audit.settled, bool(audit.built), sum(theorem.complete for theorem in audit.theorems))
        if self.best is None or worth >= self.best:
            self.best = worth
            write_whole(Path(RESULT), text.encode())


def _goals(statement: Statement, library: str, english: str, history: str) -> list[Goal]:
    def stated(binders: str, conclusion: str, suffix: str = "") -> str:
        return " ".join(
            filter(None, [f"{statement.scope}theorem", statement.name + suffix, binders, ":", conclusion])
        )

    asked = stated(statement.binders, statement.conclusion)
    if without_question(statement.conclusion) is not None:
        task = "Prove it, with answer({}) in the place of answer(sorry)."
        sides = {
            asked.replace("answer(sorry)", f"answer({one})"): task.format(one) for one in ("True", "False")
        }
    elif count_unknowns(statement.closed):
        sides = {
            asked: "Find the answer, write it as answer(VALUE) in the place of answer(sorry), and prove it."
        }
    else:
        negation = stated("", f"¬ ({statement.closed})", "_false")
        sides = {asked: "Prove it.", negation: "The conjecture may be false. Prove this, its negation."}
    goals = []
    for theorem, task in sides.items():
        source = f"{statement.head}{statement.before}\n{theorem} := by sorry".strip()
        earlier = history and f"Earlier attempts:\n{history[:_MOST_HISTORY]}"
        question = "\n\n".join(filter(None, [english, earlier, f"```lean\n{source}\n```", task]))
        rules = _RULES.format(library=library)
        goals.append(
            Goal(theorem, [{"role": "system", "content": rules}, {"role": "user", "content": question}])
        )
    return goals


def _as_file(reply: str, goal: Goal, statement: Statement) -> str:
    """Models reply with a whole file, with the theorem alone, or with only its proof."""
    blocks = _BLOCK.findall(reply) or [reply]
    code = next((block for block in reversed(blocks) if lean.scan(block).theorems), blocks[-1]).strip("\n")
    if not lean.scan(code).theorems:
        tactics = dedent(re.sub(r"\A\s*(?::=\s*)?by\b", "", code)).strip("\n")
        code = f"{goal.theorem} := by\n{indent(tactics, '  ')}"
    # The challenge's own imports stand: models import Mathlib out of habit, also where there is none.
    code = code[header(code)[1] :]
    names = "|".join(re.escape(name.rpartition(".")[2]) for name in statement.definitions)
    if names and re.search(rf"\b(?:def|abbrev)\s+(?:\S+\.)?(?:{names})(?![\w'])", lean.blank_comments(code)):
        return f"{statement.head}\n{code}\n".lstrip("\n")
    return f"{statement.head}{statement.before}\n{code}\n".lstrip("\n")


def _feedback(audit: lean.Audit, text: str) -> str:
    lines = dict(enumerate(text.split("\n"), 1))
    told = [f"That was not accepted ({audit.verdict})."]
    for reason in audit.reasons:
        place = re.search(r"\bline (\d+):", reason)
        told.append(f"{reason}\nThat line is: {lines.get(int(place[1]), '').strip()}" if place else reason)
    return "\n".join([*told, "Reply with the mended ```lean block."])


def _prepare(name: str, url: str, rounds: str, tokens: str) -> tuple[Search, list[Goal]]:
    """Raises before anything is asked, unless Lean can judge a reply."""
    source = Path("challenge.lean").read_text(encoding="utf-8")
    project = Path(os.environ["QUOD_PROJECT"]) if "QUOD_PROJECT" in os.environ else None
    challenge = lean.Challenge(source, os.environ.get("QUOD_THEOREM"), imports_implied=True)
    imports = header(source)[0]
    if project and not imports and find_toolchain(project).provides("Mathlib"):
        source, imports = f"import Mathlib\n{source}", ("Mathlib",)
    if (statement := cut(source, target_of(challenge))) is None:
        raise InputError("A model needs the target written as `theorem name ... : statement := by sorry`.")
    search = Search(
        Model(name, url, timeout=_PATIENCE), challenge, statement, project, int(rounds), int(tokens)
    )
    if not (trial := search.audit(source)).built:
        raise InputError(trial.reasons[0])
    library = f"You have {', '.join(imports)}." if imports else "You have only core Lean, and no Mathlib."
    sketch, history = Path("sketch.txt"), Path("context", HISTORY)
    asked = read_sketch(sketch) if sketch.exists() else parse_sketch("")
    goals = _goals(
        statement, library, asked.statement, history.read_text("utf-8") if history.exists() else ""
    )
    return search, goals[::-1] if asks_to_falsify(asked) else goals


def main(name: str, url: str, rounds: str, tokens: str) -> int:
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # so that Lean is stopped, and its folders go
    try:
        search, goals = _prepare(name, url, rounds, tokens)
    except (QuodError, Unchecked) as error:
        Path(NOTE).write_text(str(error), encoding="utf-8")
        return UNAVAILABLE
    ending = ""
    try:
        ending = search.run(goals, int(os.environ["QUOD_ATTEMPT"]))
    except ModelError as error:
        ending = str(error)
    finally:
        spent = f"{search.spent:,} of {search.tokens:,} tokens"
        used = f"It used {search.asked} of {search.rounds} rounds and {spent}."
        Path(NOTE).write_text(f"{ending} {used}", encoding="utf-8")
    return 0 if search.asked else UNAVAILABLE


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
