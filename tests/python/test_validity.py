"""A quick, seeded part of `make validate`."""

from dataclasses import replace

import pytest
import validate
from cases import CASES

import nullnet

BY_NAME = {case.name: case for case in CASES}
QUICK = {
    "gnm: sparse, --giant": 60,
    "degree: hubs, --giant": 60,
    "chung-lu: hubs": 100,
    "configuration: dense": 40,
    "configuration: hubs, --giant": 60,
    "strength: heavy tails": 12,
    "strength: exponential, --threshold": 40,
    "labels: numbers, --giant": 60,
    "spectrum: 50 series of 30, --density": 60,
    "spectrum: two decimals, --threshold": 60,
    "matched: a set, --giant": 100,
    "matched: 30 sets, 3 of them modules": 40,
    "degree: pairs of rows": 60,
    "degree: projected": 60,
    "relabel: fewer nodes": 100,
    "groups: 16 pairs": 40,
    "blocks: faint": 60,
    "graphon: dense ring": 20,
}


@pytest.mark.release_only
@pytest.mark.parametrize("name", QUICK)
def test_true_nulls_stand_and_planted_effects_are_found(name):
    assert not [*validate.faults_in(validate.tally(BY_NAME[name], QUICK[name]))]


def test_every_null_is_crossed_with_every_way_to_derive_a_graph():
    ways = ("giant", "threshold", "density")
    covered = {(case.null, case.derived) for case in CASES if case.plant}
    assert covered >= {(null, way) for null in nullnet.NULLS for way in ways}


def test_an_invalid_test_fails():
    rewired = replace(BY_NAME["spectrum: 50 series of 30, --density"], null="degree")
    assert "clustering is high in 10 of 10" in validate.faults_in(validate.tally(rewired, 10))


def test_withholding_every_verdict_fails():
    case = BY_NAME["degree: hubs"]
    frozen = replace(case, options={"steps": 1e-3})
    assert any("planted" in fault for fault in validate.faults_in(validate.tally(frozen, 5)))
