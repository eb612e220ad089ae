/* The views of an LLM request that `expect` and `when` look at. */
#ifndef MATCH_LLM_SUBJECTS_H
#define MATCH_LLM_SUBJECTS_H

#include "harness/match/match.h"
#include "mocks/llm/rules.h"

/* A map from the names of subjects to their matchers. */
extern const struct shape llm_subjects_shape;

/*
 * Whether a request fits such a map, which may be NULL; or one of its members. On a misfit,
 * `mismatch` is filled as `match` does it, and `label` with what to call the subject:
 * "tool_result (messages[3].content)". Each may be NULL.
 */
bool llm_subjects_fit(const struct yamlx *matchers, const struct mock_llm_request *request,
                      struct mismatch *mismatch, struct buf *label);
bool llm_subjects_fit_one(const struct yamlx *matcher, const struct mock_llm_request *request,
                          struct mismatch *mismatch, struct buf *label);

/* The subject `system`; and `messages`, past those that `earlier` starts with too, if it is given.
 */
json_t *llm_subjects_system(const struct llm_conversation *conversation);
json_t *llm_subjects_messages(const struct llm_conversation *conversation,
                              const struct llm_conversation *earlier);

/* The subject `tool_result`: a new string, or NULL if there is none. */
json_t *llm_subjects_tool_result(const struct llm_conversation *conversation);

#endif
