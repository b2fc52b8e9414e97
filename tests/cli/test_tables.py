"""Edge tables, matrices and adjacency lists, as people save them."""

import pytest
from harness import arcs, contents, links, refusal, run_json, size, summary

PAW = links("ab bc ac cd")
WEIGHTED_PAW = links("ab1.5 bc2 ac-3 cd40")


@pytest.mark.parametrize(
    "text",
    [
        "a b\nb c\na c\nc d",
        "\ufeffa b\r\nb c\r\r\n\r\n a\t c \rc d\n   \n",
        "# a comment here\n% and another one\na b\nb c # a remark\n# more of it\na c\nc d\n",
        "4 4\na b\nb c\na c\nc d\n",
        "source,target\na,b\nb,c\n,\na,c\nc,d\n,,\n",
        "Source,Target\na,b\nb,c\nSource,Target\na,c\nc,d\n",
        '"from";"to"\n"a";"b"\n"b";"c"\n"a";"c"\n"c";"d"\n',
        "sep=|\na|b\nb|c\na|c\nc|d\n",
        "a, b,\nb, c,\na, c,\nc, d,\n",
        ",source,target\n0,a,b\n1,b,c\n2,a,c\n3,c,d\n",
        ",0,1\n0,a,b\n1,b,c\n2,a,c\n3,c,d\n",
        "0,1\na,b\nb,c\na,c\nc,d\n",
        '"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n"3" "a" "c"\n"4" "c" "d"\n',
        "Node 1\tNode 2\na\tb\nb\tc\na\tc\nc\td\n",
        "kind,target,source\nx,b,a\nx,c,b\nx,c,a\nx,d,c\n",
        "#node1\tnode2\na\tb\nb\tc\na\tc\nc\td\n",
        "id,person,friend,since\n1,a,b,1999\n2,b,c,2001\n3,a,c,2002\n4,c,d,2003\n",
        "a b {}\nb c {}\na c {'colour': 'red or blue'}\nc d {}\n",
        "a b c\nb c\nc d\nd\n",
        ",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n",
        "a b c d\na 0 1 1 0\nb 1 0 1 0\nc 1 1 0 1\nd 0 0 1 0\n",
        "a,b,c,d\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n",
        "a 0 1 1 0\nb 1 0 1 0\nc 1 1 0 1\nd 0 0 1 0\n",
        "name,d,c,b,a\na,0,1,1,0\nb,0,1,,1\nc,1,0,1,1\nd,0,1,0,0\n",
        ",a,b,c,d,note\na,0,1,1,0,ok\nb,1,0,1,0,ok\nc,1,1,0,1,ok\nd,0,0,1,0,ok\n",
        ",a,b,c,d\na,0,,,\nb,1,0,,\nc,1,1,0,\nd,0,0,1,0\n",
        "d,c,b,a,\n0,1,1,0,a\n0,1,0,1,b\n1,0,1,1,c\n0,1,0,0,d\n",
        ",a,b,c,d\na,NA,1,1,0\nb,1,NA,1,0\nc,1,1,NA,1\nd,0,0,1,NA\n",
    ],
)
def test_ways_to_write_one_graph(text):
    graph = contents(text)
    assert (graph["edges"], sorted(graph["nodes"])) == (PAW, list("abcd"))


@pytest.mark.parametrize(
    "text",
    [
        "a b 1.5\nb c 2\na c -3\nc d 4e1\n",
        "a b 1,5\nb c 2\na c -3\nc d 40\n",
        "from;to;weight\na;b;1,500\nb;c;2\na;c;-3\nc;d;40\n",
        "Weight,Target,Source\n1.5,b,a\n2,c,b\n-3,c,a\n40,d,c\n",
        "a b 1.5\nb a 1.5\nb c 2\nc b 2\na c -3\nc a -3\nc d 40\nd c 40\n",
        "a b 1\nb a 0.5\nb c 2\na c -3\nc d 39\nc d 1\n",
        "a b {'weight': 1.5}\nb c {'x': 1, 'weight': 2}\na c {'weight': np.int64(-3)}\n"
        "c d {'weight': 40, 'y': 'z'}\n",
        "protein1 protein2 combined_score\na b 1.5\nb c 2\na c -3\nc d 40\n",
        ";a;b;c;d\na;0;1,5;-3;0\nb;1,5;0;2;0\nc;-3;2;0;40\nd;0;0;40,00000000000001;0\n",
    ],
)
def test_ways_to_write_weights(text):
    assert contents(text)["edges"] == WEIGHTED_PAW


