#!/bin/sh
# assay-gateway over TLS, as a server and as a client of mocks.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=ci/tests/certificates.sh
. "$ROOT/ci/tests/certificates.sh"

export GATEWAY_CONFIG=config.json GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_PORT=0
export GATEWAY_API_KEY=the-token OPENROUTER_API_KEY=the-llm-key
export BINDU_GATEWAY_TLS_CERT=gateway.pem BINDU_GATEWAY_TLS_KEY=gateway.key
export BINDU_GATEWAY_TLS_CA=ca.pem

# start_agent NAME [MOCK-OPTION...]: an echo agent with NAME's certificate and the journal NAME.jsonl.
start_agent() {
    agent=$1
    shift
    start_server "$agent.log" assay mock echo --tls-cert "$agent.pem" --tls-key "$agent.key" \
        --journal "$agent.jsonl" "$@"
    AGENT=$URL
}

# start_gateway [SETTINGS]: unless LLM names another, its LLM calls the agent and says "Done."
start_gateway() {
    [ -f gateway.pem ] || issue gateway
    if [ -z "${LLM:-}" ]; then
        echo 'replies: [{call: call_peer_say, with: {input: hi}}, Done.]' >llm.yaml
        start_server llm.log assay mock llm --script llm.yaml --loop
        LLM=$URL
    fi
    jq -n --arg url "$LLM" --argjson gateway "${1:-"{}"}" \
        '{provider: {openrouter: {baseURL: $url}}, gateway: $gateway}' >config.json
    start_server gateway.log assay-gateway
    GATEWAY=$URL
}

# new_body: writes a request for AGENT, which repeats no earlier one, to the file `body`.
new_body() {
    echo again >>question
    jq -n --rawfile question question --arg endpoint "$AGENT" \
        '{$question, agents: [{name: "peer", $endpoint, skills: [{id: "say"}]}]}' >body
}

plan() {
    new_body
    curl -sS --cacert ca.pem -H 'Authorization: Bearer the-token' -d @body "$GATEWAY/plan" "$@" >out
}

expect_echo() {
    plan "$@"
    expect_text 'echo: hi'
    expect_text Done.
}

# expect_unheard NAME: the plan's task fails, and no request reaches that mock.
expect_unheard() {
    plan
    expect_text '"state":"failed"'
    [ ! -s "$1.jsonl" ] || fail "$1 was reached: $(cat "$1.jsonl")"
}

is_served() {
    curl -fsS --cacert ca.pem "$GATEWAY/health" "$@" >out 2>&1
}

expect_served() {
    is_served "$@" || fail "not served with $*: $(cat out)"
}

expect_turned_away() {
    ! is_served "$@" || fail "served with $*"
}

# Serving

test_a_plan_runs_over_tls_on_both_sides() {
    issue agent
    start_agent agent
    start_gateway
    expect_echo
    GATEWAY=http://${GATEWAY#https://}
    expect_turned_away
}

test_a_required_client_certificate_must_come_from_the_ca() {
    issue agent
    issue client ca extendedKeyUsage=clientAuth
    issue stranger other-ca
    start_agent agent
    start_gateway '{"tls": {"requireClientCert": true}}'
    for version in 1.2 1.3; do
        expect_turned_away --tls-max "$version"
        expect_turned_away --tls-max "$version" --cert stranger.pem --key stranger.key
        expect_echo --tls-max "$version" --cert client.pem --key client.key
    done
}

test_a_certificate_that_is_only_for_servers_admits_no_client() {
    issue server ca extendedKeyUsage=serverAuth
    start_gateway '{"tls": {"requireClientCert": true}}'
    expect_turned_away --cert server.pem --key server.key
    expect_served --cert gateway.pem --key gateway.key
}

test_nothing_older_than_tls_1_2_is_served() {
    start_gateway
    expect_served --tlsv1.0 --ciphers DEFAULT@SECLEVEL=0 --tls-max 1.2
    expect_turned_away --tlsv1.0 --ciphers DEFAULT@SECLEVEL=0 --tls-max 1.1
}

test_a_chain_is_served_whole() {
    make_pair ca
    make_pair middle -CA ca.pem -CAkey ca.key
    issue gateway middle
    cat middle.pem >>gateway.pem
    start_gateway
    expect_served
}

test_a_client_that_leaves_has_its_task_cancelled() {
    echo 'replies: [{state: working}]' >agent.yaml
    start_server agent.log assay mock script agent.yaml --journal agent.jsonl
    AGENT=$URL
    start_gateway
    new_body
    curl -s --cacert ca.pem -H 'Authorization: Bearer the-token' -d @body "$GATEWAY/plan" >out &
    wait_until grep tasks/get agent.jsonl
    kill $!
    wait_until grep tasks/cancel agent.jsonl
}

