/*
 * A conversation's messages, and how they are written into a request that has only so much room.
 * They are always kept whole: what one request leaves out, the next may have again.
 *
 * When they do not fit, the question stays as it is. The newest results may take three quarters of
 * the rest, and the others share what is left. Within each share the longest messages lose their
 * middles. If even MESSAGES_MIN_TOKENS of each is too much, the oldest turns and steps are left
 * out. A notice marks each gap, and a call never parts from its results. Sizes are estimates.
 */
#ifndef PLAN_MESSAGES_H
#define PLAN_MESSAGES_H

#include "src/plan/prompt.h"

#define MESSAGES_MIN_TOKENS 256
#define MESSAGES_OVERLAP_TOKENS 64 /* between the pieces of a message that is written in parts */

struct message;

/* `struct messages messages = {0}` is empty. Whatever is added is copied. */
struct messages {
    struct message *items;
    size_t count;
    size_t past_count; /* the first ones, which the client sent */

    int64_t tokens;          /* of all */
    int64_t past_tokens;     /* of the past */
    int64_t question_tokens; /* of the question */
};

void messages_release(struct messages *messages);

/* Puts this past in place of any earlier one, ahead of the other messages. */
void messages_set_past(struct messages *messages, const struct prompt_past *past);

void messages_add_user(struct messages *messages, struct span text);
void messages_add_question(struct messages *messages, struct span text);

/* A reply that called tools. A result for each call must follow. */
void messages_add_calls(struct messages *messages, const struct chat_reply *reply);
void messages_add_result(struct messages *messages, const char *call_id, struct span text);

bool messages_have_calls(const struct messages *messages);

/*
 * Appends them to a list (chat_request.h), and returns their size. That is over `room` only if they
 * can be made no smaller. With `retell`, calls and results are written as plain text.
 */
int64_t messages_write(const struct messages *messages, struct buf *out, int64_t room, bool retell);

struct messages_place {
    size_t index;
    size_t offset; /* into that message's text */
};

/*
 * For a past that must be read whole, in several requests. Appends what fits from *place on, moves
 * *place past it, and returns its size. `room` is at least MESSAGES_MIN_TOKENS.
 */
int64_t messages_write_part(const struct messages *messages, struct buf *out, int64_t room,
                            struct messages_place *place);

#endif
