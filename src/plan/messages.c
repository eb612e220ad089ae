#include "src/plan/messages.h"

#include <assert.h>

#include "src/base/tokens.h"
#include "src/base/utf8.h"
#include "src/proto/chat_request.h"

#define FRAME_TOKENS 8   /* around each message's text */
#define NOTICE_TOKENS 40 /* of either notice */
#define NOTICE "[gateway:shortened] "
#define MIN_END_TOKENS 64 /* holds a result's closing tag, and what a delegation puts after it */

enum message_kind {
    MESSAGE_SUMMARY,
    MESSAGE_USER,
    MESSAGE_ASSISTANT,
    MESSAGE_QUESTION,
    MESSAGE_CALLS,
    MESSAGE_RESULT,
};

struct message {
    enum message_kind kind;
    struct buf text;
    struct buf json; /* the message as it is sent, if that is more than a role and its text */
    char *call_id;   /* of a result */
    int64_t tokens;
};

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

/* Keeping */

static void release_message(struct message *message)
{
    buf_release(&message->text);
    buf_release(&message->json);
    free(message->call_id);
}

void messages_release(struct messages *messages)
{
    for (size_t i = 0; i < messages->count; i++)
        release_message(&messages->items[i]);
    free(messages->items);
    *messages = (struct messages){0};
}

/* Takes what `message` holds. */
static void add(struct messages *messages, struct message message)
{
    const struct buf *sent = message.kind == MESSAGE_CALLS ? &message.json : &message.text;
    message.tokens = FRAME_TOKENS + tokens_estimate(buf_span(sent));
    messages->tokens += message.tokens;
    if (message.kind == MESSAGE_QUESTION)
        messages->question_tokens += message.tokens;
    messages->items = mem_grow(messages->items, messages->count, sizeof *messages->items);
    messages->items[messages->count++] = message;
}

static void add_text(struct messages *messages, struct message message, struct span text)
{
    buf_add(&message.text, text);
    add(messages, message);
}

/* Providers take an assistant's text only in one piece, and refuse it if it is empty. */
static void add_turn(struct messages *messages, const struct plan_turn *turn)
{
    struct message message = {.kind = turn->from_user ? MESSAGE_USER : MESSAGE_ASSISTANT};
    for (size_t i = 0; i < turn->part_count; i++) {
        if (turn->from_user && i > 0)
            buf_add_char(&message.text, '\n');
        buf_add(&message.text, turn->parts[i]);
    }
    if (turn->from_user && turn->part_count > 1)
        chat_add_parts(&message.json, "user", turn->parts, turn->part_count);
    if (turn->from_user || message.text.size > 0)
        add(messages, message);
    else
        release_message(&message);
}

void messages_set_past(struct messages *messages, const struct prompt_past *past)
{
    struct messages old = *messages;
    *messages = (struct messages){0};
    if (past->summary.size > 0) {
        struct message summary = {.kind = MESSAGE_SUMMARY};
        prompt_add_summary(&summary.text, PROMPT_SUMMARY_MARKER, past->summary);
        add(messages, summary);
    }
    for (size_t i = 0; i < past->turn_count; i++)
        add_turn(messages, &past->turns[i]);
    messages->past_count = messages->count;
    messages->past_tokens = messages->tokens;

    for (size_t i = old.past_count; i < old.count; i++)
        add(messages, old.items[i]);
    old.count = old.past_count;
    messages_release(&old);
}

void messages_add_user(struct messages *messages, struct span text)
{
    add_text(messages, (struct message){.kind = MESSAGE_USER}, text);
}

void messages_add_question(struct messages *messages, struct span text)
{
    add_text(messages, (struct message){.kind = MESSAGE_QUESTION}, text);
}

void messages_add_calls(struct messages *messages, const struct chat_reply *reply)
{
    struct message message = {.kind = MESSAGE_CALLS};
    chat_add_reply(&message.json, reply);
    buf_add(&message.text, buf_span(&reply->text));
    for (size_t i = 0; i < reply->call_count; i++) {
        const struct chat_tool_call *call = &reply->calls[i];
        buf_printf(&message.text, "%s[Call %s: %s with %s]", message.text.size > 0 ? "\n" : "",
                   buf_text(&call->id), buf_text(&call->name), buf_text(&call->arguments));
    }
    add(messages, message);
}

