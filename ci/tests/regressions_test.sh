#!/bin/sh
# What a replay notices, and keeping many recordings up: changes, --accept, export and --workdir.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=ci/mutants/session.sh
. "$ROOT/ci/mutants/session.sh"

ACCOUNT=11111111-2222-4333-8444-555555555555

write_recipe() {
    mkdir -p recipes
    printf -- '---\ndescription: %s\n---\n%s\n' "$1" "${2:-Never pay twice.}" >recipes/ferry.md
}

# record FOLDER JQ-PLAN: one plan, with the LLM's replies from the input. It may use $agent.
record() {
    start_mock llm llm --script llm.yaml
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out "$1"
    jq -nc --arg agent "${AGENT:-}" "$2" |
        curl -sSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d @- >stream
    kill "$PID"
    wait "$PID"
}

# record_calls [AUTH]: two calls at once to an agent that is polled, so that they surely overlap.
record_calls() {
    start_mock slow script slow.yaml <<'YAML'
- {state: working}
- {state: working}
- {state: working}
- {state: working}
- Done.
YAML
    AGENT=$URL
    record run "{question: \"Go\", agents: [{name: \"slow\", endpoint: \$agent,
        skills: [{id: \"say\"}], auth: ${1:-{type: \"none\"\}}}]}" <<'YAML'
- [{call: call_slow_say, with: {input: one}}, {call: call_slow_say, with: {input: two}}]
- Both are done.
YAML
    expect_status 0 assay run --profile "$HASTY" run
}

# The id of the change whose lines hold this text, from `out`.
change_with() {
    awk -v text="$1" '$1 == "change" { id = $2 } index($0, text) { print id; exit }' out | tr -d ,
}

test_an_id_or_a_time_in_a_recipe_is_compared_as_it_is() {
    now=$(date -u +%Y-%m-%dT%H:%M:%SZ)
    write_recipe "Pay $ACCOUNT, and be sure to do it before $now"
    echo '- Hello.' >replies
    record run '{question: "Pay"}' <replies
    expect_status 0 assay run --profile "$HASTY" run
    write_recipe "Pay ${ACCOUNT%5}6, and be sure to do it before $(date -ud '1 min' +%Y-%m-%dT%H:%M:%SZ)"
    expect_status 1 assay run --profile "$HASTY" run
    expect_text '2 changes'
    expect_text "Pay ${ACCOUNT%5}6"
}

test_a_context_that_calls_no_longer_share_or_now_share_is_a_change() {
    record_calls
    context=$(sed -n 's/.*contextId: "\(<id-[0-9.]*>\)"/\1/p' run/step-1/expected.txt | head -n 1)
    sed -i "0,/contextId: \"$context\"/s//contextId: \"<id-1.99>\"/" run/step-1/expected.txt
    expect_status 1 assay run --profile "$HASTY" run
    expect_text 'contextId: "<id-1.99>"'
}

test_a_token_that_is_no_longer_sent_is_a_change_in_messages_and_in_polls() {
    record_calls '{type: "bearer", token: "agent-token-3392"}'
    sed -i '/^ *auth: {/d' run/scenario.yaml
    expect_status 1 assay run --profile "$HASTY" run
    expect_text '-   authorization: true'
    expect_text 'message to slow, headers'
    expect_text 'request to slow: tasks/get, headers'
}

test_calls_that_no_longer_overlap_are_a_change() {
    record_calls
    echo '{"gateway": {"limits": {"maxConcurrentToolCalls": 1}}}' >gateway.config.json
    expect_status 0 assay run --profile "$HASTY" run --update --timeout-scale 0.3
    expect_text 'accepted 1 change'
    expect_text '- open together: message to slow, message to slow'
    expect_no_text overlap run/step-1/expected.txt
}

record_three() {
    write_recipe 'Books a ferry crossing'
    printf -- '- {call: load_recipe, with: {name: ferry}}\n- Booked.\n' >replies
    record all/a '{question: "Book"}' <replies
    echo '- Hello.' >replies
    record all/b '{question: "Hi"}' <replies
    cp -R all/b all/c
}

test_each_change_is_told_once_and_one_can_be_accepted_while_another_is_left() {
    record_three
    write_recipe 'Books a ferry passage' 'Always pay twice.'
    expect_status 1 assay run --profile "$HASTY" all --quiet --report json=report.json
    expect_text '2 changes, in 3 recordings'
    expect_text 'in 3 recordings: all/a/scenario, all/b/scenario, all/c/scenario'
    expect_text 'FAIL all/c/scenario'
    expect_text 'ferry passage' report.json
    [ "$(grep -c '+ .*<description>Books a ferry passage' out)" = 1 ] || fail "$(cat out)"

    expect_status 1 assay run --profile "$HASTY" all --accept "$(change_with 'ferry passage')"
    expect_text 'accepted 1 change, in 3 recordings'
    expect_text '2 passed, 1 failed'
    expect_no_text Always all/a/step-1/expected.txt
    expect_status 1 assay run --profile "$HASTY" all
    expect_text '1 change, in 1 recording'
    expect_no_text passage

    touch -d yesterday all/*/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY" all --update
    expect_text 'accepted 1 change, in 1 recording'
    expect_text 'Always pay twice.'
    [ "$(find all -name expected.txt -mmin -60)" = all/a/step-1/expected.txt ]
    expect_status 2 assay run all --accept 0badc0de
    expect_text 'no recording of this run has the change "0badc0de"'
}

test_nothing_is_accepted_from_a_recording_that_fails_for_another_reason() {
    record_three
    write_recipe 'Books a canal boat'
    echo '    answer: Goodbye.' >>all/b/scenario.yaml
    expect_status 1 assay run --profile "$HASTY" all/b --update
    expect_text 'canal boat'
    expect_no_text accepted
    expect_no_text 'canal boat' all/b/step-1/expected.txt
}

test_todays_date_and_a_pattern_to_ignore_are_no_change() {
    export TZ=UTC
    # shellcheck disable=SC2016 # for the gateway's shell
    gateway='printf -- "---\nmodel: openrouter/m\n---\nIt is $(date "+%A, %F"), in process $$.\n" \
        >agents/planner.md; exec assay-gateway'
    mkdir agents
    printf -- '---\nmodel: openrouter/m\n---\n' >agents/planner.md
    echo '- Hello.' >replies
    start_mock llm llm --script llm.yaml <replies
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out run --gateway-cmd "$gateway" \
        --timeout-scale 2
    curl -sSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d '{"question":"Hi"}' >stream
    kill "$PID"
    wait "$PID"
    expect_text 'It is <today>, in process' run/step-1/expected.txt
    expect_status 1 assay run --profile "$HASTY" run --gateway-cmd "$gateway"

    # At any hour, one of these zones has another date than UTC.
    printf '%s\n' "ignore: ['process \\d+']" >>run/scenario.yaml
    for zone in EAST-14 WEST+12; do
        expect_status 0 env TZ=$zone assay run --profile "$HASTY" run --gateway-cmd "$gateway"
    done
    sed -i 's/^ignore: .*/ignore: [".+"]/' run/scenario.yaml
    expect_status 2 assay run run
    expect_text 'this matches any text'
}

test_a_gateway_that_starts_too_slowly_for_the_scale_is_not_recorded() {
    expect_status 3 assay record --llm http://127.0.0.1:1/v1 --out run --timeout-scale 0.01 \
        --gateway-cmd 'exec sleep 600'
    grep -qE 'within 0\.[0-9]+ s' out || fail "$(cat out)"
}

test_a_recording_that_was_copied_out_needs_its_working_folder_named() {
    mkdir -p outside/deep checkout
    cd checkout
    record_three
    cp -R all/a ../outside/deep/a
    expect_status 128 assay run ../outside/deep/a --bisect
    expect_text 'has no recipes or settings, and the recorded one had; --workdir names'
    expect_status 0 assay run --profile "$HASTY" ../outside/deep/a --bisect --workdir .
    write_recipe 'Books a canal boat'
    expect_status 1 assay run --profile "$HASTY" ../outside/deep/a --bisect --workdir .
    expect_text 'assay run --workdir . '
    expect_status 2 assay run all/a --workdir gone
    expect_text 'the working folder gone is not there'
    sed -i 's/^workdir: .*/workdir: gone/' all/a/scenario.yaml
    expect_status 2 assay run all/a
}

test_a_whole_session_replays_and_so_does_its_export() {
    record_session run
    expect_status 0 assay run --profile "$HASTY" run --repeat 3
    expect_status 0 assay export run --out scenarios/trip.yaml
    expect_status 2 assay export run --out scenarios/trip.yaml
    expect_text 'already exists'
    assay export run >scenarios/printed.yaml
    rm -r run
    expect_status 0 assay run --profile "$HASTY" scenarios
    expect_text '2 passed'
    expect_text 'High tide is at noon.' scenarios/trip.yaml
    expect_status 2 assay export scenarios/trip.yaml
    expect_text 'has no step with a'
}

test_parallel_delegations_and_a_providers_errors_are_exported() {
    echo '{"sources": {"mode": "on"}}' >gateway.config.json
    record run '{question: "Go"}' <<'YAML'
- [{call: delegate, with: {instructions: Left}}, {call: delegate, with: {instructions: Right}}]
- Did it.
- Did it.
- {status: 503, retry_after: 0}
- {text: Both are, then: error, message: It broke.}
YAML
    expect_status 0 assay export run --out small.yaml
    expect_text 'when: {user: "Left"' small.yaml
    expect_text 'It broke.' small.yaml
    expect_status 0 assay run --profile "$HASTY" small.yaml run
}

run_tests
