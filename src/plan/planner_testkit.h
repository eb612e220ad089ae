/* A whole planner on the fake clock and network. JSON is written with ' for ". */
#ifndef PLAN_PLANNER_TESTKIT_H
#define PLAN_PLANNER_TESTKIT_H

#include "src/plan/io_testkit.h"
#include "src/plan/planner.h"

/* A request's members for an agent "web-bot", whose tool is call_web_bot_say. */
#define BENCH_AGENTS                                                                               \
    "'agents':[{'name':'web-bot','endpoint':'http://agent.test','skills':[{'id':'say'}]}]"

/* Items of a delta's tool_calls. */
#define BENCH_CALL(id, name, arguments)                                                            \
    "{'id':'" id "','function':{'name':'" name "','arguments':'" arguments "'}}"
#define BENCH_SAY(id, text) BENCH_CALL(id, "call_web_bot_say", "{\\'input\\':\\'" text "\\'}")
#define BENCH_LOAD(id, name) BENCH_CALL(id, "load_recipe", "{\\'name\\':\\'" name "\\'}")
#define BENCH_DELEGATE(id, task) BENCH_CALL(id, "delegate", "{\\'instructions\\':\\'" task "\\'}")

/* For bench_new_with: a skill, which turns on `load`, `delegate` and slash names. */
#define BENCH_SKILL ".agents/skills/brew/SKILL.md", "---\ndescription: Brews\n---\nSTEEP\n"

struct bench {
    struct planner_settings settings; /* a test may change these before bench_start */
    struct library *library;          /* holds one recipe, "tea", whose body is BOIL */
    struct plan_request *request;
    struct planner *planner;
    struct fake *fake;
};

struct bench *bench_new(void);
void bench_free(struct bench *bench);

/* A bench whose library holds this one file in place of the recipe. */
struct bench *bench_new_with(const char *path, const char *text);

/* Starts a plan, in place of any earlier one. No agent has a card. */
void bench_start(struct bench *bench, const char *request);

/* Frees the plan, its request and its world, as the driver does when it has ended. */
void bench_drop_plan(struct bench *bench);

/* Starts a plan and leaves the cards to the test. */
void bench_start_bare(struct bench *bench, const char *request);

/*
 * These answer the next call, which must be the LLM's, and return its request. A step costs
 * 10+5.
 */
const json_t *bench_llm_streams(struct bench *bench, const char *delta, const char *finish_reason);
const json_t *bench_llm_says(struct bench *bench, const char *text);
const json_t *bench_llm_calls(struct bench *bench, const char *calls);

/* Answers an agent's call with the task "t1" in `state`, which has `text` as its artifact. */
void bench_agent_answers(struct bench *bench, struct fake_call *call, const char *state,
                         const char *text);

/* The string at `path` in a frame. */
const char *bench_text(struct bench *bench, const char *event, size_t index, const char *path);

#endif
