/* The parts of a reply, and a whole chat.completion object. */
#include "mocks/llm/chat/chat.h"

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
    llm_add_text(out,
                 call->takes_text ? "\"type\":\"custom\",\"custom\":{\"name\":"
                                  : "\"type\":\"function\",\"function\":{\"name\":",
                 call->name);
    llm_add_text(out, call->takes_text ? ",\"input\":" : ",\"arguments\":", arguments);
    buf_add_char(out, '}');
}

void llm_chat_add_finish(const struct llm_reply *reply, struct span reason, struct buf *out)
{
    llm_add_text(out, ",\"finish_reason\":", reason);
    if (reply->openrouter)
        llm_add_text(out, ",\"native_finish_reason\":", reason);
}

void llm_chat_add_usage(const struct llm_reply *reply, struct buf *out)
{
    const struct llm_usage *usage = &reply->usage;
    llm_add_number(out, ",\"usage\":{\"prompt_tokens\":", usage->prompt);
    llm_add_number(out, ",\"completion_tokens\":", usage->completion);
    llm_add_number(out, ",\"total_tokens\":", usage->prompt + usage->completion);
    llm_add_number(out, ",\"prompt_tokens_details\":{\"cached_tokens\":", usage->cached);
    buf_add_text(out, reply->openrouter ? "},\"cost\":0}" : "}}");
}

const char *llm_chat_reasoning_member(const struct llm_reply *reply)
{
    return reply->openrouter ? "\"reasoning\":" : "\"reasoning_content\":";
}

void llm_chat_add_whole(const struct llm_reply *reply, struct buf *out)
{
    if (llm_reply_fails(reply)) {
        struct llm_error error = llm_reply_late_error(reply);
        llm_openai_add_error(&error, out);
        return;
    }
    llm_chat_add_opening(reply, "chat.completion", out);
    llm_add_text(out, ",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":",
                 reply->call_count && !reply->text ? span_of(NULL) : buf_span(&reply->whole_text));
    if (reply->reasoning) {
        buf_add_char(out, ',');
        llm_add_text(out, llm_chat_reasoning_member(reply), buf_span(&reply->whole_reasoning));
    }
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
    if (reply->has_usage)
        llm_chat_add_usage(reply, out);
    buf_add_char(out, '}');
}