void messages_add_result(struct messages *messages, const char *call_id, struct span text)
{
    add_text(messages, (struct message){.kind = MESSAGE_RESULT, .call_id = mem_strdup(call_id)},
             text);
}

bool messages_have_calls(const struct messages *messages)
{
    return messages->count > 0 && messages->items[messages->count - 1].kind == MESSAGE_RESULT;
}

/* Sharing the room */

struct layout {
    size_t first;  /* before this, only the summary and the question are written */
    size_t newest; /* where the last step's results start */
    int64_t older_cap, newest_cap;
};

static bool is_left_out(const struct message *message, size_t index, size_t first)
{
    return index < first && message->kind != MESSAGE_SUMMARY && message->kind != MESSAGE_QUESTION;
}

/* The size of the older messages, or else of the newest, if none could pass `cap`. */
static int64_t size_under(const struct messages *messages, const struct layout *layout, bool older,
                          int64_t cap)
{
    int64_t tokens = 0;
    size_t end = older ? layout->newest : messages->count;
    for (size_t i = older ? 0 : layout->newest; i < end; i++) {
        const struct message *message = &messages->items[i];
        if (message->kind != MESSAGE_QUESTION && !is_left_out(message, i, layout->first))
            tokens += least(message->tokens, cap);
    }
    return tokens;
}

