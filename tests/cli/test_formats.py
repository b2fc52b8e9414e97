"""The structured formats."""

import json

import networkx
import pytest
from harness import arcs, contents, links, refusal, run, summary

# Each holds the weighted path a, b, c and the isolated node d.
UNDIRECTED = {
    "gml": """Creator "x" graph [ # remark
        edge [ source 1 target 2 weight 2.5 graphics [ line [ x 1 ] ] ] edge [ source 2 target 3 ]
        node [ label "a" id 1 ] node [ id 2 label "&#98;" ] node [ id 3 label "c" ]
        node [ id 4 label "d" ] ]""",
    "graphml": """<graphml><key id="w" for="edge" attr.name="weight"><default>1</default></key>
        <key id="n" for="node" attr.name="name"/><graph edgedefault="undirected">
        <node id="n0"><data key="n">a</data></node><node id="n1"><data key="n">b</data></node>
        <node id="n2"><data key="n">c</data></node><node id="n3"><data key="n">d</data></node>
        <edge source="n0" target="n1"><data key="w">2.5</data></edge>
        <edge source="n1" target="n2"/></graph></graphml>""",
    "gexf": """<?xml version="1.0"?><!-- x --><gexf><graph><nodes><node id="0" label="a"/>
        <node id="1" label="b"/><node id="2" label="c"/><node id="3" label="d"/></nodes><edges>
        <edge source="0" target="1" weight="2.5"/><edge source="1" target="2"/></edges>
        </graph></gexf>""",
    "pajek": '*Vertices 4\n1 "a" 0.1 0.2\n2 b\n3 c\n4 d\n*Arcs\n*Edges\n1 2 2.5\n2 3 c red\n',
    "dl": "dl n=4 format=lowerhalf diagonal absent\nlabels:\na,b,c,d\ndata:\n2.5\n0 1\n0 0 0\n",
    "mtx": "%%MatrixMarket matrix array real symmetric\n% name a\n% name b\n% name c\n% name d\n"
    "4 4\n0\n2.5\n0\n0\n0\n1\n0\n0\n0\n0\n",
    "jsonl": json.dumps(
        {"nodes": list("abcd"), "edges": [["a", "b"], ["b", "c"]], "weights": [2.5, 1]}
    ),
}


@pytest.mark.parametrize("name", UNDIRECTED)
def test_recognised_by_content(name):
    graph = contents(UNDIRECTED[name])
    assert (graph["nodes"], graph["edges"]) == (list("abcd"), links("ab2.5 bc"))
    assert summary("-", text=UNDIRECTED[name])["format"] == name


@pytest.mark.parametrize("name", ["gml", "graphml", "gexf", "dl", "mtx", "jsonl"])
def test_truncation_is_refused(name):
    text = UNDIRECTED[name].rstrip()
    for length in range(len(text) - 2, 20, -7):
        assert "standard input" in refusal(text[:length], "--format", name)


@pytest.mark.parametrize(
    "text, options, edges",
    [
        (
            "graph [ node [ id 1 ] node [ id 2 ] edge [ source 2 target 1 ] directed 1 ]",
            [],
            arcs("21"),
        ),
        ("*Vertices 3\n*Arcs\n1 2\n*Edges\n2 3\n", [], arcs("12 23 32")),
        ("*Vertices 3\n*Arcslist\n1 2 3\n", [], arcs("12 13")),
        ("*Vertices 2\n*Matrix\n0 -2\n0 0\n", [], arcs("12-2")),
        ('*Vertices 3\n*Edges :1 "x"\n1 2\n*Edges :2 "y"\n2 3\n', [], links("12")),
        ("DL N=3 FORMAT=EDGELIST1\nDATA:\n1 2 5\n2 3\n", [], arcs("125 23")),
        ("dl nr=1, nc=2 labels embedded\ndata:\nx y\na 0 3\n", [], links("ay3")),
        (
            "%%MatrixMarket matrix coordinate real skew-symmetric\n2 2 1\n2 1 4\n",
            [],
            arcs("214 12-4"),
        ),
        ("%%MatrixMarket matrix coordinate pattern general\n2 2 2\n2 1\n1 2\n", [], links("12")),
        (
            "%%MatrixMarket matrix coordinate pattern symmetric\n2 2 1\n2 1\n",
            ["--directed"],
            arcs("12 21"),
        ),
        (
            "% x\n4 2 11 2\n9 9 2 7\n9 9 1 7 3 5\n9 9 2 5\n9 9\n",
            ["--format", "metis"],
            links("127 235"),
        ),
        ("c x\np edge 3 2\ne 1 2\ne 2 3\n", [], links("12 23")),
        ("p sp 3 1\na 3 1 8\n", [], arcs("318")),
        ("a pp b c\nd\n", ["--format", "sif"], links("ab ac")),
        ("DQc\n", [], links("02 04 13 34")),
        (":Fa@x^\n", [], links("01 02 12 56")),
    ],
)
def test_edges(text, options, edges):
    assert contents(text, *options)["edges"] == edges


