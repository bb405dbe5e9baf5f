"""What each part is a part of."""

from dataclasses import replace
from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.story import Story
from quod.solver.strict.grammar.lexicon import Lexicon
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import LOSSES, Dimension, Kind, Lot, Mark, Number, Sense, Slot

_OF_STUFF = (Dimension.LENGTH, Dimension.VOLUME, Dimension.MASS)


def with_holders_as_wholes(story: Story, lots: list[Lot]) -> list[Lot]:
    """A share of the class is a share of its pupils, and a share of the pizza is a share of its slices."""
    counted = [lot for lot in lots if lot.number]
    stocks = [lot for lot in counted if lot.is_state and not (lot.whole or lot.pers)]

    def of_contents(part: Lot) -> Lot:
        if not (whole := part.whole) or not (noun := whole.kind.head) or part.number:
            return part
        is_several = whole.marked(Mark.PLURAL) and not story.lexicon.is_in(noun, Class.MASS)
        if is_several or any(lot.kind.head == noun for lot in counted):
            return part
        if _are_all_its_members(story.lexicon, stocks, noun):
            everyone = Kind(either=tuple(lot.kind for lot in stocks))
            return replace(part, whole=replace(whole, kind=everyone, settings=()))
        is_used_up = part.verb.sense in LOSSES and story.lexicon.is_in(noun, Class.MASS)
        if len(stocks) != 1 or not (
            _makes_it_up(story.lexicon, stocks[0], noun) or (is_used_up and _is_what_is_left(stocks[0]))
        ):
            return part
        if any(lot.kind.content not in ("", noun, stocks[0].kind.content) for lot in counted):
            return part  # Slices of bread are none of the pizza.
        kind = stocks[0].kind if part.kind == Kind() else part.kind
        return replace(part, kind=kind, whole=replace(whole, kind=stocks[0].kind, settings=()))

    return list(map(of_contents, lots))


def _makes_it_up(lexicon: Lexicon, lot: Lot, noun: str) -> bool:
    """Its slices make up a pizza and its olives do not. Its pupils make up a class and its boys do not."""
    is_inside = any(noun in (thing.head, thing.content) for thing in lot.things(Slot.WHO, Slot.AT))
    is_the_way = lexicon.is_in(noun, Class.WAY) and lexicon.any_in(lot.heads(Slot.WHO), Class.ROUTE)
    is_all = lexicon.is_in(lot.kind.head, Class.SUBDIVISION) or lexicon.is_in(lot.kind.head, Class.MEMBERSHIP)
    is_its_size = lot.kind.dimension not in ("", Dimension.MONEY)
    return (
        (is_inside or is_the_way)
        and (is_its_size or (is_all and not lot.kind.modifiers))
        and lot.verb.sense is not Sense.HOLD
    )


def _are_all_its_members(lexicon: Lexicon, lots: list[Lot], noun: str) -> bool:
    """Its boys and its girls make up a class."""
    are_in_it = all(lot.heads() == {noun} and not lot.kind.modifiers for lot in lots)
    heads = {lot.kind.head for lot in lots}
    return lexicon.is_in(noun, Class.HOUSEHOLD) and are_in_it and len(lots) == 2 and heads in lexicon.covers


def _is_what_is_left(lot: Lot) -> bool:
    """The metres that are left, after some of the wool is used, are metres of wool."""
    return lot.marked(Mark.LEFT) and not lot.kind.head and lot.kind.dimension in _OF_STUFF


def with_the_deed_denied(story: Story, lots: list[Lot]) -> list[Lot]:
    """ "How many do not?" denies what the only part was said to do."""
    asked = next((lot for lot in lots if lot.marks >= {Mark.ASKED, Mark.GAPPED, Mark.NOT}), None)
    if not asked:
        return lots
    [part, *others] = [lot for lot in lots if lot.marked(Mark.SELF) and lot is not asked] or [asked]
    if others or part is asked or part.marked(Mark.NOT) or part.pers or not part.whole:
        raise Refusal("reference_missing", asked.span)
    if asked.kind.head not in (part.kind.head, part.whole.kind.head) or asked.kind.modifiers:
        raise Refusal("reference_missing", asked.span)
    denied = replace(asked, kind=part.kind, verb=part.verb, settings=part.settings)
    return [denied if lot is asked else lot for lot in lots]


