import doctest
from pathlib import Path

import pytest
from plain_problems import GIVING, VAGUE

from quod.reward import compute_score, grpo_reward, score


@pytest.mark.parametrize(("problem", "key"), [(GIVING, None), (GIVING, "7"), (VAGUE, "12 - 5\n#### 7")])
@pytest.mark.parametrize(
    ("completion", "reward"),
    [
        (r"12 - 5 = 7, so \boxed{7}", 1),
        ("<think>12 - 5 = 8, hmm</think><answer>7</answer>", 1),
        ("She has 7 pens.", 1),
        ("12 + 5 = 17", 0),
        (r"12 - 5 = 8, so \boxed{7}", 0),
        (r"\boxed{6} \boxed{7}", 0),
        ("The answer is 6.\n12 - 5 = 7\nThe answer is 7.", 0),
        ("The answer is 6 or 7", 0),
        ("3, 4, 6, 7", 0),
        ("6\n7", 0),
        ("It could be 6.\nIt could be 8.\nIt is 7.", 0),
        ("12 - 5 = 7\n<answer>\n6\n7\n</answer>", 0),
        (r"Either 6 or \boxed{7}", 0),
        (r"\boxed{7} pens, or maybe 8", 0),
        ("<think>12 - 5 = 7, so perhaps 7", 0),
        ("Giving away 2 leaves her with 10. After 3 more she has 7 pens.", 1),
        (r"\boxed{7}, or 14/2", 1),
        ("12 - 5 = 7 pens for the 2 days to come.", 1),
        ("The answer is 7.</s>", 1),
        ("<SOLUTION>7</SOLUTION><|im_end|>", 1),
        ("No idea.", 0),
        ("7 " * 20_000, 0),
    ],
    ids=lambda value: str(value)[:30],
)
def test_only_one_right_answer_with_no_false_working_earns(problem, key, completion, reward):
    assert score(problem, completion, key) == reward


def test_the_documented_example_runs():
    result = doctest.testfile(
        str(Path(__file__).parents[2] / "docs/reward.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted and not result.failed


def test_it_abstains_without_a_reference_or_with_two():
    assert (score(VAGUE, "7"), score(GIVING, "7", "8")) == (None, None)


def test_as_the_grpo_trainer_calls_it():
    chat = [{"role": "system", "content": "Think in 3 steps."}, {"role": "user", "content": GIVING}]
    said = [{"role": "assistant", "content": [{"type": "text", "text": "7"}]}]
    call = {"completion_ids": [[1]] * 3, "trainer_state": object(), "log_metric": print}
    assert grpo_reward(prompts=[chat, GIVING, VAGUE], completions=[said, "8", "7"], **call) == [1, 0, None]
    assert grpo_reward(prompts=[VAGUE], completions=["7"], answer=[7]) == [1]


def test_as_verl_calls_it():
    call = {"data_source": "any", "solution_str": "#### 7", "extra_info": {"question": GIVING}}
    assert compute_score(**call, ground_truth="7") == {"score": 1, "acc": 1, "abstained": 0}
    assert compute_score(**call, ground_truth="8", abstain=0.5) == {"score": 0.5, "acc": 0, "abstained": 1}
    assert compute_score("any", "#### 7", "7")["score"] == 1
