#!/bin/sh
# A peer quotes the user's secrets back, in several spellings, and nothing that is written has them.
# shellcheck disable=SC2016 # ${api_key} is the harness's, not the shell's
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

export TOKEN='PLANTED/to+ken='
SPELLINGS='PLANTED/to+ken= PLANTED%2Fto%2bken%3D PLANTED\/to\u002Bken\u003d'

# with_reports COMMAND...: runs it with a report of each kind.
with_reports() {
    mkdir -p written
    for kind in json html junit tap markdown github; do
        set -- "$@" --report "$kind=written/$kind"
    done
    "$@"
}

expect_nothing_planted() {
    ! grep -ra PLANTED out written || fail "a secret was written down"
}

stop() {
    kill "$1"
    wait "$1" || true
}

# start_agent NAME [OPTION...]: what it quotes is the name on its card.
start_agent() {
    start_server agent.log assay mock echo --dialect 1.0 --name "$@"
}

# record FOLDER CURL_ARGUMENT...: records one request for the card of the agent at $URL.
record() {
    recording=$1
    shift
    start_server record.log assay record "$URL" --out "$recording"
    curl -sS -o /dev/null "$URL/.well-known/agent-card.json" "$@"
    stop "$PID"
}

test_a_running_gateway_that_repeats_its_token() {
    start_server llm.log assay mock llm --say Hi
    llm_pid=$PID
    llm_port=$(echo "$URL" | sed 's|.*:\([0-9]*\).*|\1|')
    echo "{\"provider\": {\"openrouter\": {\"baseURL\": \"$URL\"}}}" >config.json
    start_server gateway.log env GATEWAY_PORT=0 GATEWAY_CONFIG=config.json GATEWAY_API_KEY="$TOKEN" \
        OPENROUTER_API_KEY=its-own assay-gateway
    stop "$llm_pid"
    for answer in Bye '"${api_key}"'; do
        printf 'name: It repeats\nsteps:\n  - {plan: {question: "%s"}, llm: [reply: "%s"], answer: %s}\n' \
            'Is it ${api_key}?' '${api_key}' "$answer" >"${#answer}.yaml"
    done
    expect_status 1 with_reports assay run ./*.yaml --gateway-url "$URL" --llm-port "$llm_port" \
        --api-key-env TOKEN --results written/results
    expect_text '1 passed, 1 failed'
    expect_nothing_planted
    expect_text 'Is it ${api_key}?' written/json
}

test_keys_in_the_command_the_environment_and_the_gateways_own_files() {
    echo '{name: It fails, steps: [{plan: {question: Hi}, llm: [reply: Hello], answer: Goodbye,
        headers: {X-Api-Key: test-data-1234}}]}' >a.yaml
    echo 'export OPENROUTER_API_KEY=PLANTED-file-1; env; echo "with $OPENROUTER_API_KEY"' >keys
    export SHOP_TOKEN=PLANTED-variable-2
    keys="OPENAI_API_KEY=PLANTED-3 ODD=PLANTED4a5B6c7D8 A_TOKEN='PLANTED 5'"
    for rest in "sh -c '. $PWD/keys; exec assay-gateway' --password PLANTED" \
        "sh -c 'env; assay-gateway; env; exit 1'"; do
        expect_status 1 with_reports assay run a.yaml --results written/results \
            --gateway-cmd "$keys $rest"
        expect_nothing_planted
        expect_text "OPENAI_API_KEY=[redacted]" written/json
        expect_text 'X-Api-Key: test-data-1234' written/results/a/client.txt
    done
    expect_status 3 with_reports assay run a.yaml --gateway-cmd "$keys env"
    expect_nothing_planted
}

test_a_program_that_logs_a_key_of_its_dotenv_file() {
    echo 'DB_PASSWORD=PLANTED-open-71' >.env
    echo '{name: It fails, steps: [{send: Hi, answer: Goodbye}]}' >a.yaml
    logs='. ./.env; echo "Connecting with $DB_PASSWORD" >&2'
    echo "target: {front: command, start: '$logs'}" >assay.yaml
    expect_status 1 with_reports assay run a.yaml --results written/results
    expect_text 'Connecting with [redacted]' written/results/a/target.log
    expect_nothing_planted
    echo "target: {front: a2a, start: '$logs'}" >assay.yaml
    for command in 'run a.yaml' check; do
        # shellcheck disable=SC2086 # two words
        expect_status 3 with_reports assay $command
        expect_text 'Connecting with [redacted]'
        expect_nothing_planted
    done
}

test_a_journal_is_for_its_owner_alone() {
    umask 022
    start_agent any --journal journal
    [ "$(stat -c %a journal)" = 600 ]
}

test_a_checked_agent_that_quotes_its_credentials() {
    start_agent "$SPELLINGS PLANTED-cookie PLANTED-query" --fault card.required
    expect_status 1 with_reports assay check "$URL/?key=PLANTED-query" --card-only \
        --bearer-env TOKEN --header 'Cookie: sid=PLANTED-cookie; a=1'
    expect_nothing_planted
    expect_text '[redacted] [redacted] [redacted] [redacted] [redacted]' written/json
}

test_a_verified_agent_that_quotes_its_credentials() {
    start_agent before
    record fixture
    start_agent "$SPELLINGS PLANTED-cookie"
    expect_status 1 with_reports assay verify fixture "$URL" \
        --bearer-env TOKEN --header 'Cookie: sid=PLANTED-cookie; a=1'
    expect_nothing_planted
    expect_text '[redacted] [redacted] [redacted] [redacted]'
}

test_a_recorded_agent_that_quotes_its_credentials() {
    start_agent "$SPELLINGS PLANTED-cookie"
    record written -H "Authorization: Bearer $TOKEN" -H 'Cookie: sid="PLANTED-cookie"'
    mv record.log out
    expect_nothing_planted
    grep -rqF '[redacted] [redacted] [redacted] [redacted]' written || fail "the card is missing"
}

start_gateway() {
    start_server llm.log assay mock llm --say "$1"
    start_server record.log assay record --listen 0 --no-replay --llm "$URL" --out written
}

test_a_token_that_is_a_word_of_a_recipe_leaves_that_word_alone() {
    export GATEWAY_API_KEY=development
    mkdir recipes
    printf -- '---\ndescription: Helps with software development\n---\nAsk.\n' >recipes/a.md
    start_gateway Hello
    curl -sS "$URL/plan" -H 'Authorization: Bearer development' -d '{"question": "Hi"}' >out
    stop "$PID"
    expect_text 'software development' written/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY" written
}

test_a_history_with_a_secret_is_compacted_and_replays() {
    export GATEWAY_API_KEY=client-token-5521
    echo '{"agent": {"planner": {"contextWindow": 12000}}}' >gateway.config.json
    start_gateway 'A summary.'
    jq -n '{question: "Hi", history: [range(40) | {role: ["user", "assistant"][. % 2], parts:
        [{type: "text", text: ("DB_PASSWORD=\("PLANTED1" * 9) " + "word " * 200)}]}]}' >body
    curl -sS "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d @body >out
    expect_text 'event: compaction-summary'
    stop "$PID"
    expect_status 0 assay run --profile "$HASTY" written
    expect_nothing_planted
}

test_a_header_that_is_vouched_for_is_kept_and_the_rest_are_named() {
    start_agent plain
    start_server record.log assay record "$URL" --out written --keep-header x-tenant
    curl -sS "$URL/.well-known/agent-card.json" -H 'X-Tenant: acme' -H 'X-Odd: PLANTED' >out
    stop "$PID"
    expect_nothing_planted
    expect_text 'X-Tenant: acme' written/manifest.json
    expect_text 'removed: header X-Odd' record.log
}

test_a_recorded_url_with_a_password_and_a_token() {
    start_agent plain
    record written -X GET -H 'Referer: http://127.0.0.1/?token=PLANTED-header' \
        -d '{"url": "http:\/\/me:PLANTED-password@127.0.0.1\/hook?page=12345678&token=PLANTED-query"}'
    mv record.log out
    expect_nothing_planted
    grep -rqF 'hook?page=12345678&token=[redacted]' written || fail "the URL is missing"
}

run_tests
