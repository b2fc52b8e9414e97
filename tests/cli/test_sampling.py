"""`sample`, `generate` and `degrees`, and every null in `test`."""

import json
import random
import subprocess
from collections import Counter

import igraph
import networkx
import pytest
from harness import EXAMPLE, PROGRAM, by_metric, contents, run, run_json, size, summary

NULLS = "degree gnm gnp connected joint-degree configuration chung-lu pa"
SAMPLERS = "switch curveball mobility restart importance"


def samples(text, *options):
    lines = run("sample", "-", "--to", "jsonl", "--seed", 1, *options, text=text).stdout
    return [json.loads(line) for line in lines.splitlines()]


def weighted_text(graph):
    return "".join(f"{u} {v} {weight}\n" for u, v, weight in graph.edges(data="weight"))


@pytest.mark.parametrize(
    "option",
    [f"--null={null}" for null in NULLS.split()] + [f"--sampler={s}" for s in SAMPLERS.split()],
)
def test_samples_are_those_that_a_test_uses_on_any_threads(option):
    text = "".join(f"n{i} n{(i + 1) % 600}\n" for i in range(600)) + "n0 n2\nn0 n300\n"
    drawn = samples(text, option, "--samples", 4, "--threads", 2)
    assert drawn == samples(text, option, "--samples", 4, "--threads", 1)
    assert len({str(sample["edges"]) for sample in drawn}) == 4
    assert all(("log_weight" in sample) == ("importance" in option) for sample in drawn)
    if option in ("--null=configuration", "--null=chung-lu"):
        return  # a test holds more fixed
    graphs = [networkx.Graph(edge for edge in s["edges"] if edge[0] != edge[1]) for s in drawn]
    options = ("--metric", "edges", "--samples", 4, "--seed", 1)
    row = run_json("test", "-", option, *options, text=text)["results"][0]
    assert row["mean"] == pytest.approx(sum(len(graph.edges) for graph in graphs) / 4)


def test_a_three_cycle_is_reversed_half_of_the_time():
    drawn = samples("a b\nb c\nc a\n", "--directed", "--samples", 2000)
    assert 900 < sum(["a", "b"] in sample["edges"] for sample in drawn) < 1100


def test_each_sample_can_have_a_file(tmp_path):
    run("sample", EXAMPLE, "--samples", 10, "--output", tmp_path / "null.gml.gz")
    files = sorted(tmp_path.iterdir())
    assert [file.name for file in files] == [f"null-{i:02}.gml.gz" for i in range(1, 11)]
    assert networkx.read_gml(files[9]).degree["TN"] == 8
    assert (
        "holds one graph" in run("sample", EXAMPLE, "--samples", 2, "--to", "csv", status=2).stderr
    )


def test_weights_are_kept_or_said_to_be_unused():
    text = "a b 1\nc d 2\ne f 7\n"
    assert "weights were not used" in run("sample", "-", text=text).stderr
    for null in ("weights", "strength"):
        assert sorted(samples(text, "--null", null)[0]["weights"]) == [1, 2, 7]


def test_strengths_are_close_and_the_error_is_reported():
    text = weighted_text(networkx.les_miserables_graph())
    data, drawn = contents(text), samples(text, "--null", "strength")[0]
    strengths, excess = Counter(), Counter()
    for (edge, weight), new_edge, new_weight in zip(
        data["edges"].items(), drawn["edges"], drawn["weights"], strict=True
    ):
        strengths.update(dict.fromkeys(edge, weight))
        excess.update(dict.fromkeys(new_edge, new_weight))
    excess.subtract(strengths)
    error = (sum(x * x for x in excess.values()) / sum(x * x for x in strengths.values())) ** 0.5
    options = ("--null", "strength", "--samples", 1, "--seed", 1)
    rows = by_metric(run_json("test", "-", *options, text=text))
    assert list(rows) == ["weighted-clustering", "weighted-path-length"]
    assert rows["weighted-clustering"]["strength_error"] == pytest.approx(error)
    assert error < 0.05


def test_labels_are_tested_and_move_in_samples():
    text = "\n".join(networkx.generate_graphml(networkx.karate_club_graph()))
    row = run_json("test", "-", "--null", "labels", text=text)["results"][0]
    assert (row["metric"], row["verdict"]) == ("attribute-assortativity", "significantly high")
    both = run_json("test", "-", "--null", "labels,degree", "--samples", 9, text=text)
    assert {"clustering", "attribute-assortativity"} < set(by_metric(both))
    clubs = samples(text, "--null", "labels")[0]["attributes"]["club"]
    original = contents(text)["attributes"]["club"]
    assert clubs != original and sorted(clubs) == sorted(original)


