#!/bin/sh
# `assay mock`: each mock on its own.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

UUID=11111111-1111-4111-8111-111111111111

# ask [CURL-OPTION...]: one request to the LLM, with the reply in `out`.
ask() {
    curl -sS "$URL/chat/completions" "$@" >out \
        -d '{"model": "m", "messages": [{"role": "user", "content": "Hi"}]}'
}

# send TEXT [CURL-OPTION...]: a message to the task UUID, with the reply in `out`.
send() {
    text=$1
    shift
    jq -n --arg id "$UUID" --arg text "$text" '{jsonrpc: "2.0", $id, method: "message/send",
        params: {configuration: {acceptedOutputModes: []}, message: {kind: "message", role: "user",
            messageId: $id, contextId: $id, taskId: $id, parts: [{kind: "text", $text}]}}}' |
        curl -sS "$URL" -d @- "$@" >out
}

# expect_http STATUS CURL-ARGUMENT...: with the reply in `out`.
expect_http() {
    wanted=$1
    shift
    got=$(curl -sS -o out -w '%{http_code}' "$@")
    [ "$got" = "$wanted" ] || fail "$* gave $got, not $wanted: $(cat out)"
}

# expect_json FILTER [FILE]
expect_json() {
    jq -es "length > 0 and (.[-1] | $1)" "${2:-out}" >/dev/null ||
        fail "$1 is not true of: $(cat "${2:-out}")"
}

test_an_agent_says_which_dialect_it_speaks_and_how_to_get_another() {
    advice="speaks Bindu's variant of A2A. For another dialect, start it with --dialect 0.3"
    start_server log assay mock echo
    send hi
    expect_text "$advice" log
    expect_no_text 'a client may have expected' log
    expect_http 404 "$URL/.well-known/agent-card.json"
    expect_text "$advice"
    expect_http 400 "$URL" -d '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage"}'
    expect_text "$advice"
    [ "$(grep -c "a client may have expected.*$advice" log)" = 1 ] || fail "$(cat log)"

    start_server log assay mock echo --dialect 1.0
    send hi
    expect_text 'speaks A2A 1.0. For another dialect, start it with --dialect bindu'
}

test_the_words_of_the_official_suites_need_their_option() {
    start_server log assay mock echo --dialect 0.3 --tck
    expect_http 200 "$URL/rest/v1/message:send" \
        -d '{"message": {"messageId": "m", "role": "ROLE_USER", "content": [{"text": "tck-task-failure"}]}}'
    expect_json '.task.status.state == "TASK_STATE_FAILED"'
    expect_status 2 assay mock echo --tck
    expect_text '--tck: this needs the dialect 1.0 or 0.3'
}

test_say_answers_every_request_with_the_text_as_it_is() {
    start_server log assay mock llm --port 0 --say 'a: "b" {c}'
    ask
    ask
    expect_json '.choices[0].message.content == "a: \"b\" {c}"'
}

test_a_script_is_used_in_order_and_then_says_that_it_ran_out() {
    echo 'replies: [{call: f, with: {a: 1}}, Done]' >script.yaml
    start_server log assay mock llm --script script.yaml
    ask
    expect_json '.choices[0].message.tool_calls[0].function == {name: "f", arguments: "{\"a\":1}"}'
    ask
    expect_text Done
    ask
    expect_text 'request 3 arrived, but the script ends at reply 2'
}

test_a_script_can_loop_and_a_key_can_be_required() {
    echo 'replies: [One, Two]' >script.yaml
    start_server log assay mock llm --script script.yaml --loop --api-key sesame
    ask
    expect_text invalid_api_key
    for reply in One Two One; do
        ask -H 'Authorization: Bearer sesame'
        expect_text "$reply"
    done
}

