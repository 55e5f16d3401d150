# shellcheck shell=bash
# Sourced by run.sh and lint.sh: moves to the repository's root, and defines their shared set-up.
cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit 1
build=${SHOAL_BUILD:-build}

# Installs a folder's locked npm packages, unless they are newer than the lock file.
install_npm_packages() {
    [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] && return
    npm ci --prefix "$1" --include=dev --ignore-scripts --no-audit --no-fund --prefer-offline --loglevel=error >&2
}

configure() {
    cmake -S . -B "$build" --log-level=WARNING "$@" >/dev/null
}
