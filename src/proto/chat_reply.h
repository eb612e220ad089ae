/*
 * Reads the body of a Chat Completions reply: a stream of chunks, or one whole JSON object. The
 * first byte tells which, whatever was asked for. Input may be cut anywhere, and time is linear.
 *
 * A reply succeeds only if the provider said that it was over. An error inside the body, a chunk
 * that is not JSON, and a body that just stops are all failures.
 */
#ifndef PROTO_CHAT_REPLY_H
#define PROTO_CHAT_REPLY_H

#include "src/base/jsonx.h"

#define CHAT_MAX_CHUNK_BYTES ((size_t)8 * 1024 * 1024) /* one event, or a reply not streamed */
#define CHAT_MAX_TOOL_CALLS 256                        /* in one reply */

enum chat_finish {
    CHAT_FINISH_NONE,
    CHAT_FINISH_STOP, /* also any reason that is not listed here */
    CHAT_FINISH_LENGTH,
    CHAT_FINISH_TOOL_CALLS,
    CHAT_FINISH_CONTENT_FILTER,
};

struct chat_usage {
    int64_t input_tokens;
    int64_t output_tokens;
    int64_t cached_input_tokens;
};

/* As the provider sent it: the id may be empty or repeated, and the arguments need not be JSON. */
struct chat_tool_call {
    struct buf id;
    struct buf name;
    struct buf arguments;
    bool cut_short;        /* a limit or a filter ended the reply before these arguments did */
    json_t *extra_content; /* to be sent back with the call; may be NULL */
};

struct chat_reply {
    struct buf text;
    struct chat_tool_call *calls;
    size_t call_count;
    enum chat_finish finish;
    struct chat_usage usage;

    /* Not part of the answer, but some providers refuse the next request without them. */
    struct buf reasoning_content;
    json_t *reasoning_details; /* an array, or NULL */
};

void chat_reply_release(struct chat_reply *reply);

struct chat_decoder;
struct secrets;

enum chat_result {
    CHAT_TEXT,       /* *text is the next piece of the answer, valid until the next call */
    CHAT_NEEDS_MORE, /* all of the input has been consumed */
    CHAT_DONE,       /* take the reply; whatever follows is to be ignored */
    CHAT_FAILED,     /* the decoder can now only be freed */
};

/* No error quotes `secrets`, which may be NULL and must outlive the decoder. */
struct chat_decoder *chat_decoder_new(const struct secrets *secrets);
void chat_decoder_free(struct chat_decoder *decoder);

/* Consumes bytes from the front of *input. NULL, at the end of the body, never needs more. */
enum chat_result chat_decoder_next(struct chat_decoder *decoder, struct span *input,
                                   struct span *text, struct error *error);

/* Hands what has been read to the caller, who releases it. */
struct chat_reply chat_decoder_take(struct chat_decoder *decoder);

/*
 * Puts the provider's own words from an error body in *error, without `secrets`. False if it holds
 * none.
 */
bool chat_describe_error(const json_t *body, const struct secrets *secrets, struct error *error);

/* Sets *error to `what`, and then the start of `text` without `secrets`. Returns false. */
bool chat_quote_error(const char *what, struct span text, const struct secrets *secrets,
                      struct error *error);

#endif