test_when_chooses_a_reply_and_a_misfit_names_the_nearest() {
    cat >script.yaml <<'END'
replies:
  - {when: {user: Bye, model: other}, text: Never}
  - {when: {model: {contains: big}}, text: Large}
  - {when: {user: Hi there}, text: Never}
  - {when: {api: responses, body: {contains: Hi}}, text: Again}
  - Once
END
    start_server log assay mock llm --script script.yaml --model big --delay-ms 1
    for reply in Again Again; do
        curl -sS "$URL/responses" -d '{"model": "m", "input": "Hi"}' >out
        expect_json ".output[0].content[0].text == \"$reply\""
    done
    ask
    expect_text Once
    ask
    expect_text 'The nearest, reply 3 at script.yaml:4:19, differs in user'
    expect_text 'The script has \"Hi there\", and the request \"Hi\"'
    curl -sS "$URL/models" >out
    expect_json '[.data[].id] == ["big"]'
    echo 'replies: [{when: {usr: a}}]' >script.yaml
    expect_status 2 assay mock llm --script script.yaml
    expect_text 'did you mean "user"?'
}

test_writes_are_cut_where_the_script_says() {
    echo 'replies: [{raw: [abcde, f], bytes_per_write: 2}]' >script.yaml
    start_server log assay mock llm --script script.yaml
    ask --raw
    [ "$(tr -s '\r\n' ' ' <out)" = '2 ab 2 cd 1 e 1 f 0 ' ] || fail "the chunks were: $(cat out)"
}

test_a_bad_script_is_refused_with_its_place() {
    printf 'replies:\n  - {txet: a}\n' >script.yaml
    expect_status 2 assay mock llm --script script.yaml
    expect_text 'script.yaml:2:6: unknown key "txet"; did you mean "text"?'
    printf 'replies:\n  - {wait_for: final}\n' >script.yaml
    expect_status 2 assay mock script script.yaml
    expect_text 'script.yaml:2:6: wait_for works only inside a scenario'
    echo 'replies: []' >script.yaml
    expect_status 2 assay mock llm --script script.yaml
    echo '{format: 2, replies: [a]}' >script.yaml
    expect_status 2 assay mock llm --script script.yaml
    expect_status 2 assay mock script missing.yaml
    expect_text missing.yaml
}

test_a_script_has_a_most_bytes() {
    { echo 'replies: [a]' && head -c $((16 * 1024 * 1024 - 13)) /dev/zero | tr '\0' '#'; } >big.yaml
    start_server log assay mock llm --script big.yaml
    echo >>big.yaml
    expect_status 2 assay mock llm --script big.yaml
    expect_text big.yaml
}

test_bad_usage_names_the_mistake() {
    expect_status 2 assay mock
    expect_status 2 assay mock ehco
    expect_text 'did you mean "echo"?'
    expect_status 2 assay mock llm
    expect_text 'either --say TEXT or --script FILE'
    expect_status 2 assay mock echo --dialect 2.0
    expect_text '--dialect: unknown value "2.0"'
    expect_status 2 assay mock payment --price free
    expect_text 'a price is'
    expect_status 2 assay mock replay
    expect_status 2 assay mock replay no-such-fixture
    expect_text no-such-fixture
    expect_status 0 assay mock --help
    expect_text payment
}

test_a_port_in_use_is_an_error() {
    start_server log assay mock echo
    expect_status 3 assay mock echo --port "${URL##*:}"
    expect_text "${URL##*:}"
}

test_either_signal_ends_a_mock_cleanly_with_its_open_request_journalled() {
    echo 'replies: [{text: Half, then: hang}]' >script.yaml
    for signal in INT TERM; do
        start_server log assay mock llm --script script.yaml --journal journal
        : >stream
        curl -sN "$URL/chat/completions" >stream \
            -d '{"model": "m", "stream": true, "messages": [{"role": "user", "content": ""}]}' &
        wait_until grep Half stream
        kill -s "$signal" "$PID"
        wait "$PID" || fail "SIG$signal gave exit code $?"
    done
    [ "$(grep -c Half journal)" = 2 ] || fail "the journal lacks an entry: $(cat journal)"
}

