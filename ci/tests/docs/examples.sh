#!/usr/bin/env bash
# What each fenced block of the manual is, and how it is tried. BLOCK is the file that holds it.
# shellcheck disable=SC2016 # ${...} in single quotes is a scenario's capture

# try_block LANGUAGE: a block is known by its language, its page and how it starts.
try_block() {
    local source
    source=$(cat "$BLOCK")
    if [[ ${source%%$'\n'*} =~ ^#\ ([a-z/-]+\.(py|sh|yaml))$ ]]; then
        cp "$BLOCK" "${BASH_REMATCH[1]}" # a file to save, which the page then uses
        return
    fi
    case $1:$PAGE:$source in
    sh:*) run_commands "$source"$'\n' ;;
    console:*) as_session ;;
    c:*) as_quotation ;;
    yaml:*:target:*) cp "$BLOCK" assay.yaml && expect_status 0 assay lint assay.yaml ;;
    yaml:assay-yaml:* | yaml:test-an-agent:* | yaml:*$'\nclient:'*) cp "$BLOCK" example.yaml && expect_status 0 assay lint example.yaml ;;
    yaml:*$'\nsteps:'*) as_scenario ;;
    yaml:*:agents:*) runs_with <"$BLOCK" ;;
    yaml:*:kind:*) { printf 'services:\n  it:\n' && sed 's/^/    /' "$BLOCK"; } | runs_with ;;
    yaml:*:permission:*) { echo --- && cat "$BLOCK" && printf -- '---\nPlan.\n'; } | loads agents/planner.md ;;
    yaml:*:'# .goose/'*) loads "$(sed -n '1s/^# //p' <<<"$source")" <"$BLOCK" ;;
    yaml:*:'- uses: '*) as_action ;;
    yaml:mock-llm:replies:*) assay mock llm --script "$BLOCK" ;;
    yaml:*$'\nknown_failures:'*) expect_status 0 assay run --profile "$BLOCK" ;;
    markdown:settings:*) loads agents/planner.md <"$BLOCK" ;;
    json:*:'{"catalogs"'* | json:*:'{"gateway"'*) CATALOG_AUTH=x loads gateway.config.json <"$BLOCK" ;;
    json:recipes:*'"skills": [{'*) as_index skill ;;
    json:recipes:*'"automations": [{'*) as_index automation ;;
    json:file-formats:*) as_manifest ;;
    json:security:*) as_agent_entry ;;
    json:payments:*) as_resumption ;;
    text:payments:*) as_pause ;;
    text:planner:*) as_argument_error ;;
    text:*:mutant:*) shows "$ROOT/ci/mutants/payment.txt" <"$BLOCK" ;;
    *) fail "ci/tests/docs/examples.sh does not know how to try this block" ;;
    esac
}

# What a page takes its reader to have already. A guide's reader has an empty folder.
prepare_page() {
    case $PAGE in
    assay-yaml)
        localise '{"provider": {"openrouter": {"baseURL": "http://127.0.0.1:8080/v1"}}}'
        echo "$TEXT" >gateway.config.json
        GATEWAY_API_KEY=$TOKEN OPENROUTER_API_KEY=unused assay-gateway
        ;;
    command-line) mkdir build && cp "$BUILD"/assay_*.deb build ;;
    evidence) program gateway.mjs 'exec assay-gateway' && program "$NOTES/bin/node" 'exec "$@"' ;;
    operation) mkdir -p ci/soak && localise "$(cat "$ROOT/ci/soak/nginx.conf")" && echo "$TEXT" >ci/soak/nginx.conf ;;
    security) issue gateway ;;
    esac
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

# Commands after `$ `, each with what it prints. One may fail only if its output shows that.
as_session() {
    local line command='' output=''
    grep -qv '^\$ ' "$BLOCK" || fail "a console block must show some output"
    while IFS= read -r line <&5; do
        if [[ $line != '$ '* ]]; then
            output+=$line$'\n'
            continue
        fi
        [ -z "$command" ] || prints "$command" "$output"
        command=${line#'$ '} output=''
    done 5<"$BLOCK"
    prints "$command" "$output"
}

# prints COMMAND OUTPUT
prints() {
    if grep -qE '^FAIL |, [1-9] failed|^[a-z.]+:[0-9]+:[0-9]+: ' <<<"$2"; then
        run_commands "! $1"
    else
        run_commands "${1/#curl /command curl }" # the output says if it is an error
    fi
    localise "$2"
    shows "$NOTES/said" <<<"$TEXT"
}

# The block stands in the sources, white space aside.
as_quotation() {
    find "$ROOT"/{src,harness,mocks} -name '*.[ch]' -exec cat {} + | tr -d ' \n' >"$NOTES/sources"
    grep -qF -- "$(tr -d ' \n' <"$BLOCK")" "$NOTES/sources" || fail "no source file has this code"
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

as_argument_error() {
    passes '{agents: {ferry: {kind: "echo", catalog: {skills: [{id: "book", inputSchema:
            {type: "object", properties: {seats: {maximum: 9}}}}]}}},
        steps: [{plan: {question: "Hi"}, llm: [{reply: {call: "call_ferry_book", with: {seats: 10}}},
            {expect: {tool_result: {contains: ($text | rtrimstr("\n"))}}, reply: "So."}]}]}'
}
