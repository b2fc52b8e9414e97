"""The output and manners of `test` and `measure`."""

import csv
import io
import os
import pty
import re
import signal
import subprocess

import pytest
from harness import BUILD, EXAMPLE, PROGRAM, ROOT, by_metric, run, run_json

SIX_CYCLE = "a b\nb c\nc d\nd e\ne f\nf a\n"
RING = "".join(f"{i} {(i + step) % 1000}\n" for i in range(1000) for step in (1, 2))


def test_defaults():
    result = run_json("test", EXAMPLE, "--seed", 1)
    rows = by_metric(result)
    assert list(rows) == ["clustering", "transitivity", "assortativity", "path-length"]
    assert (result["graph"]["nodes"], result["graph"]["edges"]) == (49, 107)
    assert {(row["null"], row["samples"], row["tail"]) for row in rows.values()} == {
        ("degree", 999, "both")
    }
    assert rows["clustering"]["verdict"] == "significantly high"
    assert rows["clustering"]["p"] == 0.002


def test_the_reported_seed_repeats_the_run():
    first = run_json("test", EXAMPLE)
    assert run_json("test", EXAMPLE, "--seed", first["seed"], "--threads", 1) == first
    assert run_json("test", EXAMPLE, "--seed", first["seed"], "--cpu", "portable") == first
    assert run_json("test", EXAMPLE)["seed"] != first["seed"]


def test_a_null_gives_the_same_numbers_beside_others():
    together = run_json("test", EXAMPLE, "--seed", 3, "--null", "gnp,gnm,degree,gnm")["results"]
    assert [row["null"] for row in together[::4]] == ["gnp", "gnm", "degree"]
    assert together[8:] == run_json("test", EXAMPLE, "--seed", 3)["results"]


def test_the_table_says_what_is_held_fixed_and_which_tail():
    table = run("test", EXAMPLE, "--null", "gnm,degree", "--tail", "high").stdout
    assert "gnm holds fixed the numbers of nodes and edges" in table
    assert "degree holds fixed the degree of every node" in table
    assert "upper tail" in table
    assert re.search(r"in arms of 25, .* attempts per edge .* apart, [\d.]+% accepted", table)
    header, *rows = table.split("\n\n")[2].splitlines()
    assert {re.search("(not )?significant", row).start() for row in rows} == {
        header.index("verdict")
    }


def test_csv_holds_the_same_numbers_as_json():
    done = run("test", EXAMPLE, "--seed", 2, "--csv")
    expected = run_json("test", EXAMPLE, "--seed", 2)["results"]
    for row, record in zip(csv.DictReader(io.StringIO(done.stdout)), expected, strict=True):
        assert list(row) == list(record)
        for key in ("observed", "mean", "sd", "z", "p", "p_holm", "samples"):
            assert float(row[key]) == record[key]
    assert "49 nodes" in done.stderr
    assert run("test", EXAMPLE, "--csv", "--quiet").stderr == ""


def test_undefined_and_constant_values_are_explained():
    arguments = ("test", "-", "--metric", "assortativity,edges")
    rows = by_metric(run_json(*arguments, text=SIX_CYCLE))
    assert rows["assortativity"]["observed"] is rows["assortativity"]["p"] is None
    assert "do not vary" in rows["assortativity"]["reason"]
    assert (rows["edges"]["z"], rows["edges"]["p"]) == (None, 1)
    assert "same value" in rows["edges"]["reason"]
    for command in (arguments, ("measure", "-")):
        table = run(*command, text=SIX_CYCLE).stdout
        assert "assortativity is undefined, because" in table
        assert "nan" not in table.lower()
    measured = run_json("measure", "-", text=SIX_CYCLE)
    assert measured["metrics"]["assortativity"] is None
    assert list(measured["reason"]) == ["assortativity"]


@pytest.mark.parametrize(
    "text, options, message",
    [
        ("a b\na c\na d\n", [], "only one graph"),
        (RING, ["--steps", 0.5, "--samples", 9], "--steps 0.5 is too short"),
        (RING, ["--samples", 19], "Use --samples 119 or more"),
        (RING, ["--samples", 9, "--sources", 100], "path-length (estimate)"),
        (SIX_CYCLE, ["--stop-early"], "stopped early"),
        ("a b 2\nb c 3\n", [], "weights were not used"),
    ],
    ids=range(6),
)
def test_caveats_are_printed(text, options, message):
    assert message in run("test", "-", "--seed", 1, *options, text=text).stdout


