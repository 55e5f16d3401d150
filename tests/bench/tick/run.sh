#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Prints the figures of docs/performance.md, each with its target, and fails if one is missed. It needs two idle cores.

Usage: tests/bench/tick/run.sh [--aged FOLDER] [one] [two] [spikes] [million] [server] [memory]

  --aged    the data folder of a world of 100,000 fish that is two hours old, which is only read. By default one is
            made in the build folder, once for each version of the rules
  one       one thread against the yardstick, the kernels against each other, and a crush
  two       two threads against one
  spikes    the longest tick, with events, checkpoints and clips
  million   a million fish without a server: the serial share, every number of threads, and a GPU if there is one
  server    a real server with a million fish in tiers and 16 viewers
  memory    a server's peak memory, and what it does on a machine that is too slow

With no word at all, runs all six.
END
}

refuse() {
    echo "tests/bench/tick/run.sh: $1 (see --help)" >&2
    exit 2
}

parts=() aged=
while (($#)); do
    case $1 in
    one | two | spikes | million | server | memory) parts+=("$1") ;;
    --aged)
        [[ -f ${2-}/shoal.db ]] || refuse "--aged takes a data folder"
        aged=$(realpath "$2")
        shift
        ;;
    -h | --help) usage && exit 0 ;;
    *) refuse "unknown argument '$1'" ;;
    esac
    shift
done
((${#parts[@]})) || parts=(one two spikes million server memory)

# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/../../prepare.sh"
build=${SHOAL_BUILD:-build}
export SHOAL_BIN=$build/bin
deploy/install-packages.sh build test
install_npm_packages tests
configure test -B "$build"
cmake --build "$build" --parallel "$(nproc)" --target shoald bench_tick >/dev/null

if [[ -z $aged && ${parts[*]} =~ one|two|spikes ]]; then
    aged=$build/aged-rules-$(sed -n 's/.*SIM_RULES_VERSION = \([0-9]*\),/\1/p' server/sim/api/base.h)
    if [[ ! -d $aged ]]; then
        echo "Making a world two hours old in $aged"
        rm -rf "$aged.partial"
        "$SHOAL_BIN/shoald" simulate --data "$aged.partial" --fish 100000 --for 2h --set sim.detail=tiered
        mv "$aged.partial" "$aged"
    fi
fi

for part in "${parts[@]}"; do
    case $part in
    one | two | spikes) step "$SHOAL_BIN/bench_tick" "$part" "$aged" ;;
    million) step "$SHOAL_BIN/bench_tick" million ;;
    server) step node tests/bench/tick/million.mjs ;;
    memory) step node tests/bench/tick/server.mjs ;;
    esac
done
conclude