/* The highest cap under which they fit. A message is never cut to less than its notice. */
static int64_t find_cap(const struct messages *messages, const struct layout *layout, bool older,
                        int64_t room)
{
    int64_t low = FRAME_TOKENS + NOTICE_TOKENS, high = room;
    while (low < high) {
        int64_t middle = high - (high - low) / 2;
        if (size_under(messages, layout, older, middle) <= room)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* Moves `first` past whole turns and steps, short of the last step, until the rest can fit. */
static void leave_out_oldest(const struct messages *messages, struct layout *layout, int64_t room)
{
    size_t end = layout->newest < messages->count ? layout->newest - 1 : messages->count;
    int64_t tokens = size_under(messages, layout, true, MESSAGES_MIN_TOKENS);
    for (; layout->first < end; layout->first++) {
        const struct message *message = &messages->items[layout->first];
        if (tokens <= room && message->kind != MESSAGE_RESULT)
            break;
        if (is_left_out(message, layout->first, end))
            tokens -= least(message->tokens, MESSAGES_MIN_TOKENS);
    }
}

static struct layout lay_out(const struct messages *messages, int64_t room)
{
    struct layout layout = {0, messages->count, INT64_MAX, INT64_MAX};
    if (messages->tokens <= room)
        return layout;
    while (layout.newest > 0 && messages->items[layout.newest - 1].kind == MESSAGE_RESULT)
        layout.newest--;

    /* Messages may be left out on both sides of the question, with a notice on each. */
    room -= messages->question_tokens + (int64_t)2 * (FRAME_TOKENS + NOTICE_TOKENS);
    int64_t older_room = least(size_under(messages, &layout, true, INT64_MAX), room / 4);
    layout.newest_cap = find_cap(messages, &layout, false, room - older_room);
    older_room = room - size_under(messages, &layout, false, layout.newest_cap);
    leave_out_oldest(messages, &layout, older_room);
    layout.older_cap = find_cap(messages, &layout, true, older_room);
    return layout;
}

/* Writing */

/*
 * Appends both ends of `text`, in about `tokens`. An agent's words must not be seen outside their
 * envelope, so both of its tags are kept or else nothing is.
 */
static void add_shortened(struct buf *out, struct span text, int64_t tokens)
{
    tokens -= NOTICE_TOKENS;
    struct span head = tokens_first(text, tokens - tokens / 2);
    struct span tail = tokens_last(text, tokens / 2);
    bool cuts_tag = span_starts_with(head, "<remote_content") && !span_contains(head, "\n");
    if (cuts_tag || tokens / 2 < MIN_END_TOKENS)
        head.size = tail.size = 0;

    buf_add(out, head);
    buf_printf(out,
               "\n" NOTICE "%zu characters are left out here to fit the context window. "
               "Asking again will not bring them back.\n",
               utf8_length(span_slice(text, head.size, text.size - tail.size)));
    buf_add(out, tail);
}

static const char *role_of(const struct message *message)
{
    return message->kind == MESSAGE_ASSISTANT || message->kind == MESSAGE_CALLS ? "assistant"
                                                                                : "user";
}

static void write_whole(const struct message *message, struct buf *out)
{
    if (message->json.size > 0)
        chat_add_written(out, buf_span(&message->json));
    else if (message->kind == MESSAGE_RESULT)
        chat_add_tool_result(out, span_of(message->call_id), buf_span(&message->text));
    else
        chat_add_message(out, role_of(message), buf_span(&message->text));
}

/* Returns the size of what it wrote. A call is always retold here. */
static int64_t write_as_text(const struct message *message, struct buf *out, int64_t cap,
                             bool retell)
{
    struct buf text = {0};
    if (message->kind == MESSAGE_RESULT && retell)
        buf_printf(&text, "[Result of call %s]\n", message->call_id);
    if (tokens_estimate(buf_span(&message->text)) > cap - FRAME_TOKENS)
        add_shortened(&text, buf_span(&message->text), cap - FRAME_TOKENS);
    else
        buf_add(&text, buf_span(&message->text));

    if (message->kind == MESSAGE_RESULT && !retell)
        chat_add_tool_result(out, span_of(message->call_id), buf_span(&text));
    else
        chat_add_message(out, role_of(message), buf_span(&text));
    int64_t tokens = FRAME_TOKENS + tokens_estimate(buf_span(&text));
    buf_release(&text);
    return tokens;
}

int64_t messages_write(const struct messages *messages, struct buf *out, int64_t room, bool retell)
{
    static const char gap[] =
        NOTICE "Earlier messages are left out here to fit the context window.";
    const struct layout layout = lay_out(messages, room);
    int64_t tokens = 0;
    bool in_gap = false;
    bool retold = false; /* the step under way is */
    for (size_t i = 0; i < messages->count; i++) {
        const struct message *message = &messages->items[i];
        bool was_in_gap = in_gap;
        in_gap = is_left_out(message, i, layout.first);
        if (in_gap && !was_in_gap) {
            chat_add_message(out, "user", span_of(gap));
            tokens += FRAME_TOKENS + tokens_estimate(span_of(gap));
        }
        if (in_gap)
            continue;

        /* Arguments that were cut would not be JSON, so a step with long ones is retold. */
        int64_t cap = i < layout.newest ? layout.older_cap : layout.newest_cap;
        bool is_cut = message->tokens > cap && message->kind != MESSAGE_QUESTION;
        if (message->kind == MESSAGE_CALLS)
            retold = retell || is_cut;
        if (is_cut || retold) {
            tokens += write_as_text(message, out, cap, retold);
        } else {
            write_whole(message, out);
            tokens += message->tokens;
        }
    }
    return tokens;
}

/* The pieces overlap, so that a name or a number at the cut is whole in one of them. */
static int64_t write_piece(const struct message *message, struct buf *out, int64_t room,
                           struct messages_place *place)
{
    struct span rest = span_from(buf_span(&message->text), place->offset);
    struct span piece = tokens_first(rest, room - FRAME_TOKENS);
    chat_add_message(out, role_of(message), piece);
    if (piece.size == rest.size)
        *place = (struct messages_place){.index = place->index + 1};
    else
        place->offset += piece.size - tokens_last(piece, MESSAGES_OVERLAP_TOKENS).size;
    return FRAME_TOKENS + tokens_estimate(piece);
}

int64_t messages_write_part(const struct messages *messages, struct buf *out, int64_t room,
                            struct messages_place *place)
{
    assert(room >= MESSAGES_MIN_TOKENS);
    int64_t tokens = 0;
    while (place->index < messages->count) {
        const struct message *message = &messages->items[place->index];
        if (place->offset == 0 && message->tokens <= room - tokens) {
            write_whole(message, out);
            tokens += message->tokens;
            place->index++;
        } else if (tokens == 0) {
            tokens = write_piece(message, out, room, place);
        } else {
            break;
        }
    }
    return tokens;
}
