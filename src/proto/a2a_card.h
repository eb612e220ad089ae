/* What an agent card tells a caller. */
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

/* Whether `json` has a name and one more of a card's main members, which is all that is asked. */
bool a2a_is_card(const json_t *json);

/*
 * Chooses the first JSON-RPC interface in a known version that is served at `path`, or else the
 * first at any path. `supportedInterfaces` comes before the members of 0.3. Where there is no card
 * (NULL), or it lists no interface at all, the dialect is Bindu's.
 */
struct a2a_card a2a_card_read(const json_t *json, struct span path);

/*
 * The path and query to dial at the endpoint's origin, as a new string. A card's own origin is
 * often wrong, and never trusted. Its path fills in for a missing one, and settles whether the
 * endpoint's ends in a slash.
 */
char *a2a_card_choose_path(const struct a2a_card *card, const char *endpoint);

/* Whether `path` can follow an origin and leave it the same: a slash, then no space or control. */
bool a2a_path_is_safe(struct span path);

#endif
