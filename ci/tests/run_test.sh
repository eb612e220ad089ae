#!/bin/sh
# `assay run` as a process: its exit codes, and what it leaves behind.
# shellcheck disable=SC2016 # the gateway's shell expands what is in single quotes
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# write_scenario FILE ANSWER: the LLM says Hi, and the scenario expects ANSWER.
write_scenario() {
    cat >"$1" <<END
name: A greeting
steps:
  - plan: {question: Hello}
    llm: [reply: Hi]
    answer: $2
END
}

is_gone() {
    ! kill -0 "$1" 2>/dev/null
}

is_empty() {
    [ -z "$(ls -A "$1")" ]
}

# Starts a run that never ends, whose gateway has a stray process in a session of its own. Sets PID.
start_endless_run() {
    cat >endless.yaml <<END
name: The LLM never answers
steps:
  - plan: {question: Hello}
    llm: [reply: {then: hang}]
END
    mkdir -p scratch
    rm -f gateway.pid stray.pid
    HERE=$PWD TMPDIR=$PWD/scratch assay run endless.yaml --timeout-scale 100 --gateway-cmd '
        setsid sleep 1000 & echo $! >"$HERE/stray.pid"
        echo "$GATEWAY_PORT" >"$HERE/port"
        echo $$ >"$HERE/gateway.pid"
        exec assay-gateway' >out 2>&1 &
    PID=$!
    servers=$PID
    wait_until test -s gateway.pid
    wait_until curl -fs "http://127.0.0.1:$(cat port)/health"
}

test_a_pass_exits_0_and_leaves_no_folder() {
    write_scenario a.yaml Hi
    mkdir scratch
    expect_status 0 env TMPDIR=scratch assay run a.yaml
    expect_text '1 passed, 0 failed, 0 skipped'
    is_empty scratch || fail "a scratch folder is left"
}

test_a_failure_shows_its_line_value_and_timeline() {
    write_scenario a.yaml Bye
    expect_status 1 assay run a.yaml
    expect_text 'a.yaml:5:5: step 1'
    expect_text 'answer: Bye'
    expect_text 'gateway -> llm'
    expect_text 'Hello' "$(find . -name mocks.jsonl)"
}

test_the_users_settings_do_not_reach_the_gateway() {
    write_scenario a.yaml Hi
    expect_status 0 env GATEWAY_CONFIG=/no/such/file GATEWAY_API_KEY=mine \
        BINDU_GATEWAY_DID_SEED=bad assay run a.yaml
}

test_a_relative_command_gets_advice() {
    write_scenario a.yaml Hi
    : >my-gateway
    expect_status 3 assay run a.yaml --gateway-cmd './my-gateway --quiet'
    expect_text 'not found'
    expect_text '"$PWD/my-gateway"'
}

test_a_bad_exit_on_sigterm_fails_the_run() {
    write_scenario a.yaml Hi
    expect_status 1 assay run a.yaml --gateway-cmd 'assay-gateway; echo 8 bytes lost; exit 99'
    expect_text 'exited with status 99'
    expect_text '8 bytes lost'
}

# with_stranger STATUS FILE LAST: the command has a gateway that it did not start take its port, and
# then runs LAST.
with_stranger() {
    rm -f settings
    # shellcheck source=/dev/null
    (wait_until test -s settings && . ./settings && exec assay-gateway 2>stranger.log) &
    servers=$!
    expect_status "$1" assay run "$2" --gateway-cmd "export -p >part; mv part '$PWD/settings'
        until curl -fs \"http://127.0.0.1:\$GATEWAY_PORT/health\"; do sleep 0.02; done; $3"
    expect_text "to process $servers, which the command did not start"
    stop_servers
}

test_a_stranger_on_the_port_is_not_taken_for_the_gateway() {
    echo '{name: Health, steps: [request: {method: GET, path: /health}]}' >a.yaml
    with_stranger 3 a.yaml 'sleep 600'
    echo '{name: Refusal, refuses_to_start: {log: {contains: use}}}' >b.yaml
    with_stranger 3 b.yaml 'exec assay-gateway'
}

test_what_the_profile_does_not_claim_is_skipped() {
    write_scenario a.yaml Hi
    write_scenario b.yaml Bye
    echo 'requires: [resume]' >>b.yaml
    expect_status 0 assay run a.yaml b.yaml --profile bindu
    expect_text '1 passed, 0 failed, 1 skipped'
}

test_an_altered_fixture_fails_and_is_named() {
    manifest=$(find "$ROOT/fixtures" -name manifest.json | sort | head -n 1)
    cp -R "$(dirname "${manifest:?no fixture is bundled}")" recording
    write_scenario a.yaml Hi
    echo 'agents: {old: {kind: replay, fixture: recording}}' >>a.yaml
    expect_status 0 assay run a.yaml

    body=$(find recording -name '*response*' | sort | head -n 1)
    cp a.yaml b.yaml
    expect_status 1 assay run a.yaml b.yaml --jobs 1 \
        --gateway-cmd "echo >>'$PWD/$body'; exec assay-gateway"
    expect_text "$body: the file has changed"
    expect_text '1 passed, 1 failed'

    # One that is altered before the run is a bad input.
    expect_status 2 assay run a.yaml
    expect_text "$body: the file has changed"
}

