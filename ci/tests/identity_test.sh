#!/bin/sh
# The gateway's check of a recorded signature, through ci/tests/check-dryrun.
# shellcheck source=ci/tests/lib.sh
. "$(dirname "$0")/lib.sh"

COMPLETED=$ROOT/fixtures/bindu-completed

# bare_folder FILTER: a real agent's recording in `bare`, with its task passed through jq.
bare_folder() {
    mkdir bare
    cp "$COMPLETED/001-response.json" bare/agent-card.json
    cp "$COMPLETED/004-response.json" bare/submit-response.json
    cp "$COMPLETED/006-response.json" bare/did-doc.json
    jq ".result | $1" "$COMPLETED/005-response.json" >bare/final-task.json
}

test_a_recorded_signature_verifies() {
    bare_folder .
    expect_status 0 "$ROOT/ci/tests/check-dryrun" bare
    expect_text 'its signature verifies'
}

test_a_recording_whose_text_was_changed_fails() {
    bare_folder '.artifacts[0].parts[0].text += "!"'
    expect_status 1 "$ROOT/ci/tests/check-dryrun" bare
    expect_text 'signature verification failed'
}

run_tests
