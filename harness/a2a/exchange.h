/*
 * One request to an agent and all that comes of it, on the loop:
 *
 *     struct draft draft = binding_draft(interface, &(struct a2a_request){OP_STREAM, .text =
 * "Hi"}); struct exchange *exchange = exchange_new(interface, &draft, &options);
 *     binding_send(exchange);
 *
 * Any callback may end or free the exchange. view.h reads it, at any time.
 */
#ifndef A2A_EXCHANGE_H
#define A2A_EXCHANGE_H

#include "harness/a2a/binding.h"

#define EXCHANGE_MAX_REPLY_BYTES (16 * 1024 * 1024) /* one body or stream */
#define EXCHANGE_MAX_EVENTS 20000                   /* in one stream */
#define INTAKE_MAX_BYTES (256 * 1024 * 1024)
#define INTAKE_MAX_VALUES 1500000 /* of JSON */
#define INTAKE_IS_FULL "the agent has sent more than one run can keep"

enum ending {
    ENDING_OPEN,
    ENDING_COMPLETE,    /* a whole reply, of any status; or a stream that the agent closed */
    ENDING_CLOSED,      /* the client hung up */
    ENDING_UNREACHABLE, /* nothing was sent */
    ENDING_BROKEN,
    ENDING_TIMED_OUT,
    ENDING_ENDLESS, /* over a limit above, or a stream in answer to a fetch of the card */
    ENDING_WITHHELD /* never sent, or dropped on Ctrl-C: this says nothing about the agent */
};

/* What is wrong with a reply beneath its JSON, in a binary binding. */
enum flaw {
    FLAW_LABEL, /* its HTTP status or media type */
    FLAW_FRAME,
    FLAW_MESSAGE,
    FLAW_COUNT, /* of messages */
    FLAW_TRAILERS,
    FLAW_DETAILS, /* of an error */
};
#define FLAW_KINDS 6

enum item_kind {
    ITEM_NONE,
    ITEM_TASK,
    ITEM_MESSAGE,
    ITEM_STATUS_UPDATE,
    ITEM_ARTIFACT_UPDATE,
};

/* A reply's body or an event's data, unwrapped step by step. What is not there is NULL. */
struct payload {
    const json_t *json;   /* all of it; NULL if it is not JSON */
    const json_t *error;  /* the error object; with HTTP+JSON, else the body of a failure */
    const json_t *result; /* without the JSON-RPC envelope; NULL if there is an error */
    enum item_kind kind;  /* for a send, get, cancel or event: what `result` is or wraps */
    const json_t *item;   /* and that object */
};

struct event {
    const struct exchange *exchange;
    size_t index; /* from 0 */
    char *name;   /* the SSE name; "" for none */
    char *data;
    struct payload payload;
};

/* What has come in all the exchanges that share it. Past a limit, each is withheld. */
struct intake {
    size_t bytes, values;
    bool is_full;
};

/* All that these point to must outlive the exchange. Only `client` is needed. */
struct exchange_options {
    struct http_client *client;
    const struct headers *credentials; /* sent, and kept out of `request` */
    struct tls_files *tls;
    bool no_link_local;
    uint64_t timeout_ms;
    size_t max_reply_bytes; /* 0 for EXCHANGE_MAX_REPLY_BYTES */
    struct intake *intake;

    /* The head has come; an event has come; and, once, the exchange has ended. */
    void (*on_head)(void *arg, struct exchange *exchange);
    void (*on_event)(void *arg, const struct event *event);
    void (*on_end)(void *arg, struct exchange *exchange);
    void *arg;
};

struct exchange {
    const struct interface *interface; /* NULL for a request to any URL */
    enum operation operation;
    bool odd;             /* as request.odd, or sent to find out the dialect */
    struct draft request; /* as sent; `json` is NULL unless `body` is JSON */

    enum ending ending;
    char *trouble; /* the ending in words, unless it is open or complete */
    int status;    /* 0 while there is no reply */
    struct headers headers;
    struct buf body;      /* of a stream too, as it came */
    struct payload reply; /* once it is complete; empty for a stream */

    bool is_stream;        /* over HTTP: the reply is text/event-stream, whatever was asked */
    struct event **events; /* read only if there is an interface */
    size_t event_count;
    char *sse_error;         /* why the stream is no valid SSE; no later event is read. Else NULL */
    char *flaws[FLAW_KINDS]; /* the first of each kind, in words; else NULL */

    /* The client's own. */
    struct exchange_options options;
    void *call;                  /* the binding's, while it is open */
    void (*hang_up)(void *call); /* frees that */
    size_t events_taken;         /* for a caller that reads them one by one */
};

/* Takes the draft's members. `interface` must outlive the exchange, and may be NULL. */
struct exchange *exchange_new(const struct interface *interface, struct draft *draft,
                              const struct exchange_options *options);

/* Hangs up, with no more callbacks. */
void exchange_free(struct exchange *exchange);

/* Hangs up and calls on_end, unless it has ended. It need not have been sent. */
void exchange_end(struct exchange *exchange, enum ending ending, const char *trouble);

#endif
