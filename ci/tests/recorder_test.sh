#!/bin/sh
# Nothing goes around the recorder or the replay, and nothing that was recorded is lost.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export GATEWAY_API_KEY=client-token-5521 OPENROUTER_API_KEY=provider-key-8830
CARD=.well-known/agent-card.json

# stop PID CODE [SIGNAL]: signals a server, which must then exit with the code.
stop() {
    kill "-${3:-TERM}" "$1"
    expect_status "$2" wait "$1"
}

# send URL TEXT [CURL-OPTION...]
send() {
    url=$1
    body=$(jq -nc --arg text "$2" '{jsonrpc: "2.0", id: 1, method: "message/send", params:
        {message: {kind: "message", role: "user", messageId: "m", parts: [{kind: "text", $text}]}}}')
    shift 2
    curl -sS "$url" -H 'Content-Type: application/json' -d "$body" "$@"
}

# Sets AGENT and AGENT_PID.
start_agent() {
    start_server agent.log assay mock echo --dialect 0.3
    AGENT=$URL AGENT_PID=$PID
}

# serve BODY RESPONSE: an agent that answers GET /$CARD and GET /page so, given as jq's object.
serve() {
    mkdir made
    printf %s "$1" >made/body
    jq -n --arg card "/$CARD" --arg sha256 "$(sha256sum <made/body | cut -c1-64)" \
        '{source: {kind: "constructed"}, exchanges: [($card, "/page") | {request: {method: "GET",
            target: .}, response: ('"$2"' + {body: {file: "body", $sha256}})}]}' >made/manifest.json
    (cd made && sha256sum manifest.json >manifest.sha256)
    start_server made.log assay mock replay made --no-live-origin
}

start_gateway() {
    start_server llm.log assay mock llm --say Hello
    LLM=$URL
    start_server log assay record --listen 0 --no-replay --llm "$LLM" "$@"
}

plan() {
    curl -sSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d "$1" >stream
}

# Addresses

test_a_client_that_follows_the_card_is_recorded_and_replayed_with_the_agent_stopped() {
    start_agent
    start_server log assay record "$AGENT" --out f
    send "$(curl -sS "$URL/$CARD" | jq -r .url)" Order >live
    stop "$PID" 0
    stop "$AGENT_PID" 0
    expect_text "$AGENT" f/001-response.json
    expect_text 'echo: Order' f/002-response.json

    start_server log assay mock replay f
    curl -sS "$URL/$CARD" >card
    expect_no_text "$AGENT" card
    send "$(jq -r .url card)" Order | cmp - live
    start_server log assay mock replay f --no-live-origin
    curl -sS "$URL/$CARD" | cmp - f/001-response.json
}

