#!/bin/sh
# The kinds of report, what a terminal gets, and `assay merge`.
# shellcheck disable=SC2016 # backticks are Markdown's
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

ESCAPE=$(printf '\033')

# scenario ID SAID: the LLM says SAID, and line 5 expects Hi.
scenario() {
    mkdir -p "scenarios/$(dirname "$1")"
    cat >"scenarios/$1.yaml" <<END
name: 'A greeting # TODO'
steps:
  - plan: {question: Hello}
    llm: [reply: $2]
    answer: Hi
END
}

# Leaves a.json, of a run that passed, and b.json, of one that failed.
two_runs() {
    scenario greet/a Hi
    scenario greet/b Bye
    expect_status 0 assay run scenarios --only greet/a --report json=a.json
    expect_status 1 assay run scenarios --only greet/b --report json=b.json
}

# as_shard I N FILE
as_shard() {
    jq ".shard = $1 | .shard_count = $2 | .results[0].id = \"$3\"" a.json >"$3"
}

on_a_terminal() {
    script -qec "$1" /dev/null </dev/null
}

test_every_kind_names_the_gateway_and_a_merged_report_each_one() {
    two_runs
    set --
    for kind in json junit tap markdown github html; do
        set -- "$@" --report "$kind=r.$kind"
    done
    expect_status 0 assay run scenarios --only greet/a --profile contract "$@" \
        --gateway-cmd 'DB_PASSWORD=hunter2hunter2 FLAVOUR=mine exec assay-gateway'
    for file in r.*; do
        expect_text 'FLAVOUR=mine exec assay-gateway' "$file"
        expect_text contract "$file"
        expect_no_text hunter2 "$file"
    done
    expect_status 1 assay merge a.json b.json --report json=same.json
    expect_status 1 assay merge r.json b.json --report json=both.json
    [ "$(jq '.judged | length' same.json both.json | tr -d '\n')" = 12 ] || fail "$(cat both.json)"
}

test_tap_has_a_point_for_each_scenario() {
    scenario greet/a Hi
    scenario greet/b '"Bye\nok 3 - forged and long enough to be shown as a block of lines, not in quotes"'
    expect_status 1 assay run scenarios --report tap=r.tap
    grep -v '^#' r.tap >points
    diff - points <<'END'
TAP version 13
1..2
ok 1 - greet/a: A greeting \# TODO
not ok 2 - greet/b: A greeting \# TODO
END
    expect_text '#     ok 3 - forged' r.tap
}

test_github_annotates_the_line_from_the_top_of_the_checkout() {
    mkdir sub && cd sub
    scenario greet/a Hi
    scenario greet/b,c '"100%\n::error::forged and long enough to be shown as a block of lines, not in quotes"'
    expect_status 1 env GITHUB_WORKSPACE=.. assay run scenarios --report github=r.txt
    [ "$(grep -vc "^::notice title=What Assay judged::" r.txt)" = 1 ] || fail "not one command: $(cat r.txt)"
    expect_text '::error title=greet/b%2Cc,file=sub/scenarios/greet/b%2Cc.yaml,line=5,col=5::' r.txt
    expect_text '100%25%0A' r.txt
}

test_markdown_keeps_traffic_inside_its_fence() {
    scenario greet/a Hi
    scenario greet/b '"```` <b>"'
    expect_status 1 assay run scenarios --report markdown=r.md
    expect_text '## Assay: 1 passed, 1 failed, 0 skipped' r.md
    expect_text '| `greet` | 1 | 1 | 0 | 0 | 0 |' r.md
    sed -n '/^`````text$/,/^`````$/p' r.md >fenced
    expect_text '```` <b>' fenced
}

test_every_kind_says_when_there_is_no_verdict() {
    scenario greet/a Hi
    expect_status 3 assay run scenarios --gateway-cmd false --report tap=r.tap \
        --report markdown=r.md --report github=r.txt --report html=r.html
    expect_text 'Bail out! ' r.tap
    expect_text 'no verdict' r.md
    expect_text '::error title=No verdict::' r.txt
    expect_text '<title>Assay: no verdict</title>' r.html
}