@pytest.mark.parametrize(
    "text, options, expected",
    [
        ("C# java\nF# java\nc java\n", [], (4, 3)),
        ("1 2\n2 3\n3 1\n", [], (3, 3)),
        ("0 1\n2 3\n4 5\n", [], (6, 3)),
        ("1 2 1\n2 3 1\n3 1 1\n", [], (3, 3)),
        ("1 01\n01 1.0\n1.0 x\n", [], (4, 3)),
        ("1 99999999999999999999\n1 4000000000\n", [], (3, 2)),
        ("a A\nA \u00e9\ne\u0301 a\n", [], (3, 3)),
        ("node1 node2\nnode2 node3\n", [], (3, 2)),
        ("node1 node2\nnode3 node4\n", [], (4, 2)),
        ("ann bob\ncat dan\neve fay\n", [], (6, 3)),
        ("New York,Los Angeles\nLos Angeles,San Diego\n", [], (3, 2)),
        ("Gene 1,Gene 2\nGene 2,Gene 3\n", [], (3, 2)),
        ("New York\tLos Angeles\nLos Angeles\tSan Diego\n", [], (3, 2)),
        ("Smith,J Doe,A\nDoe,A Roe,B\n", [], (3, 2)),
        ('"Smith, J","a ""b"""\n"a ""b""","two\nlines"\n', [], (3, 2)),
        ("1 2\t0.5\n2 3\t0.7\n", [], (3, 2)),
        ("1 2 0.5 1999\n2 3 0.7 2000\n3 4 0.7 2001\n", [], (4, 3)),
        ("#a #b\nu #a\n#b v\n", [], (4, 3)),
        ("#a u\n#b u\nv u\n", ["--comments", "no"], (4, 3)),
        ("#a u\n#b u\nv u\n", ["--comments", "yes"], (2, 1)),
        ("1 2\n#2 3\n3 4\n", [], (4, 2)),
        ('4 4\n# of\n% of\n" "\n" of\n', [], (4, 3)),
        ("10 3\n1 2\n2 4\n4 5\n", [], (10, 3)),
        ("5 5 3\n1 2\n2 3\n3 4\n", [], (5, 3)),
        ("# Nodes: 5 Edges: 2\n0 1\n1 2\n", [], (5, 2)),
        ("# Nodes: 50 Edges: 200\n0 1\n1 2\n", ["--header", "no"], (3, 2)),
        ("3 2\n1 2\n2 3\n", ["--header", "yes"], (3, 2)),
        ("x,y,z\na,b,c\nd,e,c\n", ["--columns", "x,z"], (3, 2)),
        ("a pp b\nb pp c\n", ["--columns", "1,3"], (3, 2)),
        ("fox hare\nann bob\nbob cat\ncat ann\n", ["--header"], (3, 3)),
        ("fox hare\nann bob\nbob cat\ncat ann\n", ["--header=no"], (5, 4)),
        ("0 1 1\n1 0 0\n1 0 0\n", [], (3, 2)),
        ("0,1,2,3\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", [], (4, 4)),
        ("V1,V2,V3\n0,1,1\n1,0,1\n1,1,0\n", [], (3, 3)),
        ('"","V1","V2","V3"\n"1",0,1,1\n"2",1,0,1\n"3",1,1,0\n', [], (3, 3)),
        (",a.b,X1,c\na b,0,1,1\n1,1,0,1\nc,1,1,0\n", [], (3, 3)),
        (",#a,b,c\n#a,0,1,1\nb,1,0,1\nc,1,1,0\n", [], (3, 3)),
        ("user1,user2\nuser_17,user_22\nuser_22,user_31\nuser_31,user_17\n", [], (3, 3)),
        ('"V1","V2"\n"Vic","Al"\n"Al","Bo"\n', [], (3, 2)),
        ("id,friend,weight\nann,bob,1\nbob,cat,2\ncat,ann,5\n", [], (3, 3)),
        ("0,1,2\nann,bob,3\nbob,cat,1\ncat,ann,2\n", [], (3, 3)),
        ("player,opponent,score1,score2\nann,bob,1,5\nbob,cat,3,9\ncat,ann,2,3\n", [], (3, 3)),
        (",a,b\n0,1,2\n1,2,3\n3,3,1\n4,3,4\n5,4,5\n", [], (5, 5)),
        ("101,102,103,104\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", [], (4, 4)),
        ("7,0,1,1,0\n5,1,0,1,0\n9,1,1,0,1\n8,0,0,1,0\n", [], (4, 4)),
        ("plant,bee,fly\nrose,1,0\nlily,1,1\niris,0,1\nmint,1,1\n", [], (6, 6)),
        (",a,b,c\na,FALSE,TRUE,TRUE\nb,TRUE,FALSE,FALSE\nc,TRUE,FALSE,FALSE\n", [], (3, 2)),
        ("1 .5 .25\n.50000006 1 -.1\n.25 -.10000001 1\n", [], (3, 3)),
        ("".join(f"{i} {i + 1} {i % 3 + 1}\n" for i in range(60)), [], (61, 60)),
        ("4 4\n2 3\n1 3\n1 2 4\n3\n", [], (4, 4)),
    ],
)
def test_sizes(text, options, expected):
    assert size(text, *options) == expected


