name: A token that names an unset variable stops the start
basis: {policy: Otherwise the variable's name would be the token}
requires: [operation]
env: {GATEWAY_API_KEY: null}
config: {gateway: {auth: {tokens: [$TEAM_TOKEN]}}}
refuses_to_start: {log: {contains: TEAM_TOKEN}}
