"""Workbooks, arrays, JSON and archives; and the formats that are only named."""

import bz2
import gzip
import io
import json
import pickle
import resource
import tarfile
import zipfile

import networkx as nx
import numpy as np
import openpyxl
import pytest
import scipy.io
import xlsxwriter
from harness import DATA, arcs, contents, links, needs_data, refusal, run_limited, size, summary
from test_input import PATH, zipped

ROWS = [["source", "target", "weight"], ["Zoë", 7, 1.5], [7, "a & b", 2]]
EDGES = {frozenset({"Zoë", "7"}): 1.5, frozenset({"7", "a & b"}): 2}


def saved(save, *arguments, **options):
    out = io.BytesIO()
    save(out, *arguments, **options)
    return out.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    return saved(book.save)


def with_sheet(cells):
    """A workbook whose sheet has this XML."""
    with zipfile.ZipFile(io.BytesIO(workbook(only=ROWS))) as book:
        parts = {name: book.read(name) for name in book.namelist()}
    parts["xl/worksheets/sheet1.xml"] = f"<worksheet><sheetData>{cells}</sheetData></worksheet>"
    return zipped(**parts)


def test_a_workbook_is_read_as_its_csv():
    assert contents(workbook(only=ROWS))["edges"] == EDGES
    titled = [["My network"], [], *([None, *row] for row in ROWS)]
    assert contents(workbook(only=titled))["edges"] == EDGES
    matrix = [[None, "x", "y", "z"], ["a", True, None, 2], ["b", False, 3, 0]]
    assert contents(workbook(only=matrix))["edges"] == links("ax az2 by3")


@pytest.mark.parametrize("inline", [False, True])
def test_text_in_runs_and_formulas(inline):
    out = io.BytesIO()
    with xlsxwriter.Workbook(out, {"constant_memory": inline}) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ROWS[0])
        sheet.write_rich_string(1, 0, "Z", book.add_format({"bold": True}), "oë")
        sheet.write_row(1, 1, ROWS[1][1:])
        sheet.write_row(2, 0, ROWS[2][:2])
        sheet.write_formula(2, 2, "=1+1", None, 2)
    assert contents(out.getvalue())["edges"] == EDGES
    assert ":2: the formula in column 3" in refusal(workbook(only=[ROWS[0], ["a", "b", "=1+1"]]))


def test_cells_need_no_reference_and_pronunciation_is_no_name():
    cell = '<c t="inlineStr"><is><t>{}</t><rPh><t>no</t></rPh></is></c>'
    row = "<row>" + 2 * cell + "</row>"
    assert contents(with_sheet(row.format(*"ab") + row.format(*"bc")))["edges"] == links("ab bc")


def test_sheets(tmp_path):
    book = workbook(hidden=[["x", "y"]], Ties=ROWS, Other=[["a", "b"]], Empty=[])
    assert contents(book)["edges"] == EDGES
    assert "first of 4 sheets" in summary("-", text=book)["notes"][0]
    assert contents(book, "--sheet", "other")["edges"] == links("ab")
    assert contents(book, "--sheet", 3)["edges"] == links("ab")
    assert "'Ties', 'Other'" in refusal(book, "--sheet", "absent")
    assert "empty" in refusal(book, "--sheet", "Empty")
    assert ":3: the weight 'much'" in refusal(workbook(only=[*ROWS[:2], ["a", "b", "much"]]))
    (tmp_path / "nodes.xlsx").write_bytes(
        workbook(only=[["name", "age"], [7, 30], ["Zoë", "#N/A"]])
    )
    attributes = contents(book, "--attributes", tmp_path / "nodes.xlsx")["attributes"]
    assert attributes == {"age": ["30", None, None]}


@pytest.mark.parametrize("dtype", ["?", "u1", "i2", ">i4", "u8", "f4", ">f8"])
@pytest.mark.parametrize("order", "CF")
def test_arrays(dtype, order):
    matrix = np.array([[0, 1, 0, 0], [0, 0, 1, 1], [1, 0, 0, 0], [0, 0, 0, 0]], dtype, order=order)
    assert contents(saved(np.save, matrix))["edges"] == arcs("01 12 13 20")


def test_arrays_of_edges():
    assert contents(saved(np.save, np.array([["é", "b"], ["b", "c"]])))["edges"] == links("éb bc")
    assert size(saved(np.savez_compressed, np.array([[5, -6], [-6, 7], [7, 8]]))) == (4, 3)


