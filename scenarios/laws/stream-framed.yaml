name: Each plan is answered with a whole and valid stream
basis: {documented: "openapi.yaml, Response shape"}
laws: [stream-framed]
