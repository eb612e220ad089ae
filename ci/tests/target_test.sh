#!/bin/sh
# assay.yaml: each front, the standing mocks, and what is said when a target fails.
# shellcheck disable=SC2016 # ${...} is Assay's, and $PORT the target's
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# target LINE...: writes assay.yaml. scenario NAME LINE...: writes a scenario.
target() {
    printf '%s\n' "$@" >assay.yaml
}

scenario() {
    mkdir -p scenarios
    file=scenarios/$1.yaml
    shift
    printf '%s\n' 'name: A case' "$@" >"$file"
}

expect_starts() {
    [ "$(wc -l <starts)" = "$1" ] || fail "it was started $(wc -l <starts) times, not $1: $(cat out)"
}

# An agent that answers with these replies, with these options.
agent() {
    echo "replies: $1" >replies.yaml
    target "target: {front: a2a, start: 'echo >>starts; exec assay mock script replies.yaml --port \$PORT ${2:-}'}"
}

# A command that asks the LLM, and a scenario that it passes.
asker() {
    cat >ask.sh <<'END'
jq -n '{model: "m", messages: [{role: "user", content: env.A2A_TEXT}]}' |
    curl -sS "$OPENAI_BASE_URL${1:-/chat/completions}" -H 'Content-Type: application/json' -d @- |
    jq -r '.choices[0].message.content'
END
    scenario a 'steps:' "  - send: 'It''s \"\$HOME\"'" \
        "    llm: [{expect: {user: 'It''s \"\$HOME\"'}, reply: Hello}]" '    answer: Hello'
}

# The reference gateway, called as any service with an API of its own would be.
service() {
    mkdir -p agents
    printf '%s\n' --- 'name: planner' 'description: Plans' 'mode: primary' \
        'model: openrouter/assay/mock' --- Answer. >agents/planner.md
    cat >serve.sh <<'END'
echo $$ >>starts
echo "{\"provider\": {\"openrouter\": {\"baseURL\": \"$OPENAI_BASE_URL\"}}}" >config.json
GATEWAY_CONFIG=config.json GATEWAY_PORT=$PORT GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_API_KEY=t exec assay-gateway
END
    target 'target:' '  front: http' '  start: exec sh serve.sh' \
        '  send: {path: /plan, headers: {Authorization: Bearer t}, body: {question: "${text}",' \
        '    session_id: "${session}", agents: [{name: shop, endpoint: "${agents.shop.url}", skills: [id: say]}]}}' \
        '  answer: {event: text.delta, path: delta}' 'agents: {shop: {kind: script}}'
}

CALL='{reply: {call: call_shop_say, with: {input: Price}}}'

test_a2a_is_spoken_in_every_dialect_and_binding() {
    scenario a 'steps:' '  - send: Book' '    task: {state: input-required}' '    answer: When?' \
        '    capture: {id: task.id, context: task.contextId}' \
        '  - send: {parts: [text: Today, data: {nights: 2}]}' '    answer: Booked' \
        '    task: {id: "${id}", state: completed, artifacts: [parts: [{kind: text, text: Booked}]]}' \
        '  - {send: Thanks, task: {contextId: "${context}", id: {lacks: "${id}"}}}' \
        '  - {send: Hi, new_context: true, task: {contextId: {lacks: "${context}"}}}'
    for options in '1.0' '1.0 --binding rest --no-streaming' '0.3 --no-streaming' '0.3 --binding rest' bindu; do
        agent '[{state: input-required, message: When?}, state: working, Booked]' "--dialect $options"
        expect_status 0 assay run
    done
}

# A standing mock plays the target, since only a mock's spec can spoil its card.
test_the_target_is_called_at_its_own_origin_whatever_its_card_says() {
    start_server log assay mock sink
    kill "$PID"
    wait "$PID" || true
    target "target: {front: a2a, url: '$URL', path: /below, ready: /.well-known/agent-card.json, ports: {it: ${URL##*:}}}" \
        'agents: {it: {kind: script, dialect: "0.3", card: {url: /}, replies: [{text: Hello, as: message}]}}'
    scenario a 'steps: [{send: Hi, answer: Hello, task: {absent: true},' \
        '  requests: {it: {includes: [path: /below/.well-known/agent-card.json]}}}]'
    expect_status 0 assay run
}

