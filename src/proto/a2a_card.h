/* What an agent card tells a caller, and how an agent's URL divides. */
#ifndef PROTO_A2A_CARD_H
#define PROTO_A2A_CARD_H

#include "src/proto/a2a.h"

/* Points into the card. What the card does not say is NULL. */
struct a2a_card {
    const char *did;
    const char *x402_extension;

    /* The chosen JSON-RPC interface. */
    const struct a2a_dialect *dialect; /* NULL if the card lists interfaces, and none will do */
    const char *url;
    const char *tenant;
};

/* Whether `json` is an object with a name, which is all that is asked of a card. */
bool a2a_is_card(const json_t *json);

/*
 * Chooses the first JSON-RPC interface in a known version that is served at `path`, or else the
 * first at any path. `supportedInterfaces` comes before the members of 0.3. Where there is no card
 * (NULL), or it lists no interface at all, the dialect is Bindu's.
 */
struct a2a_card a2a_card_read(const json_t *json, struct span path);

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
