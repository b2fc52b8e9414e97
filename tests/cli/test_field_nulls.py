"""Counts, space, series, forbidden pairs and curves, from files to verdicts."""

import json
from collections import Counter
from itertools import product

import numpy as np
import pytest
from harness import DATA, by_metric, measure, needs_data, run, run_json
from pytest import approx
from scipy.stats import chisquare

STUDIES = DATA / "studies"
WEB = "plant,bee,fly,moth\nrose,9,1,0\nlily,2,7,1\nsage,0,3,8\n"
RING = "".join(f"n{i} n{(i + step) % 12}\n" for i in range(12) for step in (1, 2))
PLACES = [(f"n{i}", round(np.cos(i / 1.91), 3), round(np.sin(i / 1.91), 3)) for i in range(12)]
CORE = ("observed", "mean", "sd", "p")


def rows_of(source, *options, text=None):
    return by_metric(run_json("test", source, "--seed", 1, *options, text=text))


def numbers(rows):
    return [[row[key] for key in CORE] for row in rows.values()]


def saved(tmp_path, text, name="table.csv"):
    (tmp_path / name).write_text(text)
    return tmp_path / name


def table_of(rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in rows)


@needs_data
@pytest.mark.parametrize(
    ("name", "options", "mean", "sd"),
    [
        ("Safariland.csv", "--null margins --metric weighted-nodf", 53.54, 4.21),
        ("sipoo.csv", "--transpose --null rows --metric c-score", 5.088, 0.121),
        ("sipoo.csv", "--transpose --null columns --metric c-score", 6.566, 0.223),
        ("sipoo.csv", "--transpose --metric c-score", 2.210, 0.074),
        ("coleman_fall.csv", "--null dyads --metric transitivity", 0.0454, 0.0119),
    ],
)
def test_nulls_of_real_studies(name, options, mean, sd):
    (row,) = rows_of(STUDIES / name, *options.split()).values()
    assert row["mean"] == approx(mean, abs=sd / 4)
    assert row["sd"] == approx(sd, rel=0.15)


@needs_data
def test_lengths_explain_part_of_a_connectomes_clustering():
    places = ("--coordinates", STUDIES / "Schaefer_100_centres.txt", "--samples", 99)
    rows = rows_of(
        STUDIES / "sc_weighted.npy", "--null", "space", "--metric", "clustering", *places
    )
    assert rows["clustering"]["mean"] == approx(0.34, abs=0.01)


def test_a_table_of_counts_is_led_to_its_test():
    assert "--null margins" in run("test", "-", text=WEB).stdout
    rows = rows_of("-", "--null", "margins", text=WEB)
    assert [*rows] == ["h2", "barber-modularity", "weighted-nodf"]
    assert rows["h2"]["verdict"] == "significantly high"


def test_a_fraction_is_no_count():
    message = run("test", "-", "--null", "margins", text=WEB.replace("7", "6.5"), status=1).stderr
    assert all(word in message for word in ("lily", "fly", "6.5"))


def test_coordinates_are_read_however_they_are_saved(tmp_path):
    def result(text):
        return numbers(
            rows_of("-", "--null", "space", "--coordinates", saved(tmp_path, text), text=RING)
        )

    expected = result(table_of([("node", "x", "y"), *PLACES]))
    assert expected == result(table_of(PLACES[::-1], " "))
    assert expected == result(
        table_of([("Y", "size", "X", "id"), *((y, 3, x, n) for n, x, y in PLACES)], "\t")
    )
    assert expected == result(
        "\ufeff" + table_of([("", "x", "y"), *PLACES], ";").replace(".", ",").replace("\n", "\r\n")
    )


@pytest.mark.parametrize(
    "rows", [PLACES[:5] + PLACES[6:], [*PLACES[:5], ("n5", "NA", 1), *PLACES[6:]]]
)
def test_a_node_without_coordinates_is_named(rows, tmp_path):
    places = saved(tmp_path, table_of([("node", "x", "y"), *rows]))
    done = run("test", "-", "--null", "space", "--coordinates", places, text=RING, status=1)
    assert "'n5'" in done.stderr


def test_coordinates_with_other_names_are_not_taken_in_order(tmp_path):
    names = [f"N{i}" for i in range(12)]
    matrix = [
        ["", *names],
        *([name, *np.roll([0, 1, *[0] * 9, 1], i)] for i, name in enumerate(names)),
    ]
    options = ("--null", "space", "--coordinates", saved(tmp_path, table_of(PLACES)))
    assert "'N0'" in run("test", "-", *options, text=table_of(matrix), status=1).stderr


def test_a_web_is_read_in_any_order_and_either_way_round():
    counts = np.random.default_rng(1).poisson(1.2, (6, 8))
    header = ["", *(f"Bee {i}" for i in (2, 1, 3, 4, 5, 0, 7, 6))]
    text = table_of([header, *([f"Plant {i}", *row] for i, row in enumerate(counts))])
    assert measure("-", "h2", text=text) == approx(measure("-", "h2", "--transpose", text=text))


