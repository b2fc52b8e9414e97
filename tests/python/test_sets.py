"""Sets of nodes: their metrics against slow twins, the null `matched`, and their files."""

import itertools
import math
from collections import Counter

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from harness import DATA, needs_data, run
from scipy.stats import chisquare

import nullnet

STUDIES = DATA / "studies"
INTERACTOME = STUDIES / "interactome.sif.gz"


def nearest(distances, nodes, targets, within=False):
    found = (
        min(
            (distances[u][v] for v in targets if v in distances[u] and (v != u or not within)),
            default=None,
        )
        for u in nodes
    )
    return [distance for distance in found if distance is not None]


def mean(values):
    return sum(values) / len(values) if values else math.nan


def twins_of_one(graph, distances, members):
    inside = graph.subgraph(members)
    pieces = nx.connected_components(inside.to_undirected())
    return {
        "set-edges": inside.number_of_edges(),
        "set-component": max(map(len, pieces)),
        "set-distance": mean(nearest(distances, members, members, True)),
    }


def twins_of_two(distances, first, second):
    spreads = [
        0 if len(own) == 1 else mean(nearest(distances, own, own, True)) for own in (first, second)
    ]
    onward, back = nearest(distances, first, second), nearest(distances, second, first)
    return {"proximity": mean(onward), "separation": mean(onward + back) - sum(spreads) / 2}


def distances_in(graph):
    return dict(nx.all_pairs_shortest_path_length(graph.to_undirected()))


@pytest.mark.parametrize(
    "graph",
    [
        nx.barabasi_albert_graph(150, 2, 1),
        nx.gnm_random_graph(150, 110, 2),
        nx.gnm_random_graph(80, 400, 3, directed=True),
        nx.convert_node_labels_to_integers(nx.grid_2d_graph(40, 3)),
    ],
)
def test_metrics_match_their_twins(graph):
    random = np.random.default_rng(1)
    first, second = (
        {
            f"{letter}{size}": random.choice(len(graph), size, False).tolist()
            for size in (1, 2, 3, 5, 12, 60)
        }
        for letter in "ab"
    )
    metrics = "set-edges,set-component,set-distance,proximity,separation"
    measured = nullnet.measure(graph, metrics, sets=first, to_sets=second)
    distances, expected = distances_in(graph), {}
    for name, members in first.items():
        expected |= {f"{k}/{name}": v for k, v in twins_of_one(graph, distances, members).items()}
        for other, others in second.items():
            both = twins_of_two(distances, members, others)
            expected |= {f"{k}/{name}/{other}": v for k, v in both.items()}
    assert dict(measured) == pytest.approx(expected, nan_ok=True)


def bins_of(graph):
    bins, least = [[]], min(100, math.ceil(len(graph) / 10))
    for _, nodes in itertools.groupby(sorted(graph, key=graph.degree), graph.degree):
        bins += [[]] * (len(bins[-1]) >= least)
        bins[-1] = [*bins[-1], *nodes]
    return bins if len(bins[-1]) >= least else [*bins[:-2], bins[-2] + bins[-1]]


def test_matched_sets_follow_the_enumerated_law_and_biased_ones_do_not():
    graph, members = nx.gnm_random_graph(24, 45, 5), [0, 1, 2, 3, 4]
    distances = distances_in(graph)

    def outcome(nodes):
        return tuple(round(value, 9) for value in twins_of_one(graph, distances, nodes).values())

    choices = [itertools.combinations(own, len({*own} & {*members})) for own in bins_of(graph)]
    law = Counter(outcome(sum(parts, ())) for parts in itertools.product(*choices))

    def fit(drawn):
        counts = Counter(drawn)
        expected = [len(drawn) * count / law.total() for count in law.values()]
        found = [counts[key] for key in law]
        return chisquare(found, expected).pvalue if sum(found) == len(drawn) else 0

    result = nullnet.test(graph, sets=members, samples=20000, seed=1)
    assert fit([*zip(*(row.values.round(9) for row in result.values()), strict=True)]) > 1e-3
    random = np.random.default_rng(1)

    def favouring_later_nodes(nodes):
        chances = np.linspace(1, 3, len(nodes))
        return random.choice(
            nodes, len({*nodes} & {*members}), False, chances / chances.sum()
        ).tolist()

    biased = [sum(map(favouring_later_nodes, bins_of(graph)), []) for _ in range(4000)]
    assert fit([*map(outcome, biased)]) < 1e-6


