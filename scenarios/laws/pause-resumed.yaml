name: The first call to a resumed agent continues the task that waits, and no other call does
basis: {spec: "A2A 0.3, 6.1 and 7.1: a follow-up names its task and context"}
requires: [resume]
laws: [pause-resumed]
