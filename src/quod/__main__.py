"""The `quod` command."""

import sys


def main() -> None:
    if len(sys.argv) == 3 and sys.argv[1] == "hook" and not sys.stdin.isatty():
        from quod import hooks

        if sys.argv[2] in hooks.HOOKS:  # it runs around every prompt, so it does not wait for click
            return hooks.run(sys.argv[2])
    from quod import cli

    return cli.main()


if __name__ == "__main__":
    main()
