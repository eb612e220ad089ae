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
    expect_text 'unknown option --prot'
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

test_a_large_body_is_refused_with_no_length_too_but_after_the_token() {
    start_gateway '{"limits": {"maxBodyBytes": 16}}'
    curl -sS -w 'status %{http_code}' -H 'Authorization: Bearer the-token' \
        -H 'Transfer-Encoding: chunked' -d '{"question":"ab"}' "$URL/plan" >out
    expect_text 'status 413'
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

# lines EVENT: the gateway's log lines of that kind, as one array. Fails if a line is not JSON.
lines() {
    jq -s --arg event "$1" 'map(select(.event == $event))' gateway.log
}

# ask_agent_at URL: a body for `plan` that offers the tool call_slow_say.
ask_agent_at() {
    jq -n --arg url "$1" '{question: "a", agents: [{name: "slow", endpoint: $url, skills: [{id: "say"}]}]}'
}

test_jsonc_in_the_working_directory_is_read_and_toml_is_refused() {
    unset GATEWAY_CONFIG
    export HOME="$PWD" XDG_CONFIG_HOME="$PWD"
    echo '[gateway]' >gateway.config.toml
    expect_status 1 assay-gateway
    expect_text 'TOML is not read'
    echo 'MODEL=acme/one' >.env
    cat >gateway.config.jsonc <<'END'
{
    "provider": {"openrouter": {"baseURL": "http://127.0.0.1:1"}}, // never called
    "agent": {"planner": {"model": "$MODEL"}},
}
END
    start_server gateway.log assay-gateway
    curl -sS "$URL/health" >out
    expect_text '"model":"acme/one"'
}

test_the_log_has_one_line_for_the_plan_and_for_each_call_under_its_session() {
    echo 'replies: [{call: call_slow_say, with: {input: a}}, Done.]' >llm.yaml
    start_server agent.log assay mock echo
    body=$(ask_agent_at "$URL")
    start_gateway
    plan the-token "$body"
    id=$(sed -n 's/^data: //p' out | head -n 1 | jq -r .session_id)
    plan the-token "$body"
    plan wrong-token "$body"
    kill "$PID"
    wait "$PID"
    jq -r 'select(.event == "call") | "\(.session_id) \(.peer) \(.purpose) \(.status)"' gateway.log |
        sed '/ card 404$/d' | sort >calls
    printf "$id %s 200\n" 'agent card' 'agent message/send' 'llm step' 'llm step' | diff - calls
    lines plan | jq -e --arg id "$id" 'map([.session_id, .steps, .input_tokens]) == [[$id, 2, 20]]' >out
    lines duplicate | jq -e --arg id "$id" 'map(.session_id) == [$id]' >out
    lines refused | jq -e 'map(.status) == [401]' >out
    expect_no_text -token gateway.log
    expect_no_text the-llm-key gateway.log
}

test_a_client_that_stops_reading_is_dropped_and_others_are_served() {
    # 12 MB of frames: more than the kernel's buffers take, from an LLM that never ends.
    jq -n '{replies: [{text: ("x" * 12000000), chars_per_delta: 100000, "then": "hang"}, "Hello."]}' >llm.yaml
    start_gateway '{"limits": {"maxUnreadBytes": 1000}}'
    curl -sN -H 'Authorization: Bearer the-token' -d '{"question":"a"}' "$URL/plan" |
        wait_until grep '"outcome":"slow-reader"' gateway.log
    lines call | jq -e 'map(.outcome) == ["closed"]' >out
    plan the-token '{"question":"b"}'
    expect_text Hello.
}

test_a_plan_that_outlasts_the_drain_is_cancelled_and_the_exit_is_0() {
    echo 'replies: [{call: call_slow_say, with: {input: a}}]' >llm.yaml
    echo 'replies: [{state: working}]' >agent.yaml
    for signal in TERM INT; do
        start_server agent.log assay mock script agent.yaml --journal "$signal.jsonl"
        body=$(ask_agent_at "$URL")
        start_gateway '{"limits": {"drainMs": 50}}'
        plan the-token "$body" &
        client=$!
        wait_until grep tasks/get "$signal.jsonl"
        kill "-$signal" "$PID"
        wait "$PID" || fail "exited $? on SIG$signal"
        wait "$client"
        [ "$(sed -n 's/^event: //p' out | tail -n 2 | xargs)" = 'error done' ] || fail "$(cat out)"
        expect_text '"outcome":"interrupted"' gateway.log
        wait_until grep tasks/cancel "$signal.jsonl"
    done
}

run_tests
