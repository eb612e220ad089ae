#!/bin/sh
# `assay record` around a target of assay.yaml: each front and LLM API, its peers, and the replay.
# shellcheck disable=SC2016 # ${...} is Assay's, and $PORT the target's
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

KEY=real0key1Zq8Xw7Vu6Ts5Rp4

# record OPTION...: records with real keys in the environment, and then stops all that is live.
record() {
    expect_status 0 env OPENAI_API_KEY=$KEY ANTHROPIC_API_KEY=$KEY GEMINI_API_KEY=$KEY \
        assay record --listen 0 --llm "$LLM" --out regressions/a "$@"
    stop_servers
    ! grep -r $KEY regressions out || fail "the key was written"
}

# A command that is a shell script, given on the input.
program() {
    echo 'post() { curl -sS -H "Content-Type: application/json" "$@"; }' >app.sh
    cat >>app.sh
    printf '%s\n' 'target:' '  front: command' '  start: sh app.sh' "$@" >assay.yaml
}

CHAT='post "$OPENAI_BASE_URL/chat/completions" -H "Authorization: Bearer $OPENAI_API_KEY" -d @- |
    jq -r ".choices[0].message.content"'
ASK='jq -n "{model: \"m\", messages: [{role: \"user\", content: (\"Be brief. \" + env.A2A_TEXT)}]}"'

test_each_api_gets_the_real_key_only_while_recording() {
    program <<'END'
echo "$OPENAI_API_KEY $ANTHROPIC_API_KEY $GEMINI_API_KEY" >keys
case $A2A_TEXT in
chat) post "$OPENAI_BASE_URL/chat/completions" -H "Authorization: Bearer $OPENAI_API_KEY" \
    -d '{"model": "m", "messages": [{"role": "user", "content": "Be brief"}]}' ;;
responses) curl -sS "$OPENAI_BASE_URL/models" -H "Authorization: Bearer $OPENAI_API_KEY" >/dev/null
    post "$OPENAI_BASE_URL/responses" -H "Authorization: Bearer $OPENAI_API_KEY" \
    -d '{"model": "m", "input": "Be brief"}' ;;
anthropic) post "$ANTHROPIC_BASE_URL/v1/messages" -H "x-api-key: $ANTHROPIC_API_KEY" \
    -H 'anthropic-version: 2023-06-01' \
    -d '{"model": "m", "max_tokens": 9, "messages": [{"role": "user", "content": "Be brief"}]}' ;;
gemini) for way in "-H x-goog-api-key:$GEMINI_API_KEY" "--url-query key=$GEMINI_API_KEY"; do
    post "$GOOGLE_GEMINI_BASE_URL/v1beta/models/m:generateContent" $way \
        -d '{"contents": [{"parts": [{"text": "Be brief"}]}]}'; done ;;
esac | grep -o -m 1 Ahoy | head -n 1
END
    live_llm '[Ahoy]' --loop --api-key $KEY
    for api in chat responses anthropic gemini; do
        expect_status 0 env OPENAI_API_KEY=$KEY ANTHROPIC_API_KEY=$KEY GEMINI_API_KEY=$KEY \
            assay record --no-replay --llm "$LLM" --out regressions/$api --send $api
        expect_text Ahoy
        expect_text "$KEY $KEY $KEY" keys
    done
    stop_servers
    ! grep -r $KEY regressions || fail "the key was written"
    expect_status 0 env OPENAI_API_KEY=$KEY ANTHROPIC_API_KEY=$KEY GEMINI_API_KEY=$KEY assay run --profile "$HASTY"
    expect_text '4 passed'
    expect_no_text $KEY keys

    sed -i 's/Be brief/Be rude/' app.sh
    expect_status 1 assay run --profile "$HASTY"
    expect_text '1 change, in 4 recordings'
    expect_status 0 assay run --profile "$HASTY" --update
    expect_status 0 assay run --profile "$HASTY"
    sed -i 's/-H "x-api-key: $ANTHROPIC_API_KEY"//' app.sh
    expect_status 1 assay run --profile "$HASTY" regressions/anthropic
    expect_text '-   x-api-key: true'
}

