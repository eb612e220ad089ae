#include "harness/load/soak/faults.h"

#include <stdio.h>

#include "harness/load/soak/lanes.h"
#include "harness/load/soak/script.h"

#define AT_ONCE 256
#define MAX_UNREAD_BYTES (256 * 1024)
#define SWEEP_PACE_MS 1100
#define MAX_SWEEPS 5
#define WARM_UP_SHARE 5 /* memory is first measured after a fifth of the plans */

/* What memory may grow by: each request's key is kept for minutes, and malloc keeps some too. */
#define KEY_BYTES 160
#define SLACK_BYTES (8 * 1024 * 1024)

struct soak {
    struct rig *rig;
    struct ledger ledger;
    struct traffic traffic;
    size_t files_at_start;
};

static struct process_usage usage_of(const struct soak *soak)
{
    return child_usage(soak->rig->gateway->child);
}

static void set_llm_pace(struct soak *soak, uint64_t pace_ms)
{
    const struct mock_llm_owner owner = {
        .pace_ms = pace_ms,
        .pick_reply = script_pick_reply,
        .on_refused = script_note_refusal,
        .arg = &soak->ledger,
        .provider = {.window = LEDGER_WINDOW_TOKENS},
    };
    mock_llm_set_owner(soak->rig->testbed->llm, &owner);
}

static bool run_plain_plan(struct soak *soak)
{
    size_t number = ledger_add_plain(&soak->ledger);
    return lanes_run(&soak->traffic, number, number + 1, 1);
}

static bool all_are_cancelled(void *ledger)
{
    return !ledger_find_uncancelled(ledger);
}

static bool check_cancels(struct soak *soak)
{
    if (rig_await(soak->rig, all_are_cancelled, &soak->ledger))
        return true;
    const struct account *account = ledger_find_uncancelled(&soak->ledger);
    return account && ledger_blame(&soak->ledger, account, "cancel", "its task was left running");
}

/*
 * libcurl 7.88 sweeps its idle connections in the first call of each second, by that call's age
 * limit. A message's is 2 s, so a plan whose LLM takes over a second before it empties the pool.
 */
static bool check_descriptors(struct soak *soak)
{
    set_llm_pace(soak, SWEEP_PACE_MS);
    for (int sweeps = 0; rig_count_files(soak->rig) > soak->files_at_start; sweeps++) {
        if (sweeps == MAX_SWEEPS || !run_plain_plan(soak))
            return rig_fail(soak->rig, "descriptors: %zu are open, and %zu were at the start",
                            usage_of(soak).open_files, soak->files_at_start);
    }
    set_llm_pace(soak, 0);
    return true;
}

static bool run_and_settle(struct soak *soak, size_t first, size_t end)
{
    return lanes_run(&soak->traffic, first, end, AT_ONCE) && check_cancels(soak) &&
           check_descriptors(soak);
}

/* Prints how often the gateway came to each end. Fails if one never came up. */
static bool report_outcomes(const struct soak *soak)
{
    static const char *const names[] = {"final", "error", "deadline", "client-gone", "slow-reader"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t count = 0;
        const char *session;
        json_t *outcome;
        json_object_foreach (soak->rig->outcomes, session, outcome)
            count += span_is(jsonx_span(outcome), names[i]);
        printf("  %-12s %8zu\n", names[i], count);
        if (count == 0)
            rig_fail(soak->rig, "ending: no plan ended as %s", names[i]);
    }
    return !soak->rig->failed;
}

static void report_ledger(const struct ledger *ledger)
{
    size_t payments = 0, purchases = 0, in_doubt = 0, abandoned = 0;
    for (size_t i = 0; i < ledger->count; i++) {
        const struct account *account = &ledger->accounts[i];
        enum settlement settlement = account->fate.settlement;
        for (size_t round = 0; round < LEDGER_ROUNDS; round++)
            payments += account->payments[round];
        purchases += account->charges;
        in_doubt +=
            account->charges && (settlement == SETTLEMENT_PENDING || settlement == SETTLEMENT_LOST);
        abandoned += account->running && account->cancelled;
    }
    printf("  %zu payments, each sent once; %zu purchases, each charged once, %zu of them reported "
           "as failed\n",
           payments, purchases, in_doubt);
    printf("  %zu requests past the LLM's window; %zu abandoned tasks, each cancelled\n",
           ledger->overflows, abandoned);
    if (in_doubt == 0 || payments == purchases || ledger->overflows == 0)
        rig_fail(ledger->rig, "ending: a payment fault or a window fault never came up");
}

static bool run(struct soak *soak, size_t plans)
{
    size_t warm_up = plans / WARM_UP_SHARE;
    if (!run_plain_plan(soak))
        return false;
    soak->files_at_start = rig_count_files(soak->rig);
    if (soak->files_at_start == 0)
        return rig_fail(soak->rig, "descriptors: /proc shows none");
    if (!run_and_settle(soak, 0, warm_up))
        return false;
    size_t warm_bytes = usage_of(soak).resident_bytes, warm_requests = soak->traffic.requests;
    if (!run_and_settle(soak, warm_up, plans))
        return false;

    struct process_usage end = usage_of(soak);
    size_t allowed =
        warm_bytes + (soak->traffic.requests - warm_requests) * KEY_BYTES + SLACK_BYTES;
    printf("faults: %zu plans in %zu requests\n", plans, soak->traffic.requests);
    report_outcomes(soak);
    report_ledger(&soak->ledger);
    printf("  descriptors %zu, then %zu; memory %zu KiB once warm, then %zu of %zu allowed\n",
           soak->files_at_start, end.open_files, warm_bytes / 1024, end.resident_bytes / 1024,
           allowed / 1024);
    return end.resident_bytes <= allowed || rig_fail(soak->rig, "memory: it grew by %zu KiB",
                                                     (end.resident_bytes - warm_bytes) / 1024);
}

json_t *faults_limits(void)
{
    return json_pack("{si}", "maxUnreadBytes", MAX_UNREAD_BYTES);
}

void faults_run(struct rig *rig, size_t plans, uint64_t seed)
{
    struct soak soak = {rig, .traffic.ledger = &soak.ledger};
    struct mock_agent **agents = soak.traffic.agents;
    struct error error;
    ledger_init(&soak.ledger, rig, seed, plans);
    set_llm_pace(&soak, 0);
    agents[false] = soak_agent_new(&soak.ledger, false, &error);
    agents[true] = soak_agent_new(&soak.ledger, true, &error);
    if (agents[false] && agents[true])
        run(&soak, plans);
    else
        rig_fail(rig, "%s", error.message);
    mock_llm_set_owner(rig->testbed->llm, NULL);
    mock_agent_free(agents[false]);
    mock_agent_free(agents[true]);
    ledger_release(&soak.ledger);
}
