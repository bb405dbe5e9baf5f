"""Solving many problems in order: here, on several processes, or on a cluster."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Any, Protocol

from quod.errors import CannotRun, InputError
from quod.marking.verdict import Check, check, unread
from quod.models import ModelError
from quod.solver import outside
from quod.solver.catalog import Catalog, load
from quod.solver.outside import Solved
from quod.solver.solution import Blocker, Solution, refused
from quod.solver.stages import Stage, stages_of
from quod.workflows.files.problems import Problem
from quod.workflows.model_reader import ModelReader
from quod.workflows.model_reader.threads import in_order

BAD_ROW = "bad_row"
MODEL_COLUMN = "model_reading"
INTERNAL_ERROR = "internal_error"

_CHUNK = 24  # rows sent at once: enough to hide the cost of sending them
_AHEAD = 8  # chunks in flight for each worker, which bounds memory


@dataclass(frozen=True, slots=True)
class Result:
    problem: Problem
    solution: Solution
    stages: tuple[tuple[str, Stage], ...] = ()  # of each candidate construction, if they were asked for
    check: Check | None = None  # of the problem's working, if it has one
    unasked: str | None = None  # why the model's server turned this row down

    @property
    def model_columns(self) -> dict[str, object]:
        model = self.solution.model
        return {MODEL_COLUMN: model.reading if model and self.solution.is_by_model else None}

    @property
    def warning(self) -> str | None:
        """Set when the row never got a fair reading."""
        faults = (b.message for b in self.solution.blockers if b.code in (BAD_ROW, INTERNAL_ERROR))
        return next(faults, self.unasked)


@dataclass(frozen=True, slots=True)
class Task:
    """What a worker needs beside the problems. It brings its own shipped catalog, which must be ours."""

    digest: str
    overlay: tuple[tuple[str, str], ...]
    with_stages: bool

    def __call__(self, problems: list[Problem]) -> list[Result]:
        catalog = _rebuilt(self.overlay)
        if catalog.digest != self.digest:
            raise CannotRun(
                f"A worker has another catalog ({catalog.digest[:12]}, not {self.digest[:12]})."
                " Install the same release of quod on every worker."
            )
        return [solve_row(problem, catalog, with_stages=self.with_stages) for problem in problems]


class Workers(Protocol):
    def submit(self, task: Task, problems: list[Problem], /) -> Future[Any]: ...


def solve_row(problem: Problem, catalog: Catalog, *, with_stages: bool = False) -> Result:
    """Every row gets a result, so that none can stop a batch."""
    if problem.fault:
        return _unread(problem, catalog, BAD_ROW, problem.fault, "Mend the row and run it again.")
    try:
        solved = _solved(problem, catalog)
        examination = solved.examination
        stages = tuple((name, stage) for name, stage, _ in stages_of(examination)) if with_stages else ()
        checked = None if problem.working is None else check(solved, problem.working)
        return Result(problem, solved.solution, stages, checked)
    except InputError as error:
        return _unread(problem, catalog, BAD_ROW, str(error), "Mend the row and run it again.")
    except MemoryError:
        raise  # it says nothing of the row, so it must not be saved as the row's result
    except Exception as error:
        advice = "This is a fault in quod. Please report the problem's text."
        return _unread(problem, catalog, INTERNAL_ERROR, f"the solver failed with {error!r}", advice)


def _solved(problem: Problem, catalog: Catalog) -> Solved:
    solved = outside.solve(problem.question, catalog, (), problem.reading)
    return replace(solved, solution=replace(solved.solution, id=problem.id))


def _with_model(reader: ModelReader, catalog: Catalog, result: Result) -> Result:
    problem = result.problem
    if result.warning or problem.reading is not None or not outside.is_open(result.solution):
        return result
    try:
        solved = reader.consult(_solved(problem, catalog))
    except ModelError as error:
        if not error.request_at_fault:
            raise
        return replace(result, unasked=f"{problem.place}: {error}")
    checked = None if problem.working is None else check(solved, problem.working)
    return replace(result, solution=solved.solution, check=checked)


def solve_all(
    problems: Iterable[Problem],
    catalog: Catalog,
    *,
    jobs: int = 1,
    cluster: str | None = None,
    with_stages: bool = False,
    reader: ModelReader | None = None,
) -> Iterator[Result]:
    """One result for each problem, in order, and the same wherever it is computed.

    A model is asked from this process alone, so that its key reaches no worker. Raises `ModelError`.
    """
    if reader:
        results = solve_all(problems, catalog, jobs=jobs, cluster=cluster, with_stages=with_stages)
        rows = -(-reader.model.concurrency // reader.readings) + 1
        yield from in_order(partial(_with_model, reader, catalog), results, rows)
        return
    task = Task(catalog.digest, tuple(catalog.overlay.items()), with_stages)
    if cluster:
        from quod.workflows.cluster import connected

        with connected(cluster, task) as (workers, size):
            yield from _in_order(workers, size, task, iter(problems))
    elif jobs > 1:
        with _processes(jobs) as pool:
            yield from _in_order(pool, lambda: jobs, task, iter(problems))
    else:
        yield from (solve_row(problem, catalog, with_stages=with_stages) for problem in problems)


def _unread(problem: Problem, catalog: Catalog, code: str, cause: str, advice: str) -> Result:
    blocker = Blocker(code, f"{problem.place}: {cause}.", (0, len(problem.question)), advice)
    solution = replace(refused(problem.question, catalog, [blocker]), id=problem.id)
    checked = None if problem.working is None else unread(solution, problem.working)
    return Result(problem, solution, check=checked)


@cache
def _rebuilt(overlay: tuple[tuple[str, str], ...]) -> Catalog:
    shipped = load(None)
    return Catalog(shipped.shipped, dict(overlay)) if overlay else shipped


def _in_order(
    workers: Workers, size: Callable[[], int], task: Task, problems: Iterator[Problem]
) -> Iterator[Result]:
    pending: deque[Future[list[Result]]] = deque()
    while True:
        room = _AHEAD * size()
        while len(pending) < room and (chunk := list(islice(problems, _CHUNK))):
            pending.append(workers.submit(task, chunk))
        if not pending:
            return
        yield from pending.popleft().result()


@contextmanager
def _processes(jobs: int) -> Iterator[Workers]:
    pool = ProcessPoolExecutor(jobs, initializer=_follow_parent)
    try:
        yield pool
    except BrokenExecutor as error:
        raise CannotRun("A worker process was ended, perhaps for lack of memory.") from error
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
