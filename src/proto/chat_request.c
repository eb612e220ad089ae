#include "src/proto/chat_request.h"

/* Appends JSON punctuation and a key, then the string that goes with it. */
static void add_string(struct buf *out, const char *before, struct span text)
{
    buf_add_text(out, before);
    jsonx_write_string(out, text);
}

/* Likewise for any value. Does nothing for NULL. */
static void add_optional(struct buf *out, const char *before, const json_t *value)
{
    if (!value)
        return;
    buf_add_text(out, before);
    jsonx_write(out, value);
}

static void open_message(struct buf *messages, const char *role)
{
    add_string(messages, messages->size > 0 ? ",{\"role\":" : "{\"role\":", span_of(role));
}

void chat_add_message(struct buf *messages, const char *role, struct span text)
{
    open_message(messages, role);
    add_string(messages, ",\"content\":", text);
    buf_add_char(messages, '}');
}

void chat_add_written(struct buf *messages, struct span message)
{
    if (messages->size > 0)
        buf_add_char(messages, ',');
    buf_add(messages, message);
}

void chat_add_parts(struct buf *messages, const char *role, const struct span *parts, size_t count)
{
    open_message(messages, role);
    buf_add_text(messages, ",\"content\":[");
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            buf_add_char(messages, ',');
        add_string(messages, "{\"type\":\"text\",\"text\":", parts[i]);
        buf_add_char(messages, '}');
    }
    buf_add_text(messages, "]}");
}

static void add_tool_call(struct buf *out, const struct chat_tool_call *call)
{
    add_string(out, "{\"id\":", buf_span(&call->id));
    add_string(out, ",\"type\":\"function\",\"function\":{\"name\":", buf_span(&call->name));
    add_string(out, ",\"arguments\":", buf_span(&call->arguments));
    buf_add_char(out, '}');
    add_optional(out, ",\"extra_content\":", call->extra_content);
    buf_add_char(out, '}');
}

void chat_add_reply(struct buf *messages, const struct chat_reply *reply)
{
    open_message(messages, "assistant");
    if (reply->text.size > 0)
        add_string(messages, ",\"content\":", buf_span(&reply->text));
    else
        buf_add_text(messages, ",\"content\":null");
    if (reply->reasoning_content.size > 0)
        add_string(messages, ",\"reasoning_content\":", buf_span(&reply->reasoning_content));
    add_optional(messages, ",\"reasoning_details\":", reply->reasoning_details);
    buf_add_text(messages, ",\"tool_calls\":[");
    for (size_t i = 0; i < reply->call_count; i++) {
        if (i > 0)
            buf_add_char(messages, ',');
        add_tool_call(messages, &reply->calls[i]);
    }
    buf_add_text(messages, "]}");
}

void chat_add_tool_result(struct buf *messages, struct span call_id, struct span text)
{
    open_message(messages, "tool");
    add_string(messages, ",\"tool_call_id\":", call_id);
    add_string(messages, ",\"content\":", text);
    buf_add_char(messages, '}');
}

void chat_add_tool(struct buf *tools, const char *name, struct span description,
                   const json_t *parameters)
{
    if (tools->size > 0)
        buf_add_char(tools, ',');
    add_string(tools, "{\"type\":\"function\",\"function\":{\"name\":", span_of(name));
    add_string(tools, ",\"description\":", description);
    add_optional(tools, ",\"parameters\":", parameters);
    buf_add_text(tools, "}}");
}

static void add_model(struct buf *out, const char *before, struct span model)
{
    span_skip(&model, "openrouter/");
    add_string(out, before, model);
}

static void add_fallbacks(struct buf *out, const struct span *models, size_t count)
{
    for (size_t i = 0; i < count; i++)
        add_model(out, i == 0 ? ",\"models\":[" : ",", models[i]);
    buf_add_text(out, "],\"route\":\"fallback\"");
}

/* Anthropic's models cache a prompt only on request, wherever they are served. */
unsigned chat_extras_for(const char *model)
{
    unsigned extras = CHAT_STREAM_OPTIONS | CHAT_TEMPERATURE | CHAT_TOP_P;
    if (span_starts_with(span_of(model), "openrouter/"))
        return extras | CHAT_CACHE_CONTROL | CHAT_MODELS;
    return span_contains(span_of(model), "anthropic/") ? extras | CHAT_CACHE_CONTROL : extras;
}

unsigned chat_write_request(struct buf *out, const struct chat_request *request,
                            const struct span *models, size_t count, unsigned extras)
{
    extras &= CHAT_CACHE_CONTROL | (count > 1 ? CHAT_MODELS : 0) |
              (request->stream ? CHAT_STREAM_OPTIONS : 0) |
              (request->temperature ? CHAT_TEMPERATURE : 0) | (request->top_p ? CHAT_TOP_P : 0);
    add_model(out, "{\"model\":", models[0]);
    if (extras & CHAT_TEMPERATURE)
        add_optional(out, ",\"temperature\":", request->temperature);
    if (extras & CHAT_TOP_P)
        add_optional(out, ",\"top_p\":", request->top_p);
    buf_add_text(out, ",\"messages\":[");
    if (request->system.size > 0) {
        add_string(out, "{\"role\":\"system\",\"content\":", request->system);
        buf_add_text(out, "},");
    }
    buf_add(out, request->messages);
    buf_add_char(out, ']');
    if (request->tools.size > 0) {
        buf_add_text(out, ",\"tools\":[");
        buf_add(out, request->tools);
        buf_add_text(out, "],\"tool_choice\":\"auto\"");
    }
    if (request->stream)
        buf_add_text(out, ",\"stream\":true");
    if (extras & CHAT_STREAM_OPTIONS)
        buf_add_text(out, ",\"stream_options\":{\"include_usage\":true}");
    if (extras & CHAT_CACHE_CONTROL)
        buf_add_text(out, ",\"cache_control\":{\"type\":\"ephemeral\"}");
    if (extras & CHAT_MODELS)
        add_fallbacks(out, models, count);
    buf_add_char(out, '}');
    return extras;
}
