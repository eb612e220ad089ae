/*
 * assay-soak: the program behind `make soak`. It holds many streams open (streams.h), and then runs
 * plans with faults (faults.h, fate.h). The seed and a plan's number settle its faults, but not
 * their timing.
 *
 * A failure starts with the name of the invariant that broke:
 *
 *     frames        Each answer has its own plan's deltas, in order, and all before a `final`. Each
 *                   task finishes with the state and payment outcome that its faults imply.
 *     ending        Each stream that stays open ends in one `final` or `error`, and then `done`. No
 *                   plan outlives its client.
 *     once          No message or payment arrives twice, and no purchase is charged twice. No
 *                   client whose money may have moved is told to pay again.
 *     cancel        Each running task whose id the gateway knows gets a cancel. In A2A 0.3 it
 *                   cannot know the id if the first reply is lost.
 *     descriptors   There are no more at the end than after the first plan.
 *     memory        An open stream takes under 64 KiB. After the first fifth of the plans, resident
 *                   memory grows by at most 8 MiB, plus 160 bytes for each request's key.
 *     alive         The gateway does not exit, and answers GET /health.
 */
#include <inttypes.h>
#include <stdio.h>

#include "harness/cli/cli.h"
#include "harness/load/soak/faults.h"
#include "harness/load/soak/streams.h"
#include "src/base/options.h"

struct settings {
    const char *command;
    int64_t streams, plans, seed, patience_s;
};

enum part {
    PART_STREAMS,
    PART_FAULTS
};

/* Each part has a gateway of its own, so that neither finds memory that the other has freed. */
static int run_part(const struct settings *settings, struct loop *loop, enum part part)
{
    const struct target_launch launch = {loop,       &plan_front,    settings->command,
                                         "soak-key", "soak-llm-key", 1};
    size_t streams = (size_t)settings->streams;
    json_t *limits = part == PART_STREAMS ? streams_limits(streams) : faults_limits();
    struct rig rig;
    int status = CLI_EXIT_UNREACHABLE;
    if (rig_start(&rig, &launch, limits, (uint64_t)settings->patience_s * 1000)) {
        if (part == PART_STREAMS)
            streams_run(&rig, streams);
        else
            faults_run(&rig, (size_t)settings->plans, (uint64_t)settings->seed);
        status = rig.failed ? CLI_EXIT_FAILED : CLI_EXIT_OK;
    }
    fflush(stdout);
    if (status != CLI_EXIT_OK)
        fprintf(stderr, "assay-soak: %s\n", rig.flaw.message);
    if (status == CLI_EXIT_FAILED && part == PART_FAULTS)
        fprintf(stderr, "The seed was %" PRId64 ".\n", settings->seed);
    rig_release(&rig);
    return status;
}

static int soak(const struct settings *settings)
{
    struct loop *loop = loop_new();
    int status = settings->streams ? run_part(settings, loop, PART_STREAMS) : CLI_EXIT_OK;
    if (status == CLI_EXIT_OK && settings->plans)
        status = run_part(settings, loop, PART_FAULTS);
    loop_free(loop);
    return status;
}

int main(int argc, char **argv)
{
    struct settings settings = {.seed = 1, .patience_s = 30};
    const struct command_line line = {
        .name = "assay-soak",
        .about = "Holds the reference gateway to its invariants under load and faults.",
        .options =
            (const struct option_spec[]){
                {"gateway-cmd", "CMD", "As for assay run", .text = &settings.command},
                {"streams", "N", "Hold this many streams open", .integer = &settings.streams,
                 .min = 500, .max = 20000},
                {"plans", "N", "Run this many plans with faults", .integer = &settings.plans,
                 .min = FAULTS_MIN_PLANS, .max = 500000},
                {"seed", "N", "Of the faults (default 1)", .integer = &settings.seed,
                 .max = UINT32_MAX},
                {"patience", "S", "Fail after this long with no progress (default 30)",
                 .integer = &settings.patience_s, .min = 5, .max = 3600},
                {0},
            },
        .examples = "assay-soak --gateway-cmd \"$PWD/build/assay-gateway\" --plans 10000\n",
    };
    int status;
    if (!options_parse(&line, argc, argv, &status))
        return status;
    if (!settings.command || (!settings.streams && !settings.plans))
        return options_refuse(line.name, "give --gateway-cmd, and --streams or --plans");
    return soak(&settings);
}
