"""Tables that invite a wrong reading. Each is read rightly, or refused with advice that works."""

import itertools
import random
import re

import pytest
from harness import arcs, contents, edge_lines, links, measure, refusal, run, size, summary


def table(rows, separator=None):
    """Rows are parted by slashes."""
    text = rows.replace(" / ", "\n") + "\n"
    return text.replace(",", separator) if separator else text


def shape(text, *options):
    graph = summary("-", *options, text=text)
    return graph["modes"] or graph["nodes"], graph["edges"]


def advice_in(message):
    return [option.split() for option in re.findall(r"\((--[^)]*)\)", message)]


OTUS = "#OTU ID,S1,S2,S3 / a,5,0,2 / b,0,7,1 / c,3,3,0 / d,0,0,9"


@pytest.mark.parametrize(
    "text, expected",
    [
        (table("NA,.6,.1,.5 / .6,NA,.7,.2 / .1,.7,NA,.4 / .5,.2,.4,NA"), (4, 6)),
        (table(",.6,.1,.5 / .6,,.7,.2 / .1,.7,,.4 / .5,.2,.4,"), (4, 6)),
        (table("NA,6,1,5 / 6,NA,7,2 / 1,7,NA,4 / 5,2,4,NA"), (4, 6)),
        (table(",1,1,0 / 1,,1,0 / 1,1,,1 / 0,0,1,"), (4, 4)),
        (table(",1,2,3 / 1,,.5,.2 / 2,.5,,.1 / 3,.2,.1,"), (3, 3)),
        (table(",a,b,c / a,1,NA,NA / b,.5,1,NA / c,.2,0,1"), (3, 2)),
        (table(",x,y,z / a,2,NA,NA / b,NA,1,4"), ([2, 3], 3)),
        (table("0 1 2 / 1 0 3 / 2 3 0"), (3, 3)),
        (
            table("#OTU ID,S1,S2,S3,S4 / 4401,5,0,2,0 / 512,0,7,1,0 / 9033,3,3,0,4", "\t"),
            ([3, 4], 7),
        ),
        (table("OTU,S1,S2,S3 / 1,5,1,2 / 2,4,7,1 / 3,3,3,6 / 4,2,2,2"), ([4, 3], 12)),
        (table("quadrat,oak,ash,elm / 1,5,0,2 / 2,0,7,1 / 3,3,3,0 / 4,0,0,1"), ([4, 3], 7)),
        (table("oak,ash,elm,yew / 5,0,2,1 / 0,7,1,0 / 3,3,0,0"), ([3, 4], 7)),
        (table(f"# from biom / {OTUS}", "\t"), ([4, 3], 7)),
        (
            table(
                f"# from biom / {OTUS} ".replace(" /", ",k /", 5).replace("biom,k", "biom") + ",k",
                "\t",
            ),
            ([4, 3], 7),
        ),
        (table("site,2019,2020,2021 / a,5,0,2 / b,0,7,1"), ([2, 3], 4)),
        (table("a,5,0,2 / b,0,7,1 / c,3,3,0 / d,0,0,9"), ([4, 3], 7)),
        (table("plant,bee,fly / rose,3,5 / lily,2,2 / iris,7,1"), ([3, 2], 6)),
        (table("plant,visitor,visits / p,x,3 / p,y,0 / q,x,0 / q,y,2"), ([2, 2], 2)),
        (table("plant,pollinator / p,x / p,y / q,x"), ([2, 2], 3)),
        (
            table("Site,Plant species,Pollinator species,N / s,p,x,1 / s,p,y,2 / t,q,x,1"),
            ([2, 2], 3),
        ),
        (table("lake,fish,catch / p,x,4 / p,y,5 / q,x,6"), ([2, 2], 3)),
        (table("userId,movieId,rating / 1,1,4 / 1,2,5 / 2,1,3"), ([2, 2], 3)),
        (table("host,parasite / a,b / b,c / a,c"), (3, 3)),
        (table("person,friend / ann,bob / ann,cat / dan,cat"), (4, 3)),
        (table("user_id,friend_id,since / 1,2,2019 / 2,3,2020 / 3,1,2020"), (3, 3)),
        (table("year,exporter,importer / 1990,a,b / 1991,b,c / 1992,c,a"), (3, 3)),
        (table("when,one,two / 1990,a,b / 1991,b,c / 1992,c,a"), (3, 3)),
        (table("t,i,j / 20,11,12 / 40,11,13 / 60,12,13"), (3, 3)),
        (table("7,a,b / 9,b,c / 12,c,a"), (3, 3)),
        (table("Unnamed: 0,one,two / 0,a,b / 1,b,c / 2,c,a"), (3, 3)),
        ("".join(f"{i} {i + 1} 0.{i}\n" for i in range(1, 30)), (30, 29)),
        (table("from,to / to,be / be,from"), (3, 2)),
        (table("inf,.6,.1,.5 / .6,inf,.7,.2 / .1,.7,inf,.4 / .5,.2,.4,inf"), (4, 6)),
        (table("0,2,0 / 0,0,3 / 4,0,0"), (3, 3)),
        (table("OTU,Phylum,S1,S2,S3 / a,k,5,0,2 / b,k,0,7,1"), ([2, 3], 4)),
        (table("clade,NCBI_tax_id,S1,S2,S3 / a,816,5,0,2 / b,77,0,7,1"), ([2, 3], 4)),
        (table("site,year,oak,ash,elm / a,2019,5,0,2 / b,2020,0,7,0"), ([2, 3], 3)),
        (table("site,aphid,orchid,monkey / a,1,5,0 / b,2,0,7"), ([2, 3], 4)),
        (table(",index,a,b,c / 0,a,1,.5,.2 / 1,b,.5,1,.3 / 2,c,.2,.3,1"), (3, 3)),
        (
            table("Site,Date,Plant,Insect,Count / s,May,p,x,1 / s,May,p,y,2 / t,May,q,x,1"),
            ([2, 2], 3),
        ),
        (table("school,grade,student,friend / s,7,1,2 / s,7,2,3 / s,8,3,1"), (3, 3)),
        (table("exporter,importer,2020 / US,CN,2 / US,DE,1 / CN,DE,5"), (3, 3)),
        (table("level_0,level_1,0 / a,b,.5 / a,c,.2 / b,c,.1"), (3, 3)),
        (table(",V1,V2,V3 / 1,1,2,4 / 2,1,3,5 / 3,2,3,1 / 4,3,4,2 / 5,4,1,2"), (4, 5)),
        (table("id,friend1,friend2,friend3 / 1,2,3,4 / 2,1,NA,NA / 3,4,, / 4,1,2,"), (4, 5)),
        (table("of the / the cat / from to / to be / be from"), (6, 5)),
    ],
)
def test_the_reading_that_fits(text, expected):
    assert shape(text) == expected


