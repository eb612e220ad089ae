#include "harness/snapshot/text.h"

#include <ctype.h>
#include <limits.h>

#include "harness/traffic/generated.h"
#include "harness/traffic/redact.h"
#include "mocks/fixture/encoded.h"
#include "src/base/timestamp.h"

/* As clue_name_ends_in takes them. A name such as hotel_id is the user's, and is compared. */
#define ID_NAMES                                                                                   \
    " artifactid cachekey callid checkpointid contextid conversationid eventid invocationid "      \
    "itemid messageid requestid responseid runid sessionid spanid taskid threadid traceid "
#define TIME_NAMES " at created time timestamp ts "
#define DURATION_NAMES                                                                             \
    " duration durationms elapsed elapsedms elapsedseconds latency latencyms timems took tookms "

/* The years 2001 to 2096, in seconds since 1970. */
#define EARLIEST_TIME 1e9
#define LATEST_TIME 4e9

static void find_aliases(void *aliases, struct span text, struct edits *found)
{
    while (text.size > 0) {
        struct span before = text;
        const char *mask = generated_skip_alias(&text, aliases);
        if (mask)
            edits_add(found, span_slice(before, 0, before.size - text.size), span_of(mask));
        else
            text = span_from(text, 1);
    }
}

/* Control characters are spelt out, so the file stays plain text. */
static void add_plain(struct buf *out, struct span text, const json_t *aliases)
{
    bool may_start[UCHAR_MAX + 1] = {0}; /* for speed */
    const char *from;
    json_t *to;
    json_object_foreach ((json_t *)aliases, from, to) {
        may_start[(unsigned char)from[0]] = true;
    }
    while (text.size > 0) {
        const char *mask =
            may_start[(unsigned char)text.data[0]] ? generated_skip_alias(&text, aliases) : NULL;
        if (mask) {
            buf_add_text(out, mask);
            continue;
        }
        if (iscntrl((unsigned char)text.data[0]) && text.data[0] != '\t')
            buf_printf(out, "\\x%02x", (unsigned char)text.data[0]);
        else
            buf_add_char(out, text.data[0]);
        text = span_from(text, 1);
    }
}

/* Appends one line, with no end. An address of this run may stand in it encoded. */
static void add_masked(struct buf *out, struct span text, json_t *aliases)
{
    struct edits edits = {0};
    struct buf edited = {0};
    encoded_find(text, find_aliases, aliases, &edits);
    edits_settle(&edits);
    edits_apply(&edits, text, &edited);
    add_plain(out, buf_span(&edited), aliases);
    buf_release(&edited);
    edits_release(&edits);
}

static struct buf *newest(struct snapshots *snapshots)
{
    return &snapshots->items[snapshots->count - 1]->text;
}

struct snapshot *snapshot_begin(struct snapshots *snapshots, char *title)
{
    struct buf masked = {0};
    add_masked(&masked, span_of(title), snapshots->aliases);
    struct snapshot *snapshot = snapshots_add(snapshots, buf_span(&masked));
    buf_release(&masked);
    free(title);
    return snapshot;
}

void snapshot_add_heading(struct snapshots *snapshots, const char *kind, struct span name)
{
    buf_printf(newest(snapshots), "%s%s", kind, name.size ? " " : "");
    add_masked(newest(snapshots), name, snapshots->aliases);
    buf_add_char(newest(snapshots), '\n');
}

void snapshot_add_text(struct snapshots *snapshots, struct span text, int indent)
{
    bool ends_a_line = span_ends_with(text, "\n");
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_printf(newest(snapshots), "%*s", line.size ? indent : 0, "");
        add_masked(newest(snapshots), line, snapshots->aliases);
        buf_add_char(newest(snapshots), '\n');
    }
    if (ends_a_line)
        buf_add_char(newest(snapshots), '\n');
}

