#include "src/proto/chat_calls.h"

#define NO_INDEX (-1)

struct call_progress {
    int64_t index;
    size_t depth; /* of braces in the arguments so far */
    bool in_string;
    bool escaped;
    bool closed;      /* the arguments are a whole object */
    bool named_again; /* since they closed, which may announce another call to the same tool */
};

/* An item of `tool_calls`. What is missing or null is empty. */
struct piece {
    int64_t index;
    struct span id;
    struct span name;
    struct span arguments;
    const json_t *extra_content;
};

void chat_calls_release(struct chat_calls *calls)
{
    free(calls->progress);
    *calls = (struct chat_calls){0};
}

static void follow_arguments(struct call_progress *progress, struct span piece)
{
    for (size_t i = 0; i < piece.size; i++) {
        char c = piece.data[i];
        if (progress->escaped)
            progress->escaped = false;
        else if (c == '"')
            progress->in_string = !progress->in_string;
        else if (progress->in_string)
            progress->escaped = c == '\\';
        else if (c == '{')
            progress->depth++;
        else if (c == '}' && progress->depth > 0)
            progress->closed = --progress->depth == 0;
    }
}

static bool opens_object(const struct piece *piece)
{
    return span_starts_with(span_trim(piece->arguments), "{");
}

static bool has_arguments(const struct piece *piece)
{
    return span_trim(piece->arguments).size > 0;
}

static bool has_id_of(const struct piece *piece, const struct chat_tool_call *call)
{
    return piece->id.size > 0 && span_equal(piece->id, buf_span(&call->id));
}

/* Of the calls at the piece's index, the latest with its id, or else the latest; or call_count. */
static size_t find_candidate(const struct chat_calls *calls, const struct chat_reply *reply,
                             const struct piece *piece)
{
    size_t latest = reply->call_count;
    for (size_t i = reply->call_count; i-- > 0;) {
        if (piece->index != NO_INDEX && calls->progress[i].index != NO_INDEX &&
            calls->progress[i].index != piece->index)
            continue;
        if (has_id_of(piece, &reply->calls[i]))
            return i;
        if (latest == reply->call_count &&
            (piece->index == NO_INDEX || calls->progress[i].index == piece->index))
            latest = i;
    }
    return latest;
}

/* Some providers end by sending each call once more, whole. It must not run twice. */
static bool is_copy(const struct piece *piece, const struct chat_tool_call *call,
                    const struct call_progress *progress)
{
    return progress->closed && has_id_of(piece, call) &&
           span_equal(piece->name, buf_span(&call->name)) &&
           span_equal(piece->arguments, buf_span(&call->arguments));
}

static bool is_rest_of_name(const struct piece *piece, const struct chat_tool_call *call)
{
    return piece->index != NO_INDEX && piece->id.size == 0 && call->id.size > 0 &&
           call->arguments.size == 0 && !span_equal(piece->name, buf_span(&call->name));
}

static bool continues(const struct piece *piece, const struct chat_tool_call *call,
                      const struct call_progress *progress)
{
    if (piece->name.size == 0)
        return !(progress->named_again && opens_object(piece));
    if (call->name.size == 0 || is_rest_of_name(piece, call))
        return true;
    if (!span_equal(piece->name, buf_span(&call->name)))
        return false;
    if (piece->id.size > 0 && !has_id_of(piece, call))
        return progress->depth > 0 && piece->arguments.size > 0 && !opens_object(piece);
    return !progress->closed || !has_arguments(piece);
}

/* Whether a piece at an index never seen is the next of the latest call, and not a new one. */
static bool is_stray(const struct chat_calls *calls, const struct chat_reply *reply,
                     const struct piece *piece)
{
    if (reply->call_count == 0 || piece->name.size > 0)
        return false;
    size_t last = reply->call_count - 1;
    if (piece->id.size > 0 && !has_id_of(piece, &reply->calls[last]))
        return false;
    return !calls->progress[last].closed || !has_arguments(piece);
}

static void extend(struct chat_tool_call *call, struct call_progress *progress,
                   const struct piece *piece)
{
    if (call->name.size == 0 || is_rest_of_name(piece, call))
        buf_add(&call->name, piece->name);
    if (call->id.size == 0)
        buf_add(&call->id, piece->id);
    if (!call->extra_content)
        call->extra_content = jsonx_share(piece->extra_content);
    if (progress->closed && piece->name.size > 0)
        progress->named_again = true;

    /* An opening "{}" may only hold the place of the arguments that follow. */
    if (span_is(buf_span(&call->arguments), "{}") && opens_object(piece)) {
        buf_truncate(&call->arguments, 0);
        progress->closed = false;
    }
    buf_add(&call->arguments, piece->arguments);
    follow_arguments(progress, piece->arguments);
}

