"""Usage: run.py [SUITE...]. Prints Markdown tables of nullnet against its rivals."""

import sys
import warnings

import catalogue
import cohorts
import drawing
import fields
import fits
import growth
import igraph
import metrics
import networkit
import package
import reading
import sets
import survey
import whole_test
from timing import NETWORKS, SCRATCH

SUITES = {
    "headline": whole_test.run_headline,
    "test": whole_test.run,
    "read": reading.run,
    "draw": drawing.run,
    "metrics": metrics.run,
    "fit": fits.run,
    "survey": survey.run,
    "catalogue": catalogue.run,
    "fields": fields.run,
    "sets": sets.run,
    "cohorts": cohorts.run,
    "r": package.run,
    "large": survey.run_large,
    "python": survey.run_python,
    "growth": growth.run,
    "kernels": growth.run_kernels,
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SUITES):
        sys.exit(f"there is no suite {unknown.pop()}; choose from: {', '.join(SUITES)}")
    if not NETWORKS.is_dir():
        sys.exit("the real networks are absent; point NULLNET_DATA at them")
    warnings.simplefilter("ignore", RuntimeWarning)
    # igraph's own generator is much faster than Python's, which it uses by default.
    igraph.set_random_number_generator(None)
    networkit.setNumberOfThreads(1)
    SCRATCH.mkdir(exist_ok=True)
    print(f"igraph {igraph.__version__}, NetworKit {networkit.__version__}")
    for name in sys.argv[1:] or SUITES:
        SUITES[name]()
