#!/bin/sh
# A property of the recorder: made-up secrets are planted in every place, and quoted in every
# encoding. None is on disk afterwards, and the fresh recording passes its own replay.
# SEEDS='1 2 3' tries other secrets.
# shellcheck disable=SC2016 # for jq
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# A secret has 12 hexadecimal digits in its middle, and punctuation that each encoding must escape.
DEFINITIONS='
    def secret($place): $cores[$place] | "\(.[12:15])Q\(.[:12])" + ["", "/z", "+z=", "-_z"][explode[20] % 4];
    def bytes: explode | map("0123456789abcdef"[. / 16 | floor:][:1] + "0123456789abcdef"[. % 16:][:1]);
    def encodings: [., @uri, (@uri | @uri), @base64, ("a" + . | @base64), ("ab" + . + "c" | @base64),
        (@base64 | gsub("\\+"; "-") | gsub("/"; "_") | gsub("="; "")), (@base64 | @uri),
        (bytes | add), (bytes | map("%" + .) | add), (bytes | map("\\u00" + .) | add),
        (bytes | map("&#x\(.);") | add), ({in: {in: .} | tojson} | tojson)];'

PLACES='bearer basic cookie header unknown query code sig form member nested credentials push
    userinfo url_token text_json text_env text_said shaped jwt file payment set_cookie location
    reply client llm variable command recipe'

# draw SEED: makes the file `cores`, with digits for each place.
draw() {
    for place in $PLACES; do
        printf '%s %s\n' "$place" "$(echo "$1 $place" | sha256sum | cut -c1-32)"
    done | jq -Rn '[inputs | split(" ") | {(.[0]): .[1]}] | add' >cores
}

# make_up JQ-PROGRAM: prints its result, a string as it is.
make_up() {
    jq -nrc --argjson cores "$(cat cores)" --arg agent "${AGENT:-}" "$DEFINITIONS $1"
}

# Looks for the middle of each secret in each encoding, also across the pieces of a stream.
expect_none_in() {
    make_up '$cores[][:12] | ., (bytes | add, (map("%" + .), map("\\u00" + .), map("&#x\(.);") | add)),
        (.[:9], .[1:10], .[2:11] | @base64)' >needles
    find "$@" -name '*.sse' -exec sed -n 's/^data: {/{/p' {} + |
        jq -j '.. | objects | .content, .arguments, .delta | strings' >joined
    if grep -raoFf needles "$@" joined; then fail "seed $seed: a secret is on disk"; fi
}

stop() {
    kill "$1"
    expect_status 0 wait "$1"
}

# In a text, with no header or member to give them away.
IN_TEXT='"postgres://app:\(secret("userinfo") | @uri)@db/x https://h/?access_token=\(secret("url_token") | @uri)
    \({password: secret("text_json")} | tojson) DB_PASSWORD=\(secret("text_env"))
    My password is \(secret("text_said")) sk-proj-\($cores.shaped)
    eyJhbGciOiJub25lIn0.eyJhIjoxfQ.\($cores.jwt) \("API_KEY=\(secret("file"))\n" | @base64)"'

serve_quotes() {
    mkdir agent
    make_up '{refresh_token: secret("reply"), state: "input-required", error: {password: "required"},
        quotes: [("bearer basic cookie header unknown query code sig form member nested push userinfo
            url_token text_json text_env text_said file payment set_cookie location reply"
            | splits("\\s+")) as $place | secret($place) | encodings]}' >agent/body
    make_up '{source: {kind: "constructed"}, exchanges: [([], ["X-PAYMENT: any"]) | {
        request: {method: "POST", target: "/", headers: .},
        response: {status: 200, body: {file: "body", sha256: "'"$(sha256sum <agent/body | cut -c1-64)"'"},
            chunks: ('"$(wc -c <agent/body)"' | [range(. / 97 | floor) | 97] + [. % 97] - [0]),
            headers: ["Content-Type: application/json", "Set-Cookie: s=\(secret("set_cookie")); Secure",
                "Location: /cb?access_token=\(secret("location") | @uri)"]}}]}' >agent/manifest.json
    (cd agent && sha256sum manifest.json >manifest.sha256)
    start_server agent.log assay mock replay agent
}

