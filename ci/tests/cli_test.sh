#!/bin/sh
# assay run, list and lint, as a user and a CI job see them.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

# scenario ID ANSWER [LINE]: the LLM says "Hello", so any other ANSWER fails.
scenario() {
    mkdir -p "$(dirname "scenarios/$1")"
    cat >"scenarios/$1.yaml" <<END
name: It greets
steps:
  - plan: {question: Hi}
    llm: [{reply: Hello}]
    answer: $2
${3:-}
END
}

expect_last_line() {
    [ "$(tail -n 1 out)" = "$1" ] || fail "the last line is not \"$1\": $(cat out)"
}

expect_json() {
    jq -e "$1" report.json >/dev/null || fail "not $1: $(cat report.json)"
}

test_help_version_and_suggestions() {
    expect_status 0 assay --version
    grep -qE '^assay [0-9]+\.[0-9]+\.[0-9]+$' out
    for command in run list lint; do
        expect_status 0 assay "$command" --help
        expect_text Examples:
    done
    expect_status 2 assay
    expect_status 2 assay rnu
    expect_text 'did you mean "run"?'
    expect_status 2 assay run --gatway-cmd x
    expect_text 'did you mean --gateway-cmd?'
    expect_status 2 assay run --gateway-cmd ''
    expect_status 2 assay run --profile bindo
    expect_text 'bindu, contract, reference'
}

test_a_first_mistake_is_told_what_to_do() {
    echo 'target: {front: command, start: echo Hi}' >assay.yaml
    mkdir below
    echo '{name: A, steps: [{send: Hi, exit: 0}]}' >below/a.yaml
    expect_status 0 assay lint below
    expect_no_text 'give --target'
    cd below
    for command in 'run a.yaml' 'lint a.yaml' check check-client; do
        expect_status 2 sh -c "assay $command"
        expect_text 'To use ../assay.yaml, give --target ../assay.yaml'
    done
    expect_status 0 assay lint a.yaml --target ../assay.yaml
    expect_status 2 assay lint http://127.0.0.1
    expect_text 'assay check URL'
    expect_status 2 assay mock echo --no-push
    expect_text 'echo: --no-push: '
}

test_the_bundled_suite_is_found_from_any_folder() {
    ln -s "$(command -v assay)" linked
    expect_status 0 ./linked list
    expect_text sse/
    expect_status 0 assay lint
}

test_list_selects() {
    scenario b/two Hello 'tags: [quick]'
    scenario a/one Hello
    expect_status 0 assay list scenarios
    printf 'a/one\nb/two\n' | cmp - out
    expect_status 0 assay list scenarios --only quick --names
    printf 'b/two\tIt greets\n' | cmp - out
    expect_status 2 assay list scenarios --only a --only quik
    expect_text 'did you mean "quick"?'
}

test_lint_shows_a_mistake_in_each_file() {
    scenario a '{contians: x}'
    scenario b '"unclosed'
    scenario c Hello
    expect_status 2 assay lint scenarios
    expect_text 'scenarios/a.yaml:5:14: unknown matcher "contians"; did you mean "contains"?'
    expect_text '   5 |     answer: {contians: x}'
    expect_text '     |              ^^^^^^^^'
    expect_text 'scenarios/b.yaml:5:13:'
    expect_text '2 of 3 scenarios'
}

test_a_pass_writes_both_reports() {
    scenario a Hello
    expect_status 0 assay run scenarios --report json=report.json --report junit=new/junit.xml
    expect_last_line '1 passed, 0 failed, 0 skipped'
    expect_json '.format == 1 and .exit_code == 0 and .error == null'
    expect_json '[.results[] | [.id, .status]] == [["a", "passed"]]'
    expect_text 'tests="1" failures="0" errors="0"' new/junit.xml
}

test_a_failure_shows_its_line_and_a_command_that_repeats_it() {
    scenario "it's \$(touch oops)" Goodbye
    expect_status 1 assay run scenarios --gateway-cmd "X='a b' exec assay-gateway" \
        --results kept --report json=report.json
    expect_text '   5 |     answer: Goodbye'
    expect_text 'answer was: "Hello"'
    expect_last_line '0 passed, 1 failed, 0 skipped'
    expect_json '.results[0].failure | .line == 5 and .value == "Hello"'
    [ -d "kept/it's \$(touch oops)" ] || fail "no traffic was kept"
    expect_status 1 sh -c "$(sed -n 's/^  rerun: //p' out)"
    expect_last_line '0 passed, 1 failed, 0 skipped'
    [ ! -e oops ] || fail "a file's name was run as a command"
}

