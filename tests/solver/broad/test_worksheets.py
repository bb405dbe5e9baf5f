"""Worksheet wordings of grades 5 to 7, and near misses of them. All are model-labelled."""

from fractions import Fraction

import pytest
from readers import broad_alone

from quod.solver import catalog
from quod.solver.broad.exercises import read_exercise
from quod.solver.broad.lexicon import lexicon_of

EXAMPLES = """
240 | Six boys have a mean mass of 40 kg. What is the total mass of the boys?
3 | On a map, 1 inch represents 20 miles. Two towns are 60 miles apart. How many inches apart are they \
on the map?
4000 | An agent earns 2% commission on every sale. She sells a house for $200,000. How much commission \
does she earn?
25 | A quiz has 20 questions. Tom got 15 wrong. What is his percentage score?
25 | The ratio of red to blue counters is 5:4. There are 20 blue counters. How many counters are red?
20 | For every 3 white beads on a necklace, there are 2 black beads. The necklace has 30 white beads. \
How many are black?
39 | For every 3 boys, there are 10 pupils. There are 130 pupils. How many are boys?
15 | For every 2 wheels, there is 1 bike. There are 30 wheels. How many bikes are there?
30 | For every 3 cats, there are 2 dogs. There are 50 animals. How many are cats?
165 | Nina and Joel share a prize in the ratio 3:8. Nina receives £45. How much is the whole prize?
40 | A hall has 200 seats and is 80% full. How many seats are empty?
160 | A hall has 200 seats and is 80% full. How many seats are occupied?
10 | A tank holds 30 litres when it is 3/4 full. How many litres are needed to fill it?
2 | Andre has $50 and buys as many $6 kits as he can. How much does he have left?
18 | Two ropes, 54 m and 90 m long, are cut into equal pieces. What is the longest each piece can be?
24 | A bell rings every 6 minutes and a horn sounds every 8 minutes. They both sound at noon. After how \
many minutes will they next sound together?
2/5 | A bell rings every 6 minutes and a horn sounds every 8 minutes. They both sound at noon. After how \
many hours will they next sound together?
22 | A taxi charges $4 plus $2 per mile. How much does a 9-mile ride cost?
294 | A gym charges a $30 sign-up fee and $22 per month. What is the cost for 1 year?
56 | Harvey wants a £150 skateboard. He has £38 and saves £14 a week. How many days until he can afford it?
56 | Harvey wants a £150 skateboard. He has £40 and saves £14 a week. How many days until he can afford it?
25 | Tom sold a bike for $100, making a profit of $20. What is his percentage profit?
16 | Tom buys 10 pens for $2 each and sells 4 at $3 each and the rest at $4 each. What is his profit?
880 | Ann borrows $800 at 5% simple interest for 2 years. How much does she owe?
4 | A lamp costs $54 including 8% tax. How much is the tax?
21/2 | Tom earns $10 an hour and gets a 5% raise. What is his new hourly wage?
7/2 | Starting at 5°C, the temperature falls by 3 degrees each hour. What is it after 30 minutes?
14 | After falling by 10 degrees, the temperature was 4°C. What was it before?
94 | A box is 5 cm long, 4 cm wide and 3 cm high. What is its surface area?
314/25 | A circle has a radius of 2 feet. Using 3.14 for pi, what is its area?
19 | What is 3 plus 4 squared?
18 | What is 2 times 3 squared?
125 | What is 5 cubed?
180 | Convert 3 hours to minutes.
180 | How many minutes is 3 hours?
3 | How many pounds is £3?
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
"""


@pytest.mark.parametrize("line", EXAMPLES.strip().splitlines())
def test_a_worksheet_problem_is_answered(line):
    answer, text = line.split(" | ")
    assert broad_alone(text).answer == Fraction(answer)


@pytest.mark.parametrize("text", NEAR_MISSES.strip().splitlines())
def test_a_near_miss_is_no_exercise(text):
    assert read_exercise(lexicon_of(catalog.load()), text) is None
