/* What an agent card tells a caller, and how an agent's URL divides. */
#ifndef PROTO_A2A_CARD_H
#define PROTO_A2A_CARD_H

#include "src/proto/a2a.h"

/* Points into the card. What the card does not say is NULL. */
struct a2a_card {
    const struct a2a_dialect *dialect;
    const char *did;
    const char *url; /* of its JSON-RPC interface */
    const char *x402_extension;
};

/* False, with *card untouched, unless `json` is an object with a name. */
bool a2a_card_read(const json_t *json, struct a2a_card *card);

/* The three parts, joined, are the URL without its fragment. Any of them may be empty. */
struct a2a_url {
    struct span origin; /* "https://host:port" */
    struct span path;
    struct span query; /* with its "?" */
};

struct a2a_url a2a_url_split(const char *url);

/* Whether `path` can follow an origin and leave it the same: a slash, then no space or control. */
bool a2a_path_is_safe(struct span path);

#endif
