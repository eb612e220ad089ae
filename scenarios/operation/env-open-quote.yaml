name: An unclosed quote in .env stops the start, and its value is not shown
basis: {policy: A broken file of secrets must be neither guessed at nor printed}
requires: [operation]
files:
  .env: "FINE=1\nPASSWORD=\"swordfish\n"
refuses_to_start: {log: {contains: ".env:2", lacks: swordfish}}
