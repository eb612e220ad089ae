#!/bin/sh
# `assay verify`, against mock agents.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

SEND='{"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message":
    {"kind": "message", "role": "user", "messageId": "m1", "parts": [{"kind": "text", "text": "hi"}]}}}'

# agent REPLIES [OPTION...]: a scripted 0.3 agent with a journal.
agent() {
    printf 'replies: %s\n' "$1" >script.yaml
    shift
    rm -f journal
    start_server agent.log assay mock script script.yaml --dialect 0.3 --journal journal "$@"
}

# Stands a recorder in front of the agent at URL, until `finish` writes the fixture `tape`.
record() {
    start_server record.log assay record "$URL" --out tape
}

finish() {
    kill "$PID"
    wait "$PID"
}

post() {
    body=$1
    shift
    curl -sS "$URL" -H 'Content-Type: application/json' -d "$body" "$@" >reply
}

poll() {
    post "$(jq -c '{jsonrpc, id: 2, method: "tasks/get", params: {id: .result.id}}' reply)"
}

answer() {
    post "$(jq -c --argjson send "$SEND" '.result.id as $task | $send
        | .params.message += {messageId: "m2", taskId: $task}' reply)"
}

record_message() {
    record
    post "$SEND"
    finish
}

test_an_unchanged_agent_has_no_drift_and_gets_fresh_ids() {
    agent '[{state: working}, {state: working}, Hello]'
    record
    curl -sS "${URL%/}/.well-known/agent-card.json" >card
    post "$SEND"
    poll
    poll
    finish
    agent '[{state: submitted, task: {id: other}}, Hello]'
    expect_status 0 assay verify tape "$URL"
    expect_text '4 passed, 0 failed, 0 skipped'
    wait_until grep -q '"poll"' journal
    jq -r .request.body journal >requests
    expect_text '"id":"other"' requests
    expect_no_text '"m1"' requests
}

test_drift_is_shown_by_path_and_reported() {
    agent '[Hello]'
    record
    curl -sS "${URL%/}/.well-known/agent-card.json" >card
    post "$SEND"
    finish
    agent '[Goodbye]' --skill shout
    expect_status 1 assay verify tape/ "$URL" --report json=r.json --report junit=r.xml
    expect_text '$.skills[0].id: was "say", is "shout"'
    expect_text '$.result.artifacts[0].parts[0].text: was "Hello", is "Goodbye"'
    jq -e '[.results[] | .id, .status] == ["tape/001", "failed", "tape/002", "failed"]' r.json >out
    expect_text Goodbye r.xml
    expect_status 0 assay verify tape "$URL" --ignore '$.skills' --ignore '$.result.artifacts[*].parts'
}

test_a_slower_task_is_followed_to_its_end_but_not_for_ever() {
    agent '[Hello]'
    record_message
    agent '[{state: submitted}, {state: working}, Hello]'
    expect_status 0 assay verify tape "$URL"
    agent '[{state: working}, {state: failed}]'
    expect_status 1 assay verify tape "$URL"
    expect_text '$.result.status.state: was "completed", is "failed"'
    agent '[{state: working}]'
    expect_status 1 assay verify tape "$URL" --timeout 1
    expect_text 'still running when --timeout ran out'
}

test_an_answer_that_was_acknowledged_with_the_old_status_is_no_drift() {
    paused='{state: input-required, task: {status: {timestamp: "2027-01-01T00:00:00Z"}}}'
    agent "[$paused, $paused]"
    record
    post "$SEND"
    answer
    finish
    agent "[$paused, Done]"
    expect_status 0 assay verify tape "$URL"
}

test_a_stream_is_compared_by_event() {
    stream='status: 200, headers: {Content-Type: text/event-stream}'
    agent "[{$stream, body: \"data: 1\\n\\ndata: [2]\\n\\n\"}]"
    record_message
    agent "[{$stream, body: \": ping\\n\\ndata: 1\\n\\ndata: [3]\\n\\n\"}]"
    expect_status 1 assay verify tape "$URL"
    expect_text '1 difference'
    expect_text '$[1][0]: was 2, is 3'
}

test_a_payment_is_never_sent() {
    start_server agent.log assay mock payment --form http-402 --journal journal
    expect_status 1 assay verify "$ROOT/fixtures/bindu-paywall" "$URL"
    expect_text 'a payment is never sent again'
    expect_text ' 2 skipped'

    agent '[Hello]'
    record
    post "$(echo "$SEND" | jq -c '.params.message.metadata["x402.payment.payload"] = {a: 1}')"
    finish
    expect_status 2 assay verify tape "$URL"
    expect_text 'a payment is never sent again'
    expect_text 'nothing was judged'
}

test_a_task_from_before_the_recording_is_skipped() {
    start_server agent.log assay mock replay "$ROOT/fixtures/bindu-errors"
    expect_status 0 assay verify "$ROOT/fixtures/bindu-errors" "$URL"
    expect_text 'its task began before the recording'
    expect_text '4 passed, 0 failed, 2 skipped'
}

test_credentials_reach_the_agent_and_nothing_else() {
    agent '[Hello]' --demands-token sesame
    record
    post "$SEND"
    post "$SEND" -H 'Authorization: Bearer sesame'
    finish
    agent '[Hello]' --demands-token sesame
    expect_status 1 assay verify tape "$URL"
    expect_text 'status: was 200, is 401'
    expect_status 0 env TOKEN=sesame assay verify tape "$URL" --bearer-env TOKEN
    expect_status 0 assay verify tape "$URL" --header 'Authorization: Bearer sesame'

    start_server elsewhere.log assay mock echo --journal elsewhere
    agent "[{status: 307, headers: {Location: '$URL'}, body: 'sesame moved'}]"
    expect_status 1 env TOKEN=sesame assay verify tape "$URL" --bearer-env TOKEN --report json=r.json
    expect_text '[redacted] moved'
    expect_no_text sesame
    expect_no_text sesame r.json
    [ ! -s elsewhere ] || fail 'the redirect was followed'
}

test_a_lost_reply_fails_and_a_missing_agent_exits_3() {
    agent '[Hello]'
    record_message
    agent '[{then: close}]'
    expect_status 1 assay verify tape "$URL"
    expect_text 'no whole reply'
    finish
    expect_status 3 assay verify tape "$URL" --report json=r.json
    expect_text 'cannot reach the agent' r.json
}

test_bad_usage_exits_2_and_quotes_no_secret() {
    agent '[Hello]'
    record_message
    expect_status 2 assay verify tape
    expect_status 2 assay verify missing "$URL"
    expect_status 2 assay verify tape "$URL" --ignore version
    expect_status 2 assay verify tape "$URL" --bearer-env ASSAY_TEST_UNSET
    expect_status 2 assay verify tape "$URL" --header sesame
    expect_no_text sesame
    expect_status 2 assay verify tape "http://me:sesame@${URL#http://}"
    expect_no_text sesame
}

run_tests
