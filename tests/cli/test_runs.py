"""Saved runs: shards, resuming, and old files."""

import csv
import json
import shutil
import signal
import subprocess
import time

import pytest
from harness import EXAMPLE, PROGRAM, ROOT, run, run_json

STORED = ROOT / "tests" / "data"
WEIGHTED = "a b 1\nb c 2\nc a 3\nc d 4\nd e 5\ne f 6\nf d 7\nf a 8\n"


def shards(tmp_path, count, *options, source=EXAMPLE, text=None):
    paths = [tmp_path / f"{i + 1}-of-{count}.json" for i in range(count)]
    for i, path in enumerate(paths):
        run("test", source, *options, "--shard", f"{i + 1}/{count}", "--save", path, text=text)
    return paths


@pytest.mark.parametrize(
    ("options", "text"),
    [
        (["--null", "degree,gnm", "--metric", "small-world,graphlets4,hom/C5"], None),
        (["--null", "blocks", "--giant", "--metric", "small-world/sigma,graphlets3"], None),
        (["--sampler", "importance"], None),
        (["--per-node", "--metric", "closeness"], None),
        (["--sampler", "exact"], WEIGHTED),
        (["--null", "strength", "--weighted"], WEIGHTED),
    ],
)
def test_shards_and_extensions_equal_one_run(options, text, tmp_path):
    source, options = "-" if text else EXAMPLE, [*options, "--seed", 5]
    whole = run_json("test", source, *options, "--samples", 100, text=text)
    first, second, third = shards(tmp_path, 3, *options, "--samples", 100, source=source, text=text)
    assert run_json("merge", third, first, second, "--save", tmp_path / "all.json.gz") == whole
    assert run_json("report", tmp_path / "all.json.gz") == whole
    run("test", source, *options, "--samples", 30, "--save", first, "--force", text=text)
    reading = [option for option in options if option in ("--weighted", "--giant")]
    assert (
        run_json("test", source, *reading, "--resume", first, "--samples", 100, text=text) == whole
    )
    assert run_json("report", first) == whole


@pytest.mark.parametrize("null", ["degree", "joint-degree"])
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_arms_do_not_depend_on_how_the_work_is_cut(null, seed, tmp_path):
    options = ["--null", null, "--metric", "clustering", "--seed", seed]
    whole = run_json("test", EXAMPLE, *options, "--threads", 1)
    assert whole["nulls"][0]["arm_length"] == 25
    assert run_json("test", EXAMPLE, *options, "--threads", 5, "--cpu", "portable") == whole
    assert run_json("merge", *shards(tmp_path, 7, *options)) == whole
    for fewer in (120, 410, 499):
        saved = tmp_path / f"{fewer}.json"
        run("test", EXAMPLE, *options, "--samples", fewer, "--save", saved)
        assert run_json("test", EXAMPLE, "--resume", saved, "--samples", 999) == whole


def test_stopping_early_survives_an_extension(tmp_path):
    options = [
        "--metric",
        "assortativity",
        "--null",
        "gnm",
        "--tail",
        "low",
        "--stop-early",
        "--seed",
        1,
    ]
    run("test", EXAMPLE, *options, "--samples", 15, "--save", tmp_path / "run.json")
    whole = run_json("test", EXAMPLE, *options)
    assert whole["nulls"][0]["stopped_early"]
    for _ in range(2):
        assert (
            run_json("test", EXAMPLE, "--resume", tmp_path / "run.json", "--samples", 999) == whole
        )


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGTERM])
def test_a_run_that_is_killed_resumes(ending, tmp_path):
    saved = tmp_path / "run.json"
    options = [
        "test",
        EXAMPLE,
        "--null",
        "degree,gnm",
        "--steps",
        600,
        "--seed",
        3,
        "--save",
        saved,
    ]
    with subprocess.Popen(
        [PROGRAM, *map(str, options), "--threads", "1"], stdout=subprocess.PIPE
    ) as process:
        while not saved.exists():
            time.sleep(0.005)
        process.send_signal(ending)
    assert 0 < run_json("report", saved)["nulls"][0]["samples"] < 999
    assert "interrupted" in run("merge", saved, status=1).stderr
    assert run_json(*options, "--resume", saved) == run_json(*options[:-2])