static void add_member(struct snapshots *snapshots, const char *key, const json_t *value,
                       int indent)
{
    struct buf *out = newest(snapshots);
    buf_printf(out, "%*s", indent, "");
    add_masked(out, span_of(key), snapshots->aliases);
    if (span_contains(jsonx_span(value), "\n")) {
        buf_add_text(out, ": |\n");
        snapshot_add_text(snapshots, jsonx_span(value), indent + 2);
    } else if (json_object_size(value) || json_array_size(value)) {
        buf_add_text(out, ":\n");
        snapshot_add_members(snapshots, value, indent + 2);
    } else {
        char *scalar = jsonx_dump(value);
        buf_add_text(out, ": ");
        add_masked(out, span_of(scalar), snapshots->aliases);
        buf_add_char(out, '\n');
        free(scalar);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Keys are sorted, since their order means nothing. */
void snapshot_add_members(struct snapshots *snapshots, const json_t *value, int indent)
{
    for (size_t i = 0; i < json_array_size(value); i++)
        add_member(snapshots, "item", json_array_get(value, i), indent);
    const char **keys = mem_alloc((json_object_size(value) + 1) * sizeof *keys);
    size_t count = 0;
    json_t *object = (json_t *)value;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at))
        keys[count++] = json_object_iter_key(at);
    qsort(keys, count, sizeof *keys, compare_keys);
    for (size_t i = 0; i < count; i++)
        add_member(snapshots, keys[i], json_object_get(value, keys[i]), indent);
    free(keys);
}

static char *redact(struct span body)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_request(redactor, "/", &(struct headers){0}, body);
    char *clean = redactor_clean(redactor, body);
    redactor_free(redactor);
    return clean;
}

void snapshot_add_redacted_text(struct snapshots *snapshots, struct span text, int indent)
{
    char *clean = redact(text);
    json_t *valid = jsonx_string(span_of(clean));
    snapshot_add_text(snapshots, jsonx_span(valid), indent);
    json_decref(valid);
    free(clean);
}

json_t *snapshot_parse_redacted(struct span body)
{
    char *clean = redact(body);
    struct error not_json;
    json_t *value = jsonx_parse(span_of(clean), &not_json);
    free(clean);
    return value ? value : json_null();
}

void snapshot_keep_id(const struct snapshots *snapshots, json_t *object, const char *key)
{
    if (snapshots->format == 1)
        json_object_del(object, key);
    else
        made_up_reshape_id(snapshots->made_up, object, key);
}

/* A new value: a number of seconds or milliseconds since 1970 as made_up.h knows times; or NULL. */
static json_t *spell_time(double number)
{
    double seconds = number > LATEST_TIME ? number / 1000 : number;
    if (seconds < EARLIEST_TIME || seconds > LATEST_TIME)
        return NULL;
    return json_string(timestamp_from_ms((int64_t)(seconds * 1000)).text);
}

static void keep_member(const struct snapshots *snapshots, json_t *object, const char *key,
                        json_t *value)
{
    struct span name = span_of(key);
    json_t *time =
        clue_name_ends_in(name, TIME_NAMES) ? spell_time(json_number_value(value)) : NULL;
    if (time)
        json_object_set_new(object, key, time);
    else if (json_is_number(value) && clue_name_ends_in(name, DURATION_NAMES))
        json_object_set_new(object, key, json_string("<duration>"));
    else if (json_is_string(value) && !span_contains(jsonx_span(value), REDACTED) &&
             (span_is(name, "id") || clue_name_ends_in(name, ID_NAMES)))
        made_up_reshape_id(snapshots->made_up, object, key);
    else if (!span_is(name, "arguments") && !span_is(name, "data")) /* those are the user's own */
        snapshot_keep_named(snapshots, value);
}

void snapshot_keep_named(const struct snapshots *snapshots, json_t *value)
{
    if (!snapshots->goes_by_names)
        return;
    for (size_t i = 0; i < json_array_size(value); i++)
        snapshot_keep_named(snapshots, json_array_get(value, i));
    const char *key;
    json_t *member;
    json_object_foreach (value, key, member) {
        keep_member(snapshots, value, key, member);
    }
}
