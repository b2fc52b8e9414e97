"""A row for each pair, the backbone, and projections."""

import io
import itertools
import pickle
import resource
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import DATA, needs_data, run, run_limited

import nullnet


def table(seed, rows=30, columns=40, fill=0.2):
    cells = np.random.default_rng(seed).random((rows, columns)) < fill
    return pd.DataFrame(
        cells * 1, [f"r{i}" for i in range(rows)], [f"c{i}" for i in range(columns)]
    )


def with_twins(cells):
    cells.iloc[:2] = np.arange(cells.shape[1]) < 14
    return cells


def values_in(graph, metric, **options):
    columns = nullnet.measure(graph, metric, per_pair=True, **options).columns
    return dict(
        zip(zip(columns["node"], columns["other"], strict=True), columns["value"], strict=True)
    )


@pytest.mark.parametrize("cpu", ["portable", "auto"])
@pytest.mark.parametrize("shape", [(30, 40, 0.6), (20, 100, 0.6), (20, 300, 0.5), (60, 200, 0.02)])
def test_shared_and_projections_are_the_matrix_product(shape, cpu):
    cells = table(1, *shape)
    for mode, product in {"rows": cells @ cells.T, "columns": cells.T @ cells}.items():
        expected = {pair: product.loc[pair] for pair in itertools.combinations(product, 2)}
        assert values_in(cells, "shared", cpu=cpu, transpose=mode == "columns") == expected
        assert values_in(cells, "weight", project=mode) == expected


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("edges", [40, 300])
def test_pairs_of_one_mode(directed, edges):
    graph = nx.gnm_random_graph(30, edges, 1, directed)
    nx.set_edge_attributes(graph, {(u, v): u + v / 7 + 1 for u, v in graph.edges}, "weight")
    assert values_in(graph, "shared") == {
        (str(u), str(v)): len({*graph[u]} & {*graph[v]})
        for u, v in itertools.combinations(graph, 2)
    }
    pairs = (itertools.permutations if directed else itertools.combinations)(graph, 2)
    assert values_in(graph, "weight") == {
        (str(u), str(v)): graph[u][v]["weight"] if v in graph[u] else 0 for u, v in pairs
    }


@pytest.mark.parametrize("cpu", ["portable", "auto"])
@pytest.mark.parametrize(("metric", "null"), [("shared", "degree"), ("weight", "margins")])
def test_tallies_agree_with_rows_that_keep_every_value(metric, null, cpu):
    cells = table(2, 50) * (1 + table(3, 50))
    everything = nullnet.test(cells, metric, null, 199, 1, per_pair=True, cpu=cpu)
    names = [*everything][::97]
    named = nullnet.test(cells, names, null, 199, 1, per_pair=True)
    for name, key in itertools.product(
        names, ["observed", "mean", "sd", "p_high", "p_low", "p_abs"]
    ):
        assert getattr(everything[name], key) == pytest.approx(getattr(named[name], key))


@pytest.mark.parametrize("correction", ["max", "fdr"])
def test_threads_shards_and_resuming_give_the_same_rows(tmp_path, correction):
    options = {"per_pair": True, "seed": 1, "correction": correction}
    cells, path = with_twins(table(4)), tmp_path / "run.json"
    whole = nullnet.test(cells, samples=499, threads=1, **options)
    assert whole["shared/r0/r1"].verdict == "significantly high"
    assert nullnet.test(cells, samples=499, threads=2, **options) == whole
    assert pickle.loads(pickle.dumps(whole)) == whole
    with ThreadPoolExecutor(2) as pool:
        assert nullnet.test(cells, samples=499, executor=pool, shards=3, **options) == whole
    nullnet.test(cells, samples=399, save=path, **options)
    assert nullnet.test(cells, samples=499, resume=path) == whole


def test_the_csv_holds_every_pair_of_every_null():
    cells = table(5, 100)
    printed = run(
        "test",
        "-",
        "--per-pair",
        "--null",
        "degree,gnm",
        "--samples",
        39,
        "--seed",
        1,
        "--csv",
        text=cells.to_csv(),
    )
    expected = nullnet.test(cells, None, "degree,gnm", 39, 1, per_pair=True).to_pandas()
    for key in ("null", "metric", "node", "other", "p_adjusted"):
        assert pd.read_csv(io.StringIO(printed.stdout))[key].tolist() == expected[key].tolist()


def test_the_backbone_is_the_high_pairs_and_the_report_draws_it(tmp_path):
    result = nullnet.test(with_twins(table(4)), backbone=tmp_path / "backbone.csv", seed=1)
    assert (tmp_path / "backbone.csv").read_text() == "source,target,weight\nr0,r1,14\n"
    assert "r0" in result.figures["backbone"]
    result.save(tmp_path / "run.json")
    run("report", tmp_path / "run.json", "--backbone", tmp_path / "again.csv")
    assert (tmp_path / "again.csv").read_text() == (tmp_path / "backbone.csv").read_text()


def test_the_backbone_spares_the_input(tmp_path):
    table(1).to_csv(tmp_path / "web.csv")
    assert (
        "--force"
        in run("test", tmp_path / "web.csv", "--backbone", tmp_path / "web.csv", status=2).stderr
    )


def test_a_pair_that_is_absent_can_be_low():
    cells = table(6, 20, 60, 0.4)
    cells.iloc[0], cells.iloc[1] = np.arange(60) < 30, np.arange(60) >= 30
    row = nullnet.test(cells, per_pair=True, seed=1)["shared/r0/r1"]
    assert (row.observed, row.verdict) == (0, "significantly low")


@pytest.mark.parametrize("options", [{}, {"threshold": 2}, {"threshold": 2, "giant": True}])
def test_each_sample_is_projected_as_the_data_is(options):
    cells = table(7, 25, 30, 0.12)
    row = nullnet.test(cells, "edges", None, 20, 1, project="columns", steps=5, **options)["edges"]
    drawn = [cells, *nullnet.sample(cells, None, 20, 1, steps=5)]
    expected = []
    for own in drawn:
        graph = nx.from_numpy_array(np.triu(own.T @ own, 1) >= options.get("threshold", 1))
        nodes = max(nx.connected_components(graph), key=len) if "giant" in options else graph
        expected.append(graph.subgraph(nodes).number_of_edges())
    assert [row.observed, *row.values] == expected


def test_only_two_modes_can_be_projected():
    assert (
        "--bipartite"
        in run("measure", "-", "--project", "rows", text="a b\nb c\nc a\n", status=1).stderr
    )


@pytest.mark.release_only
def test_two_million_pairs_fit_in_500_megabytes_and_more_are_refused(tmp_path):
    table(8, 2001, 30, 0.3).to_csv(tmp_path / "web.csv")
    options = "--per-pair", "--samples", 9, "--threads", 2
    done = run_limited(resource.RLIMIT_DATA, 500 << 20, "test", tmp_path / "web.csv", *options)
    assert "Of 2001000 pairs" in done.stdout
    ring = "".join(f"{u} {u + 1}\n" for u in range(400000))
    assert "too many pairs" in run("test", "-", "--per-pair", text=ring, status=1).stderr


@needs_data
def test_pairs_of_pollinators():
    result = nullnet.test(DATA / "networks" / "M_PL_001.csv", per_pair=True, samples=4999, seed=1)
    assert (result.columns["p_high"] <= 0.05).sum() == pytest.approx(97, abs=6)
