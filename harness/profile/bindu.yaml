# Bindu's gateway at e9e82b93: its documented contract, and three features that only its code settles.
# docs/bindu.md describes D1 to D25.
format: 1
features: [duplicates, loop-guard, bindu-details]
pacing:
  llm_finish_delay_ms: 50
known_failures:
  compaction/empty-summary: "D2: an empty summary still replaces the old turns"
  compaction/overflow-between-steps: Compaction runs only before the first step, so a large result ends the plan
  compaction/summary-without-history: "D2: prior_summary is ignored unless the request has a history"
  compaction/three-rounds: "D2: the summariser never gets prior_summary"
  compaction/window-follows-the-model: "D6: every model is given a window of 128,000"
  idempotency/colliding-tools: "D8: after the first 400, the key answers duplicate"
  idempotency/retry-after-error: "D15: the retry of a failed plan is taken for a duplicate"
  idempotency/retry-after-leaving: "D15: the retry of an abandoned plan is taken for a duplicate"
  idempotency/retry-after-unsent-call: "D15: the retry of a failed plan is taken for a duplicate"
  identity/hung-document: "D11: the deadline does not cover the wait for a DID document"
  identity/other-key: "D25: a task signed by another key is reported as completed"
  identity/pin-must-match-document: "D18: a DID document with another id satisfies the pin"
  identity/signed-non-ascii: "D12: raw UTF-8 is signed, where Python agents verify escapes"
  identity/tampered-text: "D25: a task whose text was changed is reported as completed"
  payment/input-required-prompt: "D1: a question in status.message is dropped"
  payment/paywall-terms: "D1: a 402 fails the call, and its terms are dropped"
  payment/prompt-in-history: "D1: a payment prompt in the history is dropped"
  payment/prompt-in-status: "D1: a payment prompt in status.message is dropped"
  plan/card-failure-is-not-kept: "D19: a failed fetch of a card is cached"
  plan/deadline-finishes-the-call: "D11: a call that is open at the deadline gets no task.finished"
  plan/deadline-is-an-error: "D11: a deadline ends in a normal final"
  plan/error-code-reaches-the-llm: "D13: the code of an agent's error is dropped"
  plan/error-is-enveloped: "D13: an agent's error text reaches the LLM with no envelope"
  plan/failed-task: "D7: a failed task is reported as completed"
  plan/long-tool-names: Tool names are cut at 80 characters, and Chat Completions allows 64
  plan/message-result: "D22: a Message in place of a Task fails the call"
  plan/model-override: "D14: a model in the config file erases the planner's prompt"
  plan/no-step-cap: "D14: a planner with no steps gets one"
  plan/no-timestamp: "D22: a task with no status.timestamp fails the call"
  plan/rejected-and-canceled: "D7: rejected and canceled tasks are reported as completed"
  plan/skill-id-is-sent: "D17: the message does not name the skill"
  providers/cut-inside-line: "D20: a body that is cut short ends in a normal final"
  providers/error-event: "D20: the error's message is [object Object]"
  providers/error-with-no-choices: "D20: an error beside choices is ignored"
  providers/only-done: "D20: a stream with no chunk ends in a normal final"
  providers/web-page: "D20: a body that is no stream ends in a normal final"
  recipes/allowed-despite-wildcard: "D3: a rule with a wildcard is skipped"
  recipes/comments-in-frontmatter: A comment after a frontmatter value becomes part of the value
  recipes/denied-by-wildcard: "D3: a rule with a wildcard is skipped"
  recipes/denied-cannot-be-loaded: "D3: a denied recipe loads by name"
  recipes/denied-is-not-counted: "D3: recipe_count includes denied recipes"
  recipes/denied-is-not-suggested: "D3: the error for an unknown recipe lists denied ones"
  replay/failed: "D7: a failed task is reported as completed"
  replay/input-required: "D1: a question in the history is dropped"
  replay/paywall: "D1: a 402 fails the call, and its terms are dropped"
  sse/bare-error-chunk: "D20: the error's message is [object Object]"
  sse/error-chunk: "D20: an error beside choices is ignored"
  sse/no-finish-chunk: "D20: a body with no finish reason ends in a normal final"
  sse/one-plan-frame-for-many-steps: "D10: no plan frame comes"
  sse/plan-frame: "D10: no plan frame comes"
  sse/punctuated-agent-name: "D16: agent and skill are cut at the first punctuation"
  tools/enum-is-checked: The enum of an inputSchema is dropped, so any value is sent
  tools/local-failure-has-content: The task.artifact of a failed call lacks the required content
  tools/one-at-a-time: "D23: maxConcurrentToolCalls has no effect"
  tools/three-at-once: "D23: maxConcurrentToolCalls has no effect"
  tools/waiting-call-at-the-deadline: "D23: maxConcurrentToolCalls has no effect"
known_races:
  providers/cut-inside-call: "D20: with the lock file's @ai-sdk/openai, a call that is cut short ends in a normal final"
  sse/burst-of-deltas: "D5: deltas that are still queued when the plan ends are lost"
  sse/last-step-frames-drain: "D5: task frames that are still queued when the plan ends are lost"
  sse/text-and-tasks-interleave: "D5: text and task frames overtake each other"
