name: No request is one that a real provider or agent would refuse
basis: {spec: "Chat Completions, and the A2A dialect of the agent's card"}
laws: [requests-accepted]
