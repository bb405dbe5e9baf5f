"""The broad reader's English words stand in the catalog, and none in its Python."""

import ast
import re
from functools import cache
from pathlib import Path

import pytest

from quod.solver import broad, catalog
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.linking.framing.equations import RELATIONS
from quod.solver.broad.lists import TABLES, WORDS

FOLDER = Path(broad.__file__).parent
SOURCES = {
    path.relative_to(FOLDER).as_posix(): ast.parse(path.read_text("utf-8"))
    for path in sorted(FOLDER.rglob("*.py"))
}
NODES = [node for tree in SOURCES.values() for node in ast.walk(tree)]

# The reader's own names for roles, links, tenses, verb forms, quantities and affixes.
OWN_LABELS = """
    object subject whole content parts purpose manner which alias goods gapped participle relative inverted
    past present future base s ing hole scale numeral single listed catalog assumed gap result opening doubt
    occasion agents kind verb phrase classes hidden_phrase site quantity scene mode value origin lists tables
    words any says asks allows like topics puzzles sorts flags letters short changing harmless tally eval idle
    answer side full abcde sums relations next x dimensions a th un es ies
"""
# An expression that holds words as the text spells them, and one that holds their lemmas.
SPELLINGS = re.compile(
    r"(\.(text|spellings)|\b(texts?|words?)|\b(words_in|words_around|word_before|amount_word|plain)\(.*\))(\[.*\])?$"
)
LEMMAS = re.compile(
    r"\.(head|noun|mods|nouns|lemma|mentioned|key)$|\b(clause|host|entry|relative|participle)\.verb$"
    r"|\b(nouns?|heads?|mods?|lemma|phrasal)$"
)
TAKES_LEMMAS = {"Thing", "Word", "look_up", "said_before", "exclusive"}


def test_every_list_that_is_named_is_there_and_every_list_is_used():
    named = {n.attr for n in NODES if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "WORDS"}
    tables = {
        n.slice.value for n in NODES if isinstance(n, ast.Subscript) and ast.unparse(n.value) == "TABLES"
    }
    assert named == vars(WORDS).keys()
    assert tables == TABLES.keys()


def test_a_list_iterates_as_it_was_written():
    assert list(WORDS.weekdays)[:3] == ["monday", "tuesday", "wednesday"]


@cache
def kinds():
    """The catalog's names for the kinds that it sorts nouns into, and for its units."""
    lexicon = lexicon_of(catalog.load())
    general = {tags.get("general_noun") for tags in lexicon.tags.values()}
    return {*lexicon.hypernyms, *general, *(unit.name for unit in lexicon.units.values())}


@cache
def labels():
    """The catalog's names for classes, meanings, frames, dimensions and messages, and the reader's own."""
    known = catalog.load()
    lexicon = lexicon_of(known)
    names = {label for tags in lexicon.tags.values() for pair in tags.items() for label in pair}
    names |= {*lexicon.frames, *(unit.dimension for unit in known.units.values()), *TABLES}
    names |= {name for part in known.parts for name in (*part.blockers, *part.assumptions, *part.reasons)}
    return names | kinds() | {*re.findall(r"\w+", repr(RELATIONS)), *OWN_LABELS.split()}


def strings_in(node):
    """Those that it is, or lists."""
    if isinstance(node, ast.Tuple | ast.Set | ast.List):
        return [string for item in node.elts for string in strings_in(item)]
    return [node] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []


def strings_met_with(words, node):
    if isinstance(node, ast.Compare | ast.BinOp):
        sides = [node.left, *node.comparators] if isinstance(node, ast.Compare) else [node.left, node.right]
        if any(words.search(ast.unparse(side)) for side in sides):
            return [string for side in sides for string in strings_in(side)]
    if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in TAKES_LEMMAS:
        return [string for argument in node.args for string in strings_in(argument)]
    return []


def is_no_text(node):
    """A docstring, a type, a message's wording, or a spelling rule's affix."""
    is_affix = isinstance(node, ast.Call) and re.search(r"(swith|remove\w+fix)$", ast.unparse(node.func))
    is_message = isinstance(node, ast.Call) and re.search(
        "Refusal|Error|TypeVar|_of_part|word_list|^rows$", ast.unparse(node.func)
    )
    return is_affix or is_message or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))


def stray_words(tree):
    """No string may meet a spelling. One that meets a lemma names a kind or a unit; any other, a label."""
    nodes = list(ast.walk(tree))
    idle = {inner for node in nodes if is_no_text(node) for inner in ast.walk(node)}
    allowed = {string: kinds() for node in nodes for string in strings_met_with(LEMMAS, node)}
    allowed |= {string: () for node in nodes for string in strings_met_with(SPELLINGS, node)}
    allowed |= {
        string: kinds()
        for node in nodes
        if isinstance(node, ast.Call)
        for string in strings_met_with(LEMMAS, node)
    }
    for node in nodes:
        is_english = isinstance(node, ast.Constant) and re.fullmatch("'?[a-z]+( [a-z']+)*", str(node.value))
        if is_english and node not in idle and node.value not in allowed.get(node, labels()):
            yield node


@cache
def words_in_python():
    return [
        (f"{name}:{node.lineno}", node.value, node)
        for name, tree in SOURCES.items()
        for node in stray_words(tree)
    ]


def test_no_english_word_stands_in_the_python():
    assert not [(place, word) for place, word, _ in words_in_python()]


@pytest.mark.parametrize(
    "code",
    [
        'verb == "jettison"',
        'word.text == "of"',
        'cursor.skip("into")',
        '"each" in kind.mods',
        'Thing("total")',
    ],
)
def test_a_word_in_the_python_is_noticed(code):
    assert list(stray_words(ast.parse(code)))
