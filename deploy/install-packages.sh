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
"${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
