#!/bin/sh
# `assay-gateway sources`, and the reload of a running gateway's catalog.
. "$(dirname "$0")/lib.sh"

export GATEWAY_CONFIG=config.json GATEWAY_HOSTNAME=127.0.0.1 GATEWAY_PORT=0
export GATEWAY_API_KEY=the-token OPENROUTER_API_KEY=the-llm-key

# put FILE DESCRIPTION BODY [FIELD]: a Markdown source.
put() {
    mkdir -p "$(dirname "$1")"
    printf -- '---\ndescription: %s\n%s\n---\n%s\n' "$2" "${4:-}" "$3" >"$1"
}

# expect_report FILTER [CONFIG]: the filter must be true of the JSON report.
expect_report() {
    echo "${2:-"{}"}" >config.json
    assay-gateway sources --json >report.json
    jq -e "$1" report.json >/dev/null || fail "not $1: $(cat report.json)"
}

# start_gateway: with a mock LLM that gives the replies in llm.yaml, or else "Hello."
start_gateway() {
    [ -f llm.yaml ] || echo 'replies: [Hello.]' >llm.yaml
    start_server llm.log assay mock llm --script llm.yaml --loop --journal llm.jsonl
    jq -n --arg url "${URL%/v1}/v1" '{provider: {openrouter: {baseURL: $url}}}' >config.json
    start_server gateway.log assay-gateway
}

# plan QUESTION [AGENTS]: the stream goes to `out`.
plan() {
    jq -n --arg question "$1" --argjson agents "${2:-[]}" '{$question, $agents}' |
        curl -sSN -H 'Authorization: Bearer the-token' -d @- "$URL/plan" >out
}

