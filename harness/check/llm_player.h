/*
 * Plays the LLM of an agent that is being checked. Any request gets a short answer, in the form
 * that it asks for. The long prompt gets it late, and the input prompt gets a question for the user
 * where the request shows how one is put.
 */
#ifndef CHECK_LLM_PLAYER_H
#define CHECK_LLM_PLAYER_H

#include "harness/check/options.h"
#include "mocks/llm/llm.h"

#define LLM_PLAYER_SLOW_MS (SESSION_REPLY_TIMEOUT_MS / 2) /* a cancel may wait for the LLM */
#define LLM_PLAYER_MAX_VALUES 1000 /* in an answer that is made to fit a schema */
#define LLM_PLAYER_MAX_DEPTH 16

struct llm_player {
    const char *long_prompt, *input_prompt;
    uint64_t slow_ms;

    bool was_asked;
    bool can_ask_user;
    struct error refusal; /* of the latest request that the mock would not serve; else empty */
};

/* Adds to `options` the prompts that the user did not give. The player must outlive their use. */
struct mock_llm_owner llm_player_init(struct llm_player *player, struct session_options *options);

#endif