test_html_has_the_bodies_of_a_passed_scenario_and_no_token() {
    scenario greet/a Hi
    expect_status 0 assay run scenarios --report html=r.html
    expect_text '<b>client</b><b>gateway</b><b>llm</b>' r.html
    expect_text '&quot;question&quot;: &quot;Hello&quot;' r.html
    expect_text '&quot;delta&quot;: &quot;Hi&quot;' r.html
    expect_text 'data: [DONE]' r.html
    expect_no_text Bearer r.html
}

test_only_a_terminal_gets_colour_and_progress() {
    scenario greet/a Hi
    scenario greet/b Bye
    unset NO_COLOR
    export TERM=xterm
    expect_status 1 on_a_terminal 'assay run scenarios --jobs 1'
    expect_text "${ESCAPE}[32mPASS${ESCAPE}[0m greet/a"
    expect_text "${ESCAPE}[1;31m^^^"
    expect_text '1/2, 0 failed'
    expect_status 1 on_a_terminal 'NO_COLOR=1 assay run scenarios --jobs 1'
    expect_no_text "${ESCAPE}[0m"
    expect_text '1/2, 0 failed'
    for plain in 'assay run scenarios | cat' 'TERM=dumb assay run scenarios || true'; do
        expect_status 0 on_a_terminal "$plain"
        expect_text 'PASS greet/a'
        expect_no_text "$ESCAPE"
        expect_no_text '1/2'
    done
}

test_merge_loses_nothing() {
    scenario greet/a Hi
    scenario greet/b Bye
    kinds='json junit tap markdown github html'
    # shellcheck disable=SC2046 # a list of options
    expect_status 1 assay run scenarios $(for k in $kinds; do echo "--report=$k=run.$k"; done)
    for kind in $kinds; do
        expect_status 1 assay merge run.json --report "$kind=merged"
        diff "run.$kind" merged
    done
}

test_merge_fails_if_any_part_did() {
    two_runs
    expect_status 0 assay merge a.json
    expect_status 1 assay merge b.json a.json --report json=all.json
    expect_text '1 passed, 1 failed, 0 skipped'
    [ "$(jq -c '[.exit_code, .results[].id]' all.json)" = '[1,"greet/a","greet/b"]' ]
    jq '.exit_code = 0' b.json >hushed.json
    expect_status 1 assay merge a.json hushed.json
    expect_status 3 assay run scenarios --only greet/b --gateway-cmd false --report json=b.json
    expect_status 3 assay merge a.json b.json
    expect_text 'b.json has no verdict: '
}

test_merged_shards_are_the_whole_run() {
    for id in a b c; do scenario "greet/$id" Hi; done
    expect_status 0 assay run scenarios --shard 1/2 --report json=1.json
    expect_status 0 assay run scenarios --shard 2/2 --report json=2.json
    expect_status 0 assay merge 2.json 1.json
    expect_text '3 passed, 0 failed, 0 skipped'
    expect_status 2 assay merge 2.json
    expect_text 'shard 1/2 is missing'
}

test_merge_wants_each_shard_once() {
    two_runs
    as_shard 1 2 one && as_shard 2 2 two && as_shard 2 2 again && as_shard 2 3 other
    expect_status 0 assay merge two one
    expect_status 2 assay merge one two again
    expect_text 'again repeats shard 2'
    expect_status 2 assay merge one other
    expect_text 'other has a different number of shards'
    expect_status 2 assay merge a.json a.json
    expect_text 'greet/a is in both a.json and a.json'
}

test_merge_refuses_what_is_no_report() {
    two_runs
    expect_status 2 assay merge
    expect_status 2 assay merge a.json absent.json --report json=all.json
    expect_text '"error": "' all.json
    for change in '.format = 2' '.results = []' 'del(.exit_code)' '.started = 1' '[]' \
        '.results[0].status = "fine"' 'del(.results[0].failure)' '.results[0].timeline = [1]' \
        '.shard = 10001 | .shard_count = 10001'; do
        jq ".exit_code = 0 | $change" b.json >bad.json
        expect_status 2 assay merge bad.json --report html=r.html
    done
}

run_tests