@pytest.mark.parametrize(
    "text, message",
    [
        ("", "empty"),
        ("3 1 4 1 5 9 2 6\n", "--format adjlist"),
        ("name,wealth\nann,10\nbob,36\ncat,55\n", "nothing shows which columns are the ends"),
        ("source,target\n", "no edges"),
        ("a b\nb c\nc\n", ":3: 'c' is one field"),
        ("a b\nb c\nNew York c\n", ":3: this line has 3 fields"),
        ("a,b\nb,c\nSmith, J,c\n", ":3: this line has 3 fields"),
        ('a,b\nb,c\n"c,d\n', ":3: a quote is never closed"),
        ("a b 1\nb c 2\nc d NA\n", ":3: the weight 'NA'"),
        ("a b 1\nb c 2\nc d inf\n", ":3: the weight 'inf'"),
        ("a b 1\nb c 2\nc d 1,234\n", ":3: the weight '1,234'"),
        ("source,target,weight\na,b,1\nTotal,,1\n", ":3: column 2 is empty"),
        ("a,c\nsource,target\na,b\n", ":2: this could be the header below a title"),
        ("fox hare\nann bob\nbob cat\ncat ann\n", "--header"),
        ("3 2\n1 2\n2 3\n", "--header"),
        ("#a u\n#b u\nv u\n", "--comments"),
        ("#a u\n#b u\n", "--comments"),
        ("a pp b\nb pp c\n", "--columns"),
        ("9 9\na b\nb c\n", "declares 9 edges, but the file holds 2"),
        ("# Nodes: 50 Edges: 200\n0 1\n1 2\n", "truncated"),
        ("% sym unweighted\n% 3 3 3\n1 2\n2 3\n", "truncated"),
        ("6 9\n1 2\n2 3\n3 4\n4 5\n5 6\n", "--header"),
        ("".join(f"{i},{i + 1}.0\n" for i in range(9)), "ids like 1.0"),
        ("0 1 5\n2 0 3\n1 2 0\n", "--format matrix"),
        ("1 2 3 4\n2 1 3 4\n3 1 2 4\n4 1 2 3\n", "--format adjlist"),
        ("1 1 0\n0 1 1\n0 0 1\n", "--directed or --bipartite"),
        (",a,b,c\na,0,1,1\nb,1,0,1\n", "share only 2 labels"),
        (",a,b,c\na,0,1,1\nb,1,0,x\nc,1,1,0\n", ":3: 'x' in column 4"),
        (",a,b,c,d\nw,0,1,1,0\nx,1,0,1,0\ny,1,1\n", ":4: this row of the matrix"),
        (",a,b,c\nx,0,1,1\ny,1,0,1\nTotal,1,1,2\n", ":4: this looks like a row of totals"),
        (",a,b,c\nx,0,1,1\nx,1,0,1\n", "labelled 'x'"),
        ("id,friend_id,since\n1,2,2019\n2,3,2020\n3,1,2020\n", "--format edges"),
        ("slot,one,two,duration\n5,1,2,30\n6,2,3,31\n", "--columns"),
        ("person1,person2,from,to\nann,bob,2001,2005\n", "--columns"),
        ("x,y\nann,bob\nbob,cat\ncat,ann\n", "--header"),
        ("0,10,20\n1,20,30\n2,30,10\n3,30,40\n4,40,50\n5,50,10\n", "--columns 2,3"),
        ("TF1 pd g1\nTF1 pd g2\nTF2 pd g2\nTF2 pd g3\n", "--columns 1,3"),
        ("(0, 1)\n(1, 2)\n(2, 0)\n", "tuples"),
        (",0,1,2,3,4\n0,0,1,1,0,0\n1,1,0,1,0,0\n2,1,1,0,1,0\n3,0,0,1,0,1\n", "truncated"),
        ("# Nodes: 99999999999 Edges: 1\n0 1\n", "limit"),
    ],
)
def test_refusals(text, message):
    assert message in refusal(text)


