"""The diagram and the marked text, for every kind of derivation that the catalog knows."""

from itertools import combinations

from readers import EXAMPLES

from quod.solver.catalog import load
from quod.web.diagram import diagram_of
from quod.web.marks import pieces
from quod.workflows.solving import solve

# Neither length is ever found.
CANCELLING = (
    "A rope is 3 meters longer than a pole. How many meters shorter than the rope is the pole?",
    "rope = pole + 3 [meter] | A rope is 3 meters longer than a pole\n"
    "gap = rope - pole | How many meters shorter than the rope is the pole\n"
    "find gap [meter] | How many meters",
)


def test_every_example_is_drawn_whole_with_no_box_on_another():
    catalog, drawn = load(None), 0
    for question in (row["question"] for row in EXAMPLES if row["kind"] == "example"):
        solved = solve(question, catalog=catalog)
        spans = [span for step in solved.solution.steps for span in step.spans]
        assert "".join(piece.text for piece in pieces(solved, spans)) == question
        if diagram := diagram_of(solved):
            drawn += 1
            width, height = diagram.box_size
            assert [box.kind for box in diagram.boxes].count("answer") == 1, question
            assert all(height / 2 <= box.y <= diagram.height - height / 2 for box in diagram.boxes)
            for one, other in combinations(diagram.boxes, 2):
                assert abs(one.x - other.x) > width or abs(one.y - other.y) > height
    assert drawn >= len({row["construction"] for row in EXAMPLES})


def test_an_unknown_that_cancels_out_has_no_box():
    text, reading = CANCELLING
    diagram = diagram_of(solve(text, reading=reading, catalog=load(None)))
    assert [box.kind for box in diagram.boxes] == ["given", "answer"]
