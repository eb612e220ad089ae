#!/bin/sh
# The promise of docs/reference/file-formats.md: the frozen samples keep their meaning, and later
# formats are refused.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

SAMPLES=$ROOT/ci/tests/formats

copy_samples() {
    cp -R "$SAMPLES/1/." .
}

# raise_manifest FOLDER: makes its fixture one of a later format, with a valid seal.
raise_manifest() {
    jq '.format = 2 | .later = true' "$1/manifest.json" >raised
    mv raised "$1/manifest.json"
    (cd "$1" && sha256sum manifest.json >manifest.sha256)
}

test_the_samples_are_unchanged() {
    cd "$SAMPLES"
    sha256sum --check --quiet frozen.sha256
}

test_the_scenario_still_passes() {
    copy_samples
    expect_status 0 assay run scenario.yaml
}

# What the reference gateway sends is no part of the promise, so today's is accepted first.
# harness/record/formats_test.c holds these runs to the traffic of their own day.
test_the_recorded_runs_still_give_their_replies_and_update_brings_them_to_todays_format() {
    cp -R "$SAMPLES/1" "$SAMPLES/2" .
    expect_status 0 assay run --profile "$HASTY" 1/run 2/run --update
    expect_text '+ format 2'
    for text in 'format 2' 'echo: A crossing on Friday' 'The crossing is booked.' '<id-1.1>' \
        'authorization: true'; do
        expect_text "$text" 1/run/step-1/expected.txt
    done
    diff -r -x expected.txt "$SAMPLES/1" 1
    expect_status 0 assay run --profile "$HASTY" 1/run 2/run --repeat 2
}

test_accepting_changes_one_by_one_keeps_a_recorded_run_at_format_1() {
    copy_samples
    sed -i 's/a ferry crossing/a canal boat/' work/recipes/ferry/RECIPE.md
    expect_status 1 assay run --profile "$HASTY" run
    expect_no_text headers
    # shellcheck disable=SC2046 # an option for each change
    expect_status 0 assay run --profile "$HASTY" run $(sed -n 's/^ *change \([0-9a-f]*\)$/--accept \1/p' out)
    expect_text 'taskId: "<id>"' run/step-1/expected.txt
    expect_no_text 'format 2' run/step-1/expected.txt
    expect_status 0 assay run --profile "$HASTY" run
}

test_a_secret_that_format_1_kept_in_clear_is_no_change() {
    copy_samples
    key=sk-or-v1-0a9f8e7d6c5b4a39281706f5e4d3c2b1a0
    sed -i "s/Book me a ferry/& with $key/" run/scenario.yaml run/step-1/expected.txt
    assay run --profile "$HASTY" run >out || true
    grep -qE '^[01] passed, [01] failed' out || fail "$(cat out)"
    expect_no_text '+   Book me'
}

test_the_fixture_still_replays() {
    copy_samples
    start_server log assay mock replay fixture --no-live-origin
    curl -sS "$URL/.well-known/agent-card.json" | cmp - fixture/001-response.json
    for n in 002 003 004; do
        curl -sS "$URL" -d "@fixture/$n-request.json" | cmp - fixture/"$n"-response.*
    done
}

# Each member of the sample as "PATH TYPE", and the verdicts.
outline() {
    jq -r '(paths as $path | "\($path | map(strings) | join(".")) \(getpath($path) | type)"),
        (.results[] | "\(.id) \(.status)"), "\(.format) \(.exit_code)"' "$1" | sort -u
}

test_the_profile_gives_the_same_verdicts_in_a_report_with_the_same_members() {
    copy_samples
    expect_status 1 assay run verdicts --profile profile.yaml --report json=today.json
    outline report.json >frozen
    outline today.json >today
    expect_text 'results.failure.line number' frozen
    [ -z "$(comm -23 frozen today)" ] || fail "the report has lost: $(comm -23 frozen today)"
}

test_the_report_is_still_read_whole() {
    copy_samples
    expect_status 1 assay merge report.json --report json=merged.json
    jq -en --slurpfile old report.json --slurpfile new merged.json \
        '$new[0] | contains($old[0] | del(.assay))' >out || fail "$(diff report.json merged.json)"
}

test_a_later_scenario_or_profile_is_refused_by_its_version_and_not_its_keys() {
    copy_samples
    sed -i 's/^format: 1$/later: true\nformat: 2/' scenario.yaml profile.yaml
    expect_status 2 assay run scenario.yaml
    expect_text 'format 2 is later than this Assay reads (1)'
    expect_status 2 assay run verdicts --profile profile.yaml
    expect_text 'format 2 is later than this Assay reads (1)'
}

test_a_later_fixture_or_recorded_run_is_refused() {
    copy_samples
    raise_manifest fixture
    expect_status 3 assay mock replay fixture
    expect_text 'format 2 needs a newer assay'
    sed -i '1i format 3' run/step-1/expected.txt
    expect_status 2 assay run run
    expect_text 'expected.txt: format 3 needs a newer assay'
    raise_manifest run/step-1/traffic
    expect_status 2 assay run run
    expect_text 'format 2 needs a newer assay'
}

test_a_later_report_is_refused() {
    jq '.format = 2' "$SAMPLES/1/report.json" >later.json
    expect_status 2 assay merge later.json
    expect_text 'its format is later than 1'
}

test_the_schema_is_json_and_states_the_version() {
    assay schema >schema.json
    expect_status 0 jq -e '.properties.format.maximum == 1' schema.json
}

run_tests