def test_merge_refuses_what_is_not_one_run(tmp_path):
    first, second, third = shards(tmp_path, 3, "--seed", 1)
    assert "missing: shard 2/3" in run("merge", first, third, status=1).stderr
    assert "shard 1/3, shard 2/3" in run("merge", third, status=1).stderr
    assert "overlap" in run("merge", first, second, second, third, status=1).stderr
    assert "overlap" in run("merge", first, shards(tmp_path, 2, "--seed", 1)[0], status=1).stderr
    other = tmp_path / "other.json"
    for words, options in {
        "seed": ["--seed", 2],
        "graph": ["--seed", 1, "--directed"],
        "--null": ["--seed", 1, "--null", "gnm"],
        "--steps": ["--seed", 1, "--steps", 12],
        "--samples": ["--seed", 1, "--samples", 99],
        "metrics": ["--seed", 1, "--metric", "triangles"],
    }.items():
        run("test", EXAMPLE, *options, "--shard", "2/3", "--save", other, "--force")
        assert words in run("merge", first, other, third, status=1).stderr


def test_a_refused_resumption_leaves_the_run_alone(tmp_path):
    saved = tmp_path / "run.json"
    run("test", EXAMPLE, "--seed", 1, "--save", saved, "--resume", saved)
    before = saved.read_bytes()
    assert "seed" in run("test", EXAMPLE, "--seed", 2, "--resume", saved, status=1).stderr
    assert "raised" in run("test", EXAMPLE, "--samples", 9, "--resume", saved, status=2).stderr
    assert saved.read_bytes() == before
    assert "--seed" in run("test", EXAMPLE, "--shard", "1/2", "--save", saved, status=2).stderr


@pytest.mark.parametrize("name", ["run", "blocks", "overlap", "graphon"])
def test_format_version_1_opens_whole(name):
    stored = json.loads((STORED / f"{name}-v1.json").read_text())
    opened = run_json("report", STORED / f"{name}-v1.json")
    if name != "run":
        assert all(
            opened[key] == value for key, value in stored.items() if key not in ("graph", "version")
        )
        return
    expected = json.loads((STORED / "run-v1-results.json").read_text())
    for row, old in zip(opened["results"], expected, strict=True):
        assert {key: row[key] for key in old} == pytest.approx(old)


def test_shards_of_nulls_that_have_changed_still_merge_and_say_so(tmp_path):
    old = [STORED / "runs-v1" / f"changed-{i}.json.gz" for i in (2, 1)]
    merged = run("merge", *old, "--csv", "--save", tmp_path / "all.json").stdout
    assert run("report", tmp_path / "all.json", "--csv").stdout == merged
    expected = (STORED / "runs-v1" / "changed.csv").read_text().splitlines()
    for row, before in zip(
        csv.DictReader(merged.splitlines()), csv.DictReader(expected), strict=True
    ):
        del before["effective_samples"]  # which only importance samples had
        assert {key: row[key] for key in before} == before
        assert ("0.1.0" in row["caveat"]) == (row["null"] != "joint-degree")
    table = run("report", tmp_path / "all.json", "--report", tmp_path / "all.html").stdout
    assert "chung-lu holds fixed the degree of every node, on average" in table


@pytest.mark.parametrize(
    ("name", "options", "reason"),
    [
        ("changed-1", [], "'chung-lu' changed between nullnet 0.1.0"),
        ("giant", ["--giant"], "--giant"),
    ],
)
def test_an_old_run_whose_sampler_changed_is_not_resumed(name, options, reason, tmp_path):
    old = STORED / "runs-v1" / f"{name}.json.gz"
    copy = shutil.copy(old, tmp_path)
    network = STORED / "runs-v1" / "network.txt"
    assert reason in run("test", network, *options, "--resume", copy, status=1).stderr
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [old.read_bytes()]


def test_any_other_old_run_is_extended(tmp_path):
    copy = shutil.copy(STORED / "runs-v1" / "unchanged.json.gz", tmp_path)
    options = ["test", STORED / "runs-v1" / "network.txt", "--samples", 30]
    metrics = "clustering,path-length,small-world,betweenness"
    extended = run_json(*options, "--resume", copy)["results"]
    options += ["--null", "degree,gnm,weights", "--steps", extended[0]["steps_per_edge"]]
    for row, fresh in zip(
        extended, run_json(*options, "--metric", metrics, "--seed", 1)["results"], strict=True
    ):
        assert {**row, "run_length": None} == {**fresh, "run_length": None}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"format_version":1', '"format_version":99', "newer"),
        ('"count":', '"count":1', "damaged"),
        ('"tail":"both"', '"tail":"up"', "damaged"),
        ('"draws"', "", "not a saved run"),
    ],
)
def test_a_damaged_run_is_refused(old, new, words, tmp_path):
    (tmp_path / "run.json").write_text((STORED / "run-v1.json").read_text().replace(old, new))
    assert words in run("report", tmp_path / "run.json", status=1).stderr
