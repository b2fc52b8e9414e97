"""`measure` and `test` of several files."""

import networkx as nx
import pytest
from harness import lines_of, run, run_json


@pytest.fixture
def files(tmp_path):
    paths = [tmp_path / f"{name}.txt" for name in ("small", "large")]
    for path, nodes in zip(paths, (30, 90), strict=True):
        path.write_text(lines_of(nx.barabasi_albert_graph(nodes, 2, 1)))
    return paths


def test_measure_gives_each_file_what_it_gets_alone(files):
    assert run_json("measure", *files)["networks"] == [run_json("measure", path) for path in files]
    assert run("measure", *files, "--csv").stdout.startswith("network,metric,value")


def test_measure_goes_on_past_a_bad_file(files):
    done = run("measure", files[0], files[0].with_name("absent.txt"), files[1], status=1)
    assert "absent.txt" in done.stderr and "large.txt" in done.stdout


@pytest.mark.parametrize("command", ["measure", "test"])
def test_estimates_are_marked(files, command):
    heading, small, large = run(
        command, *files, "--metric", "path-length", "--sources", 40
    ).stdout.splitlines()[:3]
    assert "~" in large and "~" not in small
    assert ("null mean" in heading) == (command == "test")


def test_the_tests_are_saved_together_and_not_lost(files, tmp_path):
    path = tmp_path / "runs.json"
    printed = run("test", *files, "--seed", 1, "--samples", 199, "--save", path).stdout
    assert run("report", path, "--report", tmp_path / "page.html").stdout == printed
    saved = path.read_text()
    assert "would be lost" in run("test", *files, "--samples", 99, "--save", path, status=2).stderr
    assert "would be lost" in run("test", files[0], "--save", path, status=2).stderr
    assert path.read_text() == saved
    run("test", *files, "--samples", 299, "--save", path)
