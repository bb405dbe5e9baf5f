"""A real Dask scheduler and real worker processes, on loopback."""

import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from plain_problems import numbered, read_rows, write_rows

import quod as library
from quod.solver.catalog import files

NO_DASK = "Dask is not installed: it comes with the `cluster` extra."
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def cluster(require, tmp_path):
    """The scheduler's address, and a way to start workers."""
    require(find_spec("distributed"), NO_DASK)
    from distributed import Client

    started = []
    contact = tmp_path / "scheduler.json"

    def start(program, *arguments, **env):
        command = [sys.executable, "-m", f"distributed.cli.{program}", *LOOPBACK, "--scheduler-file", contact]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        started.append(subprocess.Popen([*command, *arguments], env=os.environ | env, cwd=tmp_path, **quiet))
        return started[-1]

    def add_workers(*environments):
        workers = [start("dask_worker", "--no-nanny", "--nthreads", "1", **env) for env in environments]
        client.wait_for_workers(len(started) - 1, timeout=120)
        return workers

    try:
        start("dask_scheduler", "--port", "0")
        with Client(scheduler_file=str(contact), timeout=120) as client:
            yield client.scheduler.address, add_workers
    finally:
        for process in started:
            process.kill()
            process.wait()


def test_no_row_is_lost_or_repeated_when_a_worker_ends_midway(quod, tmp_path, cluster, wait_for_lines):
    address, add_workers = cluster
    first, _ = add_workers({}, {})
    write_rows(tmp_path / "key.jsonl", numbered(700))
    out = tmp_path / "out.jsonl"
    with quod.start("solve", "--file", "key.jsonl", "--out", out, "--cluster", address) as process:
        wait_for_lines(process, out, 100)
        first.kill()
        assert out.read_text().count("\n") < 700
        _, said = process.communicate(timeout=240)
    assert process.returncode == 0, said
    assert [row["id"] for row in read_rows(out.read_text())] == list(range(1, 701))
    quod("solve", "--file", "key.jsonl", "--out", "alone.jsonl")
    assert out.read_text().splitlines() == (tmp_path / "alone.jsonl").read_text().splitlines()


def test_a_worker_with_another_catalog_is_refused(quod, tmp_path, cluster):
    address, add_workers = cluster
    other = shutil.copytree(Path(library.__file__).parent, tmp_path / "other" / "quod")
    data = other / "solver" / "catalog" / "data"
    (data / "extra.toml").write_text('mass = ["slush"]\n')
    files.pin(data)
    add_workers({}, {"PYTHONPATH": str(other.parent)})
    write_rows(tmp_path / "key.jsonl", numbered(5))
    run = quod("solve", "--file", "key.jsonl", "--json", "--cluster", address)
    assert (run.returncode, run.stdout, "another catalog" in run.stderr) == (1, "", True)


def test_a_malformed_address_is_bad_usage(require, quod, tmp_path):
    require(find_spec("distributed"), NO_DASK)
    write_rows(tmp_path / "key.jsonl", numbered(1))
    run = quod("solve", "--file", "key.jsonl", "--cluster", "no port")
    assert (run.returncode, "tcp://HOST" in run.stderr) == (2, True)
