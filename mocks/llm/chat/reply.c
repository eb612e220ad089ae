/* The parts of a reply, and a whole chat.completion object. */
#include "mocks/llm/chat/chat.h"

#include <inttypes.h>

#define DEFAULT_COMPLETION_TOKENS 5

void llm_chat_add_opening(const struct llm_reply *reply, const char *object, struct buf *out)
{
    buf_add_text(out, reply->openrouter ? "{\"id\":\"gen-" : "{\"id\":\"chatcmpl-");
    buf_add_integer(out, (int64_t)reply->number);
    buf_add_text(out, "\",\"object\":\"");
    buf_add_text(out, object);
    buf_add_text(out, "\",\"created\":" LLM_CREATED ",\"model\":");
    jsonx_write_string(out, jsonx_span(reply->conversation->model));
    buf_add_text(out, reply->openrouter ? ",\"provider\":\"Assay\""
                                        : ",\"system_fingerprint\":\"fp_assay\"");
}

void llm_chat_add_call(const struct llm_call *call, struct span arguments, struct buf *out)
{
    if (call->id.size) {
        buf_add_text(out, "\"id\":");
        jsonx_write_string(out, buf_span(&call->id));
        buf_add_char(out, ',');
    }
    buf_add_text(out, "\"type\":\"function\",\"function\":{\"name\":");
    jsonx_write_string(out, call->name);
    buf_add_text(out, ",\"arguments\":");
    jsonx_write_string(out, arguments);
    buf_add_char(out, '}');
}

static void add_nullable(struct buf *out, const char *member, struct span text)
{
    buf_add_text(out, member);
    if (text.data)
        jsonx_write_string(out, text);
    else
        buf_add_text(out, "null");
}

void llm_chat_add_finish(const struct llm_reply *reply, struct span reason, struct buf *out)
{
    add_nullable(out, ",\"finish_reason\":", reason);
    if (reply->openrouter)
        add_nullable(out, ",\"native_finish_reason\":", reason);
}

void llm_chat_add_usage(const struct llm_reply *reply, struct buf *out)
{
    const json_t *usage = json_object_get(reply->spec, "usage");
    int64_t prompt = jsonx_integer(usage, "prompt", reply->prompt_tokens);
    int64_t completion = jsonx_integer(usage, "completion", DEFAULT_COMPLETION_TOKENS);
    buf_printf(out,
               ",\"usage\":{\"prompt_tokens\":%" PRId64 ",\"completion_tokens\":%" PRId64
               ",\"total_tokens\":%" PRId64 ",\"prompt_tokens_details\":{\"cached_tokens\":%" PRId64
               "}%s}",
               prompt, completion, prompt + completion, jsonx_integer(usage, "cached", 0),
               reply->openrouter ? ",\"cost\":0" : "");
}

static const char *error_type(int status)
{
    if (status == 429)
        return "rate_limit_error";
    return status >= 500 ? "server_error" : "invalid_request_error";
}

void llm_chat_add_error_member(const struct llm_error *error, struct buf *out)
{
    buf_add_text(out, "\"error\":{\"message\":");
    jsonx_write_string(out, error->message);
    if (error->openrouter) {
        buf_printf(out, ",\"code\":%d%s}", error->status,
                   error->is_scripted ? ",\"metadata\":{\"provider_name\":\"Assay\"}" : "");
        return;
    }
    buf_printf(out, ",\"type\":\"%s\"", error_type(error->status));
    add_nullable(out, ",\"param\":", span_of(error->param));
    add_nullable(out, ",\"code\":", span_of(error->code));
    buf_add_char(out, '}');
}

void llm_chat_add_error(const struct llm_error *error, struct buf *out)
{
    buf_add_char(out, '{');
    llm_chat_add_error_member(error, out);
    buf_add_char(out, '}');
}

static void add_content(const struct llm_reply *reply, struct buf *out)
{
    if (reply->call_count && !reply->text) {
        buf_add_text(out, "null");
        return;
    }
    struct buf text = {0};
    llm_pieces_join(reply->text, &text);
    jsonx_write_string(out, buf_span(&text));
    buf_release(&text);
}

void llm_chat_add_whole(const struct llm_reply *reply, struct buf *out)
{
    llm_chat_add_opening(reply, "chat.completion", out);
    buf_add_text(out,
                 ",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":");
    add_content(reply, out);
    if (reply->then)
        return;
    for (size_t i = 0; i < reply->call_count; i++) {
        buf_add_text(out, i ? ",{" : ",\"tool_calls\":[{");
        llm_chat_add_call(&reply->calls[i], buf_span(&reply->calls[i].arguments), out);
        buf_add_text(out, i + 1 < reply->call_count ? "}" : "}]");
    }
    buf_add_char(out, '}');
    llm_chat_add_finish(reply, reply->finish, out);
    buf_add_text(out, "}]");
    if (llm_reply_has_usage(reply))
        llm_chat_add_usage(reply, out);
    buf_add_char(out, '}');
}
