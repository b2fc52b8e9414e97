"""Planted models, drawn without nullnet, and how well a fit recovers them."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import normalized_mutual_info_score


def write_blocks(
    path: Path, nodes: int, k: int, degree: float, mixing: float, seed: int = 1
) -> Any:
    """Blocks of unequal sizes, with degrees that fall off as d^-2.5 and a share `mixing` of edges
    between blocks. Returns each node's block."""
    random = np.random.default_rng(seed)
    shares = random.uniform(1, 3, k)
    blocks = np.sort(random.choice(k, nodes, p=shares / shares.sum()))
    weights = np.minimum(1 + random.pareto(1.5, nodes), nodes**0.5)
    bounds = np.concatenate([[0], np.cumsum(weights)])
    edges = int(nodes * degree / 2)
    tails = np.searchsorted(bounds, random.uniform(0, bounds[-1], edges)) - 1
    low, high = (bounds[np.searchsorted(blocks, blocks[tails], side)] for side in ("left", "right"))
    outside = random.uniform(0, bounds[-1] - (high - low))
    outside += (outside >= low) * (high - low)
    places = np.where(random.random(edges) < mixing, outside, random.uniform(low, high))
    pairs = np.sort(np.column_stack([tails, np.searchsorted(bounds, places) - 1]), axis=1)
    keys = np.unique(pairs[pairs[:, 0] != pairs[:, 1]] @ [nodes, 1])
    names = random.permutation(nodes)
    np.savetxt(path, names[np.column_stack(np.divmod(keys, nodes))], "%d")
    return blocks[np.argsort(names)]


def nmi(labels: Mapping[str, int], blocks: Any) -> float:
    return float(
        normalized_mutual_info_score(blocks[list(map(int, labels))], list(labels.values()))
    )


def mean_jaccard(planted: Sequence[set[str]], found: Sequence[set[str]]) -> float:
    """Each community's best match on the other side, averaged both ways."""
    scores = np.array([[len(a & b) / len(a | b) for b in found or [set()]] for a in planted])
    return float(scores.max(0).mean() + scores.max(1).mean()) / 2
