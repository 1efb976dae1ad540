"""The trends' SQL, run on made-up sites whose true shares are known."""

import json
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import binomtest

MODELS = ("site_change", "tag_quality")
EARLIER, RECENT = pd.Timestamp("2020-01-01"), pd.Timestamp("2021-01-01")


@pytest.fixture(scope="module")
def trends(synthetic_warehouse):
    """`trends(groups)` runs the models on groups of (tag, asked_at, questions, bad ones)."""
    nodes = json.loads(Path(f"{synthetic_warehouse}.dbt/manifest.json").read_bytes())["nodes"]

    def built(groups):
        with duckdb.connect() as db:
            db.register("groups", pd.DataFrame(groups, columns=["tag", "asked_at", "size", "bad"]))
            db.execute(
                "create schema marts; create table marts.questions as"
                " select [tag] as tags, asked_at, unnest(range(size)) < bad as is_bad,"
                " true as is_settled from groups"
            )
            for name in MODELS:
                query = nodes[f"model.askgrade.{name}"]["compiled_code"]
                db.execute(f"create table marts.{name} as {query}")
            site, tags = (db.table(f"marts.{name}").df() for name in MODELS)
        return site.iloc[0], tags.set_index("tag")

    return built


def test_the_change_has_the_interval_of_newcombes_worked_example(trends):
    # Newcombe (1998), "Interval estimation for the difference between independent proportions":
    # 56 of 70 less 48 of 80 has the interval 0.0524 to 0.3339.
    site, _ = trends([("a", EARLIER, 80, 48), ("a", RECENT, 70, 56)])
    assert [site.change_low, site.change_high] == pytest.approx([0.0524, 0.3339], abs=1e-4)
    assert site.verdict == "worse"


@pytest.mark.parametrize(
    ("recent", "bad", "verdict"),
    [(20, 0, "better"), (20, 10, "no clear change"), (19, 19, "too few questions")],
)
def test_a_verdict_needs_a_clear_change_and_twenty_questions(trends, recent, bad, verdict):
    site, _ = trends([("a", EARLIER, 60, 30), ("a", RECENT, recent, bad)])
    assert site.verdict == verdict


def drawn_site(seed, spread):
    """Tags of all sizes, whose true shares and changes spread round the site's."""
    random = np.random.default_rng(seed)
    sizes = np.ceil(random.lognormal(2, 1.5, 600)).astype(int)
    shares = np.clip(random.normal(0.3, spread, len(sizes)), 0.05, 0.95)
    changes = np.clip(shares + random.normal(0, spread, len(sizes)), 0, 1) - shares
    truth = pd.DataFrame({"share": shares + changes / 4, "change": changes}).rename(index=str)
    groups = [
        (str(tag), day, count, random.binomial(count, share))
        for tag, size in enumerate(sizes)
        for day, count, share in (
            (EARLIER, 3 * size, shares[tag]),
            (RECENT, size, shares[tag] + changes[tag]),
        )
    ]
    return groups, truth


@pytest.mark.parametrize("seed", range(3))
def test_shrunk_figures_are_nearer_the_truth_than_raw_ones_or_the_sites(trends, seed):
    groups, truth = drawn_site(seed, spread=0.1)
    site, tags = trends(groups)
    for measure, name in (("share", "bad_share"), ("change", "change")):
        shrunk, raw, usual = (
            ((estimate - truth[measure]) ** 2).mean()
            for estimate in (tags[f"shrunk_{name}"], tags[name], site[name])
        )
        assert shrunk < 0.85 * min(raw, usual)


def test_tags_that_differ_only_by_chance_stay_at_the_sites_figures(trends):
    site, tags = trends(drawn_site(0, spread=0)[0])
    assert tags.bad_share.max() > 0.7
    assert (tags.shrunk_bad_share - site.bad_share).abs().max() < 0.02
    assert (tags.shrunk_change - site.change).abs().max() < 0.02


def test_a_tiny_tag_does_not_lead_however_wild_the_others_are(trends):
    _, tags = trends(
        [
            *[("tiny", EARLIER, 1, 0), ("tiny", RECENT, 1, 1), ("tinier", RECENT, 2, 2)],
            *[("poor", EARLIER, 300, 150), ("poor", RECENT, 100, 90)],
            *[("fine", EARLIER, 900, 90), ("fine", RECENT, 300, 3)],
        ]
    )
    assert (tags.bad_share.idxmax(), tags.change.idxmax()) == ("tinier", "tiny")
    assert tags.shrunk_bad_share.idxmax() == tags.shrunk_change.idxmax() == "poor"


counts = st.integers(1, 40).flatmap(lambda size: st.tuples(st.just(size), st.integers(0, size)))


@settings(max_examples=25)
@given(
    st.lists(
        st.tuples(st.sampled_from("abcd"), st.sampled_from([EARLIER, RECENT]), counts), min_size=1
    )
)
def test_a_shrunk_figure_lies_between_the_tags_own_and_the_sites(trends, groups):
    site, tags = trends([(tag, day, *counted) for tag, day, counted in groups])
    for tag in tags.itertuples():
        own = [counted for name, _, counted in groups if name == tag.Index]
        size, bad = map(sum, zip(*own, strict=True))
        interval = binomtest(bad, size).proportion_ci(method="wilson")
        assert [tag.bad_share_low, tag.bad_share_high] == pytest.approx(interval, abs=1e-4)
        low, high = sorted([bad / size, site.bad_share])
        assert low - 1e-9 <= tag.shrunk_bad_share <= high + 1e-9
        if not pd.isna(tag.change):
            low, high = sorted([tag.change, site.change])
            assert low - 1e-9 <= tag.shrunk_change <= high + 1e-9


def test_every_unit_of_the_sites_trend_counts_every_question_once(db):
    totals = db.sql(
        """
        select
            sum(voted_up_count + no_net_votes_count + undecided_count + voted_down_count
                + rejected_count),
            sum(bad_count),
            (select sum(closed_count) from marts.close_reason_trend where unit = periods.unit)
        from marts.site_trend as periods group by unit
        """
    ).fetchall()
    assert (
        totals
        == 5
        * db.sql(
            "select count(*), count_if(is_settled and is_bad), count(closed_at) filter (is_settled)"
            " from marts.questions"
        ).fetchall()
    )
