#include "mocks/llm/rules.h"

#include <stdio.h>

#define NAME_CHARACTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-"

PRINTF_LIKE(4, 0)
static bool refuse(struct llm_refusal *refusal, const char *code, const char *problem,
                   const char *param_format, va_list args)
{
    vsnprintf(refusal->param, sizeof refusal->param, param_format, args);
    refusal->code = code;
    return error_set(&refusal->error, "%s %s", refusal->param, problem);
}

bool llm_refuse(struct llm_refusal *refusal, const char *code, const char *problem,
                const char *param_format, ...)
{
    va_list args;
    va_start(args, param_format);
    refuse(refusal, code, problem, param_format, args);
    va_end(args);
    return false;
}

bool llm_refuse_saying(struct llm_refusal *refusal, const char *code, const char *param,
                       const char *format, ...)
{
    struct buf words = {0};
    va_list args;
    va_start(args, format);
    buf_vprintf(&words, format, args);
    va_end(args);
    snprintf(refusal->param, sizeof refusal->param, "%s", param);
    refusal->code = code;
    error_set(&refusal->error, "%s", buf_text(&words));
    buf_release(&words);
    return false;
}

PRINTF_LIKE(5, 0)
static bool check_string(struct span text, size_t max_bytes, bool is_name,
                         struct llm_refusal *refusal, const char *param_format, va_list args)
{
    if (!text.data)
        return refuse(refusal, LLM_MISSING, "is missing, or is not a string", param_format, args);
    if (!text.size)
        return refuse(refusal, "empty_string", "is empty", param_format, args);
    if (is_name && strspn(text.data, NAME_CHARACTERS) != text.size)
        return refuse(refusal, LLM_INVALID_VALUE, "must match the pattern ^[a-zA-Z0-9_-]+$",
                      param_format, args);
    if (text.size <= max_bytes)
        return true;
    char problem[64];
    snprintf(problem, sizeof problem, "is longer than %zu characters", max_bytes);
    return refuse(refusal, "string_above_max_length", problem, param_format, args);
}

bool llm_check_text(const json_t *text, size_t max_bytes, struct llm_refusal *refusal,
                    const char *param_format, ...)
{
    va_list args;
    va_start(args, param_format);
    bool ok = check_string(jsonx_span(text), max_bytes, false, refusal, param_format, args);
    va_end(args);
    return ok;
}

bool llm_check_name(const json_t *name, size_t max_bytes, struct llm_refusal *refusal,
                    const char *param_format, ...)
{
    va_list args;
    va_start(args, param_format);
    bool ok = check_string(jsonx_span(name), max_bytes, true, refusal, param_format, args);
    va_end(args);
    return ok;
}

bool llm_check_basics(const struct llm_conversation *conversation, struct llm_refusal *refusal)
{
    const json_t *stream = jsonx_given(conversation->whole, "stream");
    const json_t *tools = jsonx_given(conversation->whole, "tools");
    if (stream && !json_is_boolean(stream))
        return llm_refuse(refusal, LLM_INVALID_TYPE, "must be true or false", "stream");
    if (tools && !json_is_array(tools))
        return llm_refuse(refusal, LLM_INVALID_TYPE, "must be an array", "tools");
    return llm_check_text(conversation->model, LLM_MAX_MODEL_BYTES, refusal, "model");
}

json_int_t llm_tally(json_t *counts, struct span id, json_int_t change)
{
    json_int_t count = json_integer_value(json_object_getn(counts, id.data, id.size));
    if (count + change > 0)
        json_object_setn_new_nocheck(counts, id.data, id.size, json_integer(count + change));
    else if (count)
        json_object_deln(counts, id.data, id.size);
    return count;
}

bool llm_is_one_of(struct span word, const char *words)
{
    for (struct span rest = span_of(words), one; span_split(&rest, ' ', &one);)
        if (span_equal(one, word))
            return true;
    return false;
}

/* `inner` is a schema, a list of them or, if `is_map`, an object of them. */
static bool walk_inner(json_t *inner, bool is_map, llm_schema_visitor *visit, void *arg,
                       struct buf *path)
{
    size_t size = path->size;
    for (size_t i = 0; i < json_array_size(inner); i++) {
        buf_printf(path, "[%zu]", i);
        if (!llm_schema_walk(json_array_get(inner, i), visit, arg, path))
            return false;
        buf_truncate(path, size);
    }
    if (!is_map)
        return llm_schema_walk(inner, visit, arg, path);
    const char *name;
    json_t *schema;
    json_object_foreach (inner, name, schema) {
        buf_printf(path, ".%s", name);
        if (!llm_schema_walk(schema, visit, arg, path))
            return false;
        buf_truncate(path, size);
    }
    return true;
}

bool llm_schema_walk(const json_t *schema, llm_schema_visitor *visit, void *arg, struct buf *path)
{
    if (!json_is_object(schema))
        return true;
    if (!visit(arg, (json_t *)schema))
        return false;
    size_t size = path->size;
    const char *key;
    json_t *inner;
    json_object_foreach ((json_t *)schema, key, inner) {
        bool is_map = llm_is_one_of(span_of(key), "properties $defs definitions");
        if (!is_map && !llm_is_one_of(span_of(key), "items anyOf any_of"))
            continue;
        buf_printf(path, ".%s", key);
        if (!walk_inner(inner, is_map, visit, arg, path))
            return false;
        buf_truncate(path, size);
    }
    return true;
}
