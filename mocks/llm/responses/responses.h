/* OpenAI's Responses. These are the parts of llm_responses_api. */
#ifndef MOCKS_LLM_RESPONSES_RESPONSES_H
#define MOCKS_LLM_RESPONSES_RESPONSES_H

#include "mocks/llm/openai.h"

#define LLM_RESPONSES_MAX_NAME_BYTES 128
#define LLM_RESPONSES_MAX_CALL_ID_BYTES 64

extern const struct llm_word llm_responses_finishes[];

/* An item's type, which a message and a reference may leave out. */
struct span llm_responses_type(const json_t *item);
bool llm_responses_is_call(struct span type);
bool llm_responses_is_result(struct span type);

bool llm_responses_check(const struct mock_llm_request *request, struct llm_refusal *refusal);

/* Appends an item of the output, and its id. False past the last. Any reasoning is the first. */
bool llm_responses_add_item(const struct llm_reply *reply, size_t index, struct buf *id,
                            struct buf *out);

void llm_responses_add_whole(const struct llm_reply *reply, struct buf *out);
void llm_responses_send_events(struct llm_stream *stream);
void llm_responses_send_error_event(struct llm_stream *stream, const struct llm_error *error);

/* What is stored */

void llm_responses_remember(const struct mock_llm_request *request, const struct llm_reply *reply);

/*
 * A new body whose `input` is a list: that of the responses before it, and then its own, with each
 * reference replaced. A `previous_response_id` or a reference that is left could not be found, or
 * is a repeat. *recalled is the number of items that came from those responses.
 */
json_t *llm_responses_expand(const json_t *body, const struct llm_memory *memory, size_t *recalled);

/* Whether an item of an output is stored; and the id of the reasoning before it, or NULL. */
bool llm_responses_has_item(const struct llm_memory *memory, struct span id);
const json_t *llm_responses_find_reasoning(const struct llm_memory *memory, struct span id);

#endif
