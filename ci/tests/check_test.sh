#!/bin/sh
# `assay check`, against mock agents.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"
# shellcheck source=ci/tests/certificates.sh
. "$ROOT/ci/tests/certificates.sh"

# agent REPLIES [OPTION...]: a scripted 0.3 agent with one interface and a journal.
agent() {
    printf 'replies: %s\n' "$1" >script.yaml
    shift
    start_server agent.log assay mock script script.yaml --dialect 0.3 --binding jsonrpc \
        --journal journal "$@"
}

# basics CODE [OPTION...]: checks only send and get.
basics() {
    code=$1
    shift
    expect_status "$code" assay check "$URL" --only send.answered --only get.same-task "$@"
}

test_a_server_with_no_card_is_named() {
    start_server llm.log assay mock llm --say hi
    expect_status 3 assay check "$URL"
    expect_text 'found no agent card'
    expect_text '/.well-known/agent.json: HTTP 404'
}

test_the_tasks_of_an_earlier_run_change_no_verdict() {
    start_server agent.log assay mock echo --dialect 1.0 --binding jsonrpc
    for run in fresh used; do
        expect_status 0 assay check "$URL" --write-baseline $run.yaml
    done
    diff fresh.yaml used.yaml
}

test_wait_looks_for_the_card_until_it_is_served() {
    start_server flaky.log assay mock echo --dialect 1.0 --card flaky
    basics 0 --wait 60
    start_server none.log assay mock echo --card false
    basics 3 --wait 0.2
    expect_text 'found no agent card within --wait'
    kill "$PID"
    wait "$PID" || true
    basics 3
    expect_text 'If it is still starting, give --wait'
}

# target COMMAND: writes an assay.yaml.
target() {
    printf 'target:\n  front: a2a\n  start: |\n    %s\n' "$1" >assay.yaml
}

# shellcheck disable=SC2016 # $PORT is the target's
test_with_no_url_the_target_is_started_and_then_gone() {
    target 'echo $$ >pid; exec assay mock echo --dialect 1.0 --port $PORT'
    expect_status 0 assay check --only send.answered --only cancel.twice --only turn.accepted
    expect_text '1 passed, 0 failed, 2 skipped'
    expect_text 'give --input-prompt or --long-prompt' # it has no LLM that could be slow
    ! kill -0 "$(cat pid)" 2>/dev/null || fail "it still runs"
}

# shellcheck disable=SC2016
test_a_finding_comes_with_the_log_of_a_target_that_was_started() {
    target 'echo Traceback with open-sesame; exec assay mock echo --fault get.current --port $PORT'
    expect_status 1 assay check --only get.current --header 'X-Door: open-sesame'
    expect_text 'build/results/check/target.log'
    expect_text 'Traceback with [redacted]' build/results/check/target.log
}

# shellcheck disable=SC2016
test_a_target_that_comes_to_nothing_is_explained() {
    target 'echo No module named app; exit 1'
    expect_status 3 assay check
    expect_text 'exited with status 1'
    expect_text '    No module named app'
    target 'exec sleep 60'
    expect_status 3 assay check --wait 0.1
    expect_text '0.1 s'

    echo 'replies: [{state: failed}]' >script.yaml
    serve='exec assay mock script script.yaml --dialect 1.0 --port $PORT'
    target "echo My own words; $serve"
    expect_status 1 assay check --only send.answered
    expect_text 'never asked the mock LLM. Your program is given OPENAI_BASE_URL'
    expect_text '    My own words'
    target "curl -sd '{}' \$OPENAI_BASE_URL/chat/completions; $serve"
    expect_status 1 assay check --only send.answered
    expect_text 'the mock LLM refused a request to /v1/chat/completions'

    echo 'target: {front: command, start: cat}' >other.yaml
    expect_status 2 assay check --target other.yaml
    expect_text 'other.yaml has `front: command`'
}

