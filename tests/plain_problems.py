"""Problems whose reading is beyond doubt, for the tests of what surrounds the solver."""

import json

GIVING = "Ana has 12 pens. She gives 5 pens to Bo. How many pens does Ana have left?"
BASKETS = (
    "Mina has 4 baskets with 12 peaches in each. She gives 9 peaches to Joel."
    " How many peaches does Mina have left?"
)
PRICE = "A pen costs $1.25. Ana buys 6 pens. How much does she pay?"
TIMES_MORE = "Ana has 3 pens. Bo has 4 times more pens than Ana. How many pens does Bo have?"
VAGUE = "Ana has 12 pens. She gives several pens to Bo. How many pens does Ana have left?"


def giving(count):
    """The answer is `count`."""
    return GIVING.replace("12", str(count + 5))


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return path


def read_rows(text):
    return [json.loads(line) for line in text.splitlines()]


def numbered(count):
    return [{"id": n, "question": giving(n), "answer": n} for n in range(1, count + 1)]
