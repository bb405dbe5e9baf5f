"""Model-labelled stories with a number that has no bearing on the answer, or only seems to have none."""

import pytest
from readers import broad_alone, unread

from quod.solver import broad, catalog

# fmt: off
IDLE = [
    ("A pet shop has 30 fish, 12 birds and 8 cats. How many more fish than birds does it have?",
     18, "other_kind"),
    ("Ivy has 24 grapes and 7 plums. She puts 4 grapes in each bowl. How many bowls does she need?",
     6, "other_kind"),
    ("Ted has 6 kites and Ron has 9 kites. Each kite costs $4. How many kites do they have in all?",
     15, "other_dimension"),
    ("Al walked for 2 hours and saw 9 birds. Later he saw 6 more birds. How many birds did he see?",
     15, "other_dimension"),
    ("Al picked 30 apples on Monday and 12 apples on Tuesday. He ate 4 apples. How many apples did he pick?",
     42, "other_part"),
    ("Jo has 20 marbles. 5 of them are red. She loses 3 marbles. How many marbles does she have now?",
     17, "other_part"),
    ("Sara played two games. She scored 9 points in the first game and 6 points in the second game. "
     "How many points did she score in all?", 15, "counts_the_parts"),
    ("Ida had $40. She spent $6 on a cap and $9 on a belt. Her aunt gave her $7. How much did Ida spend?",
     15, "other_part"),
    ("Ida picked 9 roses and 6 tulips. She sold 4 of the roses. How many flowers did she pick?",
     15, "other_part"),
    ("There were 8 cats and 5 dogs in a barn. Then 3 cats left. How many animals were there at first?",
     13, "other_part"),
    ("A farm has 6 cows and 4 goats. Each goat gets 3 carrots. How many animals does the farm have?",
     10, "other_part"),
    ("Ida sold 4 kites on Friday and 7 kites on Sunday. Each kite costs $5. How much did she earn on Friday?",
     20, "other_part"),
    ("Ida scored 4 points in the first game and 9 points in the second. Bo scored 3 points in the first game "
     "and 6 in the second. In the second game, how many more points did Ida score than Bo?", 3, "other_part"),
]
NOT_IDLE = [
    ("Al sold 3 cakes on Monday and 4 on Tuesday. Bo bought 5 cakes from him. How many cakes did Al sell?",
     unread(12)),
    ("Al has 3 red pens and 4 blue pens. He lost 5 pens. How many pens did he have at first?", unread(12)),
    ("Al used 3 eggs for a cake and 4 for a pie. He added 5 eggs to a salad. How many eggs did he use?",
     unread(12)),
    ("A pond has 3 frogs and 9 tadpoles. 4 frogs come. 5 tadpoles become frogs. How many frogs are there?",
     unread(12)),
    ("Al has 20 apples and 2 pies. He picks 5 apples. He bakes 3 more pies. How many apples does he have?",
     None),
    ("Ana has 12 eggs. She buys 6 eggs. She makes 2 omelets. How many eggs does she have?", None),
    ("Ana has 30 cards. She buys 6 cards. She also buys 2 decks. How many cards does she have now?", None),
    ("Ross had 20 pumpkins. Kim took 8. Each pumpkin makes 3 pies. How many pies can Ross make?", unread(36)),
    ("Al has 3 bikes. The front wheel has 20 spokes and the back wheel has 24 spokes. "
     "How many spokes are there?", unread(132)),
    ("Al has $10 and 2 checks. He earns $4. How much money does he have?", None),
    ("Al had 3 buns for breakfast. He ate 7 buns at lunch and 5 buns at dinner. "
     "How many buns did he eat?", unread(15)),
    ("Ana made 20 cakes on Monday and 30 cakes on Tuesday. She worked 3 hours on Wednesday. "
     "How many cakes did she make in all?", None),
    ("Al has 4 cars and 2 bikes. Each car has 4 wheels. How many wheels are there?", None),
]
MISCOUNTED = [
    ("A farm has 6 cows. There are 3 goats for each cow. How many animals are on the farm?", 24),
    ("A pen costs $3. A book costs $7. Kay buys 5 pens. How much does she spend?", unread(15)),
    ("A train has 5 cars. Each car has 10 seats, but the last car has only 6 seats. "
     "How many seats are there?", unread(46)),
    ("Pat baked 40 rolls. He sold 15 rolls. He sold 6 of them to Sue. How many rolls does he have left?",
     unread(25)),
    ("A taxi ride cost $26. The base fare was $6 and each mile cost $4. How many miles was the ride?",
     unread(5)),
    ("Pat needs 20 stamps. He needs 8 more stamps. How many stamps does he have?", unread(12)),
    ("Tom has 20 apples and buys 8 more. How many apples are rotten?", None),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer", "reason"), IDLE)
def test_an_idle_number_is_set_aside_with_its_reason(question, answer, reason):
    solution = broad_alone(question)
    assert (solution.status, solution.answer) == ("verified", answer)
    assert reason in [note.code for note in solution.set_aside]


@pytest.mark.parametrize(("question", "answer"), NOT_IDLE + MISCOUNTED)
def test_no_amount_is_dropped_or_entered_wrongly(question, answer):
    assert broad_alone(question).answer == answer


@pytest.mark.parametrize(("other", "answer"), [("She paid with $50.", 21), ("She lost some tulips.", None)])
def test_equations_come_with_the_refusal_only_where_a_numeral_shows_what_they_lack(other, answer):
    story = f"Ida bought 7 pots. Each pot has 3 tulips. {other} She ate 2. How many tulips did she get?"
    reading = broad.read(story, catalog.load())
    assert reading.refusal
    assert (reading.derivation and reading.derivation.answer) == answer