test_a_task_that_fails_must_be_expected() {
    agent '[{state: failed, message: No rooms}]' '--dialect 1.0'
    scenario a 'steps: [{send: Hi, answer: {lacks: secret}, task: {kind: task}}]'
    scenario b 'steps: [{send: Hi, task: {state: failed}, answer: No rooms}]'
    scenario c 'steps: [{send: Hi, task: {status: {message: {role: agent}}}}]'
    scenario d 'steps: [{send: Hi, task: {lacks: secret}}]'
    scenario e 'steps: [{send: Hi, task: {status: {state: failed}}, never: [artifact-update]}]'
    expect_status 1 assay run
    expect_text 'the task ended as failed: No rooms'
    expect_text '2 passed, 3 failed'
    expect_starts 1
    rm scenarios/c.yaml scenarios/d.yaml

    agent '[error: {code: -32603, message: Oops}]' '--dialect 0.3 --no-streaming'
    scenario e 'steps: [{send: Hi, events: [error], never: [status-update: {state: working}]}]'
    scenario b 'steps: [{send: Hi, events: [error: {code: -32603}]}]'
    expect_status 1 assay run
    expect_text 'the target answered with an error'
    expect_text 'the event status-update, but the card offers no stream'
    expect_text '1 passed, 2 failed'
}

test_one_start_serves_scenario_after_scenario_with_standing_mocks() {
    service
    for price in 5 6; do
        scenario "$price" "agents: {shop: {replies: [It costs $price]}}" 'steps:' '  - send: Price?' \
            "    llm: [$CALL, {expect: {tool_result: {contains: costs $price}}, reply: $price euros}]" \
            '    received: {shop: [text: Price]}' "    answer: $price euros" '    events: [final]'
    done
    scenario 0 'steps: [{send: Hi, llm: [{expect: {user: Bye}, reply: Hi}]}]'
    scenario 1 "steps: [{send: Hi, llm: [$CALL, reply: Hi]}]"
    expect_status 1 assay run
    expect_text 'shop got a message, but the scenario gives it no replies'
    expect_text '2 passed, 2 failed'
    expect_starts 1
    ! kill -0 "$(cat starts)" 2>/dev/null || fail "the target is still running"

    : >starts
    expect_status 0 assay run --only 5 --only 6 --repeat 2
    expect_starts 1

    : >starts
    sed -i 's/{replies/{dialect: "0.3", replies/' scenarios/6.yaml
    echo '    requests: {shop: {includes: [rpc: {matches: ^message/}]}}' >>scenarios/6.yaml
    expect_status 0 assay run --only 5 --only 6
    expect_starts 2
}

# The second start fails, as it would for a program that locks a file. So does the ninth scenario.
test_a_second_target_is_tried_if_it_would_save_time() {
    [ "$(getconf _NPROCESSORS_ONLN)" -gt 1 ] || return 0
    echo 'replies: [Hi, Hi, Hi, Hi, Hi, Hi, Hi, Hi, Bye]' >replies.yaml
    target 'target:' '  front: http' \
        '  start: echo >>starts; mkdir lock && exec assay mock llm --script replies.yaml --pace-ms 60 --port $PORT' \
        '  send: {path: /v1/chat/completions, body: {model: m, stream: true, messages: [{role: user, content: "${text}"}]}}' \
        '  answer: {path: choices.0.delta.content, when: {choices: [index: 0]}}' '  event_name: object'
    for n in $(seq 300); do
        scenario "$n" 'steps: [{send: Hi, answer: Hi, events: [chat.completion.chunk]}]'
    done
    expect_status 1 assay run --fail-fast
    expect_text '8 passed, 1 failed'
    expect_starts 2
}

