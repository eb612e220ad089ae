/* A scripted reply as a response, whole or in events. Its output is reasoning, a message, calls. */
#include "mocks/llm/responses/responses.h"

/* How the events and the ids of one kind of item are spelt. */
struct kind {
    const char *type, *id_prefix;
    const char *delta_event, *done_event;
    const char *done_member; /* what the second of those calls the whole text */

    /* Where the text stands in a part of the item; else NULL. */
    const char *part_added_event, *part_done_event, *part_index, *part_opening;
};

static const struct kind reasoning = {
    "reasoning",
    "rs_",
    "response.reasoning_summary_text.delta",
    "response.reasoning_summary_text.done",
    ",\"text\":",
    "response.reasoning_summary_part.added",
    "response.reasoning_summary_part.done",
    ",\"summary_index\":0",
    "{\"type\":\"summary_text\",\"text\":",
};
static const struct kind message = {
    "message",
    "msg_",
    "response.output_text.delta",
    "response.output_text.done",
    ",\"logprobs\":[],\"text\":",
    "response.content_part.added",
    "response.content_part.done",
    ",\"content_index\":0",
    "{\"type\":\"output_text\",\"annotations\":[],\"logprobs\":[],\"text\":",
};
static const struct kind function_call = {
    "function_call",
    "fc_",
    "response.function_call_arguments.delta",
    "response.function_call_arguments.done",
    ",\"arguments\":",
};
static const struct kind custom_call = {
    "custom_tool_call",
    "ctc_",
    "response.custom_tool_call_input.delta",
    "response.custom_tool_call_input.done",
    ",\"input\":",
};

struct item {
    const struct kind *kind; /* NULL past the last */
    size_t index;
    struct span text;
    struct llm_deltas deltas;
    const struct llm_call *call;
};

static struct item item_at(const struct llm_reply *reply, size_t index)
{
    size_t rest = index;
    if (reply->reasoning && rest-- == 0)
        return (struct item){
            &reasoning, index, buf_span(&reply->whole_reasoning), {reply->reasoning}};
    if ((reply->text || !reply->call_count) && rest-- == 0)
        return (struct item){&message, index, buf_span(&reply->whole_text), {reply->text}};
    if (rest >= reply->call_count)
        return (struct item){0};
    const struct llm_call *call = &reply->calls[rest];
    struct span text = buf_span(&call->arguments);
    return (struct item){
        call->takes_text ? &custom_call : &function_call, index, text, {.rest = text}, call};
}

static bool is_complete(const struct llm_reply *reply)
{
    return span_is(reply->finish, "stop") || span_is(reply->finish, "tool_calls");
}

/* Items */

static void add_id(const struct llm_reply *reply, const struct item *item, struct buf *out)
{
    llm_add_number(out, item->kind->id_prefix, (int64_t)reply->number);
    llm_add_number(out, "_", (int64_t)item->index);
}

static void add_part(const struct item *item, struct span text, struct buf *out)
{
    llm_add_text(out, item->kind->part_opening, text);
    buf_add_char(out, '}');
}

static void add_item(const struct llm_reply *reply, const struct item *item, bool is_done,
                     struct buf *out)
{
    buf_add_text(out, "{\"id\":\"");
    add_id(reply, item, out);
    llm_add_text(out, "\",\"type\":", span_of(item->kind->type));
    if (item->kind != &reasoning) {
        bool is_cut = !is_complete(reply) && !item_at(reply, item->index + 1).kind;
        llm_add_text(out, ",\"status\":",
                     span_of(!is_done ? "in_progress"
                             : is_cut ? "incomplete"
                                      : "completed"));
    } else {
        buf_add_text(out, ",\"encrypted_content\":");
        llm_add_signature(out, item->text);
    }
    if (item->call) {
        llm_add_text(out, ",\"call_id\":", buf_span(&item->call->id));
        llm_add_text(out, ",\"name\":", item->call->name);
        llm_add_text(out, item->kind->done_member, is_done ? item->text : span_of(""));
    } else {
        buf_add_text(out, item->kind == &message ? ",\"role\":\"assistant\",\"content\":["
                                                 : ",\"summary\":[");
        if (is_done)
            add_part(item, item->text, out);
        buf_add_char(out, ']');
    }
    buf_add_char(out, '}');
}

