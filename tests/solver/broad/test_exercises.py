"""School exercises: each relation's examples, and stories that look like them. All are model-labelled."""

from fractions import Fraction

import pytest
from readers import broad_alone

from quod.solver import catalog
from quod.solver.broad.exercises import read_exercise
from quod.solver.broad.lexicon import lexicon_of
from quod.solver.verify import verify

EXAMPLES = """
80 | 9 out of 45 cars are red. What percentage of the cars are not red?
5/11 | A bowl holds 5 apples, 2 pears and 4 bananas. What fraction of them are apples?
240 | Zoe has read 132 pages, which is 55% of her book. How many pages are in the book?
74 | A jacket costs $120. It is marked down 30%, and then a coupon takes $10 off. What is the final price?
311 | When a number is divided by 9, the quotient is 34 and the remainder is 5. What is the number?
27 | What is 45% of 60?
60 | A firm arranges the bricks 5 across, 4 deep, and 3 high in each crate. How many bricks are in each crate?
26 | Ian has already baked 2 cakes, and he can bake 3 cakes with each egg. \
With 8 eggs, how many total cakes can Ian bake?
4 | Ian has already walked 2 miles, and he will walk 3 miles every day. \
How many days will he have to walk to walk 14 miles in all?
3 | A shop sells cups in packs of 6 and plates in packs of 8. Vera wants the same number of each. \
What is the least number of packs of plates that she can buy?
5/8 | A pizza is cut into 8 equal slices. Leo eats 3 of them. What fraction of the pizza is left?
3/5 | Ann spent 1/5 of her money on a book and 1/5 on a pen. What fraction of her money is left?
3/4 | Bo ate 1/2 of a pie, and Cy ate 1/4 of it. What fraction of the pie did they eat?
5/9 | In a bag of 9 beans, 4 are purple and the rest are orange. What fraction are orange?
44 | There are 25 children in a class, and 14 are girls. What percent of the class are boys?
4 | Tess has 32 pencils, and Jon has 8. Tess has how many times as many as Jon?
17 | The sum of twice a number and 7 is 41. Find the number.
11 | What number, when doubled and increased by 3, gives 25?
19 | Two numbers have a sum of 30 and a difference of 8. What is the larger number?
4 | Two cars leave a town at the same time in opposite directions. \
One travels at 50 mph and the other at 60 mph. In how many hours will they be 440 miles apart?
4 | Ann leaves home driving at 40 mph. Bob leaves 1 hour later on the same road at 50 mph. \
How many hours will it take Bob to catch up to Ann?
3 | A pine is 18 feet tall and a shed is 6 feet tall. How many times as tall as the shed is the pine?
16 | Work out 2/5 of 40.
92 | Increase 80 by 15%.
40 | 10 is 25% of what number?
2 | What is the remainder when 47 is divided by 5?
7 | I think of a number, multiply it by 4 and then add 3. The answer is 31. What is my number?
9 | Five less than three times a number is 22. Find the number.
12 | The sum of two numbers is 40 and their difference is 16. What is the smaller number?
36 | One number is three times another. Their sum is 48. Find the larger number.
35 | Two numbers are in the ratio 2:5. Their sum is 49. What is the larger number?
3 | What is the difference between 5 and 8?
25 | The sum of three consecutive integers is 72. What is the largest?
18 | Four consecutive even numbers add up to 84. Find the smallest number.
-7 | Find the middle of three consecutive odd integers whose sum is -21.
12 | There are three consecutive integers. Twice the first is 8 more than the third. Find the third integer.
132 | Two consecutive numbers have a sum of 23. What is their product?
11 | The mean of five consecutive integers is 9. What is the last integer?
63 | In a 2-digit number, the tens digit is twice the ones digit. The sum of its digits is 9. Find the number.
38 | The sum of the digits of a 2-digit number is 11. If the digits are reversed, \
the number increases by 45. Find the number.
14 | The first of two numbers is 3 more than the second. The sum of the numbers is 25. Find the first number.
77 | The sum of two numbers is 18 and their difference is 4. What is the product of the numbers?
6 | A number is doubled and the result is increased by 5. The answer is 17. What is the number?
9 | Find the number that is 18 more than its opposite.
50 | A number, when decreased by 20%, becomes 40. Find the number.
30 | There are 120 children in Grade 4. 25% of them play chess. How many children play chess?
20 | A tree was 150 cm tall last year and is 180 cm tall now. By what percent did its height increase?
16 | After a 25% raise, Omar earns $20 per hour. How much did he earn an hour before the raise?
10 | A baker uses 5 cups of flour for every 2 cups of milk. How many cups of flour go with 4 cups of milk?
44 | A $50 lamp is reduced by 20%. Then 10% tax is added. What is the final price?
560 | Raj invests $500 for 3 years at 4% per year simple interest. \
What is the total value of his investment after the 3 years?
56 | A regular octagon has sides of 7 cm. What is its perimeter?
9 | An equilateral triangle has a perimeter of 27 m. How long is each side?
-1 | A fridge is at -4°C. It is turned up so that it gets 3°C warmer. What is the new temperature?
1500 | Mia swims 6 laps of a 250 m course. How far does she swim?
7 | Leo has 50 eggs. Each carton holds 8 eggs. What is the smallest number of cartons he needs?
2 | There are 30 children. They make as many groups of 4 as possible. How many children are left over?
60 | Sam has read 3/4 of his comic. He has read 45 pages. How many pages does the comic have?
22 | A farmer planted 30 trees. A storm killed 8 of them. How many trees survived?
6 | What is the highest common factor of 18 and 24?
60 | Find the lowest common multiple of 4, 6 and 10.
6 | Find the mean of 3, 5, 7 and 9.
15 | Four friends are 12, 14, 16 and 18 years old. Find the mean.
4 | Three parcels weigh 2 kg, 4 kg and 6 kg. What is their mean weight?
11 | The mean of three numbers is 8. Two of the numbers are 6 and 7. What is the third number?
21 | A team scored a total of 105 points in 5 games. What was its average number of points per game?
60 | A train travels 240 km in 4 hours. Work out its average speed.
90 | A car travels at 60 mph. How far does it travel in 90 minutes?
5 | A boat sails at 12 km/h. How long will it take to sail 60 km?
8 | A sprinter runs 200 metres in 25 seconds. Calculate her speed in metres per second.
21 | A triangle has a base of 7 cm and a height of 6 cm. What is its area?
8 | The area of a triangle is 20 cm². Its base is 5 cm. Find its height.
7 | A square tile has a perimeter of 28 cm. How long is each side?
36 | A square has sides of 9 m. What is its perimeter?
6 | A rectangle is 3 m long and 200 cm wide. What is its area in square metres?
32 | A rectangular lawn is 10 m by 6 m. How many metres of fencing go around the lawn?
60 | A box is 5 cm long, 4 cm wide and 3 cm high. What is its volume?
2 | A cuboid has a volume of 60 cubic cm. It is 6 cm long and 5 cm wide. What is its height?
125 | A cube has edges of 5 cm. Find its volume.
85 | Zoe scored 17 out of 20 in a quiz. What is her score as a percentage?
30 | Write 12 out of 40 as a percentage.
20 | 9 out of 45 cars in a car park are red. What percentage of the cars are red?
25 | Ali has 3 red pens and 9 blue pens. What percentage of the pens are red?
12 | There are 30 pupils in a class. 40% of them have a pet. How many pupils have a pet?
50 | 10 pupils in a club play chess. This is 20% of the club. How many pupils are in the club?
25 | The price of a ticket rose from $8 to $10. What is the percentage increase?
10 | A coat was reduced from £90 to £81. Find the percentage decrease.
400 | After a 5% rise, Tim earns £420. What did he earn before the rise?
50 | In a sale, all prices are reduced by 30%. The sale price of a lamp is £35. What was the original price?
2100 | A town had a population of 2,000. The population increased by 5%. What is the population now?
53 | A game costs $50. Sales tax is 6%. What is the total cost?
9 | The bill was $45. Mia left a 20% tip. How much was the tip?
120 | Sam invests £800 at 5% simple interest per year. How much interest does he earn in 3 years?
10 | Sam invests £800 at 5% simple interest per year. How much interest does he earn in 3 months?
48 | Find the simple interest on $400 at 6% per annum for 2 years.
15 | Raj buys a bike for $60 and sells it for $75. How much profit does he make?
25 | A trader buys a vase for £40 and sells it for £50. Work out the percentage profit.
9 | The ratio of cats to dogs at a shelter is 3:4. There are 12 dogs. How many cats are there?
20 | The ratio of red beads to blue beads is 2 to 5. There are 8 red beads. How many blue beads are there?
3 | Ham costs £12 per kg. What is the cost of 250 g of ham?
3.6 | A pen costs 45p. How much do 8 pens cost in pounds?
2 | A tin of beans weighs 400 g. What is the total weight of 5 tins in kilograms?
95 | A bus leaves York at 10:40 and arrives in Hull at 12:15. How many minutes does the journey take?
-5 | The temperature was 3°C. It fell by 8 degrees. What is the temperature now?
4 | At dawn the temperature was -6°C. By noon it had risen by 10°C. What was the temperature at noon?
14 | The temperature in Riga is -9°C and the temperature in Paris is 5°C. How much colder is Riga than Paris?
120 | The mean of 6 numbers is 20. What is their total?
80 | Priya scored 70, 80 and 90 on three quizzes. What was her average score?
12 | Calculate 15% of £80.
20 | A phone cost $500 last year. It now costs $400. What is the percent decrease in price?
80 | A jacket costs $60 after a 25% discount. What was the original price?
80 | Ben answered 16 out of 20 questions correctly. What percentage did he answer correctly?
16 | Amy and Ben share 40 sweets in the ratio 3:2. How many sweets does Ben get?
15 | Divide £40 in the ratio 3:5. What is the smaller share?
40 | Find the area of a rectangle with length 8 cm and width 5 cm.
12 | A triangle has sides of 3 cm, 4 cm and 5 cm. What is its perimeter?
24 | A parallelogram has a base of 6 cm and a height of 4 cm. What is its area?
11 | The temperature rose from -4°C to 7°C. By how many degrees did it rise?
9 | The temperature fell from 2°C to -7°C. By how much did it fall?
12 | What is the difference between -5°C and 7°C?
560 | Joe invests £500 at 4% simple interest a year. How much money will he have after 3 years?
8 | A shopkeeper bought a chair for $32 and sold it for $40. What was his profit?
5 | Kim bought a lamp for £25 and sold it for £20. How much was her loss?
14 | A bus has 52 seats. 38 seats are taken. How many seats are empty?
70 | Leo has two 20p coins and three 10p coins. How many pence does he have?
8 | In a crate of 25 glass jars, 2 are cracked. What percentage of the jars are cracked?
60 | Ida has read 30% of a 200-page book. How many pages has she read?
20 | The temperatures at noon on three days were 18°C, 20°C and 22°C. Calculate the mean temperature.
150 | The average weight of 5 boys is 30 kg. What is their total weight?
12 | In a class, the ratio of boys to girls is 2:3. There are 30 students in the class. How many boys are \
there?
18 | Red and blue counters are in the ratio 3:5. There are 30 blue counters. How many red counters are \
there?
40 | The ratio of cats to dogs is 3:5. There are 64 animals in total. How many are dogs?
35 | The ratio of fiction to non-fiction books on a shelf is 5:2. There are 25 fiction books. How many \
books are there altogether?
96 | A shopkeeper buys a watch for $80 and sells it at a profit of 20%. What is the selling price?
15 | Lena bought a scooter for $90. She later sold it for $75. How much money did she lose?
40 | In a class of 30 students, 12 are boys. What percent of the class are boys?
25 | Out of 80 people surveyed, 20 prefer tea. What percentage prefer tea?
1320 | Jo's salary of $1,200 is increased by 10%. What is her new salary?
35 | Write 7/20 as a percentage.
48 | A number divided by 6 is 8. What is the number?
7 | What number multiplied by 8 gives 56?
10 | The length of a rectangle is twice its width. The perimeter is 30 cm. What is the length?
96 | The length of a rectangle is 4 m more than its width. Its width is 8 m. What is its area?
360 | A room is 6 m long and 4 m wide. Carpet costs $15 per square metre. How much will it cost to carpet \
the room?
14 | A circle has a radius of 7 cm. What is its diameter?
12 | Find the greatest common factor of 24 and 36.
13 | There are 40 parking spaces in a car park. 27 are occupied. How many are free?
30 | Two numbers add up to 50. One is 10 more than the other. What is the larger number?
0.3 | A bag contains 3 red balls and 7 blue balls. What is the probability of picking a red ball?
0.25 | There are 32 pupils in a class and 8 of them wear glasses. What fraction of the pupils wear \
glasses?
7/11 | The numerator of a fraction is 4 less than the denominator. If 1 is added to both the numerator and \
the denominator, the fraction becomes 2/3. Find the fraction.
7 | The sum of an integer and twice the next integer is 23. Find the integer.
72 | A coat costs $100. It is reduced by 20%. Then it is reduced by 10%. What is the final price?
20 | A lawn is 5 m long and 3 m wide. A path that is 1 m wide goes around the lawn. What is the area of \
the path?
48 | A yard is 5 m long and 3 m wide. Fencing costs $3 per meter. How much will it cost to put a fence \
around the yard?
30 | Adult tickets cost $10 and child tickets cost $4. A club sold 50 tickets for a total of $380. How \
many adult tickets were sold?
1/4 | Of the last 12 buses, 3 were red. What is the experimental probability that the next bus will be \
red?
"""

