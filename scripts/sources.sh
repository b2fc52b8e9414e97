#!/bin/sh
# Usage: sources.sh FOLDER
# Unpacks Debian's sources of the libraries that a self-contained build bundles, each in a folder of
# its own name. apt checks their signatures, and they carry Debian's security fixes.
set -eu

[ ! -d "$1" ] || exit 0
mkdir -p "$1.partial"
work=$(cd "$1.partial" && pwd)
rm -rf "${work:?}"/*
mkdir -p "$work/apt/lists/partial" "$work/apt/sources"
apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Origin: Debian' 'Component: main' | sort -u |
    sed 's/.*/deb-src & main/' >"$work/apt/sources/debian.list"

apt() {
    apt-get -qq -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$work/apt/sources" \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

apt update
for name in zlib bzip2 xz-utils libzstd lz4 libarchive expat jansson utf8proc muparser \
    librandom123 xxhash cmocka; do
    (cd "$work/apt" && apt source --download-only $name >/dev/null &&
        dpkg-source -q --no-copy -x ${name}_*.dsc "$work/$name" >/dev/null 2>&1)
done
rm -r "$work/apt"
mv "$work" "$1"
