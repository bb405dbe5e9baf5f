"""Model-labelled stories that turn on one word, one noun phrase or one pronoun."""

import pytest
from readers import broad_alone

ROWS = "Ola set {} cups in the first row, {} cups in the second row, {} cups in the third row"

# fmt: off
READ = [
    ("J.T. has 9 pies. He sells 2 pies. How many pies does he have?", 7),
    ("Ola has 9 M&Ms. She eats 2 M&Ms. How many M&Ms does she have?", 7),
    ("Ola has 46 big, green pears. She eats 6 pears. How many pears does she have?", 40),
    ("Ola has 46 pears. She gives 6 pears to her coach, Mr. Vance. How many pears does she have?", 40),
    ("Ola has 30 red and blue pins. She has 18 red pins. How many blue pins does she have?", 12),
    ("There are 14 elk and 3 grey wolves. How many animals are there?", 17),
    ("Ola sold 20 jars in April and 30 jars in May. How many jars did she sell in April and May?", 50),
    ("Ola has 60 eggs. She sells half on Monday, a third on Tuesday and the rest on Friday. "
     "How many eggs does she sell on Friday?", 10),
    ("Ann has 10 pens. Sue has 4 pens. She gives Sue 3 pens. How many pens does Sue have now?", 7),
    (ROWS.format(3, 6, 12) + " and 24 cups in the fourth row. If this pattern continues, "
     "how many cups will she set in the sixth row?", 96),
]

MISLEADING = [
    ("A zoo has 5 lions and 7 sea lions. It gets 2 more lions. How many lions does it have?", 7),
    ("Each carton holds 12 eggs. Ola has 5 empty cartons. How many eggs does she have?", 0),
    ("A small carton holds 12 eggs. Ola has 5 bigger cartons. How many eggs does she have?", None),
    ("I have 4 pens. My mom has 6 pens and my dad has 8 pens. How many pens do they have?", 14),
    ("There are 14 elk and 3 grey wolves. How many wolves are there?", 3),
    ("There are 12 players. Every player gets a pair of gloves. The gloves are packed 6 to a box. "
     "How many boxes are there?", 4),
    ("Every fourth bun is free. Buns are $2 each. How much does Ola pay for 4 buns?", 6),
    ("Ola buys 5 books for $7 each. She has an $8 voucher. How much does she pay?", 27),
    ("Hats are $20 each. Ola buys 2 hats. They are $2 off. How much does she pay?", 36),
    ("Ola takes 3 pills every morning and evening. How many pills does she take in 7 days?", 42),
    ("Ola reads 2 pages every second day. How many pages does she read in 6 days?", 6),
    ("Ola reads 2 pages almost every day. How many pages does she read in 6 days?", None),
    ("Ola had 20 beads. She gave both sisters 6 beads. How many beads does she have left?", 8),
    ("Ola had 12 pens. She lost 2 pens. Later she found both. How many pens does she have?", 12),
    ("Ola ran 5 miles twice. Then she ran 3 miles. How many miles did she run in all?", 13),
    ("Ola has 12 pens. She lost 3 pens earlier. How many pens does she have now?", 12),
    ("Ola has 12 pens. She gives 3 pens to anyone who asks. How many pens does she have?", None),
    ("Ola has 12 pens. Bo has over half as many pens as Ola. How many pens does Bo have?", None),
    ("Ola splits 12 figs equally between Bo and his 2 friends. How many figs does each person get?", 4),
    ("Tom has 10 cards. His brother has 6 cards. He loses 2 cards. How many cards does he have?", None),
    ("Tom had 20 cards. After Bob came over, he gave him 3 cards. How many cards does Tom have?", 17),
    ("Tom has 8 figs. Ann has 5 figs. The shop has 90 figs. How many figs do they have together?", 13),
    ("Tom has 8 hens. Tom Jr. has 5 hens. Tom sells 2 hens. How many hens does Tom have?", 6),
    (ROWS.format(3, 6, 9) + " and 13 cups in the fourth row. If this pattern continues, "
     "how many cups will she set in the fifth row?", None),
    (ROWS.format(3, 6, 9) + " and 12 cups in the fourth row. If this pattern continues, "
     "how many cups will she set in all the rows?", None),
]
# fmt: on


@pytest.mark.parametrize(("question", "answer"), READ)
def test_the_phrase_is_read(question, answer):
    solution = broad_alone(question)
    assert (solution.status, solution.answer) == ("verified", answer)


@pytest.mark.parametrize(("question", "answer"), MISLEADING)
def test_a_misleading_word_gives_no_wrong_verified_answer(question, answer):
    solution = broad_alone(question)
    assert solution.status != "verified" or solution.answer == answer


def test_a_pattern_shown_by_few_terms_is_conditional():
    solution = broad_alone(
        ROWS.format(3, 6, 9) + ". If this pattern continues, how many cups will she set in the fourth row?"
    )
    assert (solution.answer, [note.code for note in solution.assumptions]) == (12, ["simplest_pattern"])
