name: It uses only the capabilities that the card declares
basis: {spec: "A2A 1.0 section 3.3.4; A2A 0.3 section 7.2"}
client: {level: should, rule: capabilities, streams: false}
