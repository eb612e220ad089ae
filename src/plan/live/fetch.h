/* One resource read from one catalog server, in a session of its own if the server keeps any. */
#ifndef PLAN_LIVE_FETCH_H
#define PLAN_LIVE_FETCH_H

#include "src/plan/io.h"

#define LIVE_FETCH_CALL_MS 5000

struct live_fetch;

/* Gets the resource; or, if that is absent, why there is none. It may free the fetch. */
typedef void live_fetch_done(void *arg, struct span text, const char *error);

/* `connection` is {url, headers}, and must outlive the fetch. */
struct live_fetch *live_fetch_start(struct io *io, const json_t *connection, const char *uri,
                                    live_fetch_done *on_done, void *arg);

/* Needed after on_done too. Before it, cancels the fetch. */
void live_fetch_free(struct live_fetch *fetch);

#endif
