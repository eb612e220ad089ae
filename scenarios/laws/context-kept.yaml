name: A plan's calls to an agent share one context
basis: {spec: "A2A 0.3, 6.1: contextId groups related tasks and interactions"}
laws: [context-kept]
