"""Worksheet wordings of grades 5 to 7, and near misses of them. All are model-labelled."""

from fractions import Fraction

import pytest
from readers import broad_alone

from quod.solver import catalog
from quod.solver.broad.exercises import read_exercise
from quod.solver.broad.lexicon import lexicon_of

EXAMPLES = """
240 | Six boys have a mean mass of 40 kg. What is the total mass of the boys?
4000 | An agent earns 2% commission on every sale. She sells a house for $200,000. How much commission \
does she earn?
25 | The ratio of red to blue counters is 5:4. There are 20 blue counters. How many counters are red?
39 | For every 3 boys, there are 10 pupils. There are 130 pupils. How many are boys?
30 | For every 3 cats, there are 2 dogs. There are 50 animals. How many are cats?
40 | A hall has 200 seats and is 80% full. How many seats are empty?
10 | A tank holds 30 litres when it is 3/4 full. How many litres are needed to fill it?
18 | Two ropes, 54 m and 90 m long, are cut into equal pieces. What is the longest each piece can be?
2/5 | A bell rings every 6 minutes and a horn sounds every 8 minutes. They both sound at noon. After how \
many hours will they next sound together?
294 | A gym charges a $30 sign-up fee and $22 per month. What is the cost for 1 year?
56 | Harvey wants a £150 skateboard. He has £40 and saves £14 a week. How many days until he can afford it?
16 | Tom buys 10 pens for $2 each and sells 4 at $3 each and the rest at $4 each. What is his profit?
4 | A lamp costs $54 including 8% tax. How much is the tax?
3 | It was 5 degrees below zero. The temperature rose by 8 degrees. What is the new temperature?
14 | After falling by 10 degrees, the temperature was 4°C. What was it before?
314/25 | A circle has a radius of 2 feet. Using 3.14 for pi, what is its area?
18 | What is 2 times 3 squared?
180 | Convert 3 hours to minutes.
3 | How many pounds is £3?
16 | The heights of three plants are 12 cm, 15 cm and 21 cm. What is the average height of the plants?
60 | The mean weight of 5 dogs is 12 kg. What is their total weight?
91 | Jon scored 75, 80 and 94 on three tests. What score does he need on the fourth test to average 85?
72 | Lia deposits $600 in a savings account that earns 4% simple interest per year. How much interest \
will she have earned after 3 years?
120 | Calculate the simple interest on £800 invested for 5 years at 3% per annum.
4 | Sam invested $2,000 and earned $240 in simple interest over 3 years. What was the interest rate?
1080 | Ravi invests £900 at 4% simple interest per year. How much will he have in total after 5 years?
25 | A shopkeeper bought a radio for $60 and sold it for $75. Find the profit percentage.
52 | A shop buys a lamp for $40. It sells the lamp at a 30% profit. What is the selling price?
100 | A trader sold a goat for $120 and made a 20% profit. Find the cost price.
15 | The price of a ticket increased from $40 to $46. Find the percentage increase.
10 | A town's population fell from 8,000 to 7,200. By what percentage did the population decrease?
34 | A shirt that normally costs $40 is on sale for 15% off. What is the sale price?
300 | After a 10% pay rise, Tim earns £330 a week. What did he earn before the rise?
40 | The price of a game after a 25% increase is $50. What was the price before the increase?
72 | Sue got 18 out of 25 in a test. What is her score as a percentage?
20 | The ratio of boys to girls in a class is 3:5. There are 32 pupils in the class. How many girls are \
there?
5 | Tom and Sue share 45 sweets in the ratio 4:5. How many more sweets does Sue get than Tom?
80 | A train travels 240 km in 3 hours. What is its average speed?
150 | How far will a car travel in 2.5 hours at 60 mph?
4 | A bike rental costs $5 plus $3 per hour. Leo paid $17. For how many hours did he rent the bike?
25 | A phone plan costs $20 plus $0.10 per text. What is the total cost for 50 texts?
19 | A bowling alley charges $4 for shoes plus $3 per game. How much does it cost to play 5 games?
15 | A bucket is 2/5 full. It contains 6 litres of water. What is the capacity of the bucket?
16 | A bus has 54 seats. There are 38 people on the bus. How many seats are empty?
17 | The temperature in Moscow is -12°C and the temperature in Paris is 5°C. How much warmer is Paris \
than Moscow?
4 | The temperature is -6°C. It rises by 10°C. What is the new temperature?
240 | A room is 5 m long and 4 m wide. Tiles cost $12 per square metre. How much will it cost to tile \
the floor?
28 | A rectangle has an area of 48 square metres. Its width is 6 m. What is its perimeter?
12 | A teacher has 24 pencils and 36 erasers. She wants to make identical packs with none left over. \
What is the greatest number of packs she can make?
12 | Ann visits the library every 4 days and Bo visits every 6 days. They both visited today. In how \
many days will they both visit on the same day again?
5 | There are 53 eggs. They are packed in boxes of 6. How many eggs are left over?
9 | Three times a number minus 5 equals 22. Find the number.
46 | A meal costs $40. Joe leaves a 15% tip. How much does he pay in total?
400 | A salesman earns 5% commission on his sales. He sells $8,000 worth of goods. How much commission \
does he earn?
35 | A map has a scale of 1 cm to 5 km. Two villages are 7 cm apart on the map. How far apart are they \
in real life, in kilometres?
30 | A van and a car set off together along the same road. The van travels at 60 km/h and the car at 75 \
km/h. How far ahead is the car after 2 hours?
20 | Five workers can dig a ditch in 12 days. How many days would 3 workers take?
28 | A 4-foot post casts a 3-foot shadow. At the same time, a tree casts a 21-foot shadow. How tall is \
the tree?
25 | In a poll, 30% of people chose tea, 45% chose milk and the rest chose juice. What percentage chose \
juice?
5/8 | Ali has painted 3/8 of a wall. What fraction is still to be painted?
35 | Three fifths of the campers went swimming. The other 14 went hiking. How many campers were there?
80 | After spending 1/4 of her money, Ann has $60 left. How much did she have at first?
10 | A father is four times as old as his son. Their ages add up to 50. How old is the son?
5 | There are 53 eggs. They are packed in boxes of 6. How many are left over?
120 | A plan costs $20 plus $2 per text. What is the total cost for 50 texts?
17 | A taxi charges $3 plus $2 for each mile. How much does a 7-mile trip cost?
10 | A pie at -10°C warms by 3°C every minute. How many minutes does it take to reach 20°C?
90 | A car travels at 60 km/h for 1 hour 30 minutes. How far does it go?
60 | A car travels 90 km in 1 hour and 30 minutes. What is its speed in km/h?
40 | A shop sells a lamp for $52 at a 30% profit. How much do they pay for it?
27 | The pass mark for an exam is 60%. The exam is out of 45. How many marks are needed to pass?
12 | Tom has 24 pens and 36 erasers. He makes identical packs. What is the greatest number of packs he \
can make?
27 | Hal has saved $63, which is 70% of the price of a tent. How much more does he need to save?
27 | Hal has saved $63, which is 70% of the price of a tent. How much more does she need?
36 | A tank holds 16 gallons and is 1/4 full. Gas costs $3 a gallon. How much will it cost to fill the tank?
15 | A tank has 90 gallons and loses 4 gallons each hour. After how many hours will 30 gallons remain?
10 | Gil has $50 and saves $5 a week. Ann has $20 and saves $8 a week. After how many weeks will they \
have the same amount?
3 | It was 5 degrees below zero. The temperature rose by 8 degrees. What is the new temperature?
13/20 | The probability that it will rain tomorrow is 0.35. What is the probability that it will not rain?
120 | A 200 g bar of chocolate is 60% cocoa. How many grams of cocoa does it contain?
2 | Apples cost 80p per kilogram. Work out the cost of 2.5 kg in pounds.
6 | A bag of seed covers 150 square feet. How many bags are needed for a lawn that is 45 feet by 20 feet?
30 | A lamp bought for $40 is sold at a 25% loss. What is the selling price?
64 | An $80 coat has a 20% discount. What is the sale price?
50 | Everything is reduced by 20%. Ellie pays £40 for a kettle. What is the original price?
"""

