"""No command may lose a file, or a result."""

import os
import resource
import shutil
import signal
import subprocess
import time

import pytest
from harness import EXAMPLE, PROGRAM, run, run_json, run_limited


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("a.txt", "b.txt", "n-2.txt"):
        shutil.copy(EXAMPLE, name)
    os.symlink("a.txt", "link.txt")
    os.link("a.txt", "hard.txt")
    (tmp_path / "traits.csv").write_text("node,x\nAL,1\nFL,2\n")
    (tmp_path / "degrees.txt").write_text("2\n2\n2\n")
    (tmp_path / "own.html").write_text("<!DOCTYPE html>\n<p>A page that someone wrote.\n")
    run("fit", "blocks", "a.txt", "--save", "fit.json")
    run("test", "a.txt", "--samples", 99, "--save", "run.json", "--report", "page.html")
    return tmp_path


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "reason"),
    [
        ("sample a.txt --output a.txt", "an input"),
        ("sample a.txt --output ./link.txt", "an input"),
        ("convert link.txt --output hard.txt", "an input"),
        ("convert a.txt --attributes traits.csv --output traits.csv", "an input"),
        ("sample n-2.txt --samples 2 --output n.txt", "an input"),
        ("degrees degrees.txt --realize --output degrees.txt", "an input"),
        ("generate fit fit.json --output fit.json", "an input"),
        ("generate configuration degrees.txt --output degrees.txt", "an input"),
        ("report run.json --report run.json", "an input"),
        ("test --report a.txt b.txt", "not one of nullnet's pages"),
        ("test a.txt --report own.html", "not one of nullnet's pages"),
        ("test a.txt --save fit.json", "not a saved run"),
        ("fit blocks a.txt --save run.json", "not a saved fit"),
        ("sample a.txt --output run.json", "not a network"),
        ("sample a.txt --output page.html", "not a network"),
        ("generate blocks --sizes 5,5 --within 1 --between 0 --labels traits.csv", "not a table"),
        ("test a.txt --samples 98 --save run.json", "a longer run"),
        ("test a.txt --stop-early --save run.json", "a longer run"),
        ("test a.txt --directed --save run.json", "another network"),
        ("test a.txt --seed 1 --shard 1/2 --save run.json", "another shard"),
    ],
)
def test_a_file_is_spared_unless_forced(command, reason, folder):
    before = files_in(folder)
    done = run(*command.split(), status=2)
    assert reason in done.stderr and "--force" in done.stderr
    assert files_in(folder) == before
    run(*command.split(), "--force")


@pytest.mark.parametrize("command", ["test - --save a.txt", "sample - --output a.txt"])
@pytest.mark.linux_only
def test_standard_input_is_an_input(command, folder):
    with open("a.txt") as file:
        done = subprocess.run([PROGRAM, *command.split()], stdin=file, capture_output=True)
    assert done.returncode == 2 and b"an input" in done.stderr
    assert (folder / "a.txt").read_text() == EXAMPLE.read_text()


@pytest.mark.parametrize(
    "command",
    [
        "test a.txt --samples 99 --save run.json --report page.html --figures figures",
        "sample a.txt --samples 2 --output null.gml",
        "fit blocks a.txt --save fit.json --report page.html",
        "generate blocks --sizes 5,5 --within 1 --between 0 --labels l.tsv --output g.txt",
        "generate graphon x*y --nodes 9 --labels l.tsv",
        "generate overlap --nodes 20 --k 2 --size 5 --labels l.tsv",
    ],
)
def test_a_command_may_replace_what_it_wrote(command, folder):
    run(*command.split(), "--seed", 1)
    run(*command.split(), "--seed", 2)


