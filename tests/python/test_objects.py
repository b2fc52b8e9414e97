"""A table means the same in a file, a data frame and an array."""

import io
import itertools

import igraph
import networkx as nx
import numpy as np
import pandas as pd
import pytest
import scipy.io
from harness import DATA, needs_data
from scipy import sparse

import nullnet


def outcome(source, names=str, **options):
    """The graph, with its nodes as text; or None for a refusal."""
    try:
        graph = nullnet.read(source, **options)
    except ValueError:
        return None
    modes = [
        graph.first_mode is not None and i >= graph.first_mode for i in range(len(graph.nodes))
    ]
    nodes = list(zip(modes, map(names, graph.nodes), strict=True))
    weights = [1] * len(graph.edges) if graph.weights is None else graph.weights.tolist()
    key = tuple if graph.directed else frozenset
    edges = {key((nodes[u], nodes[v])): w for (u, v), w in zip(graph.edges, weights, strict=True)}
    return set(nodes), edges


def random_matrix(random):
    kind = random.choice(["undirected", "directed", "two-mode"])
    rows = random.integers(3, 13)
    columns = rows + random.choice([-1, 1, 5]) if kind == "two-mode" else rows
    values = random.choice(["binary", "counts", "real"])
    cells = {
        "binary": np.ones((rows, columns), int),
        "counts": random.integers(1, 9, (rows, columns)),
        "real": random.normal(size=(rows, columns)).round(3),
    }[values] * (random.random((rows, columns)) < random.uniform(0.3, 0.9))
    if kind != "two-mode":
        np.fill_diagonal(cells, 0)
    return (np.triu(cells) + np.triu(cells).T if kind == "undirected" else cells), kind


def truth_of(cells, kind, rows, columns):
    if kind == "directed" and (cells == cells.T).all():
        kind = "undirected"
    rows, columns = [(False, str(r)) for r in rows], [(kind == "two-mode", str(c)) for c in columns]
    key = tuple if kind == "directed" else frozenset
    return {*rows, *columns}, {
        key((rows[i], columns[j])): cells[i, j] for i, j in np.argwhere(cells)
    }


def from_zero(name):
    prefix = name.rstrip("0123456789")
    return prefix + str(int(name[len(prefix) :]) - (name[0] != "0"))


@pytest.mark.parametrize("batch", range(4))
def test_a_bare_matrix_is_the_same_everywhere(tmp_path, batch):
    random, path, read = np.random.default_rng(batch), tmp_path / "table.csv", 0
    for _ in range(100):
        cells, kind = random_matrix(random)
        pd.DataFrame(cells).to_csv(path, header=False, index=False)
        np.save(tmp_path / "table.npy", cells)
        names = [range(size) for size in cells.shape]
        if kind == "two-mode":
            names = [[f"{mode}{i}" for i in own] for mode, own in zip("rc", names, strict=True)]
        truth, found = truth_of(cells, kind, *names), outcome(cells)
        others = cells.tolist(), pd.read_csv(path, header=None), tmp_path / "table.npy"
        assert all(outcome(other) == found for other in others)
        assert outcome(sparse.csr_array(cells)) in (truth, None)
        assert outcome(cells, format="matrix") == outcome(sparse.coo_array(cells))
        if min(cells.shape) > 3:  # two or three columns of whole numbers are edges
            assert found in (truth, None) and outcome(path, from_zero) == found
        read += found == truth
    assert read > 75


@pytest.mark.parametrize("batch", range(4))
def test_a_labelled_matrix_is_the_same_everywhere(tmp_path, batch):
    random, path, read = np.random.default_rng(batch), tmp_path / "table.csv", 0
    for _ in range(100):
        cells, kind = random_matrix(random)
        spell = [lambda i: f"n{i}", lambda i: 100 + 7 * i][random.integers(2)]
        rows = [*map(spell, range(len(cells)))]
        columns = [f"s{j}" for j in range(cells.shape[1])] if kind == "two-mode" else rows
        frame = pd.DataFrame(cells, pd.Index(rows, name=random.choice([None, "id"])), columns)
        frame.to_csv(path)
        found = outcome(path)
        assert outcome(pd.read_csv(path)) == found
        truth = truth_of(cells, kind, rows, columns)
        if cells.shape[1] > 3 or isinstance(rows[0], str):
            assert {found is None or found == truth} == {True}, path.read_text()
            assert outcome(frame) in (truth, found)
        read += found == truth
    assert read > 90


HEADERS = [None, ("source", "target", "weight"), ("one", "other", "count"), ("id1", "id2", "w")]


