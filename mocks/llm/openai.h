/* What OpenAI's two APIs, Chat Completions and Responses, have in common. */
#ifndef MOCKS_LLM_OPENAI_H
#define MOCKS_LLM_OPENAI_H

#include "mocks/llm/api.h"

#define LLM_OPENAI_MAX_EMBEDDINGS 2048

/* `format` has a `type`, and `schema` is its JSON Schema. Each may be NULL. */
void llm_openai_read_format(struct llm_conversation *conversation, const json_t *format,
                            const json_t *schema);

/* `name` is that of the tool which `choice` names, or NULL. The tools must have been read. */
void llm_openai_read_choice(struct llm_conversation *conversation, const json_t *choice,
                            const json_t *name);

/* The schemas of strict tools, and the format. `holder` has the format's `strict`. */
bool llm_openai_check_formats(const struct llm_conversation *conversation, const json_t *holder,
                              const char *param, struct llm_refusal *refusal);

/* An error as a member, "error":{...}; and as a body. */
void llm_openai_add_error_member(const struct llm_error *error, struct buf *out);
void llm_openai_add_error(const struct llm_error *error, struct buf *out);

llm_answerer llm_openai_list_models, llm_openai_get_model, llm_openai_embed;

#endif
