"""Statistical inference for networks: is this property of my network more than chance?

>>> result = nullnet.test(graph, metrics=["clustering"], null="degree", seed=7)
>>> result["clustering"].p

Each function is a command of the `nullnet` program, and takes that command's options as keywords.
"""

from . import _core
from ._api import (
    METRICS,
    NULLS,
    compare,
    contrast,
    degrees,
    fit_blocks,
    fit_graphon,
    fit_overlap,
    generate,
    hom,
    load,
    measure,
    measure_files,
    merge,
    read,
    sample,
    sweep,
    test,
    test_files,
    write,
)
from ._graph import Graph
from ._results import Fit, Measurement, Measurements, Record, Result, Results, Row, Sweep

__version__ = _core.version()

__all__ = [
    "METRICS",
    "NULLS",
    "Fit",
    "Graph",
    "Measurement",
    "Measurements",
    "Record",
    "Result",
    "Results",
    "Row",
    "Sweep",
    "compare",
    "contrast",
    "degrees",
    "fit_blocks",
    "fit_graphon",
    "fit_overlap",
    "generate",
    "hom",
    "load",
    "measure",
    "measure_files",
    "merge",
    "read",
    "sample",
    "sweep",
    "test",
    "test_files",
    "write",
]
