#!/usr/bin/env bash
# Installs whichever packages of the named groups in packages.txt are missing.
# Usage: deploy/install-packages.sh GROUP...
set -euo pipefail

is_present() {
    local choice
    for choice in ${1//|/ }; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$choice" 2>/dev/null) == installed* ]] && return 0
    done
    # Node often comes from outside apt, and Debian's packages would conflict with it.
    case $1 in
    nodejs) command -v node >/dev/null ;;
    npm) command -v npm >/dev/null ;;
    *) return 1 ;;
    esac
}

# Fails for a version, such as v12.22.9 or 12.22.9~dfsg-1, that cannot build the viewer.
check_node() {
    local version=${1#v} least=18
    version=${version#*:}
    ((${version%%.*} < least)) || return 0
    echo "Shoal needs Node $least or later to build its viewer, and $2 is ${version%%[~+-]*}." >&2
    echo "Put a newer one on PATH, from https://nodejs.org/en/download, and run this again." >&2
    exit 1
}

if [[ " $* " == *" build "* ]] && command -v node >/dev/null; then
    check_node "$(node --version)" "$(command -v node)"
fi

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu: if the build fails, install what deploy/packages.txt lists." >&2
    exit 0
fi

missing=()
while read -r group packages; do
    [[ -n $group && " $* " == *" $group "* ]] || continue
    for package in $packages; do
        is_present "$package" || missing+=("${package%%|*}")
    done
done <"$(dirname "$0")/packages.txt"
((${#missing[@]})) || exit 0

as_root=()
if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
        echo "Packages are missing. As root, run: apt-get install ${missing[*]}" >&2
        exit 1
    fi
    as_root=(sudo)
fi
echo "Installing ${missing[*]}" >&2
"${as_root[@]}" apt-get update -qq >&2
if [[ " ${missing[*]} " == *" nodejs "* ]]; then
    offered=$(LC_ALL=C apt-cache policy nodejs | sed -n 's/^ *Candidate: \([0-9]\)/\1/p')
    [[ -z $offered ]] || check_node "$offered" "this system's package nodejs"
fi
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
