#!/bin/sh
# `assay check-client`, against the client of ci/mutants/client. `make mutants-client` tries each case.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# judge CODE FLAW [OPTION...]: on one version and binding.
judge() {
    code=$1 flaw=$2
    shift 2
    expect_status "$code" assay check-client "FLAW=$flaw $BUILD/flawed-client" --dialect 1.0 \
        --binding jsonrpc "$@"
}

test_a_fault_that_many_cases_meet_is_one_finding_that_can_be_run_again() {
    judge 1 poll-without-version --only 'client/poll/[fc]*' --only client/poll/working
    [ "$(grep -c '^FAIL' out)" = 1 ] || fail "$(cat out)"
    expect_text 'FAIL client/rules/version'
    expect_text 'a MUST: A2A 1.0 section 3.6.1'
    [ -s build/results/client/rules/version/mocks.jsonl ]
    expect_status 1 sh -c "$(sed -n 's/^ *rerun: //p' out)"
    expect_text 'FAIL client/rules/version'
}

test_a_should_warns_unless_the_run_is_strict() {
    judge 0 version-with-patch --only client/send/once
    expect_text 'WARN client/rules/version-patch'
    judge 1 version-with-patch --only client/send/once --strict
}

test_giving_up_warns_and_losing_a_fetched_answer_fails() {
    judge 0 never-polls --only client/poll/submitted
    expect_text 'WARN client/poll/submitted'
    judge 1 misreads-polls --only client/poll/submitted
}

test_a_case_is_skipped_if_the_client_never_came_to_its_reply() {
    judge 2 never-polls --only client/poll/failed
    expect_text 'did not ask for its running task again'
}

test_a_run_in_which_nothing_worked_is_no_pass() {
    expect_status 3 assay check-client 'echo High water is at noon' --binding jsonrpc
    expect_text 'the client never called the agent'
    expect_status 1 assay check-client "$BUILD/flawed-client" --dialect 0.3 --binding rest
    expect_text 'failed the simplest case on every interface'
    judge 2 '' --only client/rules/media-type
    expect_text 'every selected case was skipped'
}

test_a_baseline_accepts_its_failures_and_no_lost_case() {
    set -- --only client/task/failed --only client/task/canceled
    judge 0 any-end-is-success "$@" --write-baseline known.yaml
    judge 0 any-end-is-success "$@" --profile known.yaml --report junit=junit.xml
    grep -q client/task/canceled junit.xml
    judge 1 '' "$@" --profile known.yaml
    expect_text 'passes now'
    echo 'checked: [client/speaks/0.3-rest]' >lost.yaml
    expect_status 1 assay check-client "$BUILD/flawed-client" --dialect 0.3 "$@" --profile lost.yaml
    expect_text 'is now skipped'
}

test_a_planner_is_judged_by_what_it_tells_its_llm() {
    cat >assay.yaml <<'END'
target: {front: plan, start: exec assay-gateway}
agents:
  port: {kind: script, called_by: {call: call_port_say, with: {input: "${text}"}}}
END
    mkdir mine
    cat >mine/quiet.yaml <<'END'
name: An answer is taken for a failure
basis: policy
client: {level: answer}
agents: {agent: {kind: script, replies: [Noon]}}
steps: [{send: Hi, outcome: failure}]
END
    expect_status 1 assay check-client --cases mine --only mine --dialect 1.0 --binding jsonrpc
    expect_text 'FAIL mine/quiet'
    expect_text 'what it told its LLM'
    expect_status 2 assay run mine
    expect_text 'assay check-client'
}

# planner FAILURE [OPTION...]: the first is the tool_result that it gives if its client fails.
planner() {
    cat >assay.yaml <<'END'
target: {front: command, start: sh planner.sh, env: {AGENT: "${agents.port.url}"}}
agents:
  port: {kind: script, called_by: {call: port, with: {}}}
END
    cat >planner.sh <<'END'
ask() {
    jq '{model: "m", max_tokens: 99, tools: [{name: "port", input_schema: {type: "object"}}],
         messages: ([{role: "user", content: "Hi"}] + .)}' |
        curl -sS "$ANTHROPIC_BASE_URL/v1/messages" -H "x-api-key: $ANTHROPIC_API_KEY" \
            -H 'anthropic-version: 2023-06-01' --json @-
}
call=$(echo [] | ask)
said=$("$CLIENT" "$AGENT") && result='{content: $said}' || result=$FAILURE
echo "$call" | jq --arg said "$said" "[{role, content}, {role: \"user\", content:
    [{type: \"tool_result\", tool_use_id: .content[0].id} + $result]}]" | ask
END
    export CLIENT="$BUILD/flawed-client" FAILURE="$1"
    shift
    expect_status 0 assay check-client --dialect 1.0 --binding jsonrpc \
        --only client/task/failed-with-artifact "$@"
}

test_a_tool_result_passes_only_if_it_surely_tells_of_the_failure() {
    planner '{content: "High water, and that is all"}' --failure-text water
    expect_text 'WARN client/task/failed-with-artifact'
    expect_text 'it cannot be told'
    planner '{content: "Fehler"}' --failure-text Fehler
    expect_no_text WARN
    planner '{content: "High water", is_error: true}'
    expect_no_text WARN
}

test_a_crash_is_no_way_to_report_a_failure() {
    expect_status 1 assay check-client "sh -c '$BUILD/flawed-client \$0 || kill -SEGV \$\$'" \
        --dialect 1.0 --binding jsonrpc --only client/error/cut-json
    expect_text 'the client crashed'
}

test_bad_usage_is_explained() {
    expect_status 2 assay check-client
    expect_text "give the client's COMMAND"
    expect_status 2 assay check-client python client.py
    expect_text 'put it in quotes'
    expect_status 2 assay check-client true --binding post
    expect_text '--dialect must be 1.0 or 0.3'
    echo 'target: {front: a2a, start: "true"}' >assay.yaml
    expect_status 2 assay check-client
    expect_text 'needs "called_by"'
}

run_tests