test_a_key_in_a_dotenv_file_is_not_hidden_and_a_missing_one_is_made_up() {
    program <<'END'
echo "${OPENAI_API_KEY:-from the file} ${OPENAI_MODEL:-no model}" >keys
END
    live_llm '[Ahoy]'
    expect_status 0 env -i PATH="$PATH" OPENAI_MODEL=m \
        assay record --no-replay --llm "$LLM" --out a --send Hi
    expect_text 'never asked the LLM'
    expect_text 'assay-llm-key no model' keys
    echo "OPENAI_API_KEY=$KEY" >.env
    expect_status 0 env -i PATH="$PATH" assay record --no-replay --llm "$LLM" --out b --send Hi
    expect_text 'from the file' keys
}

test_a_secret_of_a_dotenv_file_is_removed_and_a_models_signature_is_not() {
    echo 'DB_PASSWORD="open-Sesame-71" # ours' >.env
    program <<END
[ -n "\${DB_PASSWORD:-}" ] || . ./.env
A2A_TEXT="Use \$DB_PASSWORD" && export A2A_TEXT
$ASK | post "\$OPENAI_BASE_URL/chat/completions" -d @-
END
    seal=$(openssl rand 300 | base64 -w 0)
    sealed="{\"thoughtSignature\": \"$seal\", \"signature\": \"$seal\", \"encrypted_content\": \"gAAAAAB$seal\"}"
    live_llm "[raw: '$sealed']"
    record --send Hi
    ! grep -r Sesame regressions || fail "the password was written"
    expect_text "$sealed" regressions/a/step-1/traffic/002-response.json
    expect_status 0 assay run --profile "$HASTY"
}

test_calls_to_a_service_that_overlapped_must_still_do_so() {
    program '  env: {MCP: "${services.weather.url}"}' \
        'services: {weather: {kind: mcp, session: false, tools: {a: {}, b: {}},' \
        '  results: {a: {text: A, delay_ms: 300}, b: {text: B, delay_ms: 300}}}}' <<'END'
call() { echo --next -H Content-Type:application/json -H Accept:application/json,text/event-stream "$MCP" \
    -d '{"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":"'$1'"}}'; }
curl -s --parallel --parallel-immediate -H Accept:text/event-stream "$MCP" $(call a) $(call b) >/dev/null 2>&1
END
    live_llm '[Ahoy]'
    record --send Hi
    expect_text 'overlap 1' regressions/a/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY"
    sed -i 's/--parallel --parallel-immediate//' app.sh
    expect_status 1 assay run --profile "$HASTY" --timeout-scale 0.2
    expect_text 'one waits until another has ended'
}

test_an_mcp_server_is_recorded_replayed_and_exported() {
    program '  env: {MCP: "${services.weather.url}"}' 'services: {weather: {kind: mcp}}' <<'END'
for city in Rome Oslo; do
    post "$MCP" -H 'Accept: application/json, text/event-stream' -d '{"jsonrpc": "2.0", "id": '$$',
        "method": "tools/call", "params": {"name": "forecast", "arguments": {"city": "'$city'"}}}' |
        jq -r "select(.id == $$) | \"$city: \" + .result.content[0].text"
done | sort
END
    echo '{tools: {forecast: {}}, results: {forecast: [Sunny, Snow]}}' >mcp.yaml
    start_server mcp.log assay mock mcp --file mcp.yaml --session false
    mcp=$URL
    live_llm '[Ahoy]'
    record --peer "weather=$mcp/mcp" --send Hi
    expect_text 'Oslo: Snow'
    expect_status 0 assay export regressions/a --out scenarios/a.yaml
    expect_text 'results: {forecast: ["Sunny", "Snow"]}' scenarios/a.yaml
    expect_status 0 assay run --profile "$HASTY" scenarios

    sed -i 's/Rome Oslo/Oslo Rome/' app.sh
    expect_status 0 assay run --profile "$HASTY" regressions
    sed -i 's/Oslo Rome/Rome/' app.sh
    expect_status 1 assay run --profile "$HASTY" regressions
    expect_text 'step 1, call to weather'
}

