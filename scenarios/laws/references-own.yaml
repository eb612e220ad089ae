name: A reference, a poll or a cancel names only a task of that agent
basis: {spec: "A2A 0.3, 6.1 and 6.4: a task's id has a meaning only at the agent that holds it"}
laws: [references-own]
