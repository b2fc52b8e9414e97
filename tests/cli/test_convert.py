"""Writers: round trips, other programs' readers, and files that appear whole or not at all."""

import csv
import io
import json
import resource
import signal
import subprocess
import unicodedata

import igraph
import networkx
import pytest
import scipy.io
from harness import BUILD, EXAMPLE, PROGRAM, contents, run
from hypothesis import given, settings
from hypothesis import strategies as st

EXAMPLES = 15 if BUILD.name == "sanitize" else 60
FORMATS = ["edges", "csv", "graphml", "gml", "pajek", "mtx", "jsonl"]
AWKWARD = (
    'source|target|Source|#|#a|%b|"|"a"|a"b|\'|a,b|a;b|0|1|2|01|1.0|-1|1e3|NA|=1+1|@x|*|*Edges|'
    "[|]|&amp;|&#65;|&|<a>|\\|\\n|{|{}|graph|dl|\u00e9|\u6f22|\U0001f600|a b|a\tb|a\nb|a\u00a0b|"
    "# directed|sep=,"
)
TEXT = st.text(st.characters(blacklist_categories=("Cs", "Cc", "Cn")), min_size=1, max_size=4)
NAMES = (
    st.one_of(st.sampled_from(AWKWARD.split("|")), TEXT)
    .map(lambda name: unicodedata.normalize("NFC", name).strip(" "))
    .filter(bool)
)
WEIGHTS = st.one_of(st.integers(-3, 3).map(float), st.floats(-1e300, 1e300))


@st.composite
def graphs(draw):
    nodes = draw(st.lists(NAMES, min_size=2, max_size=7, unique=True))
    kind = draw(st.sampled_from(["undirected", "directed", "two-mode"]))
    graph = {"nodes": nodes, "directed": kind == "directed"}
    pairs = [(u, v) for i, u in enumerate(nodes) for j, v in enumerate(nodes) if i < j]
    if kind == "directed":
        pairs += [(v, u) for u, v in pairs]
    if kind == "two-mode":
        split = graph["first_mode"] = draw(st.integers(1, len(nodes) - 1))
        pairs = [(u, v) for u in nodes[:split] for v in nodes[split:]]
    graph["edges"] = draw(st.lists(st.sampled_from(pairs), min_size=1, unique=True))
    if draw(st.booleans()):
        graph["weights"] = [draw(WEIGHTS) for _ in graph["edges"]]
    if draw(st.booleans()):
        graph["attributes"] = {
            "group": [draw(NAMES)] + [draw(st.none() | NAMES) for _ in nodes[1:]]
        }
    return graph


def edges_of(graph):
    key = tuple if graph["directed"] else frozenset
    weights = graph.get("weights", [1] * len(graph["edges"]))
    return dict(zip(map(key, graph["edges"]), weights, strict=True))


def read_with_another_program(text, name, graph):
    """The edges that networkx, igraph, SciPy or Python's own modules find."""
    nodes, key = graph["nodes"], tuple if graph["directed"] else frozenset
    if name in ("graphml", "gml"):
        read = (
            networkx.parse_graphml(text)
            if name == "graphml"
            else networkx.parse_gml(text.split("\n"))
        )
        assert list(read) == nodes and read.is_directed() == graph["directed"]
        triples = read.edges(data="weight", default=1)
    elif name == "mtx":
        matrix, shift = scipy.io.mmread(io.BytesIO(text.encode())), graph.get("first_mode", 0)
        cells = zip(matrix.row, matrix.col, matrix.data, strict=True)
        triples = [(nodes[row], nodes[column + shift], weight) for row, column, weight in cells]
    elif name == "jsonl":
        return edges_of(json.loads(text))
    else:
        lines = [line for line in io.StringIO(text) if name == "csv" or line[:2] != "# "]
        separator = "," if name == "csv" else "\t" if "\t" in text else " "
        rows = list(csv.reader(lines, delimiter=separator))[name == "csv" :]
        triples = [
            (row[0].strip(" "), row[1].strip(" "), float(row[2]) if "weights" in graph else 1)
            for row in rows
        ]
    return {key((u, v)): weight for u, v, weight in triples}