send_requests() {
    make_up '"Authorization: Bearer \(secret("bearer"))",
        "Proxy-Authorization: Basic \("me:" + secret("basic") | @base64)",
        "Cookie: lang=en; sid=\(secret("cookie"))", "X-Shop-Key: \(secret("header"))",
        "X-Unheard-Of: \(secret("unknown"))", "Content-Type: application/json",
        "X-PAYMENT: \({payload: {signature: secret("payment")}} | tojson | @base64)"' >headers
    make_up '{api_token: secret("member"), a: [{b: {clientSecret: secret("nested")}}],
        credentials: {pass: secret("credentials")}, pushNotificationConfig: {token: secret("push")},
        text: '"$IN_TEXT"'}' >body
    query=$(make_up '[("query key", "code code", "sig sig") | split(" ")
        | "\(.[1])=\(secret(.[0]) | @uri)"] | join("&")')
    curl -fsS "$URL/?$query" -H @headers -d @body
    curl -fsS "$URL" -d "$(make_up '"user=me&password=\(secret("form") | @uri)"')"
}

record_an_agent() {
    serve_quotes
    start_server log assay record "$URL" --out fixture
    send_requests >live
    stop "$PID"
    expect_none_in fixture log
    expect_text 'removed: header Authorization' log
    jq -e '.state == "input-required"' fixture/001-response.json >out
    jq -e .text fixture/001-request.json >out
    start_server log assay mock replay fixture
    send_requests >replayed
    cat fixture/*-response.json | cmp - replayed
}

record_a_gateway() {
    GATEWAY_API_KEY=$(make_up 'secret("client")') OPENROUTER_API_KEY=$(make_up 'secret("llm")')
    SHOP_TOKEN=$(make_up 'secret("variable")')
    export GATEWAY_API_KEY OPENROUTER_API_KEY SHOP_TOKEN
    echo '{"gateway": {"agents": {"allowedEnvVars": ["SHOP_TOKEN"]}}}' >gateway.config.json
    mkdir recipes
    make_up '"---\ndescription: Signs in with \(secret("recipe")) or sk-\($cores.shaped)\n---\nAsk."' \
        >recipes/shop.md
    start_server agent.log assay mock echo
    AGENT=$URL
    make_up '[("client", "llm", "variable", "recipe", "command", "text_env") as $place
            | secret($place) | encodings[]] | join(" ")
        | {replies: [{call: "call_one_say", with: {input: .}},
            {call: "call_two_say", with: {input: '"$IN_TEXT"'}}, {text: [scan(".{1,7}")]}]}' >script
    start_server llm.log assay mock llm --script script
    start_server log assay record --listen 0 --no-replay --llm "$URL" --out run \
        --gateway-cmd "$(make_up '"OTHER_API_KEY=\(secret("command")) exec assay-gateway"')"
    make_up '{question: '"$IN_TEXT"', agents: [
        {name: "one", auth: {type: "bearer", token: secret("recipe")}},
        {name: "two", auth: {type: "bearer_env", envVar: "SHOP_TOKEN"}}]
        | map(. + {endpoint: $agent, skills: [{id: "say"}]})}' >body
    curl -fsSN "$URL/plan" -H "Authorization: Bearer $GATEWAY_API_KEY" -d @body >stream
    expect_text "echo: $GATEWAY_API_KEY" stream
    stop "$PID"
    expect_none_in run log
    unset GATEWAY_API_KEY OPENROUTER_API_KEY SHOP_TOKEN
    expect_status 0 assay run --profile "$HASTY" run
}

for_each_seed() {
    for seed in ${SEEDS:-1 2}; do
        mkdir "$seed"
        cd "$seed"
        draw "$seed"
        "$1"
        cd ..
    done
}

test_an_agents_fixture_has_no_planted_secret_and_replays() {
    for_each_seed record_an_agent
}

test_a_gateways_run_has_no_planted_secret_and_replays() {
    for_each_seed record_a_gateway
}

run_tests
