"""Model-labelled stories that turn on what a number counts, and on what it is per."""

import pytest
from readers import broad_alone, unread

# fmt: off
ANSWERED = [
    ("Tom has 12 plums, 3 times as many as Sue. How many plums do they have together?", 16),
    ("10 vans were sold on Monday, 20 on Tuesday and 30 on Friday. How many vans were sold?", 60),
    ("Ana has 6 boxes of chalks with 4 in each box. How many chalks does she have?", 24),
    ("The coach put the runners into 3 groups of 8. How many runners are there?", 24),
    ("Ana has 3 crates containing 24 limes each. How many limes does she have?", 72),
    ("Ana bought 3 ropes, each 4 feet long. How many feet of rope did she buy?", 12),
    ("Jo has 48 eggs. She packs them in cartons that hold 12. How many cartons can she fill?", 4),
    ("Jo has 24 coins. She makes piles of 6. How many piles does she make?", 4),
    ("Jo bought 3 pies. She ate 6 slices of each pie. How many slices did she eat?", 18),
    ("Jim makes 8 wraps, using two eggs each. How many eggs does he use?", 16),
    ("Kat bought 40 figs priced at $4 each. How much did she pay?", 160),
    ("Buns are $3 a dozen. Ana buys 36 buns. How much does she pay?", 9),
    ("A pack of 6 pens costs $24. How much does each pen cost?", 4),
    ("Pens cost $3 each. Ana buys 4. How much does she pay?", 12),
    ("Hal's allowance is $12 a week. How much does he get in 5 weeks?", 60),
    ("Cy and Di each buy a ticket. Tickets cost $5. How much do they spend?", 10),
    ("There are 4 kids. Everyone gets 5 pens. How many pens are needed?", 20),
    ("There are 4 kids. How many buns are needed if each gets 3?", 12),
    ("Ana has $100. Each week she earns $5 and spends $3. How much does she have after 4 weeks?", 108),
    ("Ana and Bo each earned $5 on Monday and $3 on Friday. How much did they earn in all?", 16),
    ("3 ducks are in a pond. Another duck joins them. How many ducks are in the pond?", 4),
    ("Stu bought a drum for $180 and a case for $60. How much did he spend on the two?", 240),
    ("The ratio of cats to dogs is 3:2. There are 12 cats. How many dogs are there?", 8),
    ("The ratio of cats to dogs is 3:2. There are 30 animals. How many cats are there?", 18),
    ("The ratio of cats to dogs is 3:2. There are 12 dogs. How many more cats than dogs are there?", 6),
    ("Cy and Bree share $120 in the ratio 3:2. How much does Bree get?", 48),
    ("12 out of 60 trees were sick. What percentage of the trees were sick?", 20),
    ("A rug costs $90. Ida has a coupon for $15 off. How much will she pay for the rug?", 75),
    ("Ida had 30 cards, and 4 were torn. Bo gave Ida 5 cards. How many cards does Ida have now?", 35),
    ("Ida had 9 tests to grade. She graded 4. How many tests does she have to grade?", 5),
    ("Ida had $20. She sold some old toys and got another $6. How much money does she have?", 26),
    ("Ida has $90. She buys a coat for $80. She gets a 25% discount. How much money does she have left?", 30),
    ("A hall is 8 meters long and 5 meters wide. Carpet costs $3 per square meter. "
     "How much does the carpet cost?", 120),
    ("Ida earns $9 an hour. She works from 9 a.m. to 1 p.m. How much does she earn?", 36),
    ("Pens cost $2 each. The price rises by 50%. Ida buys 4 pens. How much does she pay?", 12),
]

MISLEADING = [
    ("Ana spent 10 minutes walking to school and 6 minutes walking home. "
     "How many minutes did she spend walking home?", unread(6)),
    ("Ana put 10 pens on the desk, 6 pens under the desk and 3 pens behind the desk. "
     "How many pens did she put on the desk?", unread(10)),
    ("Tess buys a mug for $10 and a plate for $1 more. How much does she spend?", 21),
    ("Ana had 20 chips. She lost 5 in the first round and 3 in the second round. "
     "How many chips did she have at the end of the first round?", unread(15)),
    ("Ana gave 10 pens to the kids who won and 6 pens to the kids who lost. "
     "How many pens did she give to the kids who lost?", unread(6)),
    ("Ana has 6 pens. She gets 5 pens from each friend's mother. She has 4 friends. "
     "How many pens does she have?", 26),
    ("Apples cost $3 a pound and grapes cost $5 a pound. Ana buys 2 pounds of apples and 4 of grapes. "
     "How much does she pay?", 26),
    ("Cheese costs $5 a pound and melons cost $10. Sam buys 3 pounds of cheese and 2 melons. "
     "How much does he pay?", 35),
    ("A taxi costs $3 plus $2 per mile. Ana rides 5 miles. How much does she pay?", unread(13)),
    ("Ana spent $50 on a phone and $2 on calls each week. How much did she spend in 4 weeks?", unread(58)),
    ("Ana has 2 pens and 3 boxes with 4 pens each. How many pens does she have?", unread(14)),
    ("Ana runs 6 miles over 3 days a week. How many miles does she run in 2 weeks?", unread(12)),
    ("Ana reads 5 pages each morning and evening. How many pages does she read in a week?", unread(70)),
    ("A room costs $20 a night. Ana stays 4 days and 3 nights. How much does she pay?", unread(60)),
    ("Ana had $10. Her mom bought her a pen for $3. How much money does Ana have now?", unread(10)),
    ("Jon had $100. He bought 4 pens. They cost $8 altogether. How much money does he have left?",
     unread(92)),
    ("Ana and Bo each bought 3 pens for $2 each. How much did they spend?", unread(12)),
    ("Ana and Bo each had $5 and spent $3. How much do they have left together?", unread(4)),
    ("Ana found 5 shells. Then Bo found 3 more. How many shells did they find?", 8),
    ("Ana caught 5 big fish. Bo caught 3 small ones. How many big fish did they catch?", unread(5)),
    ("Jon spent $30 on gifts, $10 for Ana and $20 for Bo. He also spent $20 on food. "
     "How much did he spend?", unread(50)),
    ("Mia has 2 albums and 30 loose stamps. Each holds 7 stamps. How many stamps are in the albums?",
     unread(14)),
    ("A cat sleeps 8 hours a day. How many hours is it awake in a week?", unread(112)),
    ("There are 10 kids. Each kid with a hat got 3 stars. How many stars did the kids get?", None),
    ("The ratio of boys to girls is 3:2. The boys have 12 pens. How many pens do the girls have?", None),
    ("The ratio of games won to games played is 1:3. The team won 4 games. "
     "How many games were there in total?", unread(12)),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), ANSWERED)
def test_the_measures_are_read(question, answer):
    solution = broad_alone(question)
    assert (solution.status, solution.answer) == ("verified", answer)


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_measure_is_refused_or_read_rightly(question, answer):
    assert broad_alone(question).answer == answer
