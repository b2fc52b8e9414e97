"""Two groups of networks: differences of means, nbs, and the table of groups."""

import itertools
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import by_metric, run, run_json
from scipy.stats import chisquare, ttest_ind, ttest_rel

import nullnet


def cohort(seed, count, nodes=20, effect=0):
    """The first half has the effect among its first five nodes."""
    stack = np.random.default_rng(seed).normal(5, 1, (count, nodes, nodes))
    stack[: count // 2, :5, :5] += effect
    stack = np.triu(stack, 1)
    return stack + stack.transpose(0, 2, 1)


def halves(count):
    return ["ill"] * (count // 2) + ["well"] * (count - count // 2)


def components_of(first, second, threshold, paired=False):
    with np.errstate(all="ignore"):
        t = np.nan_to_num((ttest_rel if paired else ttest_ind)(first, second).statistic)
    graph = nx.from_numpy_array(t * (abs(t) > threshold))
    pieces = [graph.subgraph(nodes) for nodes in nx.connected_components(graph) if len(nodes) > 1]
    return sorted(pieces, key=lambda piece: -piece.number_of_edges())


@pytest.mark.filterwarnings("ignore:Precision loss")
@pytest.mark.parametrize("cpu", ["portable", "auto"])
@pytest.mark.parametrize(
    ("sizes", "paired"), [((12, 12), False), ((15, 7), False), ((11, 11), True)]
)
def test_nbs_finds_the_components_of_its_twin(sizes, paired, cpu):
    stack = cohort(1, sum(sizes), 40, 1.5)
    stack *= stack > 3.5
    first, second = stack[: sizes[0]], stack[sizes[0] :]
    subjects = [*range(11)] * 2 if paired else None
    result = nullnet.contrast(first, second, t=2.4, subjects=subjects, seed=1, cpu=cpu)
    expected = components_of(first, second, 2.4, paired)
    assert [row.observed for row in result.values()] == [own.number_of_edges() for own in expected]
    found = {(int(u), int(v)): t for u, v, t in result.components["nbs/1"]}
    assert found == pytest.approx(
        {(min(u, v), max(u, v)): t for u, v, t in expected[0].edges(data="weight")}, rel=1e-4
    )
    assert all(row.p == row.p_high == row.p_adjusted for row in result.values())


@pytest.mark.filterwarnings("ignore:Precision loss")
@pytest.mark.parametrize("paired", [False, True])
def test_few_subjects_get_the_exact_p(paired):
    stack, subjects = cohort(2, 10, 12, 1), [*range(5)] * 2 if paired else None
    if paired:
        firsts = [
            [i + 5 * flip for i, flip in enumerate(flips)]
            for flips in itertools.product((0, 1), repeat=5)
        ]
        splits = [(own, [(i + 5) % 10 for i in own]) for own in firsts]
    else:
        splits = [
            ([*own], [i for i in range(10) if i not in own])
            for own in itertools.combinations(range(10), 5)
        ]
    values = np.array(
        [nullnet.measure(own, "weighted-clustering")["weighted-clustering"] for own in stack]
    )
    differences = np.array([values[a].mean() - values[b].mean() for a, b in splits])
    pieces = [components_of(stack[a], stack[b], 2, paired) for a, b in splits]
    largest = np.array([own[0].number_of_edges() if own else 0 for own in pieces])
    result = nullnet.contrast(stack, halves(10), "weighted-clustering,nbs", t=2, subjects=subjects)
    row = result["weighted-clustering"]
    assert sorted(row.values) == pytest.approx(sorted(differences))
    assert (row.first_mean, row.second_mean) == pytest.approx(
        (values[:5].mean(), values[5:].mean())
    )
    assert (row.p_high, row.p_error) == (pytest.approx(np.mean(differences >= differences[0])), 0)
    assert result["nbs/1"].p == pytest.approx(np.mean(largest >= largest[0]))


@pytest.mark.parametrize("paired", [False, True])
def test_drawn_groups_follow_the_enumerated_law_and_biased_ones_do_not(paired):
    graphs = [nx.star_graph(2**i) for i in range(6)]
    options = {"subjects": [0, 1, 2] * 2 if paired else None, "seed": 1}
    law = nullnet.contrast(graphs, halves(6), "edges", **options)["edges"].values
    # A run that may stop early is never an enumeration, and has 20 samples at the least.
    drawn = np.concatenate(
        [
            nullnet.contrast(
                graphs, halves(6), "edges", 999, stop_early=True, **{**options, "seed": seed}
            )["edges"].values[:20]
            for seed in range(200)
        ]
    )

    def fit(values):
        counts = Counter(values.round(9))
        return chisquare([counts[own] for own in law.round(9)]).pvalue

    chances = np.linspace(1, 1.6, len(law))
    assert fit(drawn) > 1e-3
    assert fit(np.random.default_rng(1).choice(law, len(drawn), p=chances / chances.sum())) < 1e-6


def test_a_planted_subnetwork_is_found_drawn_and_written(tmp_path):
    result = nullnet.contrast(
        cohort(3, 40, effect=2), halves(40), t=3.5, seed=1, backbone=tmp_path / "found.csv"
    )
    assert (result["nbs/1"].observed, result["nbs/1"].verdict) == (10, "significantly high")
    assert {"nbs-matrix", "backbone"} <= result.figures.keys()
    assert len(nullnet.read(tmp_path / "found.csv").edges) == 10


def test_nodes_are_matched_by_name_whatever_their_order():
    graphs = [
        nx.relabel_nodes(nx.from_numpy_array(own), "n{}".format) for own in cohort(4, 24, 10, 2)
    ]
    turned = [
        nx.Graph(sorted(own.edges(data=True), key=lambda edge: edge[2]["weight"])) for own in graphs
    ]
    for options in ({"t": 2.5}, {"per_node": True, "metrics": "weighted-efficiency"}):
        a, b = (nullnet.contrast(own, halves(24), seed=1, **options) for own in (graphs, turned))
        assert {name: row.p for name, row in a.items()} == {name: row.p for name, row in b.items()}
    assert a["weighted-efficiency/n0"].verdict == "significantly high"


@pytest.mark.parametrize("metric", ["small-world", "rich-club", "graphlets3", "hom/K3", "diameter"])
def test_any_metric_is_a_difference_of_means(metric):
    graphs = [nx.connected_watts_strogatz_graph(30 + i, 4, 0.2, seed=i) for i in range(8)]
    measured = [nullnet.measure(own, metric) for own in graphs]
    result = nullnet.contrast(graphs, halves(8), metric)
    for name in measured[0].keys() & measured[4].keys():
        values = [own.get(name, np.nan) for own in measured]
        if not np.isnan(values[0] + values[4]):
            assert result[name].observed == pytest.approx(
                np.nanmean(values[:4]) - np.nanmean(values[4:])
            )
    assert "by-group" in " ".join(result.figures)


def test_the_subjects_axis_is_found_or_asked_for():
    stack = cohort(5, 8, 10)
    assert nullnet.contrast(stack, halves(8), seed=1) == nullnet.contrast(
        stack.transpose(1, 2, 0), halves(8), seed=1
    )
    with pytest.raises(ValueError, match="axis="):
        nullnet.contrast(cohort(5, 8, 8), halves(8))
    assert nullnet.contrast(cohort(5, 8, 8), halves(8), axis=0).groups == ["ill", "well"]


def test_shards_resuming_and_small_p(tmp_path):
    data, options = (
        (cohort(6, 30, effect=2), halves(30)),
        {"metrics": "weighted-clustering,nbs", "seed": 1, "min_p": 1e-6},
    )
    whole = nullnet.contrast(*data, **options)
    assert whole["nbs/1"].p < 1e-4
    with ProcessPoolExecutor(2) as pool:
        assert nullnet.contrast(*data, **options, executor=pool, shards=3) == whole
    nullnet.contrast(*data, **options, samples=99, save=tmp_path / "run.json")
    assert nullnet.contrast(*data, samples=999, resume=tmp_path / "run.json") == whole
    assert nullnet.load(tmp_path / "run.json").figures.keys() == whole.figures.keys()


@pytest.fixture
def files(tmp_path):
    (tmp_path / "scans").mkdir()
    paths = [tmp_path / "scans" / f"s{i}.csv" for i in range(8)]
    for path, matrix in zip(paths, cohort(7, 8, 9, 2), strict=True):
        np.savetxt(path, matrix, delimiter=",")
    return paths


def table_of(files, text):
    path = files[0].parents[1] / "groups.csv"
    path.write_text(text)
    return path


ROWS = [(f"s{i}.csv", group, f"p{i % 4}") for i, group in enumerate(halves(8))]


def lines(header, rows, pattern="{},{}"):
    return "\n".join([header, *(pattern.format(*row) for row in rows), ""])


@pytest.mark.parametrize(
    "text",
    [
        lines("file,group", ROWS),
        lines("Group;File;age", ROWS, "{1};scans/{0};30"),
        lines('"","file","group"', ROWS, '"{2}{1}","/elsewhere/{0}","{1}"'),
        lines("file\tgroup", [(name[:-4], group) for name, group, _ in ROWS], "{}\t{}"),
        lines("file,group", [*ROWS, ("other.csv", "third")]),
    ],
)
def test_every_form_of_table_gives_the_same_groups(files, text):
    found = run_json("contrast", *files[::-1], "--groups", table_of(files, text), "--seed", 1)
    assert found["results"] == nullnet.contrast(cohort(7, 8, 9, 2), halves(8), seed=1).results
    assert by_metric(found)["weighted-clustering"]["samples"] == 70


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (lines("file,group", ROWS[:-1]), "no row has the file {}/s7.csv"),
        (
            lines("file,group", [*ROWS[:-1], ("s7.csv", "Well")]),
            "s7.csv is in a third group, 'Well'",
        ),
        (lines("file,group", [*ROWS, ROWS[2]]), "groups.csv:10: a second row for the file"),
        (lines("file,group", [*ROWS[:-1], ("s7.csv", "")]), "groups.csv:9: {}/s7.csv has no group"),
        (
            lines("file,group,subject", [*ROWS[:-1], ("s7.csv", "well", "p9")], "{},{},{}"),
            "the subject 'p3' has",
        ),
        (lines("file,kind", ROWS), "no column is headed 'group'"),
    ],
)
def test_a_bad_table_is_refused_by_name(files, text, words):
    assert (
        words.format(files[0].parent)
        in run("contrast", *files, "--groups", table_of(files, text), status=1).stderr
    )


def test_keyed_groups_go_by_their_keys(files):
    groups = pd.Series(halves(8), map(str, files))
    mixed = [*files[1::2], *files[::2]]
    right = nullnet.contrast(files, halves(8), seed=1).results
    by_name = {str(path): np.loadtxt(path, delimiter=",") for path in mixed}
    for pair in ((mixed, groups), (mixed, groups.to_dict()), (by_name, groups)):
        assert nullnet.contrast(*pair, seed=1).results == right


def test_nbs_refuses_a_matrix_that_lacks_a_node():
    frames = [pd.DataFrame(own, [*"abcdef"], [*"abcdef"]) for own in cohort(1, 6, 6)]
    frames[4] = frames[4].iloc[1:, 1:]
    with pytest.raises(ValueError, match="network 4 lacks 'a'"):
        nullnet.contrast(frames, halves(6), "nbs")


def test_too_few_networks_are_said_to_be():
    assert "no p can be below 0.1" in " ".join(nullnet.contrast(cohort(8, 6), halves(6)).notes)