CLEAN = {
    "edges": table("source,target,weight / a,b,1200.5 / b,c,2 / c,a,3"),
    "matrix": table(",a,b,c / a,0,1200.5,3 / b,1200.5,0,2 / c,3,2,0"),
}


@pytest.mark.parametrize("kind", CLEAN)
@pytest.mark.parametrize(
    "change",
    [
        lambda text: "Survey of 2024\n\n" + text,
        lambda text: "Survey,,\nExported,today,\n,,\n" + text,
        lambda text: "Table S1. Who visits whom\n" + text,
        lambda text: "".join(f",,{line}\n" for line in text.splitlines()),
        lambda text: "Title\n\n" + "".join(f",{line}\n" for line in text.splitlines()),
        lambda text: text.replace("1200.5", '"1,200.5"'),
        lambda text: text.replace(",", ";").replace("1200.5", "1.200,5"),
        lambda text: text.replace(",", "\t").replace("1200.5", "1\u00a0200,5"),
    ],
)
def test_what_only_one_reading_fits_is_read(kind, change):
    assert contents(change(CLEAN[kind]))["edges"] == links("ab1200.5 bc2 ca3")


@pytest.mark.parametrize(
    "rows, edges",
    [
        ("a;b;1.200 / b;c;2,5", "ab1200 bc2.5"),
        ("a;b;1.200 / b;c;2.5", "ab1.2 bc2.5"),
        ('a,b,"1,200" / b,c,2.5', "ab1200 bc2.5"),
        ('a,b,"1,200" / b,c,"3,000,000"', "ab1200 bc3000000"),
        ("a b \u22121.5 / b c 2", "ab-1.5 bc2"),
        ("a b 1 / b a 1 / b c 2 / c b 2 / c d 3", "ab1 bc2 cd3"),
        ("a b 1 / b a 1 / b c 2 / c b 5", "ab2 bc7"),
        ("a b 0.3 / b a 0.30000000000000004 / b c 2 / c b 2", "ab0.3 bc2"),
        ("a b 1 / a b -1 / b c 2", "bc2"),
        ("a b 1082040961 / b c 1082155839 / a b 1082414391", "ab bc"),
        ("V1,V2,V3 / a,b,4 / b,c,2", "ab4 bc2"),
        ("from,to,year / a,b,0 / b,c,2", "ab bc"),
        ("%%MatrixMarket matrix coordinate real symmetric / 3 3 2 / 2 1 0 / 3 2 4", "234"),
    ],
)
def test_weights(rows, edges):
    assert contents(table(rows))["edges"] == links(edges)


