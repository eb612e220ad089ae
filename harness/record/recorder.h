/*
 * A gateway with a recording proxy on each of its sides:
 *
 *     client -> proxy -> gateway -> proxy -> LLM
 *                                -> proxy -> agent, for each origin that a plan names
 *
 * Nothing that passes touches the disk. An LLM request does not say which plan it serves, so plans
 * are admitted one at a time, and what the gateway sends while one runs belongs to it.
 */
#ifndef RECORD_RECORDER_H
#define RECORD_RECORDER_H

#include "harness/record/proxy.h"
#include "harness/target/front.h"

#define RECORDER_MAX_AGENTS 256
#define RECORDER_GATEWAY_PARTY "gateway"

struct recorder;

/* The strings must outlive the recorder. The callbacks must not free it. */
struct recorder_options {
    const char *command; /* starts the gateway, as for `assay run` */
    const char *llm_url;
    const char *api_key, *llm_key;
    int port; /* the client's; 0 picks a free one */
    double timeout_scale;
    struct redactor *redactor;
    bool keeps_addresses; /* the gateway is handed its agents' own */

    void (*on_ready)(void *arg, const char *url);
    void (*on_broken)(void *arg, const char *reason); /* lines; the gateway is gone */
    void (*on_passed)(void *arg, const char *summary);
    void (*on_answered)(void *arg); /* the client has had a reply, so a plan may have ended */
    void (*on_trouble)(void *arg, enum proxy_trouble trouble, const char *message);
    void *arg;
};

/* What was recorded, secrets included. An agent's party is its name in the scenario. */
struct tape {
    const struct front *front;
    struct fixture traffic; /* in order of arrival */
    json_t *agents; /* name to {url, addresses}: its origin, and each host and port that stood in */
    json_t *setup;  /* what the gateway was started with */
    char *llm_address;
    char *gateway_folder; /* its working directory */
};

void tape_release(struct tape *tape);

/* `setup` is from workdir_read. */
struct recorder *recorder_new(struct loop *loop, const struct recorder_options *options,
                              const json_t *setup, struct error *error);

/* Fills an empty tape with what has passed so far. Its traffic is borrowed, as by proxy_lend. */
void recorder_lend(const struct recorder *recorder, struct tape *tape);

/* Ends the gateway, frees the recorder, and fills an empty tape. */
void recorder_finish(struct recorder *recorder, struct tape *tape);

#endif
