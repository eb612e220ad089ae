/*
 * How large a request to one model may be. Sizes here are estimates (src/base/tokens.h). The
 * model's name gives a first idea; the provider's counts and refusals then correct it, only ever
 * downwards.
 */
#ifndef PLAN_WINDOW_H
#define PLAN_WINDOW_H

#include "src/proto/chat_refusal.h"

#define WINDOW_DEFAULT_TOKENS 128000   /* for a model that is not known */
#define WINDOW_ANSWER_SHARE 8          /* one part in this many is left for the answer, */
#define WINDOW_MAX_ANSWER_TOKENS 16000 /* up to this */
#define WINDOW_HIDDEN_TOKENS 1000 /* that a provider may add to any request, to explain tools */
#define WINDOW_MAX_RATE 4         /* a count beyond this many times the estimate is not believed */
#define WINDOW_MAX_REFUSALS 8     /* of one request, each followed by a smaller one */
#define WINDOW_NO_LIMIT INT32_MAX

struct window {
    int64_t tokens;  /* the model's, as set or known */
    double rate;     /* the provider's tokens to one of the estimate's; at least 1 */
    int64_t ceiling; /* on a request, once one has been refused; or else 0 */
};

/* `tokens` is the operator's setting, or 0 to go by the model. */
struct window window_of(const char *model, int64_t tokens);

/*
 * The size that a request may have, of which `needed` cannot be cut. If that leaves next to
 * nothing, the window may be larger than is known: there is WINDOW_NO_LIMIT until the provider
 * refuses.
 */
int64_t window_room(const struct window *window, int64_t needed);

/* What became of a request of `size`: the provider counted its tokens, or refused it. */
void window_note_count(struct window *window, int64_t size, int64_t counted);
void window_note_refusal(struct window *window, int64_t size, int64_t needed,
                         struct chat_excess excess);

#endif
