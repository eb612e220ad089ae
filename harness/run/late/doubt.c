#include "harness/run/late/doubt.h"

#include "harness/run/late/surplus.h"

#define PAUSE_MARGIN_MS 500

/* A scenario that has lately ended on a target. */
struct past {
    const struct scenario *scenario;
    const void *place; /* only compared: its testbed, or NULL for a target that runs already */
    uint64_t ended_ms;
    bool may_spill;
};

struct suspicion {
    size_t party;      /* in doubts->parties */
    uint64_t delay_ms; /* from its end to the witness's last call */
};

/* A witness, a suspect, or both. */
struct party {
    const struct scenario *scenario;
    struct result *first, *second; /* the first is NULL if it was reported before any doubt */
    size_t first_calls, second_calls;
    struct suspicion *suspects;
    size_t suspect_count;
    bool saw_late_call; /* after its last step, so that someone was late for certain */

    bool is_due;
    uint64_t pause_ms, paused_ms; /* after a second run: what is needed, and what it has had */
    bool is_late;
};

struct doubts {
    uint64_t late_ms;
    struct past *pasts; /* in order of their ends */
    size_t past_count;
    struct party *parties;
    size_t party_count;
};

struct doubts *doubts_new(uint64_t late_ms)
{
    struct doubts *doubts = mem_alloc(sizeof *doubts);
    doubts->late_ms = late_ms;
    return doubts;
}

static void forget_parties(struct doubts *doubts)
{
    for (size_t i = 0; i < doubts->party_count; i++) {
        result_free(doubts->parties[i].first);
        result_free(doubts->parties[i].second);
        free(doubts->parties[i].suspects);
    }
    free(doubts->parties);
    doubts->parties = NULL;
    doubts->party_count = 0;
}

void doubts_free(struct doubts *doubts)
{
    if (!doubts)
        return;
    forget_parties(doubts);
    free(doubts->pasts);
    free(doubts);
}

/* A gateway that may still be at work is replaced, with its LLM; unless it runs already. */
bool doubts_concern(const struct trial *trial)
{
    const struct front *front = trial->launch->front;
    return trial->has_begun && !trial->session && !scenario_is_case(trial->scenario) &&
           front->ready_path && (!front->lingers || trial->launch->url);
}

bool doubts_are_open(const struct doubts *doubts)
{
    return doubts->party_count > 0;
}

static struct party *find_party(const struct doubts *doubts, const struct scenario *scenario)
{
    for (size_t i = 0; i < doubts->party_count; i++)
        if (doubts->parties[i].scenario == scenario)
            return &doubts->parties[i];
    return NULL;
}

/* Returns its place. Other parties may move. */
static size_t enter_party(struct doubts *doubts, const struct scenario *scenario)
{
    const struct party *known = find_party(doubts, scenario);
    if (known)
        return (size_t)(known - doubts->parties);
    doubts->parties = mem_grow(doubts->parties, doubts->party_count, sizeof *doubts->parties);
    doubts->parties[doubts->party_count] = (struct party){.scenario = scenario};
    return doubts->party_count++;
}

/* The first run */

struct calls {
    size_t count;
    uint64_t first_ms, last_ms;
};

static struct calls find_calls(const struct trial *trial, size_t from, size_t to)
{
    struct calls calls = {0};
    for (size_t i = from; i < to; i++) {
        const struct journal_entry *entry = journal_at(trial->journal, i);
        if (!surplus_is_call(trial, entry))
            continue;
        calls.first_ms = calls.count++ ? calls.first_ms : entry->started_ms;
        calls.last_ms = entry->started_ms;
    }
    return calls;
}

static struct calls find_late_calls(const struct trial *trial)
{
    size_t end = journal_count(trial->journal);
    return find_calls(trial, trial->late.timer ? trial->late.first_entry : end, end);
}

static const void *place_of(const struct trial *trial)
{
    return trial->launch->url ? NULL : trial->testbed;
}

/* A gateway's listening trials have agents of their own, so only work that was left is suspect. */
static bool is_suspect(const struct doubts *doubts, const struct past *past,
                       const struct trial *witness, struct calls calls)
{
    return past->place == place_of(witness) && past->ended_ms <= calls.last_ms &&
           past->ended_ms + doubts->late_ms > calls.first_ms &&
           (past->may_spill || !witness->launch->front->lingers);
}