def test_a_weight_of_zero_keeps_its_nodes():
    graph = contents(table("plant,visitor,visits / p,x,3 / p,y,0 / q,z,0 / q,x,2"), "--bipartite")
    assert (graph["nodes"], graph["first_mode"]) == (list("pqxyz"), 2)
    assert graph["edges"] == links("px3 qx2")


@pytest.mark.parametrize(
    "rows, readings",
    [
        ("20 11 12 / 40 11 13 / 60 12 13 / 80 11 12 / 100 13 14 / 120 11 12", [(9, 6), (4, 4)]),
        ("mon a b / tue b c / wed a c", [(5, 3), (3, 3)]),
        ("from,to,glow / a,b,0 / b,c,2", [(3, 1), (3, 2)]),
        ("a,is,b / b,is,c / c,has,a", [(5, 3), (3, 3)]),
        ("3 1 4 2 / 5 9 2 6 / 8 3 5 8", [(5, 3), ([3, 4], 12)]),
        ("code7,a,b,c,d / 41,0,1,0,2 / 77,3,0,0,1 / 52,0,0,5,0", [([3, 4], 5), ([3, 5], 8)]),
        ("0,1 / 11,12 / 12,13", [(5, 3), (3, 2)]),
        ("alpha,beta,2020 / ann,bob,2 / bob,cat,1 / cat,ann,4", [(5, 4), (3, 3)]),
        ("20 1170 1644 / 20 1105 1613 / 40 1190 1644 / 60 1150 1700", [(7, 4), (7, 4)]),
        (
            "lake,flower,fly,n / "
            + " / ".join(f"{'st'[i % 2]},p{i % 3},x{i % 4},1" for i in range(12)),
            [([2, 3], 6), ([3, 4], 12)],
        ),
        (",6,1,5 / 6,,7,2 / 1,7,,4 / 5,2,4,", None),
    ],
)
def test_where_two_readings_fit_each_option_gives_one(rows, readings):
    advice = advice_in(refusal(table(rows)))
    assert len(advice) >= 2
    if readings:
        assert [shape(table(rows), *option) for option in advice[:2]] == readings


