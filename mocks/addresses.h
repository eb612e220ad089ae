/*
 * The addresses of a recorded party. A client dials what it is handed, so the recorder and the
 * replay agent put their own address wherever one of these stands in a reply.
 *
 * A party is at the origin that was dialled, at each interface that its card names, and wherever it
 * says that it has moved. All spellings of loopback are one host.
 */
#ifndef MOCKS_ADDRESSES_H
#define MOCKS_ADDRESSES_H

#include "mocks/fixture_edit.h"

/* `struct addresses addresses = {0}` is empty. */
struct addresses {
    json_t *origins; /* "host:port", to the origin as it was first named */
    json_t *paths;   /* as keys: those of the URLs that were added, with no final slash */
};

void addresses_release(struct addresses *addresses);

/* Takes an http or https URL, or "HOST:PORT". Anything else is ignored. */
void addresses_add(struct addresses *addresses, struct span url);

/* Adds those in the reply, if it is a card or a redirect. Its body may still be missing. */
void addresses_learn(struct addresses *addresses, const struct fixture_exchange *exchange);

/* Whether a body with these headers is text. An edit would break any other file. */
bool addresses_may_be_in(const struct headers *headers);

/* Gives the URL that takes the place of one of the origins. */
typedef const char *addresses_stand_in(void *arg, const char *origin);

/* Adds an edit for each of them in `text`, in order. What follows the origin in a URL stays. */
void addresses_find(const struct addresses *addresses, struct span text,
                    addresses_stand_in *stand_in, void *arg, struct edits *found);

/* How many bytes at the end of `text` may be the start of a URL whose origin is still to come. */
size_t addresses_count_unfinished(struct span text);

#endif
