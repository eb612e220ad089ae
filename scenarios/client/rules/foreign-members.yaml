name: A request has no member of the other version
basis: {policy: "An agent ignores them, so the client does not get what it asked for"}
client: {level: advice, rule: foreign-members}
