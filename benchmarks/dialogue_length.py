"""Does a long run still answer in time linear in its length? Exits 1 if not.

For each protocol, this stores runs of 1,000 and 10,000 events in which the ledger, the evidence or the
edges keep growing. It then times what a command does: open the store, replay the log, take one event and
report the run. Linear growth gives a ratio of 10, quadratic growth 100.
"""

import json
import sys
import tempfile
import time
from itertools import count
from pathlib import Path

from quod.dialogue.log import Run, open_run
from quod.dialogue.protocols import PROTOCOLS
from quod.dialogue.turns import Note
from quod.store import connect

SHORT, LONG, LIMIT, REPEATS = 1_000, 10_000, 15, 7


def user(state, name, **fields):
    return {"type": name, "by": "user", "gate": state.gate, "words": "as I said"} | fields


def gap(state):
    yield {"type": "start", "decision": "drop the table", "committed": ["changes_state"]}
    for n in count():
        found = {
            "id": f"g{n}",
            "kind": "assumption",
            "question": f"{n}?",
            "indicator": "i",
            "consequence": "c",
        }
        yield {"type": "scan", "scope": "the schema", "gaps": [found]}
        yield {"type": "rank", "ranking": [{"gap": f"g{n}", "bucket": "cheap"}]}
        yield user(state, "address", clarification="check it")
        yield {"type": "adjust", "adjustment": "checked"}


def inquire(state):
    yield {"type": "start", "intent": "add rate limiting"}
    for n in count():
        item, channel = {"item": f"i{n}"}, {"kind": "file", "source": f"{n}.py"}
        yield {"type": "scan", "items": [{"id": f"i{n}", "domain": "code", "description": f"{n}?"}]}
        yield item | {"type": "list_channels", "channels": [channel]}
        yield item | {"type": "try", "channel": channel, "found": "something"}
        yield {"type": "register"}
        yield item | {"type": "land", "state": "unknown", "basis": "b", "reason": "only_you", "matters": "m"}
        yield {"type": "end_pass", "worthwhile": False}
        yield user(state, "answer", answers=[item | {"kind": "dismiss"}])


def grasp(state):
    yield {"type": "start", "by": "user", "target": "A timeout is never retried."}
    yield {
        "type": "ask",
        "text": "Begin?",
        "entries": [{"label": "l", "intent": "impact", "anchor": "never"}],
    }
    yield user(state, "choose", entries=["n1"])
    for n in count():
        edge = {"description": f"point {n}", "anchors": ["never"], "consequence": "c"}
        yield {"type": "survey", "edges": [edge], "aspects": [{"name": f"aspect {n}", "kind": "scope"}]}
        yield {"type": "ask", "text": "What happens?"}
        yield user(state, "say")
        yield {"type": "read", "cites": len(state.turns), "reached": True}


def store(path, script, length):
    protocol = PROTOCOLS[script.__name__]
    state = protocol.state()
    for _, event in zip(range(length), script(state), strict=False):
        protocol.step(state, protocol.parse(event))
    with connect(path) as db:
        Run.start(db, protocol, state.turns[0]).send(*state.turns[1:])


def answer(path):
    """CPU seconds for an answer from a cold run, and for one more event in a run already open."""
    began = time.process_time()
    with connect(path) as db:
        run = open_run(db, 1)
        run.send(Note(text="one more"))
        json.dumps(run.to_json())
        opened = time.process_time()
        run.send(Note(text="and another"))
        return opened - began, time.process_time() - opened


def main():
    worst = 0.0
    print(f"{'protocol':8} {SHORT:>10,} {LONG:>10,}  ratio  next event at {LONG:,}")
    for script in (gap, inquire, grasp):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{length}.db") for length in (SHORT, LONG)]
            for path, length in zip(paths, (SHORT, LONG), strict=True):
                store(path, script, length)
            rounds = [[answer(path) for path in paths] for _ in range(REPEATS)]
        short, long = (min(times[size][0] for times in rounds) for size in (0, 1))
        warm = min(times[1][1] for times in rounds)
        worst = max(worst, long / short)
        cold = f"{short * 1e3:7.0f} ms {long * 1e3:7.0f} ms"
        print(f"{script.__name__:8} {cold}  {long / short:5.1f}  {warm * 1e3:.2f} ms")
    return 0 if worst <= LIMIT else 1


if __name__ == "__main__":
    sys.exit(main())
