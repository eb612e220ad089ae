/* assay-load: the load generator of `make bench`. */
#include <stdio.h>

#include "harness/cli/cli.h"
#include "harness/load/batch.h"
#include "harness/load/workload.h"
#include "harness/target/postmortem.h"
#include "harness/target/testbed.h"
#include "src/base/options.h"

struct settings {
    const char *command;
    int64_t plans, rounds, at_once, pace_ms;
};

static void on_change(void *loop)
{
    loop_stop(loop);
}

static void print_round(const struct batch *batch, uint64_t cpu_ns, struct process_usage usage)
{
    printf("{\"plans\":%zu,\"broken\":%zu,\"cpu_ms\":%.3f,\"resident_kib\":%zu,"
           "\"open_files\":%zu}\n",
           batch->started, batch->broken, (double)cpu_ns / 1e6, usage.resident_bytes / 1024,
           usage.open_files);
    fflush(stdout);
}

static int run_rounds(const struct settings *settings, struct testbed *testbed, const char *agent)
{
    const struct target *gateway = testbed->target;
    const struct mock_llm_owner owner = {.pace_ms = (uint64_t)settings->pace_ms,
                                         .pick_reply = workload_pick_reply};
    struct batch batch = {gateway, agent, (size_t)settings->at_once};
    mock_llm_set_owner(testbed->llm, &owner);
    uint64_t ready_ns = child_usage(gateway->child).cpu_ns;
    for (int64_t round = 0; round < settings->rounds; round++) {
        batch_run(&batch, (size_t)settings->plans);
        if (target_has_ended(gateway)) {
            fprintf(stderr, "assay-load: the gateway ended with status %d\n", gateway->status);
            return CLI_EXIT_UNREACHABLE;
        }
        struct process_usage usage = child_usage(gateway->child);
        print_round(&batch, usage.cpu_ns - ready_ns, usage);
    }
    if (batch.broken == 0)
        return CLI_EXIT_OK;
    fprintf(stderr, "assay-load: %zu of %zu plans were not whole. The first was %s\n", batch.broken,
            batch.started, batch.first_flaw.message);
    return CLI_EXIT_FAILED;
}

static bool await_start(const struct target *gateway, struct error *error)
{
    while (gateway->state == TARGET_STARTING)
        loop_run(gateway->launch->loop);
    if (gateway->state == TARGET_READY)
        return true;
    char *reason = postmortem_explain(gateway);
    error_set(error, "%.*s", SPAN_ARGS(span_trim(span_of(reason))));
    free(reason);
    return false;
}

static int load(const struct settings *settings)
{
    struct loop *loop = loop_new();
    const struct target_launch launch = {loop,       &plan_front,    settings->command,
                                         "load-key", "load-llm-key", 1};
    struct error error;
    json_t *setup = json_object();
    struct mock_agent *agent = workload_start_agent(loop, &error);
    struct testbed *testbed = agent ? testbed_start(&launch, setup, on_change, loop, &error) : NULL;
    int status = CLI_EXIT_UNREACHABLE;
    if (testbed && await_start(testbed->target, &error))
        status = run_rounds(settings, testbed, mock_agent_url(agent));
    else
        fprintf(stderr, "assay-load: %s\n", error.message);
    testbed_free(testbed);
    mock_agent_free(agent);
    json_decref(setup);
    loop_free(loop);
    return status;
}

int main(int argc, char **argv)
{
    struct settings settings = {.plans = 1000, .rounds = 1, .at_once = 16};
    const struct command_line line = {
        .name = "assay-load",
        .about =
            "Starts a gateway, sends it plans and checks each stream. After each round, a line\n"
            "of JSON gives the totals so far, and what the gateway's processes hold.",
        .options =
            (const struct option_spec[]){
                {"gateway-cmd", "CMD", "As for assay run", .text = &settings.command},
                {"plans", "N", "In each round (default 1000)", .integer = &settings.plans, .min = 1,
                 .max = 1000000},
                {"rounds", "N", "Default 1", .integer = &settings.rounds, .min = 1, .max = 1000},
                {"at-once", "N", "Default 16", .integer = &settings.at_once, .min = 1,
                 .max = 10000},
                {"pace-ms", "N", "The LLM's wait before it finishes a reply (default 0)",
                 .integer = &settings.pace_ms, .max = 10000},
                {0},
            },
        .examples = "assay-load --gateway-cmd \"$PWD/build/assay-gateway\" --rounds 10\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    return settings.command ? load(&settings) : options_refuse(line.name, "give --gateway-cmd");
}
