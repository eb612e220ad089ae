/* The views of an LLM request that `expect` and `when` look at. */
#ifndef MATCH_LLM_SUBJECTS_H
#define MATCH_LLM_SUBJECTS_H

#include "mocks/llm/rules.h"

/*
 * A new value, or NULL if the request has no such thing. Unless `label` is NULL, what to call the
 * subject is appended to it: "tool_result (messages[3].content)".
 */
json_t *llm_subjects_get(const char *name, const struct mock_llm_request *request,
                         struct buf *label);

/* The subject `system`; and `messages`, past those that `earlier` starts with too, if it is given.
 */
json_t *llm_subjects_system(const struct llm_conversation *conversation);
json_t *llm_subjects_messages(const struct llm_conversation *conversation,
                              const struct llm_conversation *earlier);

#endif