test_bodies_of_many_records_arrive_whole_both_ways() {
    issue agent
    start_agent agent --dialect 0.3
    seq 100000 >text
    jq -n --rawfile text text '{jsonrpc: "2.0", id: 1, method: "message/send", params: {message:
        {kind: "message", role: "user", messageId: "m", parts: [{kind: "text", $text}]}}}' >body
    curl -sS --cacert ca.pem -d @body "$AGENT" >out
    jq -j '.result.artifacts[0].parts[0].text | ltrimstr("echo: ")' out | cmp - text
}

# Calling

test_an_agent_that_requires_a_certificate_gets_the_gateways() {
    issue agent
    issue picky
    make_pair other-ca
    start_gateway
    start_agent agent --tls-client-ca ca.pem
    expect_echo
    start_agent picky --tls-client-ca other-ca.pem
    expect_unheard picky
}

test_an_agent_from_another_ca_is_sent_nothing() {
    issue stranger other-ca
    start_agent stranger
    start_gateway
    expect_unheard stranger
    expect_text certificate
}

test_an_agent_with_another_hosts_certificate_is_sent_nothing() {
    issue misnamed ca subjectAltName=DNS:other.test
    start_agent misnamed
    start_gateway
    expect_unheard misnamed
    expect_text 'subject name'
}

test_the_ca_cannot_vouch_for_the_llm() {
    issue llm
    start_server llm.log assay mock llm --say Hi --tls-cert llm.pem --tls-key llm.key \
        --journal llm.jsonl
    LLM=$URL
    start_server agent.log assay mock echo
    AGENT=$URL
    start_gateway
    plan
    expect_text 'event: error'
    expect_text certificate
    [ ! -s llm.jsonl ] || fail "the key was sent: $(cat llm.jsonl)"
    curl -sS --cacert ca.pem "$LLM/chat/completions" >out \
        -d '{"model": "m", "messages": [{"role": "user", "content": "a"}]}'
    expect_text '"Hi"'
}

test_a_redirect_is_not_followed() {
    start_server elsewhere.log assay mock echo --journal elsewhere.jsonl
    echo "replies: [{status: 307, headers: {Location: '$URL'}, body: moved}]" >agent.yaml
    start_server agent.log assay mock script agent.yaml
    AGENT=$URL
    start_gateway
    expect_unheard elsewhere
    expect_text 307
}

# Files

test_a_renewed_pair_is_served_once_both_halves_are_there() {
    start_gateway
    issue renewed new-ca
    mv renewed.pem gateway.pem
    expect_served
    expect_text tls.kept gateway.log
    mv renewed.key gateway.key
    expect_served --cacert new-ca.pem
    expect_turned_away
    expect_text tls.reloaded gateway.log
}

test_a_renewed_pair_is_presented_to_agents() {
    issue agent
    issue renewed new-ca
    start_agent agent --tls-client-ca new-ca.pem
    start_gateway
    expect_unheard agent
    cp renewed.pem gateway.pem
    cp renewed.key gateway.key
    expect_echo --cacert new-ca.pem
}

test_a_replaced_ca_no_longer_vouches_for_an_agent_that_is_connected() {
    issue agent
    start_agent agent
    start_gateway
    expect_echo
    mv ca.pem old-ca.pem
    make_pair ca
    plan --cacert old-ca.pem
    expect_text '"state":"failed"'
    expect_no_text 'echo: hi'
}

# expect_no_start TEXT ENV-ARGUMENT...
expect_no_start() {
    reason=$1
    shift
    expect_status 1 timeout 60 env "$@" assay-gateway
    expect_text "$reason"
}

test_a_missing_or_bad_file_is_an_error_at_start() {
    issue gateway
    echo '{}' >config.json
    for file in CERT KEY CA; do
        expect_no_start 'missing.pem: No such file' "BINDU_GATEWAY_TLS_$file=missing.pem"
        expect_no_start config.json "BINDU_GATEWAY_TLS_$file=config.json"
        expect_no_start "BINDU_GATEWAY_TLS_$file is not" -u "BINDU_GATEWAY_TLS_$file"
    done
    expect_no_start 'gateway.pem and ca.key are not' BINDU_GATEWAY_TLS_KEY=ca.key
    echo '{"gateway": {"tls": {"requireClientCert": true}}}' >config.json
    expect_no_start 'requireClientCert is set' \
        -u BINDU_GATEWAY_TLS_CERT -u BINDU_GATEWAY_TLS_KEY -u BINDU_GATEWAY_TLS_CA
}

run_tests
