# For tests that replay recordings, and have no late traffic to wait for.
pacing: {quiet_ms: 0, late_ms: 0}
