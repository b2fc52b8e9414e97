#!/bin/sh
# Usage: fuzz.sh SECONDS TARGET
# What it learns, and any input that fails, go in build/fuzz/.
set -eu
cd "$(dirname "$0")/../build/fuzz"
mkdir -p "corpus/$2"
exec "tests/fuzz_$2" -max_total_time="$1" -max_len=8192 -timeout=25 -rss_limit_mb=3000 \
    -artifact_prefix="$2-" "corpus/$2" "../../tests/fuzz/corpus/$2"
