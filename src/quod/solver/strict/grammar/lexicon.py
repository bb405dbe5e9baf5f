"""What the strict reader knows of words: their classes, the senses of verbs, and the kinds of things."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import pairwise

from quod.solver import text
from quod.solver.catalog import Measurement
from quod.solver.records import entity
from quod.solver.strict.grammar.rows import AcceptedRows, Point, StrictFile, Use, Verbs
from quod.solver.strict.grammar.symbols import Class
from quod.solver.strict.meanings import Dimension, Kind, Sense, Verb
from quod.solver.text import Inflection, Part, Token

_ABBREVIATED = 3  # letters
_RATIO = re.compile(r"\d+(:\d+)+")
_YEARS = range(1900, 2100)


@entity
class Word:
    token: Token
    symbols: frozenset[str]  # its spelling and its classes: whatever in a signature it matches
    noun: str  # its lemma as a noun, or else its spelling
    verb: str  # its lemma as a verb, if it can be one

    @property
    def lemma(self) -> str:
        return self.noun if Class.PLURAL in self.symbols or not self.verb else self.verb


class Lexicon:
    def __init__(
        self, files: Sequence[StrictFile], accepted: Sequence[AcceptedRows], units: Mapping[str, Measurement]
    ) -> None:
        self.units = units
        self.points: dict[str, list[Point]] = defaultdict(list)
        self.verbs: dict[tuple[Use, str], tuple[str, Verbs]] = {}
        self.attributes = {name: row for file in files for name, row in file.attributes.items()}
        self.default_attributes = {
            row.dimension: name for name, row in self.attributes.items() if row.by_default
        }
        self.homonyms = {unit: [*map(_spaced, row)] for file in files for unit, row in file.homonyms.items()}
        self.shapes = [shape for file in files for shape in file.shape]
        self.attribute_of: dict[str, str] = {}
        self.general_verbs = {verb: senses for file in files for verb, senses in file.general_verbs.items()}
        self.dimension_nouns = _inverted([file.dimension_nouns for file in files])
        self.pronouns = {w: key for file in files for key, words in file.pronouns.items() for w in words}
        self.contrasts = [row for file in files for row in (*file.contrasts, *file.covers)]
        self._rivals: dict[str, set[str]] = {}
        for contrast in self.contrasts:
            for word in contrast:
                self._rivals.setdefault(word, set()).update(contrast)
        self.covers = [frozenset(row) for file in files for row in file.covers]
        [times] = [file for file in files if file.periods]
        self._periods, self.day, self.clock_unit = times.periods, times.day, times.clock_unit
        self.year, self._negation = times.year, times.negation
        self._dimensions = _inverted([file.dimensions for file in files])
        self.synonyms = {w: row[0] for file in files for row in map(_synonyms, file.synonyms) for w in row}
        self._classes: dict[str, set[str]] = defaultdict(set)
        self._parents: dict[str, set[str]] = defaultdict(set)
        self._analysis = lru_cache(maxsize=2048)(self._analysed)
        for file in files:
            self._add(file)
        for rows in accepted:
            self._accept(rows)
        for (_, verb), (_, row) in self.verbs.items():  # A word proposes what its phrasal verbs do.
            if " " in verb:
                self.points[verb.split()[0]].append(row.point)
        self._hypernyms = {kind for kinds in self._parents.values() for kind in kinds}
        self._verb_heads = {verb.split()[0] for _, verb in self.verbs}

    def _add(self, file: StrictFile) -> None:
        for name, words in file.classes.items():
            for word in words:
                self._classes[_spaced(word)].add(name)
        for row in file.verbs:
            for verbs in map(_synonyms, row.words):
                for ending in [f" {particle}" for particle in row.particles] or [""]:
                    self.verbs |= {(row.use, verb + ending): (verbs[0] + ending, row) for verb in verbs}
                    for verb in verbs:
                        self.points[verb + ending].append(row.point)
        for entry in file.entry:
            for word in entry.words:
                self.points[word].append(entry.point)
        for kind, members in file.kinds.items():
            for member in members:
                self._parents[_spaced(member)].add(_spaced(kind))
        for name, attribute in file.attributes.items():
            columns = (attribute.nouns, attribute.adjectives, attribute.greater, attribute.lesser)
            classes = (Class.PROPERTY, Class.EXTENT, Class.GREATER, Class.LESSER)
            for word_class, words in zip(classes, columns, strict=True):
                for word in words:
                    self._classes[word].add(word_class)
                    self.attribute_of.setdefault(word, name)

    def _accept(self, rows: AcceptedRows) -> None:
        for (use, known), (name, row) in list(self.verbs.items()):
            for verb in (*rows.acts_like.get(known, ()), *rows.paraphrases.get(known, ())):
                self.verbs[use, verb] = (name if verb in rows.paraphrases.get(known, ()) else verb, row)
                self.points[verb].append(row.point)
        for kind, members in rows.kinds.items():
            for member in members:
                self._parents[member].add(kind)

    def words(self, source: str, sentences: Sequence[text.Sentence]) -> list[list[Word]]:
        """A word that has a capital inside a sentence is a name, or part of one, wherever it has it."""
        capitals = {t.span for s in sentences for t in s.tokens if source[t.span[0]].isupper()}
        worded = [[self.word(token) for token in sentence.tokens] for sentence in sentences]
        if not capitals:
            return worded
        pairs = [pair for words in worded for pair in pairwise(words) if pair[0].token.span in capitals]
        names = {token.text for s in sentences for token in s.tokens[1:] if token.span in capitals}
        names |= {one.token.text for one, other in pairs if other.token.span in capitals}
        tags = {
            word for noun, word in pairs if Class.NUMBERED in noun.symbols and Class.FIGURES in word.symbols
        }
        tags |= {
            word
            for words in worded
            for noun, word in pairwise(words)
            if word.token.span in capitals and _is_lettered(self, noun, word)
        }

        def as_written(word: Word) -> Word:
            has_capital, is_name = word.token.span in capitals, word.token.text in names
            return _as_tag(word) if word in tags else _as_written(word, has_capital, is_name)

        return [list(map(as_written, words)) for words in worded]

    def word(self, token: Token) -> Word:
        if token.kind not in (text.Kind.WORD, text.Kind.PUNCT):
            spelling = str(token.value) if token.kind in (text.Kind.ORDINAL, text.Kind.CLOCK) else token.text
            return Word(token, frozenset([token.text, *self._numeral_classes(token)]), spelling, "")
        return Word(token, *self._analysis(token.text, token.kind is text.Kind.WORD))

    def _numeral_classes(self, token: Token) -> Iterator[str]:
        if token.unit and token.unit not in self.units:
            return
        if _RATIO.fullmatch(token.text) and token.kind is not text.Kind.CLOCK:
            yield Class.RATIO
        if token.text.isdigit():
            yield Class.FIGURES
        if token.unit:
            yield Class.MEASURE
            if self.dimension(token.unit) == Dimension.MONEY:
                yield Class.MONEY
            if self.dimension(token.unit) == Dimension.TIME:
                yield Class.PERIOD
        elif token.value is not None:
            yield token.kind.name
            if token.kind is text.Kind.NUMBER and token.value == 1:
                yield Class.ONE
            if token.kind is text.Kind.NUMBER and 0 < token.value < 1:
                yield Class.PROPER
            if token.text.isdigit() and int(token.text[:5]) in _YEARS:
                yield Class.YEAR
            if token.text.split()[-1] in self.units:
                yield Class.COIN
            if token.kind is text.Kind.ORDINAL:
                yield from (Class.MODIFIER, Class.PLAIN)

    def _analysed(self, spelling: str, is_word: bool) -> tuple[frozenset[str], str, str]:
        listed = self._classes.get(spelling, set())
        taught = (form for form in text.possible_verbs(spelling) if form.lemma in self._verb_heads)
        forms = text.forms(spelling) or tuple(taught)
        verbs = [form for form in forms if form.part is Part.VERB]
        verbs.sort(key=lambda form: form.lemma not in self._verb_heads)
        verb = verbs[0].lemma if verbs else ""
        is_closed = not is_word or not listed.isdisjoint((Class.FUNCTION, Class.LOADED))
        is_loaded = self.is_in(verb, Class.LOADED) or self.is_in(text.singular(spelling), Class.LOADED)
        symbols, noun = {spelling, *listed}, spelling
        if not (is_closed or is_loaded) or (verb in self._verb_heads and not self.is_in(verb, Class.COPULA)):
            symbols |= {form.inflection.name for form in verbs if form.lemma == verb}
        plain = spelling.removeprefix(self._negation)
        done = (form.lemma for form in text.forms(plain) if form.inflection is Inflection.PARTICIPLE)
        if plain != spelling and verb not in self._verb_heads and (undone := next(done, "")):
            symbols, verb = symbols | {Class.UNDONE}, undone
        if Class.FUNCTION in listed:
            symbols.add(Class.PLAIN)
        elif not (is_closed or is_loaded):
            noun, classes = self._as_open_word(spelling, forms)
            symbols |= classes | self._classes.get(noun, set())
        return frozenset(symbols), self.synonyms.get(noun, noun), verb

    def _as_open_word(self, spelling: str, forms: Sequence[text.Form]) -> tuple[str, set[str]]:
        is_gendered = self.is_in(spelling, Class.MALE) or self.is_in(spelling, Class.FEMALE)
        is_named = self.is_in(spelling, Class.NAME) or (is_gendered and not self.is_known(spelling))
        nouns = {form.inflection: form.lemma for form in reversed(forms) if form.part is Part.NOUN}
        if not nouns and (not forms or spelling in self.units or self.is_known(text.singular(spelling))):
            nouns = {
                Inflection.BASE if text.singular(spelling) == spelling else Inflection.PLURAL: text.singular(
                    spelling
                )
            }
        noun = spelling if is_named else nouns.get(Inflection.PLURAL, spelling)
        parts = {form.part for form in forms}
        is_verbal = any(form.inflection in (Inflection.PARTICIPLE, Inflection.GERUND) for form in forms)
        is_singular = Inflection.BASE in nouns or is_named
        unit = self.units.get(spelling) or self.units.get(noun)
        is_abbreviation = unit is not None and len(spelling) <= _ABBREVIATED < len(unit.name)
        found = {
            Class.PLAIN: True,
            Class.NOUN: is_singular,
            Class.PLURAL: Inflection.PLURAL in nouns or self.is_in(noun, Class.MASS) or is_abbreviation,
            Class.NAME: is_named or not (forms or self.is_known(noun) or unit),
            Class.MODIFIER: is_singular or is_verbal or Part.ADJECTIVE in parts,
            Class.ADJECTIVE: Part.ADJECTIVE in parts,
            Class.ADVERB: parts == {Part.ADVERB} and not nouns,
            Class.CURRENCY: unit is not None
            and not unit.coin
            and self.dimension(unit.name) == Dimension.MONEY,
            Class.UNIT: unit is not None,
            Class.PERIOD: unit is not None and self.dimension(unit.name) == Dimension.TIME,
        }
        return noun, {word_class for word_class, holds in found.items() if holds}

    def dimension(self, unit: str) -> str:
        """All currencies are money here, and months are time. Only the catalog says what converts."""
        dimension = self.units[unit].dimension
        return self._dimensions.get(dimension, dimension)

    def raised(self, unit: str, dimension: str) -> str:
        """The unit of area or volume that is named for a unit of length."""
        named = (row.name for row in self.units.values() if row.dimension == dimension)
        return next((name for name in named if name.partition(" ")[2] == unit), "")

    def side_of(self, unit: str) -> str:
        return unit.partition(" ")[2] or unit

    def is_age(self, verb: Verb) -> bool:
        return verb.sense is Sense.MEASURE and self.attributes[verb.name].dimension == Dimension.TIME

    def sense(self, verb: str) -> Sense:
        known = self.verbs.get((Use.OBJECT, verb))
        return known[1].sense if known else Sense.UNKNOWN

    def is_in(self, lemma: str, word_class: Class) -> bool:
        return word_class in self._classes.get(lemma, ())

    def any_in(self, lemmas: Iterable[str], word_class: Class) -> bool:
        return any(self.is_in(lemma, word_class) for lemma in lemmas)

    def is_shortening(self, short: Kind, long: Kind) -> bool:
        extra = long.modifiers - short.modifiers
        return short.modifiers <= long.modifiers and not any(
            self.is_in(word, Class.PRIVATIVE) for word in extra
        )

    def is_known(self, noun: str) -> bool:
        return noun in self._parents or noun in self._hypernyms

    def has_kinds(self, noun: str) -> bool:
        return noun in self._hypernyms or self.is_in(noun, Class.GENERAL)

    def is_a(self, noun: str, kind: str) -> bool:
        return noun == kind or any(self.is_a(parent, kind) for parent in self._parents.get(noun, ()))

    def is_under(self, noun: str, word_class: Class) -> bool:
        """Whether the noun, or a kind above it, is in the class."""
        above = self._parents.get(noun, ())
        return self.is_in(noun, word_class) or any(self.is_under(kind, word_class) for kind in above)

    def is_adjective(self, word: str) -> bool:
        return (
            self.has_rivals(word)
            or word.isdigit()
            or {form.part for form in text.forms(word)} == {Part.ADJECTIVE}
        )

    def is_given_name(self, word: str) -> bool:
        is_gendered = self.is_in(word, Class.MALE) or self.is_in(word, Class.FEMALE)
        return is_gendered and not (self.is_known(word) or self.is_in(word, Class.TITLE))

    def is_quality(self, word: str) -> bool:
        """As "red" is, and "chocolate" and "winter" are not."""
        return self.is_adjective(word) and not (self.is_in(word, Class.MASS) or self.is_in(word, Class.DATE))

    def comes_before(self, earlier: frozenset[str], later: frozenset[str]) -> bool:
        """Whether a row of times lists a word of the first date before a word of the second."""
        pairs = [(one, other) for one in earlier - later for other in later - earlier]
        is_next = any(self.is_in(word, Class.SEQUEL) for word in later)
        numbers = [(int(a), int(b)) for a, b in pairs if a.isdigit() and b.isdigit()]  # years, or clock times
        return (
            is_next
            or any(a < b for a, b in numbers)
            or any(a in row and b in row[row.index(a) :] for row in self.contrasts for a, b in pairs)
        )

    def period(self, unit: str) -> int:
        """The place of a unit of time among the others. A day is 0, and a part of a day is below it."""
        return self._periods.index(unit) - self._periods.index(self.day) if unit in self._periods else 0

    def are_across_the_day(self, one: str, other: str) -> bool:
        """Whether only one of two units is a part of a day. Nobody does one thing all day."""
        return (self.period(one) < 0) != (self.period(other) < 0)

    def has_rivals(self, word: str) -> bool:
        return word in self._rivals

    def any_rivals(self, ones: Collection[str], others: Collection[str]) -> bool:
        return any(self.are_rivals(one, other) for one in ones for other in others)

    def are_rivals(self, one: str, other: str) -> bool:
        """Whether nothing can be both: red and blue, or two different ordinals."""
        are_listed = other in self._rivals.get(one, ())
        return one != other and (are_listed or (one.isdigit() and other.isdigit()))


def _is_lettered(lexicon: Lexicon, noun: Word, letter: Word) -> bool:
    """As "jar B" is, and "Monday I" is not."""
    is_letter = len(letter.token.text) == 1 and letter.token.text not in lexicon.pronouns
    return is_letter and Class.NOUN in noun.symbols and noun.symbols.isdisjoint((Class.NAME, Class.UNIT))


def _as_tag(word: Word) -> Word:
    """The 4 of "Year 4", or the B of "Class B"."""
    counts_nothing = [Class.LABEL] if Class.FIGURES in word.symbols else []
    return replace(word, symbols=frozenset([Class.TAG, Class.MODIFIER, Class.PLAIN, *counts_nothing]))


def _as_written(word: Word, has_capital: bool, is_name: bool) -> Word:
    symbols = word.symbols
    if not has_capital and Class.NAME in symbols and symbols.isdisjoint((Class.MALE, Class.FEMALE)):
        return replace(word, symbols=symbols | {Class.STRAY})
    is_open = Class.PLAIN in symbols and symbols.isdisjoint((Class.FUNCTION, Class.DATE, Class.UNIT))
    return replace(word, symbols=symbols | {Class.CAPITAL}) if has_capital and is_name and is_open else word


def _spaced(entry: str) -> str:
    return entry[0] + entry[1:].replace("_", " ")


def _synonyms(entry: str) -> list[str]:
    return [_spaced(word) for word in entry.split("|")]


def _inverted(tables: Sequence[Mapping[str, Sequence[str]]]) -> dict[str, str]:
    return {_spaced(word): key for table in tables for key, words in table.items() for word in words}
