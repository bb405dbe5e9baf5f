"""--model and its companions, for every command that solves, and a model's readings in a terminal."""

from collections.abc import Callable, Iterator
from functools import wraps
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from quod.cli.terminal import heading, safe, say, wrapped

if TYPE_CHECKING:
    from quod.solver.solution import Consulted
    from quod.workflows.model_reader import ModelReader

_POSITIVE = click.IntRange(min=1)
_SETTINGS: dict[str, dict[str, Any]] = {
    "--model-url": {"metavar": "URL", "help": "The model's OpenAI-compatible address, ending in /v1."},
    "--readings": {"type": int, "default": 3, "help": "How many readings to ask the model for."},
    "--requests": {"type": click.IntRange(1, 256), "default": 4, "help": "How many requests run at once."},
    "--max-tokens": {"type": _POSITIVE, "default": 4096, "help": "The longest reply."},
    "--model-timeout": {"type": click.FloatRange(0.01, 1e6), "default": 300, "help": "Seconds for a reply."},
}


def model_options(command: Callable[..., None]) -> Callable[..., None]:
    """Gives the command `reader`, which is None unless a model is named, and reports the tokens."""

    @wraps(command)
    def with_reader(model: str | None, **options: Any) -> None:
        settings = {flag: options.pop(_parameter(flag)) for flag in _SETTINGS}
        if model is None:
            context = click.get_current_context()
            for flag in _SETTINGS:
                if context.get_parameter_source(_parameter(flag)) is ParameterSource.COMMANDLINE:
                    raise click.UsageError(f"{flag} needs --model.")
            return command(reader=None, **options)
        reader = _reader(model, settings)
        try:
            return command(reader=reader, **options)
        finally:
            if reader.model.usage.requests or reader.model.usage.cached:
                say(safe(f"{model}: {reader.model.usage}."), err=True)

    for flag, settings in reversed(_SETTINGS.items()):
        click.option(flag, show_default=True, **{"metavar": "N", **settings})(with_reader)
    ask = "Ask this language model to read what has no verified answer."
    return click.option("--model", metavar="NAME", help=ask)(with_reader)


def _parameter(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_")


def _reader(name: str, settings: dict[str, Any]) -> "ModelReader":
    from quod.models import Model
    from quod.workflows.model_reader import ModelReader

    model = Model(
        name,
        settings["--model-url"],
        timeout=settings["--model-timeout"],
        max_tokens=settings["--max-tokens"],
        concurrency=settings["--requests"],
    )
    return ModelReader(model, settings["--readings"])


def tokens_of(reader: "ModelReader | None") -> Callable[[], str] | None:
    """What a progress bar adds to its label."""
    usage = reader.model.usage if reader else None
    return (lambda: f"{usage.prompt_tokens + usage.reply_tokens:,} tokens") if usage else None


def reading_lines(model: "Consulted", *, in_full: bool) -> Iterator[str]:
    """The reading that was used or, `in_full`, every reading with what became of it."""
    if not in_full and model.reading is not None:
        yield heading(safe(f"The reading by {model.name}:"))
        yield from (wrapped(line, "  ", "      ") for line in model.reading.splitlines())
        return
    for number, reading in enumerate(model.readings, 1):
        yield heading(safe(f"Reading {number} by {model.name}: {reading.verdict}"))
        lines = reading.text.splitlines() if reading.verdict == "accepted" else []
        yield from (wrapped(line, "  ", "      ") for line in lines)
        yield from (wrapped(f"{fault.message} [{fault.code}]", "  ", "    ") for fault in reading.faults[:3])
