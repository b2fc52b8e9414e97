"""HTML reports, in a real browser, and tables of several networks."""

import csv
import io
import json
import re
import shlex
import shutil
import urllib.parse
import xml.etree.ElementTree as ET

import networkx as nx
import pytest
from harness import EXAMPLE, lines_of, run, run_json

HOSTILE = "<img src=x onerror=alert(1)>'\"&amp;<script>"
REGULATION = EXAMPLE.with_name("regulation.txt")
KINDS = {
    "nulls": (
        ["test", EXAMPLE, "--null", "degree,gnm", "--samples", 99],
        {"degree-clustering", "gnm-clustering", "nulls-clustering", "degree-trial-edges"},
    ),
    "motifs": (
        ["test", REGULATION, "--directed", "--metric", "triads,motifs4"],
        {"degree-motifs4"},
    ),
    "patterns": (
        ["test", EXAMPLE, "--metric", "hom,rich-club"],
        {"degree-hom", "degree-rich-club"},
    ),
    "nodes": (["test", EXAMPLE, "--per-node", "--samples", 99], {"degree-trial-edges"}),
    "networks": (["test", EXAMPLE, REGULATION], {"networks-against-degree-clustering"}),
    "blocks": (
        ["fit", "blocks", EXAMPLE, "--k", 3],
        {"adjacency", "blocks", "confidence", "spectrum"},
    ),
    "graphon": (["fit", "graphon", EXAMPLE], {"adjacency", "graphon"}),
    "overlap": (["fit", "overlap", EXAMPLE], {"adjacency"}),
    "sweep": (["sweep", "gnp", "--nodes", 50, "--vary", "c=-1:3:5"], {"no-isolated", "connected"}),
    "recovery": (
        [
            "sweep",
            "blocks",
            "--nodes=60",
            "--k=2",
            "--degree=6",
            "--vary=signal=0:4:3",
            "--samples=5",
        ],
        {"recovery"},
    ),
}


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for flag in ("--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu"):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


def visit(browser, page, width):
    """Opens the page, which must ask for nothing, report no error and fit the window."""
    metrics = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.get_log("performance")
    browser.get(page.as_uri())
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    asked = [
        e["params"]["request"]["url"] for e in events if e["method"] == "Network.requestWillBeSent"
    ]
    assert [url for url in asked if not url.startswith("data:")] == [page.as_uri()]
    assert browser.get_log("browser") == []
    assert browser.execute_script("return document.documentElement.scrollWidth") <= width
    assert browser.execute_script("return document.querySelectorAll('script,img').length") == 0
    return browser.execute_script("return document.body.innerText")


def write_page(tmp_path, *arguments):
    page = tmp_path / "page.html"
    done = run(*arguments, "--report", page, "--figures", tmp_path / "figures")
    return page, {path.stem: path.read_text() for path in (tmp_path / "figures").iterdir()}, done


@pytest.mark.parametrize("kind", KINDS)
def test_each_page_has_its_figures_and_each_can_be_saved(kind, tmp_path):
    arguments, expected = KINDS[kind]
    page, figures, _ = write_page(tmp_path, *arguments, "--seed", 1)
    assert expected <= figures.keys()
    links = re.findall(
        r"download=\"(.*?)\.svg\" href='data:image/svg\+xml,(.*?)'", page.read_text()
    )
    assert {name: urllib.parse.unquote(svg) for name, svg in links} == figures
    for svg in figures.values():
        assert ET.fromstring(svg).tag == "{http://www.w3.org/2000/svg}svg"
        assert not re.search(r"[\d \"ML]-?(nan|inf)\b", svg)


@pytest.mark.release_only
@pytest.mark.parametrize("kind", KINDS)
def test_each_page_opens_cleanly(kind, browser, tmp_path):
    page, _, _ = write_page(tmp_path, *KINDS[kind][0], "--seed", 5)
    for width in (1100, 360):
        text = visit(browser, page, width)
    assert re.search(r"Findings.*Figures.*To reproduce.*seed 5.*Methods.*\(\d{4}\)", text, re.S)


