"""Checking saved results by making them again."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.solver.outside import Solved, consult
from quod.solver.solution import FORMAT, Consulted, Solution
from quod.workflows.batch import BAD_ROW, solve_row
from quod.workflows.files.problems import Problem
from quod.workflows.files.records import json_records
from quod.workflows.solving import solve


@dataclass(frozen=True, slots=True)
class Replay:
    place: str
    id: str | None
    verdict: Literal["identical", "differs", "other_catalog", "bad_row"]
    differences: tuple[str, ...]  # the fields that are not as they were saved
    saved: str  # the status and the answer
    now: str

    @property
    def holds(self) -> bool:
        return self.verdict in ("identical", "bad_row")


def replay_file(path: Path, catalog: Catalog) -> Iterator[Replay]:
    """Every field is compared, since a digest can be copied beside an altered answer."""
    place = None
    for record in json_records(path):
        place, saved = f"{path}, {record.place}", dict(record.fields)
        if record.fault or not isinstance(saved.get("question"), str) or "status" not in saved:
            raise InputError(f"{place}: {record.fault or 'this is not a result of `quod solve --json`'}.")
        if isinstance(version := saved.get("format"), int) and version > FORMAT:
            raise InputError(f"{place}: this result was written by a newer quod. Upgrade quod to replay it.")
        yield _compared(place, saved, _again(place, saved, catalog).to_json())
    if place is None:
        raise InputError(f"{path} holds no results.")


def _again(place: str, saved: Mapping[str, Any], catalog: Catalog) -> Solution:
    match saved.get("supplied"):
        case None if _models(saved):
            return _as_the_model_read(place, saved, solve(saved["question"], catalog=catalog))
        case None:
            return solve_row(Problem(place, saved["question"]), catalog).solution
        case {"assumptions": list(facts), "reading": str() | None as reading} if all(
            isinstance(fact, str) for fact in facts
        ):
            try:
                solved = solve(saved["question"], facts, reading, catalog=catalog)
            except InputError as error:
                raise InputError(f"{place}: {error}") from error
            return _as_the_model_read(place, saved, solved) if _models(saved) else solved.solution
    raise InputError(f"{place}: `supplied` is not as `quod solve --json` writes it.")


def _models(saved: Mapping[str, Any]) -> list[Any]:
    """What a model said of the problem, or of each of its parts."""
    parts = saved["parts"] if isinstance(saved.get("parts"), list) else []
    return [one["model"] for one in (saved, *parts) if isinstance(one, dict) and one.get("model") is not None]


def _as_the_model_read(place: str, saved: Mapping[str, Any], solved: Solved) -> Solution:
    """The saved replies are judged afresh, and no model is asked."""
    from pydantic import TypeAdapter, ValidationError

    try:
        models = TypeAdapter(list[Consulted]).validate_python(_models(saved))
    except (ValidationError, ZeroDivisionError, TypeError):
        raise InputError(f"{place}: `model` is not as `quod solve --json` writes it.") from None
    replies = iter([model.readings for model in models if model.readings])
    name, prompt = models[0].name, models[0].prompt
    return consult(solved, name, prompt, lambda _, judge: list(map(judge, next(replies, ())))).solution


def _compared(place: str, saved: Mapping[str, Any], fresh: Mapping[str, Any]) -> Replay:
    differences = tuple(name for name in fresh if name != "id" and saved.get(name, ...) != fresh[name])
    verdict: Literal["identical", "differs", "other_catalog", "bad_row"]
    if _is_bad_row(saved):
        verdict, differences = "bad_row", ()
    elif "catalog" in differences and "catalog" in saved:
        verdict = "other_catalog"
    else:
        verdict = "differs" if differences else "identical"
    identity = None if saved.get("id") is None else str(saved["id"])
    return Replay(place, identity, verdict, differences, _summary(saved), _summary(fresh))


def _is_bad_row(saved: Mapping[str, Any]) -> bool:
    """It stands for a row that could not be read, and so claims nothing."""
    match saved:
        case {"status": "refused", "answer": None, "steps": [], "blockers": [{"code": code}]}:
            return bool(code == BAD_ROW)
    return False


def _summary(result: Mapping[str, Any]) -> str:
    return " ".join(
        str(result[name]) for name in ("status", "answer", "unit") if result.get(name) is not None
    )