# shellcheck disable=SC2016
test_a_card_cannot_lead_away_from_a_target_that_was_started() {
    agent '[done]'
    start_server record.log assay record "$URL" --out tape
    curl -sS "${URL%/}/.well-known/agent-card.json" >/dev/null
    kill "$PID"
    wait "$PID"
    target 'exec assay mock replay tape --no-live-origin --port $PORT'
    expect_status 3 assay check --only send.answered
    expect_text 'Make its card use $PORT'
    expect_no_text '"method":"POST"' journal
}

test_each_dialect_is_detected() {
    for dialect in 1.0 0.3 bindu; do
        start_server "$dialect.log" assay mock echo --dialect "$dialect"
        basics 0
        grep -qiE "^Interface: (A2A )?$dialect JSON-RPC" out || fail "not $dialect: $(cat out)"
        expect_text '2 passed, 0 failed'
    done
}

test_one_shared_message_is_announced_and_sent() {
    agent '[done]'
    basics 0 --prompt 'my own words'
    expect_text 'At most 1 message will be sent'
    [ "$(grep -c '"kind":"message","summary"' journal)" = 1 ] || fail "$(cat journal)"
    expect_text 'my own words' journal
}

test_card_only_calls_no_interface() {
    agent '[done]'
    expect_status 0 assay check "$URL" --card-only
    expect_text 'At most 0 messages'
    expect_no_text '"method":"POST"' journal
}

test_a_finding_marks_the_field_and_its_curl_line_repeats_it() {
    agent '[done, {task: {id: another}}]'
    basics 1
    grep -qE '^ +> +"id": "another"' out || fail "not marked: $(cat out)"
    expect_text 'MUST; A2A 0.3, section 7.3'
    expect_text 'Store each task under the id'
    sh -c "$(sed -n 's/^ *rerun: //p' out)" >again 2>&1
    expect_text '"jsonrpc":"2.0"' again
    [ "$(grep -F '"kind":"poll"' journal | grep -o '"body":"[^}]*}}' | grep params | uniq -d | wc -l)" = 1 ] ||
        fail "the request was not repeated: $(cat journal)"
}

test_nothing_listening() {
    agent '[done]'
    kill "$PID"
    wait "$PID"
    expect_status 3 assay check "$URL" --report json=report.json
    expect_text 'cannot connect'
    expect_text '0 passed'
    expect_text 'cannot connect' report.json
}

test_an_html_page() {
    agent '[{headers: {Content-Type: text/html}, body: "<html></html>"}]'
    basics 1
    expect_text 'an HTML page'
}

test_a_login_wall() {
    agent '[done]' --demands-token open-sesame
    basics 3
    expect_text 'give --bearer-env or --header'
    basics 3 --header 'Authorization: Bearer wrong'
    expect_text 'the credentials were refused'
}

test_a_demand_for_signed_requests_is_named() {
    start_server agent.log assay mock echo --demands-signature \
        --caller-key GyGKxMyg1p9SsHfm15MkNUu1u9TN2JtTspcdmrtGUdse
    basics 3
    expect_text 'it wants signed requests'
}

test_a_card_that_hangs() {
    agent '[done]' --card hang
    expect_status 3 assay check "$URL" --timeout 0.2
    expect_text 'no whole reply came within --timeout'
}

test_credentials_stay_out_of_every_report() {
    agent '[{error: {code: -32603, message: "you sent open-sesame and key-of-mine"}}]' \
        --demands-token open-sesame
    export TOKEN=open-sesame
    basics 1 --bearer-env TOKEN --header 'X-Key: key-of-mine' --report json=r.json \
        --report html=r.html --report junit=r.xml
    expect_text "Bearer \$TOKEN"
    for file in out r.json r.html r.xml; do
        expect_text 'you sent' "$file"
        expect_no_text open-sesame "$file"
        expect_no_text key-of-mine "$file"
    done
}

test_credentials_go_only_to_the_named_origin() {
    agent '[done]'
    # The card names 127.0.0.1, which is another origin than localhost.
    URL=$(echo "$URL" | sed 's/127.0.0.1/localhost/')
    basics 0 --header 'X-Key: key-of-mine'
    grep '"method":"GET"' journal >cards
    grep '"method":"POST"' journal >calls
    expect_text key-of-mine cards
    expect_no_text key-of-mine calls
}

