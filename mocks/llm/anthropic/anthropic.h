/* Anthropic's Messages. These are the parts of llm_anthropic_api. */
#ifndef MOCKS_LLM_ANTHROPIC_ANTHROPIC_H
#define MOCKS_LLM_ANTHROPIC_ANTHROPIC_H

#include "mocks/llm/api.h"

#define LLM_ANTHROPIC_MAX_NAME_BYTES 128
#define LLM_ANTHROPIC_MIN_THINKING_TOKENS 1024

extern const struct llm_word llm_anthropic_finishes[];

/* A count of tokens needs only the first. */
bool llm_anthropic_check_content(const struct mock_llm_request *request,
                                 struct llm_refusal *refusal);
bool llm_anthropic_check(const struct mock_llm_request *request, struct llm_refusal *refusal);

void llm_anthropic_add_whole(const struct llm_reply *reply, struct buf *out);
void llm_anthropic_add_error(const struct llm_error *error, struct buf *out);
void llm_anthropic_send_events(struct llm_stream *stream);
void llm_anthropic_send_error_event(struct llm_stream *stream, const struct llm_error *error);

#endif
