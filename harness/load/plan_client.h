/*
 * One POST /plan under load. Its stream is held to the rules of harness/target/plan/plan_stream.h
 * as it arrives; what the stream should say is for the owner to judge.
 */
#ifndef LOAD_PLAN_CLIENT_H
#define LOAD_PLAN_CLIENT_H

#include "harness/target/plan/plan_stream.h"
#include "src/net/http_client.h"

#define PLAN_CLIENT_MAX_STREAM_BYTES (16 * 1024 * 1024)

struct plan_client;

/* Everything is copied. */
struct plan_client_options {
    const char *gateway_url;
    const char *api_key;
    const char *idempotency_key;
    const json_t *body;
    uint64_t timeout_ms; /* 0 for none */

    /* Optional: events have been added. The callee may cancel the client. */
    void (*on_events)(void *arg, const struct event_stream *stream);

    /*
     * Comes once unless the client is cancelled, which is freed when this returns. `flaw` is NULL
     * if the reply was a 200 whose stream kept every rule, to its `done`.
     */
    void (*on_end)(void *arg, const struct event_stream *stream, const struct error *flaw);
    void *arg;
};

struct plan_client *plan_client_start(struct http_client *http,
                                      const struct plan_client_options *options);

/* Stops reading the stream, or goes on. */
void plan_client_pause(struct plan_client *client, bool paused);

/* Hangs up and frees it, with no more callbacks. Accepts NULL. Not for use inside on_end. */
void plan_client_cancel(struct plan_client *client);

#endif
