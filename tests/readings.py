"""Problems that the built-in readers refuse, with readings of them."""

import re

FAIR = (
    "Lo, a fair! Nadia hawks {} buns there, and Omar hawks 3 fewer buns than Nadia. "
    "How many buns do they hawk in total?"
)
_READING = """\
nadia = {} [bun] | Nadia hawks {} buns
omar = nadia - 3 [bun] | Omar hawks 3 fewer buns than Nadia
total = nadia + omar | hawk in total
find total [bun] | How many buns"""


def fair_reading(number=10):
    return _READING.format(number, number)


def reads_any_fair(messages):
    return fair_reading(re.search(r"hawks (\d+)", messages[1]["content"])[1])
