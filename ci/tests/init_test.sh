#!/bin/sh
# `assay init`, and the script that its CI jobs run.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

unset GITHUB_STEP_SUMMARY GITHUB_WORKSPACE
judge=$ROOT/ci/action/judge

# expect_files PATH...: these are all that init has made here.
expect_files() {
    [ "$(find . -type f ! -name out | LC_ALL=C sort | xargs)" = "$*" ] || fail "found: $(find .)"
}

test_a_new_project_gets_a_passing_scenario_and_a_workflow() {
    expect_status 0 assay init
    expect_files ./.github/workflows/assay.yml ./scenarios/hello.yaml
    expect_text ASSAY_REPOSITORY
    expect_status 0 assay run scenarios
    expect_text '1 passed, 0 failed, 0 skipped'
}

test_the_service_can_be_chosen() {
    expect_status 2 assay init --ci jenkins
    expect_text '--ci takes github, gitlab or none, not "jenkins"'
    expect_files
    expect_status 0 assay init --ci none
    expect_files ./scenarios/hello.yaml
    expect_status 0 assay init --ci gitlab
    expect_files ./.gitlab-ci.yml ./.gitlab/assay.yml ./scenarios/hello.yaml
}

test_a_gitlab_project_keeps_its_pipeline_and_is_told_what_to_add() {
    echo mine >.gitlab-ci.yml
    expect_status 0 assay init
    expect_text 'local: .gitlab/assay.yml'
    expect_files ./.gitlab-ci.yml ./.gitlab/assay.yml ./scenarios/hello.yaml
    [ "$(cat .gitlab-ci.yml)" = mine ]
}

test_nothing_is_replaced_or_written_through_a_link() {
    mkdir -p scenarios .github/workflows
    echo mine >scenarios/hello.yaml
    ln -s "$PWD/elsewhere" .github/workflows/assay.yml
    expect_status 0 assay init
    expect_no_text wrote
    expect_files ./scenarios/hello.yaml
    [ "$(cat scenarios/hello.yaml)" = mine ]
}

test_a_file_in_the_way_is_named() {
    touch scenarios
    expect_status 2 assay init
    expect_text 'assay init: scenarios: '
}

test_the_job_exits_with_the_verdict_and_leaves_reports() {
    expect_status 0 assay init
    expect_status 0 env ASSAY_PATHS=scenarios "$judge"
    expect_text '<testcase' assay-results/junit.xml
    expect_text hello assay-results/report.html

    sed -i 's/echo: hello/echo: goodbye/' scenarios/hello.yaml
    expect_status 1 env ASSAY_PATHS=scenarios ASSAY_RESULTS=kept GITHUB_STEP_SUMMARY=summary "$judge"
    expect_text '::error title=hello,file=scenarios/hello.yaml'
    expect_text goodbye summary
    [ -f kept/hello/gateway.log ]
}

test_the_job_keeps_its_inputs_as_text() {
    expect_status 0 assay init
    # shellcheck disable=SC2016 # it must reach assay unexpanded
    odd='-a "b" $(touch ran); *'
    mv -- scenarios/hello.yaml "$odd.yaml"
    cp "$ROOT/harness/profile/contract.yaml" "./$odd.profile"
    expect_status 0 env ASSAY_PATHS="$odd.yaml" ASSAY_PROFILE="./$odd.profile" \
        ASSAY_RESULTS="$odd" ASSAY_ARGUMENTS="$(printf '%s\n' --report "tap=$odd.tap")" \
        ASSAY_GATEWAY_CMD="touch '$PWD/started' && exec assay-gateway" "$judge"
    ls -- started "$odd.tap" "$odd/junit.xml" >/dev/null
    [ ! -e ran ]
}

test_the_job_checks_an_agent() {
    start_server echo.log assay mock echo
    expect_status 0 env ASSAY_AGENT_URL="$URL" ASSAY_ARGUMENTS=--only=send.answered "$judge"
    expect_text send.answered assay-results/junit.xml
    expect_status 2 env ASSAY_AGENT_URL="$URL" ASSAY_PATHS=scenarios "$judge"
    expect_text 'does not go with'
}

run_tests