def with_pieces_as_shares(story: Story, lots: list[Lot]) -> list[Lot]:
    """If a share of the fence is asked for, "5/8 of a fence" is a share of it too."""
    asked = next((lot for lot in lots if lot.marked(Mark.FRACTION, Mark.PERCENT) and lot.whole), None)
    if not (asked and asked.whole):
        return lots
    [piece, *others] = [lot for lot in lots if lot.number] or [asked]
    if others or not piece.number or piece.number.value >= 1:
        return lots
    if piece.kind != asked.whole.kind or piece.kind.dimension or piece.whole or piece.pers:
        return lots
    whole = story.beside(piece, piece.kind, asked.whole.span)
    share = replace(piece, number=None, share=piece.number, whole=whole).marking(Mark.PART)
    return [share if lot is piece else lot for lot in lots]


def with_a_whole_of_one(story: Story, lots: list[Lot]) -> list[Lot]:
    """If the story tells only shares and the question asks for one, their whole is one."""
    wholes = {lot.whole.kind if lot.whole else None for lot in lots}
    is_asked = any(lot.marked(Mark.FRACTION, Mark.PERCENT) for lot in lots)
    if not is_asked or len(wholes) != 1 or not (whole := lots[0].whole) or any(lot.number for lot in lots):
        return lots
    one = Number(Fraction(1), "single", (whole.span,))
    return [replace(story.named(whole), number=one, order=0, marks=frozenset({Mark.PIECE})), *lots]


def with_holders_of_parts(story: Story, lots: list[Lot]) -> list[Lot]:
    """In "Bo has 50 pens and 20 of them are red", the red ones are Bo's."""

    def held(part: Lot) -> Lot:
        if not (part.whole and part.is_state) or part.things(Slot.WHO) or part.whole.things(Slot.WHO):
            return part
        alike = (lot for lot in lots if lot.kind == part.whole.kind and not (lot.whole or lot.pers))
        wholes = [lot for lot in alike if lot.is_state and lot.order < part.order]
        own = [lot.things(Slot.WHO) for lot in wholes if lot.sentence == part.sentence]
        if len(own) != 1 or len(wholes) < 2:
            return part
        return replace(part.placed(Slot.WHO, *own[0]), whole=part.whole.placed(Slot.WHO, *own[0]))

    return list(map(held, lots))


def with_parts_before_the_rest(story: Story, lots: list[Lot]) -> list[Lot]:
    """In "has 9 pens. 4 pens are in the box, and the rest are in the bag", the 4 are a part too."""
    rest = next((lot for lot in lots if lot.marked(Mark.REST)), None)
    if not rest or not rest.whole:
        return lots
    before = [lot for lot in lots if lot.span < rest.span and not (lot.pers or lot.marked(Mark.EXTENT))]
    [first, *alike] = [lot for lot in before if lot.kind.head == rest.whole.kind.head] or [rest]

    def is_part(lot: Lot) -> bool:
        is_beside = lot.marked(Mark.SELF) and rest.marked(Mark.SELF) and lot.kind == first.kind
        is_narrower = lot.kind.modifiers > first.kind.modifiers or bool(lot.things() - first.things())
        is_told_again = lot.verb == first.verb and not lot.verb.change and lot.sentence != first.sentence
        is_told_again = is_told_again and is_narrower and lot.things(Slot.WHO) == first.things(Slot.WHO)
        return (
            (is_beside or is_told_again)
            and lot.verb == rest.verb
            and not (lot.whole or lot.marked(Mark.MORE))
        )

    parts = list(filter(is_part, alike)) if first.kind == rest.whole.kind else []
    return [replace(lot, whole=rest.whole).marking(Mark.PART) if lot in parts else lot for lot in lots]
