name: A limit that is no number stops the start, and is named
basis: {policy: A setting is never ignored in silence}
requires: [limits]
config: {gateway: {limits: {maxConcurrentPlans: many}}}
refuses_to_start: {log: {contains: gateway.limits.maxConcurrentPlans}}