static void add_suspect(struct party *witness, struct suspicion suspicion)
{
    for (size_t i = 0; i < witness->suspect_count; i++) {
        struct suspicion *known = &witness->suspects[i];
        if (known->party == suspicion.party) {
            *known = suspicion.delay_ms > known->delay_ms ? suspicion : *known;
            return;
        }
    }
    witness->suspects =
        mem_grow(witness->suspects, witness->suspect_count, sizeof *witness->suspects);
    witness->suspects[witness->suspect_count++] = suspicion;
}

/* Returns the witness; or NULL if no other scenario can have made the calls. */
static struct party *raise_doubt(struct doubts *doubts, const struct trial *trial,
                                 struct calls calls)
{
    bool has_other = false;
    for (size_t i = 0; calls.count > 0 && i < doubts->past_count; i++)
        has_other |= doubts->pasts[i].scenario != trial->scenario &&
                     is_suspect(doubts, &doubts->pasts[i], trial, calls);
    if (!has_other)
        return NULL;
    size_t witness = enter_party(doubts, trial->scenario);
    for (size_t i = 0; i < doubts->past_count; i++) {
        const struct past *past = &doubts->pasts[i];
        if (!is_suspect(doubts, past, trial, calls))
            continue;
        size_t suspect = enter_party(doubts, past->scenario);
        add_suspect(&doubts->parties[witness],
                    (struct suspicion){suspect, calls.last_ms - past->ended_ms});
    }
    return &doubts->parties[witness];
}

/* A target that has just been started has no past, though its testbed may have an old address. */
static void forget_pasts(struct doubts *doubts, const struct trial *trial)
{
    bool is_new = !trial->launch->url && !trial->testbed->has_served;
    size_t kept = 0;
    for (size_t i = 0; i < doubts->past_count; i++)
        if (doubts->pasts[i].place != place_of(trial) ||
            (!is_new && doubts->pasts[i].ended_ms + doubts->late_ms > trial->started_ms))
            doubts->pasts[kept++] = doubts->pasts[i];
    doubts->past_count = kept;
}

void doubts_note_end(struct doubts *doubts, const struct trial *trial, bool is_listened_for)
{
    forget_pasts(doubts, trial);
    struct calls calls = find_calls(trial, 0, journal_count(trial->journal));
    bool matters = trial_has_failed(trial) || is_listened_for;
    struct party *witness =
        matters && surplus_is_likely(trial) ? raise_doubt(doubts, trial, calls) : NULL;
    if (witness)
        witness->first_calls = calls.count;
    doubts->pasts = mem_resize(doubts->pasts, doubts->past_count + 1, sizeof *doubts->pasts);
    doubts->pasts[doubts->past_count++] = (struct past){
        trial->scenario, place_of(trial), loop_now_ms(trial->launch->loop), trial_may_spill(trial)};
}

bool doubts_note_late(struct doubts *doubts, const struct trial *trial)
{
    struct calls calls = find_late_calls(trial);
    struct party *witness =
        calls.count > trial->late.spare_turns ? raise_doubt(doubts, trial, calls) : NULL;
    if (witness)
        witness->saw_late_call = true;
    return witness != NULL;
}

/* A scenario has two results at once only where rounds overlap. A failure is the one to keep. */
struct result *doubts_hold(struct doubts *doubts, const struct scenario *scenario,
                           struct result *result)
{
    struct party *party = find_party(doubts, scenario);
    if (!party || (party->first && (party->first->failure || !result->failure)))
        return result;
    struct result *earlier = party->first;
    party->first = result;
    return earlier;
}

/* The second */

uint64_t doubts_quiet_at_ms(const struct doubts *doubts)
{
    return doubts->pasts[doubts->past_count - 1].ended_ms + doubts->late_ms;
}

static const char *reason_of(const struct result *result)
{
    return result && result->failure ? result->failure->reason : "";
}

static bool needs_suspects(const struct party *witness)
{
    return witness->saw_late_call ||
           (witness->second &&
            (witness->second_calls != witness->first_calls ||
             strcmp(reason_of(witness->first), reason_of(witness->second)) != 0));
}