# against_edited SED TEXT: with the OpenAPI file so changed, a.yaml fails and says TEXT.
against_edited() {
    sed "$1" "$ROOT/docs/openapi.yaml" >api.yaml
    expect_status 1 assay run a.yaml --openapi api.yaml
    expect_text "$2"
}

test_traffic_is_held_to_an_openapi_file() {
    write_scenario a.yaml Hi
    cat >>a.yaml <<END
  - request: {method: GET, path: /health}
  - {request: {body: junk}, status: 400}
END
    expect_status 0 assay run a.yaml --openapi "$ROOT/docs/openapi.yaml"
    against_edited '/^ *totalTokens:/d' '(final): $.usage.totalTokens is not documented'
    against_edited '/^ *text.delta:/d' '(text.delta) is not under x-events'
    against_edited 's/minLength: 1/minLength: 6/' 'the request was accepted: $.question must'
    against_edited 's/^  \/health:/  \/well:/' 'GET /health is not documented, but got 200'
    against_edited 's/"400":/"422":/' 'status 400 is not documented'
    against_edited 's/const: invalid_request/const: bad/' 'body: $.error must be "bad"'
    against_edited 's/text\/event-stream:/text\/html:/' 'Content-Type, text/event-stream'
    against_edited 's/^        "400":/&\n          headers: {X-Why: {required: true}}/' 'header X-Why'
    expect_text '--openapi api.yaml'
}

test_what_is_sent_is_held_to_the_openapi_file_too() {
    write_scenario a.yaml Hi
    against_edited '0,/application\/json:/s//text\/xml:/' 'its Content-Type, application/json, is not'
    against_edited 's/- name: Idempotency-Key/- name: X-Who\n          required: true/' 'header X-Who'
    echo '    headers: {Content-Type: null}' >>a.yaml
    against_edited '' 'the request was accepted: its Content-Type, none, is not documented'
}

test_a_bad_openapi_file_judges_nothing() {
    write_scenario a.yaml Hi
    sed 's/minLength/minLenght/' "$ROOT/docs/openapi.yaml" >api.yaml
    expect_status 2 assay run a.yaml --openapi api.yaml
    expect_text 'api.yaml: #/components/schemas/PlanRequest/properties/question: unknown keyword'
    expect_status 2 assay run a.yaml --openapi a.yaml
    expect_text 'not OpenAPI 3.1'
    { cat "$ROOT/docs/openapi.yaml" && yes '#'; } | head -c 4194304 >api.yaml
    expect_status 0 assay run a.yaml --openapi api.yaml
    echo >>api.yaml
    expect_status 2 assay run a.yaml --openapi api.yaml
    expect_text 'limit'
}

test_a_known_failure_that_names_no_scenario_is_a_warning() {
    mkdir scenarios
    write_scenario scenarios/a.yaml Hi
    echo 'known_failures: {gone: Renamed, plan/unknown-keys: Bundled}' >mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml --report json=report.json
    expect_text 'mine.yaml:1:18: this known failure names no scenario'
    [ "$(jq -c '[.results[] | select(.status == "warning").id]' report.json)" = '["gone"]' ] ||
        fail "the warnings are wrong: $(cat report.json)"
}

# expect_late_poll_to_break EXPECTATION
expect_late_poll_to_break() {
    cat >a.yaml <<END
name: Nothing is polled
agents: {a: {kind: echo}}
env: {AGENT: "\${agents.a.url}"}
steps:
  - {plan: {question: Hello}, llm: [reply: Hi], $1}
END
    echo 'pacing: {quiet_ms: 3000}' >patient.yaml
    expect_status 1 assay run a.yaml --profile patient.yaml --gateway-cmd '
        (until curl -fs "http://127.0.0.1:$GATEWAY_PORT/health"; do sleep 0.05; done; sleep 0.3
         curl -s "$AGENT" -H "Content-Type: application/json" \
             -d "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tasks/get\"}") &
        exec assay-gateway'
}

test_a_poll_that_comes_after_the_stream_is_counted() {
    expect_late_poll_to_break 'polls: {a: 0}'
    expect_text 'polls.a'
}

test_a_request_that_comes_after_the_stream_is_counted() {
    expect_late_poll_to_break 'requests: {a: {lacks: tasks/get}}'
    expect_text 'requests.a'
}

test_jobs_are_held_to_the_files_that_may_be_open() {
    mkdir many
    for name in $(seq 16); do
        write_scenario "many/$name.yaml" Hi
    done
    expect_status 0 sh -c 'ulimit -n 64 && exec assay run many --jobs 16 --isolate'
    expect_text '16 passed'
}

test_a_caught_signal_leaves_nothing() {
    for number in 1 2 15; do
        start_endless_run
        kill -"$number" "$PID"
        status=0
        wait "$PID" || status=$?
        [ "$status" = $((128 + number)) ] || fail "signal $number gave status $status: $(cat out)"
        is_gone "$(cat gateway.pid)" || fail "the gateway outlived signal $number"
        is_gone "$(cat stray.pid)" || fail "a stray outlived signal $number"
        is_empty scratch || fail "a scratch folder outlived signal $number"
    done
}

test_sigkill_leaves_nothing() {
    start_endless_run
    kill -9 "$PID"
    wait_until is_gone "$(cat gateway.pid)"
    wait_until is_gone "$(cat stray.pid)"
    wait_until is_empty scratch
}

run_tests
