#include "harness/match/subject.h"

struct subject subject_member(const struct subject *map, struct span key)
{
    return (struct subject){.value = json_object_getn(map->value, key.data, key.size),
                            .parent = map,
                            .key = key.data,
                            .mismatch = map->mismatch,
                            .doubt = map->doubt};
}

struct subject subject_item(const struct subject *list, size_t index)
{
    return (struct subject){.value = json_array_get(list->value, index),
                            .parent = list,
                            .index = index,
                            .mismatch = list->mismatch,
                            .doubt = list->doubt};
}

static void add_path(struct buf *path, const struct subject *subject)
{
    if (!subject->parent)
        return;
    add_path(path, subject->parent);
    if (subject->key)
        buf_printf(path, ".%s", subject->key);
    else
        buf_printf(path, "[%zu]", subject->index);
}

bool subject_fail(const struct yamlx *node, const struct subject *subject, const char *format, ...)
{
    if (!subject->mismatch)
        return false;
    struct buf reason = {0};
    struct buf path = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&reason, format, args);
    va_end(args);
    add_path(&path, subject);
    *subject->mismatch = (struct mismatch){
        .node = node,
        .reason = buf_take(&reason),
        .path = buf_take(&path),
        .actual = jsonx_share(subject->value),
    };
    return false;
}

bool subject_fail_about_text(const struct yamlx *node, const struct subject *subject,
                             const char *reason, bool forbidden)
{
    subject_fail(node, subject, "%s", reason);
    if (subject->mismatch) {
        subject->mismatch->sought = yamlx_span(node);
        subject->mismatch->forbidden = forbidden;
    }
    return false;
}

bool subject_cannot_judge(const struct yamlx *node, const struct subject *subject,
                          const char *reason)
{
    if (subject->doubt && !subject->doubt->node) {
        struct subject doubted = *subject;
        doubted.mismatch = subject->doubt;
        subject_fail(node, &doubted, "%s", reason);
    }
    return subject_fail(node, subject, "%s", reason);
}

static const char *type_name(json_type type)
{
    static const char *const names[] = {
        [JSON_OBJECT] = "a map",     [JSON_ARRAY] = "a list",  [JSON_STRING] = "text",
        [JSON_INTEGER] = "a number", [JSON_REAL] = "a number", [JSON_TRUE] = "a boolean",
        [JSON_FALSE] = "a boolean",  [JSON_NULL] = "null",
    };
    return names[type];
}

bool subject_has_type(json_type type, const struct yamlx *node, const struct subject *subject)
{
    if (!subject->value)
        return subject_fail(node, subject, "missing");
    const char *found = type_name(json_typeof(subject->value));
    return span_is(span_of(found), type_name(type)) ||
           subject_fail(node, subject, "expected %s, found %s", type_name(type), found);
}

void mismatch_release(struct mismatch *mismatch)
{
    free(mismatch->reason);
    free(mismatch->path);
    json_decref(mismatch->actual);
    *mismatch = (struct mismatch){0};
}
