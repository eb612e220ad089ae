/* `assay demo`: the reference gateway among mocks, and the curl lines that show it at work. */
#include "harness/cli/cli.h"

#include <signal.h>
#include <stdio.h>

#include "harness/cli/bundle.h"
#include "harness/cli/demo_cast.h"
#include "harness/target/postmortem.h"
#include "harness/target/target.h"
#include "harness/target/testbed.h"
#include "src/base/options.h"

#define COMMAND "assay demo"
#define TOKEN "demo"
#define DEFAULT_PACE_MS 500
#define MAX_PACE_MS 10000

/* A proxy from the user's environment could not reach this machine's loopback. */
#define CURL "curl -sSN --noproxy 127.0.0.1"

struct demo {
    struct target_launch launch;
    struct demo_cast *cast;
    struct testbed *testbed;
    bool was_ready;
};

static void print_guide(const struct demo *demo)
{
    json_t *question = demo_cast_question(demo->cast);
    char *body = jsonx_dump(question);
    /* Without a fresh key the gateway would take a repeated question for a duplicate. */
    char *post = buf_format(CURL " %s/plan -H 'Authorization: Bearer " TOKEN "' "
                                 "-H \"Idempotency-Key: $(date +%%s%%N)\"",
                            demo->testbed->target->url);
    printf("The gateway is at %s\n"
           "Its LLM, the shop and the wallet are mocks: no key is needed, and no money moves.\n"
           "Run these in another terminal, as often as you like. Ctrl-C here ends the demo.\n\n",
           demo->testbed->target->url);
    printf("1. Ask. The plan streams, and pauses when the shop wants to be paid:\n\n"
           "%s -d '%s' | tee paused.sse\n\n",
           post, body);
    printf("2. Pay. The wallet puts the pause and a payment into the next request:\n\n" CURL
           " http://127.0.0.1:%d/pay --data-binary @paused.sse | tee resume.json\n\n",
           demo_cast_wallet_port(demo->cast));
    printf("3. Resume. The shop checks the payment, and answers:\n\n%s -d @resume.json\n", post);
    fflush(stdout);
    free(post);
    free(body);
    json_decref(question);
}

static void on_gateway_change(void *arg)
{
    struct demo *demo = arg;
    if (target_has_ended(demo->testbed->target)) {
        loop_stop(demo->launch.loop);
    } else if (demo->testbed->target->state == TARGET_READY && !demo->was_ready) {
        demo->was_ready = true;
        print_guide(demo);
    }
}

static void on_signal(void *loop)
{
    loop_stop(loop);
}

static void explain_end(const struct demo *demo)
{
    struct buf how = {0};
    target_describe_end(demo->testbed->target, &how);
    char *reason = demo->was_ready ? buf_format("the gateway %s\n", buf_text(&how))
                                   : postmortem_explain(demo->testbed->target);
    fprintf(stderr, COMMAND ": %s", reason);
    free(reason);
    buf_release(&how);
}

/* Returns false if the gateway could not be started, or ended by itself. */
static bool serve(struct demo *demo, uint64_t pace_ms)
{
    struct error error;
    json_t *setup = json_object();
    demo->cast = demo_cast_new(demo->launch.loop, &error);
    if (demo->cast)
        demo->testbed = testbed_start(&demo->launch, setup, on_gateway_change, demo, &error);
    json_decref(setup);
    if (!demo->testbed) {
        fprintf(stderr, COMMAND ": %s\n", error.message);
        return false;
    }
    const struct mock_llm_owner owner = demo_cast_llm(pace_ms);
    mock_llm_set_owner(demo->testbed->llm, &owner);
    loop_run(demo->launch.loop);
    if (!target_has_ended(demo->testbed->target))
        return true;
    explain_end(demo);
    return false;
}

static int run_demo(uint64_t pace_ms)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct signal_watch *watches[COUNT_OF(signals)];
    struct loop *loop = loop_new();
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        watches[i] = signal_watch_new(loop, signals[i], on_signal, loop);
    char *command = bundle_gateway_command();
    struct demo demo = {
        {loop, &plan_front, command, .api_key = TOKEN, .llm_key = TOKEN, .timeout_scale = 1}};
    bool served = serve(&demo, pace_ms);

    testbed_free(demo.testbed);
    demo_cast_free(demo.cast);
    free(command);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        signal_watch_free(watches[i]);
    loop_free(loop);
    return served ? CLI_EXIT_OK : CLI_EXIT_UNREACHABLE;
}

int cli_demo(int argc, char **argv)
{
    int64_t pace_ms = DEFAULT_PACE_MS;
    const struct command_line line = {
        .name = COMMAND,
        .about = "Starts the reference gateway with a mock LLM, shop and wallet on 127.0.0.1, and "
                 "prints three curl commands to try. They stream a plan, pay when it pauses for "
                 "payment, and resume it. The demo needs no API key, moves no money, and runs "
                 "until Ctrl-C.",
        .options =
            (const struct option_spec[]){
                {"pace-ms", "N", "How many milliseconds each LLM reply takes", .integer = &pace_ms,
                 .max = MAX_PACE_MS, .by_default = "500"},
                {0},
            },
        .notes =
            (const struct note[]){
                {"Exit status", "0", "Stopped by Ctrl-C"},
                {NULL, "2", "Bad usage"},
                {NULL, "3", "The gateway did not start, or died"},
                {0},
            },
        .examples = "assay demo\nassay demo --pace-ms 2000\n",
    };
    int status;
    return options_parse(&line, argc, argv, &status) ? run_demo((uint64_t)pace_ms) : status;
}
