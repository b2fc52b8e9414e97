#!/bin/sh
# Runs a command while Wine's server and services stay up, which spares each program their start.
set -eu
mkdir -p "$WINEPREFIX"
wineserver --persistent || true
trap 'wineserver --kill || true' EXIT
WINEDLLOVERRIDES='mscoree,mshtml=' wineboot --init >/dev/null 2>&1
"$@"