test_an_interface_at_another_origin_is_recorded_too() {
    start_agent
    other=localhost:${AGENT##*:}
    serve "{\"url\":\"http:\\/\\/$other\\/\",\"additionalInterfaces\":[{\"url\":\"$other\"}]}" \
        '{status: 200, chunks: [20, '$((${#other} * 2 + 37))']}'
    start_server log assay record "$URL" --out f
    curl -sS "$URL/$CARD" >card
    expect_no_text "$other" card
    send "$(jq -r .url card)" Order >live
    expect_text 'echo: Order' live
    stop "$PID" 0
    stop "$AGENT_PID" 0

    start_server log assay mock replay f
    curl -sS "$URL/$CARD" >card
    [ "$(jq -r '.additionalInterfaces[0].url' card)" = "${URL#http://}" ]
    send "$(jq -r .url card)" Order | cmp - live
}

test_a_redirect_and_an_address_that_a_stream_splits_lead_back() {
    start_agent
    serve "see $AGENT/a" "{status: 307, chunks: [6, 9, $((${#AGENT} - 9))],
        headers: [\"Location: $AGENT/$CARD\", \"Content-Type: text/plain\"]}"
    start_server log assay record "$URL" --out f
    curl -sSi "$URL/page" >out
    expect_no_text "$AGENT"
    expect_text 'see http://127.0.0.1:'
    curl -sSL "$URL/page" | jq -e .skills >out
    stop "$PID" 0
    stop "$AGENT_PID" 0

    start_server log assay mock replay f
    [ "$(curl -sS "$URL/page")" = "see $URL/a" ]
    curl -sSL "$URL/page" | jq -e .skills >out
}

test_the_resource_of_an_offer_leads_back_and_the_agent_gets_its_own_in_the_payment() {
    offer() { send "$URL" Order -o /dev/null -w '%header{payment-required}'; }
    start_server agent.log assay mock payment --dialect 0.3 --journal journal
    agent=$URL
    start_server log assay record "$agent" --out f
    offer >terms
    base64 -d terms | jq -r .resource.url >out
    expect_text "$URL"
    send "$URL" Order -H "PAYMENT-SIGNATURE: $(base64 -d terms | jq -c '{resource}' | base64 -w0)" >out
    stop "$PID" 0
    wait_until grep -qi payment-signature journal
    jq -r '.request.headers["payment-signature"] // empty' journal | base64 -d >out
    expect_text "$agent"

    start_server log assay mock replay f
    offer | base64 -d | jq -r .resource.url >out
    expect_text "$URL"
}

test_a_token_that_holds_the_address_is_removed_as_the_agent_spelled_it() {
    start_agent
    token=$(printf '{"at": "%s", "n": "Zq8Xw7Kp2Lm9"}' "$AGENT" | base64 -w0)
    serve "Use $token" '{status: 307, headers: ["Location: '"$AGENT"'", "Content-Type: text/plain"]}'
    start_server log assay record "$URL" --out f
    given=$(curl -sS "$URL/page" | cut -c5-)
    [ "$given" != "$token" ]
    curl -sS "$URL/page" -H "Authorization: Bearer $given" >out
    stop "$PID" 0
    expect_status 1 grep -rF "$token" f
}

test_an_address_that_an_artifact_spreads_over_events_leads_back() {
    start_agent
    for text in 'At ht' tp://127.0 ".0.1:${AGENT##*:}" /a; do
        printf 'data: {"artifact": {"parts": [{"text": "%s"}]}}\n\n' "$text"
    done >events
    serve "$(cat events)" '{status: 307, chunks: [range('"$(($(wc -c <events) - 2))"') | 1],
        headers: ["Location: '"$AGENT"'", "Content-Type: text/event-stream"]}'
    joined() { curl -sS "$URL/page" | sed -n 's/^data: //p' | jq -j '.artifact.parts[0].text'; }
    start_server log assay record "$URL" --out f
    joined >out
    expect_text 'At http://127.0.0.1:'
    expect_no_text "$AGENT"
    stop "$PID" 0
    start_server log assay mock replay f
    [ "$(joined)" = "At $URL/a" ]
}

test_an_endpoint_with_a_path_replays_at_the_address_in_its_card() {
    start_agent
    start_server log assay record "$AGENT" --out f
    curl -sS "$URL/$CARD" >out
    send "$URL" Order >live
    stop "$PID" 0
    sed -i "s|$AGENT/*\"|$AGENT/a2a\"|g" f/001-response.json
    jq --arg sha256 "$(sha256sum <f/001-response.json | cut -c1-64)" \
        '.exchanges[0].response.body.sha256 = $sha256 | .source.url += "/a2a"' f/manifest.json >out
    mv out f/manifest.json
    (cd f && sha256sum manifest.json >manifest.sha256)

    start_server log assay mock replay f
    [ "$(curl -sS "$URL/$CARD" | jq -r .url)" = "$URL/a2a" ]
    send "$URL/a2a" Order | cmp - live
    send "$URL" Order | cmp - live
}

test_an_agent_that_tells_a_gateway_its_address_replays() {
    start_agent
    printf 'replies:\n- {call: call_echo_say, with: {input: "%s/file"}}\n- Done.\n' "$AGENT" >script
    start_server llm.log assay mock llm --script script
    start_server log assay record --listen 0 --no-replay --llm "$URL" --out run
    plan "{\"question\": \"Hi\", \"agents\": [{\"name\": \"echo\", \"endpoint\": \"$AGENT\",
        \"skills\": [{\"id\": \"say\"}]}]}"
    expect_no_text "echo: $AGENT" stream
    stop "$PID" 0
    stop "$AGENT_PID" 0
    expect_text 'echo: http://<echo>/file' run/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY" run
}

test_traffic_before_the_first_plan_joins_none() {
    # shellcheck disable=SC2016 # for the gateway's shell
    start_gateway --out run --gateway-cmd 'cp "$GATEWAY_CONFIG" '"$PWD"'/config; exec assay-gateway'
    curl -sS "$(jq -r .provider.openrouter.baseURL config)/chat/completions" \
        -d '{"model": "m", "messages": [{"role": "user", "content": "A stray"}]}' >out
    plan '{"question": "One"}'
    stop "$PID" 0
    expect_text '1 request to the LLM or an agent came while no plan ran' log
    expect_status 1 grep -r 'A stray' run
    expect_status 0 assay run --profile "$HASTY" run
}

# Losses

test_what_was_announced_survives_a_kill_without_a_secret_that_came_later() {
    start_agent
    start_server log assay record "$AGENT" --out f
    send "$URL" 'It is hush-4711-hush' >out
    wait_until grep 'recorded POST' log
    curl -sS "$URL/$CARD" -H 'X-API-Key: hush-4711-hush' >out
    wait_until grep 'recorded GET' log
    stop "$PID" 137 KILL
    expect_status 1 grep -r 4711-hush f.unfinished log
    start_server replay.log assay mock replay f.unfinished
    send "$URL" 'It is' >out
    expect_text 'echo: It is [redacted]'

    start_server log assay record "$AGENT" --out f
    send "$URL" Again >out
    wait_until grep 'saves to f.unfinished-2' log
    stop "$PID" 0
    [ "$(echo f f.* .f*)" = 'f f.unfinished .f*' ] || fail "$(ls -A)"
}

test_a_plan_that_was_announced_survives_a_kill() {
    start_gateway --out run
    plan '{"question": "Hi"}'
    wait_until grep 'recorded plan 1' log
    stop "$PID" 137 KILL
    expect_status 1 grep -r 'client-token\|provider-key' run.unfinished
    expect_status 0 assay run --profile "$HASTY" run.unfinished
}

test_a_recording_whose_place_has_gone_is_kept_elsewhere() {
    mkdir tmp
    start_agent
    start_server log env TMPDIR="$PWD/tmp" assay record "$AGENT" --out disk/f
    rmdir disk
    touch disk
    send "$URL" First >out
    wait_until grep 'recorded POST' log
    send "$URL" Second >live
    stop "$PID" 1
    expect_text "Assay saves to $(echo "$PWD"/tmp/*)" log
    start_server log assay mock replay tmp/*
    send "$URL" Second | cmp - live
}

test_nothing_is_announced_while_it_cannot_be_written() {
    start_agent
    start_server log env TMPDIR="$PWD/disk" assay record "$AGENT" --out disk/f
    rmdir disk
    touch disk
    send "$URL" First >out
    wait_until grep 'only in memory' log
    expect_no_text 'recorded POST' log
    rm disk
    mkdir disk
    stop "$PID" 0
    expect_text 'echo: First' disk/f/001-response.json
}

test_an_earlier_fixture_is_replaced_only_on_request_and_only_at_the_end() {
    start_agent
    cp -R "$ROOT/fixtures/bindu-completed" f
    expect_status 2 assay record "$AGENT" --out f
    expect_text 'give --replace'
    start_server log assay record "$AGENT" --out f --replace
    send "$URL" New >out
    wait_until grep 'recorded POST' log
    diff -r "$ROOT/fixtures/bindu-completed" f
    stop "$PID" 0
    expect_text 'echo: New' f/001-response.json
}

test_a_fixture_that_appears_meanwhile_is_not_replaced() {
    start_agent
    start_server log assay record "$AGENT" --out f
    send "$URL" New >out
    cp -R "$ROOT/fixtures/bindu-completed" f
    stop "$PID" 1
    diff -r "$ROOT/fixtures/bindu-completed" f
    expect_text 'echo: New' f.unfinished/001-response.json
}

test_an_earlier_run_is_replaced_only_on_request() {
    start_gateway --out run
    plan '{"question": "Old"}'
    stop "$PID" 0
    expect_status 2 assay record --llm "$LLM" --out run
    expect_text 'give --replace'
    touch run/notes
    expect_status 2 assay record --llm "$LLM" --out run --replace
    rm run/notes
    start_gateway --out run/ --replace
    plan '{"question": "New"}'
    stop "$PID" 0
    expect_text New run/scenario.yaml
    expect_status 0 assay run --profile "$HASTY" run
}

run_tests
