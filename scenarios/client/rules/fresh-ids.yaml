name: Message ids differ from run to run
basis: {policy: "A2A 1.0 section 3.3.1 lets an agent drop a message whose id it has seen"}
client: {level: advice, rule: fresh-ids}