@pytest.mark.parametrize("seed", range(8))
def test_weighted_labelled_and_directed_metrics_match_networkx(seed):
    draw = random.Random(seed)
    graph = networkx.gnm_random_graph(25, 30 + 12 * seed, seed=seed, directed=seed % 2)
    for _, _, data in graph.edges(data=True):
        data["weight"] = draw.uniform(0.1, 9)
    networkx.set_node_attributes(graph, {node: draw.choice("abc") for node in graph}, "group")
    expected = {
        "attribute-assortativity": networkx.attribute_assortativity_coefficient(graph, "group"),
        "assortativity": igraph.Graph(graph.edges, directed=seed % 2).assortativity_degree(),
    }
    paths = networkx.all_pairs_dijkstra_path_length(graph, weight=lambda u, v, d: 1 / d["weight"])
    lengths = [length for _, row in paths for length in row.values() if length]
    expected["weighted-path-length"] = sum(lengths) / len(lengths)
    if graph.is_directed():
        expected["reciprocity"] = networkx.reciprocity(graph)
    else:
        expected["weighted-clustering"] = networkx.average_clustering(graph, weight="weight")
    text = "\n".join(networkx.generate_graphml(graph))
    measured = run_json("measure", "-", "--metric", ",".join(expected), text=text)["metrics"]
    assert measured == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("scale", [1e-200, 1, 1e200])
def test_weighted_clustering_ignores_the_scale(scale):
    text = f"a b {10 * scale}\nb c {10 * scale}\na c {80 * scale}\n"
    measured = run_json("measure", "-", "--metric", "weighted-clustering", text=text)["metrics"]
    assert measured["weighted-clustering"] == pytest.approx(0.25)


HUBS = "".join(f"{u} {v}\n" for u, v in networkx.barabasi_albert_graph(300, 12, seed=1).edges)


def test_collapsed_weights_give_no_p():
    row = run_json("test", "-", "--sampler", "importance", "--samples", 99, text=HUBS)["results"][0]
    assert row["p"] is None and "collapsed" in row["reason"] and row["effective_samples"] < 6


@pytest.mark.parametrize(
    "text, options, status, message",
    [
        (HUBS, "--sampler restart", 1, "hopeless"),
        (HUBS, "--sampler exact", 1, "too large"),
        ("0 1\n0 2\n0 3\n4 5\n4 6\n4 7\n", "--null connected", 1, "needs at least 7 edges"),
        ("0 1\n1 2\n0 2\n3 4\n", "--null connected", 1, "--giant"),
        ("a b\n", "--null reciprocity", 1, "--directed"),
        ("a b\n", "--null weights", 1, "needs weights"),
        ("a b\n", "--null labels", 1, "--attributes"),
        ("a b 2\n", "--metric weighted-clustering", 2, "--null strength"),
        ("a b\n", "--null gnp --sampler curveball", 2, "--sampler is for"),
        ("a b\n", "--null configuration --repeats no", 2, "cannot reach every graph"),
    ],
    ids=range(10),
)
def test_refusals(text, options, status, message):
    assert message in run("test", "-", *options.split(), text=text, status=status).stderr


@pytest.mark.parametrize(
    "arguments, expected",
    [
        ("gnm --nodes 50 --edges 7", (50, 7)),
        ("gnm --nodes 3,4 --edges 12", (7, 12)),
        ("gnp --nodes 9 --p 1 --directed", (9, 72)),
        ("gnp --nodes 9 --p 0", (9, 0)),
        ("pa --nodes 10 --degree 1", (10, 9)),
        ("pa --nodes 10 --degree 3", (10, 24)),
        ("configuration 3,3,2,2,2,0 --loops no --repeats no", (6, 6)),
        ("configuration 2,1,1/1,1,2 --directed --loops no --repeats no", (3, 4)),
        ("configuration 2,2/1,1,2 --bipartite --repeats no", (5, 4)),
        ("blocks --nodes 10 --k 2 --within 1 --between 0", (10, 20)),
        ("blocks --sizes 2,3 --matrix 0,1/1,0", (5, 6)),
        ("overlap --nodes 20 --k 1 --size 5 --propensity 1", (20, 10)),
        ("graphon 1 --nodes 6", (6, 15)),
    ],
)
def test_generated_graphs_read_back_whole(arguments, expected):
    assert size(run("generate", *arguments.split()).stdout) == expected


@pytest.mark.release_only
def test_a_streamed_graph_is_the_one_that_is_kept(tmp_path):
    arguments = ("generate", "gnp", "--nodes", 300000, "--p", 3e-5, "--seed", 1, "--output")
    graphs = []
    for name in ("streamed.txt", "kept.net"):
        run(*arguments, tmp_path / name)
        graphs.append(run_json("measure", tmp_path / name, "--metric", "edges,isolated,triangles"))
    assert graphs[0]["metrics"] == graphs[1]["metrics"] and graphs[0]["metrics"]["isolated"] > 0


@pytest.mark.parametrize("formula", ["abs(x-y)<0.002", "exp(-2000*abs(x-y))"])
def test_rho_is_the_density_of_a_narrow_band(formula):
    text = run("generate", "graphon", formula, "--nodes", 10000, "--rho", 5e-4, "--seed", 1).stdout
    assert size(text)[1] == pytest.approx(25000, rel=0.03)


def test_impossible_draws_of_degrees_are_redrawn():
    simple = ("configuration", "--loops", "no", "--repeats", "no")
    for seed in range(20):
        run("generate", *simple, "--nodes", 30, "--distribution", "power-law:1.6", "--seed", seed)
    assert "too short" in run("generate", *simple, "--steps", 0.01, "--degrees", EXAMPLE).stderr


