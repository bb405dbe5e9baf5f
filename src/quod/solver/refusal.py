"""How any layer says no."""

from quod.solver.typed import Span


class Refusal(Exception):
    """Raised with a code from the catalog's blockers. `words` fill the `{0}`, `{1}` of its message."""

    def __init__(self, code: str, span: Span | None = None, *words: str) -> None:
        super().__init__(code, span, *words)
        self.code, self.span, self.words = code, span, words
