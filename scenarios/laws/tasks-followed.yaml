name: A running task is polled until it ends or waits
basis: {documented: "openapi.yaml, A2A protocol pass-through: message/send and tasks/get polling"}
laws: [tasks-followed]
