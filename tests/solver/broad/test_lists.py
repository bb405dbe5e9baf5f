"""The broad reader's lists of words stand in the catalog, and none in its Python."""

import ast
import re
from pathlib import Path

from quod.solver import broad, catalog
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.broad.linking.framing.equations import RELATIONS
from quod.solver.broad.lists import TABLES, WORDS

SOURCES = {
    path: ast.parse(path.read_text("utf-8")) for path in sorted(Path(broad.__file__).parent.rglob("*.py"))
}
# The reader's own names for roles, links, tenses and verb forms.
OWN_LABELS = {
    *("object", "subject", "whole", "content", "parts", "purpose", "manner", "which", "gapped", "participle"),
    *("past", "present", "future", "base", "s", "ing", "first", "second", "both", "hole", "scale"),
}
NODES = [(path, node) for path, tree in SOURCES.items() for node in ast.walk(tree)]


def test_every_list_that_is_named_is_there_and_every_list_is_used():
    named = {n.attr for _, n in NODES if isinstance(n, ast.Attribute) and ast.unparse(n.value) == "WORDS"}
    tables = {
        n.slice.value for _, n in NODES if isinstance(n, ast.Subscript) and ast.unparse(n.value) == "TABLES"
    }
    assert named == vars(WORDS).keys()
    assert tables == TABLES.keys()


def test_a_list_iterates_as_it_was_written():
    assert list(WORDS.weekdays)[:3] == ["monday", "tuesday", "wednesday"]


def listed_in_python():
    calls = (n for _, n in NODES if isinstance(n, ast.Call) and ast.unparse(n.func).endswith("swith"))
    affixes = {argument for call in calls for argument in call.args}
    for path, node in NODES:
        if isinstance(node, ast.Tuple | ast.Set | ast.List) and node not in affixes:
            texts = [item.value for item in node.elts if isinstance(item, ast.Constant)]
            words = {text for text in texts if isinstance(text, str) and re.fullmatch("[a-z' ]+", text)}
            if len(words) > 1:
                yield f"{path.name}:{node.lineno}", words


def test_no_list_of_words_stands_in_the_python():
    """What the code lists are labels: the catalog's names for classes, meanings, frames and dimensions."""
    known = catalog.load()
    labels = {label for tags in lexicon_of(known).tags.values() for pair in tags.items() for label in pair}
    labels |= {*lexicon_of(known).frames, *(unit.dimension for unit in known.units.values()), *OWN_LABELS}
    labels |= set(re.findall(r"\w+", repr(RELATIONS)))
    stray = {place: words - labels for place, words in listed_in_python() if len(words - labels) > 1}
    assert not stray, stray
