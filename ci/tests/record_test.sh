#!/bin/sh
# `assay record` around a gateway, and replaying what it writes.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export GATEWAY_API_KEY=client-token-5521 OPENROUTER_API_KEY=provider-key-8830

write_recipe() {
    mkdir -p recipes
    printf -- '---\ndescription: %s\n---\n%s\n' "$1" "${2:-Check the tide table first.}" \
        >recipes/ferry.md
}

# start_agent KIND [OPTION...] sets AGENT. start_recorder reads the LLM's replies from its input.
start_agent() {
    start_server agent.log assay mock "$@"
    AGENT=$URL
    peers="${peers:-} $PID"
}

start_recorder() {
    (echo replies: && cat) >replies.yaml
    start_server llm.log assay mock llm --script replies.yaml
    peers="${peers:-} $PID"
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out regressions/run
    RECORDER=$PID
}

# plan JQ-OBJECT [CURL-OPTION...]: posts it, with $agent in scope, and keeps the reply in `stream`.
plan() {
    body=$(jq -nc --arg agent "${AGENT:-}" "$1")
    shift
    curl -sSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d "$body" "$@" >stream
}

# Ends the recording, and then the peers, so that a replay can only be offline.
finish() {
    kill -TERM "$RECORDER"
    expect_status 0 wait "$RECORDER"
    for pid in $peers; do
        kill "$pid"
        wait "$pid" || true
    done
}

# shellcheck disable=SC2016 # for jq
ECHO='{name: "echo", endpoint: $agent, skills: [{id: "say"}]}'

record_ferry() {
    write_recipe 'Books a ferry crossing'
    start_agent echo
    start_recorder <<'YAML'
- {call: load_recipe, with: {name: ferry}}
- {call: call_echo_say, with: {input: tides}}
- High tide is at noon.
- You are welcome.
YAML
    plan "{question: \"Book me a ferry\", agents: [$ECHO]}"
    expect_text 'echo: tides' stream
    plan '{question: "Thanks"}'
    finish
}

