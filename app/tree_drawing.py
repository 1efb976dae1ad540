"""Draws the top of a decision tree in Graphviz's language, and spells out the path to a leaf."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import fill

import wording
from charts import BAD, GOOD, GREY
from results import Row

# More levels than this would not fit a page at a size that can be read.
_LEVELS = 4


def tree_dot(nodes: Sequence[Row], labels: Mapping[str, str], leaf_id: int) -> str:
    """The tree's first levels, with the way to one leaf in bold. Deeper branches are folded."""
    by_id, below = _index(nodes)

    def statements(node_id: int, level: int) -> Iterator[str]:
        node, is_on_path = by_id[node_id], leaf_id in below[node_id]
        size = wording.count(node["size"])
        if node["is_leaf"]:
            colour = BAD if node["predicts_bad"] else GOOD
            yield _box(node_id, f"{_verdict(node)}\n{size}", colour, is_on_path)
        elif level == _LEVELS:
            yield _box(node_id, f"{len(below[node_id])} more leaves\n{size}", GREY, is_on_path)
        else:
            yield _box(node_id, fill(labels[node["metric"]], 16), GREY, is_on_path)
            for child, is_upper in ((node["left_id"], True), (node["right_id"], False)):
                text = wording.bound(node["metric"], node["threshold"], is_upper=is_upper)
                width = 3 if leaf_id in below[child] else 1
                yield f'{node_id} -> {child} [label=" {text} " penwidth={width}]'
                yield from statements(child, level + 1)

    font = 'fontname="Helvetica" fontsize=9'
    return "\n".join(
        [
            'digraph { bgcolor="transparent" rankdir=LR nodesep=0.08 ranksep=0.1',
            f'node [shape=box style="rounded,filled" height=0.3 margin="0.07,0.04" {font}]',
            f'edge [color="{GREY}" arrowhead=none {font}]',
            *statements(0, 0),
            "}",
        ]
    )


def path_to(
    nodes: Sequence[Row], labels: Mapping[str, str], leaf_id: int
) -> Iterator[tuple[str, str]]:
    """Each test from the root to a leaf, and where its other answer leads."""
    by_id, below = _index(nodes)
    node = by_id[0]
    while not node["is_leaf"]:
        sides = [by_id[node["left_id"]], by_id[node["right_id"]]]
        is_upper = leaf_id in below[node["left_id"]]
        taken, other = sides if is_upper else sides[::-1]
        metric = node["metric"]
        [condition] = [each for each in taken["conditions"] if each["metric"] == metric]
        step = condition | {"lower_bound" if is_upper else "upper_bound": None}
        rest = _verdict(other) if other["is_leaf"] else f"{len(below[other['node_id']])} leaves"
        yield (
            wording.rule([step], labels),
            f"{wording.count(taken['size'])} go this way. The other {other['size']:,}: {rest}.",
        )
        node = taken


def _index(nodes: Sequence[Row]) -> tuple[dict[int, Row], dict[int, set[int]]]:
    """The nodes by their ids, and the leaves below each."""
    by_id = {node["node_id"]: node for node in nodes}
    below: dict[int, set[int]] = {}
    for node_id, node in sorted(by_id.items(), reverse=True):
        is_leaf = node["is_leaf"]
        below[node_id] = {node_id} if is_leaf else below[node["left_id"]] | below[node["right_id"]]
    return by_id, below


def _verdict(leaf: Row) -> str:
    right = f", {leaf['precision']:.0%} right" if leaf["size"] else ""
    return f"{'Bad' if leaf['predicts_bad'] else 'Good'}{right}"


def _box(node_id: int, text: str, colour: str, is_on_path: bool) -> str:
    label = text.replace("\n", r"\n")
    width = 3 if is_on_path else 1
    return f'{node_id} [label="{label}" color="{colour}" fillcolor="{colour}30" penwidth={width}]'