CONFUSERS = """
A firm arranges the boxes 3 across and 8 deep on each shelf. How many boxes are there in the firm?
Ian has already baked 2 cakes, and Bo can bake 3 cakes with each egg. \
With 8 eggs, how many total cakes can Ian bake?
Ann wants to spend 1/5 of her money on a book. What fraction of her money is left?
Ann ate 1/5 of her red sweets. What fraction of her sweets is left?
Ann ate 1/4 of an apple pie and 1/2 of a cherry pie. What fraction of the apple pie is left?
Ann ate 1/4 of a pie and Bo ate 1/4 of a pie. What fraction of the pie is left?
A pizza is cut into 8 equal slices. Leo eats 9 of them. What fraction of the pizza has been eaten?
A pine is 18 feet tall and a shed is 6 feet long. How many times as tall as the shed is the pine?
There are 32 young pupils and 8 wear glasses. What fraction of the pupils wear glasses?
The ratio of boys to girls is 2:3. There are 10 teachers. How many boys are there?
The ratio of boys to girls is 2:3. There are 30 students in another class. How many boys are there?
The ratio of cats to dogs is 2:3. 10 cats ran away. How many dogs are there?
The ratio of cats to dogs is 2:3. Ann sold 10 cats. How many dogs are there?
The ratio of red pens to blue pens is 2:3. There are 10 red pencils. How many blue pens are there?
Ann has 10 red pens. Bo's ratio of red pens to blue pens is 2:3. How many blue pens does Bo have?
The ratio of Ann's red pens to her blue pens is 2:3. Bo has 10 red pens. How many blue pens does Ann have?
A shop has 12 cats and 8 dogs. What percentage of the cats are black?
A shop has 12 cats and 8 dogs. What percentage of the dogs are cats?
12 boys like tea and 8 girls like coffee. What percentage of the boys like tea?
12 pupils play chess and 8 pupils play tennis. What percentage of the pupils play both?
Tom has 12 apples and Ann has 8 apples. What percentage of the apples are red?
5 out of 20 pupils were absent on Monday. What percentage of the pupils were absent on Tuesday?
5 of the 20 boys wear glasses. What percentage of the girls wear glasses?
A bag has 3 red balls, 7 blue balls and some green balls. What is the probability of picking a red ball?
A bag contains 3 red balls and 7 blue balls. What is the probability of picking a red ball twice?
A bag contains 3 red balls and 7 blue balls. What is the probability of picking a green ball?
A garden is 5 m long and 3 m wide. What is the area of the house?
A garden is 5 m long and a shed is 3 m wide. What is the area of the garden?
A garden is 5 m long. The fence is 3 m high. What is the area of the garden?
A garden is 5 m long and 3 m wide. Tom adds a flower bed. What is the area of the lawn?
A rectangular garden is 5 m long and 3 m wide. Tom makes it longer. What is its area?
A rectangular garden is 5 m long and 3 m wide. Tom puts a fence along the river. How much fence does he \
need?
A rectangular garden is 5 m long and 3 m wide. Tom puts a fence around his pond. How many meters of fence \
does he need?
A rectangular floor is 5 m long and 3 m wide. Carpet costs $2 per square metre. How much will it cost to \
paint the floor?
A rectangular floor is 5 m long and 3 m wide. Carpet costs $2 per square metre. How much will it cost to \
carpet the stairs?
A round table is 2 m long and 2 m wide. What is its area?
A shirt costs $40. A hat is 10% off. What is the sale price of the shirt?
A shirt costs $40. It is 10% off. How much does a hat cost now?
A shirt costs $40. Tom pays 10% tax on his hat. What is the total cost?
Shirts cost $40 and are 10% off. How much does Tom pay in total?
A price of $40 is increased by 10% a year. What is the new price?
A shirt costs $40. The price of cotton rises by 10%. What is the new price of the shirt?
Tom's salary of $400 is increased by 10%. What is Ann's new salary?
Tom's salary of $400 is increased by 10%. What is his new rent?
The rent was $400 last year. This year the salary is $500. What is the percentage increase?
A film starts at 2 pm and ends at 4 pm. How long is the interval?
A film starts at 2 pm. A play ends at 4 pm. How long is the film?
Tom starts work at 9 am and ends at 5 pm. He takes a lunch hour. How many hours does he work?
Tom works from 9 am to 5 pm. How many hours does he sleep?
Tom works from 9 am to 5 pm on weekdays. How many hours does he work?
Adult tickets cost $10 and child tickets cost $5. 20 tickets were sold. How many adult tickets were sold?
The number of cats is twice the number of dogs. There are 12 mice. How many cats are there?
The number of cats is twice the number of dogs. Ann feeds 12 dogs. How many cats are there?
Tom bought a bike for $60 and sold it for $75. How much profit did Ann make?
Tom bought a bike for $60 and sold it for $75. He paid for repairs. What is his profit?
3 pens cost $6. What is the cost of 5 books?
3 boxes of pens cost $6. How much do 5 pens cost?
Ann's scores were 4, 6 and 8. What is the mean of her best scores?
Ann is 4, Bo is 6 and Cy is 8. What is the mean height?
A theatre has 200 seats. 177 are taken. How many tables are free?
Ann runs 3 km in 20 minutes. How fast does Bo run?
The distance to school is 3 km. Ann runs for 20 minutes. What is her speed?
A circle has a radius of 7 cm. What is the diameter of the ball?
There are 40 students in a class. 125% of them are boys. How many boys are there?
There are 40 students in a class. 25% of them have dogs. How many dogs are there?
Twice an odd number plus 5 is 17. What is the number?
An L-shaped room is 5 m long and 3 m wide. What is its area?
A triangle has sides of 2 cm, 3 cm and 10 cm. What is its perimeter?
A store opens at 9 am and closes at 5 pm. How many hours is it closed?
I think of a number, take away half and add 4. The result is 10. What is my number?
The ratio of boys to girls is 4 to 5. How many boys are there?
A triangle is 5 m long and 3 m wide. What is its perimeter?
The sum of three consecutive integers is 73. What is the largest?
The sum of three consecutive odd integers is 72. What is the largest?
The sum of three consecutive positive integers is -6. What is the largest?
The sum of four consecutive integers is 50. What is the middle number?
The sum of three consecutive integers is 72. What is the fourth integer?
The sum of three consecutive integers is 72. What is the number?
The sum of three consecutive integers is 72. What is the sum of the two numbers?
The sum of three consecutive prime numbers is 15. What is the largest?
The sum of three numbers is 30. The largest is twice the smallest. Find the largest.
The sum of the numbers is 30. The largest is twice the smallest. Find the largest.
The sum of the digits of a two-digit number is 18. The tens digit is twice the units digit. Find the number.
The sum of the digits of a three-digit number is 9. The tens digit is twice the units digit. Find the number.
The sum of two numbers is 18 and their difference is 4. What is the first number?
There are 120 children in Grade 4. 25% of them play chess. How many children play tennis?
A tree was 150 cm tall last year and is 180 cm tall now. By what percent did its width increase?
After a 25% raise, Omar earns $20 per hour. How much did he earn per day before the raise?
A baker uses 5 cups of flour for every 2 cups of milk. How many cups of sugar go with 4 cups of milk?
A $50 lamp is reduced by 20%. Then 10% tax is added. How much tax does the customer pay?
Raj invests $500 for 3 years at 4% per year simple interest. \
What is the total value of his investment after 2 years?
A regular hexagon has sides of 5 cm. What is the perimeter of the square?
Regular hexagons with sides of 5 cm are joined. What is the perimeter?
The sum of the numbers is 30. The first is two times the second. Find the first.
An octagon has a perimeter of 56 cm. How long is each side?
A regular octagon has sides of 7 cm. What is its area?
A fridge is at -4°C. It is turned up so that it gets 3°C warmer. What was the old temperature?
Mia swims 6 laps of a 250 m course. How far does she run?
Leo has 50 eggs. Each carton holds 8 apples. What is the smallest number of cartons he needs?
There are 30 children. They make as many groups of 4 as possible. How many adults are left over?
Sam has read 3/4 of his comic. He has coloured 45 pages. How many pages does the comic have?
A farmer planted 30 trees. A storm killed 8 of them. How many bushes survived?
Ida has read 30% of a 200-page book. How many pages has she skipped?
Tom has rectangular gardens 5 m long and 3 m wide. What is the area of the gardens?
A cake is in a rectangular box 5 cm long, 3 cm wide and 2 cm high. What is the volume of the cake?
A pond lies in a rectangular garden that is 5 m long and 3 m wide. What is the area of the pond?
Ann runs at 6 mph. She walks for 2 hours. How far does she walk?
From 2010 to 2015 the price rose. What is the percentage increase?
There are 30 pupils and teachers. 40% of them have a pet. How many pupils have a pet?
Sam invests £800 at 5% simple interest per year for 4 years. How much interest does he earn in a year?
A game costs $50. Sales tax is 6%. How much is the tip?
A pen case costs 45p. How much do 8 pens cost?
Priya scored 70, 80 and 90 on four quizzes. What was her average score?
Ben answered 16 out of 20 questions correctly. What percentage did he answer wrongly?
Amy and Ben share 40 sweets in the ratio 3:2. How many sweets does Cal get?
Amy and Ben share 40 sweets in the ratio 3:2. How many more sweets does Amy get?
Amy and Ben share 41 sweets in the ratio 3:2. How many sweets does Amy get?
A triangle has sides of 3 cm, 4 cm and 5 cm. What is the perimeter of the square?
Kim bought a lamp for £20 and sold it for £25. How much was her loss?
A bus has 52 seats. 38 seats are broken. How many seats are empty?
A bus has 52 seats. On the train 38 seats are taken. How many seats are empty?
Leo has two 20p coins and three 10p coins. How many pence does Jo have?
Leo has two 20p coins and three 10p coins. How many coins does he have?
The temperature rose from -4°C to 7°F. By how many degrees did it rise?
A jacket costs $60 after a 25% discount. What was the original price of the hat?
What is 15% of £80 plus tax?
Find the area of a rectangle with length 8 cm and width 5 kg.
What is 45% of 60 plus?
What is 3 times the sum of 4 and 5 plus 2?
Three times more than a number is 24. Find the number.
A number is 5 more than the number. Find the number.
The sum of two numbers is 40. What is the smaller number?
One number is three times another. Their sum is 48. Find the number.
The difference between a number and 9 is 4. Find the number.
Find the median of 3, 5, 7 and 19.
Find the mean of the squares of 3, 5 and 7.
Five parcels weigh 2 kg, 4 kg and 6 kg. What is their mean weight?
Three dogs weigh 2 kg, 4 kg and 6 kg. What is their mean height?
Ann and Bo took tests. Ann's scores were 4, 6 and 8. What was Bo's mean score?
Ann's scores were 4, 6 and 8. Bo's scores were 1, 2 and 3. What was Ann's mean score?
Ann's scores were 4, 6 and 8. She dropped the lowest. What is her mean score?
The mean of four numbers is 8. Two of the numbers are 6 and 7. What is the third number?
A train travels 240 km in 4 hours and then returns. Work out its average speed.
A car travels at 60 mph. How far does a bus travel in 2 hours?
A car travels 60 miles. A bus travels for 2 hours. What is its speed?
A car travels at 60 mph for 2 hours each day. How far does it travel?
A car travels at 60 mph for 2 hours. How far does it have left to go?
A rectangular rug is 5 m long and a table is 3 m wide. What is the area of the rug?
A rectangular rug is 5 m long and 3 m wide. What is the area of the floor?
A rectangular card is 5 cm long and 3 cm wide. Jo cuts off a corner. What is its area?
A triangle has a base of 7 cm and a side of 6 cm. What is its area?
A pyramid is 5 cm long, 4 cm wide and 3 cm high. What is its volume?
A tent is 5 m long, 4 m wide and 3 m high. What is its volume?
A rectangular lawn is 10 m by 6 m. How many metres of fencing go around the pond?
There are 40 people in a park. 25% of them are boys. How many girls are there?
9 out of 45 cars are red. What percentage of the cars are blue?
9 out of 45 cars are red. What percentage of the vans are red?
Zoe got 3 out of 20 wrong. What is her score as a percentage?
Zoe scored 17 out of 20. What percentage did Leo get?
Ali has 3 red pens and 9 blue pens. What percentage of the pens are green?
There are 30 pupils in a class. 40% of them have a pet. How many pupils have a dog?
There are 30 pupils in a class. 40% of them have a pet. How many girls have a pet?
The price of a ticket fell from $10 to $8. What is the percentage increase?
The price of a pen rose from $8 to $10. What is the percentage increase in the price of a book?
All prices are reduced by 30%. The sale price of a lamp is £35. What was the original price of a desk?
A game costs $50 including tax. Sales tax is 6%. What is the total cost?
Mia buys games for $50 each. Sales tax is 6%. What is the total cost?
Sam invests £800 at 5% compound interest per year. How much interest does he earn in 3 years?
Sam invests £800 at 5% simple interest per month. How much interest does he earn in 3 years?
Raj buys a bike for $75 and sells it for $60. How much profit does he make?
The ratio of cats to dogs is 3:4. There are 12 rabbits. How many cats are there?
The ratio of cats to dogs is 3:4. There are 12 more dogs. How many cats are there?
Ham costs £12 per kg. What is the cost of 250 g of cheese?
A pen costs 45p. How much do 8 pencils cost?
A box of pens costs 45p. How much do 8 pens cost?
A bus leaves York at 1:40 and arrives in Hull at 3:15 pm. How many minutes does the journey take?
It fell by 8 degrees. The temperature is 3°C. What is the new temperature?
At dawn the temperature was -6°C. By noon it had risen by 10°C. What was the temperature at dusk?
The temperature is 3°C. It fell by 8 degrees. What is the temperature now?
The temperature was 3°C. It fell to -8°C. What is the new temperature?
The temperature was 3°C. It fell by 9°F. What is the new temperature?
"""


def exercise(text):
    return read_exercise(lexicon_of(catalog.load()), text)


@pytest.mark.parametrize("line", EXAMPLES.strip().splitlines())
def test_an_exercise_is_read_and_its_derivation_checks(line):
    answer, text = line.split(" | ")
    assert verify(text, *exercise(text), catalog.load().sizes).answer == Fraction(answer)
    assert broad_alone(text).answer == Fraction(answer)


@pytest.mark.parametrize("text", CONFUSERS.strip().splitlines())
def test_a_look_alike_is_no_exercise(text):
    assert exercise(text) is None


def test_a_phrase_for_a_role_that_the_topic_lacks_is_refused():
    assert broad_alone("A triangle is 5 m long and 3 m wide. What is its perimeter?").answer is None


def test_parts_that_may_not_be_all_are_an_assumption():
    typed, _ = exercise("Ali has 3 red pens and 9 blue pens. What percentage of the pens are red?")
    assert typed.assumptions == ("parts_cover_whole",)
