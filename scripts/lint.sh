#!/bin/sh
# Checks the format, lint and types of all code. With --format, rewrites the format instead.
set -eu
cd "$(dirname "$0")/.."

tools=build/lint-env/bin
if [ ! -x $tools/mypy ]; then
    "${PYTHON:-python3}" -m venv build/lint-env
    $tools/pip install -q -r scripts/lint-requirements.txt
fi
c_files=$(find include src cli python r/src tests examples -name '*.[ch]')

if [ "${1:-}" = --format ]; then
    clang-format-22 -i $c_files
    exec $tools/ruff format -q .
fi

clang-format-22 --dry-run --Werror $c_files
system='unistd|fcntl|pthread|omp|signal|locale|iconv|libgen|dirent|malloc|strings|sys/.*'
if grep -rnE --exclude-dir=platform "#include <($system)\.h>" include src python r/src; then
    echo "Only src/platform/ and cli/ may include a system's own headers."
    exit 1
fi
$tools/ruff format --check -q .
$tools/ruff check -q .
Rscript -e 'found <- c(lintr::lint_package("r"), lintr::lint_dir("bench")); invisible(lapply(found, print)); quit(status = length(found) > 0)'
$tools/mypy bench python/nullnet
cmake --preset release --log-level=WARNING -DNULLNET_TESTS=ON \
    -DPython_EXECUTABLE="$(command -v "${PYTHON:-python3}")" >/dev/null

# Checks the files on standard input. Any arguments follow each one's name.
tidy() {
    xargs -I{} -P "$(getconf _NPROCESSORS_ONLN)" clang-tidy-22 --quiet {} "$@" >build/clang-tidy.log 2>&1 ||
        { grep -v 'warnings generated' build/clang-tidy.log && false; }
}
sources=$(echo "$c_files" | grep '\.c$')
echo "$sources" | grep windows | tidy -- -std=c23 -Iinclude -Isrc --target=x86_64-w64-mingw32 \
    -isystem /usr/x86_64-w64-mingw32/include -D_UCRT
echo "$sources" | grep ^r/ | tidy -- -std=c23 -Iinclude -isystem "$(Rscript -e 'cat(R.home("include"))')"
echo "$sources" | grep -v 'windows\|^r/' | tidy -p build
