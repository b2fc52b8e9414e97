"""Metrics computed straight from their definitions, on an adjacency matrix."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations

import networkx as nx
import numpy as np

GRAPHLETS = {
    (1, 1, 2): "graphlets3/path",
    (2, 2, 2): "graphlets3/triangle",
    (1, 1, 2, 2): "graphlets4/path",
    (1, 1, 1, 3): "graphlets4/star",
    (2, 2, 2, 2): "graphlets4/cycle",
    (1, 2, 2, 3): "graphlets4/paw",
    (2, 2, 3, 3): "graphlets4/diamond",
    (3, 3, 3, 3): "graphlets4/clique",
}
MOTIF_NAMES = {
    14: "out-star",
    204: "bi-fan",
    328: "chain",
    904: "bi-parallel",
    2184: "in-star",
    4740: "feedback-loop",
    31710: "clique",
}


def share(part, whole):
    return part / whole if whole else None


def parts(matrix, size):
    return (matrix[np.ix_(nodes, nodes)] for nodes in combinations(range(len(matrix)), size))


def graphlets(matrix, size):
    found = Counter(tuple(sorted(part.sum(0))) for part in parts(matrix, size))
    return {name: found[degrees] for degrees, name in GRAPHLETS.items() if len(degrees) == size}


@cache
def motif_name(arcs):
    if len(graph := nx.Graph(arcs)) < 4 or not nx.is_connected(graph):
        return None
    number = min(sum(1 << (4 * p[u] + p[v]) for u, v in arcs) for p in permutations(range(4)))
    return "motifs4/" + MOTIF_NAMES.get(number, f"id{number}")


def motifs4(matrix):
    names = (motif_name(tuple(map(tuple, np.argwhere(part).tolist()))) for part in parts(matrix, 4))
    return Counter(name for name in names if name)


def triads(matrix):
    found = Counter(nx.triad_type(nx.DiGraph(part)) for part in parts(matrix, 3))
    return {f"triads/{name}": found[name] for name in nx.algorithms.triads.TRIAD_NAMES}


def distances_and_path_counts(matrix):
    nodes = len(matrix)
    distances, counts, walks = np.where(np.eye(nodes), 0, np.inf), np.eye(nodes), np.eye(nodes)
    for length in range(1, nodes):
        walks = walks @ matrix
        new = np.isinf(distances) & (walks > 0)
        distances[new], counts[new] = length, walks[new]
    return distances, counts


def per_node(matrix, directed):
    nodes, both = len(matrix), matrix + matrix.T
    distances, counts = distances_and_path_counts(matrix)
    possible = 2 * (both.sum(0) * (both.sum(0) - 1) - 2 * np.diag(matrix @ matrix))
    betweenness = [
        sum(
            counts[s, v] * counts[v, t] / counts[s, t]
            for s, t in permutations(set(range(nodes)) - {v}, 2)
            if counts[s, t] and distances[s, v] + distances[v, t] == distances[s, t]
        )
        for v in range(nodes)
    ]
    cores, ties = np.zeros(nodes), both if directed else matrix
    for k in range(1, 2 * nodes):
        alive = np.ones(nodes, dtype=int)
        for _ in range(nodes):
            alive = alive * (ties @ alive >= k)
        cores += alive
    return {
        "clustering": np.diag(both @ both @ both) / np.maximum(possible, 1),
        "closeness": (1 / (distances + np.diag([np.inf] * nodes))).sum(0) / (nodes - 1),
        "betweenness": np.array(betweenness) / (1 if directed else 2),
        "k-core": cores,
    }


def perron_root(matrix):
    """Within a strong component the root is simple, so LAPACK finds it accurately."""
    components = map(list, nx.strongly_connected_components(nx.DiGraph(matrix)))
    return max(max(np.linalg.eigvals(matrix[np.ix_(c, c)]).real) for c in components)


def of_any_graph(matrix, directed, rows=0):
    nodes, by_node = len(matrix), per_node(matrix, directed)
    degrees = (matrix + matrix.T).sum(0) if directed else matrix.sum(0)
    distances = distances_and_path_counts(matrix)[0]
    reached = distances[np.isfinite(distances) & (distances > 0)]
    between = by_node["betweenness"]
    values = {
        "path-length": share(reached.sum(), len(reached)),
        "diameter": max(reached, default=None),
        "efficiency": by_node["closeness"].mean(),
        "betweenness": between.mean(),
        "betweenness-centralisation": share(
            (between.max() - between).sum(), (nodes - 1) ** 2 * (nodes - 2) / (1 if directed else 2)
        ),
        "k-core": by_node["k-core"].max(),
        "degree-variance": degrees.var(),
        "eigenvalue": perron_root(matrix),
    }
    for degree in range(degrees.max()):
        club = np.flatnonzero(degrees > degree)
        first = (club < rows).sum()
        pairs = 2 * first * (len(club) - first) if rows else len(club) * (len(club) - 1)
        if pairs:
            values[f"rich-club/{degree}"] = matrix[np.ix_(club, club)].sum() / pairs
    if not rows:
        paths = (matrix @ matrix) * (1 - np.eye(nodes))
        values["clustering"] = by_node["clustering"].mean()
        values["transitivity"] = share((paths * matrix).sum(), paths.sum())
    return values


def of_table(table):
    def nested(lines):
        pairs = permutations(lines, 2)
        return sum(a @ b / b.sum() for a, b in pairs if a.sum() > b.sum() > 0)

    rows, columns = table.shape
    pairs = list(combinations(table, 2))
    return {
        "nodf": share(
            200 * (nested(table) + nested(table.T)), rows**2 - rows + columns**2 - columns
        ),
        "c-score": share(sum((a.sum() - a @ b) * (b.sum() - a @ b) for a, b in pairs), len(pairs)),
        "s2": share(sum((a @ b) ** 2 for a, b in pairs), len(pairs)),
        "butterflies": sum((a @ b) * (a @ b - 1) // 2 for a, b in pairs),
    }


def modularity(matrix, labels):
    same = np.equal.outer(labels, labels)
    expected = np.outer(matrix.sum(1), matrix.sum(0)) / matrix.sum()
    return ((matrix - expected) * same).sum() / matrix.sum()


def partitions(nodes):
    if nodes == 0:
        return [[]]
    return [p + [g] for p in partitions(nodes - 1) for g in range(max(p, default=-1) + 2)]
