#!/bin/sh
# `assay init`, and the script that its CI jobs run.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

exec </dev/null # or init would ask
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
    expect_text 'Without a terminal Assay cannot ask'
    expect_text 'bundled: true' .github/workflows/assay.yml
    expect_status 0 assay run scenarios
    expect_text '1 passed, 0 failed, 0 skipped'
}

# A program that passes its message to the LLM. Its command has all that YAML or Assay might misread.
write_program() {
    cat >ask.sh <<'END'
jq -n --arg text "$1" '{model: "m", messages: [{role: "user", content: $text}]}' |
    curl -sS "$OPENAI_BASE_URL/chat/completions" -H 'Content-Type: application/json' -d @- |
    jq -r '.choices[0].message.content'
END
    # shellcheck disable=SC2016 # it must reach assay unexpanded
    START='sh '\''ask.sh'\'' "${A2A_TEXT}" # a: \b @FRONT@ #if ${port}'
}

test_a_program_gets_a_target_file_and_a_scenario_that_passes() {
    write_program
    expect_status 0 assay init --front command --start "$START"
    expect_files ./.github/workflows/assay.yml ./ask.sh ./assay.yaml ./scenarios/hello.yaml
    expect_no_text bundled .github/workflows/assay.yml
    expect_status 0 "$judge"
    expect_text '1 passed, 0 failed'
}

test_each_front_gets_files_that_lint_accepts_and_its_own_job() {
    for front in a2a http plan; do
        mkdir "$front"
        (cd "$front" && expect_status 0 assay init --front "$front" --start assay-gateway --ci gitlab &&
            expect_status 0 assay lint)
    done
    [ "$(grep -l ASSAY_CHECK: ./*/.gitlab/assay.yml)" = ./a2a/.gitlab/assay.yml ]
    [ "$(grep -l ASSAY_BUNDLED: ./*/.gitlab/assay.yml)" = ./plan/.gitlab/assay.yml ]
    expect_status 0 assay run --target plan/assay.yaml
}

test_a_terminal_is_asked_until_the_answers_will_do() {
    printf '%s\n' grpc http '' 'serve it' ask /ask '' message config.thread_id reply.text |
        script -qec 'assay init --ci none' /dev/null >out
    expect_text 'This takes a2a, http, command or plan, not "grpc"'
    expect_text 'start: "serve it"' assay.yaml
    # shellcheck disable=SC2016 # Assay's reference
    expect_text 'send: {path: "/ask", body: {"message": "${text}", "config": {"thread_id": "${session}"}}}' assay.yaml
    expect_text 'This cannot be the field that holds the message'
    expect_no_text 'No conversation id'
    expect_text 'answer: "reply.text"' assay.yaml
}

test_a_script_that_says_too_little_is_told_what_to_add() {
    expect_status 2 assay init --front a2a
    expect_text 'give --start'
    expect_status 2 assay init --start serve
    expect_text 'give --front too'
    expect_status 2 assay init --front a2a --start serve --route /chat
    expect_text '--route is only for --front http'
    expect_files
}

test_a_second_try_replaces_only_what_is_unedited() {
    expect_status 0 assay init
    echo '# mine' >>.github/workflows/assay.yml
    expect_status 0 assay init --front a2a --start serve
    expect_text 'send: Say hello' scenarios/hello.yaml
    expect_text '# mine' .github/workflows/assay.yml
    expect_status 0 assay init --ci gitlab
    expect_text ASSAY_CHECK: .gitlab/assay.yml
    expect_status 2 assay init --front http --start serve
    grep -q 'assay.yaml already exists, with .front: a2a' out
}

test_the_job_runs_every_part_and_fails_if_one_does() {
    mkdir bin
    # shellcheck disable=SC2016 # the stub's own
    printf '%s\n' '#!/bin/sh' 'echo "$*" >>calls; [ "$1" != check ] || exit 3' >bin/assay
    chmod +x bin/assay
    expect_status 3 env PATH="$PWD/bin:$PATH" ASSAY_CHECK=true ASSAY_BUNDLED=true \
        ASSAY_TARGET=t.yaml ASSAY_CHECK_ARGUMENTS=--strict "$judge"
    expect_text 'run --results assay-results --target t.yaml' calls
    grep -q '^check --results assay-results --target t.yaml .*assay-results/check/junit.xml .* --strict --$' calls
    expect_text 'run --results assay-results/bundled --bundled --target t.yaml' calls
    expect_status 2 env ASSAY_CHECK=yes "$judge"
}

test_the_key_of_the_cached_build_follows_the_sources() {
    mkdir src mocks harness docs
    touch Makefile src/a.c
    key=$("$ROOT/ci/action/cache-key" .)
    touch docs/a.md
    [ "$("$ROOT/ci/action/cache-key" .)" = "$key" ]
    echo >src/a.c
    [ "$("$ROOT/ci/action/cache-key" .)" != "$key" ]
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

test_a_copy_outside_its_installation_says_what_it_lacks() {
    copy=$(mktemp -d) # outside the checkout, where it would find all
    cp "$(command -v assay)" "$copy"
    expect_status 0 assay init --ci none # whose scenarios are not the bundled ones
    for command in init list run; do
        expect_status 2 "$copy/assay" "$command"
        expect_text 'the files that come with Assay are missing'
    done
    rm -r "$copy"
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
    expect_text 'cannot be used with'
}

run_tests
