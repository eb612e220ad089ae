#!/bin/sh
# The load generator of `make bench`.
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

run_tests
