#!/usr/bin/env bash
# What each fenced block of the manual is, and how it is tried. BLOCK is the file that holds it.
# shellcheck disable=SC2016 # ${...} in single quotes is a scenario's capture

# try_block LANGUAGE: a block is known by its language, its page and how it starts.
try_block() {
    local source
    source=$(cat "$BLOCK")
    case $1:$PAGE:$source in
    sh:*) run_commands "$source"$'\n' ;;
    console:*) as_session ;;
    c:*) as_quotation ;;
    yaml:*:target:*) cp "$BLOCK" assay.yaml && expect_status 0 assay lint assay.yaml ;;
    yaml:assay-yaml:* | yaml:check-client:*) cp "$BLOCK" example.yaml && expect_status 0 assay lint example.yaml ;;
    yaml:*$'\nsteps:'*) as_scenario ;;
    yaml:*:agents:*) runs_with <"$BLOCK" ;;
    yaml:*:kind:*) { printf 'services:\n  it:\n' && sed 's/^/    /' "$BLOCK"; } | runs_with ;;
    yaml:*:permission:*) { echo --- && cat "$BLOCK" && printf -- '---\nPlan.\n'; } | loads agents/planner.md ;;
    yaml:*:'# .goose/'*) loads "$(sed -n '1s/^# //p' <<<"$source")" <"$BLOCK" ;;
    yaml:*:'- run: '*) GITHUB_STEP_SUMMARY=summary run_commands "${source#- run: }" ;;
    yaml:*:'- uses: '*) as_action ;;
    yaml:*'- chunks:'*) assay mock script "$BLOCK" --dialect 1.0 ;;
    yaml:*$'\nreplies:'* | yaml:mock-llm:replies:*) assay mock llm --script "$BLOCK" ;;
    yaml:*$'\nknown_failures:'*) expect_status 0 assay run --profile "$BLOCK" ;;
    markdown:planner:*) loads agents/planner.md <"$BLOCK" ;;
    json:*:'{"catalogs"'* | json:*:'{"gateway"'*) CATALOG_AUTH=x loads gateway.config.json <"$BLOCK" ;;
    json:catalogs:*'"skills": [{'*) as_index skill ;;
    json:catalogs:*'"automations": [{'*) as_index automation ;;
    json:fixtures:*) as_manifest ;;
    json:identity:*) as_agent_entry ;;
    json:pauses:*) as_resumption ;;
    text:check:Likely*) as_cause ;;
    text:pauses:*) as_pause ;;
    text:delegate:*) as_delegation_result ;;
    text:tools:*) as_argument_error ;;
    text:running:against*) as_openapi_error ;;
    text:*:mutant:*) shows "$ROOT/ci/mutants/payment.txt" <"$BLOCK" ;;
    text:mutants:ci/*) as_stale_mutant ;;
    text:performance:Skills*) as_measurement ;;
    *) fail "ci/tests/docs/examples.sh does not know how to try this block" ;;
    esac
}

# What a page takes its reader to have already.
prepare_page() {
    case $PAGE in
    README | check | regressions | recording-targets | fixtures)
        run_commands 'assay mock echo --dialect 1.0 --port 9999; assay mock echo --port 3773'
        run_commands 'assay mock llm --say Hello --port 4010'
        [ "$PAGE" != regressions ] || prepare_bisection
        [ "$PAGE" != check ] ||
            echo 'target: {front: a2a, start: exec assay mock echo --dialect 1.0 --port $PORT}' >assay.yaml
        ;;
    check-client) program "$NOTES/bin/python" "shift && exec '$BUILD/flawed-client' \"\$@\"" ;;
    drift) prepare_drifted_agent ;;
    install) mkdir build && cp "$BUILD"/assay_*.deb build ;;
    interop) program build/peers/driver/bin/python "grep -q -- \"\$3\" '$ROOT'/\$1" ;;
    mocks)
        mkdir fixtures && cp -R "$ROOT/fixtures/bindu-completed" fixtures/my-agent
        echo 'replies: [Hello]' >replies.yaml
        echo 'skills: [{name: refunds}]' >catalog.yaml
        echo '{tools: {forecast: {}}, results: {forecast: Sunny}}' >tools.yaml
        ;;
    running) prepare_bisection ;;
    scaling) mkdir -p ci/soak && localise "$(cat "$ROOT/ci/soak/nginx.conf")" && echo "$TEXT" >ci/soak/nginx.conf ;;
    tls) issue gateway ;;
    your-gateway)
        localise '{"provider": {"openrouter": {"baseURL": "http://127.0.0.1:8080/v1"}}}'
        echo "$TEXT" >gateway.config.json
        GATEWAY_API_KEY=$TOKEN OPENROUTER_API_KEY=unused assay-gateway
        ;;
    esac
}

prepare_drifted_agent() {
    echo 'replies: [Hello, Goodbye]' >script.yaml
    run_commands 'assay mock script script.yaml --dialect 0.3 --port 3773
        assay record http://127.0.0.1:3773 --out fixtures/my-agent'
    curl "${URL%/}/.well-known/agent-card.json" >out
    curl "$URL" --json '{"jsonrpc": "2.0", "id": 1, "method": "message/send", "params": {"message":
        {"kind": "message", "role": "user", "messageId": "m", "parts": [{"kind": "text", "text": "Hi"}]}}}' >out
}

prepare_bisection() {
    cp "$ROOT/ci/templates/hello.yaml" ../regression.yaml
    git init -q
    for version in 1 2 3; do
        git -c user.name=test -c user.email=test@localhost commit -q --allow-empty -m "$version"
    done
    git bisect start HEAD HEAD~2 >out
}

# Comparing

# Text without what differs between runs: times, ids and the padding that follows from them.
steady() {
    sed -E 's/[0-9]+(\.[0-9]+)? m?s\b//g; s/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/ID/g
        s/[[:space:]]+/ /g; s/^ //; s/ $//'
}

# shows FILE: each line of the input is a line of FILE. `…` stands for any text.
shows() {
    local pattern
    steady <"$1" >"$NOTES/steady"
    while read -r pattern; do
        grep -qx -- "$pattern" "$NOTES/steady" || fail "no line is \"$pattern\" in: $(head -n 40 "$1")"
    done < <(steady | sed '/^$/d; s/[][\\.*^$]/\\&/g; s/…/.*/g')
}

