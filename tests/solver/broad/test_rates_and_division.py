"""Model-labelled problems on products, division, leftovers, common multiples and rectangles."""

import pytest
from readers import broad_alone, unread

# fmt: off
ANSWERED = [
    ("A baker has 27 rolls. He packs 6 rolls in each box. How many rolls are in the last box?", 3),
    ("A baker has 30 rolls. He packs 6 rolls in each box. How many rolls are in the last box?", 6),
    ("Ida has to sew 27 hats. She sews 6 hats a day. How many hats will she sew on the last day?", 3),
    ("Ida has 27 dollars. Mugs cost 6 dollars each. "
     "How much money would she have left if she bought as many as she could?", 3),
    ("Divide 27 pens into 6 equal groups. How many pens are left?", 3),
    ("A ride costs 6 tokens. Ida has 24 tokens. How many times can she ride?", 4),
    ("There are 24 chairs. The chairs are set in 6 equal rows. How many chairs are in one row?", 4),
    ("Ann bakes 48 rolls. She packs 12 rolls in each box. She sells each box for $5. "
     "How much money does she make?", 20),
    ("A bike costs $50. Mia has $20. She saves $5 each week. "
     "How many weeks will it take her to buy the bike?", 6),
    ("Ida has 3 cars, but needs 7 total. Each car costs $3. How much more money does she need?", 12),
    ("Mia runs 5 miles a day. Leo runs 3 miles a day. "
     "How many more miles does Mia run than Leo in a week?", 14),
    ("Ann has 18 roses and 24 lilies. She makes identical bouquets with no flowers left over. "
     "If she makes the greatest number of bouquets, how many roses are in each bouquet?", 3),
    ("Ann swims every 4 days and runs every 6 days. She did both today. "
     "In how many days will she do both again?", 12),
    ("A rug is 4 feet by 5 feet. What is the area of the rug?", 20),
    ("A square has a perimeter of 24 feet. What is its area?", 36),
]

MISLEADING = [
    # The amount is another's, or of another time or sort.
    ("Tom earned $20. Ann earned $12. A toy costs $4. How many toys can Tom buy?", unread(5)),
    ("Lee ran 20 miles in March and 12 miles in April. He ran 4 miles each day. "
     "How many days did he run in March?", unread(5)),
    ("A school has 20 pupils. 15 of them go on a trip. Each van holds 5 pupils. "
     "How many vans are needed?", unread(3)),
    ("Mia had $30. She spent $10. Each book cost $5. How many books did she buy?", unread(2)),
    ("Ann bought 2 cups and 4 plates for $30. Each cup cost $3. How much did each plate cost?", 6),
    ("Ida invited 7 friends, but 3 couldn't come. She had mailed each friend 6 stickers. "
     "How many stickers did she mail?", unread(42)),
    ("Kit shares 40 plums equally among 3 boys and 2 girls. How many plums does each girl get?", unread(8)),
    # The rate was not said of this count.
    ("Sam works 5 hours and rests for 2 hours. He earns $3 an hour. How much does he earn?", unread(15)),
    ("Lena earns $12 an hour. She worked 3 hours. Her brother worked 5 hours. How much did Lena earn?", 36),
    ("Sam has 4 pens. He buys 6 pens. Each pen costs $3. How much does he spend?", unread(18)),
    ("Apples cost $2 per pound. Joe buys 3 pounds of pears. How much does he pay?", None),
    ("A hall has 10 rows. Each row has 4 seats. The front row has 2 seats. How many seats are there?",
     unread(38)),
    ("Joe has 20 beads. He makes 2 bracelets with 3 beads each. How many beads does he have now?",
     unread(14)),
    # More of them take less time.
    ("It takes 6 hours for 4 men to dig a hole. How many hours does it take for 3 men?", unread(8)),
    ("A hose fills a pool in 12 hours. How many hours will 2 hoses take to fill the pool?", unread(6)),
    # What is done at once takes no longer.
    ("It takes 6 hours to dry 3 towels. How long does it take to dry 9 towels at the same time?", unread(6)),
    # Rounding
    ("A van can hold 8 people. How many vans can carry 20 people?", unread(3)),
    ("A fence is 50 feet long. There is a post every 5 feet. How many posts are there?", None),
    # No common factor or multiple is meant.
    ("Ann has 26 beads. She uses 6 beads to make a bracelet. "
     "What is the greatest number of identical bracelets she can make?", unread(4)),
    ("Boys stand in rows of 6 and girls in rows of 8. There are the same number of boys and girls. "
     "What is the smallest number of students?", unread(48)),
    ("Ann swims every 4 days and runs every 6 days. She swam today. "
     "In how many days will she do both again?", None),
    ("A room is 5 feet long and 4 feet wide. What is the area of the walls?", None),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), ANSWERED)
def test_a_plain_story_is_verified(question, answer):
    solution = broad_alone(question)
    assert (solution.status, solution.answer) == ("verified", answer)


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_story_is_refused_or_answered_rightly(question, answer):
    assert broad_alone(question).answer == answer
