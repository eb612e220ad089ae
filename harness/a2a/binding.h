/*
 * The ways in which A2A travels. Each is one file with a `struct binding`, and one row in
 * binding.c. A caller never asks which binding it has, only what that can do.
 */
#ifndef A2A_BINDING_H
#define A2A_BINDING_H

#include "harness/a2a/request.h"

struct exchange;

/* One way to call an agent: card.h reads these. */
struct interface {
    char *url;
    char *tenant;                  /* NULL for none */
    char *label;                   /* "A2A 1.0 JSON-RPC" */
    char *trouble;                 /* why it is not, or no longer, called; NULL while it works */
    const struct binding *binding; /* NULL, with a trouble, for one that the harness lacks */
    enum a2a_dialect dialect;
    enum a2a_spelling spelling;

    /* Borrowed. */
    const char *version; /* for A2A-Version; "" for none */
    const char *base;    /* the URL under which /.well-known was found, with no final slash */
    const json_t *card, *declaration; /* the second is the object in it that declares this */
};

struct binding {
    const char *name;               /* "JSON-RPC" */
    const char *card_name;          /* "JSONRPC" */
    enum a2a_spelling spelling_0_3; /* 0 if the harness has it only in 1.0 */
    bool has_envelope;              /* JSON-RPC's, around each request, reply and event */
    bool has_routes;       /* an operation is a verb and a path, and an error is an HTTP status */
    bool has_status_codes; /* an error has one of gRPC's, whatever the HTTP status */
    bool is_binary; /* the JSON of its exchanges is not what travels, so has no spelling to judge */

    /* For one that has a port of its own: the URL, to free, of an address in the card at `base`. */
    char *(*locate)(const char *declared, const char *base);

    /* The method, URL and body of a request. Takes its `more`. */
    struct draft (*draft)(const struct interface *interface, const struct a2a_request *request);

    /* If `is_binary`: appends the bytes that travel. Fails for a request that has no such form. */
    bool (*encode)(struct buf *out, const struct draft *request, struct error *error);

    /*
     * Likewise: appends a command of the binding's own tool that repeats the request, if that can.
     * `tls` and `credentials` are more options, as curl spells them, each after a space.
     */
    bool (*add_command)(struct buf *command, const struct draft *request, const char *tls,
                        const char *credentials);
    const char *curl_options; /* that curl needs to send those bytes in its place */

    /* Sends the request of an exchange, and feeds it the reply: see transfer.h. */
    void (*dial)(struct exchange *exchange);
};

extern const struct binding a2a_jsonrpc, a2a_http_json, a2a_grpc;
#define BINDING_COUNT 3

/* The one that a card means by `card_name`, in any case; NULL if the harness lacks it. */
const struct binding *binding_named(const char *card_name);

bool binding_offers(const struct interface *interface, enum operation operation);

/* The whole HTTP request for an operation. Takes the request's `more`. */
struct draft binding_draft(const struct interface *interface, const struct a2a_request *request);

/* Fails for a request that the binding has no form for. */
bool binding_can_carry(const struct binding *binding, const struct draft *request,
                       struct error *error);

/* Sends a new exchange. If its URL is no http(s) URL, it ends within this call. */
void binding_send(struct exchange *exchange);

/* The URIs of a card's required extensions, to free: `suffix` after each, and commas between. */
char *binding_required_extensions(const json_t *card, const char *suffix);

#endif