test_a_step_compares_what_it_saw() {
    service
    ids='[received.shop.0.message.messageId, received.shop.-1.message.messageId]'
    step="send: Hi, llm: [$CALL, {reply: {call: call_shop_say, with: {input: More}}}, reply: Hi]"
    scenario a 'agents: {shop: {replies: [Yes]}}' \
        "steps: [{$step, different: $ids, same: [[events.session.session_id, events.final.session_id]]}]"
    scenario b 'agents: {shop: {replies: [Yes]}}' "steps: [{$step, same: $ids}]"
    scenario c 'agents: {shop: {replies: [Yes]}}' "steps: [{$step, same: [events.a, events.b]}]"
    scenario d 'agents: {shop: {replies: [Yes]}}' "steps: [{$step, different: [answer, answer]}]"
    expect_status 1 assay run
    expect_text 'PASS a'
    expect_text 'this differs from received.shop.0.message.messageId'
    expect_text 'there is no such value'
    expect_text 'this equals answer'
}

test_http_opens_a_session_and_finds_the_answer() {
    echo 'replies: [a/b c, Hello]' >replies.yaml
    target 'target:' '  front: http' \
        '  start: exec assay mock llm --script replies.yaml --port $PORT --journal journal' \
        '  before: [{path: /v1/chat/completions, session: choices.0.message.content,' \
        '    body: {model: m, messages: [{role: user, content: Open}]}}]' \
        '  send: {path: "/v1/chat/completions?s=${session}", body: {model: m, messages: [{role: user, content: "${text}"}]}}' \
        '  answer: choices.-1.message.content'
    scenario a 'steps: [{send: Hi, answer: Hello}]'
    expect_status 0 assay run
    expect_text '?s=a%2Fb%20c' journal
    sed -i 's/choices.-1/choice.0/' assay.yaml
    scenario a 'steps: [{send: Hi, answer: {lacks: secret}}]'
    expect_status 1 assay run
    expect_text 'nothing in the reply is where target.answer looks'
    sed -i 's|"/v1/chat/completions|"/moved|' assay.yaml
    scenario a 'steps: [{send: Hi, llm: [reply: Hello]}]'
    expect_status 1 assay run
    expect_text 'Change target.send'
    expect_no_text 'never asked'
}

test_a_command_gets_its_text_and_gives_its_output() {
    asker
    target 'target: {front: command, start: "echo noise >&2; sh ask.sh; exit $CODE", env: {CODE: 0}}'
    echo '    log: {contains: noise}' >>scenarios/a.yaml
    before=$(find . | sort)
    expect_status 0 assay run
    [ "$(find . ! -name out | sort)" = "$before" ] || fail "something was written: $(find .)"
    echo 'env: {CODE: 3}' >>scenarios/a.yaml
    expect_status 1 assay run
    expect_text 'the command exited with status 3'
    expect_text noise build/results/a/target.log
    sed -i 's/^    log:.*/    exit: 3/' scenarios/a.yaml
    expect_status 0 assay run
}

test_a_log_that_is_too_long_to_keep_is_not_judged() {
    target 'target: {front: command, start: "echo secret >&2; truncate -s 33M /dev/stderr"}'
    scenario a 'steps: [{send: Hi, log: {lacks: secret}}]'
    expect_status 1 assay run
    expect_text 'no longer kept'
}

test_a_tool_that_is_called_needs_a_result() {
    echo '{"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": {"name": "forecast"}}' >call.json
    target 'target:' '  front: command' '  start: >' \
        '    curl -sS ${services.weather.url} -d @call.json -H "Content-Type: application/json"' \
        '    -H "Accept: application/json, text/event-stream"' \
        'services: {weather: {kind: mcp, session: false, tools: {forecast: {}}}}'
    scenario a 'services: {weather: {results: {forecast: Sunny}}}' 'steps: [{send: Hi, answer: {contains: Sunny}}]'
    scenario b 'steps: [{send: Hi, answer: {lacks: Rain}}]'
    expect_status 1 assay run
    expect_text 'weather: forecast was called, but "results" has nothing for it'
    expect_text '1 passed, 1 failed'

    sed -i s/forecast/forecats/ call.json
    scenario a 'steps: [{send: Hi, requests: {weather: {includes: [{tool: forecats, refused: true}]}}}]'
    scenario c 'steps: [{send: Hi, requests: {weather: {includes: [{tool: forecats}]}}}]'
    expect_status 1 assay run
    expect_text 'a real MCP server would refuse the call to weather'
    expect_text 'there is no tool named "forecats"'
    expect_text 'PASS a'
    expect_text '1 passed, 2 failed'

    sed -i 's/    curl/    (sleep 0.1; curl/; s/event-stream"$/& >\/dev\/null) \&/' assay.yaml
    scenario a 'services: {weather: {results: {forecast: Sunny}}}' 'steps: [{send: Hi, requests: {weather: []}}]'
    expect_status 1 assay run --only a --timeout-scale 0.3
    expect_text requests.weather
}