@pytest.mark.parametrize("null", ["degree", "gnm"])
def test_forbidden_pairs_are_never_drawn_and_never_in_the_data(null, tmp_path):
    pairs = [(f"n{i}", f"n{i + 6}") for i in range(6)]
    options = ("--null", null, "--forbid", saved(tmp_path, table_of(pairs)))
    drawn = run("sample", "-", *options, "--samples", 50, "--to", "jsonl", text=RING).stdout
    links = {frozenset(edge) for line in drawn.splitlines() for edge in json.loads(line)["edges"]}
    assert len(links) > 50 and not links & {*map(frozenset, pairs)}
    message = run("test", "-", *options, text=RING + "n8 n2\n", status=1).stderr
    assert "n8" in message and "n2" in message


def test_forbidden_pairs_that_match_nothing_are_counted(tmp_path):
    pairs = saved(tmp_path, "n0,n6\nn1,n7\nn2,N 8\n")
    printed = run("test", "-", "--forbid", pairs, text=RING).stdout
    assert "the 2 forbidden pairs; the network has no place for 1 more, as with 'N 8'" in printed


def test_a_null_that_cannot_bar_pairs_says_so(tmp_path):
    options = ("--null", "gnp", "--forbid", saved(tmp_path, "n0,n6\n"))
    assert "--forbid" in run("test", "-", *options, text=RING, status=2).stderr


def test_series_are_shifted_uniformly_and_independently():
    series = np.random.default_rng(1).normal(size=(5, 3)).round(2)
    options = ("--series", "--null", "shift", "--samples", 6000, "--to", "jsonl", "--seed", 1)
    drawn = run("sample", "-", *options, text=table_of([[*"abc"], *series])).stdout
    seen = Counter(tuple(np.round(json.loads(line)["weights"], 6)) for line in drawn.splitlines())
    counts = []
    for shifts in product([0], range(5), range(5)):
        turned = [np.roll(column, by) for column, by in zip(series.T, shifts, strict=True)]
        counts.append(seen[tuple(np.corrcoef(turned)[np.triu_indices(3, 1)].round(6))])
    never_unshifted = np.array([0.5] * 5 + [1] * 20)
    assert sum(counts) == 6000 and chisquare(counts).pvalue > 1e-4
    assert chisquare(counts, 6000 * never_unshifted / never_unshifted.sum()).pvalue < 1e-6


@pytest.mark.parametrize(
    "header", [range(8), range(1, 9), range(1001, 1009), [7, 3, 9, 12, 5, 40, 2, 8]]
)
def test_numbered_regions_are_no_time(header):
    series = np.random.default_rng(1).normal(size=(30, 8)).round(3)
    with_header, without = (
        measure("-", "weighted-clustering", "--series", text=table_of(rows))
        for rows in ([header, *series], series)
    )
    assert with_header == without


@pytest.mark.parametrize("heading", ["time", "Time (s)", "t_ms", ""])
def test_a_column_of_times_is_no_node(heading):
    rows = np.column_stack([np.arange(20) * 0.72, np.random.default_rng(1).normal(size=(20, 3))])
    assert measure("-", "edges", "--series", text=table_of([[heading, *"abc"], *rows])) == {
        "edges": 3
    }


def test_a_constant_series_is_named():
    text = table_of([("left", "flat", "right"), *((i % 3, 4, i * i) for i in range(9))])
    assert "'flat'" in run("test", "-", "--series", text=text, status=1).stderr


@pytest.mark.parametrize("null", ["degree", "shift"])
def test_a_curve_is_its_cuts_in_one_family(null, tmp_path):
    series = np.random.default_rng(1).normal(size=(60, 20)).round(3)
    path, page = saved(tmp_path, table_of(series)), tmp_path / "curve.html"
    options = ("--series", "--null", null, "--metric", "clustering", "--samples", 399)
    curve = rows_of(path, *options, "--density", "0.2,0.4", "--report", page)
    assert [*curve] == ["clustering/density=0.2", "clustering/density=0.4"]
    for density, row in zip((0.2, 0.4), curve.values(), strict=True):
        alone = rows_of(path, *options, "--density", density)["clustering"]
        assert row["observed"] == alone["observed"]
        assert row["mean"] == approx(alone["mean"], abs=alone["sd"] / 3)
        assert row["p"] < row["p_holm"] or row["p"] == max(r["p"] for r in curve.values())
    assert curve == rows_of(path, *options, "--density", "0.2,0.4", "--threads", 1)
    assert "<svg" in page.read_text()


def test_shards_of_a_spatial_test_merge_and_show_their_lengths(tmp_path):
    options = ("--null", "space", "--coordinates", saved(tmp_path, table_of(PLACES)), "--seed", 1)
    ring, shards = saved(tmp_path, RING, "ring.txt"), [tmp_path / f"{i}.json" for i in (1, 2)]
    for shard in shards:
        run("test", ring, *options, "--shard", f"{shard.stem}/2", "--save", shard)
    merged = run_json("merge", *shards, "--report", tmp_path / "page.html")
    assert numbers(by_metric(merged)) == numbers(by_metric(run_json("test", ring, *options)))
    assert "Edge lengths" in (tmp_path / "page.html").read_text()
