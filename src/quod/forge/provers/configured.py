"""The user's named provers. They come from the user's own file alone: a workspace may be a stranger's."""

import re
import tomllib
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from quod.errors import InputError
from quod.forge.provers.programs import Program, command_prover, model_prover

_NAME = re.compile(r"(?!(?:local|aristotle|imported)$)\w[\w.-]{0,39}")
_SHARED = {"seconds": int, "paid": bool}
_KEYS: dict[str, dict[str, type]] = {
    "command": {"command": str, **_SHARED},
    "model": {"model": str, "url": str, "rounds": int, "tokens": int, **_SHARED},
}
_WANTED = {str: "text in quotes", int: "a whole number above 0", bool: "true or false"}


def path() -> Path:
    from platformdirs import user_config_path

    return user_config_path("quod", appauthor=False) / "provers.toml"


def entries() -> dict[str, Any]:
    try:
        found = tomllib.loads(path().read_text(encoding="utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot read {path()}: {error}.") from error
    for name, entry in found.items():
        if not (_NAME.fullmatch(name) and isinstance(entry, dict)):
            raise InputError(
                f"{path()}: {name} is not a prover. Each starts with a line such as [my-prover]."
            )
    return found


def program(name: str) -> Program:
    entry = entries()[name]
    where = f"{path()}, [{name}]"
    kind = next((kind for kind in _KEYS if kind in entry), None)
    if kind is None:
        raise InputError(f'{where}: give it either command = "..." or model = "...".')
    for key, value in entry.items():
        if (wanted := _KEYS[kind].get(key)) is None:
            raise InputError(f"{where}: a {kind} prover has no {key}. It takes {', '.join(_KEYS[kind])}.")
        if type(value) is not wanted or (type(value) is int and not 0 < value < 10**9):
            raise InputError(f"{where}: {key} must be {_WANTED[wanted]}.")
    paid = entry.pop("paid", None)
    make: Callable[..., Program] = model_prover if kind == "model" else command_prover
    made = make(**entry, **({"folder": path().parent} if kind == "command" else {}))
    return replace(made, name=name, paid=made.paid if paid is None else paid)
