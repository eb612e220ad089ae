/*
 * The receiver of an agent's push notifications. It hands out hooks: URLs with unguessable paths,
 * each of which remembers what came to it. These are the only URLs that an agent is asked to call.
 */
#ifndef CHECK_RULES_PUSH_RECEIVER_H
#define CHECK_RULES_PUSH_RECEIVER_H

#include "harness/check/wire.h"
#include "src/base/crypto.h"

#define RECEIVER_MAX_BODY_BYTES (1024 * 1024) /* a larger notification is counted, but not read */
#define RECEIVER_MAX_KEPT 32                  /* notifications of one hook; likewise */
#define RECEIVER_WAIT_MS 5000                 /* for a notification that is due */

struct notification {
    char *method;
    struct headers headers;
    json_t *json; /* NULL if the body is not JSON */
    struct payload payload;
};

struct hook {
    struct hook *next;
    char *url;
    struct uuid name, token, credentials;
    size_t calls;
    struct notification kept[RECEIVER_MAX_KEPT];
    size_t kept_count;
    enum item_kind end; /* what first told of a terminal state; ITEM_NONE until then */
    size_t end_repeats;
    bool stumbles; /* for the caller to set: that first one is answered with 503 */
};

struct receiver;

/* Whether the options are well formed. Nothing is dialled. */
bool receiver_accepts(const struct webhook_options *options, struct error *error);

/* Listens. Fails unless a request to options->url, if that is given, really arrives here. */
struct receiver *receiver_new(struct loop *loop, const struct webhook_options *options,
                              struct error *error);
void receiver_free(struct receiver *receiver);

/* Whether hooks may be given to the agent at this URL: its loopback may not be ours. */
bool receiver_suits(const struct webhook_options *options, const char *agent_url);

/* A new hook, which lasts as long as the receiver. Each call to it stops the loop. */
struct hook *receiver_add_hook(struct receiver *receiver);

/* Whether any hook has been called. */
bool receiver_was_called(const struct receiver *receiver);

#endif
