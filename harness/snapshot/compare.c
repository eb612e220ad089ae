#include "harness/snapshot/compare.h"

#include "harness/traffic/diff.h"

#define TOOL_HEADING "tool "

static const char *const kind_names[] = {
    [SNAPSHOT_LLM_REQUEST] = "LLM request",
    [SNAPSHOT_MESSAGE] = "message",
    [SNAPSHOT_OTHER_REQUEST] = "request",
    [SNAPSHOT_FRAMES] = "frames",
};

/* Pairing */

/* LLM requests are numbered by arrival, which parallel delegations do not repeat. */
static bool is_same_sort(const struct snapshot *recorded, const struct snapshot *actual)
{
    return actual->kind == SNAPSHOT_LLM_REQUEST ? recorded->kind == SNAPSHOT_LLM_REQUEST
                                                : strcmp(recorded->title, actual->title) == 0;
}

static bool is_loosely_paired(const struct snapshot *snapshot)
{
    return snapshot->partner && !snapshot->is_exact && snapshot->kind != SNAPSHOT_LLM_REQUEST;
}

static void part(struct snapshot *snapshot)
{
    if (snapshot->partner)
        snapshot->partner->partner = NULL;
    snapshot->partner = NULL;
}

static struct snapshot *join(struct snapshot *recorded, struct snapshot *actual, bool is_exact)
{
    part(recorded);
    recorded->partner = actual;
    actual->partner = recorded;
    recorded->is_exact = actual->is_exact = is_exact;
    return recorded;
}

/* The free snapshot of `recorded` that is nearest to `actual`, if it is nearer than *least. */
static struct snapshot *find_nearer(const struct snapshots *recorded, const struct snapshot *actual,
                                    struct made_up *made_up, size_t *least)
{
    struct snapshot *nearest = NULL;
    for (size_t i = 0; i < recorded->count; i++) {
        struct snapshot *snapshot = recorded->items[i];
        if (snapshot->partner || !is_same_sort(snapshot, actual))
            continue;
        size_t distance = diff_distance(buf_span(&snapshot->text), buf_span(&actual->text),
                                        made_up_agrees, made_up);
        if (distance < *least) {
            *least = distance;
            nearest = snapshot;
        }
    }
    return nearest;
}

struct snapshot *compare_pair(struct snapshots *recorded, struct snapshot *actual,
                              struct made_up *made_up)
{
    for (size_t i = 0; i < recorded->count; i++) {
        struct snapshot *snapshot = recorded->items[i];
        if ((!snapshot->partner || is_loosely_paired(snapshot)) && is_same_sort(snapshot, actual) &&
            made_up_bind(made_up, buf_span(&snapshot->text), buf_span(&actual->text)))
            return join(snapshot, actual, true);
    }
    size_t least = SIZE_MAX;
    struct snapshot *nearest = find_nearer(recorded, actual, made_up, &least);
    return nearest ? join(nearest, actual, false) : NULL;
}

struct suitor {
    struct snapshot *snapshot;
    size_t distance, place;
};

static int compare_suitors(const void *left, const void *right)
{
    const struct suitor *a = left, *b = right;
    if (a->distance != b->distance)
        return a->distance < b->distance ? -1 : 1;
    return (a->place > b->place) - (a->place < b->place);
}

/* Those that are nearest choose first, so that a new message does not take a changed one's place.
 */
static void pair_again(struct snapshots *recorded, struct snapshots *actual)
{
    struct suitor *suitors = mem_alloc((actual->count + 1) * sizeof *suitors);
    size_t count = 0;
    for (size_t i = 0; i < actual->count; i++) {
        struct snapshot *snapshot = actual->items[i];
        if (is_loosely_paired(snapshot))
            part(snapshot);
        if (!snapshot->partner && snapshot->kind != SNAPSHOT_LLM_REQUEST)
            suitors[count++] = (struct suitor){snapshot, SIZE_MAX, i};
    }
    for (size_t i = 0; i < count; i++)
        find_nearer(recorded, suitors[i].snapshot, actual->made_up, &suitors[i].distance);
    qsort(suitors, count, sizeof *suitors, compare_suitors);
    for (size_t i = 0; i < count; i++)
        compare_pair(recorded, suitors[i].snapshot, actual->made_up);
    free(suitors);
}

/* The order of tools */

/* Each heading, with the lines below it. */
static struct pieces split_sections(struct span text)
{
    struct pieces sections = {0};
    for (struct span rest = text, line; span_split(&rest, '\n', &line);) {
        if (!sections.count || (line.size && line.data[0] != ' '))
            pieces_add(&sections, line);
        struct span *last = &sections.items[sections.count - 1];
        last->size = text.size - rest.size - (size_t)(last->data - text.data);
    }
    return sections;
}

