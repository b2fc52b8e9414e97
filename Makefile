# A thin front for CMake. Each target first installs the packages that it lacks.
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
PREFIX ?= /usr/local
# Debian's own Python, which sees the packages that apt installs.
PYTHON ?= $(firstword $(wildcard /usr/bin/python3) python3)
PYTEST = $(PYTHON) -m pytest -q -n $(JOBS)
MAKEFLAGS += --no-print-directory

.PHONY: all demo test sanitize coverage fuzz validate lint format bench python install clean \
        cross windows test-wine macos wheel r r-package r-in-build test-r check-r

all:
	@scripts/packages.sh build
	cmake --preset release --log-level=WARNING
	cmake --build build -j $(JOBS) --target nullnet nullnet_shared

demo: all
	build/nullnet test examples/us-states.txt --seed 1

# $(1) is the preset and $(2) its build folder; $(3) is for pytest, and $(4) for ctest.
define run_tests
	@scripts/packages.sh build test
	cmake --preset $(1) --log-level=WARNING -DNULLNET_TESTS=ON -DPython_EXECUTABLE=$(shell command -v $(PYTHON))
	cmake --build $(2) -j $(JOBS)
	ctest --test-dir $(2) -j $(JOBS) --output-on-failure $(4)
	NULLNET_BUILD=$(2) $(PYTEST) -rs $(3)
endef

test:
	$(call run_tests,release,build)

sanitize:
	$(call run_tests,sanitize,build/sanitize,-m 'not release_only' tests/cli,-LE release_only)
	@# The interpreter is not built with ASan, and leaves memory for the system to reclaim.
	LD_PRELOAD="$$($(CC) -print-file-name=libasan.so) $$($(CC) -print-file-name=libstdc++.so)" ASAN_OPTIONS=detect_leaks=0 \
	    NULLNET_BUILD=build/sanitize $(PYTEST) -m 'not release_only' tests/python
	cmake --preset threads --log-level=WARNING
	cmake --build build/threads -j $(JOBS) --target test_threads
	setarch -R build/threads/tests/test_threads

coverage:
	@scripts/packages.sh coverage
	$(call run_tests,coverage,build/coverage,-m 'not release_only')
	gcovr build/coverage -j $(JOBS) --filter src/ --gcov-ignore-parse-errors --print-summary

FUZZ_TARGETS = network archive pattern degrees run fit
FUZZ_SECONDS ?= 300
fuzz:
	@scripts/packages.sh build test fuzz
	cmake --preset fuzz --log-level=WARNING
	cmake --build build/fuzz -j $(JOBS) --target $(FUZZ_TARGETS:%=fuzz_%)
	echo $(FUZZ_TARGETS) | xargs -n 1 -P $(JOBS) scripts/fuzz.sh $(FUZZ_SECONDS)

validate:
	@scripts/packages.sh build test
	cmake --preset release --log-level=WARNING -DNULLNET_TESTS=ON -DPython_EXECUTABLE=$(shell command -v $(PYTHON))
	cmake --build build -j $(JOBS) --target nullnet_python
	PYTHONPATH=build/python OMP_NUM_THREADS=1 $(PYTHON) tests/validation/validate.py $(CASES)

lint:
	@scripts/packages.sh build test lint
	PYTHON=$(PYTHON) scripts/lint.sh

format:
	@scripts/packages.sh lint
	PYTHON=$(PYTHON) scripts/lint.sh --format

bench: r-in-build
	@scripts/packages.sh bench
	$(PYTHON) -m venv build/bench-env
	build/bench-env/bin/pip install -q -r bench/requirements.txt .
	OMP_NUM_THREADS=1 build/bench-env/bin/python bench/run.py $(SUITES)

python:
	@scripts/packages.sh build python
	python3 -m pip install .

r-package:
	@scripts/packages.sh build r
	mkdir -p dist
	cd dist && R CMD build ../r

r: r-package
	R CMD INSTALL dist/nullnet_*.tar.gz

# On the library that is built already.
r-in-build: all
	@scripts/packages.sh r r-test
	mkdir -p build/r
	cmake --build build -j $(JOBS) --target nullnet_static
	NULLNET_BUILD=$(CURDIR)/build R CMD INSTALL --preclean --clean --library=build/r r

test-r: r-in-build
	R_LIBS=$(CURDIR)/build/r NULLNET_CHECKOUT=$(CURDIR) Rscript -e \
	    'testthat::test_dir("r/tests/testthat", package = "nullnet", load_package = "installed", reporter = "check")'

check-r: r-package
	@scripts/packages.sh r-test r-check
	mkdir -p build
	_R_CHECK_CRAN_INCOMING_REMOTE_=false R CMD check --as-cran --no-manual -o build dist/nullnet_*.tar.gz

# For other systems, with zig's clang, and with the libraries built in.
CROSS = PATH="$(CURDIR)/build/cross-env/bin:$$PATH"
# $(1) is zig's target, and $(2) the build folder.
configure_cross = $(CROSS) cmake -S . -B $(2) -G Ninja --log-level=WARNING --toolchain cmake/zig.cmake \
    -DZIG_TARGET=$(1) -DNULLNET_SOURCES=$(CURDIR)/build/sources
WINE = WINEPREFIX=$(CURDIR)/build/wine WINEDEBUG=-all LC_ALL=C.UTF-8

cross:
	@scripts/packages.sh cross
	$(PYTHON) -m venv build/cross-env
	build/cross-env/bin/pip install -q -r scripts/cross-requirements.txt
	scripts/sources.sh build/sources

windows: all cross
	@scripts/packages.sh test wine
	$(call configure_cross,x86_64-windows-gnu,build/windows) -DNULLNET_TESTS=ON
	cmake --build build/windows
	$(WINE) scripts/with-wine.sh ctest --test-dir build/windows -j $(JOBS) --output-on-failure
	$(WINE) NULLNET_BUILD=build/windows scripts/with-wine.sh $(PYTEST) -m 'not linux_only' tests/cli tests/windows

# Short enough for CI. It also keeps the build without the optional libraries working.
test-wine: all
	@scripts/packages.sh test mingw wine
	scripts/sources.sh build/sources
	cmake -S . -B build/mingw --log-level=WARNING --toolchain cmake/mingw.cmake \
	    -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' -DNULLNET_SOURCES=build/sources \
	    $(foreach name,LIBARCHIVE EXPAT MUPARSER,-DNULLNET_WITH_$(name)=OFF)
	cmake --build build/mingw -j $(JOBS) --target nullnet
	$(WINE) NULLNET_BUILD=build/mingw scripts/with-wine.sh $(PYTEST) tests/windows

macos: cross
	for processor in aarch64 x86_64; do \
	    $(call configure_cross,$$processor-macos,build/macos-$$processor) && \
	    cmake --build build/macos-$$processor --target nullnet_static nullnet_front || exit; \
	done

wheel: cross
	$(CROSS) python -m build --wheel --outdir build/wheel/plain -C build-dir=build/wheel/cmake \
	    -C cmake.toolchain-file=cmake/zig.cmake -C cmake.define.ZIG_TARGET=$$(uname -m)-linux-gnu.2.17 \
	    -C cmake.define.NULLNET_SOURCES=$(CURDIR)/build/sources
	$(CROSS) auditwheel repair --plat manylinux_2_17_$$(uname -m) --only-plat --wheel-dir dist build/wheel/plain/*.whl

install: all
	cmake --install build --prefix $(PREFIX)

clean:
	rm -rf build
