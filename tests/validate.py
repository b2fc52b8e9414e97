"""Usage: validate.py [NULL...]

Prints the table of docs/validation.md, and fails if a p-value is not valid.

For each null and sampler, a graph is drawn from the null and then tested against it. A planted
effect is then tested in the same way.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace

import numpy as np
from scipy.stats import binom

import nullnet

REPETITIONS, PLANTED, SAMPLES, ALPHA = 1000, 100, 39, 0.05
# These are fitted afresh to each graph, so their p is approximate, and is shown but not checked.
FITTED = ("chung-lu", "blocks, fitted", "graphon, fitted")
LEVEL = 0.001  # of the check on each count of rejections


def cliques(size, count, kind=""):
    """A ring of cliques, with heavy edges inside them and an attribute that follows them."""
    inside = [
        (size * c + u, size * c + v) for c in range(count) for v in range(size) for u in range(v)
    ]
    ring = [(size * c, (size * c + size + 1) % (size * count)) for c in range(count)]
    edges = (
        inside + ring * (count > 2) + [edge[::-1] for edge in inside[::3]] * (kind == "directed")
    )
    return nullnet.Graph(
        range(size * count),
        np.array(edges),
        weights=np.linspace(9, 1, len(edges)) ** 3 if kind == "weighted" else None,
        directed=kind == "directed",
        attributes={"group": [v // size % 3 for v in range(size * count)]},
    )


PLAIN, TINY = cliques(4, 9), cliques(4, 2)
SPARSE = cliques(3, 8)
TWO_MODE = nullnet.read(np.kron(np.eye(4, dtype=int), np.ones((3, 4), int)), bipartite=True)
PAIRS = nullnet.read(np.array([[0, 1], [2, 3], [4, 5], [5, 6], [6, 4], [6, 7]]))
CASES = {
    **{name: (PLAIN, "clustering", {"null": name}) for name in ("gnm", "gnp", "chung-lu", "pa")},
    "degree": (PLAIN, "clustering", {}),
    "degree, directed": (cliques(4, 9, "directed"), "clustering", {}),
    "degree, two-mode": (TWO_MODE, "butterflies", {}),
    **{
        f"degree, {name}": (SPARSE, "assortativity", {"sampler": name})
        for name in ("curveball", "mobility", "restart", "importance")
    },
    "degree, exact": (PAIRS, "assortativity", {"sampler": "exact"}),
    **{
        name: (PLAIN, "clustering", {"null": name})
        for name in ("connected", "joint-degree", "configuration")
    },
    "reciprocity": (cliques(4, 9, "directed"), "clustering", {"null": "reciprocity"}),
    **{
        name: (cliques(4, 9, "weighted"), "weighted-clustering", {"null": name})
        for name in ("weights", "strength")
    },
    "labels": (PLAIN, "attribute-assortativity", {"null": "labels", "attribute": "group"}),
    "blocks, given": (PLAIN, "clustering", {"null": "blocks", "attribute": "group"}),
    "blocks, fitted": (cliques(4, 20), "clustering", {"null": "blocks", "k": 2, "steps": 10}),
    "graphon, fitted": (cliques(4, 20), "clustering", {"null": "graphon", "k": 2, "steps": 10}),
}


def p_values(graph, metric, options, seed):
    row = nullnet.test(graph, [metric], samples=SAMPLES, seed=seed, threads=1, **options)[metric]
    return row.p_high or 1, row.p_low or 1


def validate(name):
    graph, metric, options = CASES[name]
    # Data must be uniform, which importance samples are not.
    drawing = {"sampler": "restart"} if "sampler" in options else options
    rejections = np.zeros(2, int)
    for seed in range(REPETITIONS):
        drawn = next(nullnet.sample(graph, seed=10**6 + seed, threads=1, **drawing))
        rejections += np.less_equal(
            p_values(replace(drawn, is_multigraph=False), metric, options, seed), ALPHA
        )
    graph = TINY if name.endswith("exact") else graph
    metric = "clustering" if metric == "assortativity" else metric
    found = sum(p_values(graph, metric, options, seed)[0] <= ALPHA for seed in range(PLANTED))
    return rejections, found


def main():
    most = binom.ppf(1 - LEVEL, REPETITIONS, ALPHA)
    print("| Null | Metric | High | Low | Planted effect found |\n|---|---|--:|--:|--:|")
    failures = []
    with ProcessPoolExecutor() as pool:
        names = sys.argv[1:] or list(CASES)
        for name, (rejections, found) in zip(names, pool.map(validate, names), strict=True):
            high, low = 100 * rejections / REPETITIONS
            print(
                f"| {name} | {CASES[name][1]} | {high:.1f}% | {low:.1f}% | {found / PLANTED:.0%} |",
                flush=True,
            )
            failures += [name] * int(
                (rejections.max() > most and name not in FITTED) or found < 0.8 * PLANTED
            )
    sys.exit(f"failed: {', '.join(failures)}" if failures else 0)


if __name__ == "__main__":
    main()