reloads_are() {
    [ "$(grep -c '"event":"sources\.' gateway.log)" = "$1" ]
}

# reload: sends SIGHUP, and leaves the line that the gateway logs for it in `out`.
reload() {
    reloads=$((${reloads:-0} + 1))
    kill -HUP "$PID"
    wait_until reloads_are "$reloads"
    grep '"event":"sources\.' gateway.log | tail -n 1 >out
}

test_the_report_has_each_kind_with_its_fields() {
    put recipes/tides.md 'Reads tides' 'Ask the harbour.'
    put .claude/skills/knots/SKILL.md 'Ties knots' 'Use a bowline.'
    echo 'Over, under.' >.claude/skills/knots/notes.md
    put .claude/agents/pilot.md Steers 'You steer.' 'tools: maps, weather'
    mkdir -p .goose/recipes
    echo '{description: Packs, prompt: Pack a bag.}' >.goose/recipes/pack.yaml
    expect_report '.diagnostics == [] and .sources_on and
        (.sources | map([.name, .kind, .description, .body, .path, .files, .tools])) == [
        ["tides", "playbook", "Reads tides", "Ask the harbour.", "recipes/tides.md", [], null],
        ["pack", "recipe", "Packs", "Pack a bag.", ".goose/recipes/pack.yaml", [], null],
        ["knots", "skill", "Ties knots", "Use a bowline.", ".claude/skills/knots/SKILL.md",
            ["notes.md"], null],
        ["pilot", "agent", "Steers", "You steer.", ".claude/agents/pilot.md", [], ["maps", "weather"]]]'
}

test_the_tiers_cost_what_the_llm_is_sent() {
    put .claude/skills/knot/SKILL.md 'Ties a knot.' "$(printf '%04000d' 0)"
    printf '%0400d' 0 >.claude/skills/knot/notes.md
    echo 'replies: [{call: load, with: {source: knot}}, Done.]' >llm.yaml
    start_gateway
    plan a
    sent=$(sed -n 's/^data: //p' out | jq '.content // empty | (length + 3) / 4 | floor')
    expect_report ".sources[0].tokens == {listing: 4, body: $sent, files: 100} and
        .tokens.body == $sent and .tokens.files == 100 and .tokens.listing < 1000"
    before=$(jq .tokens.listing report.json)
    put .claude/skills/sail/SKILL.md "$(printf 'a%0199d' 0)" 'Hoist it.'
    expect_report ".tokens.listing > $before + 50"
}

test_the_sources_keys_change_the_catalog() {
    put recipes/tides.md 'Reads tides' 'Ask.'
    expect_report '.sources_on | not'
    expect_report '.sources_on' '{"sources": {"mode": "on"}}'
    expect_report '.sources_on' '{"catalogs": [{"url": "http://127.0.0.1:1"}]}'
    expect_report '.sources_on | not' '{"catalogs": [{"url": "http://127.0.0.1:1", "enabled": false}]}'
    put shared/skills/knots/SKILL.md 'Ties knots' 'Tie.'
    echo 'a,b' >shared/skills/knots/table.csv
    expect_report '.sources[1].files == ["table.csv"]' \
        '{"sources": {"global_dirs": ["shared"], "extra_extensions": [".csv"]}}'
    expect_report '.sources | map(.name) == ["tides"]' \
        '{"sources": {"global_dirs": ["shared"], "mode": "off"}}'
    echo '{"sources": {"global_dirs": ["absent"]}}' >config.json
    expect_status 0 assay-gateway sources
    expect_text 'sources.global_dirs.0: absent is not a folder'
}

test_a_denied_source_is_marked_and_costs_nothing() {
    put .claude/skills/rota/SKILL.md 'Drafts shifts' 'Draft.'
    expect_report '.sources | map([.name, .denied, .tokens.body]) == [["rota", true, 0]]' \
        '{"permission": {"recipe": {"rota": "deny"}}}'
    expect_status 0 assay-gateway sources
    expect_text '(denied) Drafts shifts'
}

test_the_table_names_skipped_files_and_holds_no_control_character() {
    echo '{}' >config.json
    put .claude/skills/knots/SKILL.md '"Ties \e[2Jknots"' 'Tie.'
    expect_status 0 assay-gateway sources --strict
    mkdir .claude/skills/bare
    echo 'Only text.' >.claude/skills/bare/SKILL.md
    expect_status 1 assay-gateway sources --strict
    expect_status 0 assay-gateway sources
    grep -qE '^knots +skill +[0-9]+ +[0-9]+ +0  Ties ' out || fail "$(cat out)"
    expect_no_text "$(printf '\033')"
    expect_text '.claude/skills/bare/SKILL.md: error: '
    expect_text '[no_frontmatter]'
    expect_text '1 source, 1 skipped, 0 warnings'
    mv .claude/skills/bare "$(printf '.claude/skills/ba\033[2Jre')"
    put .claude/skills/knots/SKILL.md '"Ties \x9b2Jknots"' 'Tie.'
    expect_status 0 assay-gateway sources
    expect_text 'skills/ba?[2Jre/SKILL.md'
    expect_text 'Ties ?2Jknots'
}

test_what_would_stop_the_start_exits_1_and_bad_usage_2() {
    expect_status 0 assay-gateway sources --help
    expect_status 2 assay-gateway sources --jsno
    expect_text 'unknown option --jsno; did you mean --json?'
    echo '{"delegate": {"max_depth": 9}}' >config.json
    expect_status 1 assay-gateway sources
    expect_text 'config.json: delegate.max_depth'
    echo '{}' >config.json
    put recipes/tides.md '' 'Ask.'
    expect_status 1 assay-gateway sources --json
    expect_text recipes/tides.md
}

test_a_reload_takes_up_edits_additions_and_removals() {
    put recipes/tides.md 'Reads tides' 'Ask.'
    put .claude/skills/knots/SKILL.md 'Ties knots' 'Tie.'
    start_gateway
    put recipes/tides.md 'Reads currents' 'Ask.'
    put .claude/agents/pilot.md 'Steers ships' 'Steer.'
    echo 'Only text.' >.claude/agents/bare.md
    rm -r .claude/skills/knots
    reload
    expect_text '"event":"sources.reloaded","sources":2'
    expect_text .claude/agents/bare.md gateway.log
    plan a
    wait_until grep 'Reads currents' llm.jsonl
    expect_text 'Steers ships' llm.jsonl
    expect_no_text 'Ties knots' llm.jsonl
}

test_a_bad_edit_keeps_the_old_catalog_and_says_why() {
    put recipes/tides.md 'Reads tides' 'Ask.'
    put .claude/skills/knots/SKILL.md 'Ties knots' 'Tie.'
    start_gateway
    put recipes/tides.md '' 'Ask.'
    reload
    expect_text '"event":"sources.kept","error":"recipes/tides.md'
    put recipes/tides.md 'Reads currents' 'Ask.'
    echo 'Only text.' >.claude/skills/knots/SKILL.md
    reload
    expect_text '"event":"sources.kept","error":".claude/skills/knots/SKILL.md'
    expect_text no_frontmatter
    plan a
    wait_until grep 'Reads tides' llm.jsonl
    expect_text 'Ties knots' llm.jsonl
    put .claude/skills/knots/SKILL.md 'Ties knots' 'Tie.'
    reload
    expect_text sources.reloaded
}

test_a_folder_that_breaks_keeps_the_old_catalog() {
    put store/knots/SKILL.md 'Ties knots' 'Tie.'
    mkdir .claude
    ln -s ../store .claude/skills
    start_gateway
    mv store elsewhere
    reload
    expect_text '"event":"sources.kept","error":".claude/skills: '
    rm .claude/skills
    reload
    expect_text '"event":"sources.reloaded","sources":0'
}

test_a_running_plan_keeps_the_catalog_that_it_began_with() {
    put recipes/tides.md 'Reads tides' 'The old body.'
    echo 'replies: [{call: load_recipe, with: {name: tides}}, Done.]' >llm.yaml
    start_gateway
    llm=$(echo "$servers" | awk '{print $1}')
    # The stopped LLM holds the plan between its start and its load.
    kill -STOP "$llm"
    trap 'kill -CONT "$llm"; stop_servers' EXIT
    mkdir first
    (cd first && plan a) &
    client=$!
    wait_until grep 'event: plan' first/out
    put recipes/tides.md 'Reads tides' 'The new body.'
    reload
    kill -CONT "$llm"
    wait "$client"
    expect_text 'The old body.' first/out
    plan b
    expect_text 'The new body.'
}

run_tests
