#!/bin/sh
# gRPC from the command line: TLS, credentials, findings, the a2a front and the recorder.
# shellcheck disable=SC2016 # $PORT is the target's
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=ci/tests/certificates.sh
. "$ROOT/ci/tests/certificates.sh"

# agent OPTION...: an agent with gRPC alone.
agent() {
    start_server agent.log assay mock echo --dialect 1.0 --binding grpc "$@"
}

# address [CURL-OPTION...]: the one on the card.
address() {
    curl -sS "$@" "$URL/.well-known/agent-card.json" | jq -r '.supportedInterfaces[0].url'
}

target() {
    printf 'target:\n  front: a2a\n  start: |\n    %s\n' "$1" >assay.yaml
}

test_tls_follows_the_card_and_a_client_certificate_goes_only_where_it_is_told() {
    issue agent
    issue client
    agent --tls-cert agent.pem --tls-key agent.key --tls-client-ca ca.pem
    at=$(address --cacert ca.pem --cert client.pem --key client.key)
    set -- assay check "$URL" --only get.same-task --tls-ca ca.pem --tls-cert client.pem --tls-key client.key
    expect_status 3 "$@"
    expect_text 'only if you name it with --grpc-url'
    expect_status 0 "$@" --grpc-url "https://$at"
    expect_text "gRPC at https://$at"
    expect_text '1 passed'
    expect_status 3 "$@" --grpc-url "http://$at"
}

test_a_certificate_for_another_host_is_refused() {
    issue agent ca subjectAltName=DNS:localhost
    agent --tls-cert agent.pem --tls-key agent.key
    expect_status 3 assay check "https://localhost:${URL##*:}" --tls-ca ca.pem
    expect_text 'The name in the certificate does not match'
}

test_a_token_goes_to_another_port_only_if_that_is_named_and_declared() {
    agent --demands-token sesame --fault get.unknown
    export TOKEN=sesame
    set -- assay check "$URL" --only get.unknown --bearer-env TOKEN
    expect_status 3 "$@"
    expect_text 'it wants credentials, which go there only if you name it with --grpc-url'
    expect_status 3 "$@" --grpc-url "$URL"
    expect_text 'the card declares no gRPC interface'
    expect_status 1 "$@" --grpc-url "http://$(address)"
    expect_text '"status": "INVALID_ARGUMENT"'
    expect_text "grpcurl -proto a2a.proto -plaintext -H 'A2A-Version: 1.0' -H \"Authorization: Bearer \$TOKEN\" -d '{\"id\":"
}

test_a_request_that_grpcurl_cannot_send_is_repeated_by_curl() {
    agent --fault grpc.unknown-method
    expect_status 1 assay check "$URL" --only grpc.unknown-method --report json=report.json
    expect_status 0 sh -c "$(jq -r '.. | .rerun? // empty' report.json)"
    expect_text 'grpc-status: 13'
}

test_the_front_calls_an_agent_that_has_only_grpc() {
    target 'exec assay mock echo --dialect 1.0 --binding grpc --port $PORT'
    mkdir scenarios
    printf '%s\n' 'name: A case' 'steps:' '  - {send: "assay:input", task: {state: input-required}}' \
        '  - {send: Oslo, answer: "echo: Oslo"}' >scenarios/case.yaml
    expect_status 0 assay run
    expect_text '1 passed'
}

test_a_started_targets_own_grpc_port_is_checked_with_the_credentials() {
    target 'exec assay mock echo --binding all --fault grpc.unknown-method --demands-token t --port $PORT'
    TOKEN=t expect_status 1 assay check --only grpc.unknown-method --bearer-env TOKEN
    expect_text 'FAIL grpc.unknown-method'
}

test_a_started_targets_card_may_lead_to_no_other_program_and_to_no_dead_port() {
    agent --journal journal
    other=$PID
    start_server recorder.log assay record "$URL" --out tape
    address >/dev/null
    kill "$PID"
    wait "$PID"
    target 'exec assay mock replay tape --no-live-origin --port $PORT'
    expect_status 3 assay check --only interface
    expect_text 'If this port is also the agent'
    mkdir scenarios
    echo '{name: A case, steps: [{send: Oslo, answer: "echo: Oslo"}]}' >scenarios/case.yaml
    expect_status 1 assay run
    expect_text 'another program than the target listens'
    expect_no_text '"method":"POST"' journal
    kill "$other"
    wait "$other"
    expect_status 3 assay check --only interface --timeout 0.4
    expect_text 'FAIL interface.answers'
}

test_the_recorder_says_that_it_records_no_grpc() {
    agent
    start_server recorder.log assay record "$URL" --out fixture
    address >/dev/null
    wait_until grep -q 'gRPC, which is not recorded' recorder.log
}

run_tests
