#include "harness/run/judge/blame.h"

#include <string.h>

#include "harness/run/judge/received.h"

#define NONE SIZE_MAX

void blame_event(struct step *step, size_t index)
{
    if (index < step->call.stream.count)
        evidence_blame_holder(&step->trial->evidence, step->call.stream.events[index].data);
}

void blame_last_event(struct step *step, const char *name)
{
    size_t index = step->call.stream.count;
    while (index > 0 && strcmp(step->call.stream.events[index - 1].name, name) != 0)
        index--;
    blame_event(step, index > 0 ? index - 1 : NONE);
}

static void blame_frame(struct step *step, const char *name, size_t item)
{
    for (size_t i = 0; i < step->call.stream.count; i++)
        if (strcmp(step->call.stream.events[i].name, name) == 0 && item-- == 0)
            blame_event(step, i);
}

/* The item of a list, or the unit of a count, with which it stopped fitting as it grew. */
static size_t find_surplus(const struct yamlx *matcher, const json_t *value)
{
    bool is_list = json_is_array(value), did_fit = false;
    size_t count = is_list ? json_array_size(value) : (size_t)json_integer_value(value);
    json_t *part = is_list ? json_array() : json_integer(0);
    size_t size = 0;
    for (; size <= count && size <= BLAME_MAX_ITEMS; size++) {
        bool fits = match(matcher, part, NULL);
        if (did_fit && !fits)
            break;
        did_fit = fits;
        if (is_list)
            json_array_append(part, json_array_get(value, size));
        else
            json_integer_set(part, (json_int_t)size + 1);
    }
    json_decref(part);
    return size <= count && size <= BLAME_MAX_ITEMS ? size - 1 : NONE;
}

void blame_misfit(struct step *step, const char *subject, const struct yamlx *matcher,
                  const json_t *value, const char *path)
{
    static const struct {
        const char *prefix;
        enum journal_kind kind;
    } traffic[] = {{"received.", JOURNAL_MESSAGE},
                   {"polls.", JOURNAL_POLL},
                   {"cancels.", JOURNAL_CANCEL},
                   {"requests.", RECEIVED_ANY_KIND}};
    struct span name = span_of(subject);
    if (span_is(name, "answer") && step->trial->launch->front->answer_event)
        blame_last_event(step, step->trial->launch->front->answer_event);
    if (span_is(name, "status") || !(json_is_array(value) || json_is_integer(value)))
        return;
    size_t item = path[0] == '[' ? strtoul(path + 1, NULL, 10) : find_surplus(matcher, value);
    if (item == NONE)
        return;
    if (span_is(name, "sequence"))
        blame_event(step, item);
    else if (span_skip(&name, "frames."))
        blame_frame(step, name.data, item);
    for (size_t i = 0; i < COUNT_OF(traffic); i++) {
        name = span_of(subject);
        if (span_skip(&name, traffic[i].prefix))
            evidence_blame(&step->trial->evidence,
                           received_entry(step, name.data, traffic[i].kind, item));
    }
}