test_fail_fast_accounts_for_what_it_did_not_run() {
    scenario a Goodbye
    scenario b Hello
    expect_status 1 assay run scenarios --fail-fast --jobs 1
    expect_last_line '0 passed, 1 failed, 1 skipped'
}

test_a_known_failure_must_keep_failing() {
    echo 'known_failures: {a: It is rude}' >mine.yaml
    scenario a Goodbye
    expect_status 0 assay run scenarios --profile mine.yaml --report json=report.json
    expect_text '1 known failure'
    expect_json '.results[0] | .status == "known-failure" and .reason == "It is rude"'
    scenario a Hello
    expect_status 1 assay run scenarios --profile mine.yaml
    expect_text 'mine.yaml:1:18'
}

test_a_run_that_judges_nothing_does_not_pass() {
    mkdir scenarios
    expect_status 2 assay run scenarios
    scenario a Hello 'requires: [pause]'
    expect_status 2 assay run scenarios --profile bindu
    expect_text 'nothing was judged'
    scenario b Hello
    expect_status 0 assay run scenarios --profile bindu
    expect_last_line '1 passed, 0 failed, 1 skipped'
}

test_update_writes_a_transcript_that_later_runs_compare() {
    scenario a Hello '    transcript: a.sse'
    expect_status 2 assay run scenarios
    expect_status 0 assay run scenarios --update
    expect_status 0 assay run scenarios
    echo >>scenarios/a.sse
    expect_status 1 assay run scenarios
}

