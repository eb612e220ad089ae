#!/bin/sh
# The options of `assay run` that change what runs, how often, and what is kept of it.
# shellcheck disable=SC2016 # the gateway's shell expands what is in single quotes
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# scenario ID ANSWER [LINE]: the LLM says Hi, so any other ANSWER fails.
scenario() {
    mkdir -p scenarios
    printf 'name: It greets\nsteps:\n  - {plan: {question: Hello}, llm: [reply: Hi], answer: %s}\n%s\n' \
        "$2" "${3:-}" >"scenarios/.new"
    mv scenarios/.new "scenarios/$1.yaml"
}

test_a_race_may_pass_or_fail() {
    scenario a Hi
    scenario b Bye
    echo 'known_races: {a: Early, b: Late, gone: Renamed}' >mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
    expect_text '1 passed, 0 failed'
    expect_text Late
    expect_text 'names no scenario'
    echo 'known_failures: {b: Always}' >>mine.yaml
    expect_status 2 assay run scenarios --profile mine.yaml
    expect_text 'mine.yaml:1:25: b is also a known failure'
}

test_a_first_baseline_makes_the_next_run_pass() {
    scenario a Hi
    scenario b Bye
    expect_status 3 assay run scenarios --write-baseline mine.yaml --gateway-cmd false
    [ ! -e mine.yaml ] || fail "a run with no verdict wrote a baseline"
    expect_status 0 assay run scenarios --profile contract --write-baseline mine.yaml
    expect_text 'wrote mine.yaml: 1 added, 0 removed'
    expect_text '    reason: "step 1: answer' mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
}

test_a_baseline_keeps_reasons_comments_and_what_was_not_run() {
    scenario mended Hi
    scenario lucky Hi
    scenario old Bye
    scenario new Bye
    cat >mine.yaml <<END
# Ours
known_failures:
    mended: >
      A long
      story
    # Since May
    old: Our reason # and a comment
    elsewhere: Not run

known_races:
    lucky: Either way
END
    cause='      cause: "step 1: answer Bye: differs, got \\"Hi\\""'
    sed "3,5d; s/^    old:\\(.*\\)/    old:\\n      reason:\\1\\n$cause/" mine.yaml >wanted
    expect_status 0 assay run scenarios --write-baseline mine.yaml
    expect_text '1 added, 1 removed, 1 with a new cause'
    expect_text '    new:' mine.yaml
    sed '/ new:/,+2d' mine.yaml | diff wanted -

    echo '{pacing: {quiet_ms: 7}, known_failures: {mended: Gone, old: "Our: reason"}}' >mine.yaml
    expect_status 0 assay run scenarios --write-baseline mine.yaml
    expect_text 'Our: reason' mine.yaml
    expect_text quiet_ms mine.yaml
    expect_status 0 assay run scenarios --profile mine.yaml
}

# A gateway command that counts its starts in the file `starts`.
COUNTED='echo >>"$HERE/starts"; exec assay-gateway'

expect_lines() {
    [ "$(grep -c -- "$2" "${3:-out}")" = "$1" ] || fail "not $1 of \"$2\": $(cat "${3:-out}")"
}

test_isolate_gives_each_scenario_its_own_gateway() {
    for id in a b c; do scenario $id Hi; done
    export HERE="$PWD"
    expect_status 0 assay run scenarios --jobs 1 --gateway-cmd "$COUNTED"
    expect_lines 1 '' starts
    expect_status 0 assay run scenarios --jobs 1 --gateway-cmd "$COUNTED" --isolate
    expect_lines 4 '' starts
}

# The gateway of the second round has another token, so that the scenario fails there alone.
FLAKY='echo >>"$HERE/starts"; [ "$(wc -l <"$HERE/starts")" != 2 ] || GATEWAY_API_KEY=other
    exec assay-gateway'

test_repeat_keeps_the_first_failure_and_its_traffic() {
    scenario a Hi
    expect_status 0 assay run scenarios --repeat 3
    expect_lines 3 '^PASS'
    expect_text '1 passed, 0 failed'
    export HERE="$PWD"
    expect_status 1 assay run scenarios --repeat 3 --gateway-cmd "$FLAKY"
    expect_text 'this was round 2 of 3'
    expect_text '0 passed, 1 failed'
    expect_text 'HTTP 401' build/results/a/client.txt
    expect_status 2 assay run scenarios --repeat 0
    expect_status 2 assay run scenarios --repeat 100001
}