@pytest.mark.release_only
@pytest.mark.linux_only
def test_names_stay_text(browser, tmp_path):
    path = tmp_path / f"{HOSTILE}.graphml"
    graph = nx.relabel_nodes(nx.ring_of_cliques(3, 6), lambda node: f"{node}{HOSTILE}")
    nx.set_node_attributes(graph, {node: node[0] for node in graph}, HOSTILE)
    nx.write_graphml(graph, path)
    for arguments in (
        ["test", path, "--per-node", "--metric", "clustering"],
        ["test", path, "--null", "labels", "--attribute", HOSTILE],
        ["test", path, path],
        ["fit", "blocks", path, "--attribute", HOSTILE],
    ):
        page, figures, _ = write_page(tmp_path, *arguments)
        assert HOSTILE in visit(browser, page, 1100)
        assert all(ET.fromstring(svg).find(".//{*}script") is None for svg in figures.values())


def test_names_cannot_run_as_formulas(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=1+1.txt").write_text("=a,+b\n+b,-c\n-c,@d\n@d,=a\n=a,-c\n")
    for arguments in (
        ["test", "=1+1.txt", "--per-node"],
        ["test", "=1+1.txt", "=1+1.txt"],
        ["fit", "blocks", "=1+1.txt"],
    ):
        cells = [c for row in csv.reader(io.StringIO(run(*arguments, "--csv").stdout)) for c in row]
        assert any(cell.startswith("'=") for cell in cells)
        assert not [cell for cell in cells if re.match(r"[=+@]|-\D", cell)]


def command_on(page):
    text = re.search("<pre>(.*)</pre>", page.read_text())[1]
    words = shlex.split(text.replace("&#39;", "'"))[1:]
    folders = {EXAMPLE.name: EXAMPLE.parent, page.name: page.parent, "figures": page.parent}
    return [folders[word] / word if word in folders else word for word in words]


def test_the_command_on_a_page_repeats_the_run(tmp_path):
    page, figures, done = write_page(tmp_path, "test", EXAMPLE, "--save", tmp_path / "run.json")
    assert run(*command_on(page)).stdout == done.stdout
    assert write_page(tmp_path, "report", tmp_path / "run.json")[1] == figures
    shards = [tmp_path / f"{i}.json" for i in (1, 2)]
    for i, shard in enumerate(shards):
        run("test", EXAMPLE, "--shard", f"{i + 1}/2", "--seed", 3, "--save", shard)
    page, _, done = write_page(tmp_path, "merge", *shards)
    assert run(*command_on(page)).stdout == done.stdout
    assert "--save" not in command_on(page)
    extension = ["--resume", tmp_path / "run.json", "--samples", 1200]
    page, _, done = write_page(tmp_path, "test", EXAMPLE, *extension)
    assert run(*command_on(page)).stdout == done.stdout


def test_a_page_is_small_for_a_large_graph(tmp_path):
    path = tmp_path / "large.txt"
    run("generate", "gnm", "--nodes", 30000, "--edges", 90000, "--output", path, "--seed", 1)
    page, _, _ = write_page(tmp_path, "fit", "blocks", path, "--k", 2, "--method", "spectral")
    assert page.stat().st_size < 400_000


def test_a_bad_file_does_not_lose_the_others(tmp_path):
    ring = tmp_path / "ring.txt"
    ring.write_text(lines_of(nx.circulant_graph(20, [1, 2])))
    done = run("test", EXAMPLE, tmp_path / "absent.txt", ring, "--seed", 2, "--json", status=1)
    assert "absent.txt" in done.stderr
    singly = [run_json("test", path, "--seed", 2) for path in (EXAMPLE, ring)]
    assert json.loads(done.stdout)["networks"] == singly
    table = run("test", EXAMPLE, ring).stdout.splitlines()
    assert [line.split()[0] for line in table[:3]] == ["network", str(EXAMPLE), str(ring)]


def test_a_report_never_replaces_its_input(tmp_path):
    path = shutil.copy(EXAMPLE, tmp_path)
    for option in ("--report", "--save"):
        assert "is an input" in run("test", path, option, path, status=2).stderr
    assert (tmp_path / EXAMPLE.name).read_text() == EXAMPLE.read_text()


def test_the_terminal_marks_the_observed_value_on_the_histogram():
    lines = run("test", EXAMPLE, "--metric", "clustering,efficiency", "--seed", 1).stdout
    assert re.search("clustering .* [▁-█·]{8}·◆ .*\nefficiency .* ◆·[▁-█·]{8} ", lines)
