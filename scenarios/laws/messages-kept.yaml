name: Each step of a plan has every message of the step before, once and in order
basis: {documented: "openapi.yaml, Mental model: the loop goes on with its results"}
laws: [messages-kept]