# Commands after `$ `, and what they print. The last may fail, as the output then shows.
as_session() {
    local commands
    commands=$(sed -n 's/^\$ //p' "$BLOCK")
    grep -qv '^\$ ' "$BLOCK" || fail "a console block must show some output"
    run_commands "$commands || [ \$? -le 3 ]"
    localise "$(grep -v '^\$ ' "$BLOCK")"
    shows "$NOTES/said" <<<"$TEXT"
}

# The block stands in the sources, white space aside.
as_quotation() {
    find "$ROOT"/{src,harness,mocks} -name '*.[ch]' -exec cat {} + | tr -d ' \n' >"$NOTES/sources"
    grep -qF -- "$(tr -d ' \n' <"$BLOCK")" "$NOTES/sources" || fail "no source file has this code"
}

# The cause is one that Assay knows, and each finding is a check with its requirement.
as_cause() {
    local words id requirement
    words=$(sed -n 's/^Likely cause: .* \(does not [^(]*\) (seen in .*/\1/p' "$BLOCK")
    grep -qF -- "${words:?}" "$ROOT"/harness/check/culprit*.c || fail "no cause says: $words"
    assay list --checks >checks
    while read -r _ id requirement; do
        grep -q "^${id}[[:space:]].*$requirement" checks || fail "there is no check $id: $requirement"
    done < <(grep '^  FAIL' "$BLOCK")
}

# Loading

as_scenario() {
    cp "$BLOCK" example.yaml
    expect_status 0 assay run example.yaml
}

# A scenario with the input as its set-up passes.
runs_with() {
    { cat && printf 'name: A set-up\nsteps: [{plan: {question: Hi}, llm: [{reply: Hi.}]}]\n'; } >example.yaml
    expect_status 0 assay run example.yaml
}

# loads PATH: the gateway takes the input as that file, and has no remark on it.
loads() {
    cd "$(mktemp -d -p "$NOTES")" || exit
    mkdir -p "$(dirname "$1")"
    cat >"$1"
    expect_status 0 assay-gateway sources --strict --json
    [ "$(jq -c .diagnostics out)" = '[]' ] || fail "$(cat out)"
    cd "$OLDPWD" || exit
}

# passes FILTER: the scenario that jq makes, with the block as $text, passes.
passes() {
    jq -n --rawfile text "$BLOCK" "{name: \"An example\"} + ($1)" >example.yaml
    expect_status 0 assay run example.yaml
}

