#include "harness/run/run.h"

#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

#include "harness/profile/baseline.h"
#include "harness/profile/profile.h"
#include "harness/run/inquiry.h"
#include "harness/run/late/doubt.h"
#include "harness/run/needs.h"
#include "harness/run/worker.h"
#include "harness/target/target_file.h"
#include "src/base/crypto.h"
#include "src/base/file.h"

#define LIGHT_JOBS_PER_CORE 8
#define MAX_DEFAULT_JOBS 16
#define SESSIONS_PER_JOB 4 /* in one batch, while exploring */
#define FILES_PER_JOB 32
#define MAX_TRIALS 512 /* running and listening */

static const int interrupts[] = {SIGINT, SIGTERM, SIGHUP};

struct listener {
    struct crew *crew;
    struct signal_watch *watch;
    int number;
};

/* A scenario that is to run, and its place in a shuffled round. */
struct entrant {
    const struct scenario *scenario;
    struct sha256 lot;
};

size_t run_default_jobs(bool light)
{
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    long jobs = (cores < 1 ? 1 : cores) * (light ? LIGHT_JOBS_PER_CORE : 1);
    return (size_t)(jobs < MAX_DEFAULT_JOBS ? jobs : MAX_DEFAULT_JOBS);
}

/* A mock that cannot have a socket would fail a scenario that the gateway has not. */
static size_t trials_that_files_allow(void)
{
    struct rlimit files;
    if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur / FILES_PER_JOB > MAX_TRIALS)
        return MAX_TRIALS;
    return files.rlim_cur < FILES_PER_JOB ? 1 : (size_t)(files.rlim_cur / FILES_PER_JOB);
}

void run_apply_profile(const struct run_options *options, struct result *result)
{
    if (options->baseline)
        baseline_judge(options->baseline, options->profile, result);
    else
        profile_judge(options->profile, result);
}

/* The first signal lets the gateways end in their own way. A second does not wait for them. */
static void on_interrupt(void *arg)
{
    const struct listener *listener = arg;
    struct crew *crew = listener->crew;
    if (crew->end.outcome == RUN_FINISHED)
        crew->end = (struct run_end){.outcome = RUN_INTERRUPTED, .signal = listener->number};
    else
        crew->is_impatient = true;
    loop_stop(crew->launch.loop);
}

/* Reports a scenario as skipped, and returns true, if this gateway cannot be judged by it. */
static bool skip(const struct scenario *scenario, const struct run_options *options)
{
    const char *missing =
        profile_missing_feature(options->profile, yamlx_get(scenario->root, "requires"));
    const char *need =
        options->gateway_url ? needs_own_gateway(scenario, options->target_file != NULL) : NULL;
    if (!missing && !need)
        return false;
    struct result *result = result_new(scenario->id, scenario_name(scenario), scenario->path);
    if (missing)
        result_skip(result, "requires %s, which the profile does not claim", missing);
    else
        result_skip(result, "needs %s, which is not possible with %s", need,
                    options->target_file ? "target.url" : "--gateway-url");
    options->on_result(options->arg, result);
    return true;
}

static int compare_lots(const void *a, const void *b)
{
    return strcmp(((const struct entrant *)a)->lot.hex, ((const struct entrant *)b)->lot.hex);
}

/* A lot depends on no other scenario, so a seed keeps its order while a selection is narrowed. */
static void shuffle(struct entrant *entrants, size_t count, uint64_t seed, size_t round)
{
    for (size_t i = 0; i < count; i++) {
        char *text = buf_format("%" PRIu64 " %zu %s", seed, round, entrants[i].scenario->id);
        entrants[i].lot = crypto_sha256(span_of(text));
        free(text);
    }
    qsort(entrants, count, sizeof *entrants, compare_lots);
}

/* The loop also stops when something has changed that every worker must learn. */
static void turn_loop(struct crew *crew)
{
    loop_run(crew->launch.loop);
    workers_wake(crew);
}

static size_t smaller(size_t a, size_t b)
{
    return a < b ? a : b;
}

static size_t job_count(const struct run_options *options)
{
    bool has_fixed_ports =
        options->target_file && yamlx_get(options->target_file->settings, "ports");
    return options->jobs && !options->gateway_url && !has_fixed_ports ? options->jobs : 1;
}