def interrupted(*arguments, once):
    with subprocess.Popen(
        [PROGRAM, *map(str, arguments)], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        held = once()
        process.send_signal(signal.SIGINT)
        try:
            printed, said = process.communicate(timeout=60)
        finally:
            process.kill()
    del held
    assert process.returncode == 130 and said.count("interrupted") == 1
    return printed, said


@pytest.mark.linux_only
def test_an_interrupted_run_does_not_replace_a_longer_one(folder):
    before = files_in(folder)
    arguments = ["test", "a.txt", "--steps", 10**6, "--save", "run.json"]
    printed, said = interrupted(*arguments, once=lambda: time.sleep(1.5))
    assert "Partial" in printed and "left as it was" in said and files_in(folder) == before


@pytest.mark.linux_only
def test_an_interruption_while_a_later_file_is_read_keeps_the_earlier_results(folder):
    def reading():
        pipe = open("slow", "w")  # noqa: SIM115
        time.sleep(1)  # a signal breaks a read only once that has begun
        return pipe

    os.mkfifo("slow")
    printed, _ = interrupted("test", "a.txt", "slow", once=reading)
    assert "a.txt" in printed and "clustering" in printed


def test_a_fit_or_a_merge_that_cannot_be_stored_is_still_printed(folder):
    for command in ("fit blocks a.txt", "merge run.json"):
        done = run_limited(resource.RLIMIT_FSIZE, 500, *command.split(), "--save", "new.json")
        assert done.returncode == 1 and "cannot write" in done.stderr and "a.txt" in done.stdout


@pytest.mark.release_only
def test_storing_takes_no_more_memory_than_testing(tmp_path):
    options = ["--null", "gnm", "--samples", 300000, "--save", tmp_path / "run.json"]
    done = run_limited(resource.RLIMIT_AS, 60000 << 10, "test", EXAMPLE, *options)
    assert done.returncode == 0, done.stderr
    assert run("report", tmp_path / "run.json").stdout == done.stdout


def test_saving_and_resuming_know_one_file_by_two_names(folder):
    options = ["test", "a.txt", "--seed", 1, "--save", "x.json", "--resume", "./x.json"]
    assert run_json(*options) == run_json(*options) == run_json("report", "x.json")


@pytest.mark.parametrize(
    ("option", "first", "second"),
    [("--loops", "no", "yes"), ("--repeats", "no", "yes"), ("--labelled", "vertex", "stub")],
)
def test_resuming_notices_an_option_that_is_set_to_its_default(option, first, second, folder):
    run("test", "a.txt", "--null", "configuration", "--loops", "no", option, first, "--save", "x")
    assert option in run("test", "a.txt", option, second, "--resume", "x", status=1).stderr


def test_a_page_names_no_folder(tmp_path):
    home = tmp_path / "some one" / "study"
    for path in ("en", "fr"):
        (home / path).mkdir(parents=True)
        shutil.copy(EXAMPLE, home / path / "net.txt")
    (home / "traits.csv").write_text("node,x\nAL,1\nFL,2\n")
    (home / "matrix.txt").write_text("0.5 0.1\n0.1 0.5\n")
    network, page = home / "en" / "net.txt", home / "page.html"
    for command, kept in [
        (
            ["test", network, f"--attributes={home}/traits.csv", "--save", home / "run"],
            "traits.csv",
        ),
        (["report", home / "run"], "net.txt"),
        (["test", network, home / "fr" / "net.txt"], "fr/net.txt"),
        (["test", network, "--metric", "graphlets3/path"], "--metric graphlets3/path"),
        (["fit", "blocks", network, "--figures", home / "figures"], "net.txt"),
        (["sweep", "graphon", home / "matrix.txt", "--vary", "nodes=9,20"], "matrix.txt"),
        (["sweep", "graphon", "sqrt(x*y)/2", "--vary", "nodes=9,20"], "sqrt(x*y)/2"),
    ]:
        run(*command, "--report", page)
        assert kept in page.read_text()
        assert "study" not in page.read_text() and "some one" not in page.read_text()


@pytest.mark.parametrize(
    "command",
    [
        "test - --per-node --samples 9",
        "measure - --per-node",
        "fit blocks -",
        "hom K3 - --per-node",
        "measure - --per-node --metric triangles/nobody",
    ],
)
def test_control_codes_in_a_name_are_shown_as_text(command):
    text = "source,target\n\x1b[2Ja,b\nb,\x9bc\n\x9bc,\x1b[2Ja\n"
    done = run(*command.split(), text=text, status=2 * ("nobody" in command))
    printed = done.stdout + done.stderr
    assert "\\x1b[2Ja" in printed and "\x1b" not in printed and "\x9b" not in printed