def test_planted_labels_can_be_read_as_attributes(tmp_path):
    labels = tmp_path / "labels.tsv"
    options = ("--sizes", "20,30", "--within", 0.5, "--between", 0, "--labels", labels)
    text = run("generate", "blocks", *options).stdout
    measure = ("measure", "-", "--attributes", labels, "--metric", "attribute-assortativity")
    assert run_json(*measure, text=text)["metrics"] == {"attribute-assortativity": 1}
    (tmp_path / "grid.csv").write_text("1,0\n0,1\n")
    text = run(
        "generate", "graphon", tmp_path / "grid.csv", "--nodes", 30, "--labels", labels
    ).stdout
    low = sum(float(line.split()[1]) < 0.5 for line in labels.read_text().splitlines()[1:])
    assert summary("-", text=text)["edges"] == 30 * 29 // 2 - low * (30 - low)


@pytest.mark.parametrize(
    "arguments, status, message",
    [
        ("gnp --nodes 5 --p 1.5", 2, "--p: 1.5"),
        ("gnp --nodes 5", 2, "takes --nodes"),
        ("gnp --nodes 5 --p 0.5 --edges 3", 2, "takes --nodes"),
        ("gnm --nodes 4 --edges 7", 2, "more than the 6"),
        ("pa --nodes 3 --degree 3", 2, "below --nodes"),
        ("er --nodes 3", 2, "choose from: gnm, gnp"),
        ("chung-lu 5,5,1,1,1,1", 1, "probability above 1"),
        ("configuration 3,3,1,1 --loops no --repeats no", 1, "Gallai"),
        ("configuration 5,1 --loops no", 1, "must have a loop"),
        ("configuration 1,1,1", 1, "odd"),
        ("blocks --sizes 2,2 --within 0.5 --between 0 --theta 2,2,1,1", 2, "reaches 2"),
        ("blocks --sizes 2,2 --matrix 1,0/0.5,1", 2, "symmetric"),
        ("graphon x*y --nodes 50 --rho 0.9", 2, "above 1"),
        ("graphon x --nodes 50", 2, "symmetric"),
        ("graphon (x<0.01)/2 --nodes 50", 2, "symmetric"),
        ("graphon 0 --nodes 50 --rho 0.1", 2, "integral"),
        ("graphon x*z --nodes 50", 2, "formula in x and y"),
    ],
)
def test_impossible_parameters(arguments, status, message):
    done = run("generate", *arguments.split(), status=status)
    assert message in done.stderr and done.stdout == ""


@pytest.mark.parametrize(
    "arguments, reason",
    [
        ("3,3,1,1", "Gallai condition fails at k = 2"),
        ("1,1,1", "odd"),
        ("3,3,1,1,1,1,1,1 --connected", "at least 7 edges"),
        ("2,0/1,1 --directed", "Fulkerson"),
        ("2,2/3,1 --bipartite", "Gale-Ryser"),
    ],
)
def test_degrees_that_no_graph_has(arguments, reason):
    answer = run_json("degrees", *arguments.split())
    assert answer["graphical"] == ("--connected" in arguments)
    assert not answer["connected"] and reason in answer["reason"]


def test_degrees_are_counted_and_realised():
    assert run_json("degrees", "(4, 3, 2, 2, 1)", "--count")["log10_count"] == 0
    assert "exactly 70" in run("degrees", "-", "--count", text="degree\n" + "2\n" * 6).stdout
    graph = networkx.parse_edgelist(run("degrees", "3,3,2,2", "--realize").stdout.splitlines())
    assert dict(graph.degree) == {"0": 3, "1": 3, "2": 2, "3": 2}
    assert "Gallai" in run("degrees", "3,3,1,1", "--realize", status=1).stderr


DEGENERATE = {
    "no edges": "# Nodes: 3 Edges: 0\n",
    "one edge": "a b 2\n",
    "star": "a b 2\na c 3\na d -1\n",
    "complete": "a b 2\na c 3\nb c 5\n",
    "disconnected": "a b 2\nc d 3\ne f 3\n",
}


@pytest.mark.parametrize("graph", DEGENERATE)
@pytest.mark.parametrize("kind", ["--undirected", "--directed", "--bipartite"])
def test_degenerate_graphs_get_an_answer_or_a_reason(graph, kind):
    nulls = [f"--null={null}" for null in f"{NULLS} reciprocity weights strength".split()]
    for option in nulls + [f"--sampler={name}" for name in f"{SAMPLERS} exact".split()]:
        arguments = ["test", "-", kind, option, "--samples=5", "--metric=edges,mobility", "--json"]
        done = subprocess.run(
            [PROGRAM, *arguments], input=DEGENERATE[graph], capture_output=True, text=True
        )
        if done.returncode == 0:
            for row in json.loads(done.stdout)["results"]:
                assert 0 < row["p"] <= 1 if row["p"] is not None else row["reason"]
        else:
            assert done.returncode == 1 and done.stderr.startswith("nullnet: "), done.stderr
