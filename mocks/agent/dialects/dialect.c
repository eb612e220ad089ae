#include "mocks/agent/dialects/dialect.h"

enum journal_kind dialect_operation_in(const struct dialect *dialect, const char *method)
{
    struct span name = span_of(method);
    if (span_is(name, dialect->methods.send))
        return JOURNAL_MESSAGE;
    if (span_is(name, dialect->methods.get))
        return JOURNAL_POLL;
    return span_is(name, dialect->methods.cancel) ? JOURNAL_CANCEL : JOURNAL_OTHER;
}

enum journal_kind dialect_operation(const char *method)
{
    enum journal_kind kind = dialect_operation_in(&dialect_0_3, method);
    return kind == JOURNAL_OTHER ? dialect_operation_in(&dialect_1_0, method) : kind;
}

static const char *task_named_in(const json_t *object)
{
    const char *id = jsonx_text(object, "taskId");
    return id ? id : jsonx_text(object, "task_id");
}

const char *dialect_task_of_message(const json_t *request)
{
    return task_named_in(jsonx_get(request, "params.message"));
}

const char *dialect_task_asked_about(const json_t *request)
{
    const char *id = task_named_in(jsonx_get(request, "params"));
    return id ? id : jsonx_text(request, "params.id");
}

bool dialect_check_id(const json_t *id, struct error *error)
{
    return json_is_string(id) || json_is_integer(id) ||
           error_set(error, "id must be a string or a whole number");
}

/* What a part lacks, or NULL. */
static const char *part_needs(const json_t *part)
{
    if (jsonx_is(part, "kind", "text"))
        return jsonx_text(part, "text") ? NULL : "text, a string";
    if (jsonx_is(part, "kind", "data"))
        return json_is_object(json_object_get(part, "data")) ? NULL : "data, an object";
    if (jsonx_is(part, "kind", "file"))
        return jsonx_text(part, "file.bytes") || jsonx_text(part, "file.uri")
                   ? NULL
                   : "file.bytes or file.uri";
    return "a kind of text, data or file";
}

bool dialect_check_message(const json_t *message, struct error *error)
{
    if (!jsonx_is(message, "kind", "message"))
        return error_set(error, "params.message must be an object whose kind is \"message\"");
    if (!jsonx_span(json_object_get(message, "messageId")).size)
        return error_set(error, "params.message.messageId is missing, or is not a string");
    const json_t *metadata = json_object_get(message, "metadata");
    if (metadata && !json_is_object(metadata))
        return error_set(error, "params.message.metadata must be an object");
    const json_t *parts = json_object_get(message, "parts");
    if (!json_is_array(parts))
        return error_set(error, "params.message.parts must be an array");
    for (size_t i = 0; i < json_array_size(parts); i++) {
        const char *need = part_needs(json_array_get(parts, i));
        if (need)
            return error_set(error, "params.message.parts[%zu] needs %s", i, need);
    }
    return true;
}

bool dialect_names_task(struct span request, struct span reply, const char *task)
{
    char *quoted = buf_format("\"%s\"", task);
    bool is_named = span_contains(request, quoted) || span_contains(reply, quoted);
    free(quoted);
    return is_named;
}
