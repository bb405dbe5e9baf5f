"""The model tier through `quod eval`, with a local llama.cpp or with recorded replies.

python benchmarks/model_reader.py PROBLEMS.jsonl --weights MODEL.gguf [options of quod eval]
python benchmarks/model_reader.py PROBLEMS.jsonl --recorded [options of quod eval]

A row has `question` and `answer`. For --recorded it also has `replies`: for each reading, a list of the first
reply and any repair. A first reply that has no repair is given again.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from quod.solver.outside.panel import reading_in
from quod.solver.outside.wording import FILLER
from quod.solver.text import undress

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from model_servers import StandIn, llama_server

FOR_LLAMA = "--requests", "3", "--max-tokens", "64", "--model-timeout", "3600"


def recorded(path):
    rows = map(json.loads, Path(path).read_text(encoding="utf-8").splitlines())
    replies = {
        " ".join(undress(row["question"]).text.replace(FILLER, "").split()): row["replies"] for row in rows
    }
    served = Counter()

    def script(messages):
        problem = messages[1]["content"].splitlines()[1]
        first = messages[2]["content"] if len(messages) > 2 else None
        fitting = [one for one in replies.get(problem, [["abstain"]]) if first in (None, reading_in(one[0]))]
        served[problem, first] += 1
        return fitting[(served[problem, first] - 1) % len(fitting)][0 if first is None else -1]

    return closing(StandIn(script))


def main(path, mode, *options):
    serving = recorded(path) if mode == "--recorded" else llama_server(options[0], slots=3)
    rest = options if mode == "--recorded" else (*FOR_LLAMA, *options[1:])
    with serving as server, tempfile.TemporaryDirectory() as cache:
        command = [sys.executable, "-m", "quod", "eval", path, *server.options, *rest]
        subprocess.run(command, env=os.environ | {"QUOD_MODEL_CACHE": cache}, check=False)


if __name__ == "__main__":
    main(*sys.argv[1:])