test_a_task_that_never_ends_is_cancelled() {
    agent '[{state: working}]'
    basics 1 --timeout 0.5
    expect_text 'a task was still working'
    expect_text '"kind":"cancel"' journal
}

test_a_signal_cancels_what_is_running() {
    agent '[{state: working}]'
    assay check "$URL" --only get.current >out 2>&1 &
    checker=$!
    wait_until grep -q 'tasks/get, answered working' journal
    kill -INT "$checker"
    status=0
    wait "$checker" || status=$?
    [ "$status" = 130 ] || fail "exited $status: $(cat out)"
    expect_text '"kind":"cancel"' journal
}

test_a_baseline_excuses_a_failure_until_it_is_mended() {
    agent '[done, {error: {code: -32603, message: oops}}, done, {error: {code: -32603, message: oops}}]'
    basics 0 --write-baseline known.yaml
    basics 0 --profile known.yaml
    expect_text 'KNOWN get.same-task'
    agent '[done]'
    basics 1 --profile known.yaml
    expect_text 'passes now'
}

test_an_agent_whose_every_task_fails_does_not_pass_even_with_a_baseline() {
    start_server agent.log assay mock echo --dialect 1.0
    expect_status 1 assay check "$URL" --prompt assay:fail --report junit=r.xml
    expect_text ' 0 failed'
    expect_text 'no message got any work done'
    expect_text 'a task ended as failed' r.xml
    basics 1 --prompt assay:reject --write-baseline known.yaml
    expect_no_text wrote
    basics 0 --prompt assay:input
    expect_status 0 assay check "$URL" --only send.returns-at-once --long-prompt assay:long
}

test_a_check_that_the_baseline_judged_may_not_be_skipped() {
    start_server agent.log assay mock echo --dialect 1.0
    printf '# Ours\nformat: 1\n' >known.yaml
    set -- --only stream.opens --only rest.bare --only card.etag --only turn.accepted
    expect_status 0 assay check "$URL" "$@" --input-prompt assay:input --write-baseline known.yaml
    expect_text '4 checked'
    expect_status 0 assay check "$URL" "$@" --input-prompt assay:input --profile known.yaml
    expect_status 0 assay check "$URL" --card-only --profile known.yaml
    basics 0 --profile known.yaml

    start_server less.log assay mock echo --dialect 1.0 --no-streaming --binding jsonrpc
    expect_status 1 assay check "$URL" "$@" --profile known.yaml
    expect_text 'is now skipped: the card does not declare streaming'
    expect_text 'is now skipped: give --input-prompt'
    expect_text 'FAIL rest.bare'
    expect_text '1 passed, 3 failed'

    expect_status 0 assay check "$URL" --only stream.opens --only get.unknown --write-baseline known.yaml
    expect_text 'no longer checked: stream.opens'
    expect_text '# Ours' known.yaml
    echo 'known_races: {turn.accepted: It does not always ask}' >>known.yaml
    expect_status 1 assay check "$URL" "$@" --profile known.yaml
    expect_text '1 passed, 1 failed, 2 skipped'
}

test_every_report_names_the_agent() {
    start_server agent.log assay mock echo --dialect 1.0
    set --
    for kind in json junit tap markdown github html; do
        set -- "$@" --report "$kind=r.$kind"
    done
    basics 0 "$@"
    name=$(sed -n 's/^Agent: //p' out)
    [ -n "$name" ] || fail "no name: $(cat out)"
    expect_status 0 assay merge r.json --report tap=r.merged
    for file in r.*; do
        for text in "$name" 'A2A 1.0' "JSON-RPC at $URL" "HTTP+JSON at $URL/rest"; do
            expect_text "$text" "$file"
        done
    done
}

test_a_ca_is_trusted_only_when_named() {
    issue agent
    start_server agent.log assay mock echo --dialect 1.0 --tls-cert agent.pem --tls-key agent.key
    basics 3
    expect_text 'certificate'
    basics 0 --tls-ca ca.pem --only tls --strict
    expect_text '6 passed'
}

