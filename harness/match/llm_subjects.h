/* The views of an LLM request that `expect` and `when` look at. */
#ifndef MATCH_LLM_SUBJECTS_H
#define MATCH_LLM_SUBJECTS_H

#include "src/net/headers.h"

/*
 * A new value, or NULL if the request has no such thing. Unless `label` is NULL, what to call the
 * subject is appended to it: "tool_result (messages[3].content)".
 */
json_t *llm_subjects_get(const char *name, const json_t *body, const struct headers *headers,
                         struct buf *label);

/* A new list of {role, text}: the messages of `body` past those that `earlier` starts with too. */
json_t *llm_subjects_new_messages(const json_t *body, const json_t *earlier);

/* Whether one of a request's raw messages is the system's. */
bool llm_subjects_is_system(const json_t *message);

#endif
