#!/bin/sh
# Laws from the command line. `make mutants ONLY=laws` shows that each can fail.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

FORGETFUL='rm -rf recipes/tides.md recipes/tides; exec assay-gateway'

run_laws() {
    [ -f quick.yaml ] || echo 'pacing: {late_ms: 0}' >quick.yaml
    assay run --only laws --sessions 3 --jobs 3 --profile quick.yaml --timeout-scale 8 "$@"
}

test_each_law_has_its_code_its_file_and_its_mutant() {
    cat "$ROOT"/harness/laws/rules/*.c | sed -n 's/LAW_STAYS_UP/"stays-up"/; s/^    {"\([a-z-]*\)", \.of_.*/\1/p' | sort >code
    sed -n 's/^laws: \[\(.*\)\]/\1/p' "$ROOT"/scenarios/laws/*.yaml | sort | diff code -
    assay list --only laws | sed 's|^laws/||' | sort | diff code -
    sed -n 's/^mutant: //p' "$ROOT/ci/mutants/laws.txt" | sort | diff code -
}

test_a_broken_law_leaves_a_short_scenario_that_fails_only_on_that_gateway() {
    expect_status 1 run_laws --gateway-cmd "$FORGETFUL" --report json=r.json
    session=build/results/laws/recipes-listed/session.yaml
    expect_text "$session:"
    expect_text 'of 3 sessions broke this law'
    expect_text 'the recipe is tides'
    [ "$(jq -r '.results[] | select(.id == "laws/answer-whole").status' r.json)" = passed ]
    [ "$(wc -l <"$session")" -lt 15 ] || fail "$(cat "$session")"
    rerun=$(jq -r '.results[] | select(.id == "laws/recipes-listed").rerun' r.json)
    expect_status 1 sh -c "$rerun"
    expect_text 'this breaks the law recipes-listed'
    expect_status 0 assay run --profile quick.yaml "$session"
    expect_status 0 run_laws
    [ ! -e "$session" ] || fail "a law that passes has kept its session"
}

test_a_law_that_nothing_came_under_is_skipped() {
    expect_status 0 run_laws
    grep -q '^SKIP laws/nothing-lost' out || fail "$(cat out)"
    echo '{name: a, laws: [recipe-whole], steps: [{plan: {question: Hi}, llm: [reply: Hello]}]}' >a.yaml
    expect_status 2 assay run --profile quick.yaml a.yaml
    expect_text 'nothing in it came under the law recipe-whole'
}

test_a_known_failure_of_a_law_covers_its_cause_alone() {
    echo 'pacing: {late_ms: 0}' >quick.yaml
    expect_status 0 run_laws --gateway-cmd "$FORGETFUL" --write-baseline quick.yaml
    expect_text 'laws/recipes-listed' quick.yaml
    expect_status 0 run_laws --gateway-cmd "$FORGETFUL"
    sed -i 's/a permitted recipe is not listed/another cause/' quick.yaml
    expect_status 1 run_laws --gateway-cmd "$FORGETFUL"
    expect_text 'this is not the known failure'
}

test_a_gateway_that_will_not_start_with_a_session_breaks_a_law() {
    expect_status 1 run_laws --gateway-cmd '[ ! -d recipes ] && exec assay-gateway'
    expect_text 'FAIL laws/stays-up'
    expect_text 'recipes/' build/results/laws/stays-up/session.yaml
}

test_a_gateway_that_goes_down_fails_whichever_law_is_selected() {
    echo '{name: a, laws: [session-echoed]}' >a.yaml
    echo 'pacing: {late_ms: 0}' >quick.yaml
    expect_status 0 assay run a.yaml --sessions 1 --profile quick.yaml
    expect_no_text stays-up
    expect_status 1 assay run a.yaml --sessions 3 --profile quick.yaml \
        --gateway-cmd '[ ! -d recipes ] && exec assay-gateway'
    expect_text 'FAIL laws/stays-up'
}

test_what_a_step_expects_under_laws_must_be_reached() {
    echo 'pacing: {late_ms: 0}' >quick.yaml
    while IFS='|' read -r keys message; do
        echo "{name: a, laws: [session-echoed], steps: [{plan: {question: Hi}, $keys}]}" >a.yaml
        expect_status 1 assay run a.yaml --profile quick.yaml --timeout-scale 0.1
        expect_text "$message"
    done <<'END'
llm: [reply: Hello, {reply: More, expect: {user: Hi}}]|no request came for this turn
llm: [reply: Hello], leave_after: task.started|the reply ended before this came true
llm: [reply: {then: hang}]|timed out
END
}

test_exploring_prints_its_seeds() {
    expect_status 0 run_laws --explore 1 --seed 1000
    expect_text 'exploring from --seed 1000'
    expect_text 'sessions, of seeds 1000 to '
    expect_no_text shuffled
    expect_status 2 assay run --only sse --explore 1
    expect_text '--explore checks laws, but no selected scenario'
}

test_a_client_that_continues_keeps_its_history_and_summary_and_pays() {
    cat >a.yaml <<'END'
name: A client that continues
agents: {shop: {kind: payment, form: http-402, result: The report}}
steps:
  - plan: {question: First}
    filler_history: {turns: 8, chars_each: 50000}
    llm: [reply: In short., reply: {call: call_shop_say, with: {input: Q3}}, reply: Pay first.]
  - plan: {question: Second}
    continues: resume
    llm:
      - reply: {call: call_shop_say, with: {input: Q3}}
        expect:
          request: {contains: [In short., turn-5, First, Pay first.], lacks: turn-4}
          messages: {count: 8}
      - {reply: Here., expect: {tool_result: {contains: The report}}}
END
    expect_status 0 assay run a.yaml
}

test_mistakes_in_laws_and_texts_are_named() {
    step='steps: [plan: {question: Hi}]'
    while IFS='|' read -r text message; do
        echo "{name: a, $text}" >a.yaml
        expect_status 2 assay lint a.yaml
        expect_text "$message"
    done <<END
laws: [answer-hole]|did you mean "answer-whole"?
laws: []|this is empty
laws: all, files: {a: b}|this needs "steps"
texts: {t: {chars: 1, start: ab}}, $step|start and end alone have 2 characters
texts: {t: {chars: 1, fill: ""}}, $step|this is empty
texts: {t: {chars: 67108864}, u: {chars: 1}}, $step|pass the limit of 67108864
texts: {run: {chars: 1}}, $step|this name is built in
steps: [{plan: {}, summariser: a}]|this needs "laws"
steps: [{request: {}, continues: true}]|"continues" needs "plan"
END
}

run_tests
