"""A noun phrase as the kind of thing that it counts or measures."""

from fractions import Fraction

from quod.solver.refusal import Refusal
from quod.solver.strict.binding.features import Features
from quod.solver.strict.grammar.lexicon import Lexicon, Word
from quod.solver.strict.grammar.signatures import Phrase
from quod.solver.strict.grammar.symbols import Class, Role
from quod.solver.strict.meanings import Dimension, Kind, Number
from quod.solver.typed import Source


def head_and_modifiers(lexicon: Lexicon, features: Features) -> tuple[str, frozenset[str]]:
    """A listed compound, such as a hot dog or a square foot, is one head."""
    word = features.word(Role.HEAD)
    head = word.noun if word else features.constant(Role.HEAD)
    modifiers = [word.noun for word in features.words(Role.MODIFIER) if Class.UNMARKED not in word.symbols]
    if modifiers and word:
        compound = f"{modifiers[-1]} {head}"
        if compound in lexicon.units or lexicon.is_known(compound):
            return compound, frozenset(modifiers[:-1])
    return head, frozenset(modifiers)


def kind_of(lexicon: Lexicon, features: Features, unit: str = "") -> Kind:
    """`unit` is one that was attached to the numeral."""
    if either := features.phrases(Role.EITHER):
        return Kind(either=tuple(kind_in(lexicon, phrase) for phrase in either))
    head, modifiers = head_and_modifiers(lexicon, features)
    content = features.phrase(Role.CONTENT)
    inside = kind_in(lexicon, content) if content else Kind()
    modifiers |= inside.modifiers
    if not unit and head in lexicon.units and not lexicon.units[head].coin:
        unit, head = head, ""
    if unit:
        name = lexicon.units[unit].name
        return Kind(head or inside.head, modifiers, inside.content, lexicon.dimension(name), name)
    if head in lexicon.dimension_nouns:
        return Kind(dimension=lexicon.dimension_nouns[head])
    if inside.either:
        raise Refusal("feature_unread", features.span)
    dimension = features.constant(Role.DIMENSION)
    return Kind(
        head,
        modifiers,
        inside.unit or inside.head,
        dimension,
        lexicon.clock_unit if dimension == Dimension.CLOCK else "",
    )


def kind_in(lexicon: Lexicon, phrase: Phrase) -> Kind:
    with Features(phrase) as features:
        return kind_of(lexicon, features)


def number_of(lexicon: Lexicon, word: Word | None, unit: str = "") -> Number | None:
    """A word with no value of its own is an article."""
    if word is None:
        return None
    token = word.token
    source: Source = "single" if token.value is None else "numeral"
    unit = lexicon.units[token.unit].name if token.unit else unit
    return Number(Fraction(1) if token.value is None else token.value, source, (token.span,), unit)
