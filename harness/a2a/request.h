/* What a client asks of an agent, whatever the dialect; and the HTTP request that this becomes. */
#ifndef A2A_REQUEST_H
#define A2A_REQUEST_H

#include "harness/a2a/words.h"
#include "src/net/http_client.h"

/* Whose credentials the sender means to add. The client only carries this, as it does `odd`. */
enum caller {
    CALLER_FIRST,
    CALLER_SECOND,
    CALLER_NOBODY,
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
struct a2a_request {
    enum operation operation;
    const char *task_id;
    const char *context_id; /* of a message, or as a filter of a list */

    /* A message. Bindu's needs a task and a context, so new ids are made where none is given. */
    const char *text;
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
    bool odd; /* wrong on purpose, so no ordinary answer is to be expected */
};

/* An HTTP request that owns all its members. Any may be changed before it is sent. */
struct draft {
    enum operation operation; /* OP_SEND and OP_STREAM count as a message, whatever the body */
    const char *method;       /* a constant */
    char *url;
    struct headers headers; /* without credentials; Content-Type is among them */
    json_t *json;           /* the body, envelope included; NULL for none */
    struct buf body;        /* unless it is empty, sent in place of `json` */
    enum caller caller;
    bool odd;
    enum http_tls_versions tls_versions;
};

/* The request's parameters as a new object, but for its ids unless `with_ids`. Takes `more`. */
json_t *a2a_request_params(const struct a2a_request *request, enum a2a_spelling as, bool with_ids);

/* A request with no headers to any URL. binding.h drafts an operation. */
struct draft draft_of_url(const char *method, const char *url);

/* Replaces a header; a NULL value removes it. */
void draft_set_header(struct draft *draft, const char *name, const char *value);

#endif
