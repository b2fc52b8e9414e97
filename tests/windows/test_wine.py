"""The Windows program under Wine, beside the Linux one. It needs no optional library."""

import gzip
import json
import lzma
import subprocess

import pytest
from harness import BUILD, EXAMPLE, ROOT, contents, links, refusal, run, run_json

NATIVE = ROOT / "build" / "nullnet"
DATA = ROOT / "tests" / "data"
WEIGHTED, WEB = DATA / "weighted.txt", DATA / "web.csv"


def as_windows_spells(path):
    return "Z:" + str(path).replace("/", "\\")


def assert_alike(found, wanted, key=None):
    if isinstance(wanted, dict):
        assert found.keys() == wanted.keys()
        for name in wanted:
            assert_alike(found[name], wanted[name], name)
    elif isinstance(wanted, list):
        for own, other in zip(found, wanted, strict=True):
            assert_alike(own, other, key)
    elif isinstance(wanted, float) and key not in ("p", "p_high", "p_low"):
        assert found == pytest.approx(wanted, rel=1e-10, abs=1e-12), key
    else:
        assert found == wanted, key


@pytest.mark.parametrize("cpu", ["portable", "auto"])
@pytest.mark.parametrize(
    "command",
    [
        ["test", EXAMPLE, "--null", "degree,gnm,gnp,connected,joint-degree,blocks"],
        ["test", EXAMPLE, "--metric", "graphlets4,modularity"],
        ["test", WEIGHTED, "--null", "weights,wiring-strength"],
        ["test", WEB, "--null", "degree,rows"],
        ["fit", "blocks", EXAMPLE],
        ["fit", "overlap", EXAMPLE, "--k", 3],
    ],
)
def test_a_seed_gives_what_it_gives_on_linux(command, cpu):
    command = [*command, "--seed", 5, "--cpu", cpu]
    native = subprocess.run([NATIVE, *map(str, command), "--json"], capture_output=True, check=True)
    assert_alike(run_json(*command), json.loads(native.stdout))


def test_saving_and_resuming_among_spaces_and_accents(tmp_path):
    folder = tmp_path / "mes réseaux 网络"
    folder.mkdir()
    (folder / "États unis.txt.gz").write_bytes(
        gzip.compress(EXAMPLE.read_bytes().replace(b"\n", b"\r\n"))
    )
    source, saved, page = (
        as_windows_spells(folder / name)
        for name in ("États unis.txt.gz", "été.json", "à voir.html")
    )
    run("test", source, "--seed", 1, "--samples", 200, "--save", saved)
    resumed = run_json("test", source, "--resume", saved, "--samples", 400, "--report", page)
    assert resumed["results"] == run_json("test", EXAMPLE, "--seed", 1, "--samples", 400)["results"]
    assert len([*folder.iterdir()]) == 3
    html = (folder / "à voir.html").read_text()
    assert "États unis" in html and "réseaux" not in html
    assert "is an input" in run("test", source, "--save", source.upper(), status=2).stderr


def test_redirected_input_is_not_overwritten(tmp_path):
    (tmp_path / "a.txt").write_text("1 2\n3 4\n")
    line = f"{as_windows_spells(BUILD / 'nullnet.exe')} sample - --output a.txt < a.txt"
    done = subprocess.run(["wine", "cmd", "/c", line], cwd=tmp_path, capture_output=True)
    assert b"is an input" in done.stderr


def test_wildcards_are_expanded(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text("1 2\n2 3\n")
    assert (
        len(
            run(
                "measure", as_windows_spells(tmp_path / "*.txt"), "--metric", "edges", "--csv"
            ).stdout.splitlines()
        )
        == 3
    )


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        ("cp1252", "é€"),
        ("ISO-8859-2", "ł"),
        ("Shift_JIS", "網"),
        ("UTF-16", "𝑥"),
        ("utf-16be", "é"),
    ],
)
def test_encodings(encoding, name):
    data = f"a b\r\nb {name}\r\n".encode(encoding)
    assert contents(data, "--encoding", encoding)["edges"] == {
        **links("ab"),
        frozenset(["b", name]): 1,
    }


@pytest.mark.skipif(BUILD.name != "mingw", reason="this build has the optional libraries")
def test_a_missing_library_is_named():
    assert "without libarchive" in refusal(lzma.compress(b"a b\n"))
    assert "without expat" in refusal("<graphml><graph/></graphml>")
    assert "without muparser" in run("generate", "graphon", "x", "--nodes", 9, status=2).stderr