test_a_client_certificate_is_presented() {
    issue agent
    issue client
    start_server agent.log assay mock echo --dialect 1.0 --tls-cert agent.pem --tls-key agent.key \
        --tls-client-ca ca.pem
    basics 3 --tls-ca ca.pem
    basics 0 --tls-ca ca.pem --tls-cert client.pem --tls-key client.key
    expect_text '2 passed'
}

test_https_without_hsts_warns() {
    issue agent
    start_server agent.log assay mock echo --fault tls.hsts --tls-cert agent.pem --tls-key agent.key
    expect_status 1 assay check "$URL" --card-only --tls-ca ca.pem --strict
    expect_text 'FAIL tls.hsts'
    expect_text ' 1 failed'
}

# serve_card FILE [OPENSSL-OPTION...]: serves it over TLS, and sets URL to it.
serve_card() {
    [ -f agent.pem ] || issue agent
    { printf 'HTTP/1.0 200 OK\r\n\r\n' && cat "$1"; } >served.json
    shift
    : >server.log
    openssl s_server -accept 127.0.0.1:0 -cert agent.pem -key agent.key -HTTP "$@" >>server.log 2>&1 &
    servers="${servers:-} $!"
    wait_until grep -q '^ACCEPT' server.log
    URL=https://$(sed -n 's/^ACCEPT //p' server.log)/served.json
}

# card CODE [OPTION...]
card() {
    code=$1
    shift
    expect_status "$code" assay check "$URL" --card-only --tls-ca ca.pem --strict "$@"
}

# @a2a-js/sdk 1.3.0 signed this card with ES256, RS256 and EdDSA. Default values were added after.
SIGNED=$ROOT/ci/tests/signed

test_old_versions_of_tls_are_found() {
    serve_card "$SIGNED/card.json" -min_protocol TLSv1 -max_protocol TLSv1.2 -cipher DEFAULT:@SECLEVEL=0
    card 1 --only tls.modern --only tls.obsolete
    expect_text '0 passed, 2 failed'
}

test_a_card_signed_by_an_official_sdk_verifies_until_it_is_changed() {
    sed 's/"version": "1"/"version": "2"/' "$SIGNED/card.json" >changed.json
    for algorithm in ES256 RS256 EdDSA; do
        sed "/\"kid\": \"$algorithm\"/!s/\"kid\": \"/&un/" "$SIGNED/keys.json" >keys.json
        serve_card "$SIGNED/card.json"
        card 0 --only signature.verifies --only signature.defaults --card-keys keys.json
        expect_text '2 passed'
        serve_card changed.json
        card 1 --only signature.verifies --card-keys keys.json
        expect_text "did not sign this card with $algorithm"
    done
    card 2 --card-keys changed.json
    expect_text 'must be a JSON Web Key Set'
}

test_keys_are_fetched_only_from_the_named_origin() {
    start_server agent.log assay mock echo --fault signature.verifies --journal journal
    expect_status 0 assay check "$(echo "$URL" | sed 's/127.0.0.1/localhost/')" --card-only
    expect_text 'give --card-keys'
    expect_no_text '"target":"/.well-known/jwks.json"' journal
    expect_status 1 assay check "$URL" --card-only
    expect_text '"target":"/.well-known/jwks.json"' journal
}

test_bad_usage() {
    expect_status 2 assay check
    expect_status 2 assay check file:///agent
    agent '[done]'
    expect_status 2 assay check "$URL" --only nothing
    expect_text 'selects no check'
    expect_status 2 assay check "$URL" --header no-colon-secret
    expect_no_text no-colon-secret
    expect_status 2 assay check "$URL" --bearer-env NOT_SET_ANYWHERE
}

test_the_checks_are_listed() {
    expect_status 0 assay list --checks --only get
    expect_text "$(printf 'get.same-task\tMUST 3.1.3\tMUST 7.3')"
    expect_no_text send.answered
}

run_tests
