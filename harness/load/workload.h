/*
 * The plan that a load is made of: one call to an echo agent, and then an answer in deltas.
 *
 * A plan has a tag, which is its question. The agent's result and every delta repeat the tag, so a
 * frame that is lost, out of order or meant for another client shows. The LLM's side keeps no
 * state, so any number of plans may run at once.
 */
#ifndef LOAD_WORKLOAD_H
#define LOAD_WORKLOAD_H

#include "harness/target/plan/plan_stream.h"
#include "mocks/agent/agent.h"
#include "mocks/llm/llm.h"

#define WORKLOAD_DELTAS 20
#define WORKLOAD_AGENT "echo"
#define WORKLOAD_SKILL "say"
#define WORKLOAD_TOOL "call_" WORKLOAD_AGENT "_" WORKLOAD_SKILL

struct mock_agent *workload_start_agent(struct loop *loop, struct error *error);

/* A new body for POST /plan. */
json_t *workload_request(const char *tag, const char *agent_url);

/* The text of an LLM request's last message from `role`, or NULL. */
const char *workload_last_text(const struct mock_llm_request *request, enum llm_role role);

/* A mock_llm_owner's pick_reply. It does not use `arg`. */
json_t *workload_pick_reply(void *arg, const struct mock_llm_request *request, struct error *error);

/* Whether a stream that kept the rules holds the one completed task, the whole answer and `final`.
 */
bool workload_is_whole(const char *tag, const struct event_stream *stream, struct error *error);

#endif
