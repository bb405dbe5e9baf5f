"""`quod hook NAME`: what a coding agent runs around a conversation."""

import sys

import click

from quod import hooks


class _Hook(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        try:
            return super().parse_args(ctx, args)
        except click.UsageError as error:
            error.exit_code = 1  # type: ignore[misc]  # on a 2, the host would throw the user's prompt away
            raise


@click.command("hook", cls=_Hook)
@click.argument("name", type=click.Choice(tuple(hooks.HOOKS)))
def hook(name: str) -> None:
    """Answer a coding agent's hook. The event is one JSON object on standard input.

    It exits 0 whatever the event holds.

    \b
    Example:
      echo '{}' | quod hook session-start
    """
    if sys.stdin.isatty():
        raise click.ClickException("A hook reads its event from standard input. See `quod hook --help`.")
    hooks.run(name)
