"""Provers. Each submits, reports and fetches; none is trusted, since every result is audited."""

from pathlib import Path

from quod.errors import InputError
from quod.forge.provers.aristotle import Aristotle
from quod.forge.provers.base import Prover
from quod.forge.provers.local import Local


def make_prover(name: str, project: Path | None) -> Prover:
    if name == "local":
        return Local(project)
    if name == "aristotle":
        return Aristotle()
    raise InputError(f"There is no prover {name}. Choose local or aristotle.")
