#!/bin/sh
# The options of `assay run` that change what runs, how often, and what is kept of it.
# shellcheck disable=SC2016 # the gateway's shell expands what is in single quotes
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# scenario ID ANSWER [LINE]: the LLM says Hi, so any other ANSWER fails.
scenario() {
    mkdir -p scenarios
    printf 'name: It greets\nsteps:\n  - {plan: {question: Hello}, llm: [reply: Hi], answer: %s}\n%s\n' \
        "$2" "${3:-}" >"scenarios/.new"
    mv scenarios/.new "scenarios/$1.yaml"
}

test_a_race_may_pass_or_fail() {
    scenario a Hi
    scenario b Bye
    echo 'known_races: {a: Early, b: Late, gone: Renamed}' >mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
    expect_text '1 passed, 0 failed'
    expect_text Late
    expect_text 'names no scenario'
    echo 'known_failures: {b: Always}' >>mine.yaml
    expect_status 2 assay run scenarios --profile mine.yaml
    expect_text 'mine.yaml:1:25: b is also a known failure'
}

test_a_first_baseline_makes_the_next_run_pass() {
    scenario a Hi
    scenario b Bye
    expect_status 3 assay run scenarios --write-baseline mine.yaml --gateway-cmd false
    [ ! -e mine.yaml ] || fail "a run with no verdict wrote a baseline"
    expect_status 0 assay run scenarios --profile contract --write-baseline mine.yaml
    expect_text 'wrote mine.yaml: 1 added, 0 removed'
    expect_text '  b: "step 1: answer' mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
}

test_a_baseline_keeps_reasons_comments_and_what_was_not_run() {
    scenario mended Hi
    scenario lucky Hi
    scenario old Bye
    scenario new Bye
    cat >mine.yaml <<END
# Ours
known_failures:
    mended: >
      A long
      story
    # Since May
    old: Our reason
    elsewhere: Not run

known_races:
    lucky: Either way
END
    sed 3,5d mine.yaml >wanted
    expect_status 0 assay run scenarios --write-baseline mine.yaml
    expect_text '1 added, 1 removed'
    expect_text '    new: ' mine.yaml
    grep -v ' new: ' mine.yaml | diff wanted -

    echo '{pacing: {quiet_ms: 7}, known_failures: {mended: Gone, old: "Our: reason"}}' >mine.yaml
    expect_status 0 assay run scenarios --write-baseline mine.yaml
    expect_text 'Our: reason' mine.yaml
    expect_text quiet_ms mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
}

run_tests