/* Empty for a section that is no tool. */
static struct span tool_name(struct span section)
{
    struct span name = {0};
    if (span_skip(&section, TOOL_HEADING))
        span_split(&section, '\n', &name);
    return name;
}

/* A new object: each tool's name to its section's index. */
static json_t *index_tools(const struct pieces *sections)
{
    json_t *indexes = json_object();
    for (size_t i = 0; i < sections->count; i++) {
        struct span name = tool_name(sections->items[i]);
        if (name.size)
            json_object_setn_new(indexes, name.data, name.size, json_integer((json_int_t)i));
    }
    return indexes;
}

/* Appends `snapshot`, with the tools that `model` has too in that one's order. Lists both orders.
 */
static void order_tools(struct span snapshot, struct span model, struct buf *out,
                        struct buf *old_order, struct buf *new_order)
{
    struct pieces sections = split_sections(snapshot), wanted = split_sections(model);
    json_t *own = index_tools(&sections), *others = index_tools(&wanted);
    void *next = json_object_iter(others);
    for (size_t i = 0; i < sections.count; i++) {
        struct span section = sections.items[i], name = tool_name(section);
        if (name.size && json_object_getn(others, name.data, name.size) &&
            json_integer_value(json_object_getn(own, name.data, name.size)) == (json_int_t)i) {
            const json_t *index;
            do {
                index = json_object_get(own, json_object_iter_key(next));
                next = json_object_iter_next(others, next);
            } while (!index);
            section = sections.items[json_integer_value(index)];
            buf_printf(old_order, "%s%.*s", old_order->size ? ", " : "tools: ", SPAN_ARGS(name));
            buf_printf(new_order, "%s%.*s",
                       new_order->size ? ", " : "tools: ", SPAN_ARGS(tool_name(section)));
        }
        buf_add(out, section);
    }
    json_decref(own);
    json_decref(others);
    free(sections.items);
    free(wanted.items);
}

/* Masking. Ids are bound in all snapshots before any is numbered, or one change would spread. */

/* A recorded snapshot with its tools in today's order, and its partner, line by line. */
struct alignment {
    struct buf ordered, old_order, new_order;
    struct pieces before, after;
    struct hunks hunks;
};

static void align(struct alignment *alignment, const struct snapshot *actual,
                  struct made_up *made_up)
{
    order_tools(buf_span(&actual->partner->text), buf_span(&actual->text), &alignment->ordered,
                &alignment->old_order, &alignment->new_order);
    alignment->before = pieces_of_lines(buf_span(&alignment->ordered));
    alignment->after = pieces_of_lines(buf_span(&actual->text));
    alignment->hunks = diff_compare(&alignment->before, &alignment->after, made_up_agrees, made_up);
    size_t x = 0, y = 0;
    for (size_t i = 0; i < alignment->hunks.count; i++) {
        const struct hunk *hunk = &alignment->hunks.items[i];
        while (x < hunk->before)
            made_up_bind(made_up, alignment->before.items[x++], alignment->after.items[y++]);
        x = hunk->before_end;
        y = hunk->after_end;
    }
}

static void bind_changed_lines(const struct alignment *alignment, struct made_up *made_up)
{
    for (size_t i = 0; i < alignment->hunks.count; i++) {
        const struct hunk *hunk = &alignment->hunks.items[i];
        made_up_bind_in_order(made_up,
                              pieces_between(&alignment->before, hunk->before, hunk->before_end),
                              pieces_between(&alignment->after, hunk->after, hunk->after_end));
    }
}

/* A line that agrees with its recorded one is written as that is. */
static void mask_lines(const struct alignment *alignment, struct made_up *made_up, struct buf *out)
{
    size_t x = 0, y = 0;
    for (size_t i = 0; i < alignment->hunks.count; i++) {
        const struct hunk *hunk = &alignment->hunks.items[i];
        for (; y < hunk->after_end; y++) {
            struct span line = alignment->after.items[y];
            if (y < hunk->after && made_up_bind(made_up, alignment->before.items[x++], line))
                buf_add(out, alignment->before.items[x - 1]);
            else
                made_up_mask(made_up, line, out);
            buf_add_char(out, '\n');
        }
        x = hunk->before_end;
    }
}

