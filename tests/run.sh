#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Installs what is missing, builds Shoal, runs its tests and prints the counts.

Usage: tests/run.sh [--sanitize] [build] [unit] [system] [browser]

  --sanitize   build with ASan, UBSan and assertions, in build-sanitize/
  build        run no tests; with no word at all, run every suite

SHOAL_BUILD names another build folder.
END
}

suites=()
preset=test build=build
for argument; do
    case $argument in
    build | unit | system | browser) suites+=("$argument") ;;
    --sanitize) preset=sanitize build=build-sanitize ;;
    -h | --help) usage && exit 0 ;;
    *) echo "tests/run.sh: unknown argument '$argument' (see --help)" >&2 && exit 2 ;;
    esac
done
((${#suites[@]})) || suites=(unit system browser)
build=${SHOAL_BUILD:-$build}

# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/prepare.sh"
deploy/install-packages.sh build test
install_npm_packages tests
configure "$preset" -B "$build"
cmake --build "$build" --parallel "$(nproc)"
SHOAL_BIN=$(realpath "$build/bin")
export SHOAL_BIN UBSAN_OPTIONS=print_stacktrace=1

# Each runner sets `passed`, `failed` and `skipped`, and returns its tool's status.
run_unit() {
    local status=0 log=$build/Testing/Temporary/LastTest.log
    rm -f "$log"
    ctest --test-dir "$build" --parallel "$(nproc)" --timeout 600 --output-on-failure --no-tests=error || status=$?
    # Criterion counts the tests inside each program; any other program counts as one.
    read -r passed failed skipped < <(awk '
        / Synthesis: / { passed += $7; failed += $10; skipped += $4 - $7 - $10; counted = 1 }
        /^Test Passed\./ { passed += !counted; counted = 0 }
        /^Test Fail/ { failed += !counted; counted = 0 }
        END { print passed + 0, failed + 0, skipped + 0 }' "$log")
    return "$status"
}

run_node() {
    local status=0 log=$build/$1.tap files
    mapfile -t files < <(find "tests/$1" -name '*.test.mjs' | sort)
    ((${#files[@]})) || return 1
    node --test --test-concurrency="$(nproc)" --test-reporter=spec --test-reporter-destination=stdout \
        --test-reporter=tap --test-reporter-destination="$log" "${files[@]}" || status=$?
    read -r passed failed skipped < <(awk '
        /^# [a-z]+ [0-9]+$/ { count[$2] = $3 }
        END { print count["pass"] + 0, count["fail"] + count["cancelled"], count["skipped"] + count["todo"] }' "$log")
    return "$status"
}

summary=
exit_status=0
for suite in "${suites[@]}"; do
    passed=0 failed=0 skipped=0 started=$SECONDS verdict=ok
    case $suite in
    build) continue ;;
    unit) run_unit || verdict=FAILED ;;
    *) run_node "$suite" || verdict=FAILED ;;
    esac
    [[ $verdict == ok ]] || exit_status=1
    printf -v summary '%s\n%-8s %4d passed, %d failed, %d skipped in %3d s  %s' \
        "$summary" "$suite" "$passed" "$failed" "$skipped" $((SECONDS - started)) "$verdict"
done
echo "$summary"
exit "$exit_status"
