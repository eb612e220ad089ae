#include "harness/run/late/listeners.h"

#include "harness/profile/profile.h"
#include "harness/run/inquiry.h"
#include "harness/run/late/doubt.h"
#include "harness/run/late/late.h"

struct listener {
    struct trial *trial;
    size_t round;
};

/* How long the verdicts of the earlier trials still await late traffic. */
static uint64_t listening_left_ms(const struct listeners *listeners)
{
    uint64_t now_ms = loop_now_ms(listeners->crew->launch.loop), left_ms = 0;
    for (size_t i = 0; i < listeners->count; i++) {
        const struct trial_late *late = &listeners->list[i].trial->late;
        if (late->is_judged && late->ends_ms > now_ms + left_ms)
            left_ms = late->ends_ms - now_ms;
    }
    return left_ms;
}

static bool begin_listening(struct listeners *listeners, struct trial *trial)
{
    struct crew *crew = listeners->crew;
    if (crew->is_retrying) {
        uint64_t pause_ms = doubts_pause_ms(crew->doubts, trial);
        return late_begin(trial, pause_ms) || late_watch(trial, pause_ms);
    }
    if (inquiry_owns(crew->inquiry, trial->scenario))
        return late_begin(trial, inquiry_late_ms(crew->inquiry, trial->scenario));
    bool shares_mocks = !crew->launch.front->lingers;
    if (doubts_concern(trial))
        doubts_note_end(crew->doubts, trial, shares_mocks && listeners->count > 0);
    if (late_begin(trial, crew->options->profile->late_ms))
        return true;

    /* What comes for earlier trials needs a journal, until the next trial brings its own. */
    return shares_mocks && !(crew->options->fail_fast && trial_has_failed(trial)) &&
           late_watch(trial, listening_left_ms(listeners));
}

bool listeners_add(struct listeners *listeners, struct trial *trial)
{
    if (!trial->has_begun || !begin_listening(listeners, trial))
        return false;
    listeners->list = mem_resize(listeners->list, listeners->count + 1, sizeof *listeners->list);
    listeners->list[listeners->count++] = (struct listener){trial, listeners->crew->round};
    listeners->crew->listening++;
    return true;
}

/* Its late traffic may lie in the trial that is running, and shows only when that has ended. */
static bool has_listened_enough(struct crew *crew, struct trial *trial, bool is_busy)
{
    bool stands = late_advance(trial);
    if (crew->is_retrying)
        return trial->late.is_over;
    if (!doubts_concern(trial))
        return stands;
    if (trial->owns_mocks && doubts_note_late(crew->doubts, trial))
        stands = trial->late.is_over;
    return stands && !is_busy;
}

/* Returns true if the trial has been freed. One that is cut short has not earned a pass. */
static bool tend_listener(struct crew *crew, const struct listener *listener, bool is_busy)
{
    bool stands = has_listened_enough(crew, listener->trial, is_busy);
    if (crew->end.outcome != RUN_FINISHED) {
        trial_free(listener->trial);
        return true;
    }
    if (!stands && !crew_is_cut_short(crew))
        return false;
    if (!stands && listener->trial->late.is_judged && !trial_has_failed(listener->trial))
        result_skip(listener->trial->result, "the run stopped while it listened for late traffic");
    crew_conclude(crew, listener->trial, listener->round);
    return true;
}

void listeners_tend(struct listeners *listeners, bool is_busy)
{
    struct crew *crew = listeners->crew;
    size_t kept = 0;
    for (size_t i = 0; i < listeners->count; i++) {
        if (!tend_listener(crew, &listeners->list[i], is_busy))
            listeners->list[kept++] = listeners->list[i];
        else if (crew->listening-- == crew->max_listening)
            loop_stop(crew->launch.loop);
    }
    listeners->count = kept;
}

void listeners_make_way(struct listeners *listeners)
{
    for (size_t i = 0; i < listeners->count; i++)
        listeners->list[i].trial->late.is_over |= !listeners->list[i].trial->late.is_judged;
    listeners_tend(listeners, false);
    for (size_t i = 0; i < listeners->count; i++)
        trial_release_mocks(listeners->list[i].trial);
}

void listeners_lose_target(struct listeners *listeners)
{
    for (size_t i = 0; i < listeners->count; i++) {
        trial_release_mocks(listeners->list[i].trial);
        listeners->list[i].trial->testbed = NULL;
        listeners->list[i].trial->target = NULL;
    }
}

void listeners_release(struct listeners *listeners)
{
    while (listeners->count > 0)
        trial_free(listeners->list[--listeners->count].trial);
    free(listeners->list);
    listeners->list = NULL;
}
