#!/usr/bin/env bash
# Runs one fuzzer under ASan and UBSan. A finding is left in build-fuzz/, and the corpus grows there too.
# Usage: tests/fuzz/run.sh NAME [SECONDS]     NAME is a folder of tests/fuzz; the default is 300 seconds
set -euo pipefail
cd "$(dirname "$0")/../.."
name=${1:?usage: tests/fuzz/run.sh NAME [SECONDS]}
folder=tests/fuzz/$name corpus=build-fuzz/corpus/$name

deploy/install-packages.sh build test lint
cmake -S . -B build-fuzz -G Ninja --log-level=WARNING -DCMAKE_C_COMPILER=clang -DSHOAL_TESTS=ON \
    -DSHOAL_SANITIZE=fuzzer-no-link,address,undefined
cmake --build build-fuzz --parallel "$(nproc)" --target "fuzz_$name"
mkdir -p "$corpus"

# A folder may bring seeds: files in seeds/, or a seed.sh that writes some into the folder that it is given.
seeds=()
if [[ -d $folder/seeds ]]; then seeds=("$folder/seeds"); fi
if [[ -x $folder/seed.sh ]]; then "$folder/seed.sh" "$corpus"; fi
exec "build-fuzz/bin/fuzz_$name" -max_total_time="${2:-300}" -timeout=20 -verbosity=0 -print_final_stats=1 \
    -artifact_prefix="build-fuzz/$name-" "$corpus" "${seeds[@]}"
