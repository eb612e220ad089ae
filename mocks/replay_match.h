/*
 * Picks the recorded exchange that answers a live request, as docs/fixtures.md describes.
 *
 * A request has a route, which must have been recorded. Of the exchanges on that route, those whose
 * requests carried the most of what this one does are chosen: its text or task, its credentials,
 * its other content and its ids. A pick takes time in proportion to the request, however long the
 * recording is.
 */
#ifndef MOCKS_REPLAY_MATCH_H
#define MOCKS_REPLAY_MATCH_H

#include "mocks/fixture.h"

/* All borrowed. */
struct replay_request {
    const char *method;
    struct span path; /* below the endpoint's own */
    struct span query;
    const struct headers *headers;
    struct span body;
    const json_t *json; /* the body; NULL if it is not JSON */
};

struct replay_matcher;

/* Uses the exchanges that `party` answered. The fixture must outlive the matcher. */
struct replay_matcher *replay_matcher_new(const struct fixture *fixture, const char *party);
void replay_matcher_free(struct replay_matcher *matcher);

/* NULL if the route was not recorded. The error then names it, and the routes that were. */
const struct fixture_exchange *replay_matcher_pick(struct replay_matcher *matcher,
                                                   const struct replay_request *request,
                                                   struct error *error);

/* Whether a reply holds a task that is still at work, so that its client will ask again. */
bool replay_finds_task_working(const struct fixture_response *response);

/* A reply that ends a call waits at the gate for {REPLAY_ENDS_CALL: its number in the journal}. */
#define REPLAY_ENDS_CALL "ends_call"

#endif