/* Returns once the `count` scenarios of the schedule have run. Some may still be listening. */
static void work(struct crew *crew, size_t count)
{
    size_t trials = trials_that_files_allow();
    size_t jobs = smaller(count, smaller(job_count(crew->options), trials));
    crew->max_listening = trials - jobs + 1;
    crew->jobs = jobs;
    crew->left = count;
    for (size_t i = 0; i < smaller(jobs, crew->options->adds_jobs ? 1 : jobs); i++)
        worker_enlist(crew);
    while (crew->working > 0 && !crew->is_impatient)
        turn_loop(crew);
    schedule_release(&crew->schedule);
}

static void await_listeners(struct crew *crew)
{
    while (!LIST_EMPTY(&crew->workers) && !crew->is_impatient)
        turn_loop(crew);
}

static void run_round(struct crew *crew, struct entrant *entrants, size_t count)
{
    const struct run_options *options = crew->options;
    if (options->shuffle)
        shuffle(entrants, count, options->seed, crew->round);
    const struct front *front = crew->launch.front;
    bool overlaps = !options->shuffle && front->lingers && job_count(options) > 1;

    /* On a target that they share, the others run while these listen for late traffic. */
    bool shares = !options->shuffle && !front->lingers && front->ready_path;
    for (size_t i = 0; shares && i < count; i++)
        if (needs_to_listen(entrants[i].scenario))
            schedule_add(&crew->schedule, entrants[i].scenario);
    for (size_t i = 0; i < count; i++) {
        const struct yamlx *root = entrants[i].scenario->root;
        if (overlaps && (scenario_has_tag(root, "slow") || yamlx_get(root, "laws")))
            schedule_add_early(&crew->schedule, entrants[i].scenario);
        else if (overlaps && !needs_to_listen(entrants[i].scenario))
            schedule_add_filler(&crew->schedule, entrants[i].scenario);
        else if (!shares || !needs_to_listen(entrants[i].scenario))
            schedule_add(&crew->schedule, entrants[i].scenario);
    }
    work(crew, count);
}

static bool goes_on(const struct crew *crew)
{
    return crew->end.outcome == RUN_FINISHED &&
           !(crew->options->fail_fast && json_object_size(crew->failed) > 0);
}

static bool tries_more(const struct crew *crew)
{
    return goes_on(crew) && !(crew->options->fail_fast && inquiry_has_failed(crew->inquiry));
}

/* Doubts */

static void on_quiet(void *arg)
{
    loop_stop(arg);
}

static void await_quiet(struct crew *crew)
{
    struct loop *loop = crew->launch.loop;
    struct timer *timer = timer_new(loop, on_quiet, loop);
    uint64_t quiet_ms = doubts_quiet_at_ms(crew->doubts);
    while (goes_on(crew) && loop_now_ms(loop) < quiet_ms) {
        timer_start(timer, quiet_ms - loop_now_ms(loop));
        turn_loop(crew);
    }
    timer_free(timer);
}

static void report_decided(void *crew, struct result *result)
{
    crew_report(crew, result);
}

/* A second run keeps its evidence apart, since the first verdict may stand. */
static void settle_doubts(struct crew *crew)
{
    if (!doubts_are_open(crew->doubts))
        return;
    await_listeners(crew);
    await_quiet(crew);
    const struct run_options *options = crew->options;
    struct run_options again = *options;
    char *folder = options->results_folder ? file_join(options->results_folder, "again") : NULL;
    again.results_folder = folder;
    again.jobs = 1;
    crew->options = &again;
    crew->is_retrying = true;
    for (size_t count; goes_on(crew) && (count = doubts_schedule(crew->doubts, &crew->schedule));) {
        work(crew, count);
        await_listeners(crew);
    }
    crew->is_retrying = false;
    crew->options = options;
    doubts_conclude(crew->doubts, options->results_folder, folder, report_decided, crew);
    worker_start(crew); /* which stops the target that was kept for this, unless more rounds come */
    await_listeners(crew);
    if (folder)
        rmdir(folder);
    free(folder);
}

/* Laws */

static void explore(struct crew *crew)
{
    const struct run_options *options = crew->options;
    uint64_t end_ms = loop_now_ms(crew->launch.loop) + options->explore_ms;
    size_t batch = SESSIONS_PER_JOB * job_count(options), count = 0;
    for (; loop_now_ms(crew->launch.loop) < end_ms && tries_more(crew); count += batch) {
        for (size_t i = 0; i < batch; i++)
            schedule_add_early(&crew->schedule,
                               inquiry_add_session(crew->inquiry, options->seed + count + i, 1));
        work(crew, batch);
    }
    crew->end.explored = count;
}

