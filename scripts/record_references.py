"""Usage: record_references.py RSCRIPT > tests/data/references.json

Records what bctpy, networkx, vegan and bipartite give for random networks, so that the tests need
none of them. `make bench` installs them: run this with its Python, in build/bench-env, and its
Rscript, in build/bench-conda.
"""

import json
import subprocess
import sys
from typing import Any

import bct
import networkx as nx
import numpy as np

OF_WEB = """
suppressMessages(library(bipartite))
web <- as.matrix(read.table(file("stdin")))
set.seed(1)
whole <- all(web == round(web))
cat(sprintf("%.15g", c(H2fun(web, whole)[1], nestednodf(web, weighted = TRUE)$statistic[3],
                       computeModules(web)@likelihood)))
"""


def cells(matrix: Any) -> list[list[float]]:
    return [[int(u), int(v), matrix[u, v]] for u, v in np.argwhere(matrix)]


def symmetric(random: Any, nodes: int, density: float, least: int) -> Any:
    """Connected by a path, with weights in hundredths, of which the largest is 1."""
    is_linked = (random.random((nodes, nodes)) < density) | np.eye(nodes, k=1, dtype=bool)
    weights = random.integers(least, 100, (nodes, nodes))
    upper = np.triu(np.where(weights == 0, 1, weights) * is_linked, 1) / 100
    upper[0, 1] = 1
    return upper + upper.T


def searched(matrix: Any, objective: str) -> float:
    """The median of nine searches."""
    return float(
        np.median([bct.community_louvain(matrix, B=objective, seed=s)[1] for s in range(9)])
    )


def of_connectome(matrix: Any) -> dict[str, Any]:
    distances = bct.distance_wei(bct.invert(matrix))[0]
    clubs = bct.rich_club_wu(matrix)
    return {
        "weighted-clustering": bct.clustering_coef_wu(matrix).tolist(),
        "weighted-transitivity": bct.transitivity_wu(matrix),
        "weighted-path-length": bct.charpath(distances)[0],
        "weighted-efficiency": bct.efficiency_wei(matrix),
        "local-efficiency": bct.efficiency_bin(matrix, True).tolist(),
        "weighted-local-efficiency": bct.efficiency_wei(matrix, True).tolist(),
        "weighted-modularity": searched(matrix, "modularity"),
        **{f"weighted-rich-club/{k}": x for k, x in enumerate(clubs) if np.isfinite(x)},
    }


def of_signed(matrix: Any) -> dict[str, Any]:
    return {
        "weighted-clustering": [*nx.clustering(nx.Graph(matrix), weight="weight").values()],
        "weighted-modularity": searched(matrix, "negative_asym"),
        "by thirds": bct.modularity_und_sign(matrix, np.arange(len(matrix)) % 3, "sta")[1],
    }


def of_web(table: Any) -> dict[str, float]:
    text = "".join(" ".join(map(str, row)) + "\n" for row in table)
    printed = subprocess.check_output([sys.argv[1], "-e", OF_WEB], input=text, text=True)
    names = "h2", "weighted-nodf", "barber-modularity"
    return dict(zip(names, map(float, printed.split()), strict=True))


def main() -> None:
    random, records = np.random.default_rng(1), []
    for nodes, density in [(6, 0.5), (9, 1), (17, 0.6), (30, 0.2), (70, 0.04)]:
        for least, measure in [(1, of_connectome), (-60, of_signed)]:
            matrix = symmetric(random, nodes, density, least)
            records.append({"cells": cells(np.triu(matrix)), "values": measure(matrix)})
    for rows, columns, mean in [(5, 7, 6), (8, 8, 2), (14, 9, 1), (10, 24, 0.7), (6, 9, 3)]:
        table = random.poisson(mean * random.lognormal(-0.5, 1.2, (rows, columns))).astype(float)
        table *= random.integers(1, 99, table.shape) / 100 if rows == 6 else 1
        table = table[table.any(axis=1)][:, table.any(axis=0)].round(2)
        records.append({"table": table.tolist(), "values": of_web(table)})
    print("[", ",\n".join(json.dumps(r, separators=(",", ":")) for r in records), "]", sep="\n")


if __name__ == "__main__":
    main()
