#include "harness/run/schedule.h"

#include "harness/target/setup.h"
#include "src/base/crypto.h"

struct schedule_group {
    const struct scenario **scenarios;
    size_t count, taken;
    size_t workers;
    bool is_filler;
};

static void group_free(struct schedule_group *group)
{
    if (group)
        free(group->scenarios);
    free(group);
}

void schedule_release(struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->count; i++)
        group_free(schedule->groups[i]);
    group_free(schedule->early);
    free(schedule->groups);
    json_decref(schedule->index);
    *schedule = (struct schedule){0};
}

static struct sha256 hash_setup(const struct scenario *scenario)
{
    json_t *setup = setup_from_scenario(scenario->root, NULL, NULL);
    char *text = jsonx_dump(setup);
    struct sha256 hash = crypto_sha256(span_of(text));
    free(text);
    json_decref(setup);
    return hash;
}

static struct schedule_group *group_for(struct schedule *schedule, const struct scenario *scenario,
                                        bool is_filler)
{
    struct sha256 hash = hash_setup(scenario);
    if (is_filler)
        hash.hex[0] = '+';
    const json_t *place = json_object_get(schedule->index, hash.hex);
    if (place)
        return schedule->groups[json_integer_value(place)];

    if (!schedule->index)
        schedule->index = json_object();
    json_object_set_new(schedule->index, hash.hex, json_integer((json_int_t)schedule->count));
    schedule->groups = mem_grow(schedule->groups, schedule->count, sizeof *schedule->groups);
    struct schedule_group *group = mem_alloc(sizeof *group);
    group->is_filler = is_filler;
    return schedule->groups[schedule->count++] = group;
}

static void group_add(struct schedule_group *group, const struct scenario *scenario)
{
    group->scenarios = mem_grow(group->scenarios, group->count, sizeof *group->scenarios);
    group->scenarios[group->count++] = scenario;
}

void schedule_add(struct schedule *schedule, const struct scenario *scenario)
{
    group_add(group_for(schedule, scenario, false), scenario);
}

void schedule_add_filler(struct schedule *schedule, const struct scenario *scenario)
{
    group_add(group_for(schedule, scenario, true), scenario);
}

void schedule_add_early(struct schedule *schedule, const struct scenario *scenario)
{
    if (!schedule->early)
        schedule->early = mem_alloc(sizeof *schedule->early);
    group_add(schedule->early, scenario);
}

static struct schedule_group *neediest_group(const struct schedule *schedule, bool is_filler)
{
    struct schedule_group *best = NULL;
    double best_share = 0;
    for (size_t i = 0; i < schedule->count; i++) {
        struct schedule_group *group = schedule->groups[i];
        double share = (double)(group->count - group->taken) / (double)(group->workers + 1);
        if (group->is_filler == is_filler && share > best_share) {
            best = group;
            best_share = share;
        }
    }
    return best;
}

const struct scenario *schedule_next(struct schedule *schedule, struct schedule_group **group)
{
    struct schedule_group *early = schedule->early;
    if (early && early->taken < early->count)
        return early->scenarios[early->taken++];
    if (!*group || (*group)->taken == (*group)->count) {
        *group = neediest_group(schedule, false);
        if (!*group)
            *group = neediest_group(schedule, true);
        if (!*group)
            return NULL;
        (*group)->workers++;
    }
    return (*group)->scenarios[(*group)->taken++];
}
