/* The set of views, and its file. */
#include "harness/record/snapshot.h"
#include "src/base/file.h"
#include "src/base/text_file.h"

#define FORMAT_MARK "format "
#define TITLE_MARK "=== "
#define OVERLAP_MARK "overlap "

static enum view_kind kind_of(struct span title)
{
    if (span_starts_with(title, VIEW_LLM_TITLE))
        return VIEW_LLM_REQUEST;
    if (span_starts_with(title, VIEW_MESSAGE_TITLE))
        return VIEW_MESSAGE;
    return span_starts_with(title, VIEW_OTHER_TITLE) ? VIEW_OTHER_REQUEST : VIEW_FRAMES;
}

struct view *views_add(struct views *views, struct span title)
{
    struct view *view = mem_alloc(sizeof *view);
    *view = (struct view){kind_of(title), span_copy(title), .overlaps = json_object()};
    views->items = mem_grow(views->items, views->count, sizeof(struct view *));
    views->items[views->count++] = view;
    return view;
}

void view_free(struct view *view)
{
    free(view->title);
    buf_release(&view->text);
    json_decref(view->overlaps);
    free(view);
}

void views_release(struct views *views)
{
    for (size_t i = 0; i < views->count; i++)
        view_free(views->items[i]);
    free(views->items);
    json_decref(views->aliases);
    *views = (struct views){0};
}

void view_mask(struct view *view, struct made_up *made_up)
{
    struct buf masked = {0};
    made_up_mask(made_up, buf_span(&view->text), &masked);
    buf_release(&view->text);
    view->text = masked;
}

void views_mask(struct views *views)
{
    for (size_t i = 0; i < views->count; i++)
        view_mask(views->items[i], views->made_up);
}

/* Takes two places in the set's list. Views of one title keep their order. */
static int compare_places(const void *left, const void *right)
{
    struct view *const *a = *(struct view *const *const *)left;
    struct view *const *b = *(struct view *const *const *)right;
    int order = strverscmp((*a)->title, (*b)->title);
    return order ? order : (a > b) - (a < b);
}

void views_write(const struct views *views, struct buf *out)
{
    struct view ***places = mem_alloc((views->count + 1) * sizeof *places);
    for (size_t i = 0; i < views->count; i++)
        places[i] = &views->items[i];
    qsort(places, views->count, sizeof *places, compare_places);
    if (views->format > 1)
        buf_printf(out, FORMAT_MARK "%d\n", views->format);
    for (size_t i = 0; i < views->count; i++) {
        const struct view *view = *places[i];
        if (view->is_dropped)
            continue;
        buf_printf(out, TITLE_MARK "%s\n", view->title);
        const char *name;
        json_t *unused;
        json_object_foreach (view->overlaps, name, unused) {
            buf_printf(out, OVERLAP_MARK "%s\n", name);
        }
        buf_add(out, buf_span(&view->text));
    }
    free(places);
}

static bool read_format(struct views *views, struct span *text, struct error *error)
{
    int64_t format = 1;
    struct span number = {0};
    if (span_skip(text, FORMAT_MARK) &&
        (!span_split(text, '\n', &number) || !span_to_integer(number, &format) || format < 1))
        return error_set(error, "its format must be a whole number from 1");
    if (format > VIEWS_FORMAT)
        return error_set(error, "format %lld needs a newer assay; this one reads format %d",
                         (long long)format, VIEWS_FORMAT);
    views->format = (int)format;
    return span_starts_with(*text, TITLE_MARK) ||
           error_set(error, "its views must start with \"" TITLE_MARK "\" and a title");
}

bool views_load(struct views *views, const char *folder, struct error *error)
{
    struct buf text = {0};
    char *path = file_join(folder, VIEWS_FILE);
    bool ok = text_file_read(path, VIEWS_MAX_BYTES, &text, error);
    struct span rest = buf_span(&text);
    ok = ok && (read_format(views, &rest, error) || error_prefix(error, "%s", path));
    for (struct span line; ok && span_split(&rest, '\n', &line);) {
        if (span_skip(&line, TITLE_MARK))
            views_add(views, line);
        else if (span_skip(&line, OVERLAP_MARK))
            json_object_setn_new(views->items[views->count - 1]->overlaps, line.data, line.size,
                                 json_true());
        else
            buf_printf(&views->items[views->count - 1]->text, "%.*s\n", SPAN_ARGS(line));
    }
    free(path);
    buf_release(&text);
    return ok;
}
