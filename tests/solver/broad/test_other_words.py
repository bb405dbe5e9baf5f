"""Model-labelled questions that are worded unlike their stories, and near misses that must be refused."""

import pytest
from readers import broad_alone

# fmt: off
ONE_PRODUCT = [
    ("Each hen lays 2 eggs a day. A farmer has 4 hens. How many eggs does the farmer get in a "
     "week?", 56),
    ("Tom earns $10 an hour. He works 5 hours. How much does he spend?", None),
    ("Tom earns $10 an hour. He works 5 hours. How much does Ann earn?", None),
    ("Each cow eats 5 kg of hay a day. A farmer has 4 cows. How many kilograms of hay does the "
     "farmer sell in a week?", None),
    ("Each hen lays 2 eggs a day. A farmer has 4 hens. How many eggs does the farmer eat in a "
     "week?", None),
    ("A shop has 6 shelves with 10 jars on each shelf. How many jars did the shop sell?", None),
    ("A shop has 6 shelves with 10 jars on each shelf. How many jars were broken?", None),
    ("Ann sells 4 cakes at $5 each. How much does she spend?", None),
    ("Each of 5 boys throws 3 balls. How many balls do they catch?", None),
    ("There are 4 teams with 6 players on each team. How many players scored?", None),
    ("There are 4 buses with 30 children on each bus. How many children got off?", None),
    ("Joe reads 10 pages a day for 4 days. How many pages does he write?", None),
    ("Joe runs 3 miles a day for 4 days. How many miles does his dog run?", None),
    ("A class has 5 rows with 6 desks in each row. How many desks does the school have?", None),
]
RATES = [
    ("Nia made 4 pies after working 2 hours. How many hours did she work if she made 10 pies? "
     "Assume the relationship is directly proportional.", 5),
    ("4 workers build a wall in 6 days. At this rate, how many days do 8 workers take?", None),
    ("Nia made 4 pies in 2 hours. At this rate, how many pies does she sell in 5 hours?", None),
    ("One painter needs 6 days to paint a house. How many days do 3 painters need?", None),
    ("One tree gives 40 apples. How many apples do 3 trees give?", 120),
    ("Ann scored 4 goals worth 3 points each and 2 goals worth 5 points each. How many points did "
     "she score?", 22),
    ("A cat eats 2 fish, 3 times a day. How many fish does it eat in 4 days?", 24),
    ("A club has 9 members. They have 2 bats each. How many bats do they have?", 18),
    ("I have 4 boxes. If I fill each box with 6 pens, how many pens will I have?", 24),
    ("A pen at the mall costs $2. How much do 4 pens cost?", 8),
    ("Joe eats 3 eggs a day. He has 21 eggs. How many days will it be before he runs out?", 7),
    ("A factory makes 250 toys per hour. How many toys does it make in an 8-hour shift?", 2000),
    ("Tom went to the park at 3:00 p.m. and left at 5:00 p.m. How many hours was he at the park?", 2),
    ("Ida earns $9 an hour. She works from 9 a.m. to 1 p.m. How much does she earn?", 36),
    ("Tom left at 3:00 p.m. and Ann arrived at 5:00 p.m. How many hours did Tom sleep?", None),
    ("Mia walks 2 miles to school and the same distance home each day. How many miles does she "
     "walk in 5 days?", None),
    ("A bus has 20 people. At each of 3 stops 2 people get off and 4 get on. How many people are "
     "on the bus?", None),
    ("Ed bought 24 cakes and shared them with his 3 sisters. They all got the same number. How "
     "many cakes did each get?", None),
]
STOCKS = [
    ("Dev has 9 marbles. Then he lost a marble. How many marbles does Dev have?", 8),
    ("A farmer has 20 cows. He bought a cow and sold 3 cows. How many cows does he have now?", 18),
    ("Sam has 12 pens. He bought a box of pens. How many pens does he have?", None),
    ("Sam has 12 pens. He gave a pen to each friend. How many pens does he have left?", None),
    ("Sam has $12. He bought a pen. How much money does he have left?", None),
    ("Tom has 30 stamps. He gives 4 to Ann and sells twice as many. How many stamps does he have "
     "left?", 18),
    ("Pia ate 8 of the 20 buns in the tin. How many buns are left in the tin?", 12),
    ("Ann gave 5 pens to Bo. How many pens does she have left if she had 20 pens?", 15),
    ("Kim has 50 cards to sort. She sorted 20 cards. How many cards are left to sort?", 30),
    ("Kim has 50 cards. She bought 20 cards. How many cards are left to buy?", None),
    ("Tom had 5 red pens. Now he has 3 blue pens. How many pens does he have?", None),
    ("One notebook costs $3. Jen buys 6 notebooks and pays with a $20 bill. How much change does "
     "she receive?", 2),
    ("Eight cars are in the lot. Five more cars park in the lot. How many cars are in the lot now?", 13),
    ("A puzzle has 500 pieces. Kim has placed 275 pieces. How many pieces are left to place?", 225),
]
WHOLES = [
    ("A team won 12 games and lost 5 games. How many games did it play?", 17),
    ("A team won 12 games and lost 5 games. How many games did it play at home?", None),
    ("A bus has 40 seats. 25 people are on the bus. How many seats are empty?", 15),
]
NAMES = [
    ("Bill has 4 pens. Sue has 3 more pens than Bill. How many pens does Sue have?", 7),
    ("Tom is 160 cm tall. His sister is half his height. How tall is his sister?", 80),
    ("Venus Wells has 7 cups. Rosa Wells has 9 cups. How many more cups does Rosa have than Venus?", 2),
    ("Ivo is 4 years older than Bo. Bo is 6 years old. How old will Ivo be next year?", 11),
    ("Sam had 12 figs. He gave Ann 3 figs. She gave 1 back. How many figs does Sam have?", 10),
    ("Sam had 12 figs. He gave Ann 3 figs. She lost 2 figs. How many figs does Sam have?", None),
]
PARTS = [
    ("A book has 80 pages. Tom reads 1/4 of the book. How many pages did he read?", 20),
    ("A cake is cut into 8 slices. Tom eats 2 slices. What percent of the cake did he eat?", 25),
    ("A wall has 4 windows. Jo paints half of the wall. How many windows does she paint?", None),
    ("A tank has 40 liters of water. Jo uses 10 liters. What fraction of the tank is empty?", None),
    ("A book has 80 pages. Tom reads 20 pages of a magazine. What percent of the book did he read?", None),
    ("Jo has read 45 pages of a 120-page book. How many pages does she have left to read?", 75),
    ("A team won 18 games and lost 6. What percent of the games did it lose?", 25),
    ("Out of 50 students, 35 passed the test. How many failed the test?", 15),
    ("Jo ran 1/4 mile and Al ran 3/4. How far did they run in all?", 1),
    ("Jo spent $0.50 on gum. She spent half on candy. How much did she spend?", None),
    ("Jo bought 1/2 of a pie and Al bought 1/4. What fraction of the pie did Jo buy?", None),
]
GROUPS = [
    ("Each car has 4 wheels. There are 3 cars. How many wheels do the trucks have?", None),
    ("Each car has 4 wheels. There are 3 cars. How many wheels do the vehicles have?", 12),
    ("Kay made 12 bracelets and sold them for $3 each. How much money did she make?", 36),
    ("Kay made 12 bracelets. She kept 2. She sold them at $3 each. How much did she earn?", None),
    ("Jo has 5 boxes of 8 pens. She gives away 2 boxes. How many pens does she have left?", 24),
    ("Jo has 5 boxes of 8 pens. She throws away 2 empty boxes. How many pens does she have left?", None),
    ("A class of 26 students goes to a museum. Each student pays $4. How much do they pay?", 104),
    ("Her hair was 14 inches long. It grew by 4 inches. How long is it now?", 18),
]
# fmt: on


@pytest.mark.parametrize(
    ("question", "answer"), ONE_PRODUCT + RATES + STOCKS + WHOLES + NAMES + PARTS + GROUPS
)
def test_it_is_answered_rightly_or_refused(question, answer):
    assert broad_alone(question).answer == answer


@pytest.mark.parametrize(
    "event",
    ["Her brother snaffles two pens", "She then zorps 2 pens", "She zorps some pens", "They zorp 2 pens"],
)
def test_an_unknown_verb_in_the_present_tense_is_named_as_one(event):
    solution = broad_alone(f"Ana has 9 pens. {event}. How many pens does she have now?")
    assert [blocker.code for blocker in solution.blockers] == ["verb_unknown"]


@pytest.mark.parametrize("event", ["She buys 4 more pens", "She loses 4", "She buys 4 more pens and sells 2"])
def test_a_stock_of_unknown_size_is_no_missing_whole(event):
    solution = broad_alone(f"Jo has some pens. {event}. How many pens does she have now?")
    assert [blocker.code for blocker in solution.blockers] == ["undetermined"]