test_a_command_can_keep_a_conversation_in_a_file() {
    target 'target:' '  front: command' '  start: echo "$A2A_TEXT" >>"$${ASSAY_SCRATCH:?}/$ASSAY_SESSION"; xargs <"$ASSAY_SCRATCH/$ASSAY_SESSION"'
    scenario a 'steps: [send: one, {send: two, answer: one two}, {send: three, new_context: true, answer: three}]'
    cp scenarios/a.yaml scenarios/b.yaml
    mkdir tmp
    expect_status 0 env TMPDIR=tmp assay run
    rmdir tmp
}

test_a_failure_names_the_scenario_that_the_target_remembers() {
    asker
    sed -i '1s/.*/jq -R . <history | jq -s '"'"'{model: "m", messages: map({role: "user", content: .})}'"'"' |/' ask.sh
    target 'target: {front: command, start: echo "$A2A_TEXT" >>history; sh ask.sh}'
    scenario a 'steps: [{send: Hi, llm: [{expect: {messages: {count: 1}}, reply: Hello}]}]'
    cp scenarios/a.yaml scenarios/b.yaml
    expect_status 1 assay run --jobs 1
    expect_text 'a message of an earlier scenario, a'
    expect_text 'a history for each $ASSAY_SESSION'
}

test_a_target_that_never_asks_or_asks_for_another_api_is_told_so() {
    asker
    target 'target: {front: command, start: "echo Bad key >&2; exit 1"}'
    expect_status 1 assay run
    expect_text 'the target never asked the mock LLM'
    expect_text 'Bad key'
    expect_text '${llm.url}'
    target 'target: {front: command, start: sh ask.sh /rerank}'
    expect_status 1 assay run
    expect_text 'called POST /v1/rerank, an API that is not mocked'
    target 'target: {front: command, start: "sh ask.sh; tr a-z A-Z <why >&2; exit 1"}'
    echo 'out of steps' >why
    scenario a 'steps: [{send: Hi, llm: [reply: One, reply: Two]}]'
    expect_status 1 assay run
    expect_text 'OUT OF STEPS'
}

test_a_target_that_does_not_start_or_dies_is_told_so() {
    scenario a 'steps: [send: Hi]'
    target 'target: {front: a2a, start: "echo No module named adk; exit 1"}'
    expect_status 3 env DB_PASSWORD=hunter2 assay run
    expect_text 'the target exited with status 1'
    expect_text 'No module named adk'
    expect_text 'DB_PASSWORD'
    expect_no_text hunter2

    target 'target: {front: a2a, start: "exec sleep 30"}'
    expect_status 3 assay run --timeout-scale 0.01
    expect_text 'at the port in $PORT'

    target 'target:' '  front: a2a' '  start: |' '    mkfifo journal; echo >>starts' \
        '    assay mock script replies.yaml --dialect 1.0 --port $PORT --journal journal & ' \
        '    grep -q Message journal; echo Out of memory; exit 7'
    echo 'replies: [then: close]' >replies.yaml
    expect_status 1 assay run
    expect_text 'exited with status 7'
    expect_text 'Out of memory'
}

