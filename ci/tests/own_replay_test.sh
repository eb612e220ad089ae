#!/bin/sh
# A new recording passes its own replay, or else the recorder says that it does not.
# shellcheck disable=SC2016 # for the target's shell, and for jq
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export GATEWAY_API_KEY=client-token-5521

# live_agent REPLIES [OPTION...]
live_agent() {
    echo "replies: $1" >agent.yaml
    shift
    start_server agent.log assay mock script agent.yaml "$@"
    AGENT=$URL
}

start_recorder() {
    start_server record.log assay record --llm "$LLM" --out run --listen 0 "$@"
    RECORDER=$PID
}

# plan JQ-OBJECT, in which $shop is the agent.
plan() {
    jq -nc --arg url "${AGENT:-}" '{name: "shop", endpoint: $url, skills: [{id: "say"}]} as $shop |'"$1" |
        curl -sSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d @- >stream
}

finish() {
    kill "$RECORDER"
    wait "$RECORDER" || fail "$(cat record.log)"
    expect_text 'The recording passes' record.log
}

# A command that is a shell script, given on the input. It has post PATH JSON and ask TEXT.
program() {
    cat - >body
    cat - body >app.sh <<'END'
post() { curl -sS "$OPENAI_BASE_URL$1" -H 'Content-Type: application/json' -d "$2"; }
ask() { post /chat/completions '{"model": "m", "messages": [{"role": "user", "content": "'"$1"'"}]}'; }
END
    echo 'target: {front: command, start: sh app.sh}' >assay.yaml
}

test_an_answer_that_lost_a_secret_is_still_signed_and_a_forged_one_is_still_not() {
    live_agent '[The password is hunter2-Zq8Xw7, Nothing secret]' --signs true
    shop=$AGENT
    live_agent '[The password is hunter2-Zq8Xw7]' --signs tampered
    live_llm '[{call: call_shop_say, with: {input: a}}, {call: call_shop_say, with: {input: b}},
        {call: call_forger_say, with: {input: c}}, Done]'
    start_recorder
    plan '{question: "Go", agents: [$shop + {endpoint: "'"$shop"'"}, $shop + {name: "forger"}] |
        map(. + {trust: {verifyDID: true}})}'
    finish
    expect_status 1 grep -r hunter2 run
    expect_text 'verified="yes"' run/step-1/expected.txt
    expect_text 'signatures do not match' run/step-1/expected.txt
}

test_a_poll_of_an_agent_that_was_never_polled_is_a_change() {
    live_llm '[Hi]'
    program <<'END'
rpc() { curl -sS "$SHOP" -H 'A2A-Version: 1.0' --json '{"jsonrpc": "2.0", "id": 1, "method": "'"$1"'", "params": '"$2"'}' >&2; }
rpc SendMessage '{"message": {"messageId": "m", "role": "ROLE_USER", "parts": [{"text": "Buy"}]}}'
ask Hi >&2
END
    echo '{target: {front: command, start: sh app.sh, env: {SHOP: "${agents.shop.url}"}},
        agents: {shop: {kind: echo}}}' >assay.yaml
    expect_status 0 assay record --llm "$LLM" --out run --listen 0 --send Go
    echo "rpc GetTask '{\"id\": \"t\"}'" >>app.sh
    expect_status 1 assay run run
    expect_text 'shop was polled'
}

test_a_plan_that_met_its_deadline_meets_it_again() {
    live_agent "[$(yes '{state: working},' | head -n 50 | tr -d '\n') Never]"
    live_llm '[{call: call_shop_say, with: {input: a}}]'
    start_recorder
    plan '{question: "Go", agents: [$shop], preferences: {timeout_ms: 1000}}'
    expect_text '"deadline"' stream
    finish
}

test_a_reply_that_was_given_up_on_is_held_back_for_as_long_as_it_takes() {
    program <<'END'
for question in silent halting; do
    curl -sN --max-time 0.4 "$OPENAI_BASE_URL/chat/completions" -o /dev/null --json \
        '{"model": "m", "stream": true, "messages": [{"role": "user", "content": "'$question'"}]}'
    echo "curl: $?"
done
END
    live_llm '[{text: Late, delay_ms: 60000}, {text: Half, then: hang}]'
    expect_status 0 assay record --llm "$LLM" --out run --send Hi --timeout-scale 0.05
    [ "$(grep -c 'curl: 28' run/step-1/expected.txt)" = 2 ]
}