bool llm_responses_add_item(const struct llm_reply *reply, size_t index, struct buf *id,
                            struct buf *out)
{
    struct item item = item_at(reply, index);
    if (!item.kind)
        return false;
    add_id(reply, &item, id);
    add_item(reply, &item, true, out);
    return true;
}

static void add_output(const struct llm_reply *reply, struct buf *out)
{
    for (struct item item = item_at(reply, 0); item.kind; item = item_at(reply, item.index + 1)) {
        buf_add_char(out, item.index ? ',' : '[');
        add_item(reply, &item, true, out);
    }
    buf_add_char(out, ']');
}

/* The response. Its opening is `{` and the members that are the same in each of its states. */

static void add_opening(const struct llm_reply *reply, struct buf *out)
{
    static const char *const echoed[][2] = {
        {"instructions", "null"},
        {"max_output_tokens", "null"},
        {"metadata", "{}"},
        {"parallel_tool_calls", "true"},
        {"store", "true"},
        {"temperature", "1"},
        {"text", "{\"format\":{\"type\":\"text\"}}"},
        {"tool_choice", "\"auto\""},
        {"tools", "[]"},
        {"top_p", "1"},
        {"truncation", "\"disabled\""},
        {"previous_response_id", "null"},
    };
    llm_add_number(out, "{\"id\":\"resp_", (int64_t)reply->number);
    llm_add_text(out, "\",\"object\":\"response\",\"created_at\":" LLM_CREATED ",\"model\":",
                 jsonx_span(reply->conversation->model));
    for (size_t i = 0; i < COUNT_OF(echoed); i++) {
        const json_t *value = jsonx_given(reply->request, echoed[i][0]);
        llm_add_text(out, ",", span_of(echoed[i][0]));
        buf_add_char(out, ':');
        if (value)
            jsonx_write(out, value);
        else
            buf_add_text(out, echoed[i][1]);
    }
}

static void add_usage(const struct llm_reply *reply, struct buf *out)
{
    if (!reply->has_usage) {
        buf_add_text(out, ",\"usage\":null");
        return;
    }
    const struct llm_usage *usage = &reply->usage;
    llm_add_number(out, ",\"usage\":{\"input_tokens\":", usage->prompt);
    llm_add_number(out, ",\"input_tokens_details\":{\"cache_write_tokens\":0,\"cached_tokens\":",
                   usage->cached);
    llm_add_number(out, "},\"output_tokens\":", usage->completion);
    llm_add_number(out, ",\"output_tokens_details\":{\"reasoning_tokens\":0},\"total_tokens\":",
                   usage->prompt + usage->completion);
    buf_add_char(out, '}');
}

static void add_result(const struct llm_reply *reply, struct buf *out)
{
    if (is_complete(reply)) {
        buf_add_text(out, ",\"status\":\"completed\",\"incomplete_details\":null");
    } else {
        llm_add_text(out, ",\"status\":\"incomplete\",\"incomplete_details\":{\"reason\":",
                     llm_reply_finish(reply, llm_responses_finishes));
        buf_add_char(out, '}');
    }
    buf_add_text(out, ",\"error\":null,\"output\":");
    add_output(reply, out);
}

static void add_failure(const struct llm_error *error, struct buf *out)
{
    llm_add_text(out,
                 ",\"status\":\"failed\",\"incomplete_details\":null,\"output\":[],\"usage\":null,"
                 "\"error\":{\"code\":\"server_error\",\"message\":",
                 error->message);
    buf_add_text(out, "}}");
}

void llm_responses_add_whole(const struct llm_reply *reply, struct buf *out)
{
    add_opening(reply, out);
    if (llm_reply_fails(reply)) {
        struct llm_error error = llm_reply_late_error(reply);
        add_failure(&error, out);
        return;
    }
    add_result(reply, out);
    if (reply->then)
        return;
    add_usage(reply, out);
    buf_add_char(out, '}');
}

/* Events */

static void begin(struct llm_stream *stream, const char *type)
{
    llm_stream_begin_typed_event(stream, type);
    llm_add_number(&stream->out, ",\"sequence_number\":", (int64_t)stream->events);
}

