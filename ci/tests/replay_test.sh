#!/bin/sh
# `assay mock replay`, `assay record`, and the bundled fixtures.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

COMPLETED=$ROOT/fixtures/bindu-completed

# send URL TEXT [CURL-OPTION...]: a message in Bindu's dialect, with a fixed JSON-RPC id.
ID=00000000-0000-4000-8000-000000000001
send() {
    url=$1
    body=$(jq -nc --arg id "$ID" --arg text "$2" '{jsonrpc: "2.0", $id, method: "message/send",
        params: {configuration: {acceptedOutputModes: ["text/plain"]},
            message: {kind: "message", role: "user", messageId: $id, taskId: $id, contextId: $id,
                parts: [{kind: "text", $text}]}}}')
    shift 2
    curl -sS "$url" -H 'Content-Type: application/json' -d "$body" "$@"
}

# stop PID CODE [SIGNAL]: signals a server, which must then exit with the code.
stop() {
    kill "-${3:-TERM}" "$1"
    expect_status "$2" wait "$1"
}

seal() {
    (cd "$1" && sha256sum manifest.json >manifest.sha256)
}

test_replay_serves_the_recorded_bytes_status_and_headers() {
    start_server log assay mock replay bindu-paywall --no-live-origin
    curl -sS "$URL/.well-known/agent.json" | cmp - "$ROOT/fixtures/bindu-paywall/001-response.json"
    send "$URL" hello -D head | cmp - "$ROOT/fixtures/bindu-paywall/002-response.json"
    expect_text 'HTTP/1.1 402' head
    expect_text 'server: uvicorn' head
    [ "$(grep -ci '^date:' head)" = 1 ]
}

test_an_unrecorded_request_is_told_what_was_recorded() {
    start_server log assay mock replay "$COMPLETED"
    curl -sS -i "$URL" -d '{"id":7,"method":"tasks/cancel"}' >out
    expect_text 'HTTP/1.1 404'
    expect_text '"id":7'
    expect_text 'no recording of POST / tasks/cancel; it has GET /.well-known/agent.json'
}

test_the_live_id_and_origin_are_all_that_changes() {
    start_server log assay mock replay "$COMPLETED" --live-id
    origin=$(jq -r .url "$COMPLETED/001-response.json")
    sed "s|$origin|$URL|g" "$COMPLETED/001-response.json" >card
    curl -sS "$URL/.well-known/agent.json" | cmp - card
    id=$(jq -r .id "$COMPLETED/004-response.json")
    sed "s|$id|$ID|" "$COMPLETED/004-response.json" >reply
    send "$URL" hello | cmp - reply
}

test_chunk_boundaries_and_a_cut_survive_replay_and_recording() {
    mkdir made
    printf 'abcdef' >made/body
    jq -n --arg sha256 "$(sha256sum <made/body | cut -c1-64)" '{source: {kind: "constructed"},
        exchanges: [{request: {method: "GET", target: "/"},
            response: {status: 200, body: {file: "body", $sha256}, chunks: [1, 3, 2], cut: true}}]}' \
        >made/manifest.json
    seal made
    start_server agent.log assay mock replay made
    start_server log assay record "$URL" --out again
    expect_status 18 curl -s --raw "$URL"
    printf '1\r\na\r\n3\r\nbcd\r\n2\r\nef\r\n' | cmp - out
    stop "$PID" 0
    jq -e '.exchanges[0].response | .chunks == [1, 3, 2] and .cut' again/manifest.json >out
}

# fixture_of BYTES RESPONSES: makes "big", with one body of that size for each of jq's RESPONSES.
fixture_of() {
    mkdir -p big
    head -c "$1" /dev/zero >big/body
    jq -nc --arg sha256 "$(sha256sum <big/body | cut -c1-64)" '{file: "body", $sha256} as $body |
        {source: {kind: "constructed"}, exchanges: [('"$2"') |
            {request: {method: "GET", target: "/"}, response: (. + {status: 200, $body})}]}' \
        >big/manifest.json
    seal big
}

test_chunks_and_total_size_are_limited() {
    fixture_of 1000000 '{chunks: [range(1000000) | 1]}'
    start_server log assay mock replay big
    stop "$PID" 0
    fixture_of 1000001 '{chunks: [range(1000001) | 1]}'
    expect_status 3 assay mock replay big
    expect_text 'limit of 1000000 chunks'

    fixture_of 1048576 'range(256) | {}'
    start_server log assay mock replay big
    stop "$PID" 0
    fixture_of 1048576 'range(257) | {}'
    expect_status 3 assay mock replay big
    expect_text 'limit of 268435456 bytes'
}

