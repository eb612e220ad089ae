name: A denied recipe is never named, described or loaded
basis: {documented: "docs/GATEWAY.md: a denied recipe can be neither seen nor loaded"}
tags: [D3]
laws: [denied-hidden]