test_the_journal_holds_whole_requests_and_replies() {
    start_server log assay mock echo --name parrot --journal journal
    send 'Hé "there"'
    expect_json '.result.artifacts[0].parts[0].text == "echo: Hé \"there\""'
    wait_until grep -q parrot journal
    expect_json '.party == "parrot" and .kind == "message" and .reply.status == 200' journal
    expect_json '(.request.body | fromjson).params == .message.params' journal
    jq -j .reply.body journal | cmp - out

    printf '\377' | curl -sS "$URL" --data-binary @- >out
    wait_until grep -q refusal journal
    expect_json '.request.body_base64 == "/w==" and (.refusal | startswith("the body is not JSON: line 1"))' journal
}

test_a_journal_that_cannot_be_written_stops_the_mock() {
    expect_status 3 assay mock echo --journal no-folder/journal
    expect_text no-folder/journal
    start_server log assay mock echo --journal /dev/full
    send Hi || true
    expect_status 1 wait "$PID"
    expect_text '/dev/full cannot be written' log
}

test_a_scripted_agent_reads_its_replies_from_a_file() {
    echo 'replies: [{state: input-required, message: Which day?}, Booked]' >script.yaml
    start_server log assay mock script script.yaml --skill book
    curl -sS "$URL/.well-known/agent.json" >out
    expect_json '.skills[0].id == "book"'
    send 'A ferry'
    expect_json '.result.status.state == "input-required"'
    send Monday
    expect_json '.result.artifacts[0].parts[0].text == "Booked"'
}

test_the_payment_agent_takes_a_payment_built_from_its_terms() {
    start_server log assay mock payment --price '0.010 USDC' --result 'The goods'
    send Buy
    payment=$(jq -r --slurpfile signed "$ROOT/ci/tests/signed/payment.json" \
        '{x402Version: 2, accepted: .accepts[0], payload: $signed[0]} | @base64' out)
    send Buy -H 'X-PAYMENT: not base64'
    expect_text INVALID_PAYLOAD
    send Buy -H "X-PAYMENT: $payment"
    expect_text 'The goods'
    UUID=22222222-2222-4222-8222-222222222222
    send Buy -H "X-PAYMENT: $payment"
    expect_text DUPLICATE_NONCE
}

test_replay_serves_a_folder_byte_for_byte() {
    mkdir recording
    printf '{ "name" :\t"odd spacing", "id": "1" }' >recording/agent-card.json
    start_server log assay mock replay recording
    curl -sS "$URL/.well-known/agent.json" | cmp - recording/agent-card.json
}

test_an_agent_speaks_1_0_for_its_tenant() {
    start_server log assay mock echo --dialect 1.0 --tenant acme
    curl -sS "$URL/.well-known/agent-card.json" >out
    expect_json '.supportedInterfaces[0].tenant == "acme"'
    curl -sS "$URL" -H 'A2A-Version: 1.0' >out -d '{"jsonrpc": "2.0", "id": 1, "method": "SendMessage",
        "params": {"tenant": "acme",
            "message": {"messageId": "m", "role": "ROLE_USER", "parts": [{"text": "Hi"}]}}}'
    expect_json '.result.task.artifacts[0].parts[0].text == "echo: Hi"'
    expect_status 2 assay mock echo --tenant acme
    expect_text '--tenant: "tenant" needs'
}

test_an_agent_signs_and_may_have_no_card() {
    start_server log assay mock echo --signs true --card false
    send Hi
    expect_json '.result.artifacts[0].parts[0].metadata["did.message.signature"] | length > 80'
    expect_http 404 "$URL/.well-known/agent.json"
}

test_an_agent_demands_a_token_that_stays_text() {
    start_server log assay mock echo --demands-token 0123
    expect_http 401 "$URL" -d '{}' -H 'Authorization: Bearer 123'
    send Hi -H 'Authorization: Bearer 0123'
    expect_text 'echo: Hi'
    start_server log assay mock payment --demands-token true
    expect_http 401 "$URL" -d '{}'
    send Hi -H 'Authorization: Bearer any'
    expect_json '.accepts'
}

