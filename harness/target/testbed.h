/*
 * A target with the mocks that are its alone and live as long as it does: the LLM, and the standing
 * agents and services of assay.yaml. A target that has been replaced can therefore reach nothing of
 * its successor's.
 *
 *     testbed_start, mock_llm_set_owner, the loop until the target's state is not TARGET_STARTING
 *     TARGET_READY: call it at target->entry. Any other: postmortem_explain says why
 *     target_stop and the loop until target_has_ended, if it is to end in its own way; testbed_free
 */
#ifndef TARGET_TESTBED_H
#define TARGET_TESTBED_H

#include "harness/target/target.h"
#include "mocks/agent/agent.h"
#include "mocks/llm/llm.h"
#include "mocks/services/service.h"

/* It is an agent or a service, and the other is NULL. */
struct standing_mock {
    char *name;
    json_t *spec; /* what it started with, and has between scenarios */
    struct mock_agent *agent;
    struct mock_service *service;
};

struct testbed {
    struct target *target;
    struct mock_llm *llm; /* it refuses every request until it is given an owner */
    struct standing_mock *mocks;
    size_t mock_count;
    bool has_served;   /* a scenario has had its mocks, and given them back */
    json_t *sent;      /* each text of the scenarios that it has served, to the last one's id */
    json_t *sent_last; /* its keys are those of the last scenario; may be NULL */
};

/*
 * As target_start. The set-up's `agents` and `services` map a standing mock's name to the spec that
 * it is to have in place of the file's. Its `provider.fixture` is for mock_llm_replay_asides.
 */
struct testbed *testbed_start(const struct target_launch *launch, const json_t *setup,
                              loop_callback *changed, void *arg, struct error *error);
void testbed_free(struct testbed *testbed);

/*
 * One mock of the file's "agents" or "services", which must be released even if it did not start.
 * Returns a new object with its addresses, or NULL.
 */
json_t *testbed_start_mock(struct standing_mock *mock, const struct target_launch *launch,
                           const char *group, const char *name, const json_t *setup, int port,
                           struct error *error);
void testbed_release_mock(struct standing_mock *mock);

/* NULL if there is none of that name. */
struct standing_mock *testbed_find(const struct testbed *testbed, const char *name);

/*
 * Gives a mock another script, and drops its open replies and its tasks. `spec` is whole, and
 * differs from its own only in that. The journal and the wait_for may be NULL.
 */
bool testbed_renew(struct standing_mock *mock, const json_t *spec, struct journal *journal,
                   struct wait_for *wait_for, struct error *error);

/* Takes every mock from its owner, whose journal and wait_for may then be freed. */
void testbed_reclaim(struct testbed *testbed);

/* A new object: what `${agents.NAME}` holds. */
json_t *testbed_describe_agent(const struct mock_agent *agent);

#endif