static bool begin(struct chat_calls *calls, struct chat_reply *reply, const struct piece *piece,
                  struct error *error)
{
    size_t at = reply->call_count;
    if (at == CHAT_MAX_TOOL_CALLS)
        return error_set(error, "the LLM asked for more than %d tool calls in one reply",
                         CHAT_MAX_TOOL_CALLS);
    reply->calls = mem_grow(reply->calls, at, sizeof *reply->calls);
    calls->progress = mem_grow(calls->progress, at, sizeof *calls->progress);
    calls->progress[at].index = piece->index;
    reply->call_count++;
    extend(&reply->calls[at], &calls->progress[at], piece);
    return true;
}

static bool place(struct chat_calls *calls, struct chat_reply *reply, struct piece piece,
                  struct error *error)
{
    if (calls->whole)
        return begin(calls, reply, &piece, error);
    size_t at = find_candidate(calls, reply, &piece);
    if (at == reply->call_count && is_stray(calls, reply, &piece))
        at--;
    if (at == reply->call_count) {
        bool blank = piece.id.size == 0 && piece.name.size == 0 && !has_arguments(&piece);
        return blank || begin(calls, reply, &piece, error);
    }

    struct chat_tool_call *call = &reply->calls[at];
    if (is_copy(&piece, call, &calls->progress[at]))
        return true;
    if (continues(&piece, call, &calls->progress[at])) {
        extend(call, &calls->progress[at], &piece);
        return true;
    }
    if (piece.name.size == 0) {
        /* The piece that announced this call looked like the tail of the one before. */
        piece.name = buf_span(&call->name);
        if (piece.id.size == 0)
            piece.id = buf_span(&call->id);
    }
    return begin(calls, reply, &piece, error);
}

static bool is_given(const json_t *value)
{
    return value && !json_is_null(value);
}

/* `item` is NULL for the older form, which has only the function. */
static bool read_piece(struct chat_calls *calls, struct chat_reply *reply, const json_t *item,
                       const json_t *function, struct error *error)
{
    const json_t *arguments = json_object_get(function, "arguments");
    struct piece piece = {
        .id = jsonx_span(json_object_get(item, "id")),
        .name = jsonx_span(json_object_get(function, "name")),
        .arguments = jsonx_span(arguments),
    };
    if (!span_to_integer(jsonx_span(json_object_get(item, "index")), &piece.index))
        piece.index = jsonx_integer(item, "index", NO_INDEX);
    if (is_given(json_object_get(item, "extra_content")))
        piece.extra_content = json_object_get(item, "extra_content");

    struct buf written = {0};
    if (is_given(arguments) && !json_is_string(arguments)) {
        jsonx_write(&written, arguments);
        piece.arguments = buf_span(&written);
    }
    bool ok = place(calls, reply, piece, error);
    buf_release(&written);
    return ok;
}

bool chat_calls_read(struct chat_calls *calls, struct chat_reply *reply, const json_t *delta,
                     struct error *error)
{
    const json_t *items = json_object_get(delta, "tool_calls");
    if (is_given(items) && !json_is_array(items))
        return error_set(error, "the LLM sent tool_calls that are not a list");
    for (size_t i = 0; i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        if (is_given(item) && !json_is_object(item))
            return error_set(error, "the LLM sent a tool call that is not an object");
        if (is_given(item) &&
            !read_piece(calls, reply, item, json_object_get(item, "function"), error))
            return false;
    }
    const json_t *function = json_object_get(delta, "function_call");
    return json_array_size(items) > 0 || json_object_size(function) == 0 ||
           read_piece(calls, reply, NULL, function, error);
}

void chat_calls_finish(const struct chat_calls *calls, struct chat_reply *reply)
{
    bool stopped =
        reply->finish == CHAT_FINISH_LENGTH || reply->finish == CHAT_FINISH_CONTENT_FILTER;
    for (size_t i = 0; i < reply->call_count; i++)
        reply->calls[i].cut_short = stopped && !calls->progress[i].closed;
}