GRAPH = nx.relabel_nodes(nx.barabasi_albert_graph(200, 3, 1), "gene {}".format)
SETS = {
    "first set": [f"gene {i}" for i in (1, 2, 3, 50, 999)],
    "b": [f"gene {i}" for i in range(4, 12)],
}
LONG = [(name, node) for name, members in SETS.items() for node in members]


def lines(rows, separator=",", end="\n"):
    return "".join(separator.join(map(str, row)) + end for row in rows)


FORMS = {
    "sets.gmt": lines([[name, "about it", *own] for name, own in SETS.items()], "\t"),
    "crlf.gmt": "\ufeff"
    + lines([[name, "", *own, "", ""] for name, own in SETS.items()], "\t", "\r\n"),
    "gmt.txt": lines([[name, "about", *own] for name, own in SETS.items()], "\t"),
    "ragged.csv": lines([[name, *own] for name, own in SETS.items()]),
    "long.csv": lines(LONG),
    "repeats.tsv": lines([("set", "node"), *LONG, LONG[0], LONG[4]], "\t"),
    "turned.csv": lines(
        [("Gene", "Disease", "score"), *((node, name, 0.5) for name, node in LONG)], ";"
    ),
    "bare-turned.csv": lines((node, name) for name, node in LONG),
    "r.csv": lines(
        [
            ('""', '"set"', '"node"'),
            *((f'"{i + 1}"', f'"{a}"', f'"{b}"') for i, (a, b) in enumerate(LONG)),
        ]
    ),
    "r-table.txt": lines(
        [
            ('"set"', '"node"'),
            *((f'"{i + 1}"', f'"{a}"', f'"{b}"') for i, (a, b) in enumerate(LONG)),
        ],
        " ",
    ),
    "bare.gmt": lines([[name, *own] for name, own in SETS.items()], "\t"),
    "titled.csv": lines([("My sets", ""), ("disease", "gene"), *LONG]),
    "pandas.csv": pd.DataFrame.from_dict(SETS, orient="index").to_csv(),
    "wide.csv": lines([SETS, *itertools.zip_longest(*SETS.values(), fillvalue="")]),
}


def rows_of(sets, **options):
    return nullnet.test(GRAPH, sets=sets, samples=99, seed=1, **options).results


@pytest.mark.parametrize("name", FORMS)
def test_every_form_of_file_gives_the_same_sets(tmp_path, name):
    (tmp_path / name).write_bytes(FORMS[name].encode())
    rows = rows_of(tmp_path / name)
    assert rows == rows_of(SETS)
    assert [(row["set"], row["members"], row["absent"]) for row in rows[:2]] == [
        ("first set", 4, 1),
        ("b", 8, 0),
    ]


@pytest.mark.parametrize("text", ["{}\n", "gene\n{}\n", '"x"\n{}\n\n', "# my genes\n{}"])
def test_a_list_is_one_set_named_after_its_file(tmp_path, text):
    (tmp_path / "b.txt").write_text(text.format("\n".join(SETS["b"])))
    assert rows_of(tmp_path / "b.txt") == rows_of({"b": SETS["b"]})


@pytest.mark.parametrize(
    "header", ["pathway,gene1,gene2,gene3", "set,gene,gene,gene", '"","V1","V2","V3"']
)
def test_a_header_loses_no_member_of_a_row(tmp_path, header):
    sets = {"a": SETS["b"][:3], "b": SETS["b"][3:6]}
    (tmp_path / "sets.csv").write_text(
        lines([[header], *([name, *own] for name, own in sets.items())])
    )
    assert rows_of(tmp_path / "sets.csv") == rows_of(sets)


def test_numbered_members_and_masks(tmp_path):
    def edges(sets):
        return dict(nullnet.measure(nx.karate_club_graph(), "set-edges", sets=sets))

    pd.DataFrame({"a": pd.Series(range(8)), "b": pd.Series([32, 33])}).to_csv(
        tmp_path / "s.csv", index=False
    )
    assert edges(tmp_path / "s.csv") == {"set-edges/a": 15, "set-edges/b": 1}
    assert edges(pd.Series(range(34)) < 8) == {"set-edges/set": 15}
    for labels in ([True] * 8 + [False] * 26, pd.Series([0] * 8 + [1] * 26)):
        with pytest.raises(TypeError, match="a label for each node"):
            edges(labels)


