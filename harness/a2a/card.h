/*
 * Finds an agent's card and reads its interfaces. The search does no I/O:
 *
 *     struct card card = {.url = url};
 *     for (struct draft draft; card_seek(&card, got, &draft);)
 *         got = ...; // send the draft with no interface, and wait for its end. NULL at first
 */
#ifndef A2A_CARD_H
#define A2A_CARD_H

#include "harness/a2a/view.h"

#define CARD_MAX_INTERFACES 8
#define CARD_MAX_REDIRECTS 3

struct card {
    const char *url; /* the agent's or its card's, which url_origin accepts. Borrowed */

    /* Optional: is told of each place that had no card. */
    void (*on_miss)(void *arg, const struct exchange *got);
    void *arg;

    /* Once it is found. `json` is an object, and nothing more is promised. */
    const json_t *json;
    char *base; /* the URL under which /.well-known was found, with no final slash */
    enum a2a_dialect dialect;
    struct interface interfaces[CARD_MAX_INTERFACES]; /* in the card's order, without repeats */
    size_t interface_count;
    bool has_more; /* than there is room for */

    /* How far the search is. */
    size_t place, redirects;
    bool without_version;
};

void card_release(struct card *card);

/*
 * Given what came of the last draft, makes the next. Returns false when the search is over: then
 * `json` is NULL, or the card in `got`, which must outlive it.
 */
bool card_seek(struct card *card, const struct exchange *got, struct draft *next);

/* For an interface that turns out to speak another version than it declares. */
void interface_set_dialect(struct interface *interface, enum a2a_dialect dialect);
bool interface_is_same(const struct interface *a, const struct interface *b);

#endif
