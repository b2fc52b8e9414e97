#!/bin/sh
# Usage: packages.sh SET...
# Installs the Debian packages of these sets that are missing. On other systems, or if
# NULLNET_NO_INSTALL is set, it only lists them. GCC 16 and CMake 4.4 are not among them.
set -eu

wanted=
for set in "$@"; do
    case $set in
    build) wanted="$wanted libc6-dev pkg-config libarchive-dev zlib1g-dev libexpat1-dev
                   libutf8proc-dev libjansson-dev librandom123-dev libxxhash-dev libmuparser-dev
                   nettle-dev liblzma-dev libzstd-dev liblz4-dev libbz2-dev" ;;
    test) wanted="$wanted libcmocka-dev python3-pytest python3-pytest-xdist python3-hypothesis python3-igraph
                  python3-networkx python3-scipy python3-sklearn python3-pandas python3-distributed
                  python3-dev python3-venv python3-openpyxl python3-xlsxwriter git locales chromium chromium-driver python3-selenium" ;;
    python) wanted="$wanted python3-dev" ;;
    fuzz) wanted="$wanted clang-22 libclang-rt-22-dev" ;;
    coverage) wanted="$wanted gcovr" ;;
    lint) wanted="$wanted clang-format-22 clang-tidy-22 python3-venv r-cran-lintr
                  mingw-w64-x86-64-dev" ;;
    cross) wanted="$wanted dpkg-dev python3-venv python3-dev" ;;
    mingw) wanted="$wanted dpkg-dev clang-22 gcc-mingw-w64-x86-64-win32" ;;
    wine) wanted="$wanted wine wine64" ;;
    r) wanted="$wanted r-base-core r-cran-knitr r-cran-markdown r-cran-vegan" ;;
    r-test) wanted="$wanted r-cran-testthat r-cran-matrix r-cran-igraph r-cran-network" ;;
    r-check) wanted="$wanted qpdf devscripts" ;;
    bench) wanted="$wanted python3-venv python3-dev time r-cran-sna" ;;
    *) echo "packages.sh: there is no set '$set'" >&2 && exit 2 ;;
    esac
done

if ! command -v apt-get >/dev/null; then
    echo "nullnet needs your system's equivalents of these Debian packages:" $wanted >&2
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
        missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
if [ -n "${NULLNET_NO_INSTALL:-}" ] || ! command -v "${as_root:-true}" >/dev/null; then
    echo "These packages are missing. As root, run: apt-get install$missing" >&2
    exit 0
fi
echo "Installing missing packages with ${as_root:+sudo }apt-get:$missing" >&2
$as_root apt-get update -qq || echo "Could not refresh the package lists; trying the old ones." >&2
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