test_a_baseline_lists_what_passed_and_failed_as_a_race() {
    scenario a Hi
    export HERE="$PWD"
    expect_status 0 assay run scenarios --repeat 3 --gateway-cmd "$FLAKY" --write-baseline mine.yaml
    tail -n 4 mine.yaml | tr -d '\n' >out
    expect_text 'known_races:  a: '
    expect_text '*"'
}

order_of() {
    assay run scenarios --jobs 1 "$@" >out
    awk '/^PASS/ { printf "%s", $2 }' out
}

test_a_seed_repeats_a_shuffle() {
    for id in a b c d e f g h; do scenario $id Hi; done
    [ "$(order_of)" = abcdefgh ] || fail "the plain order is wrong: $(cat out)"
    drawn=$(order_of --shuffle)
    seed=$(sed -n 's/^shuffled with --seed //p' out)
    [ "$(order_of --seed "$seed")" = "$drawn" ] || fail "seed $seed did not give $drawn"
    one=$(order_of --seed 1)
    expect_text '8 passed'
    [ "$one" != "$(order_of --seed 4294967295)" ] || fail "two seeds gave one order"
    [ "$one$one" != "$(order_of --seed 1 --repeat 2)" ] || fail "two rounds had one order"
    expect_status 2 assay run scenarios --seed 4294967296
}

test_shards_hold_every_scenario_once() {
    for id in a b c d e; do scenario $id Hi; done
    [ "$(order_of --shard 1/2)/$(order_of --shard 2/2)" = ace/bd ] || fail "$(cat out)"
    [ "$(assay list scenarios --shard 2/10000)" = b ] || fail "list shards differently"
    assay run scenarios --shard 1/2 --report json=1.json >out
    assay run scenarios --shard 2/2 --report json=2.json >out
    expect_status 2 assay merge 1.json
    expect_status 0 assay merge 1.json 2.json
    expect_text '5 passed'
    for bad in 0/2 3/2 1 1/ /2 1/2/3 1/10001; do
        expect_status 2 assay run scenarios --shard $bad
        expect_text '--shard takes I/N'
    done
    expect_status 2 assay run scenarios --shard 6/6
    expect_text 'is empty'
}

test_bisect_has_the_exit_codes_of_git() {
    scenario a Hi
    expect_status 0 assay run scenarios --bisect
    expect_status 125 assay run scenarios --bisect --gateway-cmd false
    expect_status 128 assay run scenarios --no-such-option --bisect
    expect_status 128 assay run scenarios --bisect --update
    scenario a Bye
    expect_status 1 assay run scenarios --bisect
    scenario a Hi 'nonsense: 1'
    expect_status 128 assay run scenarios --bisect
}

# Starts a gateway whose LLM port is one that a mock holds, until `release_llm_port`.
start_gateway() {
    start_server mock.log assay mock llm --port 0 --say Hi
    MOCK_PID=$PID
    LLM_PORT=$(echo "$URL" | sed 's/.*:\([0-9]*\).*/\1/')
    echo "{\"provider\": {\"openrouter\": {\"baseURL\": \"$URL\"}}}" >config.json
    export TOKEN=the-users-own-token
    start_server gateway.log env GATEWAY_PORT=0 GATEWAY_CONFIG=config.json GATEWAY_API_KEY=$TOKEN \
        OPENROUTER_API_KEY=its-own assay-gateway
}

release_llm_port() {
    kill "$MOCK_PID"
    wait "$MOCK_PID" || true
}

run_attached() {
    assay run scenarios --gateway-url "$URL/" --llm-port "$LLM_PORT" --api-key-env TOKEN "$@"
}

test_a_running_gateway_is_judged_and_left_running() {
    scenario a Bye
    scenario b Hi
    scenario files Hi 'files: {x: y}'
    scenario config Hi 'config: {x: y}'
    scenario env Hi 'env: {X: y}'
    scenario signal Hi '  - signal: HUP'
    scenario log Hi '  - {request: {method: GET, path: /health}, log: {contains: x}}'
    start_gateway
    release_llm_port
    expect_status 1 run_attached --report json=report.json --report html=report.html
    expect_text '1 passed, 1 failed, 5 skipped'
    expect_text "--llm-port $LLM_PORT --api-key-env TOKEN"
    for need in 'its own files' 'its own settings' 'its own variables' 'to signal' "the gateway's log"; do
        expect_text "needs $need" report.json
    done
    expect_text 'Authorization: Bearer ${api_key}' build/results/a/client.txt
    ! grep -r "$TOKEN" out report.* build || fail "the token was written down"
    expect_status 0 run_attached --only b
}