NEAR_MISSES = """
Ann has scores of 70, 80 and 90. What must she score on her fifth test to have an average of 82?
Ann ran 3, 4 and 8 miles in three weeks. What was her mean daily distance?
Ann earned $30, $40 and $80 in three jobs. What were her mean daily earnings?
Tom bought 3 pens and 4, 5 and 9 pencils. What is the mean number of pens?
Tom played three games and Ann scored 4, 5 and 9. What was Tom's average score?
Ann scored 4, 5 and 9 in her games with Tom. What was Tom's average score?
A shop sold 12 pens on Monday, 9 pencils on Tuesday and 15 pens on Wednesday. What was the average \
number of pens sold per day?
Four boys have a mean age of 10, and another six boys have a mean height of 15. What is the mean age of \
the whole group?
Four boys have a mean mark of 10 and six girls have a mean mark of 15. What is the mean mark of all the \
boys?
Ann walks 6 km in 2 hours and then runs 10 km in 1 hour. What is her average speed for the run?
On a map, 1 inch represents 20 miles. A road is 3 inches long. How many inches long is it on the map?
The probability that it will rain is 0.3. What is the probability that it will not snow?
A 500 g loaf is 8% protein. How many grams of fat does it contain?
A 60-litre tank is 40% full of water. How many litres of oil are in it?
A 60-litre water tank is 40% full. How many litres of oil are in it?
A 5-litre jug fills a tank that is 40% full. How many litres are in the tank?
A 20 kg barrel is 50% full. How much water is in it?
A florist has 45 tulips and 75 daffodils. She makes identical bouquets. What is the greatest number of \
tulips she can arrange in a bouquet?
A florist has 45 tulips and 75 daffodils. She makes identical bouquets. What is the greatest number of \
tulips she can pack?
A cook has 40 eggs and 6 identical boxes. What is the greatest number of boxes she can fill?
Two ropes, 54 m and 90 m long, are joined and cut into equal pieces. What is the longest each piece can be?
A bell rings every 6 minutes and a horn sounds every 8 minutes. After how many minutes will they next \
sound together?
A bell rings every 6 minutes and a horn sounds every 8 minutes. They both stop at noon. After how many \
minutes will they next sound together?
A bell rings every 6 minutes and a horn sounds every 8 seconds. They both sound at noon. After how many \
minutes will they next sound together?
A taxi charges $4 plus $2 per mile. What is the fare for a 9-minute ride?
Tom buys an old bike for $80 and sells an old lamp for $100. What is his profit?
Tom buys a bike for $80 and sells the bike wheels for $100. What is his profit?
Tom buys 10 pens for $20 and sells each pencil for $3. What is his profit?
Ann invests $800 at 5% simple interest for 2 years. What will the interest be worth?
Ann invests $800 at 5% simple interest for 2 years. What amount of interest does she earn?
Ann earned $80 in simple interest at 5% a year for 2 years. What amount is in the account?
Ann earned $80 in simple interest at 5% a year for 2 years. What amount of interest did she earn?
Ann has $880 in an account after 2 years at 5% simple interest. How much interest did she earn?
Ann has $880 in an account after 2 years at 5% simple interest. How much was invested?
A shop had 120 pens on Friday and bought 150 on Saturday. What is the percent increase?
A shop had 120 pens on Friday. It bought 150 pens on Saturday. What is the percent increase?
A shop sold 150 pens this year and 120 last year. What is the percent decrease?
A shop sold 120 red pens on Friday and 150 blue pens on Saturday. What is the percent increase?
A pen rose from $8 to $10. What is the percent increase in sales?
Tom earns $80 a day and gets a 5% raise. What is his new hourly wage?
In Oslo it was -3°C. In Rome it was 12°C. By how many degrees did the temperature rise?
A topless box is 5 cm long, 4 cm wide and 3 cm high. What is its surface area?
An isosceles triangle has a perimeter of 20 cm and a base of 12 cm. How long is each of the equal sides?
What is -3 squared?
A van and a car set off together along the same road from different towns. The van travels at 60 km/h \
and the car at 75 km/h. How far ahead is the car after 2 hours?
Five people can cross a desert in 12 days. How many days would 3 people take?
Three fifths of the campers went swimming. The other 14 adults went hiking. How many campers were there?
Kai earned $90 in simple interest at 3% per year for 2 years. How much did he borrow?
The pass mark for an exam is 60%. The quiz is out of 45. How many marks are needed to pass?
Tom has 24 pens and 36 erasers. He makes identical packs with the pens. What is the greatest number of \
packs he can make?
A town got 12 inches of snow over 6 days. What was the average snowfall per week?
A diesel tank holds 16 gallons and is 1/4 full. Petrol costs $3 a gallon. How much will it cost to fill \
the tank?
It was -5 degrees below zero. The temperature rose by 8 degrees. What is the new temperature?
A 200 g pie has a filling that is 60% apple. How many grams of apple are in the pie?
"""


@pytest.mark.parametrize("line", EXAMPLES.strip().splitlines())
def test_a_worksheet_problem_is_answered(line):
    answer, text = line.split(" | ")
    assert broad_alone(text).answer == Fraction(answer)


@pytest.mark.parametrize("text", NEAR_MISSES.strip().splitlines())
def test_a_near_miss_is_no_exercise(text):
    assert read_exercise(lexicon_of(catalog.load()), text) is None
