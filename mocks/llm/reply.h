/*
 * A scripted LLM reply, read from JSON that fits llm_reply_shape, and the ways to send one.
 * Replies are written straight into bytes with no JSON tree between: this is the mock's hot path.
 */
#ifndef MOCKS_LLM_REPLY_H
#define MOCKS_LLM_REPLY_H

#include "mocks/core/mock_exchange.h"
#include "mocks/llm/rules.h"

#define LLM_CREATED "1700000000" /* fixed, so that a reply's bytes repeat */
#define LLM_GARBAGE "{this is not JSON"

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
    json_t *object;  /* those arguments, if they are a JSON object; else NULL */
    bool takes_text; /* as its tool says */
};

struct llm_usage {
    int64_t prompt, completion;
    int64_t cached; /* a part of `prompt` */
};

/* An API's own word for one of the script's. A list of them ends with an empty one. */
struct llm_word {
    const char *scripts, *own;
};

/* Borrows from the spec and from the request. */
struct llm_reply {
    const json_t *spec;
    const json_t *text, *reasoning; /* each a string, a list of pieces, or NULL */
    struct buf whole_text, whole_reasoning;
    json_t *json_text; /* what `text` points to, in a reply with `json` */
    struct llm_call *calls;
    size_t call_count;
    struct span finish;
    const char *then; /* NULL for a proper finish */
    bool has_usage;
    struct llm_usage usage;
    bool openrouter;
    unsigned quirks;        /* a set of enum llm_quirk */
    size_t chars_per_delta; /* SIZE_MAX if not cut */
    size_t bytes_per_write; /* likewise */

    size_t number;
    const json_t *request; /* its body */
    const struct llm_conversation *conversation;
};

struct llm_error {
    int status;
    struct span message;
    const char *param, *code; /* each may be NULL */
    bool openrouter;
    bool is_scripted; /* the model failed, and the request was not refused */
};

/* *calls_made numbers the default ids, and grows by this reply's calls. */
void llm_reply_init(struct llm_reply *reply, const json_t *spec,
                    const struct mock_llm_request *request, size_t *calls_made);
void llm_reply_release(struct llm_reply *reply);

/* Text that is a string counts as a list of one piece. A piece is a string or {wait_for}. */
size_t llm_piece_count(const json_t *text);
const json_t *llm_piece_at(const json_t *text, size_t index);

/* Appends the pieces' texts, joined. */
void llm_pieces_join(const json_t *pieces, struct buf *out);

/* Cuts up to `count` characters from the front of *text. */
struct span llm_take_chars(struct span *text, size_t count);

struct llm_error llm_reply_error(const struct llm_reply *reply, int status);

/* Whether `then` is an error; and that error, which comes when a status no longer can. */
bool llm_reply_fails(const struct llm_reply *reply);
struct llm_error llm_reply_late_error(const struct llm_reply *reply);

/* The finish reason in an API's words. One that it has no word for stays as it is. */
struct span llm_reply_finish(const struct llm_reply *reply, const struct llm_word *words);

/* Each appends `before` as it is, and then a JSON value. An absent text gives null. */
void llm_add_text(struct buf *out, const char *before, struct span text);
void llm_add_number(struct buf *out, const char *before, int64_t number);

/* Appends a comma, unless a list has just been opened. */
void llm_add_comma(struct buf *out);

/* Appends the mock's signature of a text: base64, in quotes. */
void llm_add_signature(struct buf *out, struct span text);

/* Sends bytes of a chunked body, cut as `bytes_per_write` asks. */
void llm_reply_write(const struct llm_reply *reply, struct mock_exchange *exchange,
                     struct span bytes);

#endif
