#include "src/sources/listing.h"

#include <ctype.h>
#include <string.h>

#include "src/base/utf8.h"
#include "src/sources/markup.h"

#define MAX_QUOTED_NAME_BYTES 200 /* of an unknown name */

/* The next source of the library that the shelf shows, in the order of lookup. */
static const struct source *next_found(const struct shelf *shelf, size_t *cursor)
{
    for (;;) {
        const struct source *source = library_at(shelf->library, (*cursor)++);
        if (!source || shelf_shows(shelf, source))
            return source;
    }
}

static void add_entry(struct buf *out, const struct source *source)
{
    buf_add_text(out, "  <source>\n    <name>");
    markup_add_summary(out, span_of(source->name), SIZE_MAX);
    buf_printf(out, "</name>\n    <kind>%s</kind>\n    <description>",
               source_kind_name(source->kind));
    markup_add_summary(out, span_of(source->description), LISTING_MAX_PROMPT_DESCRIPTION);
    buf_add_text(out, "</description>\n  </source>\n");
}

void listing_add_prompt(const struct shelf *shelf, struct buf *out)
{
    size_t count = 0;
    const struct source *source;
    for (size_t cursor = 0; (source = next_found(shelf, &cursor));) {
        if (source->kind == SOURCE_PLAYBOOK)
            continue; /* <available_recipes> has these */
        if (!count)
            buf_add_text(out, "<available_sources>\n");
        if (count++ < LISTING_MAX_PROMPT_SOURCES)
            add_entry(out, source);
    }
    if (count > LISTING_MAX_PROMPT_SOURCES)
        buf_printf(out, "%zu more are not shown here: load() lists them all.\n",
                   count - LISTING_MAX_PROMPT_SOURCES);
    if (count)
        buf_add_text(out, "</available_sources>");
}

/* No tag holds this line, so it need only be kept from opening one. */
static void add_bullet(struct buf *out, const struct source *source)
{
    struct buf line = {0};
    buf_printf(&line, "\n• %s - ", source->name);
    markup_add_line(&line, span_of(source->description), LISTING_MAX_LINE_DESCRIPTION);
    markup_add_body(out, buf_text(&line), "");
    buf_release(&line);
}

void listing_add_preview(const struct shelf *shelf, struct buf *out)
{
    size_t found_cursor = 0;
    size_t remote_cursor = 0;
    for (size_t count = 0;; count++) {
        const struct source *source = next_found(shelf, &found_cursor);
        if (!source)
            source = shelf_next(shelf, SOURCE_REMOTE, &remote_cursor);
        if (!source)
            return;
        if (count == LISTING_MAX_TOOL_SOURCES) {
            buf_add_text(out, "\nThere are more: load() lists them all.");
            return;
        }
        add_bullet(out, source);
    }
}

static const struct group {
    const char *heading;
    size_t kind_count;
    enum source_kind kinds[2];
} groups[] = {
    {"Subrecipes:", 1, {SOURCE_SUBRECIPE}},
    {"Recipes:", 2, {SOURCE_PLAYBOOK, SOURCE_RECIPE}},
    {"Skills:", 2, {SOURCE_SKILL, SOURCE_REMOTE}},
    {"Agents:", 1, {SOURCE_AGENT}},
};

static int compare_names(const void *a, const void *b)
{
    return strcmp((*(const struct source *const *)a)->name,
                  (*(const struct source *const *)b)->name);
}

/* Adds those of a group's sources that are on the page, and counts all of them in *position. */
static void add_group(struct buf *out, const struct shelf *shelf, const struct group *group,
                      uint64_t offset, size_t *position)
{
    const struct source **members = NULL;
    size_t count = 0;
    for (size_t i = 0; i < group->kind_count; i++) {
        const struct source *source;
        for (size_t cursor = 0; (source = shelf_next(shelf, group->kinds[i], &cursor));) {
            members = mem_grow(members, count, sizeof(struct source *));
            members[count++] = source;
        }
    }
    if (count)
        qsort(members, count, sizeof(struct source *), compare_names);
    size_t shown = 0;
    for (size_t i = 0; i < count; i++, ++*position) {
        if (*position < offset || *position - offset >= LISTING_MAX_PAGE_SOURCES)
            continue;
        if (!shown++)
            buf_add_text(out, group->heading);
        add_bullet(out, members[i]);
    }
    if (shown)
        buf_add_text(out, "\n\n");
    free(members);
}

bool listing_add_page(const struct shelf *shelf, uint64_t offset, struct buf *out)
{
    size_t total = 0;
    for (size_t i = 0; i < COUNT_OF(groups); i++)
        add_group(out, shelf, &groups[i], offset, &total);
    if (offset && offset >= total)
        return false;
    size_t next = (size_t)offset + LISTING_MAX_PAGE_SOURCES;
    if (next < total)
        buf_printf(out, "%zu more are not shown here: load({offset: %zu}) goes on.\n", total - next,
                   next);
    buf_add_text(out, total ? "Give a name as `source` to load, to read it here; or to delegate, "
                              "where that is offered, to have it run on its own."
                            : "There are no sources.");
    return true;
}

static void set_lowered(struct buf *out, struct span text)
{
    buf_truncate(out, 0);
    for (size_t i = 0; i < text.size; i++)
        buf_add_char(out, (char)tolower((unsigned char)text.data[i]));
}

static bool overlaps(struct span a, struct span b)
{
    return span_find(a, b) != SPAN_NOT_FOUND || span_find(b, a) != SPAN_NOT_FOUND;
}

void listing_add_unknown(const struct shelf *shelf, struct span name, struct buf *out)
{
    name = utf8_clip(name, MAX_QUOTED_NAME_BYTES);
    buf_add_text(out, "source ");
    jsonx_write_string(out, name);
    buf_add_text(out, " not found.");

    struct buf wanted = {0};
    struct buf candidate = {0};
    set_lowered(&wanted, name);
    size_t count = 0;
    for (enum source_kind kind = 0; kind < SOURCE_KIND_COUNT; kind++) {
        const struct source *source;
        size_t cursor = 0;
        while (count < LISTING_MAX_SUGGESTIONS && (source = shelf_next(shelf, kind, &cursor))) {
            set_lowered(&candidate, span_of(source->name));
            if (!overlaps(buf_span(&wanted), buf_span(&candidate)))
                continue;
            buf_add_text(out, count++ ? ", " : " Did you mean: ");
            markup_add_text(out, source->name);
        }
    }
    buf_add_text(out, count ? "?" : " load() lists what there is.");
    buf_release(&wanted);
    buf_release(&candidate);
}
