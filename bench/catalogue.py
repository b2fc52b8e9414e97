"""What `survey` and `fields` leave out of the metrics, nulls and fits, by command and by Python."""

import csv
from collections.abc import Iterator
from functools import partial
from typing import Any

import bct
import fields
import igraph
import networkit
import networkx
import numpy as np
import survey
from cases import Case, Rivals, print_sorted
from fits import spectral_labels
from metrics import closed_walks, read
from scipy.stats import random_correlation
from timing import NETWORKS, SCRATCH, Row, best_time
from whole_test import STEPS, as_networkit, load

import nullnet


def by_igraph(task: Any, *arguments: object, **options: object) -> Rivals:
    return {"igraph": partial(task, *arguments, **options)}


def cheap_metrics(graph: Any) -> dict[str, Rivals]:
    pieces = by_igraph(graph.connected_components)
    lonely = by_igraph(lambda: graph.degree().count(0))
    return {
        "edges": by_igraph(graph.ecount),
        "isolated": lonely,
        "no-isolated": lonely,
        "giant": pieces,
        "connected": by_igraph(graph.is_connected),
        "degree-variance": by_igraph(lambda: np.var(graph.degree())),
        "triangles": by_igraph(graph.transitivity_undirected),
        "graphlets3": by_igraph(graph.transitivity_undirected),
    }


def costly_metrics(graph: Any) -> dict[str, Rivals]:
    matrix, same = graph.get_adjacency_sparse().astype(float), networkx.Graph(graph.get_edgelist())
    harmonic = by_igraph(graph.harmonic_centrality)
    walks: Rivals = {"SciPy": partial(closed_walks, matrix, 4)}
    return {
        "efficiency": harmonic,
        "closeness": harmonic,
        "betweenness": by_igraph(graph.betweenness),
        "small-world": by_igraph(graph.average_path_length),
        "rich-club": {"networkx": partial(networkx.rich_club_coefficient, same, False)},
        "graphlets4": by_igraph(graph.motifs_randesu, 4),
        "mobility": walks,
        "hom-density/C4": walks,
        "subgraphs/K4": by_igraph(graph.cliques, 4, 4),
        "induced/C4": by_igraph(graph.motifs_randesu, 4),
    }


def directed_metrics(graph: Any) -> dict[str, Rivals]:
    return {
        "reciprocity": by_igraph(graph.reciprocity),
        "triads": by_igraph(graph.triad_census),
        "motifs4": by_igraph(graph.motifs_randesu, 4),
    }


def two_mode_metrics(graph: Any, rows: int) -> dict[str, Rivals]:
    table = graph.get_adjacency_sparse()[:rows, rows:]
    overlaps: Rivals = {"(SciPy's product alone)": lambda: table @ table.T}
    return dict.fromkeys(("butterflies", "nodf", "c-score", "s2"), overlaps)


def weighted_metrics(graph: Any) -> dict[str, Rivals]:
    lengths = [1 / weight for weight in graph.es["weight"]]
    roots = graph.get_adjacency_sparse("weight").power(1 / 3)
    return {
        "weighted-clustering": {"SciPy": lambda: (roots @ roots).multiply(roots).sum(0)},
        "weighted-path-length": by_igraph(graph.average_path_length, weights=lengths),
    }


def attribute_rows(graph: Any, random: Any) -> Iterator[Row]:
    groups, sizes = random.integers(5, size=graph.vcount()), random.random(graph.vcount())
    table = SCRATCH / "attributes.csv"
    lines = (f"{node},g{groups[node]},{sizes[node]:.4f}\n" for node in range(graph.vcount()))
    table.write_text("node,group,size\n" + "".join(lines))
    mixing = partial(graph.assortativity_nominal, groups.tolist())
    case = Case("email-Enron", graph, {"attributes": table, "attribute": "group"})
    case.reading += best_time(lambda: list(csv.DictReader(table.read_text().splitlines())))
    modularity = by_igraph(graph.modularity, groups.tolist())
    yield from case.metric_rows({"attribute-assortativity": {"igraph": mixing}})
    yield from case.metric_rows({"modularity": modularity})
    shuffled = by_igraph(lambda: graph.assortativity_nominal(random.permutation(groups).tolist()))
    yield from case.null_rows("labels", shuffled, metrics="attribute-assortativity")
    case.reading_options["attribute"] = "size"
    numeric = by_igraph(graph.assortativity, sizes.tolist())
    yield from case.metric_rows({"numeric-assortativity": numeric})
    graph = graph.copy()
    graph.es["weight"] = weights = random.lognormal(size=graph.ecount()).round(3) + 0.001
    case, ends = Case("email-Enron", graph, case.reading_options), np.array(graph.get_edgelist()).T
    yield from case.metric_rows(
        {"weighted-numeric-assortativity": {"NumPy": lambda: np.cov(sizes[ends], aweights=weights)}}
    )
    case.reading_options["attribute"] = "group"
    modularity = by_igraph(graph.modularity, groups.tolist(), "weight")
    yield from case.metric_rows({"weighted-attribute-assortativity": modularity})