# The reference gateway, as a service with an API of its own, or as the file's gateway.
gateway() {
    mkdir -p agents
    printf '%s\n' --- 'name: planner' 'description: Plans' 'mode: primary' \
        'model: openrouter/assay/mock' --- 'Be brief.' >agents/planner.md
    echo 'replies: [It costs 5]' >shop.yaml
    start_server shop.log assay mock script shop.yaml --dialect 1.0
    shop=$URL
    live_llm '[{call: call_shop_say, with: {input: Price}}, Five, Bye]'
}

expect_a_changed_prompt_to_diverge() {
    expect_status 0 assay run --profile "$HASTY"
    sed -i 's/brief/rude/' agents/planner.md
    expect_status 1 assay run --profile "$HASTY" regressions
    expect_text '+   Be rude.'
}

test_a_service_is_recorded_with_its_agent_from_lines_of_input() {
    gateway
    cat >serve.sh <<'END'
echo "{\"provider\": {\"openrouter\": {\"baseURL\": \"$OPENAI_BASE_URL\"}}}" >config.json
GATEWAY_CONFIG=config.json GATEWAY_PORT=$PORT GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_API_KEY=t \
    OPENROUTER_API_KEY=$OPENAI_API_KEY exec assay-gateway
END
    printf '%s\n' 'target:' '  front: http' '  start: exec sh serve.sh' \
        '  send: {path: /plan, headers: {Authorization: Bearer t}, body: {question: "${text}",' \
        '    session_id: "${session}", agents: [{name: shop, endpoint: "${agents.shop.url}", skills: [id: say]}]}}' \
        '  answer: {event: text.delta, path: delta}' 'agents: {shop: {kind: script}}' >assay.yaml
    printf '\357\273\277Price of ${x}?\r\n\r\nThanks' | record --peer "shop=$shop"
    stop_servers
    expect_text 'wrote 2 messages'
    expect_text '- send: "Price of $${x}?"' regressions/a/scenario.yaml
    expect_text 'session_id: "<id-1.' regressions/a/step-2/expected.txt
    expect_status 0 assay export regressions/a --out scenarios/a.yaml
    expect_text 'It costs 5' scenarios/a.yaml
    expect_a_changed_prompt_to_diverge
}

test_the_gateway_of_the_file_is_recorded_from_its_own_client() {
    gateway
    echo 'target: {front: plan, start: touch "$ASSAY_FOLDER/started"; exec assay-gateway}' >assay.yaml
    start_server record.log env GATEWAY_API_KEY=t assay record --listen 0 --no-replay --llm "$LLM" --out regressions/a
    curl -sS "$URL/plan" -H 'Authorization: Bearer t' -d '{"question": "Price?",
        "agents": [{"name": "shop", "endpoint": "'"$shop"'", "skills": [{"id": "say"}]}]}' >out
    stop_servers
    expect_text 'wrote 1 plan' record.log
    [ -e started ]
    expect_a_changed_prompt_to_diverge
}

test_an_agent_is_recorded_through_a_pause_and_a_failure() {
    echo 'replies: [{state: input-required, message: When?}, chunks: [Boo, ked],
        {state: failed, message: No rooms}]' >replies.yaml
    echo 'target: {front: a2a, start: exec assay mock script replies.yaml --dialect 1.0 --port $PORT}' >assay.yaml
    live_llm '[Ahoy]'
    record --send Book --send Today --send Again
    expect_text 'the task ended as failed: No rooms'
    expect_status 0 assay export regressions/a --out scenarios/a.yaml
    sed -i 's/Boo, ked/B, ooked/' replies.yaml
    expect_status 0 assay run --profile "$HASTY" --isolate
    sed -i 's/state: input-required, message: When?/text: When?/' replies.yaml
    expect_status 1 assay run --profile "$HASTY" regressions
    expect_text '-   state: "input-required"'
    expect_no_text 'never asked'
}