as_action() {
    local input value variables=()
    for input in $(sed -n 's/^    \([a-z-]*\):.*/\1/p' "$BLOCK" | xargs); do
        expect_text "  $input:" "$ROOT/ci/action/action.yml"
        value=$(sed -n "s/^    $input: //p" "$BLOCK")
        [ "$value" != '|' ] || value=$(sed -n 's/^      //p' "$BLOCK")
        variables+=("ASSAY_$(tr 'a-z-' 'A-Z_' <<<"$input")=$value")
    done
    expect_status 0 env "${variables[@]}" GITHUB_WORKSPACE="$PWD" "$ROOT/ci/action/judge"
}

as_manifest() {
    mkdir down
    cp "$BLOCK" down/manifest.json
    (cd down && sha256sum manifest.json >manifest.sha256)
    assay mock replay down
    command curl -si "$URL/.well-known/agent.json" >out
    expect_text 'HTTP/1.1 503'
    expect_text 'Retry-After: 5'
}

# as_index skill|automation: the gateway keeps the index's entry.
as_index() {
    passes '{services: {mcp: {kind: "catalog", resources: {"'"$1"'://index.json": $text}}},
        config: {catalogs: [{url: "${services.mcp.url}"}]},
        steps: [{request: {method: "GET", path: "/catalogs/'"$1"'s"},
                 response: {body: {omitted: 0, "'"$1"'s": {count: 1}}}}]}'
}

as_agent_entry() {
    passes '{agents: {it: {kind: "echo", catalog: false}}, steps: [{llm: [{reply: "Hi."}],
        plan: {question: "Hi", agents: [$text | fromjson | .endpoint = "${agents.it.url}"]}}]}'
}

# Output that takes a scenario to provoke

SHOP='{shop: {kind: "payment", form: "a2a-x402", skill: "report", prompt: "This has a fee."}}'
ORDER='[{reply: {call: "call_shop_report", with: {input: "Now"}}}, {reply: "So."}]'

as_pause() {
    jq -n "{name: \"A pause\", agents: $SHOP,
        steps: [{plan: {question: \"Hi\"}, llm: $ORDER, transcript: \"stream\"}]}" >example.yaml
    expect_status 0 assay run example.yaml --update
    sed -z 's/\n  *//g' "$BLOCK" | shows stream
}

as_resumption() {
    passes "{agents: $SHOP, steps: [
        {plan: {question: \"Hi\"}, llm: $ORDER, capture: {pause: \"events.task.finished.resume\"}},
        {pay: {agent: \"shop\", as: \"money\"}},
        {llm: $ORDER, events: [{\"task.finished\": {payment: {outcome: \"settled\"}}}],"'
         plan: ($text | fromjson | del(.agents)
            | .resume.shop |= with_entries(.value = {from: "${pause}", payment: "${money}"}[.key]))}]}'
}

as_delegation_result() {
    passes '{agents: {books: {kind: "echo"}}, files: {".claude/agents/auditor.md": "---\nname: auditor\n---\nAudit."},
        steps: [{plan: {question: "Hi"}, llm: [
            {reply: {call: "delegate", with: {source: "auditor"}}},
            {reply: {call: "call_books_say", with: {input: "May"}}}, {reply: "The ledger balances."},
            {expect: {tool_result: ($text | rtrimstr("\n"))}, reply: "So."}]}]}'
}

as_argument_error() {
    passes '{agents: {ferry: {kind: "echo", catalog: {skills: [{id: "book", inputSchema:
            {type: "object", properties: {seats: {maximum: 9}}}}]}}},
        steps: [{plan: {question: "Hi"}, llm: [{reply: {call: "call_ferry_book", with: {seats: 10}}},
            {expect: {tool_result: {contains: ($text | rtrimstr("\n"))}}, reply: "So."}]}]}'
}

as_openapi_error() {
    sed '/^ *totalTokens:/d' "$ROOT/docs/openapi.yaml" >api.yaml
    expect_status 1 assay run "$ROOT/ci/templates/hello.yaml" --openapi api.yaml
    sed 's/^/…/' "$BLOCK" | shows out
}

as_stale_mutant() {
    cp -R "$ROOT/ci" "$ROOT/src" .
    sed -i 's/waiting->claimed)/waiting->taken)/' src/plan/agent/pause.c
    awk -v out="$PWD" -f ci/mutants/apply.awk ci/mutants/payment.txt >out 2>&1 || true
    shows out <"$BLOCK"
}

# The table has the form that its command prints. The figures are one machine's.
as_measurement() {
    local blank='s/[0-9][0-9.]*/N/g'
    expect_status 0 env BUILD="$BUILD" ROUNDS=1 PLANS=1 "$ROOT/ci/measure/bench/sources" 3 6
    sed -i "$blank" out
    sed "$blank" "$BLOCK" | shows out
}
