"""What the guards are shown."""

from quod.solver.broad.linking.board import STEPS, Board, Link
from quod.solver.broad.reading.descriptions import Measure
from quod.solver.broad.reading.marks import Mark
from quod.solver.records import entity


@entity
class Work:
    """An answer, with the links and the measures that it rests on."""

    board: Board
    target: Measure
    answer: Measure
    links: list[Link]
    used: list[Measure]
    told: list[Measure]  # those of them that stand in the pool
    figures: list[Measure]  # those that the text gives in figures, in its order

    @classmethod
    def of(cls, board: Board, answer: Measure, links: list[Link], used: list[Measure]) -> "Work":
        figures = sorted(
            (m for m in used if m.number and not m.sources and not m.has(Mark.SINGLE)), key=lambda m: m.span
        )
        return cls(board, board.target, answer, links, used, [m for m in board.pool if m in used], figures)

    def uses(self, *relations: str) -> bool:
        return any(link.relation in relations for link in self.links)

    @property
    def changes(self) -> list[Measure]:
        """The events that were used, where the question is what there is."""
        target = self.target
        asks_for_stock = target.verb == "have" and not (target.per or target.comparison or target.aspect)
        return [m for m in self.figures if not m.is_state] if asks_for_stock else []

    @property
    def totals(self) -> list[Measure]:
        """The sums and the balances, less those that a later step goes on from."""
        running = {link.one("before") for link in self.links if link.relation in STEPS}
        results = ((link.relation, link.one("result")) for link in self.links)
        return [m for relation, m in results if relation == "sum" or (relation in STEPS and m not in running)]
