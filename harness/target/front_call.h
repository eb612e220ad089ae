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
    FRONT_DATA,  /* which may have added events, or a flaw */
    FRONT_NEXT,  /* the request and its reply are about to make way for another */
    FRONT_ENDED, /* likewise may have added events, or a flaw */
};

enum front_streaming {
    FRONT_STREAM_NEVER, /* whatever its type, the reply is only a body */
    FRONT_STREAM_MAY,
    FRONT_STREAM_MUST, /* a 200 that is no stream is wrong */
};

struct front_call {
    struct target *target;
    const struct yamlx *step; /* with its captures in place */
    const json_t *captures;
    const struct front_agent *agents;
    size_t agent_count;
    json_t *memory; /* an object in which the front keeps what one client knows, step after step */
    uint64_t late_ms; /* how long work may outlast the reply, if the front can wait for its end */
    void (*tell)(void *arg, enum front_news news); /* it may hang up, but not release */
    void *arg;

    /* The request: the latest, if the front makes several. */
    char *method, *path; /* NULL until there is one */
    struct headers headers;
    struct buf body;
    bool has_body;
    enum front_streaming streaming;

    /* Its reply. The events are those of all replies. */
    int status; /* 0 until the head has come */
    struct headers reply_headers;
    struct buf reply;
    bool is_stream;
    bool is_in_lines; /* it is a stream of lines of JSON, and not of server-sent events */
    struct event_stream stream;

    bool is_open;
    struct error broken;  /* why the reply is missing or cut short; else empty */
    struct error flaw;    /* why it cannot be read any further; else empty */
    struct error setback; /* how the work failed, which a step must expect; else empty */

    /* The front's own. */
    struct http_call *http;
    void *state;
    json_t *result;
};

/* No news follows either. */
void front_call_hang_up(struct front_call *call);
void front_call_release(struct front_call *call);

const struct front_agent *front_agent_named(const struct front_agent *agents, size_t count,
                                            const char *name);

/* A new object: the `answer`, and the front's account of the rest of the reply. */
json_t *front_call_account(const struct front_call *call);

/* For fronts. */

void front_call_account_for_event(json_t *account, const struct stream_event *event);

/* The id of this client's session, which is made up at first use. */
const char *front_call_session(struct front_call *call);

/* Makes way for another request, if there has been one. */
void front_call_next_request(struct front_call *call);

/* Gives the body the text or the JSON of `body`. */
void front_call_set_body(struct front_call *call, const json_t *body);

/* `given` is a map, or NULL. Its headers replace those of the same name, and a null removes one. */
bool front_call_set_headers(struct headers *headers, const struct yamlx *given,
                            struct error *error);

/* Sends the request over HTTP, and fills in the reply. */
void front_call_request(struct front_call *call, const char *method, const char *path);

/* For a front that sends in a way of its own: a request has left; and the call is over. */
void front_call_note_sent(struct front_call *call, const char *method, const char *path);
void front_call_end(struct front_call *call);

#endif
