/*
 * What one step asks of a target, and what has come back. The owner fills in the first group, and
 * the target's front the rest:
 *
 *     front->send, news until FRONT_ENDED or front_call_hang_up, front_call_release
 */
#ifndef TARGET_FRONT_CALL_H
#define TARGET_FRONT_CALL_H

#include "harness/target/target.h"
#include "harness/traffic/event_stream.h"
#include "mocks/agent/agent.h"
#include "src/base/yamlx.h"

#define FRONT_MAX_REPLY_BYTES (64 * 1024 * 1024)

/* A mock agent of the scenario. */
struct front_agent {
    const char *name;
    const struct yamlx *spec; /* as written */
    struct mock_agent *mock;
};

enum front_news {
    FRONT_SENT,
    FRONT_HEAD,
    FRONT_DATA, /* which may have added events, or a fault */
    FRONT_ENDED,
};

enum front_streaming {
    FRONT_STREAM_NEVER, /* whatever its type, the reply is only a body */
    FRONT_STREAM_MUST,  /* a 200 that is no stream is wrong */
};

struct front_call {
    struct target *target;
    const struct yamlx *step; /* with its captures in place */
    const json_t *captures;
    const struct front_agent *agents;
    size_t agent_count;
    json_t *memory; /* an object in which the front keeps what one client knows, step after step */
    void (*tell)(void *arg, enum front_news news); /* it may hang up, but not release */
    void *arg;

    /* The request. */
    char *method, *path; /* NULL until there is one */
    struct headers headers;
    struct buf body;
    bool has_body;
    enum front_streaming streaming;

    /* Its reply. */
    int status; /* 0 until the head has come */
    struct headers reply_headers;
    struct buf reply;
    bool is_stream;
    struct event_stream stream;

    bool is_open;
    struct error broken; /* why the reply is missing or cut short; else empty */
    struct error fault;  /* why it cannot be read any further; else empty */
    struct http_call *http;
};

/* No news follows either. */
void front_call_hang_up(struct front_call *call);
void front_call_release(struct front_call *call);

const struct front_agent *front_agent_named(const struct front_agent *agents, size_t count,
                                            const char *name);

/* For fronts. */

/* Gives the body the text or the JSON of `body`. */
void front_call_set_body(struct front_call *call, const json_t *body);

/*
 * Sends the request. `given` is a map of headers, or NULL. They replace those that the front has
 * added, and a null removes one.
 */
void front_call_request(struct front_call *call, const char *method, const char *path,
                        const struct yamlx *given);

#endif
