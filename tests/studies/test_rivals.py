import numpy as np
import pyarrow as pa
import pytest

from askgrade.studies.rivals import paper_risks


@pytest.mark.parametrize(
    ("titles", "odds"),
    [
        # "help" is 3 in 5 of the bad words and 1 in 5 of the good, after adding one to each count.
        (["Help help", "ale", "hop", "help unseen"], 1 / 2 * 3),
        # A word has two letters or more, so only the rate of bad questions is left.
        (["a", "b", "?", "help"], 1 / 2),
    ],
)
def test_naive_bayes_gives_the_odds_that_counting_gives(titles, odds):
    settled = pa.table(
        {
            "question_id": [1, 2, 3, 4],
            "split": ["train", "train", "train", "test"],
            "is_bad": [True, False, False, False],
            "title": titles,
            "prose": [""] * 4,
            "code": [""] * 4,
            "length": [1, 2, 3, 4],
        }
    )
    risks = paper_risks(
        settled, ["length"], seed=0, tree_min_leaf=1, tree_confidence=0.25, max_fit_size=10
    )
    assert risks["naive_bayes"].to_pylist() == pytest.approx([np.log(odds)])
