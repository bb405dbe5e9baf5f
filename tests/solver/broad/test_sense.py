"""Model-labelled stories whose numbers close under a wrong reading."""

import pytest
from readers import broad_alone, unread

# fmt: off
MISLEADING = [
    ("Ana has 9 pens. She loses 2 pens. She grabs 3 pens for school. How many pens are left?", unread(4)),
    ("Bo has 30 sums. He finishes 12 sums. He gets 3 sums wrong. How many sums does he have left?",
     unread(18)),
    ("Bo bakes 30 cakes. He eats 2 and sells the rest for $3 each. How much money does he earn?", 84),
    ("A hotel has 5 floors. The first floor has 6 rooms and the other floors have 10 rooms each. "
     "How many rooms are there?", unread(46)),
    ("Bo has 40 pens. He gives half to Ana. Ana gives half of hers to Cy. How many pens does Ana have?",
     unread(10)),
    ("A pizza has 8 slices. Bo orders 3 pizzas. He eats 2 slices of each pizza. "
     "How many slices are left?", 18),
    ("Bo drives 120 miles at 60 miles per hour and then stops for 1 hour. "
     "How many hours does the trip take?", unread(3)),
    ("A pine is 48 feet tall. An oak next to it is 13 feet shorter. A birch is 7 feet tall. "
     "How many feet taller is the pine than the birch?", unread(41)),
    ("A machine makes 50 pens a day. Each box has 4 pens. How many full boxes does it make a day?", 12),
    ("Bo invites 5 friends. Each person eats 2 slices. How many slices are eaten?", None),
    ("There are 4 buns in each bag. Ana ate 5 buns. How many are left?", None),
    ("3 pies cost a dollar more than 2 penny pieces of cake. How much does a pie cost?", None),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_story_is_refused_or_answered_rightly(question, answer):
    assert broad_alone(question).answer == answer


def test_leftovers_of_a_plan_are_conditional():
    solution = broad_alone(
        "Mila has 26 eggs. She plans to put 6 eggs in each box. How many eggs are left over?"
    )
    assert (solution.answer, [note.code for note in solution.assumptions]) == (2, ["plan_carried_out"])
