#!/bin/sh
# Sourced by each command-line test file, which defines its tests as functions and ends with
# `run_tests`. A test is any function whose name starts with test_. It runs under `set -e`, in an
# empty folder of its own, with assay and assay-gateway on the PATH.

ROOT=$(cd "$(dirname "$0")" && pwd)
ROOT=${ROOT%/ci/*}
PATH=${BUILD:-$ROOT/build}:$PATH
export no_proxy='*'
export HASTY="$ROOT/ci/tests/hasty.yaml" # a profile

fail() {
    echo "$*" >&2
    exit 1
}

# expect_status CODE COMMAND...: runs it with both its outputs in the file `out`.
expect_status() {
    wanted=$1
    shift
    status=0
    "$@" >out 2>&1 || status=$?
    [ "$status" = "$wanted" ] || fail "$* exited $status, not $wanted: $(cat out)"
}

# expect_text TEXT [FILE] and expect_no_text TEXT [FILE]: the file is `out` by default.
expect_text() {
    grep -qF -- "$1" "${2:-out}" || fail "\"$1\" is not in ${2:-out}: $(cat "${2:-out}")"
}

expect_no_text() {
    [ -f "${2:-out}" ] || fail "${2:-out} is missing"
    ! grep -qF -- "$1" "${2:-out}" || fail "\"$1\" is in ${2:-out}: $(cat "${2:-out}")"
}

# wait_until COMMAND...: returns as soon as it succeeds. The bound only keeps a bug from hanging.
wait_until() {
    tries=0
    until "$@" >/dev/null 2>&1; do
        tries=$((tries + 1))
        [ "$tries" -lt 3000 ] || fail "gave up waiting for: $*"
        sleep 0.02
    done
}

# start_server LOG COMMAND...: starts it in the background until the test ends, waits for it to
# print its address, and sets PID and URL.
start_server() {
    log=$1
    shift
    : >"$log"
    "$@" >>"$log" 2>&1 &
    PID=$!
    servers="${servers:-} $PID"
    wait_until has_address_or_ended "$log" "$PID"
    URL=$(address_in "$log") || fail "$* did not start: $(cat "$log")"
    export URL
}

# live_llm REPLIES [OPTION...]: starts a mock LLM with that script, and sets LLM.
live_llm() {
    echo "replies: $1" >llm.yaml
    shift
    start_server llm.log assay mock llm --script llm.yaml "$@"
    export LLM="$URL"
}

address_in() {
    grep -oE 'https?://127\.0\.0\.1:[0-9]+[^ ",]*' "$1" | head -n 1 | grep .
}

has_address_or_ended() {
    address_in "$1" || ! kill -0 "$2"
}

stop_servers() {
    for pid in ${servers:-}; do
        kill "$pid" 2>/dev/null || true
    done
    wait
}

# run_test NAME COMMAND...: runs one test, reports it as cmocka does, and sets `result` if it fails.
run_test() {
    name=$1
    shift
    folder=$(mktemp -d)
    # Not part of a condition, which would turn `set -e` off inside.
    (
        set -eu
        trap stop_servers EXIT
        cd "$folder"
        "$@"
    )
    case $? in
    0) echo "[       OK ] $name" ;;
    *) echo "[  FAILED  ] $name" && result=1 ;;
    esac
    rm -rf "$folder"
}

# Set ONLY to run the tests whose names hold it.
run_tests() {
    set +e
    result=0
    names=$(sed -n 's/^\(test_[a-z0-9_]*\)().*/\1/p' "$0" | grep -F -- "${ONLY:-}")
    for name in $names; do
        run_test "$name" "$name"
    done
    return $result
}
