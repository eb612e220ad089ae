#include "harness/run/overlap.h"

#include "harness/run/step.h"

struct overlaps {
    struct step *step;
    struct snapshots *recorded;
    struct timer *timer;
    json_t *awaited;  /* its keys are the overlaps for which a reply is held */
    json_t *given_up; /* an overlap, to how many of its calls were missing then */
};

static json_int_t count_missing(const struct overlaps *overlaps, const char *name)
{
    json_int_t missing = 0;
    for (size_t i = 0; i < overlaps->recorded->count; i++) {
        const struct snapshot *snapshot = overlaps->recorded->items[i];
        missing += !snapshot->partner && json_object_get(snapshot->overlaps, name);
    }
    return missing;
}

/* The wait was the replay's doing, so the step has its whole time again. */
static void give_up(void *arg)
{
    struct overlaps *overlaps = arg;
    struct step *step = overlaps->step;
    const char *name;
    json_t *unused;
    json_object_foreach (overlaps->awaited, name, unused) {
        json_object_set_new(overlaps->given_up, name, json_integer(count_missing(overlaps, name)));
    }
    if (json_object_size(overlaps->awaited) > 0 && step->stage == STEP_CALLING)
        timer_start(step->timer, target_scale_ms(step->trial->launch, STEP_TIMEOUT_MS));
    json_object_clear(overlaps->awaited);
    trial_wake(step->trial);
}

struct overlaps *overlaps_new(struct step *step, struct snapshots *recorded)
{
    struct overlaps *overlaps = mem_alloc(sizeof *overlaps);
    *overlaps =
        (struct overlaps){step, recorded, timer_new(step->trial->launch->loop, give_up, overlaps),
                          json_object(), json_object()};
    return overlaps;
}

void overlaps_free(struct overlaps *overlaps)
{
    if (!overlaps)
        return;
    timer_free(overlaps->timer);
    json_decref(overlaps->awaited);
    json_decref(overlaps->given_up);
    free(overlaps);
}

void overlaps_note_call(struct overlaps *overlaps)
{
    timer_start(overlaps->timer, target_scale_ms(overlaps->step->trial->launch, OVERLAP_WAIT_MS));
}

bool overlaps_let_end(struct overlaps *overlaps, const struct snapshot *recorded)
{
    bool may_end = true;
    const char *name;
    json_t *unused;
    json_object_foreach (recorded->overlaps, name, unused) {
        if (json_object_get(overlaps->given_up, name) || !count_missing(overlaps, name)) {
            json_object_del(overlaps->awaited, name);
            continue;
        }
        may_end = false;
        if (!json_object_get(overlaps->awaited, name))
            overlaps_note_call(overlaps);
        json_object_set_new(overlaps->awaited, name, json_true());
    }
    return may_end;
}

static void offer_lost(struct overlaps *overlaps, struct comparison *comparison, const char *name)
{
    struct buf calls = {0};
    for (size_t i = overlaps->recorded->count; i-- > 0;) {
        const struct snapshot *snapshot = overlaps->recorded->items[i];
        if (snapshot->partner && json_object_get(snapshot->overlaps, name)) {
            comparison->recorded = snapshot;
            comparison->actual = snapshot->partner;
        }
    }
    for (size_t i = 0; i < overlaps->recorded->count; i++)
        if (json_object_get(overlaps->recorded->items[i]->overlaps, name))
            buf_printf(&calls, "%s%s",
                       calls.size ? ", " : "open together: ", overlaps->recorded->items[i]->title);
    bool is_accepted = changes_offer(&comparison->reader, "overlap", buf_span(&calls),
                                     span_of("one waits until another has ended"));
    for (size_t i = 0; is_accepted && i < overlaps->recorded->count; i++)
        json_object_del(overlaps->recorded->items[i]->overlaps, name);
    buf_release(&calls);
}

/* A call that never came is a change of its own. */
void overlaps_compare(struct overlaps *overlaps, struct comparison *comparison)
{
    const char *name;
    json_t *missing;
    json_object_foreach (overlaps->given_up, name, missing) {
        if (count_missing(overlaps, name) < json_integer_value(missing))
            offer_lost(overlaps, comparison, name);
    }
}