@pytest.mark.parametrize(
    "array, cause",
    [
        (np.zeros((2, 3, 3)), "3 dimensions"),
        (np.eye(3, dtype=complex), "neither"),
        (np.zeros((0, 2)), "empty"),
    ],
)
def test_arrays_that_are_no_network(array, cause):
    assert cause in refusal(saved(np.save, array))
    assert "truncated" in refusal(saved(np.save, np.eye(9))[:-1])


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize("convert", [nx.node_link_data, nx.cytoscape_data])
def test_json_from_networkx(convert, directed):
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_weighted_edges_from([("a", 1, 2.5), (1, "c", 1)])
    graph.add_node("z", age=float("nan"), colour="NaN red")
    read = contents(json.dumps(convert(graph), indent=1))
    assert read["edges"] == (arcs if directed else links)("a12.5 1c")
    assert read["nodes"] == list("a1cz")
    assert read["attributes"]["colour"] == [None, None, None, "NaN red"]


@pytest.mark.parametrize(
    "value",
    [
        {"nodes": [{"name": n} for n in "abc"], "links": [{"source": 0, "target": 1, "value": 2}]},
        {"nodes": [{"id": n} for n in "abc"], "links": [{"source": 0, "target": 1, "weight": 2}]},
        {"nodes": [{"id": n} for n in "abc"], "edges": [{"from": "a", "to": "b", "value": 2}]},
        {
            "nodes": [{"key": n} for n in "abc"],
            "edges": [{"source": "a", "target": "b", "attributes": {"weight": 2}}],
        },
        [{"data": {"id": "e", "source": "a", "target": "b", "weight": 2}}]
        + [{"data": {"id": n}} for n in "abc"],
    ],
)
def test_json_from_the_web(value):
    read = contents(json.dumps(value))
    assert (read["nodes"], read["edges"]) == (list("abc"), links("ab2"))


def test_edges_beside_nodes():
    files = {
        "edges.csv": "# source, target, weight\n0,1,2\n1,0,3\n1,2,1\n",
        "nodes.csv": '# index, name, club, _pos\n0,c,x,"[0, 1]"\n1,a,y,\n2,b,x,\n3,d,y,\n',
        "gprops.csv": '# prop_name, value\ncitation,"[\\"a\\"]"\ndirected,1.0\n',
    }
    graph = contents(zipped(**files))
    assert (graph["nodes"], graph["edges"]) == (list("abcd"), arcs("ca2 ac3 ab1"))
    assert graph["attributes"]["club"] == list("yxxy")
    files["nodes.csv"] += "3,e,x,\n"
    assert "nodes.csv:6: a second row" in refusal(zipped(**files))


def tar_of(name, data):
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w") as archive:
        member = tarfile.TarInfo(name)
        member.size = len(data)
        archive.addfile(member, io.BytesIO(data))
    return packed.getvalue()


def lz4(data):
    """A frame of one block that is stored as it is."""
    return (
        bytes.fromhex("04224d18604082")
        + (len(data) | 1 << 31).to_bytes(4, "little")
        + data
        + bytes(4)
    )


@pytest.mark.parametrize("pack", [gzip.compress, bz2.compress, lz4])
def test_a_damaged_second_part_is_refused(pack):
    cut = PATH.index(b"\n1500 ") + 1
    first, second = pack(PATH[:cut]), pack(PATH[cut:])
    assert size(first + second) == (3001, 3000)
    assert "damaged" in refusal(first + b"?" + second[1:])


def test_a_checksum_is_checked_inside_an_archive():
    packed = gzip.compress(PATH, compresslevel=0)
    assert size(tar_of("net.txt.gz", packed)) == (3001, 3000)
    assert "damaged" in refusal(tar_of("net.txt.gz", packed.replace(b"\n77 78\n", b"\n77 79\n")))


def test_a_member_may_have_any_name():
    packed = zipped(**{"données/net.adjlist": "a b c\nd a\n"})
    assert (summary("-", text=packed)["format"], size(packed)) == ("adjlist", (4, 3))