test_an_agent_demands_a_signature() {
    expect_status 2 assay mock echo --demands-signature
    expect_text '--demands-signature: "demands_signature" needs "caller_key"'
    expect_status 2 assay mock echo --demands-signature --caller-key abc
    expect_text '--caller-key: a key is 32 bytes'
    start_server log assay mock echo --demands-signature --caller-key "$(printf '1%.0s' $(seq 32))"
    expect_http 403 "$URL" -d '{}'
}

test_hydra_has_its_clients_and_its_faults_in_turn() {
    start_server log assay mock hydra --registered did:a=1,2=3 --registered b=4 --expires-in 20 \
        --faults token=503,ok --faults health=500
    form='grant_type=client_credentials&client_id=did:a&client_secret=1,2%3D'
    expect_http 503 "$URL/oauth2/token" -d "${form}3"
    expect_http 401 "$URL/oauth2/token" -d "${form}4"
    expect_http 200 "$URL/oauth2/token" -d "${form}3"
    expect_json '.access_token == "token-1" and .expires_in == 20'
    expect_http 200 "$URL/admin/clients/b"
    expect_http 500 "$URL/health/ready"
}

test_the_facilitator_says_what_it_supports() {
    start_server log assay mock facilitator --faults settle=502
    expect_http 200 "$URL/supported"
    expect_json '.kinds[0].scheme == "exact"'
    expect_http 502 "$URL/settle" -d '{}'
}

test_a_sink_journals_any_request() {
    start_server log assay mock sink --status 202 --journal journal
    expect_http 202 "$URL/any/path" --json '{"a": 1}'
    wait_until grep -q sink journal
    expect_json '.message.path == "/any/path" and .message.body == {a: 1}' journal
}

test_a_catalog_serves_its_file() {
    echo 'skills: [{name: refunds}]' >catalog.yaml
    start_server log assay mock catalog --file catalog.yaml --session false --faults skills=503,ok
    set -- "$URL/mcp" -H 'Accept: application/json, text/event-stream' --json \
        '{"jsonrpc": "2.0", "id": 2, "method": "resources/read", "params": {"uri": "skill://index.json"}}'
    expect_http 503 "$@"
    expect_http 200 "$@"
    expect_json '.result.contents[0].text | fromjson | .skills[0].url == "skill://refunds/SKILL.md"'
}

test_an_mcp_server_calls_the_tools_of_its_file() {
    printf '%s\n' 'tools: {forecast: {}}' 'results: {forecast: Sunny}' >tools.yaml
    start_server log assay mock mcp --file tools.yaml --session false
    expect_http 200 "$URL/mcp" -H 'Accept: */*' --json \
        '{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "forecast"}}'
    expect_json '.result.content[0].text == "Sunny"'
}

test_a_mistake_in_a_catalog_file_is_placed() {
    echo 'skils: []' >catalog.yaml
    expect_status 2 assay mock catalog --file catalog.yaml
    expect_text 'catalog.yaml:1:1: unknown key "skils"; did you mean "skills"?'
}

test_a_bad_option_of_a_service_is_named() {
    expect_status 2 assay mock hydra --registered me
    expect_text '--registered: expected NAME=VALUE'
    expect_status 2 assay mock hydra --faults tokn=503
    expect_text '--faults: unknown key "tokn"; did you mean "token"?'
    expect_status 2 assay mock facilitator --faults verify=ok,99
    expect_text '--faults: '
    expect_status 2 assay mock sink --status 500 --hang
    expect_text '--status: "status" cannot be used with "hang"'
}

test_tls_options_need_their_files() {
    expect_status 2 assay mock echo --tls-client-ca ca.pem
    expect_text 'both --tls-cert and --tls-key'
    expect_status 2 assay mock sink --tls-cert missing.pem --tls-key missing.key
    expect_text 'missing.pem: No such file'
}

run_tests