/* Smaller forms beyond the first that fails are wasted, so only a few are tried at once. */
static void shrink(struct crew *crew)
{
    uint64_t end_ms =
        loop_now_ms(crew->launch.loop) + target_scale_ms(&crew->launch, INQUIRY_SHRINK_MS);
    crew->is_shrinking = true;
    size_t width = smaller(job_count(crew->options), run_default_jobs(false));
    while (loop_now_ms(crew->launch.loop) < end_ms && goes_on(crew)) {
        size_t count = inquiry_schedule_smaller(crew->inquiry, &crew->schedule, width);
        if (count == 0)
            break;
        work(crew, count);
        await_listeners(crew);
    }
}

static void conclude_laws(struct crew *crew)
{
    shrink(crew);
    for (size_t i = 0; i < inquiry_law_count(crew->inquiry); i++) {
        struct result *result = inquiry_take_result(crew->inquiry, i);
        if (!result)
            continue;
        run_apply_profile(crew->options, result);
        crew->options->on_result(crew->options->arg, result);
    }
}

/* The run */

static void run_rounds(struct crew *crew, struct entrant *entrants, size_t count)
{
    struct listener listeners[COUNT_OF(interrupts)];
    for (size_t i = 0; i < COUNT_OF(interrupts); i++) {
        listeners[i] = (struct listener){crew, NULL, interrupts[i]};
        listeners[i].watch =
            signal_watch_new(crew->launch.loop, interrupts[i], on_interrupt, &listeners[i]);
    }
    do {
        crew->round++;
        run_round(crew, entrants, count);
        settle_doubts(crew);
    } while (crew->round < crew->options->rounds && tries_more(crew));
    if (inquiry_law_count(crew->inquiry) > 0)
        explore(crew);
    await_listeners(crew);
    settle_doubts(crew);
    conclude_laws(crew);
    workers_free(crew);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        signal_watch_free(listeners[i].watch);
}

struct run_end run_scenarios(struct scenario *const *scenarios, size_t count,
                             const struct run_options *options)
{
    struct inquiry *inquiry = inquiry_new(options);
    size_t sessions = options->sessions ? options->sessions : RUN_DEFAULT_SESSIONS;
    struct entrant *entrants = mem_resize(NULL, count + sessions, sizeof *entrants);
    size_t entered = 0;
    for (size_t i = 0; i < count; i++) {
        if (skip(scenarios[i], options))
            continue;
        if (scenario_states_laws(scenarios[i]))
            inquiry_add_law(inquiry, scenarios[i]);
        else
            entrants[entered++].scenario = scenarios[i];
    }
    for (uint64_t seed = 1; inquiry_law_count(inquiry) > 0 && seed <= sessions; seed++)
        entrants[entered++].scenario =
            inquiry_add_session(inquiry, seed, options->rounds ? options->rounds : 1);

    char *api_key = buf_format("assay-api-key-%.8s", crypto_uuid().text);
    char *llm_key = buf_format("assay-llm-key-%.8s", crypto_uuid().text);
    struct child_spares spares = {0};
    const struct target_file *file = options->target_file;
    struct parking *parking = options->parking ? options->parking : parking_new();
    struct crew crew = {
        .parking = parking,
        .options = options,
        .inquiry = inquiry,
        .doubts = doubts_new(options->profile->late_ms),
        .launch = {.loop = parking->loop,
                   .front = file ? file->front : &plan_front,
                   .file = file,
                   .command = options->gateway_command,
                   .api_key = options->api_key ? options->api_key : api_key,
                   .llm_key = llm_key,
                   .timeout_scale = options->timeout_scale > 0 ? options->timeout_scale : 1,
                   .url = options->gateway_url,
                   .llm_port = options->llm_port,
                   .spares = options->parking ? NULL : &spares},
        .failed = mem_check(json_object()),
    };
    run_rounds(&crew, entrants, entered);

    doubts_free(crew.doubts);
    inquiry_free(inquiry);
    if (!options->parking)
        parking_free(parking);
    child_spares_release(&spares);
    json_decref(crew.failed);
    free(api_key);
    free(llm_key);
    free(entrants);
    return crew.end;
}