test_real_keys_stay_with_the_user() {
    printf '\357\273\277export TAVILY_API_KEY="tvly-real-2"\r\nCITY=Rome\r\n' >.env
    target 'target:' '  front: command' '  keep_env: [DB_PASSWORD]' \
        '  start: echo $OPENAI_API_KEY $GITHUB_TOKEN $TAVILY_API_KEY $SEARCH_URL $DB_PASSWORD $MAX_TOKENS $OPENAI_AGENTS_DISABLE_TRACING'
    scenario a 'steps: [{send: Hi, answer: {matches: "^assay-llm-key-\\w+ (assay-withheld ){3}kept 5 1$"}}]'
    expect_status 0 env OPENAI_API_KEY=sk-real GITHUB_TOKEN=real DB_PASSWORD=kept MAX_TOKENS=5 \
        SEARCH_URL="http://127.0.0.1/mcp?key=tvly-$(printf 'a1B2%.0s' 1 2 3 4 5 6)&v=1" assay run
}

test_only_a_local_login_reaches_the_target() {
    target 'target: {front: command, start: echo $FAR $NEAR}'
    scenario a 'steps: [{send: Hi, answer: "assay-withheld postgres://me:pw@localhost:5432/db"}]'
    expect_status 0 env FAR=postgres://me:pw@db.example/db NEAR=postgres://me:pw@localhost:5432/db assay run
}

test_a_late_request_about_the_last_scenario_takes_no_turn() {
    asker
    target 'target: {front: command, start: exec sh late.sh}'
    cat >late.sh <<'END'
[ ! -e last ] || A2A_TEXT="A title for: $(cat last)" sh ask.sh >/dev/null
echo "$A2A_TEXT" >last
[ "$A2A_TEXT" = Ignored ] || sh ask.sh
END
    scenario b 'steps: [{send: Second, llm: [reply: Two], answer: Two}]'
    scenario c 'steps: [{send: Ignored, llm: [reply: Three]}]'
    expect_status 1 assay run --jobs 1
    expect_text 'FAIL c'
    expect_text '2 passed, 1 failed'
}

test_a_gateway_and_a_running_program_can_be_targets() {
    mkdir project
    (
        cd project
        target 'target: {front: plan, start: exec assay-gateway}' 'agents: {shop: {kind: script}}'
        scenario a 'files: {note.txt: Hi}' 'agents: {shop: {replies: [Five]}}' \
            "steps: [{send: Hi, llm: [$CALL, reply: Hello], answer: Hello, tasks: [state: completed]}]"
    )
    expect_status 0 assay run --target project/assay.yaml
    [ ! -e project/note.txt ] || fail "the scenario's file is in the user's folder"
    expect_status 0 assay run --target project/assay.yaml --bundled --only plan/unknown-keys

    start_server log assay mock echo --dialect 1.0 --demands-token t
    target 'target:' '  front: a2a' "  url: $URL"
    scenario a 'steps: [{send: Hi, answer: {contains: Hi}}]'
    expect_status 1 assay run
    echo '  headers: {Authorization: Bearer t}' >>assay.yaml
    expect_status 0 assay run
    scenario a 'steps: [{plan: {question: Hi}, llm: [reply: Hello]}]'
    expect_status 2 assay run
    expect_status 0 assay run --gateway-cmd 'exec assay-gateway' scenarios
}

has_waited() {
    [ "$(grep -c '^watching' out)" -ge "$1" ]
}

test_watch_keeps_the_target_while_only_scenarios_change() {
    agent '[Hello]' '--dialect 1.0'
    scenario a 'steps: [{send: Hi, answer: Bye}]'
    : >out
    assay run --watch >>out 2>&1 &
    servers=$!
    wait_until has_waited 1
    scenario a 'steps: [{send: Hi, answer: Hello}]'
    wait_until has_waited 2
    expect_text '1 passed, 0 failed'
    expect_starts 1
    echo >>assay.yaml
    wait_until has_waited 3
    expect_starts 2
}

test_lint_and_schema_know_both_files() {
    agent '[Hello]'
    expect_status 0 assay lint
    expect_text 'assay.yaml and 0 scenarios, no mistakes'
    expect_status 2 assay run
    expect_text 'found no scenario in the folders scenarios and regressions'
    assay schema | jq -e '."$defs".steps.properties | has("task") and (has("plan") | not)' >out
    assay schema --assay-yaml | jq -e '.required == ["target"]' >out
    echo 'agent: {}' >>assay.yaml
    expect_status 2 assay lint
    expect_text 'assay.yaml:2:1: unknown key "agent"; did you mean "agents"?'
}

run_tests
