"""Model-labelled stories about which amounts belong to a sum."""

import pytest
from readers import broad_alone

# fmt: off
LICENSED = [
    ("A barn has 6 cows. There are 2 goats for every cow. How many animals does the barn have?", 18),
    ("Ivo has 7 geese and 9 turkeys. How many fowls does he have?", 16),
    ("Ivo sold 8 bagels and 5 muffins. How many baked goods did he sell?", 13),
    ("Ivo has 8 toy boats and 5 toy planes. How many toys does he have?", 13),
    ("Ivo hops 6 times a minute. How many hops does he make in 3 minutes?", 18),
    ("Ivo ate 12 grapes. The next day he ate 5 grapes. How many grapes did he eat?", 17),
    ("3 boys ate 2 buns each and 2 boys ate 5 buns each. How many buns were eaten?", 16),
    ("A case holds 8 cans. Ivo sold 3 cases and 5 cans. How many cans did he sell?", 29),
    ("Ivo ran 4 miles on Monday and 6 miles on Thursday. How many miles did he run that week?", 10),
    ("Ivo ran 4 miles and Una ran 6 miles. How many miles did the team run in all?", 10),
    ("A cafe has 5 tables with 2 men and 3 women at each table. How many guests does it have?", 25),
    ("Ivo and Una sold 50 cakes for the fair. Ivo sold 10 fewer cakes than Una. How many did Una sell?", 30),
]

UNLICENSED = [
    # a whole beside its part
    ("A shop sold 90 pies in June. It sold 35 pies on Saturday. How many pies did it sell?", None),
    ("The team scored 50 points. Ivo scored 12 points. How many points were scored?", None),
    ("A house has 20 lamps. The kitchen has 3 lamps. How many lamps are there?", 20),
    ("Ivo has 8 red pears and 6 green pears. He has 3 rotten pears. How many pears does he have?", 14),
    ("There are 8 men and 6 women in a hall. There are 3 doctors in the hall. "
     "How many people are in the hall?", 14),
    # one amount at two times, or two ways to do one thing
    ("Ivo weighed 45 kg in March. In June he weighed 5 kg more than in March. How much does he weigh?", 50),
    ("A shirt cost $10 last week. This week it costs $8. How much does Una pay?", 8),
    ("Ivo earned $10 an hour at his old job. He earns $12 an hour at his new job. "
     "How much does he earn in 40 hours?", 480),
    ("Ivo takes 20 minutes to paint a gate. Una takes 30 minutes to paint the gate. "
     "How long do they take together?", 12),
    ("A shelf holds 8 books. Ivo has 5 shelves and 30 books. How many books does he have?", 30),
    # the question takes only some
    ("Una read 10 pages on Monday, 12 pages on Tuesday and 7 pages on Sunday. "
     "How many pages did she read on weekdays?", 22),
    ("Una read 10 pages last week. She read 12 pages on Monday and 7 pages on Tuesday. "
     "How many pages did she read this week?", 19),
    ("Ana has 4 pens, Mary has 5 pens and Tom has 3 pens. How many pens do the girls have?", 9),
    ("Dad caught 10 fish. Tom caught 4 fish and Ben caught 3 fish. How many fish did the boys catch?", 7),
    ("Una has 3 dogs, 4 cats and 5 toy mice. How many animals does she have?", 7),
    ("Ivo loves his family. He gave 4 pens to his brother, 5 pens to his sister and 3 pens to his teacher. "
     "How many pens did he give to his family?", 9),
    ("Ivo spent $10 on a ball and $25 on a bat. He saw a glove for $40. How much did he spend?", 35),
    ("Ivo has 24 dinghies. He has half as many canoes as dinghies. How many boats does he own?", 36),
    ("A tea costs $2 and a cake costs $3. Una buys 6 teas and 4 cakes. How much does she spend on tea?", 12),
    ("Each box has 6 eggs. Una has 2 red boxes and 3 blue boxes. How many eggs are in the red boxes?", 12),
    ("Each box has 6 eggs. Una has 2 boxes and Ivo has 3 boxes. How many eggs are in Una's boxes?", 12),
    ("Pens cost $6 each. Una bought 2 pens for Tom and 3 pens for Eve. How much did Tom's pens cost?", 12),
    ("Each lap is 6 meters. Una swam 2 laps with fins and 3 laps without fins. "
     "How far did she swim with fins?", 12),
    ("Una's class has 20 pupils. Ivo's class has 5 more pupils than Una's class. "
     "How many pupils are in Ivo's class?", 25),
    # another deed
    ("Ivo eats 3 plums a day for 5 days. How many plums does he sell?", None),
    ("Ivo slept 8 hours on Monday and 7 hours on Tuesday. How many hours did he work?", None),
    ("Ivo misses 2 shots in each game. How many shots does he make in 3 games?", None),
    ("Ivo lost 12 pens and broke 5 pens. How many pens did he lose?", 12),
    ("Ivo booked 10 nights but cancelled 3 nights. Each night costs $4. How much does he pay?", 28),
    ("Ivo reads 20 pages an hour. On Monday he read for 3 hours. On Tuesday he swam for 2 hours. "
     "How many pages did he read?", 60),
    ("Ivo walked 10 miles north and then 3 miles south. How far is he from the start?", 7),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), LICENSED)
def test_a_licensed_sum_is_verified(question, answer):
    solution = broad_alone(question)
    assert (solution.status, solution.answer) == ("verified", answer)


@pytest.mark.parametrize(("question", "answer"), UNLICENSED)
def test_an_unlicensed_sum_is_never_verified_wrongly(question, answer):
    solution = broad_alone(question)
    assert solution.status != "verified" or solution.answer == answer
