#!/bin/sh
# Mistakes in a command line or a scenario, and trouble around a run, are named.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export GATEWAY_API_KEY=client-token-5521 OPENROUTER_API_KEY=provider-key-8830

# refused TEXT ARGUMENT...
refused() {
    text=$1
    shift
    expect_status 2 assay "$@"
    expect_text "$text"
}

# bad_scenario TEXT MEMBERS: the refusal has the text and the place.
bad_scenario() {
    printf 'name: Bad\n%s\n' "$2" >bad.yaml
    refused "$1" run bad.yaml
    grep -qE 'bad\.yaml:[23]:[0-9]+' out || fail "no place: $(cat out)"
}

test_a_mistake_in_a_scenario_is_refused_with_its_place() {
    bad_scenario 'a path must start with "/"' 'steps: [{request: {method: GET, path: health}}]'
    bad_scenario '"pay" is a step of its own' 'steps: [{pay: {agent: shop, as: payment}, plan: {question: Hi}}]'
    # shellcheck disable=SC2016 # for the scenario
    bad_scenario '${ is not closed' 'steps: [{plan: {question: "${agents"}}]'
    bad_scenario 'the environment cannot carry' 'env: {"A=B": c}
steps: [{plan: {question: Hi}}]'
    bad_scenario 'can take no "steps"' 'refuses_to_start: {log: {contains: key}}
steps: [{plan: {question: Hi}}]'
}

test_output_that_cannot_be_written_is_an_error() {
    expect_status 2 sh -c 'assay schema >/dev/full'
    expect_text 'cannot write to standard output'
}

test_faults_are_listed_and_a_mistyped_one_gets_a_suggestion() {
    expect_status 0 assay mock echo --fault list
    grep -qE '^card\.etag +The card comes with no ETag\.$' out || fail "not listed: $(cat out)"
    refused 'did you mean "card.etag"' mock echo --fault card.etags
    refused '--fault list' mock echo --fault nothing-like-any
}

test_check_refuses_options_that_conflict_and_files_that_it_cannot_use() {
    start_server agent.log assay mock echo
    refused 'give both --tls-cert and --tls-key' check "$URL" --tls-cert cert.pem
    refused 'both give Authorization' check "$URL" --bearer-env GATEWAY_API_KEY \
        --header 'Authorization: Basic eA=='
    refused absent.yaml check "$URL" --profile absent.yaml
    refused agent.log check "$URL" --write-baseline agent.log/baseline.yaml
}

test_check_warns_of_a_known_failure_that_names_no_check() {
    start_server agent.log assay mock echo --dialect 1.0
    printf 'format: 1\nknown_failures:\n  card.etags: A slip\n' >profile.yaml
    expect_status 0 assay check "$URL" --only card.etag --profile profile.yaml
    expect_text card.etags
}

test_record_refuses_what_it_cannot_record_and_leaves_nothing() {
    start_server llm.log assay mock llm --say hi
    refused 'not both' record "$URL" --llm "$URL" --out run
    refused '--llm: ' record --llm nonsense --out run
    refused 'give --out' record --llm "$URL"
    expect_status 3 assay record --llm "$URL" --out run --gateway-cmd 'echo no licence; exit 7'
    expect_text 'no licence'
    [ ! -e run ] || fail "run was left behind"
}

# post BODY [CURL-OPTION...]: to the recorder's /plan, with the reply and its status in `out`.
post() {
    body=$1
    shift
    curl -sS "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d "$body" \
        -w 'HTTP %{http_code}' "$@" >out
}

test_the_recorder_says_why_it_turns_a_plan_away() {
    start_server llm.log assay mock llm --say hi
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out run
    post '{"question":'
    expect_text 'the plan is not JSON'
    post '{"question": "Hi", "agents": [{"name": "a", "endpoint": "nonsense"}]}'
    expect_text agents.0.endpoint
    post '{"question": "Hi"}' -H 'Content-Encoding: gzip'
    expect_text 'cannot be searched for secrets'
    expect_text 'HTTP 415'
}

test_agents_whose_names_give_one_folder_are_recorded_apart() {
    start_server one.log assay mock echo
    one=$URL
    start_server two.log assay mock echo
    two=$URL
    printf 'replies:\n' >replies.yaml
    printf -- '- {call: call_%s_say, with: {input: hi}}\n' Port port >>replies.yaml
    printf -- '- Done.\n' >>replies.yaml
    start_server llm.log assay mock llm --script replies.yaml
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out run
    post "$(jq -nc --arg one "$one" --arg two "$two" '{question: "Hi", agents:
        [{name: "Port", endpoint: $one}, {name: "port", endpoint: $two}]
        | map(.skills = [{id: "say"}])}')"
    [ "$(grep -c 'echo: hi' out)" = 2 ] || fail "not two answers: $(cat out)"
    kill "$PID"
    wait "$PID"
    [ "$(cd run/agents && echo *)" = 'port port_2' ] || fail "$(ls run/agents)"
    expect_status 0 assay run --profile "$HASTY" run
}

run_tests