def test_objects_give_the_same_sets():
    assert rows_of(pd.Series(SETS)) == rows_of(SETS)
    assert rows_of(LONG) == rows_of(pd.DataFrame(LONG, columns=["set", "node"])) == rows_of(SETS)
    assert rows_of(set(SETS["b"])) == rows_of(pd.Series(SETS["b"])) == rows_of({"set": SETS["b"]})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("a\t-\tGENE1\tGENE2\n", "names like 'GENE1', and the network like 'gene "),
        ("a\t-\tgene 1\nb\t-\tgene 2\na\t-\tgene 3\n", "sets.gmt:3: a second set is named 'a'"),
        ("a\t-\n", "lists no member"),
    ],
)
def test_bad_files_are_refused(tmp_path, text, words):
    (tmp_path / "sets.gmt").write_text(text)
    with pytest.raises(ValueError, match=words):
        rows_of(tmp_path / "sets.gmt")


@pytest.mark.parametrize("null", ["matched", "degree"])
def test_a_set_does_not_depend_on_the_others(null):
    def numbers(sets):
        row = nullnet.test(GRAPH, "set-edges", null, 199, 1, sets=sets, min_p=1e-4)["set-edges/b"]
        return row.mean, row.p, row.values.tolist()

    assert numbers(SETS) == numbers({"b": SETS["b"][::-1]})


def test_sets_are_corrected_by_benjamini_and_hochberg():
    sets = {start: [f"gene {i}" for i in range(start, start + 15)] for start in range(0, 180, 4)}
    frame = (
        nullnet.test(GRAPH, sets=sets, seed=2)
        .to_pandas()
        .query("verdict != 'same in every sample'")
    )
    frame = frame.sort_values("p", ascending=False)
    expected = (frame.p * len(frame) / np.arange(len(frame), 0, -1)).cummin().clip(upper=1)
    assert frame.p_adjusted.tolist() == pytest.approx(expected.tolist())


def test_members_outside_the_giant_are_left_out_of_the_data_and_of_each_sample():
    graph = nx.gnm_random_graph(120, 90, 4)
    giant = max(nx.connected_components(graph), key=len)
    for null in ("matched", "degree"):
        row = nullnet.test(graph, "set-component", null, 39, 1, sets=list(graph), giant=True)[
            "set-component/set"
        ]
        assert (row.observed, row.members, row.absent) == (len(giant), len(giant), 120 - len(giant))
        assert (row.sd > 0) == (null == "degree")


def test_a_correction_that_needs_smaller_p_says_what_to_run():
    graph = nx.gnm_random_graph(300, 600, 1)
    graph.add_edges_from(itertools.combinations(range(7), 2))
    sets = {start: range(start, start + 7) for start in range(0, 290, 7)} | {"all": range(100, 200)}
    options = {"metrics": "set-edges", "sets": sets, "seed": 1, "samples": 199}
    result = nullnet.test(graph, **options)
    assert result["set-edges/0"].verdict == "too few samples"
    assert "or min_p=0.001" in repr(result)
    assert (
        nullnet.test(graph, **options, min_p=0.001)["set-edges/0"].verdict == "significantly high"
    )


def test_the_report_ranks_the_sets_and_draws_a_module():
    figures = nullnet.test(GRAPH, sets=SETS | {"<b>": SETS["b"][1:]}, seed=1).figures
    assert {"module", "matched-set-edges-ranking"} <= figures.keys()
    assert "&#60;b&#62;" in figures["matched-set-edges-ranking"]


def test_sample_refuses_the_null_of_sets():
    assert (
        "for a test with --sets"
        in run("sample", "-", "--null", "matched", text="a b\nb c\n", status=2).stderr
    )


def study_sets(name, *wanted):
    rows = (line.split("\t") for line in (STUDIES / name).read_text().splitlines())
    return {row[0]: row[2:] for row in rows if row[0] in wanted}


@needs_data
def test_the_module_of_multiple_sclerosis():
    sets = study_sets("disease_genes.gmt", "multiple sclerosis")
    edges, component, _ = nullnet.test(INTERACTOME, sets=sets, seed=1).values()
    assert (edges.members, edges.observed, component.observed) == (69, 20, 11)
    assert (component.mean, component.sd) == pytest.approx((4.9, 1.9), abs=0.2)


@needs_data
def test_the_proximity_of_drugs_to_asthma():
    drugs = study_sets("drug_targets.gmt", "DB00471", "DB00860", "DB01003")
    asthma = study_sets("disease_genes.gmt", "asthma")
    result = nullnet.test(INTERACTOME, sets=drugs, to_sets=asthma, giant=True, seed=1)
    rows = [result[f"proximity/{drug}/asthma"] for drug in sorted(drugs)]
    assert [row.observed for row in rows] == [2, 1, 2.5]
    assert [row.z for row in rows] == pytest.approx([-1.26, -1.04, 1.20], abs=0.15)
