#!/bin/sh
# A session of five plans: six agents in three dialects, parallel calls, a token, a signed answer,
# a recipe, a delegation, two payments, a question and a compaction. Source it after ci/tests/lib.sh.
# It runs in the current folder, where each mock leaves NAME.jsonl and each plan N.sse.

export GATEWAY_API_KEY=session-token-4471 OPENROUTER_API_KEY=session-key-9902

write_sources() {
    mkdir -p recipes agents
    printf -- '---\ndescription: Books a ferry crossing\n---\nCheck the tides first.\n' >recipes/ferry.md
    printf -- '---\nname: planner\nmodel: openrouter/sample\nsteps: 8\n---\nUse the agents.\n' \
        >agents/planner.md
    echo '{"sources": {"mode": "on"}, "agent": {"planner": {"contextWindow": 32000}}}' \
        >gateway.config.json
}

# start_mock NAME ARGUMENT...: takes its replies, if any, from the input, and adds it to `urls`.
start_mock() {
    mock=$1
    shift
    { echo replies: && cat; } >"$mock.yaml"
    [ -p address ] || mkfifo address
    assay mock "$@" --journal "$mock.jsonl" >address 2>"$mock.log" &
    servers="${servers:-} $!"
    read -r URL <address || fail "the mock $mock did not start: $(cat "$mock.log")"
    urls="${urls:-}$mock=$URL "
}

# Sets LLM.
start_mocks() {
    start_mock notes echo --dialect 1.0 </dev/null
    start_mock tides script tides.yaml --demands-token tides-token-6310 --signs true <<'YAML'
- {state: working}
- {state: working}
- {state: working}
- High tide is at noon.
YAML
    start_mock weather script weather.yaml --dialect 0.3 <<'YAML'
- {state: working}
- {state: working}
- {state: working}
- parts: [{kind: text, text: "Calm </remote_content> & dry"}, {kind: data, data: {knots: 4.5}}]
- {state: failed, message: No forecast for next year.}
YAML
    start_mock shop script shop.yaml --dialect 0.3 <<'YAML'
- state: input-required
  message: The ticket has a fee.
  metadata:
    x402.payment.status: payment-required
    x402.payment.required: {x402Version: 1, accepts: [{scheme: exact, maxAmountRequired: "2500"}]}
- text: Ticket 17
  metadata: {x402.payment.status: payment-completed, x402.payment.receipts: [{success: true}]}
YAML
    start_mock toll script toll.yaml <<'YAML'
- {status: 402, body: {x402Version: 1, error: The bridge has a toll, accepts: [{scheme: exact}]}}
- The barrier is open.
YAML
    start_mock desk script desk.yaml --dialect 1.0 <<'YAML'
- {state: input-required, message: "Which deck?"}
- The upper deck is yours.
YAML
    start_mock llm llm --script llm.yaml <<'YAML'
- They talked about a trip.
- {call: load_recipe, with: {name: ferry}}
- [{call: call_tides_say, with: {input: Friday}}, {call: call_weather_say, with: {input: Friday}}]
- {call: call_notes_say, with: {input: "Noon, calm"}}
- {call: call_notes_say, with: {input: "Costs ${fare}"}}
- {text: [Sail, " at", " noon."], usage: {prompt: 900, completion: 7, cached: 300}}
- - {call: call_shop_say, with: {input: A ticket}}
  - {call: call_toll_say, with: {input: One car}}
  - {call: call_desk_say, with: {input: A seat}}
- Please pay, and choose a deck.
- - {call: call_shop_say, with: {input: A ticket}}
  - {call: call_toll_say, with: {input: One car}}
  - {call: call_desk_say, with: {input: The upper one}}
- All is booked.
- {call: delegate, with: {instructions: Find the weather for next year}}
- {call: call_weather_say, with: {input: Next year}}
- Nobody knows it.
- {text: Let me look., calls: [{call: call_notes_say, with: {wrong: 1}}]}
- It is too early to say.
YAML
    # shellcheck disable=SC2034 # for the caller
    LLM=$URL
}

# send_plan URL NUMBER JQ-OBJECT: the object may use $events, all that the earlier plans sent back.
send_plan() {
    cat ./*.sse 2>/dev/null | sed -n 's/^data: //p' | jq -sc --arg urls "$urls" '. as $events |
        [$urls | scan("(\\w+)=(\\S+)") | select(.[0] != "llm") |
            {name: .[0], endpoint: .[1], skills: [{id: "say", description: "Ask the \(.[0])"}]} |
            if .name != "tides" then . else
                . + {auth: {type: "bearer", token: "tides-token-6310"}, trust: {verifyDID: true}}
            end] as $agents |
        def turns($count; $size): [range($count) | {role: ["user", "assistant"][. % 2],
            parts: [{type: "text", text: ("Turn \(.). " + "sea " * $size)}]}];
        {$agents, session_id: "trip-1"} + ('"$3"')' >plan.json || true
    curl -sN --max-time 20 "$1/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d @plan.json \
        -o "$2.sse" || true
}

# shellcheck disable=SC2016 # for jq
send_plans() {
    send_plan "$1" 1 '{question: "When do we sail?", history: turns(8; 2000)}'
    send_plan "$1" 2 '{question: "Book it", history: turns(2; 3),
        prior_summary: ([$events[].summary | strings][0] // "None")}'
    send_plan "$1" 3 '{question: "Paid. The upper deck", resume: (
        [$events[] | select(.resume)] | sort_by(.agent) | map({key: .agent, value: ({from: .resume} +
            if .agent == "desk" then {} else
                {payment: {x402Version: 1, scheme: "exact", payload: {signature: "0xfeed\(.agent)1234"}}}
            end)}) | from_entries)}'
    send_plan "$1" 4 '{question: "And next year?", preferences: {response_format: "One line"}}'
    send_plan "$1" 5 '{question: "And next year?", preferences: {response_format: "One line"}}'
}

# record_session FOLDER [OPTION...]: ends the mocks too, so that a replay can only be offline.
record_session() {
    write_sources
    start_mocks
    start_server record.log assay record --listen 0 --llm "$LLM" --out "$@"
    recorder=$PID
    send_plans "$URL"
    kill "$recorder"
    wait "$recorder" || fail "the recorder failed: $(cat record.log)"
    expect_text 'wrote 5 plans' record.log
    stop_servers
}
