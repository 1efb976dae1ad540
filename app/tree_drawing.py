"""Draws a decision tree in Graphviz's language."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

import wording
from charts import BAD, GOOD, GREY
from results import Row

_LEVELS, _LEAVES_THAT_FIT = 3, 14


def tree_dot(nodes: Sequence[Row], labels: Mapping[str, str], leaf_id: int) -> str:
    """The tree, with the path to one leaf in bold. In a large one, other branches are folded."""
    by_id = {node["node_id"]: node for node in nodes}
    below: dict[int, set[int]] = {}
    for node_id, node in sorted(by_id.items(), reverse=True):
        is_leaf = node["is_leaf"]
        below[node_id] = {node_id} if is_leaf else below[node["left_id"]] | below[node["right_id"]]

    def statements(node_id: int, level: int) -> Iterator[str]:
        node, is_on_path = by_id[node_id], leaf_id in below[node_id]
        size = wording.count(node["size"])
        if node["is_leaf"]:
            verdict, colour = ("Bad", BAD) if node["predicts_bad"] else ("Good", GOOD)
            right = f", {node['precision']:.0%} right" if node["size"] else ""
            yield _box(node_id, f"{verdict}{right}\n{size}", colour, is_on_path)
        elif level >= _LEVELS and not is_on_path and len(below[0]) > _LEAVES_THAT_FIT:
            yield _box(node_id, f"{len(below[node_id])} more leaves\n{size}", GREY, False)
        else:
            yield _box(node_id, fill(labels[node["metric"]], 20), GREY, is_on_path)
            for child, is_upper in ((node["left_id"], True), (node["right_id"], False)):
                text = wording.bound(node["metric"], node["threshold"], is_upper=is_upper)
                width = 3 if leaf_id in below[child] else 1
                yield f'{node_id} -> {child} [label=" {text} " penwidth={width}]'
                yield from statements(child, level + 1)

    font = 'fontname="Helvetica" fontsize=11'
    return "\n".join(
        [
            'digraph { bgcolor="transparent" rankdir=LR nodesep=0.12 ranksep=0.15',
            f'node [shape=box style="rounded,filled" height=0.4 {font}]',
            f'edge [color="{GREY}" arrowhead=none {font}]',
            *statements(0, 0),
            "}",
        ]
    )


def _box(node_id: int, text: str, colour: str, is_on_path: bool) -> str:
    label = text.replace("\n", r"\n")
    width = 3 if is_on_path else 1
    return f'{node_id} [label="{label}" color="{colour}" fillcolor="{colour}30" penwidth={width}]'
