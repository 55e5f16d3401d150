#!/usr/bin/env bash
set -euo pipefail

usage() {
    cat <<'END'
Runs clang-format, clang-tidy, ESLint, tsc and shellcheck, each on the files that it understands.

Usage: tests/lint.sh [--fix] [FILE | FOLDER]...

  --fix   first let clang-format and ESLint rewrite what they can

With no files, checks every file that git does not ignore.
END
}

fix=false
paths=()
for argument; do
    case $argument in
    --fix) fix=true ;;
    -h | --help) usage && exit 0 ;;
    *)
        [[ -e $argument ]] || { echo "tests/lint.sh: no file '$argument' (see --help)" >&2 && exit 2; }
        paths+=("$(realpath "$argument")")
        ;;
    esac
done

# shellcheck source=tests/prepare.sh
source "$(dirname "$0")/prepare.sh"
deploy/install-packages.sh build test lint

# A folder with a SHA256SUMS belongs to a release, and never changes.
is_frozen() {
    [[ $1 == */* ]] && { [[ -f ${1%/*}/SHA256SUMS ]] || is_frozen "${1%/*}"; }
}

listing=$(git -c core.quotePath=false ls-files --cached --others --exclude-standard -- "${paths[@]}")
c_files=() c_sources=() scripts=() shell_scripts=() has_typescript=false
while IFS= read -r file; do
    if [[ ! -f $file ]] || is_frozen "$file"; then continue; fi
    case $file in
    tests/bench/yardstick/*.c) c_files+=("$file") ;; # a fixed ruler, which CMake does not build
    *.c) c_files+=("$file") c_sources+=("$file") ;;
    *.h) c_files+=("$file") ;;
    *.ts) scripts+=("$file") has_typescript=true ;;
    *.mjs | *.js) scripts+=("$file") ;;
    *.sh | *.bash) shell_scripts+=("$file") ;;
    *) if head -c 32 "$file" | grep -qaE '^#!.*(/|env )(ba)?sh\b'; then shell_scripts+=("$file"); fi ;;
    esac
done <<<"$listing"

failures=()
check() {
    local name=$1 started=$SECONDS verdict=ok
    shift
    "$@" || { verdict=FAILED && failures+=("$name"); }
    printf '%-13s %s in %d s\n' "$name" "$verdict" $((SECONDS - started))
}

# Headers are checked through the sources that include them, and with assertions on.
tidy() {
    configure debug || return
    printf '%s\0' "$@" | xargs -0 -n 4 -P "$(nproc)" clang-tidy -p build-debug --quiet --extra-arg=-fno-caret-diagnostics
}

format_flags=(--dry-run --Werror) eslint_flags=(--config tests/eslint.config.mjs --max-warnings 0)
if $fix; then format_flags=(-i) eslint_flags+=(--fix); fi

if ((${#c_files[@]})); then check clang-format clang-format "${format_flags[@]}" "${c_files[@]}"; fi
if ((${#shell_scripts[@]})); then check shellcheck shellcheck --external-sources "${shell_scripts[@]}"; fi
if ((${#scripts[@]})); then
    install_npm_packages tests
    install_npm_packages client/web
    check eslint tests/node_modules/.bin/eslint "${eslint_flags[@]}" "${scripts[@]}"
fi
if $has_typescript; then check tsc client/web/node_modules/.bin/tsc --project client/web; fi
if ((${#c_sources[@]})); then check clang-tidy tidy "${c_sources[@]}"; fi

if ((${#failures[@]})); then
    echo "Failed: ${failures[*]}" >&2
    exit 1
fi