@pytest.mark.parametrize("batch", range(4))
def test_an_edge_table_is_the_same_everywhere(tmp_path, batch):
    random, path, read = np.random.default_rng(batch), tmp_path / "table.csv", 0
    for _ in range(100):
        pairs = np.array([*itertools.combinations(range(random.integers(5, 20)), 2)])
        pairs = random.permuted(random.permutation(pairs)[: random.integers(8, 40)], axis=1)
        frame = pd.DataFrame(pairs + random.choice([0, 1, 500]))
        if random.random() < 0.5:
            frame = "n" + frame.astype(str)
        weights = np.ones(len(frame))
        if random.random() < 0.6:
            frame[2] = weights = random.integers(0, 9, len(frame)) / random.choice([1, 4])
        header = HEADERS[random.integers(len(HEADERS))]
        frame.columns = header[: frame.shape[1]] if header else frame.columns
        frame.to_csv(path, header=bool(header), index=bool(header and random.integers(2)))
        ends = [[(False, str(end)) for end in pair] for pair in frame.iloc[:, :2].to_numpy()]
        edges = {frozenset(pair): w for pair, w in zip(ends, weights, strict=True) if w}
        truth = {*itertools.chain(*ends)}, edges
        forms = [path, frame, pd.read_csv(path, header=0 if header else None)]
        forms += [] if header else [frame.to_numpy(), frame.to_numpy().tolist()]
        found = [outcome(form) for form in forms]
        assert all(own in (truth, None) for own in found), path.read_text()
        assert found[0] is None or None not in found, path.read_text()
        read += None not in found
    assert read > 90


def frame_of(text, **options):
    return pd.read_csv(io.StringIO(text.replace(" / ", "\n")), **options)


def size(source, **options):
    graph = nullnet.read(source, **options)
    return len(graph.nodes), len(graph.edges)


def test_columns_are_chosen_as_in_a_file():
    assert size(frame_of("year,exporter,importer / 1990,a,b / 1991,b,c")) == (3, 2)
    assert size(frame_of(",one,two / 0,a,b / 1,b,c")) == (3, 2)
    typed = nullnet.read(frame_of("source,target,type,value / a,b,Directed,2 / b,c,Directed,5"))
    assert typed.directed and typed.weights.tolist() == [2, 5]
    assert size(frame_of("a,b / b,c / c,a"), header=False) == (3, 3)
    with pytest.raises(ValueError, match="an edge .* or a header"):
        nullnet.read(frame_of("a,b / b,c / c,a"))
    frame = pd.DataFrame([[7, "a", "b"], [8, "c", "d"]], [5, 9])
    assert nullnet.read(frame, columns=[1, 2]).nodes == nullnet.read(frame, columns="2,3").nodes


def test_types_do_not_split_or_merge_nodes():
    assert size(frame_of("1,2 / 2,3 / 3,1 / 3,x", header=None)) == (4, 4)
    ids = np.array([2**60 + 1, 2**60 + 2, 2**63 + 3], np.uint64)
    frame = pd.DataFrame({"source": ids[:2].astype(np.int64), "target": ids[1:]})
    assert set(nullnet.read(frame).nodes) == set(ids.tolist())
    frame = pd.DataFrame({"from": [1.0, 2.0], "to": pd.array([2, 3], "Int64")})
    assert nullnet.read(frame).nodes == [1, 2, 3]
    assert nullnet.read([((0, 1), "a "), ("a ", 2.5)]).nodes == [(0, 1), 2.5, "a "]


def test_matrices():
    dag = np.triu(np.ones((4, 4)), 1)
    assert nullnet.read(dag).directed and nullnet.read(sparse.csr_array(dag)).directed
    assert size(np.triu(np.ones((4, 4)), 1), undirected=True) == (4, 6)
    weights = np.where(np.eye(4), np.nan, 0.5)
    assert (
        size(weights) == size(np.ma.array(np.nan_to_num(weights, nan=9), mask=np.eye(4))) == (4, 6)
    )
    assert not nullnet.read(np.ma.array(np.ones((4, 4)), mask=1 - dag)).directed
    with pytest.raises(ValueError, match="row 1: the cell in column 2 is missing"):
        nullnet.read(np.ma.array(dag + dag.T, mask=np.arange(16) == 1))
    with pytest.raises(ValueError, match="list of matrices"):
        nullnet.read([dag, dag])
    repeated = sparse.csr_array(([1, 1, 1, -1], [1, 1, 2, 2], [0, 4, 4, 4]), (3, 3))
    assert nullnet.read(repeated).weights.tolist() == [2] and repeated.nnz == 4


@pytest.mark.parametrize("visitors", ["xy", "xyz", [10, 20], [1, 2, 3]])
@pytest.mark.parametrize("plants", ["abcd", [1, 2, 3, 4]])
def test_a_crosstab_is_two_mode(plants, visitors):
    visits = [*itertools.product(plants, visitors)][1:] * 2
    table = pd.crosstab(*(pd.Series(own) for own in zip(*visits, strict=True)))
    graph = nullnet.read(table, bipartite=visitors == [1, 2, 3])
    assert (graph.nodes, graph.first_mode) == ([*plants, *visitors], 4)
    assert (graph.to_numpy() == table.to_numpy()).all()
    assert len(graph.to_networkx()) == len(graph.nodes)
    turned = next(nullnet.sample(table, "weights", transpose=True, bipartite=True))
    assert (list(turned.index), list(turned.columns)) == ([*visitors], [*plants])


