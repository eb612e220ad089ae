/*
 * Tells why a provider refused a request, where another request could succeed. Providers share no
 * code for these causes, so this goes by their words. A wrong guess costs one more request.
 */
#ifndef PROTO_CHAT_REFUSAL_H
#define PROTO_CHAT_REFUSAL_H

#include "src/proto/chat_request.h"

/* In the provider's tokens. Both are 0 unless it gave both. */
struct chat_excess {
    int64_t limit;
    int64_t size;
};

/*
 * Whether the request was too large. `code` is the error's, and may be NULL. An error that came
 * inside a reply has the status 200.
 */
bool chat_refusal_is_for_size(int status, const char *code, const char *message,
                              struct chat_excess *excess);

/* Those of the `sent` extras (enum chat_extra) that an error's body objects to. */
unsigned chat_refusal_of_extras(int status, struct span body, unsigned sent);

/* Whether the cause may be that messages hold tool calls, for a request that had no tools. */
bool chat_refusal_may_be_for_calls(int status, const char *message);

#endif
