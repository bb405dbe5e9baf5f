"""Model-labelled stories, by the kind of misreading that they invite. The broad reader faces them alone."""

import pytest

from quod.solver import broad, catalog

# fmt: off
TRAPS = {
    "a part is of one whole only": [
        ("Mia has 4 cats. Half of her pets are dogs and the rest are cats. How many dogs does she have?", 4),
        ("Mia has 24 plums after eating 1/3 of them. How many plums did she eat?", 12),
        ("A class has 24 pupils. 1/3 of them go to school by bus. How many go to school by car?", None),
        ("Ann has 12 dirty plates. She washes 5 of them. How many dirty plates does she have?", 7),
        ("A cake needs 3 eggs. Ann has 20 eggs left. She used 5 eggs. How many cakes can she make?", 6),
        ("Mia has 24 plums left. She ate 1/3 of her plums. How many plums did she eat?", 12),
        ("Mia had $40. She earned $20. She spent half of the money she earned. How much has she now?", 50),
        ("There are 24 girls in a class. 1/3 of the children are boys. How many boys are there?", 12),
        ("There are 30 children and 6 teachers in a hall. Half are boys. How many children are boys?", 15),
        ("Ann had 3/4 of a pizza. She ate 1/4 of the pizza. How much pizza is left?", None),
        ("A class has 24 pupils. Half are girls. 1/3 of the girls swim. How many pupils swim?", None),
        ("There are 30 figs. 12 are red. Mia adds 5 red figs. How many figs are not red?", 18),
    ],
    "a size goes only into a like size": [
        ("A wall is 300 cm long. Each brick is 6 cm high. How many bricks are needed?", None),
        ("A square floor is 4 m long. Each square tile is 1 m long. How many tiles fit on the floor?", 16),
        ("A rope is 20 m long. Each piece is 4 m long. How many cuts are needed?", 4),
        ("How many whole hours are in 150 minutes?", 2),
        ("Sam works 5 days a week. How many hours does he work in 2 weeks?", None),
        ("One pipe fills a tank in 6 hours. Another fills it in 3 hours. How long do they take together?", 2),
    ],
    "a capacity is no count": [
        ("Each hut can sleep 6 scouts. A camp has 4 huts. How many scouts came to the camp?", None),
        ("A bottle holds 2 liters. Ida drinks 1 liter. How many liters does the bottle hold?", 2),
        ("A rack fits 12 cups. Ida has 4 racks. How many cups does Ida have?", None),
        ("A box has space for 10 eggs. Ida has 3 boxes. How many eggs does she have?", None),
        ("A crate can hold 9 melons. Ivo has 4 empty crates. How many melons are in the crates?", 0),
        ("A van can carry 7 singers. A choir has 3 vans. How many singers are in the choir?", None),
        ("A pail holds 9 liters. Ivo pours 4 liters into the pail. How many liters are in the pail?", None),
    ],
    "time does not grow with the doers": [
        ("It takes a sock 50 minutes to dry. How many minutes does it take 6 socks to dry?", 50),
        ("A runner runs a lap in 2 minutes. How many minutes do 5 runners need to run a lap?", 2),
        ("A shirt dries in 30 minutes. How many minutes does it take 5 shirts to dry?", 30),
        ("A boy says a poem in 2 minutes. How many minutes does it take 4 boys to say the poem together?", 2),
    ],
    "two sorts make a whole only if they leave nobody out": [
        ("At a fair, 70% of the people are men and 180 are women. How many people are at the fair?", 600),
        ("At a fair, 70% of the people are teachers and 180 are nurses. "
         "How many people are at the fair?", None),
    ],
    "a wide word covers what the text lists under it": [
        ("Ana bought some gifts. She bought 3 tulips and 4 ferns. How many gifts did she buy?", 7),
        ("Ana bought 3 tulips and 4 ferns. How many gifts did she buy?", None),
        ("Ana bought some gifts and some food. She bought 3 tulips and 4 loaves. "
         "How many gifts did she buy?", None),
        ("Ana saw many animals. She saw 3 lions and 4 trees. How many animals did she see?", None),
    ],
    "what is put in is all there is only at first": [
        ("Ana put 9 shells in her bucket. She took out 4 shells. How many shells are in her bucket now?", 5),
        ("Ana put 9 more shells in her bucket. She took out 4 shells. "
         "How many shells are in her bucket now?", None),
        ("Ana put 20 dollars in her bank account. She took out 4 dollars. "
         "How much is in her bank account now?", None),
    ],
    "what is gone was sold only if nothing else took it": [
        ("Ana sells lamps for $3 each. She had 9 lamps and now has 5 lamps left. "
         "How much money did she earn?", 12),
        ("Ana sells lamps for $3 each. She had 9 lamps. Some broke. She has 5 lamps left. "
         "How much money did she earn?", None),
        ("Ana sells lamps for $3 each. She had 9 lamps and gave some away. Now she has 5 lamps left. "
         "How much money did she earn?", None),
    ],
    "a loss by a wider word may be of another stock": [
        ("Ana has 9 apples and some pears. She ate 2 fruits. How many apples does she have left?", None),
        ("Ana has 9 red pens and some blue pens. She lost 2 pens. "
         "How many red pens does she have left?", None),
    ],
    "a ratio of deeds holds for those deeds only": [
        ("The ratio of games Ana won to games she lost was 3:2. Bo won 18 games. "
         "How many games did Ana lose?", None),
        ("The ratio of games Ana won to games she lost was 3:2. "
         "If she lost 18 games, how many games did she win?", 27),
        ("The ratio of books Ana read to books she bought was 3:2. She sold 12 books. "
         "How many books did she buy?", None),
        ("Last year the ratio of games Ana won to games she lost was 3:2. This year she won 18 games. "
         "How many games did she lose this year?", None),
    ],
    "what went from a mixed stock is of no one sort": [
        ("Paige baked 36 cupcakes and 9 cookies. After the sale she had 4 left. "
         "How many cookies did she sell?", None),
        ("Paige baked 36 cupcakes and 9 cookies. After the sale she had 4 cookies left. "
         "How many pastries did she sell?", None),
        ("Paige baked 36 cupcakes and 9 cookies. After the sale she had 4 left. "
         "How many pastries did she sell?", 41),
        ("Paige had 36 red pens and 9 blue pens. She lost some pens. Now she has 40 pens. "
         "How many pens did she lose?", 5),
        ("Paige had 36 red pens and 9 blue pens. She lost some pens. Now she has 40 pens. "
         "How many red pens did she lose?", None),
    ],
    "a difference is nobody's amount": [
        ("Ana has 24 pens. The difference between Ana's pens and Bo's pens is 5. "
         "How many pens do they have in all?", None),
        ("Ana's score is 24 points. The difference in their scores is 21 points. "
         "What is their total score?", None),
        ("Ana's score is 24 points. The gap in their scores is 21 points. What is their total score?", None),
    ],
    "what is not priced may cost something": [
        ("Ana had 30 dollars. She bought lunch and some toys. She has 6 dollars left. "
         "Each toy cost 4 dollars. How many toys did she buy?", None),
        ("Ana had 30 dollars. She bought toys for 4 dollars each. She has 6 dollars left. "
         "How many toys did she buy?", 6),
    ],
    "another journey has another length": [
        ("It took Ana 5 hours to walk to Bo's house at 2 miles per hour. "
         "How far is it from the school to the park?", None),
    ],
    "what happens to another leaves the stock alone": [
        ("A shop has 60 books. Another shop sells 4 books. How many books does the shop have now?", 60),
        ("There are 12 people on a bus. 3 people get on another bus. "
         "How many people are on the bus now?", None),
        ("Tom has 12 apples. He eats 3 apples from Ann's basket. How many apples does Tom have now?", 12),
        ("Bo has 12 apples. He takes 3 apples from his bag. How many apples does Bo have now?", 12),
        ("Tom has $20. Ann buys 3 pens from him for $2 each. How much money does Tom have now?", 26),
        ("Tom had 12 pens. He was sold 3 pens. How many pens does he have now?", 15),
    ],
    "not all that is found or moved changes hands": [
        ("Tom had 12 pens. He found 3 pens missing. How many pens does he have now?", 9),
        ("Tom has 6 cousins. 2 cousins move away. How many cousins does Tom have now?", 6),
        ("Tom had 20 dollars. He earned 5 dollars. His boss paid him the 5 dollars. "
         "How many dollars does he have now?", 25),
    ],
    "a change must be of the stock's sort, size and time": [
        ("Tom has 12 stamps from France. He buys 3 stamps from Spain. "
         "How many stamps from France does he have?", 12),
        ("Tom has 12 cows and 2 sheep. He sells 5 sheep. How many animals does he have left?", None),
        ("Stella buys 5 packs of gum. She chews 3 pieces. How many pieces are left?", None),
        ("A jar can hold 50 marbles. Penny takes 12 marbles out of the jar. "
         "How many marbles are left in the jar?", None),
        ("Tom has 12 pens. He buys 3 pens next week. How many pens does he have now?", 12),
        ("Tom bought 12 eggs this week. He ate 3 eggs last week. How many eggs does he have left?", 12),
        ("Peggy earns $15 on Saturday. She spends $4 on Sunday. "
         "How many dollars does she have in her bank?", None),
    ],
    "a rate or a price is for its own deed": [
        ("A tank holds 100 liters. It leaks 5 liters per minute. "
         "How long does it take to fill the tank?", None),
        ("Tom runs at 6 miles per hour. How long does it take him to swim 3 miles?", None),
        ("A bike costs $30 to rent. How much do 4 bikes cost to buy?", None),
        ("Tom charges $3 per car. He washes 10 cars. How much does he pay?", None),
        ("A horse runs 20 miles per hour. How fast do 3 horses run?", 20),
        ("A plane flies at 600 miles per hour for 3 hours. How high does it fly?", None),
        ("A shirt costs $40. The sales tax is 5%. What is the total cost of a hat?", None),
    ],
    "a part says no more than it says": [
        ("There are 12 boys and 3 girls in a room with their parents. "
         "How many people are in the room?", None),
        ("There are 20 animals. 8 are birds. 5 are ducks. The rest are cows. How many are cows?", 12),
        ("There are 40 students in a class. 125% of them are boys. How many boys are there?", None),
        ("A shop sold 20 shirts in the morning. It sold 15 shirts in the afternoon. "
         "How many shirts did it sell to women?", None),
        ("A leaf is 5 cm long and 3 cm wide. What is its area?", None),
    ],
    "a state has a time": [
        ("Ida has 14 shells. A year ago she gave away 6 shells. How many does she have now?", 14),
        ("Sam owns 20 cards. He previously sold 5 cards. How many cards does Sam own?", 20),
        ("Ivo has 15 stamps. Last month he bought 4 stamps. How many stamps does he have now?", 15),
        ("Ivo has 15 stamps. He has already sold 4 stamps. How many stamps does Ivo have?", 15),
    ],
    "an act leaves the stock, or does not tell it": [
        ("Ida has 20 beads. She puts 6 of the beads in her bag. How many beads does Ida have?", 20),
        ("Ida had $9. She made a donation of $4. How much does she have?", 5),
        ("Ida has 20 pages. 6 were torn out. She added 2 more. How many pages does she have now?", 16),
        ("Ida has 6 tests to grade. Yesterday she graded 4. How many tests does she have to grade?", 6),
        ("Ida gained 2 kg. Ivo gained 5 kg. How many more kg does Ivo weigh than Ida?", None),
        ("9 vans entered a yard. 4 vans left the yard. How many vans are in the yard now?", None),
        ("Ida has 4 aunts. Each aunt has 3 cats. How many cats does Ida have?", None),
        ("Ida spent $30 on a cap and a belt. The cap cost $12. How much did Ida spend in total?", 30),
    ],
    "the question names what the story never counted": [
        ("Ivo has 12 kites. 5 of them are red. How many of them are green?", None),
        ("Ivo read 4 books in March and 3 books in April. How many books did he read in the year?", None),
        ("There are 7 cups on a tray and 5 cups in a sink. How many cups are in the oven?", None),
        ("Ida has 8 red hats and 3 blue hats. How many of her hats are from Peru?", None),
        ("A club played 6 games in May and 5 games in June. How many games did the club win?", None),
        ("Ida bought 9 eggs. She bought 4 more eggs. How many eggs hatched?", None),
        ("The top box holds 9 pens. Ida takes 2 pens out of the bottom box. "
         "How many pens are left in the bottom box?", None),
        ("A hall is 8 meters long and 4 meters high. What is the area of its floor?", None),
        ("Ida walks 8 miles in 2 hours. How fast is her dog?", None),
    ],
    "a law holds only for what it was told of": [
        ("A coat costs $50. Ida has a coupon for $5 off, but it has expired. How much does she pay?", 50),
        ("Ida has $90. A coat costs $80. It is 25% off. How much money does she have left?", None),
        ("Pens cost $2 each. Ida buys 4 pens. Then the price rises by 50%. How much does she pay?", 8),
        ("A hall is 8 meters long and 5 meters wide. Paint costs $3 per square meter. "
         "How much does it cost to paint the walls?", None),
        ("Ida earns $9 an hour. The shop is open from 9 a.m. to 1 p.m. How much does she earn?", None),
        ("A film starts at 2 p.m. and ends at 4 p.m. How many hours does the concert last?", None),
        ("The ratio of boys to girls is 3:2. 12 girls sang. How many boys sang?", None),
    ],
    "what is done together is not shared out": [
        ("Ida has 2 jobs. She earns $5 walking dogs and $7 washing cars. How much does she earn at each job?",
         None),
        ("A bus with 4 people in it drives 80 miles. How many miles does each person travel?", 80),
        ("A bale feeds 1 cow for 12 days. How many days will the bale feed 3 cows?", 4),
    ],
    "a compound is not its head": [
        ("Each lion eats 6 kg of meat. There are 4 sea lions. How many kg of meat do they eat?", None),
        ("A ranch has 8 horses. It gets 3 sea horses. How many horses does the ranch have?", 8),
        ("A house costs $9000. Ivo buys 2 doll houses. How much does he pay?", None),
        ("Ivo has 5 blue pens. He buys 3 pens. How many blue pens does he have?", None),
    ],
    "the amount is another's, or of another place": [
        ("A tree had 40 leaves. 6 leaves fell off. How many leaves are on the ground?", 6),
        ("A room had 30 pupils. 4 pupils went out. How many pupils are outside the room?", 4),
        ("A shop sold twice as many hats as Bo. They sold 18 hats in all. How many did Bo sell?", 6),
        ("Ada has 14 plums. Her nephew eats 5 of his own plums. How many plums does Ada have?", 14),
        ("Mugs cost $6 each at the fair. Ada buys 2 mugs at the shop. How much does she pay?", None),
        ("A tin had 30 nuts. Ivo took 4 nuts. How many nuts are out of the tin?", 4),
    ],
    "the question's verb was never told": [
        ("Ada bought 4 bags of 6 buns. How many buns does she need?", None),
        ("Ada has 3 piles with 8 shirts in each pile. How many shirts has she washed?", None),
    ],
    "an operator word counts": [
        ("Ada has 40 nuts. She shares 15 nuts equally among 5 boys. How many nuts does she have left?", 25),
        ("Ada has 20 pens, 5 hats and 4 cups. "
         "How many more pens does she have than hats and cups combined?", 11),
        ("Ada, Ivo and Tom all run 3 miles a day. How many miles do they run in 2 days?", 18),
        ("Each team plays 5 games. There are 6 teams. How many games are played?", 15),
    ],
    "what others do elsewhere leaves a stock alone": [
        ("Ivo has 14 carp. A heron eats 3 carp in the river. How many carp does Ivo have?", None),
        ("There are 8 crows on a wall. 2 more crows land on the lawn. How many crows are on the wall now?",
         None),
        ("There are 9 people on a tram. 2 people go to the front. How many people are on the tram now?",
         None),
        ("Ivo owns 9 vans. He gives 2 vans to a painter for repair. How many vans does he own?", None),
    ],
    "an event may be of other things than the stock": [
        ("Una had 9 boats. She sold 2 toy boats. How many boats does she have now?", None),
        ("Una had 9 jars of jam. She bought 2 empty jars. How many jars of jam does she have now?", None),
        ("Una has 9 dogs. She gives 2 dogs a walk. How many dogs does she have now?", None),
        ("There are 9 people on a tram. 4 people get off. 2 of them go home. "
         "How many people are on the tram now?",
         None),
        ("Una has 4 coats and 2 bottle caps. How many clothes does Una have?", None),
    ],
    "a stock takes in what is dated before it": [
        ("Una had 9 pins in July. She bought 4 pins in March. How many pins does she have now?", None),
        ("Una had 9 pins in March. She bought 4 pins in July. How many pins does she have now?", 13),
        ("Una picked 9 figs in the evening. She ate 4 figs in the morning. How many figs are left?", None),
    ],
    "a sentence without numbers is there for a reason": [
        ("A van travels at 40 miles per hour. It speeds up. How long does it take to travel 80 miles?", None),
        ("Una has 9 pins. Bo gives her 4 pins. Cy copies Bo. How many pins does Una have now?", None),
    ],
    "not every rate runs on": [
        ("How many days are in 4 school weeks?", None),
        ("A press makes 30 cups in the first 10 minutes. How many cups does it make in 1 hour?", None),
        ("Each of 3 brothers has 1 sister. How many sisters are there?", None),
        ("Una has 3 planks. Each plank is 7 feet long. How many 2 foot pieces can she cut?", None),
        ("Una swims 2 miles and rests for 4 hours. What is her speed?", None),
    ],
    "what a law gives, other relations use": [
        ("Una sold 2 pies on Monday, 4 pies on Tuesday, 6 pies on Wednesday and 8 pies on Thursday. "
         "Each pie costs $3. If this pattern continues, how much money will she earn on Friday?", 30),
        ("Una has 12 roses and twice as many tulips. She makes identical bouquets with no flowers left over. "
         "What is the greatest number of bouquets she can make?", 12),
        ("Una has 12 roses and 18 tulips. She wants identical bouquets with no flowers left over. "
         "If she makes the greatest number of bouquets, how many roses are in each bouquet?", 2),
        ("A raft holds 4 scouts. What is the smallest number of rafts needed for 18 scouts?", 5),
    ],
    "a noun that is new covers like deeds only in a total": [
        ("A town hired 8 masons and 5 joiners. How many builders did the town hire in total?", 13),
        ("A yard has 8 goats and 5 geese. How many hooves are there in total?", None),
    ],
    "the same number is that of the one amount told": [
        ("Una has 7 kites. Her cousin has the same number. How many kites do they have altogether?", 14),
        ("Una has 7 kites. Bo has 3 kites. Cy has the same number. How many kites do they have in all?",
         None),
    ],
}
# fmt: on


