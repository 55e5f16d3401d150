#!/usr/bin/env bash
# Builds the simulation with clang, and for aarch64 under qemu, and compares their hashes with the usual build's.
set -euo pipefail
cd "$(dirname "$0")/../../.."
deploy/install-packages.sh cross
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

expected=$("${SHOAL_BIN:-build/bin}/bench_hash")
# By hand, since CMake would want every library of the server for aarch64 too.
mapfile -t sources < <(find server/sim -name '*.c')
aarch64-linux-gnu-gcc -std=gnu17 -O2 -static -ffp-contract=off -fno-math-errno -D_GNU_SOURCE -DKERNEL=baseline \
    -DXXH_INLINE_ALL -I. -idirafter /usr/include "${sources[@]}" common/{buffer,failure,memory,spelling,thread_pool}.c \
    server/opencl/opencl_absent.c tests/rig/scenarios.c tests/bench/portability/print_hashes.c \
    -lm -pthread -o "$scratch/aarch64"
on_arm=$(qemu-aarch64 "$scratch/aarch64")
cmake -S . -B "$scratch/clang" -DCMAKE_C_COMPILER=clang -DSHOAL_TESTS=ON >/dev/null
cmake --build "$scratch/clang" --parallel "$(nproc)" --target bench_hash >/dev/null
by_clang=$("$scratch/clang/bin/bench_hash")

printf '%s:\n%s\n' 'usual build' "$expected" 'aarch64, gcc' "$on_arm" 'clang' "$by_clang"
[[ $on_arm == "$expected" && $by_clang == "$expected" ]]
