/* The set of snapshots, and its file. */
#include "src/base/file.h"
#include "harness/snapshot/snapshot.h"
#include "src/base/text_file.h"

#define FORMAT_MARK "format "
#define TITLE_MARK "=== "
#define OVERLAP_MARK "overlap "

static enum snapshot_kind kind_of(struct span title)
{
    if (span_starts_with(title, SNAPSHOT_LLM_TITLE))
        return SNAPSHOT_LLM_REQUEST;
    if (span_starts_with(title, SNAPSHOT_MESSAGE_TITLE) ||
        span_starts_with(title, SNAPSHOT_CALL_TITLE))
        return SNAPSHOT_MESSAGE;
    return span_starts_with(title, SNAPSHOT_OTHER_TITLE) ? SNAPSHOT_OTHER_REQUEST : SNAPSHOT_FRAMES;
}

struct snapshot *snapshots_add(struct snapshots *snapshots, struct span title)
{
    struct snapshot *snapshot = mem_alloc(sizeof *snapshot);
    *snapshot = (struct snapshot){kind_of(title), span_copy(title), .overlaps = json_object()};
    snapshots->items = mem_grow(snapshots->items, snapshots->count, sizeof(struct snapshot *));
    snapshots->items[snapshots->count++] = snapshot;
    return snapshot;
}

void snapshot_free(struct snapshot *snapshot)
{
    free(snapshot->title);
    buf_release(&snapshot->text);
    json_decref(snapshot->overlaps);
    free(snapshot);
}

void snapshots_release(struct snapshots *snapshots)
{
    for (size_t i = 0; i < snapshots->count; i++)
        snapshot_free(snapshots->items[i]);
    free(snapshots->items);
    json_decref(snapshots->aliases);
    *snapshots = (struct snapshots){0};
}

void snapshot_mask(struct snapshot *snapshot, struct made_up *made_up)
{
    struct buf masked = {0};
    made_up_mask(made_up, buf_span(&snapshot->text), &masked);
    buf_release(&snapshot->text);
    snapshot->text = masked;
}

void snapshots_mask(struct snapshots *snapshots)
{
    for (size_t i = 0; i < snapshots->count; i++)
        snapshot_mask(snapshots->items[i], snapshots->made_up);
}

/* Takes two places in the set's list. Snapshots of one title keep their order. */
static int compare_places(const void *left, const void *right)
{
    struct snapshot *const *a = *(struct snapshot *const *const *)left;
    struct snapshot *const *b = *(struct snapshot *const *const *)right;
    int order = strverscmp((*a)->title, (*b)->title);
    return order ? order : (a > b) - (a < b);
}

void snapshots_write(const struct snapshots *snapshots, struct buf *out)
{
    struct snapshot ***places = mem_alloc((snapshots->count + 1) * sizeof *places);
    for (size_t i = 0; i < snapshots->count; i++)
        places[i] = &snapshots->items[i];
    qsort(places, snapshots->count, sizeof *places, compare_places);
    if (snapshots->format > 1)
        buf_printf(out, FORMAT_MARK "%d\n", snapshots->format);
    for (size_t i = 0; i < snapshots->count; i++) {
        const struct snapshot *snapshot = *places[i];
        if (snapshot->is_dropped)
            continue;
        buf_printf(out, TITLE_MARK "%s\n", snapshot->title);
        const char *name;
        json_t *unused;
        json_object_foreach (snapshot->overlaps, name, unused) {
            buf_printf(out, OVERLAP_MARK "%s\n", name);
        }
        buf_add(out, buf_span(&snapshot->text));
    }
    free(places);
}

static bool read_format(struct snapshots *snapshots, struct span *text, struct error *error)
{
    int64_t format = 1;
    struct span number = {0};
    if (span_skip(text, FORMAT_MARK) &&
        (!span_split(text, '\n', &number) || !span_to_integer(number, &format) || format < 1))
        return error_set(error, "its format must be a whole number from 1");
    if (format > SNAPSHOTS_FORMAT)
        return error_set(error, "format %lld needs a newer assay; this one reads format %d",
                         (long long)format, SNAPSHOTS_FORMAT);
    snapshots->format = (int)format;
    return span_starts_with(*text, TITLE_MARK) ||
           error_set(error, "its views must start with \"" TITLE_MARK "\" and a title");
}

bool snapshots_load(struct snapshots *snapshots, const char *folder, struct error *error)
{
    struct buf text = {0};
    char *path = file_join(folder, SNAPSHOTS_FILE);
    bool ok = text_file_read(path, SNAPSHOTS_MAX_BYTES, &text, error);
    struct span rest = buf_span(&text);
    ok = ok && (read_format(snapshots, &rest, error) || error_prefix(error, "%s", path));
    for (struct span line; ok && span_split(&rest, '\n', &line);) {
        if (span_skip(&line, TITLE_MARK))
            snapshots_add(snapshots, line);
        else if (span_skip(&line, OVERLAP_MARK))
            json_object_setn_new(snapshots->items[snapshots->count - 1]->overlaps, line.data,
                                 line.size, json_true());
        else
            buf_printf(&snapshots->items[snapshots->count - 1]->text, "%.*s\n", SPAN_ARGS(line));
    }
    free(path);
    buf_release(&text);
    return ok;
}
