format: 1
features: [pause, resume]
pacing:
  llm_finish_delay_ms: 1
  quiet_ms: 10
known_failures:
  verdicts/known: The answer is another
known_races:
  verdicts/race: Either answer may come
