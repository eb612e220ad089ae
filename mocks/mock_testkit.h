/* A mock on a real socket, with a journal, a wait_for and a client to call it. */
#ifndef MOCKS_MOCK_TESTKIT_H
#define MOCKS_MOCK_TESTKIT_H

#include "mocks/agent/agent.h"
#include "mocks/llm/llm.h"
#include "src/base/testkit.h"
#include "src/net/http_client.h"

#define TASK_ID "11111111-1111-4111-8111-111111111111"
#define CONTEXT_ID "22222222-2222-4222-8222-222222222222"
#define RPC_ID "33333333-3333-4333-8333-333333333333"

/* Opens a test that has a bench, and lists it for cmocka. */
#define BENCH_TEST(name) BENCH_TEST_WITH(name, bench_setup, bench_teardown)
#define BENCH_TEST_WITH(name, set_up, tear_down)                                                   \
    static void name##_body(struct bench *bench);                                                  \
    TEST_WITH(name, set_up, tear_down)                                                             \
    {                                                                                              \
        name##_body(*state);                                                                       \
    }                                                                                              \
    static void name##_body(struct bench *bench)

struct bench {
    struct loop *loop;
    struct http_client *client;
    struct journal *journal;
    struct wait_for *wait_for;
    bool wait_for_is_open; /* every condition's value */
    struct mock_llm *llm;
    struct mock_agent *agent;
    const char *method;             /* of every call, in place of GET or POST */
    struct headers request_headers; /* sent with every call */

    /* The latest call. */
    struct http_call *call; /* NULL once it has ended */
    enum http_outcome outcome;
    int status;
    struct headers headers;
    struct buf body;
    json_t *json;
};

int bench_setup(void **state);
int bench_teardown(void **state);

/* Runs the loop until the client or the journal has news. */
void bench_wait(struct bench *bench);

/* Starts a call, which is a GET if `body` is absent; and waits for its end. */
void bench_start(struct bench *bench, const char *url, struct span body);
void bench_finish(struct bench *bench);

/* Closes the open call, and waits until the mock has noticed. */
void bench_hang_up(struct bench *bench);

/* The latest entry, once there is one. */
const struct journal_entry *bench_entry(struct bench *bench);

/* JSON in these arguments is written with ' for ". */

/* Replaces the agent with one at the path /at. */
void bench_agent(struct bench *bench, const char *spec);

/* Fetches a path from the agent's origin. */
void bench_get(struct bench *bench, const char *path);

/* Starts a JSON-RPC call to the agent, taking `params`; and makes a whole one. */
void bench_start_rpc(struct bench *bench, const char *method, json_t *params);
void bench_rpc(struct bench *bench, const char *method, const char *params);

/* Params that Bindu accepts, for the message "hi" to TASK_ID with `patch` merged into it. */
json_t *bench_message(const char *patch);
void bench_send(struct bench *bench, const char *patch);

/* Asserts on a member of the latest reply. */
#define assert_reply(bench, path, text) assert_json(jsonx_get((bench)->json, path), text)

#endif