/* Marks those who have yet to run for this witness, and returns whether there are any. */
static bool summon(struct doubts *doubts, struct party *witness)
{
    bool any = witness->suspect_count > 0 && !witness->second;
    witness->is_due |= any;
    for (size_t i = 0; needs_suspects(witness) && i < witness->suspect_count; i++) {
        struct party *suspect = &doubts->parties[witness->suspects[i].party];
        uint64_t pause_ms = witness->suspects[i].delay_ms * 5 / 4 + PAUSE_MARGIN_MS;
        pause_ms = pause_ms < doubts->late_ms ? pause_ms : doubts->late_ms;
        if (suspect->is_late || suspect->paused_ms >= pause_ms)
            continue;
        suspect->pause_ms = pause_ms > suspect->pause_ms ? pause_ms : suspect->pause_ms;
        suspect->is_due = any = true;
    }
    return any;
}

size_t doubts_schedule(struct doubts *doubts, struct schedule *schedule)
{
    size_t count = 0;
    for (size_t i = 0; i < doubts->party_count; i++)
        summon(doubts, &doubts->parties[i]);
    for (size_t i = 0; i < doubts->party_count; i++) {
        if (doubts->parties[i].is_due) {
            schedule_add(schedule, doubts->parties[i].scenario);
            count++;
        }
    }
    return count;
}

/* A pass in place of a failure has yet to be listened to. Work that is left must not spill again.
 */
uint64_t doubts_pause_ms(const struct doubts *doubts, const struct trial *trial)
{
    const struct party *party = find_party(doubts, trial->scenario);
    bool has_recovered = *reason_of(party->first) && !trial_has_failed(trial);
    return has_recovered || (trial->launch->url && trial_may_spill(trial)) ? doubts->late_ms
                                                                           : party->pause_ms;
}

void doubts_take(struct doubts *doubts, struct trial *trial)
{
    struct party *party = find_party(doubts, trial->scenario);
    size_t late_calls = find_late_calls(trial).count;
    party->is_due = false;
    party->is_late = late_calls > 0;
    party->paused_ms = party->pause_ms;
    party->second_calls = find_calls(trial, 0, journal_count(trial->journal)).count - late_calls;
    result_free(party->second);
    party->second = trial_take_result(trial);
}

static bool has_late_suspect(const struct doubts *doubts, const struct party *witness)
{
    for (size_t i = 0; i < witness->suspect_count; i++) {
        const struct party *suspect = &doubts->parties[witness->suspects[i].party];
        if (suspect != witness && suspect->is_late)
            return true;
    }
    return false;
}

static bool prefers_second(const struct doubts *doubts, const struct party *party)
{
    return party->second &&
           (has_late_suspect(doubts, party) || (party->is_late && party->second->failure));
}

/* Only a run that was stopped leaves any. */
static void skip_the_undecided(struct doubts *doubts)
{
    for (size_t i = 0; i < doubts->party_count; i++) {
        struct party *witness = &doubts->parties[i];
        if (!summon(doubts, witness))
            continue;
        witness->is_due = true;
        for (size_t j = 0; j < witness->suspect_count; j++)
            doubts->parties[witness->suspects[j].party].is_due = true;
    }
    for (size_t i = 0; i < doubts->party_count; i++) {
        struct party *party = &doubts->parties[i];
        if (!party->is_due || !party->first)
            continue;
        struct result *skip = result_new(party->first->id, party->first->name, party->first->path);
        result_skip(skip, "the run stopped before it was known whose late traffic had come");
        result_free(party->first);
        party->first = skip;
    }
}

void doubts_conclude(struct doubts *doubts, const char *first_folder, const char *second_folder,
                     void (*deliver)(void *arg, struct result *result), void *arg)
{
    skip_the_undecided(doubts);
    for (size_t i = 0; i < doubts->party_count; i++) {
        struct party *party = &doubts->parties[i];
        bool is_second = party->first && !party->is_due && prefers_second(doubts, party);
        if (party->second)
            evidence_discard(party->second, is_second ? first_folder : second_folder);
        if (!is_second && *reason_of(party->first) && party->second && !party->second->failure)
            failure_note(party->first->failure, "it passed when it was run again, but no scenario "
                                                "before it was found to send late traffic");
        struct result **verdict = is_second ? &party->second : &party->first;
        if (*verdict)
            deliver(arg, *verdict);
        *verdict = NULL;
    }
    forget_parties(doubts);
}