def weighted_rows(graph: Any, random: Any) -> Iterator[Row]:
    graph.es["weight"] = weights = random.lognormal(size=graph.ecount()).round(3) + 0.001
    case, matrix = Case("jazz", graph), graph.get_adjacency_sparse("weight").toarray()
    metrics = weighted_metrics(graph)
    yield from case.metric_rows(metrics)
    measure = metrics["weighted-clustering"]["SciPy"]
    shuffled: Rivals = {"NumPy + SciPy": lambda: (random.permutation(weights), measure())}
    yield from case.null_rows("weights", shuffled, metrics="weighted-clustering")
    strength: Rivals = {"bctpy": partial(bct.null_model_und_sign, matrix)}
    yield from case.null_rows("strength", strength, samples=99)


def spectrum_rows(random: Any) -> Iterator[Row]:
    matrix = np.corrcoef(random.normal(size=(100, 300)))
    case = Case("100 series", igraph.Graph.Full(100), {"density": 0.1})
    np.savetxt(case.path, matrix, "%.8f")
    values = np.linalg.eigvalsh(matrix)
    draw: Rivals = {"SciPy": partial(random_correlation.rvs, values, tol=1e-9)}
    yield from case.null_rows("spectrum", draw, samples=99)


def fit_rows(graph: Any) -> Iterator[Row]:
    """graph-tool, in the `fit` suite, is the only rival that fits a block model."""
    case, k = Case("CA-GrQc", graph), 10
    matrix, kit = graph.get_adjacency_sparse().astype(float), as_networkit(graph)
    spectral: Rivals = {"(SciPy's spectral stage)": partial(spectral_labels, matrix, k)}
    expand = networkit.community.LFM
    overlapping: Rivals = {"NetworKit": lambda: expand(kit, networkit.scd.LFMLocal(kit)).run()}
    yield from case.rows("fit blocks", spectral, "fit_blocks", k=k, method="regularised")
    yield from case.rows("fit graphon", spectral, "fit_graphon", k=k)
    yield from case.metric_rows({"block-evidence": spectral})
    table = SCRATCH / "attributes.csv"
    table.write_text("node,group\n" + "".join(f"{v},g{v % k}\n" for v in range(graph.vcount())))
    yield from case.rows("recovery", spectral, "measure", metrics="recovery", attributes=table)
    yield from case.rows("fit overlap", overlapping, "fit_overlap", k=k)


def all_rows() -> Iterator[Row]:
    random = np.random.default_rng(1)
    large, medium = load("email-Enron").graph, load("CA-GrQc").graph
    yield from Case("email-Enron", large).metric_rows(cheap_metrics(large))
    yield from attribute_rows(large, random)
    yield from Case("CA-GrQc", medium).metric_rows(costly_metrics(medium))
    yield from fit_rows(medium)
    arcs = read(NETWORKS / "celegansneural.gml", directed=True)
    case, moving = Case("C. elegans", arcs, {"directed": True}), arcs.copy()
    yield from case.metric_rows(directed_metrics(arcs))
    switching = partial(moving.rewire, STEPS * arcs.ecount())
    yield from case.null_rows("reciprocity", {"(igraph's plain switching)": switching})
    table = igraph.Graph.Random_Bipartite(1000, 2000, m=40_000)
    case = Case("1,000 by 2,000", table, {"bipartite": True})
    yield from case.metric_rows(two_mode_metrics(table, 1000))
    yield from weighted_rows(load("jazz").graph, random)
    yield from spectrum_rows(random)


def run() -> None:
    rows, small = list(all_rows()), igraph.Graph.Famous("Zachary")
    print_sorted("The other metrics, nulls and fits", rows)
    timed = [row.case.split(",")[0] for row in rows] + [f"null {n}" for n in survey.nulls(small)]
    for metrics in (survey.linear_metrics, survey.slower_metrics, survey.distance_metrics):
        timed += metrics(small)
    timed += fields.METRICS.split() + [f"null {name}" for name in fields.NULLS.split()]
    timed += ["nbs", "graph-correlation", "null groups", "null relabel"]  # in `cohorts`
    timed += ["set-component", "proximity", "shared", "null matched"]  # in `sets`
    every = {*nullnet.METRICS, *(f"null {name}" for name in nullnet.NULLS)}
    print(f"\nNot timed: {', '.join(every - {name.split('/')[0] for name in timed}) or 'none'}.")
