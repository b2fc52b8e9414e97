"""Tests node by node: the max statistic, and running totals in place of every value."""

import csv
import io
import json

import networkx as nx
import numpy as np
import pytest
from harness import EXAMPLE, ROOT, lines_of, run, run_json
from pytest import approx
from scipy.stats import binom

PER_NODE = ("--per-node", "--metric", "clustering", "--seed", 1)
# With the example's 49 nodes, this is past the limit on values that are kept.
TOO_MANY = 90000


def rows_in(*arguments, text=None):
    return list(csv.DictReader(io.StringIO(run(*arguments, "--csv", text=text).stdout)))


def draws_in(path):
    return json.loads(path.read_text())["draws"][0]


@pytest.mark.parametrize("metric", ["clustering", "triangles"])
def test_a_few_nodes_are_found_among_many(metric):
    graph = nx.barabasi_albert_graph(6000, 3, seed=1)
    graph.add_edges_from(nx.complete_graph(range(3000, 3007)).edges)
    options = ("--per-node", "--metric", metric, "--samples", 99, "--seed", 1)
    rows = rows_in("test", "-", *options, text=lines_of(graph))
    found = {int(row["node"]) for row in rows if row["verdict"].startswith("significantly")}
    assert found == set(range(3000, 3007))


@pytest.mark.release_only
@pytest.mark.parametrize("options", [("--null", "gnm"), ("--null", "gnm", "--giant"), ()])
def test_any_false_finding_is_as_rare_as_alpha(options, tmp_path):
    runs, alpha = 200, 0.2
    paths = [tmp_path / f"{seed}.gml" for seed in range(runs)]
    found = 0
    for seed, path in enumerate(paths):
        nx.write_gml(nx.gnm_random_graph(60, 45 if "--giant" in options else 150, seed), path)
        asked = ("--metric", "closeness" if "--giant" in options else "clustering", "--per-node")
        rows = rows_in(
            "test", path, *asked, *options, "--samples", 49, "--alpha", alpha, "--seed", seed
        )
        found += any(row["verdict"].startswith("significantly") for row in rows)
    assert 0 < found <= binom.ppf(0.999, runs, alpha)


def test_the_corrected_p_is_the_share_of_samples_with_a_larger_extreme(tmp_path):
    saved = tmp_path / "run.json"
    rows = run_json("test", EXAMPLE, *PER_NODE, "--tail", "high", "--save", saved)["results"]
    draws = draws_in(saved)
    largest = np.array(draws["extremes"][0])
    for row, score in zip(rows, draws["scores"], strict=True):
        if row["verdict"] != "same in every sample":
            share = (1 + np.sum(largest >= score - 1e-9)) / 1000
            assert row["p_adjusted"] == approx(max(share, row["p"]))


@pytest.fixture(scope="module")
def streamed(tmp_path_factory):
    path = tmp_path_factory.mktemp("streamed") / "run.json"
    options = (*PER_NODE, "--null", "gnm", "--samples", TOO_MANY)
    return options, run_json("test", EXAMPLE, *options, "--save", path), path


def test_running_totals_give_what_every_value_gives(streamed):
    _, result, path = streamed
    assert draws_in(path)["values"] is None
    picked = ("--per-node", "--metric", "clustering/AL,clustering/ME,clustering/TN", "--seed", 1)
    kept = run_json("test", EXAMPLE, *picked, "--null", "gnm", "--samples", TOO_MANY)["results"]
    rows = {row["metric"]: row for row in result["results"]}
    for twin in kept:
        row = rows[twin["metric"]]
        assert row["interval_low"] is None and twin["interval_low"] is not None
        for key in ("mean", "sd", "z", "p", "p_high", "p_low", "p_abs", "samples"):
            assert row[key] == approx(twin[key], rel=1e-10)


def test_a_streamed_run_is_the_same_however_it_is_drawn(streamed, tmp_path):
    options, whole, path = streamed
    assert run_json("report", path) == whole
    shards = [tmp_path / f"{i}.json" for i in (1, 2, 3)]
    for i, shard in enumerate(shards, 1):
        run("test", EXAMPLE, *options, "--threads", i, "--shard", f"{i}/3", "--save", shard)
    assert run_json("merge", *reversed(shards)) == whole
    short = tmp_path / "short.json"
    run("test", EXAMPLE, *options, "--samples", 99, "--save", short)
    assert draws_in(short)["totals"] is None
    run("test", EXAMPLE, "--resume", short, "--samples", TOO_MANY - 1000)
    assert run_json("test", EXAMPLE, "--resume", short, "--samples", TOO_MANY) == whole


def test_a_streamed_run_can_stop_early_and_be_shown(tmp_path):
    edges = lines_of(nx.gnm_random_graph(50, 300, seed=1))
    options = (*PER_NODE, "--samples", TOO_MANY, "--stop-early", "--null", "gnm,degree")
    printed = run("test", "-", *options, "--report", tmp_path / "page.html", text=edges).stdout
    assert "stopped early" in printed and "too many to keep" in printed
    assert "nan" not in (tmp_path / "page.html").read_text()


@pytest.mark.parametrize(
    "path", sorted((ROOT / "tests/data").glob("runs-v2/*.json")), ids=lambda p: p.stem
)
def test_runs_of_format_2_open(path):
    assert rows_in("report", path) == list(csv.DictReader(path.with_suffix(".csv").open()))


def test_the_other_correction_needs_nodes():
    assert "--per-node" in run("test", EXAMPLE, "--correction", "fdr", status=2).stderr
