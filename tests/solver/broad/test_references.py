"""Model-labelled problems on what a comparison, a fraction or a question refers to."""

import pytest
from readers import broad_alone, unread

# fmt: off
ANSWERED = [
    # comparisons
    ("Lea has 30 red beads. She has 12 more red beads than she has green beads. "
     "How many beads does she have in total?", 48),
    ("Al had 30 cards. He gave 5 to Bo and twice as many to Cy. How many cards does he have left?", 15),
    ("Al had 30 cards. He lost 5 and then bought twice as many as he had left. "
     "How many cards does he have now?", 75),
    ("A club has 15 boys. There are 7 more girls than boys. How many children are in the club?", 37),
    ("Al earns $10 an hour. Bo earns $3 more than Al. How much does Bo earn in 5 hours?", 65),
    # wholes
    ("Ed picked 20 apples. Flo picked 30 apples and sold half of them. How many apples did Flo sell?", 15),
    ("Nina spent 3/4 of her money on a dress and the rest on a belt. The belt cost $15. "
     "How much did the dress cost?", 45),
    ("There are 40 animals at a shelter. There are 18 dogs and 10 cats. The rest are rabbits. "
     "How many rabbits are there?", 12),
    ("A team played 18 games. They won 12 and lost the rest. How many games did they lose?", 6),
    # complements
    ("A box has 40 pears. 30% of the pears are not ripe. How many pears are unripe?", 12),
    ("A box has 40 pears. 30% of the pears are not ripe. How many pears are ripe?", 28),
    ("A test had 18 questions. Jo got 12 right. How many did she get wrong?", 6),
    ("Al had 20 sweets and ate 5 of them. What percent of the sweets are left?", 75),
    # differences and shortfalls
    ("Gus and Hal caught 21 fish. Gus caught 8. How many more fish did Hal catch?", 5),
    ("Jo has 30 figs, Al has 8 figs and Bo has 5 figs. "
     "What is the difference between Jo's figs and Bo's figs?", 25),
    ("A box can hold 24 crayons. There are 18 crayons in the box. "
     "How many more crayons can fit in the box?", 6),
    ("Jo has 23 pens. She wants to share them equally among 5 friends. How many more pens does she need?", 2),
    # ages
    ("Ann is 10 years old and Bo is 30 years old. How old will Ann be when Bo is twice as old as her?", 20),
    ("Ann is 10 years old. In 5 years Bo will be twice Ann's present age. How old is Bo now?", 15),
    ("Ann is 10 years old. Her mother is 3 times her age. How many years older is her mother?", 20),
]

MISLEADING = [
    ("A tree is 10 feet tall. It is twice as tall as it was last year. How tall was it last year?",
     unread(5)),
    ("Al has 10 cars. Bo has half as many again. How many cars does Bo have?", unread(15)),
    ("Mia buys 4 pens at $3 each and 3 pads at $2 each. How much more does a pen cost than a pad?",
     unread(1)),
    ("Ed has $20. He earns $10 and saves half of it. How much does he save?", unread(5)),
    ("Al sold half of his cards. Bo has 40 cards. How many cards did Al sell?", None),
    ("There were 40 birds in a tree. 10 flew away. Then half of the birds flew away. How many are left?",
     unread(15)),
    ("Each of 3 shelves holds 20 books. Half of the books on one shelf are sold. "
     "How many books are left?", unread(50)),
    ("Ann has 40 balls. There are twice as many red balls as blue balls and the rest are green. "
     "There are 11 blue balls. How many green balls are there?", unread(7)),
    ("A jar has 5 red balls and 15 blue balls. How many balls are not red?", unread(15)),
    ("There are 30 pupils. 10 of them are boys. How many girls wear glasses?", None),
    ("Mia has 12 plums. Leo ate 5 plums. How many more plums does Mia have?", None),
    ("Mia has 12 pens and Leo has 5 pens. What is the difference in their ages?", None),
    ("Bea paid $35 for a shirt and a hat. The shirt was $20. How much less was the hat?", unread(5)),
    ("Mia needs 40 points to win. She scored 10 points. Leo scored 15 points. "
     "How many more does Mia need?", unread(30)),
    ("Mia has $12. She still needs $30. She earns $10. How much more does she need?", unread(20)),
    ("Lou has $18. A game costs $22 and a book costs $13. How much more does he need to buy the game?", 4),
    ("Mia bought a book for $14. Leo bought a pen for $3. Mia paid with a $20 bill. "
     "How much change did Mia get?", unread(6)),
    ("Mia is 15 years old and Leo is 5 years old. How many times older is Mia than Leo?", unread(3)),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), ANSWERED)
def test_a_clear_reference_is_answered(question, answer):
    assert broad_alone(question).answer == answer


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_reference_is_refused_or_answered_rightly(question, answer):
    assert broad_alone(question).answer == answer
