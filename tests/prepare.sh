# shellcheck shell=bash
# Sourced by the scripts that run checks: moves to the repository's root, and defines what they share.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1

# Installs a folder's locked npm packages, unless they are newer than the lock file.
install_npm_packages() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    npm ci --prefix "$1" --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error >&2
}

# configure PRESET [CMAKE_FLAG]...
configure() {
    cmake --preset "$1" --log-level=WARNING "${@:2}" >/dev/null
}

# Builds a preset's targets, and shows the compiler's output only if that fails.
build_preset() {
    local output
    configure "$1" || return
    output=$(cmake --build --preset "$1" --parallel "$(nproc)" 2>&1) || { echo "$output" >&2 && return 1; }
}

failed_steps=()

# Runs a command, and goes on if it fails.
step() {
    echo "== $* (at $SECONDS s)"
    "$@" || failed_steps+=("'$*'")
}

# A script's last command: lists the steps that failed, and fails if any did.
conclude() {
    ((${#failed_steps[@]})) || { echo "Passed in $SECONDS s" && return; }
    echo "Failed after $SECONDS s: ${failed_steps[*]}" >&2
    return 1
}