test_what_a_program_makes_up_is_no_change_but_its_sameness_is() {
    program <<END
id=\$(tr -d - </proc/sys/kernel/random/uuid)
A2A_TEXT="\$ASSAY_SESSION \$ASSAY_SCRATCH \$(date -u +%FT%TZ) run_\$id" && export A2A_TEXT
$ASK | $CHAT
echo "\$id"
END
    live_llm '[Ahoy]'
    record --send Hi
    expect_text 'Be brief. <id-1.1> <scratch> <now> run_<id-1.2>' regressions/a/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY"
    sed -i 's/^echo "$id"/echo "$ASSAY_SESSION"/' app.sh
    expect_status 1 assay run --profile "$HASTY"
    expect_text '+   <id-1.1>'
}

test_a_copy_is_bisected_only_with_its_own_kind_of_target() {
    mkdir app
    (cd app && echo "$ASK | $CHAT" | program)
    live_llm '[Ahoy]'
    record --send Hi --target app/assay.yaml
    expect_text 'replay: assay run regressions/a --target app/assay.yaml'
    expect_status 128 assay run regressions/a --bisect
    expect_text 'recorded with the front command'
    mv app moved
    cd moved
    expect_status 0 assay run --profile "$HASTY" ../regressions/a --bisect
    echo 'exit 3' >>app.sh
    expect_status 1 assay run --profile "$HASTY" ../regressions/a --bisect
    expect_text '+ exit: 3'
    echo 'exit 4' >app.sh
    expect_status 1 assay run --profile "$HASTY" ../regressions/a
    expect_text 'never asked the mock LLM'
}

test_an_announced_message_survives_a_kill() {
    echo "$ASK | $CHAT" | program
    live_llm '[Ahoy]'
    mkfifo typed
    assay record --llm "$LLM" --out a <typed >log 2>&1 &
    recorder=$!
    servers="$servers $recorder"
    exec 3>typed
    echo Hi >&3
    wait_until grep -q 'recorded message 1' log
    kill -KILL $recorder
    expect_status 0 assay run --profile "$HASTY" a.unfinished
}

test_a_second_providers_key_does_not_reach_the_first() {
    program <<END
$ASK | $CHAT
post "\$ANTHROPIC_BASE_URL/v1/messages" -H "x-api-key: \$ANTHROPIC_API_KEY" -d '{}'
END
    live_llm '[Ahoy]' --journal journal
    expect_status 1 assay record --llm "$LLM" --out a --send Hi
    expect_text 'its key may be for another provider'
    expect_no_text /messages journal
}

test_mistakes_are_named_and_nothing_is_written() {
    live_llm '[Ahoy]'
    set -- assay record --llm "$LLM" --out a
    echo true | program 'agents: {shop: {kind: script}}'
    expect_status 2 assay record --out a
    expect_text 'give --llm'
    expect_status 2 "$@" --peer "ship=$LLM"
    expect_text 'has no agent or service "ship"'
    expect_status 2 "$@" --peer shop
    expect_text '--peer takes NAME=URL'
    expect_status 2 "$@" --send ' '
    expect_text 'a message cannot be empty'
    printf '\n\377\n' | expect_status 2 "$@"
    expect_text 'line 2: a message must be UTF-8 text'
    expect_text 'shop is played by its mock in assay.yaml'
    echo 'target: {front: a2a, start: echo No such module; exit 1}' >assay.yaml
    expect_status 3 "$@" --send Hi
    expect_text 'No such module'
    [ ! -e a ]
}

run_tests