test_a_changed_recipe_shows_as_a_diff_of_its_line_and_update_accepts_it() {
    record_ferry
    expect_text 'wrote 2 plans to regressions/run' record.log
    expect_status 0 assay run --profile "$HASTY" regressions/run

    write_recipe 'Books a canal boat'
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text 'step 1, LLM request 1'
    expect_text '@@ step 1, LLM request 1, message from system'
    grep -qE '^ +- .*Books a ferry crossing' out || fail "no old line: $(cat out)"
    grep -qE '^ +\+ .*Books a canal boat' out || fail "no new line: $(cat out)"
    if grep -E '^ +[-+] ' out | grep -v 'Books a'; then fail "more than that line differs"; fi

    expect_status 0 assay run --profile "$HASTY" regressions/run --update
    expect_text 'Books a canal boat' regressions/run/step-2/expected.txt
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_the_first_request_that_differs_is_the_one_reported() {
    record_ferry
    write_recipe 'Books a ferry crossing' 'Ignore the tides.'
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text 'step 1, LLM request 2'
    expect_text '+   Ignore the tides.'
}

test_a_changed_setting_diverges_and_the_recording_moves_with_its_folder() {
    mkdir project
    cd project
    record_ferry
    cd ..
    mv project moved
    expect_status 0 assay run --profile "$HASTY" moved/regressions/run
    echo '{"instructions": ["Be brief."], /* a comment */}' >moved/gateway.config.jsonc
    expect_status 1 assay run --profile "$HASTY" moved/regressions/run
    expect_text '+   Be brief.'
}

# diverges SED-SCRIPT TITLE TEXT: as if the gateway had done otherwise when it was recorded.
diverges() {
    sed "$1" original >regressions/run/step-1/expected.txt
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text "step 1, $2"
    expect_text "$3"
}

test_a_tool_a_message_a_frame_or_a_count_that_differs_is_a_divergence() {
    record_ferry
    cp regressions/run/step-1/expected.txt original
    diverges 's/^tool call_echo_say/tool call_echo_shout/' 'LLM request 1' '- tool call_echo_shout'
    diverges 's/text: "tides"/text: "ebb"/' 'message to echo' 'text: "ebb"'
    diverges 's/state: "completed"/state: "failed"/' 'frames of a call' '+   state: "completed"'
    diverges 's/High tide is at noon/Low tide/' 'answer' '-   Low tide.'
    diverges 's/^=== LLM request 3/=== other/' 'LLM request 3' 'not in the recording'
    diverges 's/^=== answer/=== message to echo\nmethod x\n&/' 'message to echo' 'did not come'
}

test_parallel_calls_replay_in_any_order() {
    start_agent echo
    start_recorder <<'YAML'
- [{call: call_echo_say, with: {input: one}}, {call: call_echo_say, with: {input: two}}]
- Both said.
YAML
    plan "{question: \"Say both\", agents: [$ECHO]}"
    finish
    expect_status 0 assay run --profile "$HASTY" regressions/run --repeat 5

    # The other order, for certain.
    expected=regressions/run/step-1/expected.txt
    sed -i '/^=== message to/,/^=== other/{s/"one"/"1"/;s/"two"/"one"/;s/"1"/"two"/}' "$expected"
    [ "$(grep -m 1 -E 'text: "(one|two)"' "$expected" | tr -d ' ')" = 'text:"two"' ]
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_an_address_of_the_recorded_run_is_still_masked_on_replay() {
    start_agent echo
    start_recorder <<'YAML'
- Hello.
YAML
    plan "{question: \"Hi\", agents: [$ECHO]}"
    finish
    traffic=regressions/run/step-1/traffic
    address=$(jq -r '.source.aliases | to_entries[] | select(.value == "<echo>").key' \
        $traffic/manifest.json)
    sed -i "s/question: \"Hi\"/question: \"$address\"/" regressions/run/scenario.yaml
    sed -i 's/^  Hi$/  <echo>/' regressions/run/step-1/expected.txt
    expect_text "$address" regressions/run/scenario.yaml
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_no_credential_is_written_even_if_the_llm_spells_it_out() {
    export SHOP_TOKEN=variable-token-7714
    echo '{"gateway": {"agents": {"allowedEnvVars": ["SHOP_TOKEN"]}}}' >gateway.config.json
    start_agent echo
    start_recorder <<'YAML'
- {call: call_echo_say, with: {input: hello}}
- {text: [It is agent-, token, -3392.]}
- {call: call_echo_say, with: {input: again}}
- Done.
YAML
    plan "{question: \"Hi\", agents: [$ECHO + {auth: {type: \"bearer\", token: \"agent-token-3392\"}}]}"
    plan "{question: \"Hi\", agents: [$ECHO + {auth: {type: \"bearer_env\", envVar: \"SHOP_TOKEN\"}}]}"
    expect_text 'echo: again' stream
    finish
    if grep -rE 'client-token|provider-key|agent-token|variable-token|-3392\.' regressions; then
        fail "a credential was written"
    fi
    expect_text 'It is [redacted].' regressions/run/step-1/expected.txt
    unset SHOP_TOKEN
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_a_paid_resume_replays_without_its_payment() {
    start_agent payment --form a2a-x402
    start_recorder <<'YAML'
- {call: call_shop_report, with: {input: Q3}}
- Please pay.
- {call: call_shop_report, with: {input: Q3}}
- That is settled.
YAML
    # shellcheck disable=SC2016 # for jq
    shop='agents: [{name: "shop", endpoint: $agent, skills: [{id: "report"}]}]'
    plan "{question: \"Get the report\", $shop}"
    ticket=$(sed -n 's/^data: //p' stream | jq -c '.resume // empty')
    payment='{x402Version: 1, scheme: "exact", payload: {signature: "0xfeedc0de1234"}}'
    plan "{question: \"Paid\", $shop, resume: {shop: {from: $ticket, payment: $payment}}}"
    finish
    expect_text 'x402.payment.payload: "[redacted]"' regressions/run/step-2/expected.txt
    if grep -r feedc0de regressions; then fail "the payment was written"; fi
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_failures_and_repeats_replay_as_they_happened() {
    start_agent echo
    kill "$PID"
    wait "$PID"
    peers=
    start_recorder <<'YAML'
- {call: call_echo_say, with: {input: anyone}}
- Nobody is there.
- {status: 400}
YAML
    plan "{question: \"Call\", agents: [$ECHO]}"
    plan "{question: \"Call\", agents: [$ECHO]}"
    expect_text 'event: duplicate' stream
    plan '{question: ""}'
    plan '{question: "Fail"}'
    expect_text 'event: error' stream
    finish
    expect_text 'plan 3 is left out: it was answered with HTTP 400' record.log
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_a_plan_that_is_interrupted_is_left_out_and_a_second_is_refused() {
    start_recorder <<'YAML'
- Whole.
- {text: Half an, then: hang}
YAML
    plan '{question: "One"}'
    curl -sN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d '{"question":"Two"}' >open &
    wait_until grep -q 'Half' open
    plan '{question: "Three"}'
    expect_text 'one at a time' stream
    finish
    expect_text 'plan 2 is left out' record.log
    expect_status 0 assay run --profile "$HASTY" regressions/run
}

test_a_working_folder_has_limits_and_keeps_its_keys_and_addresses_to_itself() {
    record_ferry
    echo '{"provider": {"openrouter": {"baseURL": "http://127.0.0.1:1/v1", "apiKey": "real"}},
        "gateway": {"auth": {"tokens": ["real"]}}}' >gateway.config.json
    echo 'OPENROUTER_FALLBACK_MODELS=a/b' >.env
    deep=recipes/1/2/3/4/5/6/7/8/9/10/11/12/13/14/15/16
    mkdir -p $deep
    expect_status 0 assay run --profile "$HASTY" regressions/run
    mkdir $deep/17
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text 'more than 16 folders deep'
    rm -r recipes/1
    truncate -s 64M recipes/big
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text 'the sources are over 67108864 bytes'
    rm recipes/big
    seq -f recipes/%g.txt 10000 | xargs touch
    expect_status 1 assay run --profile "$HASTY" regressions/run
    expect_text 'the sources are over 10000 files'
}

test_mistakes_are_named_before_anything_is_recorded() {
    start_server llm.log assay mock llm --say Hello
    mkdir used
    touch used/notes
    expect_status 2 assay record --llm "$URL" --out used
    expect_text 'used has files that are not part of a recording'
    expect_status 2 assay record --llm "$URL" --out new --workdir missing
    expect_text 'the working folder missing is not there'
    expect_status 2 assay record --gateway-cmd true --out new
    expect_text 'give --llm'
    expect_status 3 assay record --llm "$URL" --out new --gateway-cmd 'echo no such thing; exit 4'
    expect_text 'no such thing'
    echo '{"a": }' >gateway.config.json
    expect_status 2 assay record --llm "$URL" --out new
    expect_text 'gateway.config.json:1:'
    [ ! -e new ]
}

run_tests
