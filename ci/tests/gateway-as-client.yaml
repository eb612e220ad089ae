# The reference gateway as the client of an agent, for `assay check-client`.
target:
  start: exec "$ASSAY_BUILD/assay-gateway"
  front: plan
agents:
  tides:
    kind: script
    called_by: {call: call_tides_say, with: {input: "${text}"}}
