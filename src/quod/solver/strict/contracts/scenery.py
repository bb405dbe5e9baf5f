"""A clause that gives no amount must be shown to change none."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Mark, Sense

_MOVES_MONEY = (Sense.BUY, Sense.SELL, Sense.PAY, Sense.EARN)
_ARRANGES = (Sense.DIVIDE, Sense.PUT)


def clear(book: Book) -> None:
    """Before the first number anything may happen. After it, nothing may happen to what is counted."""
    lots = [lot for lot in book.frame.quantities if lot.has_numeral]
    nouns = {word for lot in lots for word in (lot.kind.head, lot.kind.content)}
    is_about_money = book.frame.asked.kind.dimension == Dimension.MONEY
    is_divided = any(lot.pers for lot in book.frame.quantities)
    is_divided_equally = bool(
        book.frame.asked.pers or book.frame.asked.overs or book.frame.asked.marked(Mark.LEFT)
    ) and not any(lot.pers for lot in lots)
    for scene in book.frame.scenery:
        if Mark.EQUALLY in scene.marks and not is_divided_equally:
            raise Refusal("scene_may_change", scene.span)
        if Mark.NOT in scene.marks:
            raise Refusal("negated_event", scene.span)
        is_named = any(
            book.lexicon.is_a(word, noun) or book.lexicon.is_a(noun, word)
            for word in scene.lemmas
            for noun in nouns
        )
        is_early = all(lot.order > scene.order for lot in lots)
        if (
            any(book.lexicon.is_in(word, Class.VAGUE) for word in scene.lemmas)
            and Mark.EQUALLY not in scene.marks
        ):
            is_done = scene.marks.isdisjoint((Mark.ONGOING, Mark.GOAL)) and any(
                v.change or v.name in {lot.verb.name for lot in lots} for v in scene.verbs
            )
            if not is_early or (is_named and is_done):
                raise Refusal("scene_may_change", scene.span)
        if is_early or not scene.marks.isdisjoint((Mark.GOAL, Mark.EQUALLY)):
            continue
        points_back = any(book.lexicon.is_in(word, Class.POINTER) for word in scene.lemmas)
        for verb in scene.verbs:
            is_changing = verb.change or verb.sense in (Sense.UNKNOWN, Sense.RISE, Sense.FALL)
            is_like_the_rest = any(lot.verb.name == verb.name and not lot.is_state for lot in lots)
            is_touching = points_back or is_named or verb.sense in (Sense.ARRIVE, Sense.DEPART)
            if is_about_money and verb.sense in _MOVES_MONEY and not is_divided:
                raise Refusal("scene_may_change", scene.span)
            if (
                is_changing and is_touching and not (is_divided and verb.sense in _ARRANGES)
            ) or is_like_the_rest:
                raise Refusal("scene_may_change", scene.span)