test_no_outcome_leaves_a_stale_report() {
    scenario a Hello
    scenario bad '{}'
    for case in '2 --jobs=0' '2 --only=nothing' '2 --only=bad' '3 --only=a --gateway-cmd=false'; do
        echo stale | tee report.json >junit.xml
        # shellcheck disable=SC2086 # the words of a case are separate arguments
        expect_status ${case%% *} assay run ${case#* } scenarios --report json=report.json \
            --report junit=junit.xml
        expect_json ".exit_code == ${case%% *} and .error != null"
        expect_text 'errors="1"' junit.xml
    done
}

# expect_kept FILE COMMAND...: the command refuses to write a report there.
expect_kept() {
    kept=$1
    shift
    cp "$kept" before
    expect_status 2 "$@" --report "json=$kept"
    expect_text 'would replace what this command reads'
    cmp before "$kept"
}

test_a_report_replaces_no_input() {
    cp -R "$ROOT/ci/tests/formats/1/run" "$ROOT/ci/tests/formats/1/report.json" .
    scenario a Hello '    transcript: a.sse'
    assay run scenarios --update >out
    echo 'format: 1' >mine.yaml
    ln -s scenarios/a.yaml link
    for file in scenarios/a.yaml link scenarios/../scenarios/a.sse run/step-1/expected.txt \
        run/agents/echo/manifest.json; do
        expect_kept "$file" assay run scenarios run
    done
    expect_kept scenarios/a.yaml assay run scenarios --no-such-option
    for option in --profile --write-baseline --openapi; do
        expect_kept mine.yaml assay run scenarios "$option" mine.yaml
    done
    for option in --profile --write-baseline --tls-ca --card-keys; do
        expect_kept mine.yaml assay check no-url "$option" mine.yaml
    done
    expect_kept run/agents/echo/manifest.json assay verify run/agents/echo no-url
    expect_kept report.json assay merge report.json
    expect_status 2 assay run scenarios --write-baseline new/p.yaml --report json=./new/p.yaml
    expect_status 2 assay run scenarios --report json=new/../scenarios/a.yaml
    expect_status 2 assay run scenarios --report json=one --report tap=./one
    expect_text 'would replace another report'

    # A report may stand beside the scenarios, run after run.
    expect_status 0 assay run scenarios --report json=scenarios/report.json
    expect_status 0 assay run scenarios --report json=scenarios/report.json
}

test_no_command_leaves_a_stale_report_after_bad_usage_or_on_a_full_disk() {
    for command in run check verify merge; do
        echo stale >report.json
        expect_status 2 assay "$command" --no-such-option --report json=report.json
        expect_json '.exit_code == 2'

        # Its output goes to a pipe whose reader has left.
        echo stale >report.json
        rm -f pipe && mkfifo pipe
        sh -c "exec 3<>pipe >pipe 2>&1 3<&-; assay $command --no-such-option --report json=report.json" || true
        expect_json '.exit_code == 2'

        # With no room to write, a process gets an error or dies of SIGXFSZ.
        for action in "''" -; do
            echo stale | tee report.json linked >junit.xml
            ln -sf linked link
            sh -c "trap $action XFSZ; ulimit -c 0; ulimit -f 0; assay $command absent \
                --report json=report.json --report junit=junit.xml --report tap=link" 2>&1 | cat >out
            ! grep -s stale report.json junit.xml linked || fail "$command left a report: $(cat out)"
        done
    done
}

test_a_report_that_fails_at_the_end_leaves_no_other_green() {
    scenario a Hello
    expect_status 2 assay run scenarios --report json=report.json --report tap=/dev/full
    expect_json '.exit_code == 2 and (.error | contains("tap report"))'
}

test_update_leaves_the_bundled_suite_alone_unless_it_is_named() {
    expect_status 2 assay run --update --only 'replay/*transcript'
    expect_text '--update needs a PATH'
}

test_update_does_not_accept_a_miss_in_a_fixture() {
    cp -R "$ROOT/ci/tests/formats/1/run" "$ROOT/ci/tests/formats/1/work" .
    scenario=run/scenario.yaml
    cp run/step-1/expected.txt before

    # The agent's fixture keeps only its card, so the message gets an error of Assay's own.
    jq '.exchanges |= .[:1]' run/agents/echo/manifest.json >manifest
    mv manifest run/agents/echo/manifest.json
    (cd run/agents/echo && rm 002-* && sha256sum manifest.json >manifest.sha256)
    expect_status 1 assay run "$scenario" --update
    expect_text "echo's fixture has no reply to this request"
    cmp before run/step-1/expected.txt

    cat >run/live.yaml <<END
name: A transcript
agents: {echo: {kind: replay, fixture: agents/echo, skill: say}}
steps:
  - {plan: {question: Hi}, transcript: live.sse,
     llm: [reply: {call: call_echo_say, with: {input: x}}, reply: Done]}
END
    expect_status 1 assay run run/live.yaml --update
    expect_text "echo's fixture has no reply to this request"
    [ ! -e run/live.sse ] || fail "the error became a transcript"
}

test_update_writes_nothing_for_a_step_that_fails() {
    cp -R "$ROOT/ci/tests/formats/1/run" "$ROOT/ci/tests/formats/1/work" .
    sed -i 's/^\( *\)recording:.*/&\n\1polls: {echo: 99}/' run/scenario.yaml
    echo 'kept' >>run/step-1/expected.txt
    expect_status 1 assay run run --update --timeout-scale 0.3
    expect_text 'polls.echo'
    expect_text kept run/step-1/expected.txt
}

test_an_ending_in_capitals_is_a_scenario_too() {
    scenario a Hello
    cp scenarios/a.yaml scenarios/B.YAML
    cp scenarios/a.yaml scenarios/c.Yml
    [ "$(assay list scenarios | tr -d '\n')" = Bac ] || fail "$(assay list scenarios)"
}

test_a_closed_standard_stream_is_no_crash() {
    scenario a Hello
    start_server agent.log assay mock echo --dialect 1.0
    for closed in '<&-' '>&-' '2>&-' '<&- >&- 2>&-'; do
        expect_status 0 sh -c "assay run scenarios --report json=report.json $closed"
        expect_json '.summary.passed == 1'
        expect_status 0 sh -c "assay check $URL --card-only $closed"
        expect_status 0 assay run scenarios --gateway-cmd "exec assay-gateway $closed"
    done
}

test_a_report_that_cannot_be_written_stops_the_run_before_it_starts() {
    scenario a Hello
    expect_status 2 assay run scenarios --report junit=scenarios/a.yaml/junit.xml
    expect_no_text PASS
    expect_status 2 assay run scenarios --report xml=junit.xml
    expect_text 'json=FILE or junit=FILE'
}

test_an_interrupted_run_says_so_in_its_report() {
    scenario a Hello
    echo stale >report.json
    assay run scenarios --gateway-cmd "touch '$PWD/started'; exec sleep 600" \
        --report json=report.json >out 2>&1 &
    pid=$!
    wait_until test -e started
    expect_json '.error == "the run has not finished"'
    kill -INT "$pid"
    wait "$pid" && status=0 || status=$?
    [ "$status" = 130 ] || fail "exited $status: $(cat out)"
    expect_json '.exit_code == 130 and .results[0].status == "skipped"'
}

run_tests