static void alignment_release(struct alignment *alignment)
{
    buf_release(&alignment->ordered);
    buf_release(&alignment->old_order);
    buf_release(&alignment->new_order);
    free(alignment->before.items);
    free(alignment->after.items);
    free(alignment->hunks.items);
}

/* Changes */

static void compare_partners(struct comparison *comparison, struct snapshot *actual,
                             const struct alignment *alignment, struct made_up *made_up)
{
    struct snapshot *recorded = actual->partner;
    struct buf masked = {0}, patched = {0}, unused = {0};
    comparison->recorded = recorded;
    comparison->actual = actual;
    mask_lines(alignment, made_up, &masked);
    struct span old_order = buf_span(&alignment->old_order);
    struct span new_order = buf_span(&alignment->new_order);
    bool keeps_order = !span_equal(old_order, new_order) &&
                       !changes_offer(&comparison->reader, "order of tools", old_order, new_order);
    changes_read(&comparison->reader, kind_names[actual->kind], buf_span(&alignment->ordered),
                 buf_span(&masked), &patched);
    buf_release(&masked);
    if (keeps_order) {
        order_tools(buf_span(&patched), buf_span(&recorded->text), &masked, &unused, &unused);
        buf_release(&patched);
    }
    buf_release(&recorded->text);
    recorded->text = keeps_order ? masked : patched;
    buf_release(&unused);
}

/* Whether the change is accepted that a snapshot with no partner has come, or has gone. */
static bool offer_whole(struct comparison *comparison, const struct snapshot *recorded,
                        const struct snapshot *actual)
{
    comparison->recorded = recorded;
    comparison->actual = actual;
    return changes_offer(&comparison->reader, NULL,
                         recorded ? buf_span(&recorded->text) : span_of(""),
                         actual ? buf_span(&actual->text) : span_of(""));
}

static void copy_snapshot(struct snapshots *to, const struct snapshot *snapshot)
{
    struct snapshot *copy = snapshots_add(to, span_of(snapshot->title));
    buf_add(&copy->text, buf_span(&snapshot->text));
    json_object_update(copy->overlaps, snapshot->overlaps);
}

/* Whether a gateway fetches a card, say, depends on what it has cached. */
static bool may_be_new(const struct snapshots *recorded, const struct snapshot *actual)
{
    for (size_t i = 0; i < recorded->count; i++)
        if (is_same_sort(recorded->items[i], actual))
            return false;
    return actual->kind == SNAPSHOT_OTHER_REQUEST;
}

static void compare_kind(struct comparison *comparison, struct snapshots *recorded,
                         struct snapshots *actual, const struct alignment *alignments,
                         bool of_frames)
{
    for (size_t i = 0; i < actual->count; i++) {
        struct snapshot *snapshot = actual->items[i];
        if ((snapshot->kind == SNAPSHOT_FRAMES) != of_frames ||
            (snapshot->partner && snapshot->is_exact))
            continue;
        if (snapshot->partner) {
            compare_partners(comparison, snapshot, &alignments[i], actual->made_up);
        } else if (!may_be_new(recorded, snapshot)) {
            snapshot_mask(snapshot, actual->made_up);
            snapshot->is_dropped = !offer_whole(comparison, NULL, snapshot);
        } else {
            snapshot->is_dropped = true;
        }
    }
    for (size_t i = 0; comparison->is_whole && i < recorded->count; i++) {
        struct snapshot *snapshot = recorded->items[i];
        if ((snapshot->kind == SNAPSHOT_FRAMES) == of_frames && !snapshot->partner &&
            snapshot->kind != SNAPSHOT_OTHER_REQUEST)
            snapshot->is_dropped = offer_whole(comparison, snapshot, NULL);
    }
}

void compare_snapshots(struct comparison *comparison, struct snapshots *recorded,
                       struct snapshots *actual)
{
    pair_again(recorded, actual);
    size_t count = actual->count;
    struct alignment *alignments = mem_alloc((count + 1) * sizeof *alignments);
    for (size_t i = 0; i < count; i++)
        if (actual->items[i]->partner && !actual->items[i]->is_exact)
            align(&alignments[i], actual->items[i], actual->made_up);
    for (size_t i = 0; i < count; i++)
        bind_changed_lines(&alignments[i], actual->made_up);
    compare_kind(comparison, recorded, actual, alignments, false);
    compare_kind(comparison, recorded, actual, alignments, true);
    for (size_t i = 0; i < count; i++) {
        alignment_release(&alignments[i]);
        if (!actual->items[i]->partner && !actual->items[i]->is_dropped)
            copy_snapshot(recorded, actual->items[i]);
    }
    free(alignments);
}
