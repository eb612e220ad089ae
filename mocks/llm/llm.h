/*
 * The mock LLM: the APIs of api.h on one port of loopback, streamed or not. It refuses
 * what a real provider refuses, and asks its owner what to answer to everything else.
 *
 * It keeps its port for as long as a gateway needs it, and passes from one owner to the next.
 */
#ifndef MOCKS_LLM_LLM_H
#define MOCKS_LLM_LLM_H

#include "mocks/core/journal.h"
#include "mocks/core/mock_exchange.h"
#include "mocks/core/wait_for.h"
#include "mocks/llm/provider.h"

struct mock_llm;

/* The callbacks come from inside the mock: they must not free it or change its owner. */
struct mock_llm_owner {
    struct journal *journal;   /* may be NULL */
    struct wait_for *wait_for; /* may be NULL, and then nothing waits */
    const char *api_key;       /* the key to insist on, borrowed; NULL accepts any or none */
    uint64_t pace_ms;          /* the wait before a stream's finish, or the fault in its place */

    /*
     * Returns a new reference to a reply that fits llm_reply_shape (spec.h); or NULL, and
     * the request is answered with HTTP 400 and the error's message.
     */
    json_t *(*pick_reply)(void *arg, const struct mock_llm_request *request, struct error *error);

    /*
     * Optional: a request was refused without asking pick_reply, as a real provider would refuse it
     * or since its API is a known one that is not served.
     */
    void (*on_refused)(void *arg, const struct mock_llm_request *request, const char *reason);
    void *arg;

    struct llm_provider provider; /* its window and habits; all zero for none */
    uint64_t delay_ms;            /* before each reply that has no `delay_ms` of its own */

    /* Optional: what a real provider did answer to a request that breaks its API's rules; or NULL.
     */
    json_t *(*recall_reply)(void *arg, const struct mock_llm_request *request);
};

/* Port 0 picks a free one. Until it has an owner, the mock answers every request with HTTP 400. */
struct mock_llm *mock_llm_new(struct loop *loop, int port, struct mock_tls tls,
                              struct error *error);
void mock_llm_free(struct mock_llm *llm);

/*
 * From now on, what is asked on the side is answered from this fixture, if it has the route. Its
 * targets are those of mock_llm_below_base. This may be called once, and outlasts the owners.
 */
bool mock_llm_replay_asides(struct mock_llm *llm, const char *folder, struct error *error);

/* The rest of a request's path or target, after that of the base URL if it starts so. */
const char *mock_llm_below_base(const char *target);

/* The base URL to give a client: http://127.0.0.1:PORT/v1, or https. */
const char *mock_llm_url(const struct mock_llm *llm);

/*
 * Drops the replies that are still open, forgets stored responses, starts request numbers and ids
 * again from 1, and copies *owner, which may be NULL. The last owner's journal and gate may be
 * freed afterwards.
 */
void mock_llm_set_owner(struct mock_llm *llm, const struct mock_llm_owner *owner);

#endif
