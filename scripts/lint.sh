#!/bin/sh
# Checks the format, lint and types of all code. With --format, rewrites the format instead.
set -eu
cd "$(dirname "$0")/.."

tools=build/lint-env/bin
if [ ! -x $tools/mypy ]; then
    "${PYTHON:-python3}" -m venv build/lint-env
    $tools/pip install -q -r scripts/lint-requirements.txt
fi
c_files=$(find include src cli python tests examples -name '*.[ch]')

if [ "${1:-}" = --format ]; then
    clang-format-22 -i $c_files
    exec $tools/ruff format -q .
fi

clang-format-22 --dry-run --Werror $c_files
system='unistd|fcntl|pthread|omp|signal|locale|iconv|libgen|dirent|malloc|strings|sys/.*'
if grep -rnE --exclude-dir=platform "#include <($system)\.h>" include src python; then
    echo "Only src/platform/ and cli/ may include a system's own headers."
    exit 1
fi
$tools/ruff format --check -q .
$tools/ruff check -q .
$tools/mypy bench python/nullnet
cmake --preset release --log-level=WARNING -DNULLNET_TESTS=ON \
    -DPython_EXECUTABLE="$(command -v "${PYTHON:-python3}")" >/dev/null
if ! echo "$c_files" | grep '\.c$' | xargs -n 4 -P "$(getconf _NPROCESSORS_ONLN)" \
    clang-tidy-22 -p build --quiet >build/clang-tidy.log 2>&1; then
    grep -v 'warnings generated' build/clang-tidy.log
    exit 1
fi