@pytest.mark.parametrize(
    "text, options",
    [
        ("a b\nb c\nc b\n", ["--directed"]),
        ("# directed\na b\nb c\nc b\n", []),
        ("% asym unweighted\na b\nb c\nc b\n", []),
        ("Source,Target,Type\na,b,Directed\nb,c,Undirected\n", []),
        (",a,b,c\na,0,1,0\nb,0,0,1\nc,0,1,0\n", []),
    ],
)
def test_direction(text, options):
    assert contents(text, *options)["edges"] == arcs("ab bc cb")
    assert size(text, "--undirected") == (3, 2)


def test_snap_calls_symmetric_lists_directed():
    text = "# Directed graph (each unordered pair of nodes is saved once): x\n1 2\n2 1\n"
    assert not summary("-", text=text)["directed"]
    assert summary("-", text=text + "2 3\n")["directed"]


@pytest.mark.parametrize(
    "text, options, nodes, first_mode",
    [
        ("x a\nx b\ny b\n", ["--bipartite"], "x y a b", 2),
        ("% bip unweighted\n% 3 2 3\n1 1\n1 2\n2 2\n", [], "r1 r2 c1 c2 c3", 2),
        (",a,b,c\nx,1,1,0\ny,0,1,0\n", [], "x y a b c", 2),
        (",a,b,c\nx,1,1,0\ny,0,1,0\nz,0,0,0\n", [], "x y z a b c", 3),
        ("1 1 0\n0 1 0\n0 0 0\n", ["--bipartite"], "r1 r2 r3 c1 c2 c3", 3),
    ],
)
def test_two_modes(text, options, nodes, first_mode):
    graph = contents(text, *options)
    assert (graph["nodes"], graph["first_mode"]) == (nodes.split(), first_mode)
    assert len(graph["edges"]) == 3


def test_a_header_that_counts_too_few_is_reported():
    graph = summary("-", text="2 1\na b\nb c\n")
    assert graph["edges"] == 2
    assert "the header declares 1 edges, but the file holds 2" in graph["notes"]
    assert "the header declares 2 nodes, but the file holds 3" in graph["notes"]


def test_the_order_of_rows_does_not_change_a_test():
    rows = [f"n{i} n{(i * i + 1) % 23}\n" for i in range(23)]
    results = [run_json("test", "-", "--seed", 1, text="".join(r)) for r in (rows, rows[::-1])]
    assert results[0] == results[1]
