#!/bin/sh
# The load generator of `make bench`, and its table.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

test_each_round_gives_the_totals_and_what_the_gateway_uses() {
    expect_status 0 assay-load --gateway-cmd 'assay-gateway; exit' --plans 20 --rounds 2
    jq -es 'map(.plans) == [20, 40] and .[1].cpu_ms > .[0].cpu_ms and
        all(.broken == 0 and .resident_kib > 0 and .open_files > 16)' out >/dev/null ||
        fail "$(cat out)"
}

test_plans_that_are_not_whole_fail_the_run() {
    expect_status 1 assay-load --gateway-cmd 'GATEWAY_API_KEY=other assay-gateway' --plans 3
    expect_text '3 of 3 plans were not whole'
    expect_text 'HTTP 401'
}

test_a_gateway_that_does_not_start_is_explained() {
    expect_status 3 assay-load --gateway-cmd 'echo no luck; exit 4'
    expect_text 'exited with status 4'
    expect_text 'no luck'
}

# table MEASUREMENT...: with commas for tabs.
table() {
    printf '%s\n' "$@" | tr , '\t' | "$ROOT/ci/measure/bench/table"
}

test_the_round_with_the_median_ratio_stands_for_its_work() {
    expect_status 0 table 'CPU,ms,1,Peer,90,30 times less' 'Rate,/s,5,Peer,10,none' \
        'CPU,ms,1,Peer,10,30 times less' 'CPU,ms,0.5,Peer,15,30 times less'
    expect_text '| CPU | 0.5 ms | Peer: 15 ms | 30 | 10 to 90 | 30 times less | yes |'
    expect_text '| Rate | 5 /s | Peer: 10 /s | 0.5 | 0.5 to 0.5 | none |  |'
}

test_a_goal_that_the_worse_of_two_rounds_misses_fails() {
    expect_status 1 table 'Rate,/s,99.999,Peer,10,10 times more' 'Rate,/s,200,Peer,10,10 times more'
    expect_text '| 10 times more | NO |'
    expect_status 1 table 'Wall,s,1,Bound,1,2 at most' 'Wall,s,2.1,Bound,1,2 at most'
    expect_text '| 2.1 | 1 to 2.1 | 2 at most | NO |'
}

test_a_peer_that_was_skipped_neither_reaches_nor_misses() {
    expect_status 0 table 'CPU,ms,1,Peer,,30 times less'
    expect_text '| CPU | 1 ms | Peer: skipped |  |  | 30 times less |  |'
}

run_tests
