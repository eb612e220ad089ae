#include "harness/report/result.h"

#include <assert.h>
#include <string.h>

#include "src/base/utf8.h"

PRINTF_LIKE(1, 0)
static char *format_text(const char *format, va_list args)
{
    struct buf text = {0};
    buf_vprintf(&text, format, args);
    return buf_take(&text);
}

struct result *result_new(const char *id, const char *name, const char *path)
{
    struct result *result = mem_alloc(sizeof *result);
    result->id = mem_strdup(id);
    result->name = mem_strdup(name ? name : "");
    result->path = mem_strdup(path);
    return result;
}

static void failure_free(struct failure *failure)
{
    if (!failure)
        return;
    free(failure->place.path);
    free(failure->place.text);
    free(failure->title);
    free(failure->reason);
    free(failure->subject);
    json_decref(failure->value);
    free(failure->sought);
    free(failure->advice);
    free(failure->culprit);
    free(failure->expectation);
    for (size_t i = 0; i < failure->note_count; i++)
        free(failure->notes[i]);
    free(failure->notes);
    free(failure);
}

static void drop_timeline(struct result *result)
{
    for (size_t i = 0; i < result->moment_count; i++) {
        struct moment *moment = &result->timeline[i];
        free(moment->from);
        free(moment->to);
        free(moment->summary);
        free(moment->detail);
        free(moment->reply);
        free(moment->marked);
    }
    free(result->timeline);
    result->timeline = NULL;
    result->moment_count = 0;
}

void result_free(struct result *result)
{
    if (!result)
        return;
    drop_timeline(result);
    failure_free(result->failure);
    for (size_t i = 0; i < result->change_count; i++) {
        free(result->changes[i].id);
        free(result->changes[i].place);
        free(result->changes[i].lines);
    }
    free(result->changes);
    free(result->id);
    free(result->name);
    free(result->path);
    free(result->reason);
    free(result->session);
    free(result->traffic);
    free(result->rerun);
    free(result);
}

void result_add_change(struct result *result, struct result_change change)
{
    result->changes = mem_grow(result->changes, result->change_count, sizeof *result->changes);
    result->changes[result->change_count++] = change;
}

void result_skip(struct result *result, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    free(result->reason);
    result->reason = format_text(format, args);
    va_end(args);
    result->status = RESULT_SKIPPED;
}

struct failure *result_fail(struct result *result, const char *title, const char *format, ...)
{
    assert(!result->failure);
    struct failure *failure = mem_alloc(sizeof *failure);
    va_list args;
    va_start(args, format);
    failure->reason = format_text(format, args);
    va_end(args);
    failure->title = mem_strdup(title);
    result->status = RESULT_FAILED;
    result->failure = failure;
    return failure;
}

struct moment *result_add_moment(struct result *result, uint64_t at_ms, const char *from,
                                 const char *to, const char *format, ...)
{
    result->timeline = mem_grow(result->timeline, result->moment_count, sizeof *result->timeline);
    struct moment *moment = &result->timeline[result->moment_count++];
    for (; moment > result->timeline && moment[-1].at_ms > at_ms; moment--)
        moment[0] = moment[-1];
    va_list args;
    va_start(args, format);
    *moment = (struct moment){at_ms, mem_strdup(from), mem_strdup(to), format_text(format, args)};
    va_end(args);
    return moment;
}

void result_choose_moments(const struct result *result, size_t max, size_t *first, size_t *end)
{
    *end = result->moment_count;
    for (size_t i = 0; i < result->moment_count; i++) {
        size_t after = i + 1 + max / 6;
        size_t enough = after > max ? after : max;
        if (result->timeline[i].failed && enough < *end)
            *end = enough;
    }
    *first = *end > max ? *end - max : 0;
}

static void rewrite_text(char **text, result_rewriter *rewrite, void *arg)
{
    char *old = *text;
    *text = old ? rewrite(arg, span_of(old)) : NULL;
    free(old);
}

/* A value that is no longer JSON afterwards is kept as a string. */
static void rewrite_value(json_t **value, result_rewriter *rewrite, void *arg)
{
    struct error not_json;
    char *text = jsonx_dump(*value);
    rewrite_text(&text, rewrite, arg);
    json_decref(*value);
    *value = jsonx_parse(span_of(text), &not_json);
    if (!*value)
        *value = jsonx_string(span_of(text));
    free(text);
}