test_no_known_failure_covers_the_death_of_a_running_gateway() {
    mkdir scenarios
    echo '{name: A, steps: [{plan: {question: Hi}, llm: [reply: {then: hang}]}]}' >scenarios/a.yaml
    echo 'known_failures: {a: It hangs}' >mine.yaml
    start_gateway
    gateway=$PID
    release_llm_port
    (wait_until has_plan_running && kill -KILL "$gateway") &
    expect_status 1 run_attached --profile mine.yaml
    expect_text 'the gateway no longer answers'
}

# Whether something is connected to the LLM's port.
has_plan_running() {
    grep -q "$(printf ':%04X 01 ' "$LLM_PORT")" /proc/net/tcp
}

test_a_running_gateway_that_cannot_be_used_exits_3() {
    scenario a Hi
    start_gateway
    expect_status 3 run_attached
    expect_text 'the mock LLM cannot start: cannot listen'
    release_llm_port
    URL=$URL/elsewhere
    expect_status 3 run_attached --timeout-scale 0.01
    expect_text "did not answer GET $URL/health with 200"
}

# refused TEXT OPTION...: PATH is missing, so nothing would be dialled even if they were accepted.
refused() {
    text=$1
    shift
    expect_status 2 assay run missing "$@"
    expect_text "$text"
}

test_options_that_cannot_work_are_refused() {
    url=http://127.0.0.1
    refused 'needs --llm-port' --gateway-url $url
    refused 'need --gateway-url' --llm-port 1
    refused 'must start with http' --gateway-url 127.0.0.1 --llm-port 1
    refused 'no user' --gateway-url http://me:secret@127.0.0.1 --llm-port 1
    set -- --gateway-url $url --llm-port 1
    refused 'cannot be used with --gateway-cmd' "$@" --gateway-cmd true
    refused 'cannot be used with --isolate' "$@" --isolate
    refused 'cannot be used with --jobs' "$@" --jobs 2
    refused 'empty or not exported' "$@" --api-key-env NO_SUCH_VARIABLE
    export TOKEN='two words'
    refused 'no spaces' "$@" --api-key-env TOKEN
    TOKEN=$(printf '%08192d' 0)
    refused 'missing: No such file' "$@" --api-key-env TOKEN
    TOKEN=${TOKEN}0
    refused 'limit of 8192' "$@" --api-key-env TOKEN
    refused 'cannot be used with --update' --watch --update
    refused 'cannot watch missing' --watch
}

has_waited() {
    [ "$(grep -c '^watching' out)" -ge "$1" ]
}

test_watch_runs_again_for_a_change_and_not_for_its_own_output() {
    scenario a Bye
    mkdir source
    : >out
    assay run scenarios --watch-path . --report json=report.json >>out 2>&1 &
    servers=$!
    wait_until has_waited 1
    expect_text '0 passed, 1 failed'
    scenario a Hi 'nonsense: 1'
    wait_until has_waited 2
    expect_text 'unknown key'
    scenario a Hi
    wait_until has_waited 3
    expect_text '1 passed, 0 failed'
    mkdir source/new
    wait_until has_waited 4
    mkdir source/new/newer
    wait_until has_waited 5
    [ "$(sed -n 's/^changed: .*\///p' out | xargs)" = 'a.yaml a.yaml new newer' ] ||
        fail "the wrong changes counted: $(cat out)"
}

test_watch_follows_what_a_scenario_names() {
    echo '{name: A case, steps: [{send: Hi, llm: [reply: Hi], transcript: kept.sse}]}' >a.yaml
    : >kept.sse
    : >out
    assay run a.yaml --watch >>out 2>&1 &
    servers=$!
    wait_until has_waited 1
    echo >kept.sse
    wait_until has_waited 2
    grep -q '^changed: .*/kept.sse$' out
}

run_tests
