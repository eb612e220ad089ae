/*
 * The agents and services of a target that is being recorded, each behind a proxy: those that
 * assay.yaml names, and one for each origin at which a plan names an agent.
 */
#ifndef RECORD_PEERS_H
#define RECORD_PEERS_H

#include "harness/record/proxy.h"
#include "harness/target/testbed.h"

#define PEERS_MAX 256
#define PEERS_MAX_NAME_BYTES 40

struct peer {
    char *name, *url;
    const char *group; /* "agents" or "services" */
    struct proxy *proxy;
    struct standing_mock mock; /* the file's own, if no live one was given */
};

/* The owner sets the first two. */
struct peers {
    const struct target_launch *launch;
    struct proxy_options options; /* for each proxy, but for its URL, party and port */
    struct peer items[PEERS_MAX];
    size_t count;
};

/* Whether the file's mocks can be recorded. `live` maps some of their names to URLs. */
bool peers_check(const struct target_file *file, const json_t *live, struct error *error);

/* Adds the file's, and puts their proxies' addresses in `addresses`. */
bool peers_add_standing(struct peers *peers, const json_t *live, json_t *addresses,
                        struct error *error);

/* Points the `endpoint` of an agent that a plan names at its proxy. */
bool peers_divert(struct peers *peers, json_t *entry, struct error *error);

/* A new object: name to {group, url, addresses}, which are each host and port that stood in. */
json_t *peers_describe(const struct peers *peers);

/* As proxy_is_posting, for any of them. */
bool peers_are_posting(const struct peers *peers);

/* As proxy_lend, with the open exchanges, and proxy_finish. */
void peers_lend(const struct peers *peers, struct fixture *fixture);
void peers_finish(struct peers *peers, struct fixture *fixture);

#endif
