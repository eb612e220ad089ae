/*
 * The script of a mock LLM on its own. A request gets the first reply whose `when` it fits, however
 * often that was used; or else the next of those that have no `when`.
 */
#ifndef CLI_MOCK_LLM_SCRIPT_H
#define CLI_MOCK_LLM_SCRIPT_H

#include "mocks/llm/llm.h"

struct llm_script;

/* With `repeats`, the replies without `when` start again. NULL once it has said what is wrong. */
struct llm_script *llm_script_load(const char *path, bool repeats);

/* One that answers every request with `text`. */
struct llm_script *llm_script_saying(const char *text);
void llm_script_free(struct llm_script *script);

/* A mock_llm_owner's pick_reply, for a script. An error names the nearest `when`, and what in it
 * differs. */
json_t *llm_script_pick_reply(void *arg, const struct mock_llm_request *request,
                              struct error *error);

#endif
