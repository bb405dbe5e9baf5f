"""Model-labelled everyday wordings, and near misses that must be refused."""

import pytest
from readers import broad_alone

# fmt: off
PRICES = [
    ("Pens cost $2 each and pads cost $5 each. What is the total cost of 4 pens and 3 pads?", 23),
    ("Adult tickets are $9 and child tickets are $4. What is the cost for 2 adults and 3 children?", 30),
    ("Petrol is $3 a gallon. What do 12 gallons cost?", 36),
    ("Ida bought a hat that cost $9 and Ron bought a cap that cost $4. How much more did Ida pay?", 5),
    ("Ida can spend up to $60 on kites. Each kite costs $5. How many kites can she buy?", 12),
    ("Ida has 40 cents. She finds a dime. How many cents does she have now?", 50),
    ("Ida pays $30 a month for gas. How much does she pay for water in a year?", None),
    ("A coat costs $80. The sales tax on food is 5%. What is the total cost?", None),
    ("A coat costs $80. The sales tax was 5% last year. What is the total cost now?", None),
]
RATES = [
    ("Ida ran for 20 minutes every day for one week. How many minutes did she run?", 140),
    ("Ida ate 4 figs every hour. How many figs had she eaten at the end of 3 hours?", 12),
    ("A 24-inch rope is cut into pieces that are each 4 inches long. How many pieces are there?", 6),
    ("A firm must move 90 cars. "
     "If the ferry can hold 30 cars, how many trips will the ferry need to make?", 3),
    ("For every haircut she makes $10 and for every shave she makes $5. "
     "How many dollars would she make if she gave 3 haircuts and 2 shaves?", 40),
    ("Ida has 8 figs, Ron has 6 figs and Ivo has 7 figs. If they share the figs equally, "
     "how many figs will each person have?", 7),
    ("There will be 6 acts, each lasting 5 minutes, plus one 10-minute break. "
     "How many minutes is the show?", None),
    ("Ida has 50 grapes and wants 7 in each cup. How many cups can she complete?", None),
    ("Ida eats 2 figs a day. She works 5 days a week. How many figs does she eat in 2 weeks?", None),
    ("A sock takes 2 hours to dry. How many hours do 4 socks take to dry?", None),
]
COMPARISONS = [
    ("Ida has 5 more pens than Ron, who has 2 fewer pens than Ivo. Ivo has 9 pens. "
     "How many pens does Ida have?", 12),
    ("A pine is 3 times the height of a bush. The pine is 12 m tall. How many metres tall is the bush?", 4),
    ("Last year a farm sold 30 goats. This year it sold 8 more. How many goats did it sell this year?", 38),
    ("Ida and Ron have a combined age of 30. Ida is twice as old as Ron. How old is Ron?", 10),
    ("Ida had 20 figs. She ate 4 figs. Ron has 5 more figs than Ida had. How many figs does Ron have?", None),
    ("Ivo has 45 pens and Una has 9 pens. Ivo is how many times as old as Una?", None),
]
PARTS = [
    ("A park has 40 trees, 25% of which are pines. How many trees are pines?", 10),
    ("A bag has 12 buns. 5 of the buns have nuts. How many buns do not have nuts?", 7),
    ("A club has 30 pupils. 1/3 of the pupils who walk are girls. How many pupils are girls?", None),
    ("A class has 24 pupils. 1/2 of them have a dog. 1/3 of them have a cat. How many have a pet?", None),
    ("Ivo has 50 acres. He plants 60% of them in wheat. How many acres of wheat does he have?", None),
    ("There are 25 girls in a class. 10 of them swim. What percent of the class swim?", None),
]
IDLE = [
    ("There are 9 scouts. 4 of them are in the tent and 2 of them are in the wigwam. "
     "How many scouts are not in the tent?", 5),
    ("There are 9 scouts. 4 of them are in the tent and 2 of them are in the wigwam. "
     "How many scouts are not in a tent?", None),
    ("A shop has 4 bicycles and 5 tricycles. A bicycle has 2 wheels, and a tricycle has 3 wheels. "
     "How many wheels are on the tricycles?", 15),
    ("Ida has 9 robins, 3 sparrows and 2 squirrels. How many birds does she have?", 12),
    ("Ida is 9 years old. Ron is 4 years older than Ida. Ivo is 5 times as old as Ida. How old is Ron?", 13),
    ("A 9-screen cinema sold 30 tubs on Monday and 20 tubs on Tuesday. "
     "How many tubs did it sell in all?", 50),
    ("Ida shares out 48 figs. Every boy gets 3 figs and every girl gets 2 figs. "
     "How many boys are there?", None),
]
HOLDERS = [
    ("Ida has 4 more pens than Ron. Together they have 14 pens. Ivo has twice as many pens as Ida. "
     "How many pens does Ivo have?", 18),
    ("There were 30 buns. The family ate 12 buns. Dad ate 5 buns. How many buns are left?", None),
    ("Ida bought 9 flowers. She bought 4 roses and 5 tulips. She gave 2 flowers to Ron. "
     "How many flowers does she have left?", None),
    ("Ida baked 9 buns. Ron baked 7 buns. Ida gave 2 buns to Ron. How many buns are there now?", None),
    ("Ida has 9 pens. Ron has 4 pens. Ida buys Ron 3 more pens. How many pens does Ida have now?", None),
    ("There are 6 boys and 4 girls. They share 60 figs equally. How many figs does each boy get?", None),
    ("Ida has $40 to repay. She earns $10. How much money does she have now?", None),
    ("Ida read 9 pages on Monday. She read 7 pages on Tuesday. She read 4 pages on Friday. "
     "How many pages had she read by Tuesday?", None),
    ("Ida has 9 figs. She buys 2 bags of plums. Each bag has 5. She eats 3 figs. "
     "How many figs does she have left?", None),
    ("Ida has 20 figs. She buys 8 figs and puts them equally into 4 bags. "
     "How many figs are in each bag?", None),
    ("Ida needs to bake 40 buns. She bakes 25 buns. She sells 5 buns. "
     "How many more buns does she need to bake?", None),
    ("Ida has 30 buns in a tin. She takes out 9 buns. She eats 4 buns. "
     "How many buns are in the tin now?", None),
]
EXERCISES = [
    ("Calculate 5 + 4 \u00d7 3.", 17),
    ("Calculate (5 + 4) \u00f7 3.", 3),
    ("Subtract 12 from 5.", -7),
    ("Ida puts $500 in a bank at 4% simple interest per year. "
     "How many dollars of interest does she earn in 2 years?", 40),
    ("Ida buys a pen for 30p and pays with a 50p coin. How many pence change does she get?", 20),
]
# fmt: on


@pytest.mark.parametrize(
    ("question", "answer"), PRICES + RATES + COMPARISONS + PARTS + IDLE + HOLDERS + EXERCISES
)
def test_a_wording_is_answered_rightly_or_refused(question, answer):
    assert broad_alone(question).answer == answer
