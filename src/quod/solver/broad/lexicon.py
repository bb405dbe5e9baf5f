"""The broad reader's word classes, verbs, kinds and names, with the rows that a user accepted."""

from collections.abc import Sequence
from functools import lru_cache

from quod.errors import InputError
from quod.solver.catalog import Catalog
from quod.solver.catalog.schema import CatalogFile, VerbFrame
from quod.solver.records import record
from quod.solver.text import plural


@record
class Verb:
    name: str  # the first of its paraphrases
    frame: VerbFrame


class Lexicon:
    def __init__(self, catalog: Catalog) -> None:
        self.units = catalog.units
        self._index_words(catalog.parts)
        self._index_verbs(catalog.parts)
        self._index_nouns(catalog.parts)
        self.phrase_openers: dict[str, set[str]] = {}  # each with the ways in which a second word begins
        for first, second, *_ in (phrase.split() for phrase in (*self.tags, *self.units) if " " in phrase):
            self.phrase_openers.setdefault(first, set()).update((second[:2], plural(second)[:2]))
        hidden = [phrase.split() for phrase, tags in self.tags.items() if "hidden" in tags]
        self.hidden_openers = {" ".join(words[:end]) for words in hidden for end in range(1, len(words))}
        self._ancestors: dict[str, frozenset[str]] = {}

    def _index_words(self, parts: Sequence[CatalogFile]) -> None:
        self.tags: dict[str, dict[str, str]] = {}
        for part in parts:
            for word_class, meanings in part.words.items():
                for meaning, forms in meanings.items():
                    for form in forms:
                        self.tags.setdefault(form, {}).setdefault(word_class, meaning)

    def _index_verbs(self, parts: Sequence[CatalogFile]) -> None:
        self.frames = {frame.id: frame for part in parts for frame in part.frame}
        self.verbs: dict[str, Verb] = {}
        for part in parts:
            for frame in part.frame:
                for meaning in frame.verbs:
                    paraphrases = meaning.split("|")
                    self.verbs |= dict.fromkeys(paraphrases, Verb(paraphrases[0], frame))
        for part in parts:
            for known, verbs in part.acts_like.items():
                self.verbs |= {verb: Verb(verb, self._known_verb(known).frame) for verb in verbs}
        for part in parts:
            for known, verbs in part.paraphrases.items():
                self.verbs |= dict.fromkeys(verbs, self._known_verb(known))

    def _known_verb(self, verb: str) -> Verb:
        if verb not in self.verbs:
            raise InputError(f"a catalog row refers to the verb {verb!r}, which no frame lists")
        return self.verbs[verb]

    def _index_nouns(self, parts: Sequence[CatalogFile]) -> None:
        self.synonyms = {word: row[0] for part in parts for row in part.synonyms for word in row}
        self.covers = [frozenset(row) for part in parts for row in part.covers]
        self.divisible = {word for part in parts for word in part.divisible}
        self.mass = {word for part in parts for word in part.mass}
        self.names = {name for part in parts for name in (*part.male, *part.female, *part.either)}
        self.genders = {word: "he" for part in parts for word in (*part.male, *part.male_nouns)}
        self.genders |= {word: "she" for part in parts for word in (*part.female, *part.female_nouns)}
        self._parents: dict[str, set[str]] = {}
        self.hypernyms: set[str] = set()
        for part in parts:
            for kind, members in part.kinds.items():
                self.hypernyms.add(kind)
                for member in members:
                    self._parents.setdefault(member, set()).add(kind)
        self._rivals: dict[str, set[str]] = {}
        for row in (*self.covers, *(row for part in parts for row in part.contrasts)):
            for word in row:
                self._rivals.setdefault(word, set()).update(other for other in row if other != word)

    def ancestors(self, noun: str) -> frozenset[str]:
        """Every kind above a noun."""
        if noun not in self._parents or noun in self._ancestors:
            return self._ancestors.get(noun, frozenset())
        found: set[str] = set()
        waiting = [noun]
        while waiting:
            fresh = self._parents.get(waiting.pop(), set()) - found
            found |= fresh
            waiting.extend(fresh)
        return self._ancestors.setdefault(noun, frozenset(found))

    def is_person(self, noun: str) -> bool:
        return noun == "person" or "person" in self.ancestors(noun)

    def is_kind(self, noun: str) -> bool:
        return noun in self._parents or noun in self.hypernyms

    def has_rivals(self, word: str) -> bool:
        return word in self._rivals

    def exclusive(self, one: str, other: str) -> bool:
        """Whether nothing can be both: red and blue, boy and girl."""
        return other in self._rivals.get(one, ())

    def usual_verb(self, frame: str) -> Verb:
        """The first that the frame lists."""
        return self.verbs[self.frames[frame].verbs[0].partition("|")[0]]


@lru_cache(maxsize=8)
def lexicon_of(catalog: Catalog) -> Lexicon:
    return Lexicon(catalog)
