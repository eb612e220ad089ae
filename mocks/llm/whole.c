/* A scripted reply as one chat.completion object, for a request that did not ask for a stream. */
#include "mocks/llm/reply.h"

static void add_content(const struct llm_reply *reply, struct buf *out)
{
    if (reply->call_count && !reply->text) {
        buf_add_text(out, "null");
        return;
    }
    struct buf text = {0};
    for (size_t i = 0; i < llm_piece_count(reply->text); i++)
        buf_add(&text, jsonx_span(llm_piece_at(reply->text, i)));
    jsonx_write_string(out, buf_span(&text));
    buf_release(&text);
}

/* Stops inside the message, after its content. */
static void add_first_half(const struct llm_reply *reply, struct buf *out)
{
    llm_reply_add_opening(reply, "chat.completion", out);
    buf_add_text(out,
                 ",\"choices\":[{\"index\":0,\"message\":{\"role\":\"assistant\",\"content\":");
    add_content(reply, out);
}

static void add_second_half(const struct llm_reply *reply, struct buf *out)
{
    for (size_t i = 0; i < reply->call_count; i++) {
        buf_add_text(out, i ? ",{" : ",\"tool_calls\":[{");
        llm_reply_add_call(&reply->calls[i], buf_span(&reply->calls[i].arguments), out);
        buf_add_text(out, i + 1 < reply->call_count ? "}" : "}]");
    }
    buf_add_char(out, '}');
    llm_reply_add_finish(reply, reply->finish, out);
    buf_add_text(out, "}]");
    if (llm_reply_has_usage(reply))
        llm_reply_add_usage(reply, out);
    buf_add_char(out, '}');
}

static void add_body(const struct llm_reply *reply, struct buf *out)
{
    struct span fault = span_of(reply->then);
    if (span_contains(fault, "error")) {
        buf_add_char(out, '{');
        llm_reply_add_error(reply, 502, out);
        buf_add_char(out, '}');
    } else if (span_is(fault, "garbage")) {
        buf_add_text(out, "{this is not JSON");
    } else {
        add_first_half(reply, out);
        if (!reply->then)
            add_second_half(reply, out);
    }
}

void llm_send_whole(const struct llm_reply *reply, struct mock_exchange *exchange)
{
    for (size_t i = 0; i < llm_piece_count(reply->text); i++)
        mock_exchange_wait_for(exchange, json_object_get(llm_piece_at(reply->text, i), "wait_for"));
    struct buf body = {0};
    add_body(reply, &body);
    enum mock_exchange_ending ending = mock_exchange_ending_named(reply->then);
    if (ending == MOCK_END && reply->bytes_per_write == SIZE_MAX) {
        mock_exchange_respond(exchange, 200, "application/json", buf_span(&body));
    } else {
        mock_exchange_begin(exchange, 200, "application/json");
        llm_reply_write(reply, exchange, buf_span(&body));
        mock_exchange_end(exchange, ending);
    }
    buf_release(&body);
}
