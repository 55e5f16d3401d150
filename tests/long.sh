#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Runs the checks that are too long for every change. Run it before a release.

Usage: tests/long.sh [--fuzz-seconds N] [--soak-minutes N] [portability] [sanitize] [opencl] [image] [fuzz] [soak]

  portability   the same world from clang, and on aarch64 under qemu
  sanitize      all unit tests of the simulation and the store under ASan and UBSan, the longest included
  opencl        every pinned scenario, and `shoald capacity`, on PoCL
  image         builds the container image and its .deb, and runs it; needs root and promtool
  fuzz          each fuzzer, for 300 seconds unless told otherwise
  soak          a busy server, for 30 minutes unless told otherwise

With no word at all, runs all six. It goes on after a failure, and lists the failures at the end.
END
}

refuse() {
    echo "tests/long.sh: $1 (see --help)" >&2
    exit 2
}

parts=() fuzz_seconds=300 soak_minutes=30
while (($#)); do
    case $1 in
    portability | sanitize | opencl | image | fuzz | soak) parts+=("$1") ;;
    --fuzz-seconds | --soak-minutes)
        [[ ${2-} =~ ^[1-9][0-9]*$ ]] || refuse "$1 takes a whole number from 1"
        if [[ $1 == --fuzz-seconds ]]; then fuzz_seconds=$2; else soak_minutes=$2; fi
        shift
        ;;
    -h | --help) usage && exit 0 ;;
    *) refuse "unknown argument '$1'" ;;
    esac
    shift
done
((${#parts[@]})) || parts=(portability sanitize opencl image fuzz soak)

# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/prepare.sh"
export SHOAL_BIN=${SHOAL_BUILD:-build}/bin
if [[ ${parts[*]} =~ portability|opencl|soak ]]; then tests/run.sh build; fi

for part in "${parts[@]}"; do
    case $part in
    portability) step tests/bench/portability/run.sh ;;
    sanitize)
        step build_preset sanitize
        for area in sim store; do step env ASAN_OPTIONS=abort_on_error=1 "build-sanitize/bin/unit_$area"; done
        ;;
    opencl) step node --test --test-reporter=spec tests/opencl/long.test.mjs ;;
    image) step tests/packaging/image.sh ;;
    fuzz) step tests/fuzz/run.sh all "$fuzz_seconds" ;;
    soak) step node tests/bench/server/soak.mjs "$soak_minutes" ;;
    esac
done
conclude
