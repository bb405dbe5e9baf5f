"""Model-labelled stories whose answer turns on how their clauses hang together."""

import pytest
from readers import broad_alone, unread

PENS = "Ida has 14 pens. "
NOW = " How many pens does Ida have now?"

# fmt: off
ANSWERED = [
    ("Ida has 9 pens. Bo has 4 pens. Ida has how many more pens than Bo?", 5),
    ("Ida has 9 pens and Bo has 4. Bo wants to know how many pens they have in all.", 13),
    ("Ida is 48 inches tall. Bo is taller than Ida by 5 inches. How tall is Bo?", 53),
    ("Ida bought 7 packs with each pack having 4 bars. How many bars did she buy?", 28),
    ("In the jar are 6 beads. Ida adds 5 beads. How many beads are in the jar?", 11),
    ("Ida lost 3 pens, leaving her with 8 pens. How many pens did she have at first?", 11),
    ("Ida has 19 seeds. 12 of them sprouted. How many did not?", 7),
    ("Ida had $45. She bought a cap for $9 and a belt that cost $14. How much money does she have left?", 22),
    ("Ida has 14 pens because she lost 3 pens. How many pens did she have at first?", 17),
    ("Ian had 20 roses. He gave 6 to Al and 9 to Jo, and he kept the rest. How many did Ian keep?", 5),
    ("Joel had 17 balls. On the way home he bought 12 balls. How many balls does he have now?", 29),
    ("Some plums were in a bowl. Six were eaten, leaving nine. How many plums were there at first?", 15),
    ("Wyatt caught 8 fireflies and let 2 go. How many did he keep?", 6),
    ("The weight of 5 bolts is 60 grams. What is the weight of 3 bolts?", 36),
    ("Eight nests were found in the hedge, each containing 4 eggs. How many eggs were found?", 32),
    ("Mia bought 3 notebooks. They are $5 each. How much did she spend?", 15),
    ("Joe went to the mall with $20. He came home with $7. How much did he spend?", 13),
    ("A town has a budget of $900. It spends 0.6 of the budget on roads. How much is spent on roads?", 540),
    ("A farmer has 48 eggs. How many cartons can she fill if each one holds 12?", 4),
    ("Every 2 days Ana reads 4 books. How many books does she read in 6 days?", 12),
    ("Bo has 6 cats, and each eats 3 fish. How many fish do the cats eat?", 18),
    ("Ana has 12 pens, 5 red and the rest blue. How many pens are blue?", 7),
    ("A coat costs $40. Ana gets 20% off the full price. How much does she pay?", 32),
    ("Ana walked 8 miles. Bo walked 5 miles. How much farther did Ana walk than Bo walk?", 3),
]

# The second sentence tells of no gain or loss.
NOT_DONE = [
    "She forgot to buy 5 pens.",
    "She refused to sell 5 pens.",
    "She has a chance to win 5 pens.",
    "She is saving up to buy 5 pens.",
    "She goes home without buying 5 pens.",
    "She dreams that she wins 5 pens.",
    "She was afraid she lost 5 pens.",
    "She sits beside a boy selling 5 pens.",
    "If she lost 5 pens she would be sad.",
    "She went to the shop to buy 5 pens, but it was closed.",
]

# Something changes the pens by an amount that is not given.
UNTOLD = [
    "She buys 5 pens. Bo takes the lot.",
    "She buys 5 pens. Bo takes what he wants.",
    "She sells 5 pens. She goes to school to hand out pens.",
    "She sells 5 pens. She had to throw out the broken pens.",
    "She sells 5 pens. The same thing happens the next day.",
    "She gets 5 pens if she washes the car.",
]

MISLEADING = [
    ("Ida has 4 tins that each hold 5 pens and 2 jars that each hold 3. How many pens does she have?",
     unread(26)),
    (PENS + "She lends 5 pens to a friend who returns them." + NOW, unread(14)),
    (PENS + "She sold 6 pens, 2 to Bo and 4 to Cy." + NOW, unread(8)),
    (PENS + "She gave away 6 pens (2 to Bo)." + NOW, unread(8)),
    (PENS + "She got 6 more pens when Bo gave her 2 and Cy gave her 4." + NOW, unread(20)),
    (PENS + "She gives 3 to Bo, who keeps 1 and sells 2." + NOW, 11),
    (PENS + "She sold 3 pens in March and again in April, and then she bought 2 pens." + NOW, unread(10)),
    ("Ida, who has lost 3 pens, has 14 pens." + NOW, unread(14)),
    ("Before Ida sold 3 pens and gave away 5, she had 14. How many pens did she have at first?", unread(14)),
    ("A tram has 16 riders. 5 got off and 2 on. How many riders are on the tram?", 13),
    ("A tram has 16 people. 5 people get on. Bo gets off. How many people are on the tram now?", unread(20)),
    ("Bo ran 9 laps and then he rested. He ran 4 more laps. How many laps did he run after he rested?",
     unread(4)),
    ("Bo spent $8 on a cap and $6 on a belt. He saw a coat that cost $40. How much did he spend?",
     unread(14)),
    ("A farm has cows, pigs and goats. There are 6 cows and 2 pigs. How many animals are on the farm?", None),
]
# fmt: on


def verified(question):
    solution = broad_alone(question)
    return None if solution.assumptions else solution.answer


@pytest.mark.parametrize(("question", "answer"), ANSWERED)
def test_a_clause_in_an_unusual_form_is_read(question, answer):
    assert verified(question) == answer


@pytest.mark.parametrize("sentence", NOT_DONE)
def test_what_was_not_done_is_not_taken_as_done(sentence):
    assert verified(PENS + sentence + NOW) is None
    assert verified(PENS + "She buys 5 pens." + NOW) == 19


@pytest.mark.parametrize("sentences", UNTOLD)
def test_a_change_without_a_number_is_not_passed_over(sentences):
    assert verified(PENS + sentences + NOW) is None


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_clause_is_refused_or_read_rightly(question, answer):
    assert verified(question) == answer
