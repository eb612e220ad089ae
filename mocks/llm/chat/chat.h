/* OpenAI's Chat Completions, also as OpenRouter has it. These are the parts of llm_chat_api. */
#ifndef MOCKS_LLM_CHAT_CHAT_H
#define MOCKS_LLM_CHAT_CHAT_H

#include "mocks/llm/openai.h"

#define LLM_CHAT_MAX_TOOLS 128
#define LLM_CHAT_MAX_NAME_BYTES 64
#define LLM_CHAT_MAX_CALL_ID_BYTES 40

bool llm_chat_check(const struct mock_llm_request *request, struct llm_refusal *refusal);
void llm_chat_add_whole(const struct llm_reply *reply, struct buf *out);
void llm_chat_send_events(struct llm_stream *stream);
void llm_chat_send_error_event(struct llm_stream *stream, const struct llm_error *error);

/* Parts that whole and streamed replies share. The opening is `{` and the first members. */
void llm_chat_add_opening(const struct llm_reply *reply, const char *object, struct buf *out);
void llm_chat_add_call(const struct llm_call *call, struct span arguments, struct buf *out);
void llm_chat_add_finish(const struct llm_reply *reply, struct span reason, struct buf *out);
void llm_chat_add_usage(const struct llm_reply *reply, struct buf *out);

/* OpenAI itself sends no reasoning. This is the member in which OpenRouter, or the others, do. */
const char *llm_chat_reasoning_member(const struct llm_reply *reply);

#endif
