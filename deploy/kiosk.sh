#!/usr/bin/env bash
# Shows a page full screen in Chromium, and starts Chromium again when it ends, or the page crashes or stops answering.
# Chromium itself would show a crashed tab for ever. Installed as shoal-kiosk.
# Usage: deploy/kiosk.sh URL [Chromium's flags]
set -uo pipefail

if [[ ! ${1-} =~ ^https?:// ]]; then
    echo "Usage: shoal-kiosk URL [Chromium's flags], such as: shoal-kiosk 'http://127.0.0.1:7460/?kiosk'" >&2
    exit 2
fi
command -v chromium >/dev/null || { echo "chromium is missing: apt install chromium" >&2 && exit 1; }
patience=${KIOSK_PATIENCE_SECONDS:-30}
flags=(
    --kiosk --incognito --no-first-run --noerrdialogs --disable-pinch --overscroll-history-navigation=0
    --disable-features=Translate
    # After a few crashes of the GPU process, Chromium would give up on the GPU and refuse the page WebGL.
    --disable-gpu-process-crash-limit --disable-domain-blocking-for-3d-apis
    # The DevTools protocol on descriptors 3 and 4, as JSON ended by NUL. It opens no port.
    --remote-debugging-pipe
    "${@:2}" "$1"
)
work=$(mktemp -d)
browser=

start_browser() {
    mkfifo "$work/requests" "$work/replies"
    chromium --user-data-dir="$work/profile" "${flags[@]}" 3<"$work/requests" 4>"$work/replies" </dev/null &
    browser=$!
    exec {requests}>"$work/requests" {replies}<"$work/replies"
}

stop_browser() {
    [[ -n $browser ]] || return
    exec {requests}>&- {replies}<&-
    kill -KILL "$browser"
    wait "$browser"
    browser=
    rm -rf "${work:?}"/*
} 2>/dev/null

# send METHOD PARAMETERS [SESSION]
send() {
    printf '{"id":1,"method":"%s","params":%s%s}\0' "$1" "$2" "${3:+,\"sessionId\":\"$3\"}" 2>/dev/null 1>&"$requests"
}

# Waits for a message that matches the pattern, and leaves its groups in BASH_REMATCH. Otherwise sets `fault`.
await() {
    local message deadline=$((SECONDS + patience))
    while ((SECONDS < deadline)); do
        IFS= read -r -d '' -t $((deadline - SECONDS)) -u "$replies" message
        if (($? == 1)); then
            fault="Chromium ended" && return 1
        elif [[ $message == *'"method":"Inspector.targetCrashed"'* ]]; then
            fault="the page crashed" && return 1
        elif [[ $message == *'"method":"Target.detachedFromTarget"'*"\"$session\""* ]]; then
            fault="the page was closed" && return 1
        elif [[ $message =~ $1 ]]; then
            return 0
        fi
    done
    fault="the page has not answered for $patience s" && return 1
}

# Returns once Chromium must be started again.
watch_page() {
    local session=
    send Target.setAutoAttach '{"autoAttach":true,"waitForDebuggerOnStart":false,"flatten":true,"filter":[{"type":"page"}]}'
    await '"method":"Target.attachedToTarget".*"sessionId":"([^"]+)"' || return
    session=${BASH_REMATCH[1]}
    # A page that has loaded reconnects by itself, but Chromium's error page would stay.
    while sleep 2; do
        send Runtime.evaluate '{"expression":"location.protocol"}' "$session"
        await '^\{"id":1,"(result":\{"result|error).*' || return
        [[ ${BASH_REMATCH[0]} != *'"chrome-error:"'* ]] || send Page.reload '{}' "$session"
    done
}

trap '' PIPE
trap 'stop_browser; rm -rf "$work"' EXIT
trap 'exit 0' INT TERM HUP
while true; do
    start_browser
    watch_page
    echo "shoal-kiosk: $fault, so Chromium starts again" >&2
    stop_browser
    sleep 1
done
