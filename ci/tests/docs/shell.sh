#!/usr/bin/env bash
# Runs the commands of a page. They are taken as written, except that:
#
# - each port becomes a free one;
# - a command that serves returns once it listens, as if it had a terminal of its own, and the next
#   `assay` command is the reader's Ctrl-C to a recorder;
# - `make` only checks its targets and variables, which CI runs elsewhere, and `apt` only simulates.

declare -A PORTS

# Sets PORT to the free port that stands for $1 on this page.
port_for() {
    if [ -z "${PORTS[$1]:-}" ]; then
        start_server "$NOTES/port.log" env assay mock sink
        kill "$PID" && wait "$PID"
        PORTS[$1]=${URL##*:}
    fi
    PORT=${PORTS[$1]}
}

# Sets TEXT to $1, with the addresses of this run.
localise() {
    local rest=$1 address='(127\.0\.0\.1:|localhost:|-port[ =]|_PORT=)([0-9]{4,5})'
    TEXT=
    while [[ $rest =~ $address ]]; do
        local found=${BASH_REMATCH[0]} lead=${BASH_REMATCH[1]}
        port_for "${BASH_REMATCH[2]}"
        TEXT+=${rest%%"$found"*}$lead$PORT
        rest=${rest#*"$found"}
    done
    TEXT+=$rest
}

# run_commands TEXT: runs it in this shell, with its output in NOTES/said. Any failure ends the page.
run_commands() {
    localise "$1"
    ! grep -oE 'https?://[^/ ]+' <<<"$TEXT" | grep -vE '//(127\.0\.0\.1|localhost):' ||
        fail "that host has no stand-in"
    RUNNING=yes
    eval "${TEXT// &$'\n'/$'\n'}" </dev/null >"$NOTES/said" 2>&1
    RUNNING=
}

# Shows the output of commands that failed.
show_unfinished() {
    [ -z "${RUNNING:-}" ] || tail -n 20 "$NOTES/said"
}

serve() {
    start_server "$NOTES/server-$((++SERVED)).log" "$@"
}

stop_recorder() {
    [ -n "$RECORDER" ] || return 0
    kill "$RECORDER"
    wait "$RECORDER" || fail "the recorder failed: $(cat "$NOTES"/server-*.log)"
    RECORDER=
}

assay() {
    stop_recorder
    case $* in
    *--help* | *'--fault list' | record\ *--send*) env assay "$@" ;;
    mock\ * | demo*) serve env assay "$@" ;;
    record\ *) serve env assay "$@" && RECORDER=$PID ;;
    *) env assay "$@" ;;
    esac
}

assay-gateway() {
    if [ $# = 0 ]; then
        port_for 3774
        GATEWAY_PORT=${GATEWAY_PORT:-$PORT} serve env assay-gateway
    else
        env assay-gateway "$@"
    fi
}

function /usr/sbin/nginx {
    command /usr/sbin/nginx "$@" &
    servers+=" $!"
    port_for 3774
    wait_until command curl -sf "http://127.0.0.1:$PORT/health"
}

curl() {
    command curl --fail-with-body --no-progress-meter "$@" | tee "$NOTES/reply"
    echo
    ! grep -q '^event: error' "$NOTES/reply" || fail "the plan failed: $(cat "$NOTES/reply")"
}

make() {
    local word
    for word; do
        case $word in
        -*) ;;
        build/tests/*) [ -f "$ROOT/${word#build/tests/}.c" ] || fail "make cannot build $word" ;;
        *=*) grep -rqw -- "${word%%=*}" "$ROOT/Makefile" "$ROOT/ci" || fail "nothing reads ${word%%=*}" ;;
        *) grep -qxF -- "$word" <<<"$TARGETS" || fail "make has no target $word" ;;
        esac
    done
}

sudo() {
    "$@"
}

apt() {
    apt-get --simulate "$@"
}

# program PATH LINE: a shell script.
program() {
    mkdir -p "$(dirname "$1")"
    printf '#!/bin/sh\n%s\n' "$2" >"$1"
    chmod +x "$1"
}

# Whatever would leave this machine, such as a call to the gateway's default LLM, ends at a proxy
# that keeps a journal.
open_shell() {
    SERVED=0 RECORDER=''
    set -o pipefail
    unset "${!GATEWAY_@}" "${!OPENROUTER_@}" "${!BINDU_@}"
    serve env assay mock sink --status 502 --journal "$NOTES/outside"
    export PATH=$NOTES/bin:$PATH XDG_CONFIG_HOME=$NOTES TOKEN=a-readers-token
    export http_proxy=$URL https_proxy=$URL no_proxy=127.0.0.1,localhost
}

close_shell() {
    stop_recorder
    [ ! -s "$NOTES/outside" ] || fail "the page dialled out: $(cat "$NOTES/outside")"
}
