#!/bin/sh
# `assay demo`, by the lines that it prints.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

start_demo() {
    start_server guide assay demo --pace-ms 0
    wait_until grep -q '@resume.json$' guide
}

# step N: runs the Nth printed line, with its output in `out`.
step() {
    expect_status 0 sh -c "$(grep '^curl ' guide | sed -n "$1p")"
}

answer() {
    sed -n 's/^data: //p' out | jq -j '.delta // empty'
}

test_the_printed_lines_pause_pay_and_resume_any_number_of_times() {
    start_demo
    for _ in 1 2 3; do
        step 1
        expect_text '"state":"payment-required"'
        [ "$(grep -c '^event: text.delta' out)" -gt 1 ]
        answer | grep -q 'costs 0.25 USDC'
        step 2
        step 3
        expect_text '"outcome":"settled"'
        answer | grep -q 'Calm seas'
    done
    kill "$PID"
    expect_status 0 wait "$PID"
    expect_status 7 curl -s "$URL/health"
}

test_a_payment_works_once_and_the_demo_goes_on() {
    start_demo
    step 1
    step 2
    step 3
    step 3
    expect_no_text '"outcome":"settled"'
    answer | grep -q 'No forecast'
    step 1
    step 1
    step 2
    step 3
    expect_text '"outcome":"settled"'
}

test_the_wallet_says_what_it_needs() {
    start_demo
    : >paused.sse
    step 2
    expect_text 'needs the stream of a paused plan: this holds no pause'
    head -c 1048577 /dev/zero >paused.sse
    step 2
    expect_text 'limit of 1048576 bytes'
}

test_a_gateway_that_is_missing_exits_3() {
    cp "$(command -v assay)" .
    expect_status 3 ./assay demo
    expect_text assay-gateway
}

run_tests