@pytest.mark.parametrize(
    "arguments, message",
    [
        (["tset"], "choose from: test, contrast, measure"),
        (["test"], "needs a FILE"),
        (["test", EXAMPLE, "--metric", "clusterin"], "choose from: clustering, transitivity"),
        (["test", EXAMPLE, "--null", "er"], "choose from: degree, gnm, gnp"),
        (["test", EXAMPLE, "--tail", "up"], "choose from: both, high, low, abs"),
        (["test", EXAMPLE, "--smaples", "9"], "--samples"),
        (["test", EXAMPLE, "--samples"], "needs a value"),
        (["test", EXAMPLE, "--samples", "0"], "from 1 to"),
        (["test", EXAMPLE, "--samples", "9x"], "not a whole number"),
        (["test", EXAMPLE, "--seed", "-1"], "not a whole number"),
        (["test", EXAMPLE, "--alpha", "5"], "below 1"),
        (["test", EXAMPLE, "--steps", "0"], "above 0"),
        (["test", EXAMPLE, "--json", "--csv"], "choose one"),
        (["convert", EXAMPLE, EXAMPLE], "takes one FILE"),
    ],
)
def test_bad_usage(arguments, message):
    done = run(*arguments, status=2)
    assert message in done.stderr and done.stdout == ""


def test_help_shows_examples_and_defaults():
    text = run("test", "--help").stdout
    for part in ("nullnet test network.txt", "(default: 999,", "(default: 0.05)", "gnp", "giant"):
        assert part in text
    assert "measure" in run("--help").stdout


@pytest.mark.linux_only
def test_a_full_disk_is_a_failure():
    with open("/dev/full", "w") as full:
        done = subprocess.run([PROGRAM, "measure", EXAMPLE], stdout=full, stderr=subprocess.PIPE)
    assert done.returncode == 1 and b"cannot write" in done.stderr


@pytest.mark.linux_only
def test_a_terminal_shows_progress_and_ctrl_c_gives_a_partial_result():
    terminal, programs_end = pty.openpty()
    arguments = ["test", EXAMPLE, "--null", "degree,gnm", "--samples", "2e6", "--steps", "200"]
    process = subprocess.Popen([PROGRAM, *arguments], stdout=subprocess.PIPE, stderr=programs_end)
    os.close(programs_end)
    shown = b""
    while not re.search(rb"/2000000, \d+:\d\d left", shown):
        shown += os.read(terminal, 1024)
    process.send_signal(signal.SIGINT)
    table = process.communicate(timeout=60)[0].decode()
    os.close(terminal)
    assert process.returncode == 130
    assert re.search(r"\n[1-9]\d* samples? of 2000000 \(partial\)", table)
    assert "Partial result" in table


@pytest.mark.release_only
@pytest.mark.linux_only
def test_the_installed_library_builds_the_example(tmp_path):
    def output_of(*command, **variables):
        environment = {**os.environ, **{key: str(value) for key, value in variables.items()}}
        return subprocess.check_output(command, env=environment, text=True, cwd=tmp_path)

    output_of("cmake", "--install", BUILD, "--prefix", tmp_path)
    library = next(tmp_path.rglob("libnullnet.so"))
    symbols = output_of("nm", "-D", "--defined-only", "--format=just-symbols", library).split()
    assert symbols and all(symbol.startswith("nullnet_") for symbol in symbols)

    source = ROOT / "examples" / "custom_metric.c"
    flags = output_of(
        "pkg-config", "--cflags", "--libs", "nullnet", PKG_CONFIG_PATH=library.parent / "pkgconfig"
    )
    output_of("cc", source, *flags.split(), "-o", "shared")
    output_of("cc", source.with_name("test_a_file.c"), *flags.split(), "-o", "plain")
    assert "clustering: p = 0.002" in output_of("./plain", EXAMPLE, LD_LIBRARY_PATH=library.parent)
    assert ".SH nullnet sweep" in (tmp_path / "share/man/man1/nullnet.1").read_text()
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.21)\nproject(user C)\nfind_package(nullnet REQUIRED)\n"
        f"add_executable(static {source})\ntarget_link_libraries(static nullnet::nullnet_static)\n"
    )
    output_of("cmake", ".", f"-DCMAKE_PREFIX_PATH={tmp_path}")
    output_of("cmake", "--build", ".")
    for program in ("./shared", "./static"):
        printed = output_of(program, EXAMPLE, LD_LIBRARY_PATH=library.parent)
        assert printed.startswith("largest-degree: 8, null mean 9.")
