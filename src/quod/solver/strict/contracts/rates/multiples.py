"""The most groups that are all alike, and the least amount at which things that come in steps meet."""

from quod.solver.refusal import Refusal
from quod.solver.strict.contracts.book import Book
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.matching import Fit
from quod.solver.strict.meanings import Dimension, Kind, Lot, Mark, Sense, Slot


def greatest_factor(book: Book, asked: Lot) -> bool:
    """Several sorts are made into groups that are alike, and nothing of any sort is left over."""
    frame, told = book.frame, {(lot.verb, lot.things(Slot.WHO)) for lot in book.lots if lot.has_numeral}
    lots = [lot for lot in book.lots if (lot.verb, lot.things(Slot.WHO)) in told]
    if not (asked.marked(Mark.GREATEST) and frame.says(Mark.ALIKE) and frame.says(Mark.EXHAUSTIVE)):
        return False
    if asked.verb.sense is Sense.MEASURE:
        return _longest_piece(book, asked)
    heads = {lot.kind.head for lot in lots}
    conditions = (
        scene for scene in frame.scenery if not scene.marks.isdisjoint((Mark.ALIKE, Mark.EXHAUSTIVE))
    )
    is_of_all = all(heads <= scene.lemmas or heads.isdisjoint(scene.lemmas) for scene in conditions)
    is_list = len(told) == 1 < len({lot.kind for lot in lots}) == len(lots)
    is_plain = all(lot.number and not (lot.pers or lot.overs or lot.kind.dimension) for lot in lots)
    are_groups = all(book.match.kinds(lot.kind, asked.kind) > Fit.WIDER for lot in lots)
    used_up = {word for s in frame.scenery if Mark.EXHAUSTIVE in s.marks for word in s.lemmas}
    is_used_up = {any(book.lexicon.is_a(head, word) for word in used_up) for head in heads}
    is_told = book.lexicon.is_in(asked.kind.head, Class.COLLECTIVE) or asked.kind.head in frame.told
    is_told = is_told or asked.marked(Mark.ALIKE)
    is_of_all = is_of_all and is_told and len(is_used_up) == 1
    if not (is_of_all and is_list and is_plain and are_groups) or asked.pers or asked.kind.dimension:
        return False
    book.license("number.common_factor", book.combine("gcd", *map(book.term, lots)), asked, amounts=lots)
    return True


def _longest_piece(book: Book, asked: Lot) -> bool:
    """Some lengths, and nothing else, are cut into equal pieces."""
    lots = book.lots
    verbs = [verb for scene in book.frame.scenery for verb in scene.verbs]
    is_cut = any(verb.sense is Sense.DIVIDE for verb in verbs) and all(
        verb.sense in (Sense.DIVIDE, Sense.DEPART) or book.lexicon.is_in(verb.name, Class.PACKING)
        for verb in verbs
    )
    are_lengths = all(
        lot.number and lot.is_state and not (lot.pers or lot.overs) and lot.kind.unit == asked.kind.unit
        for lot in lots
    )
    if not (is_cut and are_lengths and len(lots) > 1 and len({lot.verb for lot in lots}) == 1):
        return False
    book.license("number.common_factor", book.combine("gcd", *map(book.term, lots)), asked, amounts=lots)
    return True


def least_multiple(book: Book, asked: Lot) -> bool:
    """Things that recur were together once. Or things that come in packs are wanted in equal numbers."""
    lots = [lot for lot in book.lots if lot.has_numeral and lot.number]
    if asked.kind.dimension == Dimension.TIME:
        is_a_count = bool(lots) and not (lots[0].kind.dimension or lots[0].marked(Mark.RECURRING))
        if is_a_count and (count := lots[0].number) and count.value == len(lots) - 1:
            book.set_aside(lots.pop(0).number or count, "counts_the_parts")  # "Two buses leave together."
        is_fit = (
            _asks_of_what_recurs(book)
            and book.frame.says(Mark.JOINT)
            and all(lot.marked(Mark.RECURRING) and lot.kind.unit == asked.kind.unit for lot in lots)
        )
    else:
        are_packed = all(len(lot.pers) == 1 and not lot.kind.dimension for lot in lots)
        is_fit = book.frame.says(Mark.ALIKE) and are_packed and len({lot.kind for lot in lots}) == len(lots)
    packs = {per.head for lot in lots for per in lot.pers}
    heads = {lot.kind.head for lot in lots}
    wishes = (scene.lemmas for scene in book.frame.scenery if Mark.ALIKE in scene.marks)
    is_fit = is_fit and not any(packs & words or 0 < len(heads & words) < len(heads) for words in wishes)
    wanted = Kind(asked.kind.content, asked.kind.modifiers) if asked.kind.head in packs else asked.kind
    own = [lot for lot in lots if book.match.kinds(lot.kind, wanted) is Fit.WITHIN]
    is_of_one = len(own) == 1 or (
        asked.kind.head not in packs and bool(asked.marked(Mark.SAME) or asked.kind.dimension)
    )
    if not (asked.marked(Mark.LEAST) and is_fit and is_of_one and len(lots) > 1):
        if asked.marks >= {Mark.LEAST, Mark.ABLE} or book.frame.says(Mark.RECURRING, Mark.ALIKE):
            raise Refusal("target_unlinked", asked.span)  # No other contract reads these marks.
        return False
    value = book.combine("lcm", *map(book.term, lots))
    value = book.combine("/", value, book.term(own[0])) if asked.kind.head in packs else value
    book.license("number.common_multiple", value, asked, amounts=lots)
    return True


def _asks_of_what_recurs(book: Book) -> bool:
    """When the buses leave together says nothing of when they arrive."""
    lexicon, untold = book.lexicon, book.frame.asking - book.frame.told
    idle = (Class.FUNCTION, Class.LOADED, Class.DATE, Class.PACKING, Class.LASTING, Class.MEETING)
    return all(
        word in lexicon.units or not word.isalpha() or any(lexicon.is_in(word, c) for c in idle)
        for word in untold
    )