test_what_the_llm_was_asked_on_the_side_is_replayed_and_compared() {
    program <<'END'
model=$(curl -sS "$OPENAI_BASE_URL/models" | jq -r '.data[0].id')
ask "$model $(post /embeddings '{"model": "e", "input": "ferry"}' | jq -c '.data[0].embedding')"
END
    mkdir provider
    start_server aside.log assay mock llm --say Hi
    start_server provider.log assay record "$URL" --out provider
    OPENAI_BASE_URL=$URL sh app.sh >/dev/null
    kill "$PID" && wait "$PID"
    echo '{"data": [{"id": "large"}]}' >provider/001-response.json
    echo '{"data": [{"embedding": [7, 8]}]}' >provider/002-response.json
    hash() { sha256sum <"provider/$1" | cut -c1-64; }
    jq --arg a "$(hash 001-response.json)" --arg b "$(hash 002-response.json)" \
        '.exchanges[0].response.body.sha256 = $a | .exchanges[1].response.body.sha256 = $b' \
        provider/manifest.json >manifest
    mv manifest provider/manifest.json
    (cd provider && sha256sum manifest.json >manifest.sha256)
    start_server live.log assay mock replay provider

    expect_status 0 assay record --llm "$URL" --out run --send Hi
    expect_text 'large [7,8]' run/step-1/expected.txt
    stop_servers
    expect_status 0 assay run run
    sed -i s/ferry/canal/ app.sh
    expect_status 1 assay run run
    expect_text 'request to llm: POST /embeddings'
}

test_a_request_that_the_provider_refused_is_refused_in_its_words_again() {
    program <<'END'
post /chat/completions '{"model": "m", "messages": []}'
END
    live_llm '[Hi]'
    expect_status 0 assay record --llm "$LLM" --out run --send Hi
    sed -i 's/"m"/"n"/' app.sh
    expect_status 1 assay run run --update
    expect_text 'a real provider would refuse this request'
}

test_a_key_in_the_address_of_a_peer_is_not_written() {
    echo true | program
    echo 'services: {weather: {kind: mcp}}' >>assay.yaml
    live_llm '[Hi]'
    expect_status 0 env MCP_TOKEN=hunter2-Zq8Xw7 assay record --llm "$LLM" --out run --send Hi \
        --peer "weather=$LLM/hunter2-Zq8Xw7/mcp"
    expect_status 1 grep -r hunter2 run
}

test_a_target_that_never_does_the_same_twice_is_told_of() {
    echo 'ask "I am process $$"' | program
    live_llm '[Hi]' --loop
    expect_status 1 assay record --llm "$LLM" --out run --send Hi
    expect_text 'I am process'
    expect_text 'run is written, but does not pass its own replay'
    expect_status 0 assay record --llm "$LLM" --out run --send Hi --replace --no-replay
}

test_what_a_command_leaves_running_is_recorded_as_a_run_will_see_it() {
    echo '(sleep 0.2 && ask "A title?") >/dev/null &' | program
    live_llm '[Greetings]' --loop
    expect_status 0 assay record --llm "$LLM" --out run --send Hi
    expect_status 0 assay run run
    expect_text 'A title?' run/step-1/expected.txt
}

# The reference gateway, beside a script that asks the LLM once more after each plan, if told to.
test_a_request_after_the_last_reply_is_recorded_and_a_new_one_fails() {
    cat >gateway.sh <<END
url=\$(jq -r .provider.openrouter.baseURL "\$GATEWAY_CONFIG")
mkfifo log
while read -r line; do
    case \$line in *outcome*) for _ in \$(seq "\$(cat $PWD/afterthoughts)"); do
        sleep 0.2
        curl -s "\$url/chat/completions" -H "Authorization: Bearer \$OPENROUTER_API_KEY" \
            --json '{"model": "m", "messages": [{"role": "user", "content": "A title?"}]}'
    done ;; esac
done <log &
exec assay-gateway >log 2>&1
END
    echo 1 >afterthoughts
    live_llm '[Hello, Greetings]'
    start_recorder --gateway-cmd "exec sh $PWD/gateway.sh" --listen 1
    plan '{question: "Hi"}'
    finish
    expect_text 'A title?' run/step-1/expected.txt
    echo 2 >afterthoughts
    expect_status 1 assay run run --gateway-cmd "exec sh $PWD/gateway.sh"
    expect_text 'the LLM got another request'
}

run_tests
