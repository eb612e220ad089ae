/* Google's generateContent. These are the parts of llm_gemini_api. */
#ifndef MOCKS_LLM_GEMINI_GEMINI_H
#define MOCKS_LLM_GEMINI_GEMINI_H

#include "mocks/llm/api.h"

#define LLM_GEMINI_MAX_NAME_BYTES 128
#define LLM_GEMINI_MAX_EMBEDDINGS 100

extern const struct llm_word llm_gemini_finishes[];

/*
 * A member that is not null, whether its key is spelt in camelCase, as `key` is, or in snake_case.
 * Where a list belongs, one item may stand alone: llm_piece_count and llm_piece_at read both.
 */
const json_t *llm_gemini_get(const json_t *object, const char *key);

bool llm_gemini_check(const struct mock_llm_request *request, struct llm_refusal *refusal);

void llm_gemini_add_whole(const struct llm_reply *reply, struct buf *out);
void llm_gemini_add_error(const struct llm_error *error, struct buf *out);
void llm_gemini_send_events(struct llm_stream *stream);
void llm_gemini_send_error_event(struct llm_stream *stream, const struct llm_error *error);

void llm_gemini_read(struct llm_conversation *conversation, const char *target,
                     const struct llm_memory *memory);

#endif
