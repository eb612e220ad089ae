/*
 * The one way out of a running gateway. Each call gets the TLS files, address rules and limits that
 * its kind of peer calls for, and one line in the log when it ends.
 *
 * An agent's redirect is followed, unseen by the listener, if it keeps to the origin and asks for
 * the same request: 307 and 308, and for a GET also 301, 302 and 303. No other redirect is
 * followed.
 */
#ifndef GATEWAY_OUTBOUND_H
#define GATEWAY_OUTBOUND_H

#include "src/gateway/config.h"
#include "src/net/http_client.h"

#define OUTBOUND_MAX_REDIRECTS 5

struct outbound;
struct outbound_call;

/* As in http_call_options, but each may be NULL. The body goes to on_data or nowhere. */
struct outbound_listener {
    void (*on_head)(void *arg, const struct http_reply *reply);
    void (*on_data)(void *arg, struct span bytes);
    void (*on_end)(void *arg, const struct http_reply *reply);
    void *arg;
};

/* `config` must outlive it. Freeing it cancels the calls that are still open. */
struct outbound *outbound_new(struct loop *loop, const struct config *config);
void outbound_free(struct outbound *outbound);

/* Everything is copied, and `session_id` may be NULL. The call is freed when on_end returns. */
struct outbound_call *outbound_start(struct outbound *outbound, const char *session_id,
                                     const struct plan_call *call,
                                     const struct outbound_listener *listener);

/* Accepts NULL, and does nothing inside on_end. */
void outbound_cancel(struct outbound_call *call);

bool outbound_is_calling(const struct outbound *outbound);

/*
 * A new string with the scheme, host and port of `url`; JSON null if it has no host. The user, the
 * path and the query are left out, because each of them may be a credential.
 */
json_t *outbound_origin(const char *url);

/* The URL at which `call` goes on after this reply, for the caller to free; NULL if it ends here.
 */
char *outbound_redirect(const struct plan_call *call, const struct http_reply *reply);

/* What the HTTP client is told for `call`, but for its headers and callbacks. */
struct http_call_options outbound_options(const struct config *config,
                                          const struct plan_call *call);

#endif
