/* A mock LLM on a bench. JSON in these arguments is written with ' for ". */
#ifndef MOCKS_LLM_LLM_TESTKIT_H
#define MOCKS_LLM_LLM_TESTKIT_H

#include "mocks/mock_testkit.h"

#define TEN "0123456789"
#define SIXTY TEN TEN TEN TEN TEN TEN

/* How many refusals the owner has been told of. */
extern size_t llm_refusals;

/* Each gives the mock a new owner, and starts it first if need be. */
void llm_own(struct bench *bench, const char *api_key, uint64_t pace_ms);
void llm_own_provider(struct bench *bench, const char *spec);

/* A NULL request is a GET, and a NULL reply is none in the script. `ask` also waits for the end. */
void llm_start_at(struct bench *bench, const char *path, const char *request, const char *reply);
void llm_ask_at(struct bench *bench, const char *path, const char *request, const char *reply);
void llm_wait_for_text(struct bench *bench, const char *text);

/* Asserts on the list of what each event of the latest reply has at `path`. */
void assert_chunks(const struct bench *bench, const char *path, const char *expected);

/* With `bad` for each @, the request is refused with these words; and with `good`, it is taken. */
struct llm_twins {
    const char *words, *request, *bad, *good;
    int status; /* 0 for 400 */
};

void assert_twins(struct bench *bench, const char *path, const struct llm_twins *twins,
                  size_t count);

#endif
