"""Recovering overlapping communities."""

import json

import numpy as np
import pytest
from harness import run, run_json
from pytest import approx


def plant(tmp_path, nodes, k, size, between):
    model = ["--nodes", nodes, "--k", k, "--size", size, "--between", between, "--seed", 1]
    text = run("generate", "overlap", *model, "--labels", tmp_path / "planted.tsv").stdout
    communities = [{} for _ in range(k)]
    for line in (tmp_path / "planted.tsv").read_text().splitlines()[1:]:
        node, community, propensity = line.split()
        communities[int(community)][node] = float(propensity)
    return text, communities


def jaccard(first, second):
    return len(first.keys() & second.keys()) / len(first.keys() | second.keys())


@pytest.mark.parametrize("model", [(300, 10, 50, 0.01), (100, 4, 40, 0), (500, 20, 15, 0.005)])
def test_members_and_propensities_are_recovered(model, tmp_path):
    text, planted = plant(tmp_path, *model)
    found = run_json("fit", "overlap", "-", "--seed", 1, text=text)
    matches = [max(found["communities"], key=lambda c, own=own: jaccard(own, c)) for own in planted]
    assert found["k"] == len(planted)
    assert np.mean([jaccard(*pair) for pair in zip(planted, matches, strict=True)]) > 0.97
    errors = [own[v] - c[v] for own, c in zip(planted, matches, strict=True) for v in own if v in c]
    assert abs(np.mean(errors)) < 0.02
    assert np.std(errors) < 0.8 / np.sqrt(model[2])
    assert found["background"] == approx(model[3], abs=0.002)


def test_noise_holds_no_community():
    text = run("generate", "gnp", "--nodes", 200, "--p", 0.1, "--seed", 1).stdout
    assert run_json("fit", "overlap", "-", "--seed", 1, text=text)["communities"] == []


def test_a_saved_fit_draws_the_same_communities(tmp_path):
    text, saved = plant(tmp_path, 200, 5, 30, 0.01)[0], tmp_path / "fit.json"
    run("fit", "overlap", "-", "--seed", 1, "--save", saved, "--k", 4, text=text)
    again = run_json(
        "fit", "overlap", "-", "--seed", 1, text=run("generate", saved, "--seed", 1).stdout
    )
    first = json.loads(saved.read_text())["communities"]
    assert len(first) == 4
    assert sorted(map(sorted, again["communities"])) == sorted(map(sorted, first))


@pytest.mark.parametrize(("shared", "inside"), [(40, 1), (30, 0.9)])
def test_communities_that_share_most_members(shared, inside):
    chances = np.full((200, 200), 0.01)
    for first in (0, 60 - shared):
        chances[first : first + 60, first : first + 60] += inside * (
            1 - chances[first : first + 60, first : first + 60]
        )
    edges = np.argwhere(np.triu(np.random.default_rng(1).random(chances.shape) < chances, 1))
    text = "".join(f"{u} {v}\n" for u, v in edges)
    assert run_json("fit", "overlap", "-", "--seed", 1, text=text)["sizes"] == [60, 60]
