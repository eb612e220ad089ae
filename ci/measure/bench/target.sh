#!/usr/bin/env bash
# Sourced by `run`: the part `target`. Three clients each start the ADK example, and send it the
# messages of two of its scenarios, over and over.
#
# There are 100 scenarios (BENCH_SCENARIOS), which send 200 messages. A client's wall time covers:
#
#     Assay    All of `assay run --jobs 1`, with the example's own assay.yaml.
#     bare     The example's start, and one curl that sends the messages on one connection.
#              `assay mock` plays the LLM and the agent, so this shows what the harness adds.
#     pytest   All of a run of the same tests. One aimock plays both the LLM and the agent. That
#              agent offers no streaming, which saves the example a little work.
#
# Lines are counted with the Python as `ruff format` leaves it. aimock's pytest plugin cannot start
# its A2A mock, so conftest.py starts aimock itself. An agent that needs only an LLM would take
# fewer lines there.

scenarios=${BENCH_SCENARIOS:-100}
[[ $scenarios =~ ^([1-9][0-9]{0,2}[02468]|[2468])$ ]] ||
    fail "BENCH_SCENARIOS must be an even number from 2 to 9998, not $scenarios"
example=$ROOT/ci/peers/examples/adk
pair=("$example"/scenarios/{tool-call,second-turn}.yaml)
with_pytest=$ROOT/ci/measure/bench/pytest

# Makes the folder `adk`, where a `uvicorn` of its own counts the starts.
prepare_example() {
    mkdir -p adk/bin adk/scenarios
    cp "$example"/{app.py,assay.yaml} "$with_pytest"/*.{py,json} adk
    for ((i = 0; i < scenarios; i++)); do
        cp "${pair[i % 2]}" "adk/scenarios/$(printf %04d $i).yaml"
    done
    printf '#!/usr/bin/env bash\necho >>starts\nexec %q "$@"\n' "$PEERS/driver/bin/uvicorn" >adk/bin/uvicorn
    chmod +x adk/bin/uvicorn
    ln -s "$(dirname "$AIMOCK")/aimock" adk/bin
    jq -n '{replies: ["Hotel Roma"]}' >adk/hotels.yaml
    jq -n '{replies: [
        {calls: [{call: "hotels", with: {request: "A hotel in Rome"}}, {call: "forecast", with: {city: "Rome"}}]},
        "Stay at Hotel Roma.", "For how long?", "Booked.", "Where to?"]}' >adk/llm.yaml
}

# The bare client's requests, as curl's configuration. They have no address yet.
write_requests() {
    jq -nr --argjson pairs $((scenarios / 2)) '
        [range($pairs) | ["Plan a trip to Rome", "a\(.)"], ["Plan a trip to Rome", "b\(.)"],
            ["Two nights", "b\(.)"], ["Hello", "c\(.)"]]
        | to_entries | map(. as {$key, value: [$text, $contextId]}
            | {jsonrpc: "2.0", id: $key, method: "SendStreamingMessage",
                params: {message: {messageId: "m\($key)", $contextId, role: "ROLE_USER", parts: [{$text}]}}}
            | "url = ADDRESS\nheader = \"A2A-Version: 1.0\"\njson = \(tojson | tojson)")
        | join("\nnext\n")' >requests
}

expect_one_start() {
    [ "$(wc -l <starts)" = 1 ] || fail "$1 started the example $(wc -l <starts) times"
    : >starts
}

# expect_count COUNT TEXT FILE
expect_count() {
    [ "$(grep -cF "$2" "$3")" = "$1" ] || fail "$1 lines of $3 should have $2: $(tail -n 20 "$3")"
}

seconds_since() {
    jq -n "$EPOCHREALTIME - $1"
}

time_assay() {
    local began=$EPOCHREALTIME
    assay run --jobs 1 --timeout-scale 20 >run.log 2>&1 || fail "$(tail -n 40 run.log)"
    seconds_since "$began"
    [ "$(tail -n 1 run.log)" = "$scenarios passed, 0 failed, 0 skipped" ] || fail "$(tail -n 40 run.log)"
    expect_one_start Assay
}

# Its time leaves out the start of its mocks, the stop of the example, and the checks.
time_bare_client() {
    local llm began address
    write_requests
    start_server llm.log assay mock llm --script llm.yaml --loop
    llm=${URL%/v1}
    start_server hotels.log assay mock script --dialect=1.0 --binding=jsonrpc hotels.yaml
    : >app.log
    began=$EPOCHREALTIME
    HOTELS_URL=$URL GOOGLE_GEMINI_BASE_URL=$llm GEMINI_API_KEY=key uvicorn app:app --port 0 >>app.log 2>&1 &
    servers+=" $!"
    address=$(grep -m 1 -oP 'Uvicorn running on \K\S+' < <(tail -n +1 -f --pid $! app.log)) ||
        fail "the example did not start: $(cat app.log)"
    sed "s|ADDRESS|$address|" requests | curl -sS --fail-early -K - >streams
    seconds_since "$began"
    stop_servers
    servers=
    expect_count $((2 * scenarios)) TASK_STATE_COMPLETED streams
    grep -F '"artifactUpdate"' streams >answers
    expect_count $((scenarios / 2)) 'Stay at Hotel Roma.' answers
    grep -F '"response"' streams >results
    expect_count $((scenarios / 2)) 'Hotel Roma' results
    expect_one_start 'The bare client'
}

time_pytest() {
    local files began
    mapfile -t files < <(yes test_trips.py | head -n $((scenarios / 2)))
    began=$EPOCHREALTIME
    "$PEERS/pytest/bin/pytest" -q --keep-duplicates "${files[@]}" >pytest.log 2>&1 || fail "$(tail -n 60 pytest.log)"
    seconds_since "$began"
    grep -q "^$scenarios passed in " pytest.log || fail "$(tail -n 40 pytest.log)"
    expect_one_start pytest
}

# lines_in FILE...: apart from blank lines, comments and docstrings.
lines_in() {
    cat "$@" | grep -cvE '^\s*($|#|""")'
}

bench_target() (
    local ours bare pytest
    trap stop_servers EXIT
    [ -d adk ] || prepare_example
    cd adk || exit
    # Assay sets these for a target, so the other two get them too.
    export OTEL_SDK_DISABLED=true GOOGLE_GENAI_USE_VERTEXAI=0 PYTHONUNBUFFERED=1 PATH=$PWD/bin:$PATH
    # Python compiles and caches its modules at their first use, which no client should pay for.
    [ -e starts ] || assay run --timeout-scale 20 scenarios/0000.yaml >run.log 2>&1 || fail "$(cat run.log)"
    : >starts
    time_assay >assay.time
    time_bare_client >bare.time
    time_pytest >pytest.time
    ours=$(<assay.time) bare=$(<bare.time) pytest=$(<pytest.time)
    cd .. || exit
    row "$scenarios scenarios against the ADK example" s "$ours" 'a bare client' "$bare" '1.2 at most'
    row 'The same, as tests' s "$ours" 'pytest and aimock' "$pytest" none
    row 'Writing the two that are repeated' lines "$(lines_in "${pair[@]}")" \
        'pytest and aimock' "$(lines_in "$with_pytest/test_trips.py")" none
    row 'Setting them up' lines "$(lines_in "$example/assay.yaml")" \
        'pytest and aimock' "$(lines_in "$with_pytest"/{conftest.py,aimock.json})" none
)