LABELS = [*"aaabbb", None, None]
RING = [(0, 1), (0, 2), (0, 7), (1, 2), (2, 3), (3, 4), (3, 5), (4, 5), (5, 6), (6, 7)]


@pytest.mark.parametrize(
    "attributes",
    [
        LABELS,
        np.array([1, 1, 1, 2, 2, 2, np.nan, np.nan]),
        [1, 1.0, "1", 2, 2, "2.0", "NA", pd.NA],
        dict(enumerate(LABELS)),
        {"group": LABELS},
        {"group": dict(enumerate("aaabbb"))},
        pd.Series(LABELS, dtype="string")[::-1],
        pd.DataFrame({"group": pd.Categorical(LABELS)}),
        pd.DataFrame({"name": range(8), "group": LABELS})[::-1].reset_index(drop=True),
    ],
)
def test_attributes_in_any_form(attributes):
    graph = nx.empty_graph(8)
    graph.add_edges_from(RING)
    for source in (graph, RING, nx.to_numpy_array(graph)):
        found = nullnet.measure(source, "attribute-assortativity", attributes=attributes)
        assert found["attribute-assortativity"] == pytest.approx(5 / 7)


def test_attributes_keep_their_types_and_must_fit():
    assert nullnet.read(RING, attributes={"age": np.arange(8) / 2}).attributes["age"][:2] == [
        0,
        0.5,
    ]
    with pytest.raises(ValueError, match="3 rows and no names"):
        nullnet.read(RING, attributes=[1, 2, 3])
    graph = nx.Graph(RING)
    nx.set_node_attributes(graph, dict(enumerate([*"aaabbb", np.nan, pd.NA])), "group")
    assert nullnet.measure(graph, "attribute-assortativity")[
        "attribute-assortativity"
    ] == pytest.approx(5 / 7)


def test_igraph_names_may_repeat():
    graph = igraph.Graph([(0, 1), (1, 2)], vertex_attrs={"name": ["a", "b", "a"]})
    assert list(nullnet.read(graph).nodes) == [0, 1, 2]
    assert next(nullnet.sample(graph)).vs["name"] == ["a", "b", "a"]


def test_files_of_arrays(tmp_path):
    matrix = nx.to_numpy_array(nx.karate_club_graph())
    scipy.io.savemat(tmp_path / "one.mat", {"A": sparse.csc_matrix(matrix), "age": np.arange(34)})
    scipy.io.savemat(tmp_path / "two.mat", {"A": matrix, "xyz": matrix[:, :3]})
    np.savez(tmp_path / "dense.npz", A=matrix, age=np.arange(34))
    sparse.save_npz(tmp_path / "sparse.npz", sparse.csr_matrix(matrix))
    for name in ("one.mat", "dense.npz", "sparse.npz"):
        assert outcome(tmp_path / name) == outcome(matrix)
    assert outcome(tmp_path / "two.mat", sheet="A") == outcome(matrix)
    with pytest.raises(ValueError, match="'A', 'xyz'.*sheet="):
        nullnet.read(tmp_path / "two.mat")
    (tmp_path / "cut.mat").write_bytes((tmp_path / "two.mat").read_bytes()[:500])
    with pytest.raises(ValueError, match="damaged"):
        nullnet.read(tmp_path / "cut.mat")


@needs_data
def test_a_real_matlab_file():
    assert len(nullnet.read(DATA / "studies" / "sample_data.mat").nodes) == 138


def test_a_stacked_frame_is_a_table_of_edges():
    matrix = pd.DataFrame(
        np.corrcoef(np.random.default_rng(1).random((6, 9))), [*"abcdef"], [*"abcdef"]
    )
    for stacked in (matrix.stack(), matrix.stack().to_frame("r"), matrix.stack().reset_index()):
        assert nullnet.read(stacked).weights == pytest.approx(nullnet.read(matrix).weights)


def test_a_sorted_frame_of_attributes_goes_by_its_ids():
    people = pd.DataFrame({"id": [2, 0, 1], "sex": [*"FMX"]}).sort_values("sex", ascending=False)
    graph = nullnet.read([(0, 1), (1, 2)], attributes=people)
    assert [*graph.attributes["sex"]] == [*"MXF"]


def test_a_matrix_inside_a_matlab_struct(tmp_path):
    scipy.io.savemat(tmp_path / "brain.mat", {"subject": {"age": 30, "wiring": 1 - np.eye(4)}})
    assert len(nullnet.read(tmp_path / "brain.mat").edges) == 6