static void end(struct llm_stream *stream)
{
    buf_add_char(&stream->out, '}');
    llm_stream_end_event(stream);
}

static void begin_response(struct llm_stream *stream, const char *type)
{
    begin(stream, type);
    buf_add_text(&stream->out, ",\"response\":");
    buf_add(&stream->out, buf_span(&stream->opening));
}

static void send_start(struct llm_stream *stream, const char *type)
{
    begin_response(stream, type);
    buf_add_text(&stream->out, ",\"status\":\"in_progress\",\"incomplete_details\":null,"
                               "\"error\":null,\"output\":[],\"usage\":null}");
    end(stream);
}

static void send_item(struct llm_stream *stream, const struct item *item, bool is_done)
{
    begin(stream, is_done ? "response.output_item.done" : "response.output_item.added");
    llm_add_number(&stream->out, ",\"output_index\":", (int64_t)item->index);
    buf_add_text(&stream->out, ",\"item\":");
    add_item(stream->reply, item, is_done, &stream->out);
    end(stream);
}

static void begin_within(struct llm_stream *stream, const struct item *item, const char *type)
{
    begin(stream, type);
    buf_add_text(&stream->out, ",\"item_id\":\"");
    add_id(stream->reply, item, &stream->out);
    llm_add_number(&stream->out, "\",\"output_index\":", (int64_t)item->index);
    buf_add_text(&stream->out, item->kind->part_index);
}

static void send_part(struct llm_stream *stream, const struct item *item, const char *type,
                      struct span text)
{
    if (!type)
        return;
    begin_within(stream, item, type);
    buf_add_text(&stream->out, ",\"part\":");
    add_part(item, text, &stream->out);
    end(stream);
}

static void send_deltas(struct llm_stream *stream, struct item *item)
{
    send_item(stream, item, false);
    send_part(stream, item, item->kind->part_added_event, span_of(""));
    for (struct span delta; llm_stream_next_delta(stream, &item->deltas, &delta);) {
        begin_within(stream, item, item->kind->delta_event);
        llm_add_text(&stream->out,
                     item->kind == &message ? ",\"logprobs\":[],\"delta\":" : ",\"delta\":", delta);
        end(stream);
    }
}

static void send_done(struct llm_stream *stream, const struct item *item)
{
    begin_within(stream, item, item->kind->done_event);
    llm_add_text(&stream->out, item->kind->done_member, item->text);
    end(stream);
    send_part(stream, item, item->kind->part_done_event, item->text);
    send_item(stream, item, true);
}

void llm_responses_send_events(struct llm_stream *stream)
{
    const struct llm_reply *reply = stream->reply;
    add_opening(reply, &stream->opening);
    send_start(stream, "response.created");
    send_start(stream, "response.in_progress");
    for (struct item item = item_at(reply, 0), next; item.kind; item = next) {
        next = item_at(reply, item.index + 1);
        send_deltas(stream, &item);
        if (!next.kind && !llm_stream_may_finish(stream))
            return;
        send_done(stream, &item);
    }
    begin_response(stream, is_complete(reply) ? "response.completed" : "response.incomplete");
    add_result(reply, &stream->out);
    add_usage(reply, &stream->out);
    buf_add_char(&stream->out, '}');
    end(stream);
}

/* `error` is an error event and then the failed response. The other two are one of those alone. */
void llm_responses_send_error_event(struct llm_stream *stream, const struct llm_error *error)
{
    struct span fault = span_of(stream->reply->then);
    if (span_is(fault, "error-event")) {
        begin(stream, "error");
        llm_add_text(&stream->out,
                     ",\"code\":\"server_error\",\"param\":null,\"message\":", error->message);
        end(stream);
        return;
    }
    if (span_is(fault, "error")) {
        begin(stream, "error");
        llm_add_text(&stream->out,
                     ",\"error\":{\"type\":\"server_error\",\"code\":\"server_error\",\"param\":"
                     "null,\"message\":",
                     error->message);
        buf_add_char(&stream->out, '}');
        end(stream);
    }
    begin_response(stream, "response.failed");
    add_failure(error, &stream->out);
    end(stream);
}
