#!/bin/sh
# assay-gateway as a process: its arguments, its start, its limits and its end.
. "$(dirname "$0")/lib.sh"

export GATEWAY_CONFIG=config.json GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_PORT=0
export GATEWAY_API_KEY=the-token OPENROUTER_API_KEY=the-llm-key

# start_gateway [SETTINGS]: with SETTINGS as `gateway`, and a mock LLM that always gives the reply
# in llm.yaml, or else "Hello."
start_gateway() {
    [ -f llm.yaml ] || echo 'replies: [Hello.]' >llm.yaml
    start_server llm.log assay mock llm --script llm.yaml --loop
    jq -n --arg url "${URL%/v1}/v1" --argjson gateway "${1:-"{}"}" \
        '{provider: {openrouter: {baseURL: $url}}, gateway: $gateway}' >config.json
    start_server gateway.log assay-gateway
}

# plan TOKEN BODY: the reply goes to `out`, followed by its status.
plan() {
    curl -sS -w 'status %{http_code}' -H "Authorization: Bearer $1" -d "$2" "$URL/plan" >out
}

test_help_and_version_need_no_config() {
    expect_status 0 assay-gateway --help
    expect_text GATEWAY_API_KEY
    expect_status 0 assay-gateway --version
    expect_text 'assay-gateway '
    expect_status 2 assay-gateway --prot
    expect_text '"--prot"'
}

test_a_missing_config_file_is_an_error() {
    expect_status 1 assay-gateway
    expect_text config.json
}

test_a_taken_port_is_an_error() {
    start_gateway
    expect_status 1 env GATEWAY_PORT="${URL##*:}" assay-gateway
    expect_text "${URL##*:}"
}

test_the_stock_recipes_load_without_a_warning() {
    ln -s "$ROOT/recipes" recipes
    start_gateway
    curl -sS "$URL/health" | jq -e '.ready and .runtime.recipe_count == 2' >/dev/null
    expect_no_text warning gateway.log
}

test_a_body_may_be_as_large_as_the_limit() {
    start_gateway '{"limits": {"maxBodyBytes": 16}}'
    plan the-token '{"question":"a"}'
    expect_text Hello.
    plan the-token '{"question":"ab"}'
    expect_text 'status 413'
    expect_text maxBodyBytes
    plan wrong '{"question":"ab"}'
    expect_text 'status 401'
}

test_each_token_has_its_own_repeats() {
    unset GATEWAY_API_KEY
    start_gateway '{"auth": {"tokens": ["one", "two"]}}'
    plan one '{"question":"a"}'
    plan two '{"question":"a"}'
    expect_text Hello.
    plan one '{"question":"a"}'
    expect_text 'event: duplicate'
}

test_with_no_token_nobody_may_plan_unless_auth_is_off() {
    unset GATEWAY_API_KEY
    start_gateway
    plan '' '{"question":"a"}'
    expect_text 'status 401'
    expect_text GATEWAY_API_KEY gateway.log
    start_gateway '{"auth": {"mode": "none"}}'
    plan '' '{"question":"a"}'
    expect_text Hello.
}

test_the_log_has_each_plan_and_no_secret() {
    start_gateway
    plan the-token '{"question":"a"}'
    wait_until grep '"event":"plan"' gateway.log
    expect_no_text the-token gateway.log
    expect_no_text the-llm-key gateway.log
}

test_a_signal_ends_open_streams_cancels_their_tasks_and_exits_0() {
    echo 'replies: [{call: call_slow_say, with: {input: a}}]' >llm.yaml
    echo 'replies: [{state: working}]' >agent.yaml
    for signal in TERM INT; do
        start_server agent.log assay mock script agent.yaml --journal "$signal.jsonl"
        body=$(jq -n '{question: "a", agents: [{name: "slow", endpoint: env.URL, skills: [{id: "say"}]}]}')
        start_gateway
        plan the-token "$body" &
        client=$!
        wait_until grep tasks/get "$signal.jsonl"
        kill "-$signal" "$PID"
        wait "$PID" || fail "exited $? on SIG$signal"
        wait "$client"
        [ "$(sed -n 's/^event: //p' out | tail -n 2 | xargs)" = 'error done' ] || fail "$(cat out)"
        wait_until grep tasks/cancel "$signal.jsonl"
    done
}

run_tests
