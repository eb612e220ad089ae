/*
 * The event stream that one client reads. It stays alive through proxies while a plan is silent,
 * and drops a client that has stopped reading.
 */
#ifndef GATEWAY_STREAM_H
#define GATEWAY_STREAM_H

#include "src/gateway/config.h"
#include "src/net/http_server.h"

struct stream;

/*
 * Takes `exchange` and sends the head of a 200 reply. `gone`, which may be NULL, comes at most
 * once, if the client leaves or is dropped, and never from inside a function here.
 */
struct stream *stream_begin(struct loop *loop, const struct config *config,
                            struct http_exchange *exchange, loop_callback *gone, void *arg);

/* Sends whole frames. */
void stream_write(struct stream *stream, struct span frames);

/* Sends one event, and takes `data`. */
void stream_event(struct stream *stream, const char *name, json_t *data);

/* Whether the client was dropped for falling behind. */
bool stream_was_dropped(const struct stream *stream);

/* Ends the reply and frees the stream. Accepts NULL. */
void stream_end(struct stream *stream);

#endif
