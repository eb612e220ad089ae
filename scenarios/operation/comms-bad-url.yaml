name: A BINDU_COMMS_URL that is no HTTP URL stops the start
basis: {policy: A setting is never ignored in silence}
requires: [operation]
env: {BINDU_COMMS_URL: "127.0.0.1:1"}
refuses_to_start: {log: {contains: BINDU_COMMS_URL}}