@pytest.mark.parametrize(
    "data, name",
    [
        (saved(scipy.io.savemat, {"a": np.eye(3)}), "MATLAB"),
        (saved(np.savez, a=np.eye(3), b=np.eye(3)), ".npz"),
        (bytes.fromhex("d0cf11e0a1b11ae1") + bytes(600), ".xls"),
        (pickle.dumps(nx.path_graph(3)), "pickle"),
        (gzip.compress(b"X\n\0\0\0\3\0\4"), "R object"),
        ('// made by hand\nstrict digraph "G" {\n a -> b;\n}\n', "DOT"),
        ("graph{a--b}", "DOT"),
        ('<?xml version="1.0"?>\n<graph label="x"><node id="1"/></graph>', "XGMML"),
        ('[{"numberVerification": [{"longNumber": 281474976710655}]}]', "CX"),
        ("<!DOCTYPE html>\n<html><body>Not found</body></html>", "web page"),
    ],
    ids=lambda value: value if len(value) < 12 else "",
)
def test_other_formats_are_named(data, name):
    message = refusal(data)
    assert name in message and "--encoding" not in message


GRAPHML = '<?xml version="1.0" encoding="{}"?><graphml><graph><node id="é€"/></graph></graphml>'


@pytest.mark.parametrize(
    "declared, actual", [("UTF-16", "utf-16"), ("UTF-16", "utf-8"), ("windows-1252", "cp1252")]
)
def test_xml_in_the_encoding_that_it_declares(declared, actual):
    assert contents(GRAPHML.format(declared).encode(actual))["nodes"] == ["é€"]


def test_the_rules_of_each_format():
    dl = "dl n=3 format=edgelist1 labels embedded data:\nBob Ann\nann Cy\nCy BOB\n"
    assert size(dl, "--undirected") == (3, 3)
    gexf = """<gexf><graph><attributes class="edge"><attribute id="0" title="Weight"/></attributes>
        <nodes><node id="a"/><node id="b"/></nodes><edges><edge source="a" target="b">
        <attvalues><attvalue for="0" value="2.5"/></attvalues></edge></edges></graph></gexf>"""
    assert contents(gexf)["edges"] == links("ab2.5")
    assert contents('graph [ node [ id 1 label "&Uuml;b&yuml;&nbsp;&x;" ] ]')["nodes"] == [
        "Übÿ\xa0&x;"
    ]
    graphml = """<graphml><graph><node id="a"><data key="k">own</data>
        <port name="p"><data key="k">other</data></port></node></graph></graphml>"""
    assert contents(graphml)["attributes"] == {"k": ["own"]}
    assert ":3: vertex 1 is listed twice" in refusal('*Vertices 2\n1 "a"\n1 "b"\n*Edges\n1 2\n')
    mtx = "%%MatrixMarket matrix coordinate unsigned-integer symmetric\n2 2 1\n2 1 7\n"
    assert contents(mtx)["edges"] == links("127")
    project = "*Partition kind\n*Vertices 2\n5\n6\n*Network n\n*Vertices 2\n*Edges\n1 2\n"
    assert contents(project)["attributes"] == {"kind": ["5", "6"]}


def huge_array():
    return saved(np.save, np.eye(9)).replace(b"(9, 9), }" + b" " * 12, b"(9999999, 9999999), }")


def sheet_that_expands():
    return with_sheet(" " * (600 << 20))


@pytest.mark.release_only
@pytest.mark.parametrize(
    "make, cause",
    [
        (huge_array, "truncated"),
        (lambda: with_sheet('<row r="1000000"><c r="XFD1000000"><v>1</v></c></row>'), "limit"),
        (lambda: with_sheet("<a>" * 9999), "nested"),
        (sheet_that_expands, "limit"),
        (lambda: gzip.compress(b'{"links": [' + b"{}," * 20_000_000 + b"{}]}", 1), "limit"),
        (lambda: b'{"elements": ' + b"[" * 99999, "depth"),
    ],
)
def test_oversized_input_is_refused_within_2_gb(tmp_path, make, cause):
    (tmp_path / "input").write_bytes(make())
    done = run_limited(resource.RLIMIT_AS, 2 << 30, "measure", tmp_path / "input")
    assert done.returncode == 1 and cause in done.stderr


@needs_data
@pytest.mark.parametrize(
    "name, nodes, edges",
    [
        ("NeuronConnectFormatted.xlsx", 281, 2402),
        ("as-22july06.csv.zip", 22963, 48436),
        ("galFiltered.cyjs.gz", 331, 361),
        ("Chesapeake.paj", 39, 176),
    ],
)
def test_files_from_real_studies(name, nodes, edges):
    graph = summary(DATA / "studies" / name)
    assert (graph["nodes"], graph["edges"]) == (nodes, edges)
