"""The first paper's tables of leaves and of intersections, with this site's figures in them."""

import streamlit as st

import results
import wording
from results import Row

SIDES = {"bad": "Bad", "good": "Good"}
PUBLISHED = """paper as (
            select * exclude (measure, value),
                max(value) filter (measure = 'precision') as paper_precision,
                max(value) filter (measure = 'size') as paper_size
            from studies.published_results where dataset = $dataset and source_table = $table
            group by all having paper_precision is not null
        )"""


def beside_the_paper(row: Row) -> Row:
    published = f"{row['paper_precision']:.0%} of {row['paper_size']:,.0f}"
    return {"Right in the paper": published, "Right on this site": on_this_site(row)}


def on_this_site(row: Row) -> str:
    if row["precision"] is None:
        return "not measured" if row["size"] is None else f"too few questions ({row['size']})"
    ends = f"{row['precision_low']:.0%} to {row['precision_high']:.0%}"
    return f"{row['precision']:.0%} of {row['size']:,} ({ends})"


def show_leaves(dataset: str, labels: dict[str, str]) -> None:
    st.subheader("The paper's leaves, tried on this site", anchor=False)
    published = results.rows(
        f"""
        with {PUBLISHED}
        select leaves.*, paper_precision, paper_size
        from studies.published_leaves as leaves join paper using (dataset, rule)
        order by len(conditions), rule
        """,
        dataset=dataset,
        table="8",
    )
    st.table(
        [
            {"Leaf": wording.rule(leaf["conditions"], labels), "Says": SIDES[leaf["side"]]}
            | beside_the_paper(leaf)
            for leaf in published
        ],
        hide_index=True,
    )
    st.caption("The paper's Table 8. Each rule is run as it stands on this site's test questions.")
    own = results.rows(
        """
        select distinct on (rule) conditions, predicts_bad, size, precision,
            held_out_size, held_out_precision
        from studies.tree_leaves where dataset = $dataset and is_relevant
        order by size desc, rule limit 8
        """,
        dataset=dataset,
    )
    if not own:
        st.caption("No leaf that was grown on this site is over 75% right.")
        return
    st.markdown("**This site's own largest leaves that are over 75% right**")
    st.table(
        [
            {
                "Leaf": wording.rule(leaf["conditions"], labels),
                "Says": "Bad" if leaf["predicts_bad"] else "Good",
                "Right where it grew": f"{leaf['precision']:.0%} of {leaf['size']:,}",
                "Right on other questions": "not measured"
                if leaf["held_out_precision"] is None
                else f"{leaf['held_out_precision']:.0%} of {leaf['held_out_size']:,}",
            }
            for leaf in own
        ],
        hide_index=True,
    )


def intersection(row: Row) -> Row:
    kept = [
        f"{label} {share:.0%}"
        for name, label in wording.METRIC_SETS.items()
        if (share := row[f"{name}_quantile"]) is not None
    ]
    return {"Tail": SIDES[row["side"]], "Size range": row["size_range"], "Kept": ", ".join(kept)}


def show_intersections(dataset: str) -> None:
    st.subheader("Questions in several tails at once", anchor=False)
    published = results.rows(
        f"""
        with {PUBLISHED}
        select paper.*, here.size, here.precision, here.precision_low, here.precision_high
        from paper
        left join studies.tail_intersections as here
            on here.variant = 'published'
            and (paper.dataset, paper.side, paper.surface_quantile, paper.readability_quantile,
                paper.popularity_quantile)
            is not distinct from (here.dataset, here.side, here.surface_quantile,
                here.readability_quantile, here.popularity_quantile)
        order by paper.side, split_part(paper.size_range, '-', 1)::integer desc, paper_precision
        """,
        dataset=dataset,
        table="11",
    )
    st.table(
        [intersection(each) | beside_the_paper(each) for each in published],
        hide_index=True,
    )
    st.caption(
        "The paper's Table 11: the share that is kept of each formula's tail. An intersection is "
        "measured if it holds 20 test questions."
    )
    if picks := results.rows(
        """
        from studies.tail_intersections
        where dataset = $dataset and variant = 'published' and is_pick
        order by side, train_size desc
        """,
        dataset=dataset,
    ):
        st.markdown("**This site's own best of each size, picked on the training questions**")
        st.table(
            [intersection(each) | {"Right on this site": on_this_site(each)} for each in picks],
            hide_index=True,
        )
