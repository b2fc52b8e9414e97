"""Coordinates, forbidden pairs and series, given as objects."""

from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest

import nullnet

GRAPH = nx.relabel_nodes(nx.random_geometric_graph(30, 0.35, seed=1), lambda node: f"n{29 - node}")
PLACES = dict(GRAPH.nodes(data="pos"))
SERIES = np.random.default_rng(1).normal(size=(80, 12))


def results(source, **options):
    return nullnet.test(source, samples=99, seed=1, **options).results


def test_coordinates_in_any_form(tmp_path):
    frame = pd.DataFrame.from_dict(PLACES, "index", columns=["x", "y"]).iloc[::-1]
    frame.to_csv(tmp_path / "places.csv")
    expected = results(GRAPH, null="space", coordinates=PLACES)
    for given in (frame, np.array([*PLACES.values()]), tmp_path / "places.csv"):
        assert results(GRAPH, null="space", coordinates=given) == expected


def test_forbidden_pairs_in_any_form():
    pairs = [*nx.non_edges(GRAPH)][:100]
    expected = results(GRAPH, forbid=pairs)
    assert expected != results(GRAPH)
    for given in (nx.Graph(pairs), pd.DataFrame(pairs, columns=["source", "target"])):
        assert results(GRAPH, forbid=given) == expected
    for sample in nullnet.sample(GRAPH, samples=5, forbid=pairs):
        assert not any(sample.has_edge(*pair) for pair in pairs)


def test_series_are_their_correlations():
    options = {"metrics": "clustering", "density": 0.3}
    expected = nullnet.measure(np.corrcoef(SERIES.T), **options)
    for given in (SERIES, pd.DataFrame(SERIES, columns=[*"abcdefghijkl"])):
        assert nullnet.measure(given, series=True, **options) == pytest.approx(expected)


@pytest.mark.parametrize(
    ("source", "options"),
    [
        (SERIES, {"series": True, "density": [0.2, 0.3]}),
        (GRAPH, {"null": "space", "coordinates": PLACES}),
        (GRAPH, {"forbid": nx.Graph([*nx.non_edges(GRAPH)][:100])}),
    ],
)
def test_other_processes_give_the_same(source, options):
    with ProcessPoolExecutor(2) as pool:
        assert results(source, executor=pool, **options) == results(source, **options)
