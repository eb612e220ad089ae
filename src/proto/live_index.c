#include "src/proto/live_index.h"

#include <string.h>

#include "src/base/timestamp.h"
#include "src/base/utf8.h"

#define MAX_TIME_MS INT64_C(253402300799999) /* the end of the year 9999 */
#define DAYS_IN_WEEK 7

static bool is_absent(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    return !value || json_is_null(value);
}

static bool has_text(const json_t *object, const char *path, size_t min, size_t max)
{
    struct span text = jsonx_span(jsonx_get(object, path));
    return text.data && strlen(text.data) == text.size && text.size >= min &&
           utf8_length(text) <= max;
}

static bool has_number(const json_t *object, const char *path, int64_t max)
{
    int64_t number = jsonx_integer(object, path, -1);
    return number >= 0 && number <= max;
}

static json_t *parse(struct span text, struct error *error)
{
    struct error cause;
    json_t *index = jsonx_parse(text, &cause);
    if (!index)
        error_set(error, "the index is not JSON, at line %d, column %d", cause.line, cause.column);
    return index;
}

static bool is_skill_name(const char *name)
{
    size_t size = strlen(name);
    return strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == size && name[0] != '-' &&
           name[size - 1] != '-' && !strstr(name, "--");
}

static bool is_capability(const char *text)
{
    struct span rest = span_of(text);
    if (span_skip(&rest, "skill:"))
        return rest.size > 0;
    struct span plugin;
    return span_skip(&rest, "plugin:") && span_split(&rest, ':', &plugin) && plugin.size > 0 &&
           rest.size > 0;
}

static bool is_skill(const json_t *entry)
{
    static const char *const optional[] = {"title", "marketplaceName", "pluginName", "capability"};
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (!is_absent(entry, optional[i]) && !has_text(entry, optional[i], 0, LIVE_INDEX_MAX_TEXT))
            return false;
    }
    return has_text(entry, "name", 1, LIVE_INDEX_MAX_WORD) &&
           is_skill_name(jsonx_text(entry, "name")) && jsonx_is(entry, "type", "skill-md") &&
           has_text(entry, "description", 0, LIVE_INDEX_MAX_TEXT) &&
           has_text(entry, "url", 1, LIVE_INDEX_MAX_TEXT) &&
           span_starts_with(span_of(jsonx_text(entry, "url")), "skill://") &&
           (is_absent(entry, "capability") || is_capability(jsonx_text(entry, "capability")));
}

static json_t *keep_skills(const json_t *entries)
{
    json_t *kept = json_array();
    json_t *names = json_object();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (!is_skill(entry) || json_object_get(names, jsonx_text(entry, "name")))
            continue;
        json_object_set_new(names, jsonx_text(entry, "name"), json_true());
        json_array_append(kept, entry);
    }
    json_decref(names);
    size_t omitted = json_array_size(entries) - json_array_size(kept);
    return json_pack("{sI so}", "omitted", (json_int_t)omitted, "skills", kept);
}

json_t *live_index_read_skills(struct span text, struct error *error)
{
    json_t *sent = parse(text, error);
    if (!sent)
        return NULL;
    json_t *index = NULL;
    if (!jsonx_is(sent, "$schema", LIVE_INDEX_SCHEMA))
        error_set(error, "the index's `$schema` is not " LIVE_INDEX_SCHEMA);
    else if (!json_is_array(json_object_get(sent, "skills")))
        error_set(error, "the index's `skills` is not an array");
    else
        index = keep_skills(json_object_get(sent, "skills"));
    json_decref(sent);
    return index;
}

static bool add_time_of_day(struct buf *out, const json_t *schedule)
{
    if (!has_number(schedule, "hour", 23) || !has_number(schedule, "minute", 59))
        return false;
    buf_printf(out, " at %02d:%02d %s", (int)jsonx_integer(schedule, "hour", 0),
               (int)jsonx_integer(schedule, "minute", 0), jsonx_text(schedule, "timezone"));
    return true;
}

