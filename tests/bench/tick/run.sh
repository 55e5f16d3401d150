#!/usr/bin/env bash
# Prints every figure in docs/performance.md. It takes about twelve minutes, and needs two idle cores.
set -euo pipefail
cd "$(dirname "$0")/../../.."
tests/run.sh build >/dev/null
export SHOAL_BIN=${SHOAL_BUILD:-build}/bin

"$SHOAL_BIN/bench_tick" --million
node tests/bench/tick/server.mjs
node tests/bench/tick/million.mjs
tests/bench/portability/run.sh
