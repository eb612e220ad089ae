/*
 * Requests to the agent. An operation becomes the request of the probe's dialect and binding:
 *
 *     const struct exchange *got = wire_call(probe, &(struct request){OP_GET, .task_id = id});
 *
 * A request that the table cannot say is drafted, changed and then sent:
 *
 *     struct draft draft = wire_draft(probe, &(struct request){OP_GET, .task_id = id});
 *     json_object_del(draft.json, "jsonrpc");
 *     draft.odd = true;
 *     got = wire_finish(probe, wire_start(probe, &draft));
 *
 * A stream stays open, and keeps receiving, while other calls are made:
 *
 *     const struct exchange *stream = wire_open(probe, &(struct request){OP_STREAM});
 *     for (const struct event *event; (event = wire_next(probe, stream));) ...
 *
 * No function returns a NULL exchange. Exchanges, their events and all JSON in them belong to the
 * session and stay valid to its end. What a probe leaves open is closed when it returns, and tasks
 * that its messages leave running are cancelled at the end of the run.
 */
#ifndef CHECK_WIRE_H
#define CHECK_WIRE_H

#include "harness/check/check.h"
#include "src/net/http_client.h"

#define WIRE_MAX_REPLY_BYTES (16 * 1024 * 1024)    /* one body or stream */
#define WIRE_MAX_SESSION_BYTES (256 * 1024 * 1024) /* all of them */
#define WIRE_MAX_SESSION_VALUES 1500000            /* of JSON, likewise */
#define WIRE_MAX_EVENTS 20000                      /* in one stream */
#define WIRE_MAX_HANGS 3 /* calls in a row with no reply, after which an interface is given up */

enum operation {
    OP_OTHER, /* no A2A operation: any URL */
    OP_CARD,  /* a fetch of the public card */
    OP_SEND,
    OP_STREAM,
    OP_GET,
    OP_LIST,
    OP_CANCEL,
    OP_SUBSCRIBE,
    OP_PUSH_CREATE,
    OP_PUSH_GET,
    OP_PUSH_LIST,
    OP_PUSH_DELETE,
    OP_EXTENDED_CARD,
};

/* Credentials go only to the origin that the user named, and never show in a finding. */
enum caller {
    CALLER_FIRST,  /* --header, --bearer-env and the client certificate */
    CALLER_SECOND, /* --second-header and --second-bearer-env, with that certificate */
    CALLER_NOBODY, /* none of them */
};

enum waiting {
    WAITING_UNSAID, /* the dialect's default */
    WAITING_BLOCK,
    WAITING_RETURN_AT_ONCE,
};

struct push_config {
    const char *url; /* NULL for no config */
    const char *id, *token;
    const char *scheme, *credentials; /* its `authentication` */
};

/* Only `operation` is needed. Strings are borrowed for the call, and NULL leaves a member out. */
struct request {
    enum operation operation;
    const char *task_id;
    const char *context_id; /* of a message, or as a filter of a list */

    /* A message. Bindu's needs a task and a context, so new ids are made where none is given. */
    const char *text;       /* NULL for the plain prompt */
    const char *message_id; /* NULL for a new one */
    enum waiting waiting;

    struct push_config push;   /* inside a message, or to create; `id` also to get and delete */
    const int *history_length; /* as in &(int){0} */

    /*
     * Merged into the parameters, in the dialect's own names: objects merge, null removes, and all
     * else replaces. With HTTP+JSON they become the body, or the query of a GET or DELETE. `patch`
     * is constant JSON with ' for "; `more` is taken.
     */
    const char *patch;
    json_t *more;

    const char *version;    /* for A2A-Version; NULL for the dialect's, "" for no header */
    const char *extensions; /* for the dialect's header; NULL for the card's required ones, or "" */
    enum caller caller;
    bool odd; /* wrong on purpose, so observers should not expect an ordinary answer */
};