def answer(question):
    derivation = broad.read(question, catalog.load()).derivation
    return derivation and derivation.answer


def is_answered(question):
    return not broad.read(question, catalog.load()).refusal


@pytest.mark.parametrize(("question", "right"), [trap for traps in TRAPS.values() for trap in traps])
def test_a_trap_is_refused_or_answered_rightly(question, right):
    assert not is_answered(question) or answer(question) == right


def test_they_takes_in_both_sides_of_a_comparison():
    story = "A farm sold 4 times as many eggs as a shop. They sold 50 eggs in total."
    assert answer(f"{story} How many eggs did the shop sell?") == 10


def test_one_stock_at_two_times_is_compared_with_itself():
    assert answer("There were 60 frogs. Now there are 90 frogs. How many more frogs are there now?") == 30


def test_what_is_not_done_of_a_task_is_still_to_do():
    assert answer("Ivo has 20 sums. He has checked 12 of them. How many more does he have to check?") == 8


def test_it_is_no_ware_where_it_costs_to_buy_things():
    prices = "A cap costs 4 dollars and a belt costs 9 dollars."
    assert answer(f"{prices} How much does it cost to buy 3 caps and 2 belts?") == 30


@pytest.mark.parametrize(
    "question",
    [
        "A pit is 4 metres deep and 9 metres wide. How much wider is the pit than it is deep?",
        "When Ada was 6 years old, Ivo was 30. How many years must pass for Ada to be half as old as Ivo?",
    ],
)
def test_a_side_that_cannot_be_found_is_refused(question):
    assert not is_answered(question)


def test_what_several_people_made_is_all_there_is():
    assert answer("Ida grew 13 leeks. Bo grew 11 leeks. How many leeks do they have in all?") == 24


@pytest.mark.parametrize(
    ("question", "right"),
    [
        (
            "A tour costs $25 per person. A show costs $17 per person. "
            "How much more does the tour cost than the show?",
            8,
        ),
        ("If 6 pens cost $12 and the pens all cost the same amount, what is the price of each pen?", 2),
        ("A baker made 30 buns. She sold 17 buns. How many buns were unsold?", 13),
        ("Four boys share 24 figs equally. How many figs does one boy get?", 6),
        ("Each tray holds 8 pots. How many trays are needed to hold 60 pots?", 8),
    ],
)
def test_a_question_in_other_words_is_answered(question, right):
    assert answer(question) == right
