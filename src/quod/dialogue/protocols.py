"""The three protocols, by name."""

from typing import Any

from quod.dialogue.gap.machine import GAP
from quod.dialogue.grasp.machine import GRASP
from quod.dialogue.inquire.machine import INQUIRE
from quod.dialogue.machine import Protocol

PROTOCOLS: dict[str, Protocol[Any]] = {protocol.name: protocol for protocol in (GAP, INQUIRE, GRASP)}