test_a_manifest_is_limited() {
    fixture_of 1 '{}'
    head -c $((67108864 - $(wc -c <big/manifest.json))) /dev/zero | tr '\0' ' ' >padding
    cat padding >>big/manifest.json
    seal big
    start_server log assay mock replay big
    stop "$PID" 0
    echo >>big/manifest.json
    expect_status 3 assay mock replay big
    expect_text 'manifest.json: larger than the limit'
}

test_one_changed_byte_fails_the_run_and_names_the_file() {
    cp "$ROOT/scenarios/replay/completed.yaml" .
    for file in 005-response.json 004-request.json manifest.json manifest.sha256; do
        rm -rf bindu-completed
        cp -R "$COMPLETED" .
        printf '~' | dd of="bindu-completed/$file" bs=1 seek=20 conv=notrunc 2>out
        expect_status 2 assay run completed.yaml
        expect_text "bindu-completed/$file"
    done
}

test_a_recording_replays_what_the_client_saw() {
    start_server agent.log assay mock echo
    start_server log assay record "$URL" --out new/echo --note 'for a test'
    curl -sS "$URL/.well-known/agent.json" >card
    send "$URL" 'café' >reply
    expect_text 'echo: café' reply
    [ ! -e new/echo ]
    stop "$PID" 0 INT
    jq -e '.source | .kind == "recorded" and .name == "echo" and .version and .note == "for a test"' \
        new/echo/manifest.json >out

    recorder=$URL
    start_server replay.log assay mock replay new/echo
    curl -sS "$URL/.well-known/agent.json" | sed "s|$URL|$recorder|g" | cmp - card
    send "$URL" 'café' | cmp - reply
}

test_secrets_reach_the_agent_and_not_the_disk() {
    start_server agent.log assay mock echo --journal journal
    start_server log assay record "$URL" --out fixture --redact X-Badge
    send "$URL/?api_key=hush-query" 'my token is hush-bearer' -H 'Authorization: Bearer hush-bearer' \
        -H 'X-PAYMENT: hush-payment' -H 'X-Badge: hush-badge' >out
    expect_text 'echo: my token is hush-bearer'
    stop "$PID" 0
    wait_until grep hush-payment journal
    expect_status 1 grep -r hush- fixture log
    expect_text 'echo: my token is [redacted]' fixture/001-response.json
    start_server replay.log assay mock replay fixture
}

test_recording_refuses_a_folder_of_other_things() {
    start_server agent.log assay mock echo
    mkdir mine
    echo keep >mine/notes.txt
    expect_status 2 assay record "$URL" --out mine
    expect_text 'mine is not just a fixture, so it is left alone'
    [ "$(ls -A mine)" = notes.txt ]
}

test_recording_refuses_bad_usage() {
    start_server agent.log assay mock echo
    address=${URL#http://}
    expect_status 2 assay record --out f
    expect_status 2 assay record "$URL"
    expect_status 2 assay record "$address" --out f
    expect_status 2 assay record "http://me:hush@$address" --out f
    expect_no_text hush
}

test_a_recording_of_nothing_writes_nothing() {
    start_server agent.log assay mock echo
    agent=$URL agent_pid=$PID
    start_server log assay record "$agent" --out f
    stop "$PID" 2

    start_server log assay record "$agent" --out f
    stop "$agent_pid" 0
    send "$URL" hello -i >out
    expect_text 'HTTP/1.1 502'
    stop "$PID" 3
    [ ! -e f ]
}

test_a_bare_folder_passes_the_dry_run_check() {
    mkdir bare
    cp "$COMPLETED/001-response.json" bare/agent-card.json
    cp "$COMPLETED/004-response.json" bare/submit-response.json
    jq .result "$COMPLETED/005-response.json" >task
    cp task bare/final-task.json
    expect_status 0 "$ROOT/ci/tests/check-dryrun" bare
    jq '.status.state = "failed"' task >bare/final-task.json
    expect_status 1 "$ROOT/ci/tests/check-dryrun" bare
}

test_every_bundled_fixture_has_both_its_scenarios() {
    for folder in "$ROOT"/fixtures/*/; do
        scenarios=$(grep -l "fixture: $(basename "$folder")," "$ROOT"/scenarios/replay/*.yaml)
        # A portable one requires nothing, or only the dialect that its agent speaks.
        echo "$scenarios" | xargs grep -LP '^requires:(?! \[a2a-[0-9.]+\]$)' | grep -q . ||
            fail "$folder: no portable one"
        echo "$scenarios" | xargs grep -q 'transcript:' || fail "$folder: no transcript"
    done
}

run_tests