@pytest.mark.parametrize(
    "name, text, edges",
    [
        ("x.lgl", "# a\nb 2\nc 0.5\n\n# b\r\nc 3\r\n# d\n", links("ab2 ac0.5 bc3")),
        ("x.tgf", "1 a\n2 b\n3 c\n4 d\n#\n1 2 knows well\n\n2 3\n", links("ab bc")),
    ],
)
def test_formats_that_look_like_edge_tables(tmp_path, name, text, edges):
    (tmp_path / name).write_text(text)
    read = contents(None, source=tmp_path / name)
    assert (read["nodes"], read["edges"]) == (list("abcd"), edges)


@pytest.mark.parametrize("nodes", [2, 4, 8, 16, 33, 63, 130])
def test_graph6_and_sparse6_match_networkx(nodes):
    graph = networkx.gnp_random_graph(nodes, 0.2, seed=nodes)
    expected = {frozenset(map(str, edge)): 1 for edge in graph.edges}
    for write in (networkx.to_graph6_bytes, networkx.to_sparse6_bytes):
        read = contents(write(graph))
        assert (len(read["nodes"]), read["edges"]) == (nodes, expected)


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("graph [\nnode [ id 1 ]\nnode [ id 1 ] ]", [], ":3: a second node has the id '1'"),
        ("graph [ node [ id 1 ]\nedge [ source 1 ] ]", [], ":2: an edge lacks"),
        ("<graphml><graph>\n<hyperedge/></graph></graphml>", [], ":2: hyperedges"),
        ("<graphml>" + "<a>" * 300, [], "nested more than"),
        ("*Vertices 2\n*Edges\n1 3\n", [], ":3: '3' is not a node number from 1 to 2"),
        ("*Vertices 2\n*Edges\n1 2\n1", [], ":4: a node number is missing"),
        ('*Vertices 9\n1 "a"\n', [], "truncated"),
        ("*Vertices 3 1\n*Edges\n2 3\n", [], "not in different modes"),
        ("*Vertices 4000000000\n*Edges\n", [], "limit"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 2\n1 2\n", [], "truncated"),
        ("%%MatrixMarket matrix coordinate complex general\n1 1 0\n", [], "real, integer"),
        ("3 2\n2\n1 3\n", ["--format", "metis"], "truncated"),
        ("3 2\n2\n3\n1\n", ["--format", "metis"], "both its ends"),
        ("p edge 3 2\ne 1 2\n", [], "truncated"),
        (">>graph6<<IheA@G\n", [], "truncated"),
        ("a pp\n", ["--format", "sif"], "truncated"),
        ("a 2\n", ["--format", "lgl"], ":1: an LGL file begins"),
        ("# a\nb c\n", ["--format", "lgl"], ":2: "),
        ("1 a\n2 b\n", ["--format", "tgf"], "truncated"),
        ("1 a\n2 b\n#\n1\n", ["--format", "tgf"], ":4: an edge needs two nodes"),
    ],
)
def test_refusals(text, options, message):
    assert message in refusal(text, *options)


@pytest.mark.parametrize(
    "text, note",
    [
        ('graph [ node [ id 1 label "x" ] node [ id 2 label "x" ] ]', "named by their ids"),
        ("graph [ node [ id 1 ] edge [ source 1 target 2 ] ]", "does not declare"),
        ("graph [ node [ id 1 ] ] graph [ node [ id 2 ] ]", "only the first"),
        ("p edge 3 1\ne 1 2\ne 2 3\n", "declares 1 edges, but the file holds 2"),
        ("Bob Ann\nAnn BOB\n", "'BOB' and 'Bob'"),
        ("Bob Ann\nAnn \uff22ob.\n", "look-alike"),
        ("from,to\n100000,1\n1e+05,2\n", "look-alike"),
        ("from,to\na,NA\nb,NA\n", "not a missing value"),
        ("a b 0\nb c 2\n", "1 weight of 0 taken as no edge"),
        ("source,target,year\na,b,1999\n", "column 'year' not used"),
    ],
)
def test_what_is_set_aside_is_said(text, note):
    assert note in run("measure", "-", "--metric", "edges", text=text).stdout.splitlines()[0]


def test_attributes_and_their_defaults():
    graphml = """<graphml><key id="c" for="node" attr.name="colour"><default>red</default></key>
        <graph><node id="a"/><node id="b"><data key="c"> blue </data></node></graph></graphml>"""
    gexf = """<gexf><graph><attributes class="node"><attribute id="0" title="colour">
        <default>red</default></attribute></attributes><nodes><node id="a"/><node id="b">
        <attvalues><attvalue for="0" value="blue"/></attvalues></node></nodes></graph></gexf>"""
    pajek = "*Vertices 2\n*Edges\n*Partition colour\n*Vertices 2\nred\nblue\n"
    for text in (graphml, gexf, pajek):
        assert contents(text)["attributes"] == {"colour": ["red", "blue"]}