def test_a_long_contact_list_is_not_a_network_of_times():
    draw = random.Random(1)
    people = range(1500, 1600)
    rows = [(20 * (i // 3), *sorted(draw.sample(people, 2))) for i in range(9000)]
    text = "".join(f"{t}\t{i}\t{j}\t{i % 4}A\t{j % 4}A\n" for t, i, j in rows)
    assert ["--columns", "2,3"] in advice_in(refusal(text))
    assert size(text, "--columns", "2,3") == (100, len({row[1:] for row in rows}))


def test_a_long_sorted_list_with_weights_is_not_doubted():
    draw = random.Random(2)
    pairs = sorted({tuple(sorted(draw.sample(range(3000), 2))) for _ in range(20000)})
    assert size("".join(f"{u} {v} {draw.randint(1, 3000)}\n" for u, v in pairs))[1] == len(pairs)


@pytest.mark.parametrize(
    "header", ["pre,post", "regulator,target", "TF,gene", "sender,receiver", "pre_id,post_id"]
)
def test_some_headers_are_directed_by_nature(header):
    text = table(f"{header} / a,b / b,c / c,b")
    assert contents(text)["edges"] == arcs("ab bc cb")
    assert size(text, "--undirected") == (3, 2)
    turned = ",".join(header.split(",")[::-1])
    assert contents(table(f"{turned} / a,b / b,c"))["edges"] == arcs("ba cb")


@pytest.mark.parametrize(
    "text, hint, quiet",
    [
        (table("a b / b a / b c"), "may be directed", table("a b / b a")),
        (
            "".join(f"p{p} v{v}\n" for p, v in itertools.product(range(5), range(6))),
            "may be two-mode",
            table("a x / b y"),
        ),
        (table("0 1 1 / 0 0 1 / 0 0 0"), "half of a symmetric", table("0 1 0 / 0 0 1 / 1 0 0")),
    ],
)
def test_hints(text, hint, quiet):
    assert hint in str(summary("-", text=text)["notes"])
    assert summary("-", text=quiet)["notes"] == summary("-", "--directed", text=text)["notes"] == []


@pytest.mark.parametrize(
    "header", ["#ID(s) interactor A\tID(s) interactor B" + "\tx" * 13 + "\n", ""]
)
def test_a_mitab_row_with_one_end_is_no_edge(header):
    rows = [("up:a", "up:b"), ("up:b", "-"), ("up:b", "up:c"), ("up:c", "-")]
    text = header + "".join(f"{u}\t{v}" + "\t-" * 7 + "\ttaxid:9606" * 6 + "\n" for u, v in rows)
    assert size(text) == (3, 2)


def test_a_missing_cell_is_not_taken_for_no_edge():
    message = refusal(table(",a,b,c / a,0,1,NA / b,1,0,0 / c,NA,0,0"))
    assert ":2: the cell in column 4 is missing" in message and "--" not in message


@pytest.mark.parametrize("separator", ";,\t ")
def test_adjacency_lists_take_any_separator(separator):
    text = table("p,q / q,r,s / r,s,t,u / t", separator)
    assert size(text, "--format", "adjlist") == (6, 6)
    assert size(table("p,q / q,r,s", separator), "--format", "adjlist") == (4, 3)


@pytest.mark.parametrize("mark", ["NA", "NaN", "", "#N/A", "<NA>", "NULL"])
def test_a_missing_attribute_is_no_category(tmp_path, mark):
    rows = [f"{node},{label}\n" for node, label in enumerate([*"aaabbb", mark, mark])]
    (tmp_path / "labels.csv").write_text("name,label\n" + "".join(rows))
    text = edge_lines("01 02 07 12 23 34 35 45 56 67")
    options = "--attributes", tmp_path / "labels.csv"
    found = measure("-", "attribute-assortativity", *options, text=text)
    assert found["attribute-assortativity"] == pytest.approx(5 / 7)


def test_a_number_is_one_value_however_it_is_spelt(tmp_path):
    rows = "Members / / name;group;code / a;1;007 / b;1,0;012 / c;01;NA / d;1e0;100 / e;2,50;101"
    (tmp_path / "nodes.csv").write_text(rows.replace(" /", "\n"))
    graph = contents(edge_lines("ab bc cd de"), "--attributes", tmp_path / "nodes.csv")
    assert graph["attributes"] == {
        "group": ["1", "1", "1", "1", "2.5"],
        "code": ["007", "012", None, "100", "101"],
    }
    gml = 'graph [ node [ id 1 label "NA" x 1.0 ] node [ id 2 label "1.50" x "NA" ] ]'
    assert [contents(gml)[key] for key in ("nodes", "attributes")] == [
        ["NA", "1.50"],
        {"x": ["1", None]},
    ]


def test_transpose():
    assert contents(table("a b / b c"), "--directed", "--transpose")["edges"] == arcs("ba cb")
    graph = contents(table(",x,y,z / a,1,0,2 / b,0,3,0"), "--transpose")
    assert (graph["nodes"], graph["first_mode"]) == (list("xyzab"), 3)
    written = run(
        "convert", "-", "--transpose", "--to", "matrix", text=table(",x,y,=z / a,1,0,2 / b,0,3,0")
    )
    assert written.stdout == table(",a,b / x,1,0 / y,0,3 /  =z,2,0")


@pytest.mark.parametrize("formula, cause", [("0,1*x*y", "comma"), ("x=y ? 1 : 0.1", "single =")])
def test_a_formula_has_one_value(formula, cause):
    assert cause in run("generate", "graphon", formula, "--nodes", 9, status=2).stderr
    run("generate", "graphon", "x>=y && x<=y || x==y || x!=y ? min(x,y) : 0", "--nodes", 9)


def test_slips_in_an_attribute_table_are_not_groups(tmp_path):
    rows = [f"{node},{'Ff'[node > 0]},{node * 1.5}" for node in range(7)]
    (tmp_path / "nodes.csv").write_text("\n".join(["Who,,Body", "name,sex,mass", *rows, "7,m,?"]))
    text, options = edge_lines("01 12 23 34 45 56 67"), ["--attributes", tmp_path / "nodes.csv"]
    assert "'F' and 'f'" in summary("-", *options, text=text)["notes"][-1]
    done = run(
        "test", "-", "--null", "labels", "--attribute", "mass", *options, text=text, status=1
    )
    assert "'?', which is not a number" in done.stderr


def test_labels_match_in_any_case_and_order():
    assert size(table(",ZOË,X1,A.B / a b,1,1,0 / zoë,0,1,1 / 1,1,0,1")) == (3, 3)


def test_a_cross_table_that_lacks_rows_and_columns_is_one_mode_when_said_to_be():
    for rows in (",b,c / a,1,2 / b,0,3", ",2,3,4 / 1,1,2,0 / 2,0,3,0 / 3,0,0,0"):
        assert "--undirected" in refusal(table(rows))
        assert shape(table(rows), "--undirected")[1] == 3
    assert contents(table(",b,c / a,1,2 / b,0,3"), "--directed")["edges"] == arcs("ab1 ac2 bc3")


@pytest.mark.parametrize(
    "text, cause",
    [(table("1 1 2 2 3 4 5 7 / 2 3 3 4 4 5 6 6"), "exchange rows"), ("[[1, 2], [2, 3]]", "lists")],
)
def test_edges_in_an_unusual_layout_are_no_matrix(text, cause, tmp_path):
    path = tmp_path / ("edges.json" if "[" in text else "edges.txt")
    path.write_text(text)
    assert cause in run("measure", path, status=1).stderr


def test_one_attribute_as_r_writes_it(tmp_path):
    (tmp_path / "sex.txt").write_text('"sex"\n"a" "F"\n"b" "M"\n')
    graph = contents("a b\n", "--attributes", tmp_path / "sex.txt")
    assert graph["attributes"] == {"sex": ["F", "M"]}


def test_a_column_called_w_is_no_weight_beside_named_rows():
    text = '"","v","w","x","y"\n"a",9,4,0,1\n"b",3,0,5,0\n"c",0,2,0,7\n'
    assert summary("-", text=text)["modes"] == [3, 4]
