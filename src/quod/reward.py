"""Rewards for training on word problems, in the forms that TRL's GRPO trainer and verl call."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any

from quod.errors import InputError
from quod.marking.answers import Unreadable, fit, read_answer
from quod.marking.ending import Ending, ending_of
from quod.marking.problem import Numbers
from quod.marking.symbols import Amount
from quod.marking.verdict import check, is_firm, read_lines
from quod.models.replies import without_thinking
from quod.solver import catalog, outside
from quod.solver.text.tokens import Kind

__all__ = ["compute_score", "grpo_reward", "score"]

_QUESTION_COLUMNS = ("question", "problem")
_ANSWER_COLUMNS = ("answer", "solution", "ground_truth")

_Text = str | Sequence[Mapping[str, Any]]


def score(problem: str, completion: str, answer: object = None) -> float | None:
    """1.0 for the right answer with no false working, 0.0 for anything else, or None to abstain.

    `answer` is the data set's own, if it has one. The reward abstains when there is neither that nor a
    verified answer, and when the two differ.
    """
    solved, working = _solved(problem), without_thinking(completion)
    numbers, solution = Numbers(problem, solved.examination.catalog), solved.solution
    key = _key(answer, numbers)
    if is_firm(solved) and solution.answer is not None:
        if key and not fit(key, solution.answer, solution.unit, numbers).agrees:
            return None
        value, unit = solution.answer, solution.unit
    elif key:
        value, unit = (key.value * 100, "percent") if key.kind is Kind.PERCENT else (key.value, key.unit)
    else:
        return None
    try:
        lines = read_lines(working, numbers)
    except InputError:
        return 0.0
    ending = ending_of(working, lines, numbers)
    if not ending or ending.is_hedged or any(c.truth == "false" for line in lines for c in line.claims):
        return 0.0
    if is_firm(solved):
        return float(
            fit(ending.amount, value, unit, numbers).agrees and check(solved, working).verdict != "wrong"
        )
    return float(_matches_key(ending, value, unit, numbers))


def grpo_reward(prompts: Sequence[_Text], completions: Sequence[_Text], **columns: Any) -> list[float | None]:
    """For TRL's `GRPOTrainer(reward_funcs=...)`, with plain or conversational prompts."""
    problems = _column(columns, _QUESTION_COLUMNS) or [_said(prompt, "user") for prompt in prompts]
    answers = _column(columns, _ANSWER_COLUMNS) or [None] * len(prompts)
    rows = zip(problems, completions, answers, strict=True)
    return [score(problem, _said(completion, "assistant"), answer) for problem, completion, answer in rows]


def compute_score(
    data_source: str,
    solution_str: str,
    ground_truth: object,
    extra_info: Mapping[str, Any] | None = None,
    *,
    abstain: float | None = 0.0,
    **_: Any,
) -> dict[str, float | None]:
    """For verl's `custom_reward_function`. It cannot take None, so an abstention scores `abstain`."""
    found = score(_column(extra_info or {}, _QUESTION_COLUMNS) or "", solution_str, ground_truth)
    return {
        "score": abstain if found is None else found,
        "acc": found or 0.0,
        "abstained": float(found is None),
    }


@lru_cache(maxsize=4096)  # a trainer scores many completions of each problem
def _solved(problem: str) -> outside.Solved:
    return outside.solve(problem, catalog.load())


def _key(answer: object, numbers: Numbers) -> Amount | None:
    try:
        return None if answer is None else read_answer(str(answer), numbers)
    except Unreadable:
        return None


def _matches_key(ending: Ending, value: Fraction, unit: str | None, numbers: Numbers) -> bool:
    """A key is mostly a bare number, so "30%" and "30 cents" both meet a key of 30."""
    amount = ending.amount
    if unit in (None, "percent") and amount.value * (100 if amount.kind is Kind.PERCENT else 1) == value:
        return True
    return fit(amount, value, unit, numbers).agrees


def _column(columns: Mapping[str, Any], names: Sequence[str]) -> Any:
    return next((columns[name] for name in names if columns.get(name) is not None), None)


def _said(text: _Text, role: str) -> str:
    """A text, or the last message of one role. A message's content may be a list of typed parts."""
    if isinstance(text, str):
        return text
    content = (
        next((message.get("content") for message in reversed(text) if message["role"] == role), "") or ""
    )
    return content if isinstance(content, str) else "\n".join(part.get("text") or "" for part in content)
