#!/bin/sh
# A message that an agent refuses fails the step, even if the scenario asserts nothing about it.
# shellcheck disable=SC2317 # run_tests calls the tests by name
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

REFUSED='a real agent would refuse the message to port'

# write_scenario AGENT [LINE]: the agent is called twice with one text. LINE is added to the step.
write_scenario() {
    cat >call.yaml <<END
name: Two calls
agents:
  port: $1
steps:
  - plan: {question: Ask port}
    llm:
      - reply: {call: call_port_say, with: {input: go}}
      - reply: {call: call_port_say, with: {input: go}}
      - reply: Done.
    ${2:-}
END
}

# With no card the gateway speaks Bindu's dialect, which this agent does not.
MISUNDERSTOOD='{kind: echo, dialect: "1.0", card: false}'

test_a_refused_message_fails_the_step() {
    write_scenario "$MISUNDERSTOOD"
    expect_status 1 assay run call.yaml
    expect_text "$REFUSED"
}

test_a_refusal_is_allowed_where_a_failed_task_is_expected() {
    write_scenario "$MISUNDERSTOOD" 'events: [task.finished: {state: failed}]'
    expect_status 0 assay run call.yaml
}

SAYS_1_0='card: {url: null, supportedInterfaces: [{url: "https://a.example/", protocolVersion: "1.0"}]}'

test_a_refused_version_is_allowed_once_another_is_accepted() {
    write_scenario "{kind: echo, dialect: \"0.3\", $SAYS_1_0}"
    expect_status 0 assay run call.yaml
}

# The gateway falls back to 0.3, and so does not name the task as a Bindu agent demands.
test_a_refused_version_fails_the_step_if_the_other_is_refused_too() {
    write_scenario "{kind: echo, dialect: bindu, $SAYS_1_0}"
    expect_status 1 assay run call.yaml
    expect_text "$REFUSED"
}

run_tests