static bool add_days(struct buf *out, const json_t *days)
{
    for (size_t i = 0; i < json_array_size(days); i++) {
        const json_t *day = json_array_get(days, i);
        if (!json_is_integer(day) || json_integer_value(day) < 0 ||
            json_integer_value(day) >= DAYS_IN_WEEK)
            return false;
        buf_printf(out, "%s%d", i ? "," : "", (int)json_integer_value(day));
    }
    return json_array_size(days) > 0 && json_array_size(days) <= DAYS_IN_WEEK;
}

bool live_index_add_schedule(struct buf *out, const json_t *schedule)
{
    if (!has_text(schedule, "kind", 1, LIVE_INDEX_MAX_WORD))
        return false;
    bool has_zone = has_text(schedule, "timezone", 1, LIVE_INDEX_MAX_ID);
    buf_add_text(out, jsonx_text(schedule, "kind"));
    if (jsonx_is(schedule, "kind", "daily"))
        return has_zone && add_time_of_day(out, schedule);
    if (jsonx_is(schedule, "kind", "once")) {
        if (!has_zone || !has_number(schedule, "at", MAX_TIME_MS))
            return false;
        buf_printf(out, " at %s (%s)", timestamp_from_ms(jsonx_integer(schedule, "at", 0)).text,
                   jsonx_text(schedule, "timezone"));
    } else if (jsonx_is(schedule, "kind", "weekly")) {
        buf_add_text(out, " on days ");
        if (!has_zone || !add_days(out, json_object_get(schedule, "daysOfWeek")) ||
            !add_time_of_day(out, schedule))
            return false;
        buf_add_text(out, " (0=Sunday)");
    }
    return true;
}

static bool is_automation(const json_t *entry)
{
    struct buf words = {0};
    bool scheduled = live_index_add_schedule(&words, json_object_get(entry, "schedule"));
    buf_release(&words);
    return scheduled && has_text(entry, "id", 1, LIVE_INDEX_MAX_ID) &&
           has_text(entry, "name", 0, LIVE_INDEX_MAX_TEXT) &&
           has_text(entry, "state", 0, LIVE_INDEX_MAX_WORD) &&
           (is_absent(entry, "nextDueAt") || has_number(entry, "nextDueAt", MAX_TIME_MS)) &&
           (is_absent(entry, "latestRun") ||
            (has_text(entry, "latestRun.status", 0, LIVE_INDEX_MAX_WORD) &&
             has_text(entry, "latestRun.trigger", 0, LIVE_INDEX_MAX_WORD)));
}

static json_t *keep_automations(const json_t *sent)
{
    const json_t *entries = json_object_get(sent, "automations");
    json_t *kept = json_array();
    for (size_t i = 0; i < json_array_size(entries); i++) {
        json_t *entry = json_array_get(entries, i);
        if (json_array_size(kept) < LIVE_INDEX_MAX_AUTOMATIONS && is_automation(entry))
            json_array_append(kept, entry);
    }
    /* Where the server's counts disagree, the larger is believed, so that none seems missing. */
    json_int_t counted = (json_int_t)json_array_size(entries) + jsonx_integer(sent, "omitted", 0);
    json_int_t total = jsonx_integer(sent, "total", 0);
    total = total > counted ? total : counted;
    json_int_t omitted = total - (json_int_t)json_array_size(kept);
    return json_pack("{sI sI sI so}", "fetchedAt", (json_int_t)jsonx_integer(sent, "fetchedAt", 0),
                     "total", total, "omitted", omitted, "automations", kept);
}

json_t *live_index_read_automations(struct span text, struct error *error)
{
    json_t *sent = parse(text, error);
    if (!sent)
        return NULL;
    json_t *index = NULL;
    if (!has_number(sent, "fetchedAt", MAX_TIME_MS))
        error_set(error, "the index's `fetchedAt` is not a time in milliseconds since 1970");
    else if (!has_number(sent, "total", INT32_MAX) || !has_number(sent, "omitted", INT32_MAX))
        error_set(error, "the index's `total` and `omitted` are not both counts");
    else if (!json_is_array(json_object_get(sent, "automations")))
        error_set(error, "the index's `automations` is not an array");
    else
        index = keep_automations(sent);
    json_decref(sent);
    return index;
}