/* An HTTP request that owns all its members. Any may be changed before it is sent. */
struct draft {
    enum operation operation; /* OP_SEND and OP_STREAM count as a message, whatever the body */
    const char *method;       /* a constant */
    char *url;
    struct headers headers; /* without credentials; Content-Type is among them */
    json_t *json;           /* the body, envelope included; NULL for none */
    char *text;             /* if set, the body in place of `json` */
    enum caller caller;
    bool odd;
    uint64_t timeout_ms; /* 0 for the usual: see wire_timeout_ms */
    enum http_tls_versions tls_versions;
};

enum ending {
    ENDING_OPEN,
    ENDING_COMPLETE,    /* a whole reply, of any status; or a stream that the agent closed */
    ENDING_CLOSED,      /* by wire_close, or because its probe returned */
    ENDING_UNREACHABLE, /* nothing was sent */
    ENDING_BROKEN,
    ENDING_TIMED_OUT,
    ENDING_ENDLESS, /* over a limit above, or a stream in answer to a fetch of the card */
    ENDING_WITHHELD /* never sent, or dropped on Ctrl-C: this says nothing about the agent */
};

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

struct exchange {
    const struct interface *interface; /* NULL if the probe had none */
    enum operation operation;
    bool odd;             /* as request.odd, or sent to find out the dialect */
    struct draft request; /* as sent; `text` is the body, and `json` NULL unless that is JSON */

    enum ending ending;
    char *trouble; /* the ending in words, unless it is open or complete */
    int status;    /* 0 while there is no reply */
    struct headers headers;
    struct buf body;      /* of a stream too, as it came */
    struct payload reply; /* once it is complete; empty for a stream */

    bool is_stream; /* the reply is text/event-stream, whatever was asked */
    struct event **events;
    size_t event_count;
    char *sse_error; /* why the stream is no valid SSE; no later event is read. Else NULL */
};

/* Whether the interface has the operation. A request for one that it lacks is withheld. */
bool wire_has(const struct interface *interface, enum operation operation);

/* Sends, and waits for the end; or only sends. */
const struct exchange *wire_call(struct probe *probe, const struct request *request);
const struct exchange *wire_open(struct probe *probe, const struct request *request);

/* Drafts: an operation, which needs an interface; and a request with no headers to any URL. */
struct draft wire_draft(const struct probe *probe, const struct request *request);
struct draft wire_draft_url(const char *method, const char *url);

/* Replaces a header; a NULL value removes it. */
void wire_set_header(struct draft *draft, const char *name, const char *value);

/* Takes the draft's members and sends it, without waiting. */
const struct exchange *wire_start(struct probe *probe, struct draft *draft);

/* Waits for the end, and returns `exchange`. */
const struct exchange *wire_finish(struct probe *probe, const struct exchange *exchange);

/* Waits for the next event that this has not yet returned. NULL once there will be no more. */
const struct event *wire_next(struct probe *probe, const struct exchange *exchange);

/* Hangs up, unless it has ended. */
void wire_close(struct probe *probe, const struct exchange *exchange);

/*
 * Runs the loop until holds(arg), and returns whether that came before the time was up or the user
 * interrupted. A NULL `holds` just pauses. A callback of the subject's own, such as a webhook's
 * handler, calls loop_stop(probe->loop) to have `holds` asked again.
 */
bool wire_wait(struct probe *probe, bool (*holds)(void *arg), void *arg, uint64_t timeout_ms);

/* How long a whole exchange may take: longer for the operations in which the agent works. */
uint64_t wire_timeout_ms(const struct probe *probe, enum operation operation);

/* Every exchange so far, in the order in which they began. NULL past the last. */
const struct exchange *wire_exchange_at(const struct probe *probe, size_t index);

/*
 * The latest request of this operation on the probe's interface that was valid and accepted; or
 * else the latest valid one; or else NULL. See `twin` in check.h.
 */
const struct exchange *wire_find_twin(const struct probe *probe, enum operation operation);

/* Whether `url` is on the origin that the user named. A URL from the agent may be anywhere. */
bool wire_is_named_origin(const struct probe *probe, const char *url);

#endif
