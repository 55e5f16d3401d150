#!/usr/bin/env bash
# Runs fuzzers under ASan and UBSan. A finding is left in build-fuzz/, and the corpus grows there too.
# Usage: tests/fuzz/run.sh (NAME | all) [SECONDS]     NAME is a folder of tests/fuzz; the default is 300 seconds each
set -euo pipefail
# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/../prepare.sh"

mapfile -t names < <(find tests/fuzz -name fuzz.c | cut -d / -f 3 | sort)
seconds=${2:-300}
# To libFuzzer, 0 seconds means for ever.
if [[ " all ${names[*]} " != *" ${1-} "* || ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "Usage: tests/fuzz/run.sh NAME [SECONDS]     NAME is one of: all ${names[*]}" >&2
    exit 2
fi
[[ $1 == all ]] || names=("$1")

fuzz() {
    local folder=tests/fuzz/$1 corpus=build-fuzz/corpus/$1 log=build-fuzz/$1.log seeds=()
    mkdir -p "$corpus"
    # A folder may bring seeds: files in seeds/, or a seed.sh that writes some into the folder that it is given.
    if [[ -d $folder/seeds ]]; then seeds=("$folder/seeds"); fi
    if [[ -x $folder/seed.sh ]]; then "$folder/seed.sh" "$corpus" || return; fi
    "build-fuzz/bin/fuzz_$1" -max_total_time="$seconds" -timeout=20 -verbosity=0 -print_final_stats=1 \
        -artifact_prefix="build-fuzz/$1-" "$corpus" "${seeds[@]}" &>"$log" || { tail -n 100 "$log" && return 1; }
    echo "no finding in $(awk '/number_of_executed_units/ { print $2 }' "$log") inputs"
}

deploy/install-packages.sh build test fuzz
install_npm_packages tests
build_preset fuzz
for name in "${names[@]}"; do step fuzz "$name"; done
conclude