@pytest.mark.parametrize("name", [*FORMATS, "matrix"])
@settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)
@given(graph=graphs())
def test_round_trip(name, graph):
    written = run(
        "convert",
        "-",
        "--to",
        name,
        "--weighted" * ("weights" in graph) or "--quiet",
        text=json.dumps(graph),
    )
    losses = written.stderr
    advice = [option for option in ("--bipartite", "--directed") if option in losses]
    back = contents(written.stdout, *advice)
    kept = {edge: w for edge, w in edges_of(graph).items() if w or "weight of 0" not in losses}
    assert back["edges"] == kept
    assert back["directed"] == graph["directed"]
    linked = {node for edge in graph["edges"] for node in edge}
    if "isolated nodes" in losses:
        assert name in ("edges", "csv") and linked != set(graph["nodes"])
    else:
        assert sorted(back["nodes"]) == sorted(graph["nodes"])
    first_mode = set(graph["nodes"][: graph.get("first_mode", 0)])
    assert set(back["nodes"][: back.get("first_mode", 0)]) & linked == first_mode & linked
    attributes = contents(json.dumps(graph)).get("attributes")
    assert back.get("attributes") == (None if "attributes" in losses else attributes)
    if name not in ("pajek", "matrix"):
        assert read_with_another_program(written.stdout, name, graph) == edges_of(graph)


@pytest.mark.parametrize("extension", ["net", "graphml", "gml"])
def test_igraph_reads_what_is_written(tmp_path, extension):
    path = tmp_path / f"out.{extension}"
    text = 'from,to,weight\nNew York,"a,b",2.5\n"a,b",R<D,-1e-7\n'
    run("convert", "-", "--directed", "--output", path, text=text)
    graph = igraph.Graph.Read(str(path))
    names = graph.vs["label" if extension == "gml" else "id"]
    found = {(names[e.source], names[e.target]): e["weight"] for e in graph.es}
    assert graph.is_directed()
    assert found == {("New York", "a,b"): 2.5, ("a,b", "R<D"): -1e-7}


def test_networkx_reads_an_edge_list():
    for text in (EXAMPLE.read_text(), "0 1\n1 2\n"):
        written = run("convert", "-", text=text).stdout
        assert networkx.utils.graphs_equal(
            networkx.parse_edgelist(written.splitlines()),
            networkx.parse_edgelist(text.splitlines()),
        )
    assert written == "0 1\n1 2\n"


def test_csv_names_do_not_run_as_formulas():
    written = run("convert", "-", "--to", "csv", text="=1+1 @a\n@a -1\n").stdout
    assert written == "source,target\n-1, @a\n =1+1, @a\n"


def test_a_name_that_a_format_cannot_hold_is_refused():
    done = run("convert", "-", "--to", "graphml", text="a\x1b[0m b\n", status=1)
    assert "cannot hold" in done.stderr


@pytest.mark.linux_only
def test_compressed_output_and_links(tmp_path):
    target, link = tmp_path / "real.gml.gz", tmp_path / "link.gml.gz"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target)
    run("convert", EXAMPLE, "--output", link)
    assert link.is_symlink() and target.stat().st_mode & 0o777 == 0o640
    assert len(networkx.read_gml(target).edges) == 107


@pytest.mark.linux_only
def test_a_failed_write_leaves_the_old_file(tmp_path):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))

    path = tmp_path / "out.graphml"
    path.write_text("old")
    command = [PROGRAM, "convert", EXAMPLE, "--output", path]
    done = subprocess.run(command, preexec_fn=limit_file_size, capture_output=True)
    assert done.returncode == 1 and b"cannot write" in done.stderr
    assert [(file.name, file.read_text()) for file in tmp_path.iterdir()] == [(path.name, "old")]


def test_graphml_is_the_same_graph_in_igraph_and_networkx(tmp_path):
    graph = {"nodes": ["a b", "#1", "alone"], "edges": [["#1", "a b"]], "weights": [2.5]}
    path = tmp_path / "out.graphml"
    run("convert", "-", "--output", path, text=json.dumps({**graph, "directed": True}))
    first, second = networkx.read_graphml(path), igraph.Graph.Read_GraphML(str(path))
    assert list(first) == second.vs["id"] == graph["nodes"]
    assert list(first.edges(data="weight")) == [("#1", "a b", 2.5)] and first.is_directed()
    assert (second.get_edgelist(), second.es["weight"]) == (
        [(1, 0)],
        [2.5],
    ) and second.is_directed()
