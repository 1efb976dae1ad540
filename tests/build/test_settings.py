import shutil

import pytest

from askgrade.build.settings import Settings, memory_bytes, parse_assignments
from askgrade.errors import AskgradeError
from tests.building import ROOT, askgrade, rows


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"setle_days": 0}, "no setting named setle_days. Did you mean settle_days"),
        ({"settle_days": -1}, "settle_days must be a whole number from 0 to 36,500, not -1"),
        ({"seed": "one"}, "seed must be a whole number"),
        ({"seed": 1.5}, "seed must be a whole number"),
        ({"seed": True}, "seed must be a whole number"),
        ({"tree_confidence": 0.9}, "tree_confidence must be a number from 0.001 to 0.5"),
        ({"expansion_ks": [1, 1]}, "list of different whole numbers"),
        ({"expansion_ks": 3}, "list of different whole numbers"),
        ({"expansion_ks": []}, "list of different whole numbers"),
        ({"dump": ["a"]}, "dump must be text"),
        ({"memory_limit": "lots"}, "memory_limit must be a size"),
        ({"memory_limit": "10MB"}, "1GB or more"),
    ],
)
def test_a_wrong_setting_is_refused_with_what_it_should_be(given, message):
    with pytest.raises(AskgradeError, match=message):
        Settings(ROOT, given)


def test_assignments_take_the_type_of_their_setting():
    typed = ["seed=3", "focus_tag=1.10", "expansion_ks=1,3", "tree_confidence=0.1", "site=a=b"]
    assert parse_assignments(ROOT, typed) == {
        "seed": 3,
        "focus_tag": "1.10",
        "expansion_ks": [1, 3],
        "tree_confidence": 0.1,
        "site": "a=b",
    }


def test_sizes_are_decimal_or_binary():
    assert [memory_bytes(size) for size in ("2GB", "1.5 gib")] == [2_000_000_000, 1_610_612_736]


def test_settings_hold_until_changed_or_reset_or_the_site_changes(
    warehouse, tiny_dump, other_dump, tmp_path
):
    def after(*arguments):
        askgrade(warehouse, "build", *arguments)
        return rows(warehouse, "select seed, folds, focus_tag, given_settings from meta.build")[0]

    given = ["--set", "seed=3", "--set", "folds=4", "--set", "focus_tag=it's"]
    assert after(*given) == (3, 4, "it's", ["focus_tag", "seed", "folds"])
    renamed = shutil.copytree(tiny_dump, tmp_path / "another name")
    assert after(renamed, "--set", "focus_tag=") == (3, 4, None, ["seed", "folds"])
    assert after("--reset", "--set", "folds=5") == (0, 5, None, ["folds"])
    shutil.copytree(other_dump, renamed, dirs_exist_ok=True)
    assert after() == (0, 10, None, [])
