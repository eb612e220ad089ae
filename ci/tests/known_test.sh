#!/bin/sh
# A known failure covers the failure that was baselined, and no other.
# shellcheck disable=SC2016 # the gateway's shell expands what is in single quotes
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# scenario FIRST SECOND: the LLM's replies in two steps, of which the second is to say "Bye now".
scenario() {
    cat >a.yaml <<END
name: A greeting
steps:
  - {plan: {question: Hello}, llm: [reply: $1], answer: Hi}
  - plan: {question: Leave}
    llm: [reply: $2]
    answer: {contains: [Bye, "now \${run}"]}
END
}

baseline() {
    scenario Hi '"Bye ${run}"'
    expect_status 0 assay run a.yaml --write-baseline mine.yaml
}

# The gateway dies of SIGSEGV once the scenario has begun.
expect_crash_to_fail() {
    cat >a.yaml <<END
name: A crash
steps:
  - write: {begun: it has}
  - {plan: {question: Hi}, llm: [reply: {then: hang}]}
END
    expect_status 1 assay run a.yaml "$@" --gateway-cmd 'ulimit -c 0; assay-gateway &
        until [ -e begun ]; do sleep 0.02; done; kill -SEGV $!; wait $!'
    expect_text 'signal 11'
}

test_the_same_failure_stays_known_through_new_ids_and_harmless_edits() {
    baseline
    expect_text 'cause: "step 2: answer.contains now ${run}: not found, got \"Bye #\""' mine.yaml
    expect_status 0 assay run a.yaml --profile mine.yaml
    cat >a.yaml <<'END'
# Reworded
name: Another name
steps:
  - answer: Hi
    llm:
      - reply: Hi
    plan: {question: Good morning}
  - {plan: {question: Go}, answer: {contains: 'now ${run}'}, llm: [reply: 'Bye ${run}']}
END
    expect_status 0 assay run a.yaml --profile mine.yaml
}

test_another_step_expectation_value_or_error_is_not_known() {
    baseline
    for replies in 'Ho Bye' 'Hi now' 'Hi Bye' 'Hi {"status":400}'; do
        scenario "${replies% *}" "${replies#* }"
        expect_status 1 assay run a.yaml --profile mine.yaml
        expect_text 'this is not the known failure'
    done
}

test_a_new_cause_replaces_the_old_and_keeps_the_reason() {
    baseline
    sed -i 's/reason: .*/reason: Ours # since May/' mine.yaml
    scenario Ho Bye
    expect_status 0 assay run a.yaml --write-baseline mine.yaml
    expect_text '0 added, 0 removed, 1 with a new cause'
    expect_text 'reason: Ours # since May' mine.yaml
    expect_no_text 'step 2' mine.yaml
    expect_status 0 assay run a.yaml --profile mine.yaml
}

test_a_race_gains_causes_and_covers_only_those() {
    scenario Ho Bye
    printf 'known_races:\n  a: >\n    Two\n    lines\n# The end\n' >mine.yaml
    expect_status 0 assay run a.yaml --write-baseline mine.yaml
    scenario Ha Bye
    expect_status 0 assay run a.yaml --profile mine.yaml
    expect_text 'Two lines'
    scenario Hi Bye
    expect_status 1 assay run a.yaml --profile mine.yaml
    expect_status 0 assay run a.yaml --write-baseline mine.yaml
    expect_text '- "step 1: ' mine.yaml
    expect_text '- "step 2: ' mine.yaml
    expect_text '# The end' mine.yaml
}

test_a_bare_reason_covers_any_failure_but_a_crash() {
    scenario Ho Bye
    for list in known_failures known_races; do
        echo "$list: {a: It is wrong}" >"$list.yaml"
        expect_status 0 assay run a.yaml --profile "$list.yaml"
    done
    expect_crash_to_fail --profile known_failures.yaml
    expect_crash_to_fail --profile known_races.yaml
}

test_a_crash_fits_no_cause_and_is_not_baselined() {
    echo 'known_failures: {a: {reason: Anything, cause: "*"}}' >any.yaml
    expect_crash_to_fail --profile any.yaml
    expect_crash_to_fail --write-baseline mine.yaml
    expect_text '0 added'
}

run_tests
