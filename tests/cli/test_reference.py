"""Real networks, against figures computed with igraph, NetworKit and long chains."""

import math

import pytest
from harness import DATA, by_metric, needs_data, run_json

pytestmark = [needs_data, pytest.mark.release_only]
NETWORKS = DATA / "networks"


def language(name):
    return NETWORKS / "upc" / f"{name}_syntactic_dependency_network.txt.gz"


# The reference's draws, then (observed, null mean, null sd, last digit's size) for clustering,
# transitivity and assortativity.
DEGREE_NULLS = {
    NETWORKS / "karate.gml": (
        4000,
        (0.570638, 0.3555, 0.0506, 1e-4),
        (0.255682, 0.2234, 0.0256, 1e-4),
        (-0.475613, -0.3022, 0.0480, 1e-4),
    ),
    NETWORKS / "football.gml": (
        2000,
        (0.403216, 0.0791, 0.0058, 1e-4),
        (0.407240, 0.0791, 0.0057, 1e-4),
        (0.162442, -0.0096, 0.0381, 1e-4),
    ),
    NETWORKS / "as-22july06.gml.gz": (
        50,
        (0.230448, 0.1256, 0.0019, 1e-4),
        (0.011146, 0.01349, 0.00023, 1e-5),
        (-0.198385, -0.18692, 0.00025, 1e-5),
    ),
    NETWORKS / "polblogs_olhede_wolfe.txt": (
        150,
        (0.319731, 0.1849, 0.0044, 1e-4),
        (0.225959, 0.1490, 0.0014, 1e-4),
        (-0.221233, -0.1301, 0.0045, 1e-4),
    ),
    language("Basque"): (
        100,
        (0.046711, 0.0536, 0.0014, 1e-4),
        (0.006720, 0.00691, 0.00018, 1e-5),
        (-0.076772, -0.07644, 0.00014, 1e-5),
    ),
}

LANGUAGES = {
    "Arabic": (21532, 68743, 0.188482),
    "Basque": (12207, 25541, 0.046711),
    "Catalan": (36865, 197075, 0.221057),
    "Chinese": (40298, 180925, 0.170795),
    "English": (29634, 193078, 0.235281),
    "Greek": (13283, 43961, 0.133773),
    "Italian": (14726, 55954, 0.143706),
}


@pytest.mark.parametrize("path", DEGREE_NULLS, ids=lambda path: path.name)
def test_null_moments_at_the_default_run_length(path):
    draws, *expected = DEGREE_NULLS[path]
    metrics = "clustering,transitivity,assortativity"
    rows = run_json("test", path, "--metric", metrics, "--seed", 1)["results"]
    noise = math.sqrt(1 / draws + 1 / 999)
    for row, (observed, mean, sd, digit) in zip(rows, expected, strict=True):
        assert row["observed"] == pytest.approx(observed, abs=5e-7)
        assert 700 <= row["effective_samples"] < 1000
        assert row["mean"] == pytest.approx(mean, abs=3.5 * sd * noise + digit / 2)
        assert row["sd"] == pytest.approx(sd, abs=3.5 * sd * noise / math.sqrt(2) + digit / 2)


@pytest.mark.parametrize("name", LANGUAGES)
def test_clustering_and_closeness_of_a_language(name):
    nodes, edges, clustering = LANGUAGES[name]
    options = ("--null", "gnm,degree", "--metric", "clustering,closeness", "--samples", 3)
    result = run_json("test", language(name), *options)
    assert (result["graph"]["nodes"], result["graph"]["edges"]) == (nodes, edges)
    assert [row["p"] is not None for row in result["results"]] == [True] * 4
    rows = by_metric(result)
    assert rows["clustering"]["observed"] == pytest.approx(clustering, abs=5e-7)
    exact = run_json("measure", language(name), "--metric", "efficiency")
    assert exact["estimates"] == []
    tolerance = 0.01 if rows["closeness"]["estimate"] else 0
    assert rows["closeness"]["observed"] == pytest.approx(
        exact["metrics"]["efficiency"], rel=tolerance
    )


@pytest.mark.parametrize(
    "path, metric, value",
    [
        (language("Basque"), "efficiency", 0.269719),
        (NETWORKS / "power.gml.gz", "triangles", 651),
        (NETWORKS / "power.gml.gz", "diameter", 46),
        (NETWORKS / "power.gml.gz", "assortativity", 0.003457),
        (NETWORKS / "power.gml.gz", "path-length", 18.9892),
        (NETWORKS / "socfb-Northwestern25.edges.gz", "clustering", 0.237991),
        (NETWORKS / "tech-RL-caida.edges.gz", "clustering", 0.158173),
    ],
)
def test_published_values(path, metric, value):
    measured = run_json("measure", path, "--metric", metric)["metrics"][metric]
    assert measured == pytest.approx(value, abs=5e-7, rel=3e-6)


def test_counts_of_graphs_lie_within_their_errors():
    finches = run_json("degrees", NETWORKS / "finches.csv", "--count", "--seed", 1)
    truth = math.log10(67_149_106_137_567_626)
    assert finches["log10_count"] == pytest.approx(truth, abs=3 * finches["log10_error"])
    assert finches["relative_error"] < 0.02
    web = run_json("degrees", NETWORKS / "chesapeake33_degrees.txt", "--count", "--seed", 1)
    error = math.hypot(0.06, 1.51 * web["relative_error"])
    assert 10 ** (web["log10_count"] - 57) == pytest.approx(1.51, abs=3 * error)


def assert_same_null(first, second):
    for row, other in zip(first["results"], second["results"], strict=True):
        noise = other["sd"] * math.sqrt(1 / row["samples"] + 1 / other["samples"])
        assert row["mean"] == pytest.approx(other["mean"], abs=4 * noise + 1e-12), row["metric"]
        assert row["sd"] == pytest.approx(other["sd"], abs=3 * noise + 1e-12), row["metric"]


def test_curveball_agrees_with_switching_around_hubs():
    metrics = ("--metric", "clustering,transitivity,assortativity", "--seed", 1)
    test = ("test", NETWORKS / "as-22july06.gml.gz", *metrics)
    assert_same_null(run_json(*test, "--sampler", "curveball", "--samples", 40), run_json(*test))


@pytest.mark.parametrize(
    "name, options",
    [
        ("celegans_metabolic.graph", ""),
        ("celegans_metabolic.graph", "--sampler curveball"),
        ("karate.gml", "--sampler mobility"),
        ("netscience.gml", "--giant --null connected"),
        ("celegans_metabolic.graph", "--null joint-degree"),
        ("lesmis.gml", "--null configuration --labelled vertex"),
        ("lesmis.gml", "--null configuration --loops no"),
        ("celegansneural.gml", "--undirected --null strength --metric triangles"),
        ("celegansneural.gml", "--metric assortativity,reciprocity,mobility"),
        ("celegansneural.gml", "--null reciprocity --metric assortativity,mobility"),
        ("M_PL_001.csv", ""),
    ],
)
def test_a_run_ten_times_longer_gives_the_same_null(name, options):
    test = ("test", NETWORKS / name, *options.split())
    chosen = run_json(*test, "--seed", 1, "--samples", 400)
    assert chosen["nulls"][0]["run_length"] == "chosen"
    steps = 10 * chosen["results"][0]["steps_per_edge"]
    assert_same_null(chosen, run_json(*test, "--seed", 2, "--steps", steps, "--samples", 200))
