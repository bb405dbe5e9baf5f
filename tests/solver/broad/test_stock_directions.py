"""Model-labelled stories in which a verb alone does not say whose stock changes, or which way."""

import pytest
from readers import broad_alone, unread

# fmt: off
READ = [
    ("A shop has 30 lamps. It sells 8 lamps. A customer returns 2 lamps. How many lamps does it have?", 24),
    ("Six toads sit on a rock. Three more toads hop onto the rock. How many toads are on the rock now?", 9),
    ("Nine moths were on a wall. Two moths flew to the lamp. How many moths are left on the wall?", 7),
    ("Bo had 12 buns. He took 4 to school. How many buns are left?", 8),
    ("Bo had $12 in his account. He deposited $4. How much money is in the account now?", 16),
    ("Bo had $12 in his account. He withdrew $4. How much money is in the account now?", 8),
    ("There are 12 plums on a tree. Bo picks 4 plums. How many plums are on the tree now?", 8),
    ("Ana has $12 and Bo has $8. Ana sells a pen to Bo for $3. How much money does Ana have now?", 15),
    ("Bo had $12. After buying a kite he had $8 left. How much did the kite cost?", 4),
    ("Bo sold 4 pies and has 8 pies left. How many pies did he bake?", 12),
    ("Ana buys a $20 hat and a $30 scarf. She gets a 10% discount. How much does she pay?", 45),
]
MISLEADING = [
    ("Mia has 20 buns. She brings 6 buns to her teacher. How many buns does she have now?", unread(14)),
    ("Mia has 20 cups of flour. She adds 6 cups to the dough. How many cups of flour does she have?",
     unread(14)),
    ("A jug has 20 cups of juice. Mia pours 6 cups. How many cups are in the jug?", unread(14)),
    ("A shop had 50 pens. 20 pens were delivered. How many pens does the shop have now?", unread(70)),
    ("There are 20 birds in the sky. 5 birds land. How many birds are in the sky?", unread(15)),
    ("A bin has 20 cans. Mia throws away 5 more cans. How many cans are in the bin?", unread(25)),
    ("Mia has 20 pencils. She sharpens 5 pencils. How many pencils does she have?", unread(20)),
    ("Mia weighs 90 pounds. She buys 5 pounds of rice. How much does she weigh now?", unread(90)),
    ("Ana has 30 figs. She gives Bo 10 figs. Bo eats 4 figs. How many figs does Ana have left?", unread(20)),
    ("Ana has 30 pens. She gives away 10 pens. She gives 4 to Bo and 6 to Cy. How many pens are left?",
     unread(20)),
    ("Ana has $12. Her mom buys her a pen for $3. How much money does Ana have left?", unread(12)),
    ("Ana has $12. She buys a pen for $3. A book costs $5. How much money does she have left?", unread(9)),
    ("Bo had $12. After buying a kite and a ball he had $8 left. How much did the kite cost?", None),
    ("Bo had $12. After buying a kite he had $8 left. How much did the ball cost?", None),
    ("Ana has 30 fish and Bo has 20 fish. 10 fish die. How many fish does Ana have left?", None),
    ("Ana has 12 pens. Ana and Bo bought 8 pens together. How many pens does Ana have now?", None),
    ("Bo has 30 eggs. He boils 10 of them and shares them equally among 5 friends. "
     "How many eggs does each friend get?", unread(2)),
    ("The temperature is 80 degrees. It falls 9 degrees and then rises 5 degrees. "
     "How many degrees did it fall?", unread(9)),
    ("A hat costs $72 with a 10% discount. How much does Ana pay?", unread(72)),
    ("Ana buys a $20 hat. She also buys a $30 scarf. It is 10% off. How much does she pay?", unread(47)),
    ("Ana paid $55 for a hat. That included 10% tax. What was the price before tax?", unread(50)),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), READ)
def test_the_clause_settles_the_direction(question, answer):
    solution = broad_alone(question)
    assert (solution.answer, list(solution.assumptions)) == (answer, [])


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_an_unsettled_direction_is_not_guessed(question, answer):
    assert broad_alone(question).answer == answer
