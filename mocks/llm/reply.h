/*
 * A scripted LLM reply, read from JSON that fits llm_reply_shape, and the ways to send one.
 * Replies are written straight into bytes with no JSON tree between: this is the mock's hot path.
 */
#ifndef MOCKS_LLM_REPLY_H
#define MOCKS_LLM_REPLY_H

#include "mocks/core/mock_exchange.h"

enum llm_quirk {
    LLM_QUIRK_WHOLE = 1 << 0,
    LLM_QUIRK_NO_INDEX = 1 << 1,
    LLM_QUIRK_INDEX_ZERO = 1 << 2,
    LLM_QUIRK_NO_ID = 1 << 3,
    LLM_QUIRK_SAME_ID = 1 << 4,
    LLM_QUIRK_TRAILING_SPACE = 1 << 5,
    LLM_QUIRK_INTERLEAVED = 1 << 6,
};

struct llm_call {
    struct buf id; /* empty for none */
    struct span name;
    struct buf arguments;
};

/* Borrows from the spec and from the request. */
struct llm_reply {
    const json_t *spec;
    const json_t *text; /* a string, a list of pieces, or NULL */
    struct llm_call *calls;
    size_t call_count;
    struct span finish;
    const char *then; /* NULL for a proper finish */
    bool openrouter;
    unsigned quirks;        /* a set of enum llm_quirk */
    size_t chars_per_delta; /* SIZE_MAX if not cut */
    size_t bytes_per_write; /* likewise */

    size_t number;
    struct span model;
    bool usage_requested;
    int64_t prompt_tokens; /* unless the spec has its own */
};

/* *calls_made numbers the default ids, and grows by this reply's calls. */
void llm_reply_init(struct llm_reply *reply, const json_t *spec, const json_t *request,
                    size_t number, size_t *calls_made);
void llm_reply_release(struct llm_reply *reply);

/* Text that is a string counts as a list of one piece. A piece is a string or {wait_for}. */
size_t llm_piece_count(const json_t *text);
const json_t *llm_piece_at(const json_t *text, size_t index);

/* Parts that whole and streamed replies share. The opening is `{` and the first members. */
void llm_reply_add_opening(const struct llm_reply *reply, const char *object, struct buf *out);
void llm_reply_add_call(const struct llm_call *call, struct span arguments, struct buf *out);
void llm_reply_add_finish(const struct llm_reply *reply, struct span reason, struct buf *out);
void llm_reply_add_usage(const struct llm_reply *reply, struct buf *out);
void llm_reply_add_error(const struct llm_reply *reply, int status, struct buf *out);
bool llm_reply_has_usage(const struct llm_reply *reply);

/* Sends bytes of a chunked body, cut as `bytes_per_write` asks. */
void llm_reply_write(const struct llm_reply *reply, struct mock_exchange *exchange,
                     struct span bytes);

/* Each sends the reply, from its head to its end. */
void llm_send_stream(const struct llm_reply *reply, struct mock_exchange *exchange,
                     uint64_t pace_ms);
void llm_send_whole(const struct llm_reply *reply, struct mock_exchange *exchange);

#endif
