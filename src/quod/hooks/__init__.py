"""Hooks for coding agents. They run around every prompt and write, so each loads only what it needs."""

import gc
import json
import sys
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from typing import Any

Event = dict[str, Any]

# Name -> the host's event, then the module and function that give the text for the model, if any.
HOOKS = {
    "session-start": ("SessionStart", "briefing", "brief"),
    "post-write": ("PostToolUse", "writes", "warn"),
    "user-prompt": ("UserPromptSubmit", "gates", "record"),
    "stop": ("Stop", "gates", "remind"),
}
_MOST_CHARACTERS = 9_000  # the host keeps 10,000


def run(name: str) -> None:
    """Read the event and print the reply. This is for a process that does nothing else."""
    gc.disable()
    _skip_package_imports("quod.forge", "quod.lean")
    event_name, module, function = HOOKS[name]
    try:
        event = json.loads(sys.stdin.buffer.read())
    except (ValueError, RecursionError):
        return
    try:
        hook = getattr(import_module(f"{__name__}.{module}"), function)
        text = hook(event) if isinstance(event, dict) else None
    except Exception as error:  # a hook is advice, and must never break the user's conversation
        print(f"quod hook {name}: {error}", file=sys.stderr)
        return
    if text:
        print(json.dumps(_reply(event_name, text[:_MOST_CHARACTERS])))
    gc.freeze()  # spares the collection at exit


def _reply(event_name: str, text: str) -> dict[str, object]:
    if event_name == "Stop":
        return {"decision": "block", "reason": text}
    return {"hookSpecificOutput": {"hookEventName": event_name, "additionalContext": text}}


def _skip_package_imports(*packages: str) -> None:
    """Let a package's modules load without its `__init__`, whose re-exports bring in the provers."""
    for package in packages:
        if spec := find_spec(package):
            sys.modules.setdefault(package, module_from_spec(spec))
