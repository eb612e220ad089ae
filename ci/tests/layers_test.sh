#!/bin/sh
# ci/check-layers, on a small tree of its own.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# includes FILE HEADER
includes() {
    mkdir -p src/base src/net src/proto src/sources src/plan src/gateway mocks "${1%/*}"
    echo "#include \"$2\"" >"$1"
}

test_a_folder_may_include_only_those_before_it() {
    includes harness/run/step.c harness/record/proxy.h
    includes harness/target/plan/plan.c harness/target/front.h
    includes harness/record/proxy_test.c harness/run/step.h
    expect_status 0 "$ROOT/ci/check-layers" .
    includes harness/record/proxy.c harness/run/step.h
    includes harness/target/front.c harness/target/plan/client.h
    expect_status 1 "$ROOT/ci/check-layers" .
    expect_text 'harness/record/proxy.c:1: #include "harness/run/step.h"'
    expect_text 'harness/target/front.c:1: #include "harness/target/plan/client.h"'
}

test_a_new_folder_needs_a_place() {
    includes harness/target/more/step.c src/base/buf.h
    expect_status 1 "$ROOT/ci/check-layers" .
    expect_text 'harness/target/more/step.c: its folder has no place in the order'
}

test_the_judge_includes_nothing_of_the_gateway() {
    includes harness/run/step.c src/proto/sse.h
    expect_status 1 "$ROOT/ci/check-layers" .
    expect_text 'harness may include only'
}

run_tests
