"""A decision tree, its leaves as rules, and the questions in one of them."""

import streamlit as st

import choices
import controls
import markup
import results
import wording
from result_tables import result_table
from results import Row
from tree_drawing import path_to, tree_dot

ORDERS = {"size": "Largest first", "precision": "Surest first"}
EXAMPLES = 100


def show_score(score: Row) -> None:
    by_date = max(score["date_roc_auc"], 1 - score["date_roc_auc"])
    tested = score["bad_count"] + score["good_count"]
    warning = ""
    if score["roc_auc_low"] <= 0.5:
        warning = " It cannot be told from a coin."
    elif by_date >= score["roc_auc_low"]:
        warning = " That is about as good, so the tree may be telling age and not quality."
    st.markdown(
        f"This tree ranks a bad question above a good one **{score['roc_auc']:.0%} of the time** "
        f"({wording.span(score['roc_auc_low'], score['roc_auc_high'])}, on "
        f"{wording.count(tested)}, {wording.percent(score['bad_count'] / tested)} of them bad). "
        f"The date of asking alone gets {by_date:.0%}.{warning}"
    )


def record(leaf: Row, prefix: str = "") -> str:
    size = leaf[f"{prefix}size"]
    if not size:
        return "no such question was tested"
    precision, low, high = (leaf[f"{prefix}precision{end}"] for end in ("", "_low", "_high"))
    margin = "" if low is None else f", {wording.span(low, high)}"
    return f"right for {wording.rate(round(size * precision), size)}{margin}"


def choose_leaf(nodes: list[Row], labels: dict[str, str]) -> Row:
    order = controls.choice("Order", ORDERS, key="order", label_visibility="collapsed")
    leaves = sorted((n for n in nodes if n["is_leaf"]), key=lambda leaf: -(leaf[order] or 0))
    names = {
        leaf["node_id"]: f"{':orange-badge[Bad]' if leaf['predicts_bad'] else ':blue-badge[Good]'} "
        + wording.rule(leaf["conditions"], labels)
        for leaf in leaves
    }
    with st.container(height=720 if len(leaves) > 6 else "content", border=False):
        chosen = choices.one_of(
            st.radio,
            "Leaf",
            names,
            key="leaf",
            format_func=names.__getitem__,
            captions=[record(leaf).capitalize() for leaf in leaves],
            label_visibility="collapsed",
        )
    return next(leaf for leaf in leaves if leaf["node_id"] == chosen)


def show_leaf(leaf: Row, dataset: str, steps: list[tuple[str, str]]) -> None:
    # The rule is SQL that the build wrote from metric names and numbers.
    conditions = leaf["rule"].replace(" and ", "\n    and ")
    query = (
        "select question_id\nfrom studies.samples\n"
        "join marts.question_metrics using (question_id)\n"
        f"where dataset = '{dataset}' and role = 'test'\n    and {conditions}\n"
        "order by question_id desc"
    )
    st.subheader("The chosen leaf", anchor=False)
    markup.path(steps)
    st.markdown(f"It says **{'bad' if leaf['predicts_bad'] else 'good'}**: {record(leaf)}.")
    if leaf["size"] and leaf["precision_low"] is None:
        st.markdown(
            "The figures above are of the questions that grew the tree, so they flatter it, and no "
            "others are left to check them on. Trust the figure for the whole tree, at the top."
        )
    elif dataset != "forward":
        st.markdown(
            "The figures above are of the questions that grew the tree, as in the paper. On "
            f"others, which are a fairer test: {record(leaf, 'held_out_')}."
        )
    st.code(query, language="sql", wrap_lines=True)
    st.caption(f"Its newest test questions, {EXAMPLES} at most:")
    controls.examples(results.column(f"{query} limit {EXAMPLES}"))


st.markdown(
    "A decision tree sorts questions by a few yes-or-no tests. Each path ends in a leaf: a rule "
    "that you can read, check and run. Choose a leaf to see its path and its questions."
)
with st.container(horizontal=True, gap="medium"):
    dataset = controls.dataset("trees", list(wording.DATASETS), clears=["leaf"])
    scores = results.rows(
        """
        from studies.tree_scores where dataset = $dataset
        order by len(string_split(metric_sets, '+')) desc, metric_sets desc
        """,
        dataset=dataset,
    )
    by_sets = {each["metric_sets"]: each for each in scores}
    if by_sets:
        sets = choices.one_of(
            st.selectbox,
            "Metrics",
            by_sets,
            key="metrics",
            clears=["leaf"],
            format_func=wording.metric_sets,
            width=280,
        )
controls.describe_dataset(dataset)
results.require("trees", dataset)
controls.say_how_it_ran("trees", dataset)
controls.note_unfilled_sets()
show_score(by_sets[sets])
labels = results.metric_labels()
nodes = results.rows(
    "from studies.tree_nodes where dataset = $dataset and metric_sets = $sets order by node_id",
    dataset=dataset,
    sets=sets,
)
picture = st.container(border=True, horizontal_alignment="center", key="tree")
left, right = st.columns(2, gap="large")
with left:
    st.subheader("The leaves, as rules", anchor=False)
    leaf = choose_leaf(nodes, labels)
picture.graphviz_chart(tree_dot(nodes, labels, leaf["node_id"]))
with right:
    show_leaf(leaf, dataset, list(path_to(nodes, labels, leaf["node_id"])))
result_table("The trees, as a table", f"trees-{dataset}", scores)
result_table(
    "Their leaves, as a table",
    f"leaves-{dataset}",
    results.rows(
        "select * exclude (conditions) from studies.tree_leaves where dataset = $dataset",
        dataset=dataset,
    ),
)
