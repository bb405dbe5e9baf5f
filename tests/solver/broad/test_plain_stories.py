"""Model-labelled worksheet stories, and near misses that must never get another answer than their label."""

from fractions import Fraction

import pytest
from readers import broad_alone

# fmt: off
ANSWERED = [
    ("Ana has 12 pens, 5 red and the rest blue. How many blue pens does she have?", 7),
    ("One painter can paint 4 walls. How many walls can 5 painters paint?", 20),
    ("One box holds 4 pens. There are 5 boxes. How many pens are there in all?", 20),
    ("A bus has 20 passengers. 5 people get on. How many passengers are on the bus now?", 25),
    ("A ferry leaves the port with 60 passengers. Then 8 get off and 5 get on. How many passengers "
     "are on the ferry now?", 57),
    ("Ida baked 24 buns and put them in rows of 4. How many rows did she make?", 6),
    ("The girls baked 24 buns and stacked them in piles of 4. How many piles did they make?", 6),
    ("There were 30 figs on a tree. Ida picked some, leaving 12 on the tree. How many figs did Ida "
     "pick?", 18),
    ("Ida had 30 figs. She went out, leaving 12 on the table. How many figs does she have left?", 18),
    ("Ida bought 4 bags of figs with 6 figs in a bag. She ate 5 figs. How many figs does she have "
     "left?", 19),
    ("A gym pass costs $20 a month. What is the cost of the pass for 6 months?", 120),
    ("Ida caught 15 fish. She let 4 go and gave 3 to Ron. How many fish did she keep?", 8),
    ("Ida's tower is 20 bricks tall. It is 6 bricks shorter than Ron's tower. How many bricks tall "
     "is Ron's tower?", 26),
    ("Tickets cost $9 for adults and $4 for children. What is the total cost for 2 adults and 3 "
     "children?", 30),
    ("Tickets cost $9 for two adults and $4 for children. What is the total cost for 2 adults and "
     "3 children?", 21),
    ("Ida paid $40 for 8 mugs. Each mug was the same price. What was the price of one mug?", 5),
    ("A van carries 3 kilograms of sand. How many grams of sand is that?", 3000),
    ("A wire 36 meters long is cut into 4 equal pieces. How long is each piece?", 9),
    ("Four cooks share 3 kilograms of rice equally. How many kilograms does each cook get?", Fraction(3, 4)),
    ("A recipe uses 4 eggs for one pie. How many pies can be made with 22 eggs?", 5),
    ("A hall has 40 seats. 12 of the seats are filled. How many seats are empty?", 28),
    ("A hall has 40 seats. 12 of the seats are occupied. How many seats are vacant?", 28),
    ("Ida has 4 boxes of 10 pens and 3 loose pens. How many pens does she have?", 43),
    ("Ida has 4 boxes, each with 10 pens and 3 spare pens. How many pens does she have?", 52),
    ("Each box has 10 pens and 3 spare pens. Ida has 4 boxes. How many pens does she have?", 52),
    ("Ida has 4 boxes with 10 pens and 3 loose pens in each. How many pens does she have?", 52),
    ("Ida won 9 marbles in the first game and lost 4 in the second game. She ended with 20 "
     "marbles. How many marbles did she have before the games?", 15),
    ("A candle was 20 inches tall. It burned down 2 inches each hour. How tall was it after 3 "
     "hours?", 14),
    ("A tank held 90 liters of water. Ida pumped out 20 liters. How many liters are left in the "
     "tank?", 70),
    ("A lift chair holds 4 people. How many chairs are needed to carry 22 people?", 6),
    ("Ida paid $40 for 8 mugs. Each mug costs the same. How much does one mug cost?", 5),
    ("There were 20 seals on a rock. 8 dove off. How many seals are on the rock now?", 12),
    ("There were 20 seals on a rock. 8 slipped away. How many seals are on the rock now?", 12),
    ("There were 20 bees in a hive. 8 buzzed off. How many bees are in the hive now?", 12),
    ("There were 20 ducks on a pond. 8 waddled away. How many ducks are on the pond now?", 12),
    ("There were 20 mice in a barn. 8 crept in. How many mice are in the barn now?", 28),
    ("There were 20 boats in a harbor. 8 sailed off. How many boats are in the harbor now?", 12),
    ("A board was 20 inches long. Ida sanded off 2 inches. How long is the board now?", 18),
    ("Ida had 20 cards. She dealt out 8 cards. How many cards does she have now?", 12),
    ("Ida had $20. She chipped in $8. How much money does she have now?", 12),
    ("There were 20 seals in the sea. 8 seals dove off a rock into the sea. How many seals are in "
     "the sea now?", 28),
    ("Ida had 9 cards. Ron dealt out 3 cards to Ida. How many cards does Ida have now?", 12),
    ("A pot had 20 cups of soup. Ida ladled out 8 cups. How many cups of soup are in the pot now?", 12),
]
NEAR_MISSES = [
    ("A break is 30 minutes. Ida waits for 5 minutes and eats for 10 minutes. How many minutes of "
     "the break remain?", 15),
    ("Ida has 30 minutes. She rests for 5 minutes and reads for 10 minutes. How many minutes does "
     "she have left?", 15),
    ("Ida has 30 minutes. She sits for 5 minutes and spends 10 minutes on math. How many minutes "
     "are left?", 15),
    ("A break is 30 minutes. Ida is in line for 5 minutes and eats for 10 minutes. How many "
     "minutes of the break remain?", 15),
    ("A break is 30 minutes. Ida has lunch for 5 minutes and eats for 10 minutes. How many minutes "
     "remain?", 15),
    ("A break is 30 minutes. The talk lasts 5 minutes and Ida eats for 10 minutes. How many "
     "minutes remain?", 15),
    ("One boy has 4 pens. There are 5 boys. How many pens are there in all?", None),
    ("There are 5 girls. One girl eats 4 figs. How many figs do the girls eat?", None),
    ("There are 5 girls. One of the girls has 4 figs. How many figs do the girls have?", None),
    ("There are 5 dogs. One dog has 4 bones. How many bones are there in all?", None),
    ("A bus has 20 passengers. 5 people get on a train. How many passengers are on the bus now?", 20),
    ("A town has 200 residents. 5 people came. How many residents does it have now?", None),
    ("A town has 200 residents. 5 people walked in. How many residents does it have now?", None),
    ("A club has 20 members. 5 people join the queue. How many members does the club have now?", 20),
    ("A ferry leaves the port with 60 passengers. Then 8 passengers get on. How many passengers "
     "are in the port now?", None),
    ("A ferry leaves with 60 passengers. A bus leaves with 8 passengers. How many passengers are "
     "left?", None),
    ("A bus leaves the school with 30 students. 4 more students arrive at the school. How many "
     "students are at the school now?", None),
    ("There were 30 figs on a tree. Ida picked some, leaving 12 on the ground. How many figs did "
     "Ida pick?", None),
    ("Ida had 30 figs. She ate 5, leaving 12 on the table. How many figs did she take with her?", 13),
    ("Ida had 30 books. She went home, leaving 12 books on the bus. How many books does she have "
     "now?", 18),
    ("Ida had 30 books. She went home, leaving 12 books on the bus. How many books did she lose?", 12),
    ("Ida bought 4 bags of figs with 6 figs in a box. How many figs does she have?", None),
    ("Ida has 4 bags with 6 figs in a bag and 2 in another. How many figs does she have?", None),
    ("A gym pass costs $20. What is the cost of the pass for 6 months?", None),
    ("Ida has 15 fish. She let 4 fish go hungry and gave 3 to Ron. How many fish does she have "
     "now?", 12),
    ("A box is 20 inches long and 6 inches wide. How many inches tall is the box?", None),
    ("Tickets cost $9 for adults and $4 for seniors. What is the total cost for 2 adults and 3 "
     "children?", None),
    ("Tickets cost $9 for adults and $4 for children. What is the total cost for 2 adults?", 18),
    ("Ida paid $40 for 8 mugs. Each mug was a different price. What was the price of one mug?", None),
    ("Ida walked 3 miles on Monday. Each day of the week was the same distance. How many miles did "
     "she walk?", None),
    ("Ida has 3 boxes. One box has 5 pens. Each box is the same size. How many pens does she have?", None),
    ("A van carries 3 kilograms of sand. How many grams of salt is that?", None),
    ("A wire 36 meters long is cut into 4 pieces. How long is the first piece?", None),
    ("A wall 3 meters high is cut into 4 equal pieces. How wide is each piece?", None),
    ("Four cooks share 3 pans equally. How many pans does each cook get?", None),
    ("Ida used 4 eggs for one pie. She made 3 pies. How many eggs did she use?", 12),
    ("Ida has 4 boxes of 10 pens and 3 loose pads. How many pens does she have?", 40),
    ("Ida won 9 marbles in the first game and lost 4 in the second game. She ended with 20 "
     "marbles. How many marbles did she have before the second game?", 24),
    ("A lift chair holds 4 people. How many vans are needed to carry 22 people?", None),
    ("A toy car holds 4 people. How many cars are needed to carry 22 people?", None),
    ("A school bus holds 40 people. A city bus holds 50 people. How many buses are needed to carry "
     "200 people?", None),
    ("A school bus holds 40 people. A van holds 10 people. How many buses are needed to carry 200 "
     "people?", 5),
    ("Ida paid $4 for a mug. Each day she paid the same price. How much did she pay in all?", None),
    ("There were 20 seals in the sea. 8 more dove off a rock. How many seals are in the sea now?", 28),
    ("There were 20 ducks on a pond. 8 ducks waddled away from the barn. How many ducks are on the "
     "pond now?", 20),
    ("There were 20 ants on a path. 8 ants crawled out of a hole. How many ants are on the path "
     "now?", None),
    ("There were 20 ducks on a lake. 8 ducks swam out to the middle. How many ducks are on the "
     "lake now?", 20),
    ("There were 20 boats on a lake. 8 boats sailed out onto the lake. How many boats are on the "
     "lake now?", 28),
    ("A bowl had 2 cups of soup. Ida ladled out 1 cup from the pot. How many cups of soup are in "
     "the bowl now?", None),
    ("Ida had 9 cups of rice. She scooped out 2 cups from a sack. How many cups of rice does she "
     "have now?", 11),
    ("Ida had 9 liters of water. She pumped out 2 liters from a well. How many liters of water "
     "does she have now?", 11),
    ("Ida had $20. Her mom chipped in $8. How much money does Ida have now?", 28),
    ("A fund had $20. Ida chipped in $8. How much money does the fund have now?", 28),
    ("Ida had 9 cups of rice. She removed 2 cups from a sack. How many cups of rice does she have "
     "now?", None),
    ("Ida had 9 liters of water. She drained 2 liters from a well. How many liters of water does "
     "she have now?", None),
    ("There were 20 ants on a log. 8 ants crawled on a leaf. How many ants are on the log now?", None),
    ("There were 20 ants on a log. 8 of them crawled on. How many ants are on the log now?", None),
    ("There were 20 figs on the ground. A storm blew down 8 more figs. How many figs are on the "
     "ground now?", 28),
    ("Ida weighs 90 pounds. She burns 2 pounds of wood. How much does she weigh now?", 90),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), ANSWERED)
def test_a_plain_story_is_answered(question, answer):
    assert broad_alone(question).answer == answer


@pytest.mark.parametrize(("question", "answer"), NEAR_MISSES)
def test_a_near_miss_is_refused_or_right(question, answer):
    assert broad_alone(question).answer in (None, answer)
