#!/usr/bin/env bash
# Builds the Dockerfile with buildah, which needs no engine and no registry, and runs the image: it must serve the
# example, take the manual's commands, stop cleanly and resume from its volume. The image holds the .deb and no checkout, so this tries that too.
# Usage, as root: tests/packaging/image.sh [PORT [COMMAND...]]. The command is run while it serves, to look at it.
set -euo pipefail
cd "$(dirname "$0")/../.."
deploy/install-packages.sh image
command -v promtool >/dev/null || { echo "promtool is missing: Debian's package prometheus has it" >&2 && exit 1; }

url=http://127.0.0.1:${1:-17460}
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; wait; rm -rf "$work"' EXIT
buildah() { command buildah --root "$work/store" --runroot "$work/run" --storage-driver vfs "$@"; }
step() { echo "== $* (at $SECONDS s)"; }

step "a Debian base, which trusts the certificates that this machine does"
mmdebstrap --quiet --variant=minbase --mode=root bookworm "$work/base.tar"
base=$(buildah from scratch)
buildah add --quiet "$base" "$work/base.tar" /
buildah copy --quiet "$base" /etc/ssl/certs/ca-certificates.crt /etc/host-certificates.crt
buildah config --env PATH=/usr/sbin:/usr/bin:/sbin:/bin --env NODE_EXTRA_CA_CERTS=/etc/host-certificates.crt "$base"
buildah commit --quiet --rm "$base" debian-base >/dev/null

step "the image"
buildah build --isolation chroot --format docker --pull-never --build-arg BASE=localhost/debian-base --tag shoal . \
    >"$work/build.log" 2>&1 || { tail -n 40 "$work/build.log" && exit 1; }
buildah images shoal
health_check=$(buildah inspect --type image --format '{{index .Docker.Config.Healthcheck.Test 1}}' shoal)
container=$(buildah from --pull-never shoal)
buildah config --volume /data- "$container" # or it would hide the folder mounted there
install -d -o 746 -g 746 "$work/data"
chmod 755 "$work"
cp -r deploy/exhibits/north-sea "$work/exhibit"
inside() {
    buildah run --isolation chroot --volume "$work/data:/data" --env SHOAL_LISTEN="${url#http://}" --env SHOAL_URL="$url" \
        --volume "$work/exhibit:/exhibit:ro" --env SHOAL_EXHIBIT_DIR=/exhibit --env TZ=Europe/Berlin \
        "$container" -- "$@"
}

start() {
    # Signals go to the server itself, whose id the shell leaves in the volume.
    # shellcheck disable=SC2016
    inside sh -c 'echo $$ >/data/pid && exec shoald --fish 2000' &
    curl --silent --fail --retry 60 --retry-delay 1 --retry-all-errors "$url/healthz"
    server=$(<"$work/data/pid")
}

stop() {
    kill "$server"
    server=
    wait $!
}

step "it serves, as user 746, and takes a command"
start
[[ $(stat -c %u "/proc/$server") == 746 ]]
inside sh -c "$health_check"
inside test ! -e /source
curl --silent --fail --compressed "$url/" | grep viewer.js >/dev/null
curl --silent --fail "$url/metrics" | promtool check metrics
inside shoal place heater 50% 50%

step "the North Sea gets a week's programme, a staff token and a report, as the manual says"
inside shoald config >/dev/null
inside diff -r /exhibit /usr/share/shoal/exhibits/north-sea
shoal() { inside shoal "$@"; }
# shellcheck disable=SC2016
recipe=$(sed -n '/^## 5\./,/^## 6\./p' docs/exhibition.md | sed -n '/^```sh/,/^```$/{/^```/!p}')
(cd "$work" && eval "$recipe") | tee "$work/said"
staff=$(tail -n 1 "$work/said")
inside env SHOAL_TOKEN="$staff" shoal event shockwave
inside shoal events --source staff | grep front-desk
grep --quiet '<html lang="de"' "$work/report.html"
(($# < 2)) || STAFF_TOKEN=$staff REPORT=$work/report.html "${@:2}"

step "it stops cleanly, and resumes from its volume"
stop
if inside sh -c "$health_check" 2>/dev/null; then echo "the health check passes with no server" >&2 && exit 1; fi
inside shoald verify
start
inside shoal events --kind place | grep heater
inside shoal programme | grep -E "CES?T .* event lightning-storm"
stop
step passed
