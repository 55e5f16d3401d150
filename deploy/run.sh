#!/usr/bin/env bash
# Installs what is missing, builds Shoal into build/, and serves.
# Usage: deploy/run.sh [shoald's flags]
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)

groups=(build)
[[ "$* ${SHOAL_NATS-}${SHOAL_NATS_URL-}" == *nats* ]] && groups+=(gateway)
"$root/deploy/install-packages.sh" "${groups[@]}"
cmake -S "$root" --preset release --log-level=WARNING >&2
cmake --build "$root/build" --parallel "$(nproc)" --target shoald shoal >&2
exec "$root/build/bin/shoald" "$@"