void result_rewrite(struct result *result, result_rewriter *rewrite, void *arg)
{
    for (size_t i = 0; i < result->moment_count; i++) {
        struct moment *moment = &result->timeline[i];
        char **texts[] = {&moment->summary, &moment->detail, &moment->reply, &moment->marked};
        for (size_t j = 0; j < COUNT_OF(texts); j++)
            rewrite_text(texts[j], rewrite, arg);
    }
    for (size_t i = 0; i < result->change_count; i++)
        rewrite_text(&result->changes[i].lines, rewrite, arg);
    struct failure *failure = result->failure;
    if (!failure)
        return;
    char **texts[] = {&failure->reason, &failure->subject, &failure->sought, &failure->culprit};
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        rewrite_text(texts[i], rewrite, arg);
    for (size_t i = 0; i < failure->note_count; i++)
        rewrite_text(&failure->notes[i], rewrite, arg);
    if (failure->value)
        rewrite_value(&failure->value, rewrite, arg);
}

struct span result_topic(const struct result *result)
{
    const char *id = result->id + strspn(result->id, "./");
    const char *end = strchr(id, strchr(id, '/') ? '/' : '.');
    return end ? (struct span){id, (size_t)(end - id)} : span_of("other");
}

char *failure_message(const struct failure *failure)
{
    return failure->title ? buf_format("%s: %s", failure->title, failure->reason)
                          : mem_strdup(failure->reason);
}

const char *result_status_name(enum result_status status)
{
    static const char *const names[] = {
        [RESULT_PASSED] = "passed",
        [RESULT_FAILED] = "failed",
        [RESULT_WARNING] = "warning",
        [RESULT_SKIPPED] = "skipped",
        [RESULT_KNOWN_FAILURE] = "known-failure",
    };
    return names[status];
}

static struct span source_line(struct span source, int number)
{
    struct span line = {0};
    span_skip(&source, UTF8_BOM);
    for (int i = 0; i < number; i++) {
        if (!span_split(&source, '\n', &line))
            return span_of("");
    }
    return span_ends_with(line, "\r") ? span_slice(line, 0, line.size - 1) : line;
}

/* Sets the place, as wide as the rest of its line, and returns that rest. */
static struct span set_place(struct place *place, const char *path, struct span source, int line,
                             int column)
{
    struct span text = source_line(source, line);
    struct span rest = span_from(text, utf8_first(text, column ? (size_t)column - 1 : 0).size);
    free(place->path);
    free(place->text);
    *place = (struct place){mem_strdup(path), line, column, (int)utf8_length(rest),
                            line ? span_copy(text) : NULL};
    return rest;
}

void failure_point_at(struct failure *failure, const char *path, struct span source,
                      const struct yamlx *node)
{
    const struct yamlx *first = node->key ? node->key : node;
    set_place(&failure->place, path, source, first->line, first->column);
    if (node->end_line == first->line && node->end_column > first->column)
        failure->place.width = node->end_column - first->column;
}

/* The bytes of the quoted text or the word that `text` starts with. */
static size_t word_size(struct span text)
{
    if (span_starts_with(text, "\"") || span_starts_with(text, "'")) {
        size_t end = span_find(span_from(text, 1), span_slice(text, 0, 1));
        return end == SPAN_NOT_FOUND ? text.size : end + 2;
    }
    size_t size = text.size ? 1 : 0;
    while (size < text.size && !strchr(" :,]}", text.data[size]))
        size++;
    return size;
}

void failure_point_at_error(struct failure *failure, const char *path, struct span source,
                            const struct error *error)
{
    struct span rest = set_place(&failure->place, path, source, error->line, error->column);
    failure->place.width = (int)utf8_length(span_slice(rest, 0, word_size(rest)));
}

void failure_show(struct failure *failure, const char *subject, const json_t *value)
{
    char *name = mem_strdup(subject);
    json_t *shared = jsonx_share(value);
    free(failure->subject);
    json_decref(failure->value);
    failure->subject = name;
    failure->value = shared;
}

void failure_show_mismatch(struct failure *failure, const char *subject,
                           const struct mismatch *mismatch)
{
    char *whole = buf_format("%s%s", subject, mismatch->path);
    failure_show(failure, whole, mismatch->actual);
    free(whole);
    free(failure->sought);
    failure->sought = mismatch->sought.size ? span_copy(mismatch->sought) : NULL;
}

void failure_note(struct failure *failure, const char *format, ...)
{
    failure->notes = mem_grow(failure->notes, failure->note_count, sizeof *failure->notes);
    va_list args;
    va_start(args, format);
    failure->notes[failure->note_count++] = format_text(format, args);
    va_end(args);
}
