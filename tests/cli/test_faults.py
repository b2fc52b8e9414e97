"""Limits, and what the system may do to a run."""

import bz2
import os
import random
import resource
import signal
import subprocess
import sys
import zlib

import pytest
from harness import BUILD, EXAMPLE, PROGRAM, contents, run, run_json, run_limited

LONG_RUN = ["test", EXAMPLE, "--samples", 10**7, "--steps", 1000]


def refusal_in_2_gb(*arguments):
    done = run_limited(resource.RLIMIT_AS, 2 << 30, *arguments)
    assert done.returncode in (1, 2) and done.stdout == ""
    return done.stderr


@pytest.mark.release_only
@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("*Vertices 2000000000\n*Edges\n1 2\n", "limit"),
        ("%%MatrixMarket matrix coordinate pattern general\n3 3 1000000000\n1 2\n", "truncated"),
        ("%%MatrixMarket matrix array real general\n90000 90000\n1\n", "truncated"),
        ("dl n=100000000\ndata:\n0 1\n", "limit"),
        ("p edge 100000000 1\ne 1 2\n", "limit"),
        ("<graphml>" + "<a>" * 100000, "deep"),
        ("graph [" + " a [" * 1000000, "truncated"),
        ('{"edges": ' + "[" * 1000000, "depth"),
    ],
    ids=range(8),
)
def test_declared_sizes_and_nesting_are_refused(text, message, tmp_path):
    (tmp_path / "network").write_text(text)
    assert message in refusal_in_2_gb("measure", tmp_path / "network")


@pytest.mark.release_only
def test_endless_and_expanding_input_is_refused(tmp_path):
    assert "a line is longer" in refusal_in_2_gb("measure", "/dev/zero")
    packer = zlib.compressobj(wbits=31)
    (tmp_path / "a.gz").write_bytes((packer.compress(b"1 2\n" * 2**22) + packer.flush()) * 200)
    assert "expands past" in refusal_in_2_gb("measure", tmp_path / "a.gz")
    (tmp_path / "a.bz2").write_bytes(bz2.compress(b"0" * 2**24) * 200)
    assert "a line is longer" in refusal_in_2_gb("measure", tmp_path / "a.bz2")


@pytest.mark.release_only
def test_a_job_fits_its_memory_or_is_refused():
    assert "fewer --samples" in refusal_in_2_gb("test", EXAMPLE, "--samples", 10**8)
    assert "memory" in refusal_in_2_gb("generate", "gnm", "--nodes", 10**7, "--edges", 10**9)
    assert "10 nodes" in refusal_in_2_gb("hom", "K50", EXAMPLE)
    arguments = ["test", EXAMPLE, "--seed", 1, "--threads", 1000]
    assert run_limited(resource.RLIMIT_AS, 2 << 30, *arguments).stdout == run(*arguments[:4]).stdout


@pytest.mark.parametrize("option", ["--save", "--report"])
def test_a_full_disk_spares_the_old_file(option, tmp_path):
    arguments = ["test", EXAMPLE, option, tmp_path / "old", "--seed"]
    printed = run(*arguments, 1).stdout
    before = (tmp_path / "old").read_text()
    done = run_limited(resource.RLIMIT_FSIZE, 4000, *arguments, 1)
    assert (done.returncode, done.stdout) == (1, printed) and "cannot write" in done.stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("option", ["--save", "--report", "--figures"])
def test_a_bad_path_is_found_before_the_run(option, tmp_path):
    assert "absent" in run(*LONG_RUN, option, tmp_path / "absent" / "x", status=1).stderr


def test_two_outputs_cannot_share_a_file(tmp_path):
    run(*LONG_RUN, "--save", tmp_path / "x", "--report", f"{tmp_path}/./x", status=2)


@pytest.mark.linux_only
def test_a_closed_pipe_ends_quietly_and_keeps_the_page(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    for arguments in (
        ["test", EXAMPLE, "--per-node", "--csv", "--report", tmp_path / "page.html"],
        ["sample", EXAMPLE, "--samples", 10**8, "--to", "jsonl"],
    ):
        command = [PROGRAM, *map(str, arguments), "--quiet"]
        done = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, timeout=60)
        assert (done.returncode, done.stderr) == (-signal.SIGPIPE, b"")
    os.close(writing)
    assert (tmp_path / "page.html").read_text().endswith("</html>\n")


@pytest.mark.linux_only
def test_an_interrupted_write_spares_the_old_file(tmp_path):
    (tmp_path / "old.jsonl").write_text("precious")
    command = [PROGRAM, "sample", EXAMPLE, "--samples", "1e8", "--output", tmp_path / "old.jsonl"]
    with subprocess.Popen(command) as process:
        while len(list(tmp_path.iterdir())) < 2:
            assert process.poll() is None
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.release_only
@pytest.mark.linux_only
def test_a_callers_locale_changes_nothing(tmp_path):
    """The program never sets a locale, but a host such as Python may."""
    subprocess.run(["localedef", "-i", "tr_TR", "-f", "ISO-8859-9", tmp_path / "tr"], check=True)
    (tmp_path / "in.net").write_text("*VERTICES 4\n*EDGES\n1 2 1.5\n2 3 0.25\n3 1 2.5\n3 4 1e-2\n")
    job = """import locale, sys, nullnet
locale.setlocale(locale.LC_ALL, sys.argv[1])
result = nullnet.test("in.net", null="weights", alpha=0.25, steps=1.5, seed=1, save="run.json")
print(result, result.figures, nullnet.load("run.json").results, nullnet.hom("DIAMOND", "0.5*x*y"))
print(nullnet.sweep("graphon", "0.5*{a}", nodes=9, vary="a=0.5:1.5:3", samples=5, seed=1))
print(nullnet.generate("chung-lu", nodes=30, distribution="power-law:2.5", seed=1).edges)
nullnet.write("in.net", "out.gml"); print(open("out.gml").read())"""
    environment = {**os.environ, "LOCPATH": str(tmp_path), "PYTHONPATH": str(BUILD / "python")}
    plain, turkish = (
        subprocess.check_output([sys.executable, "-c", job, name], cwd=tmp_path, env=environment)
        for name in ("C", "tr")
    )
    assert plain == turkish and b"1.5" in plain


def test_the_default_samples_can_reach_alpha():
    result = run_json("test", EXAMPLE, "--alpha", 0.001, "--metric", "clustering,transitivity")
    assert {row["verdict"] for row in result["results"]} == {"significantly high"}


def test_resuming_checks_options_that_equal_their_defaults(tmp_path):
    run("test", EXAMPLE, "--tail", "high", "--save", tmp_path / "run")
    done = run("test", EXAMPLE, "--tail", "both", "--resume", tmp_path / "run", status=1)
    assert "--tail" in done.stderr


@pytest.mark.parametrize("spread", [20, 300, 10**9])
@pytest.mark.parametrize("options", [[], ["--directed", "--columns", "2,1"]])
def test_plain_pairs_read_as_padded_ones_do(spread, options):
    """Padding sends a file down the general path."""
    rng = random.Random(spread)
    pairs = [(rng.randrange(spread), rng.randrange(spread)) for _ in range(100)]
    plain, padded = ("".join(f"{u} {v}{end}\n" for u, v in pairs) for end in ("", " "))
    assert contents(plain, *options) == contents(padded, *options)


def test_distances_do_not_depend_on_threads():
    text = run("generate", "gnm", "--nodes", 3000, "--edges", 4000, "--seed", 1).stdout
    one, three = (
        run_json("measure", "-", "--metric", "path-length,diameter", "--threads", n, text=text)
        for n in (1, 3)
    )
    assert one == three
