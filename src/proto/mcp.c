#include "src/proto/mcp.h"

#include <inttypes.h>

#include "src/base/crypto.h"
#include "src/base/version.h"
#include "src/proto/jsonrpc.h"
#include "src/proto/sse.h"

#define VERSION "2025-06-18"
#define MODERN_VERSION "2026-07-28" /* which has no `initialize` */
#define META "io.modelcontextprotocol/"
#define RPC_INTERNAL_ERROR (-32603)

/* That a server may answer `initialize` with. A read is the same in all of them. */
static const char *const session_versions[] = {"2025-03-26", VERSION, "2025-11-25"};

/* A request's id is the number of its step. The notification has none. */
enum step {
    STEP_NOTIFY,
    STEP_INITIALIZE,
    STEP_READ,
};

struct mcp {
    char *uri;
    json_t *headers;
    enum step step;
    bool started_over;
    const char *version; /* NULL until it is agreed */
    char *session;       /* NULL if there is none */
    json_t *text;
    char *not_greeted; /* why `initialize` failed, if the read goes on without it; or NULL */

    /* The reply so far: one or the other. */
    struct buf body;
    struct sse_reader *events;
};

struct mcp *mcp_new(const char *uri, const json_t *headers)
{
    struct mcp *mcp = mem_alloc(sizeof *mcp);
    mcp->uri = mem_strdup(uri);
    mcp->headers = jsonx_share(headers);
    mcp->step = STEP_INITIALIZE;
    return mcp;
}

static void forget_reply(struct mcp *mcp)
{
    buf_release(&mcp->body);
    sse_reader_free(mcp->events);
    mcp->events = NULL;
}

void mcp_free(struct mcp *mcp)
{
    if (!mcp)
        return;
    forget_reply(mcp);
    free(mcp->uri);
    free(mcp->session);
    free(mcp->not_greeted);
    json_decref(mcp->headers);
    json_decref(mcp->text);
    free(mcp);
}

const char *mcp_method(const struct mcp *mcp)
{
    static const char *const methods[] = {
        [STEP_INITIALIZE] = "initialize",
        [STEP_NOTIFY] = "notifications/initialized",
        [STEP_READ] = "resources/read",
    };
    return methods[mcp->step];
}

static json_t *new_client_info(void)
{
    return json_pack("{ss ss}", "name", "assay-gateway", "version", ASSAY_VERSION);
}

static json_t *new_read_params(const struct mcp *mcp)
{
    json_t *meta = mcp->not_greeted
                       ? json_pack("{ss s{} so}", META "protocolVersion", mcp->version,
                                   META "clientCapabilities", META "clientInfo", new_client_info())
                       : NULL;
    return json_pack("{ss so*}", "uri", mcp->uri, "_meta", meta);
}

void mcp_write_request(struct buf *out, const struct mcp *mcp)
{
    json_t *request = json_pack("{ss so* ss}", "jsonrpc", "2.0", "id",
                                mcp->step == STEP_NOTIFY ? NULL : json_integer(mcp->step), "method",
                                mcp_method(mcp));
    if (mcp->step == STEP_INITIALIZE)
        json_object_set_new(request, "params",
                            json_pack("{ss s{} so}", "protocolVersion", VERSION, "capabilities",
                                      "clientInfo", new_client_info()));
    else if (mcp->step == STEP_READ)
        json_object_set_new(request, "params", new_read_params(mcp));
    jsonx_write(out, request);
    json_decref(request);
}

/* Replaces the field, however it was spelled. A NULL value only removes it. */
static void set_header(json_t *headers, const char *name, const char *value)
{
    for (void *at = json_object_iter(headers), *next; at; at = next) {
        next = json_object_iter_next(headers, at);
        if (span_is_ignoring_case(span_of(json_object_iter_key(at)), name))
            json_object_del(headers, json_object_iter_key(at));
    }
    if (value)
        json_object_set_new(headers, name, json_string(value));
}

static bool is_visible_ascii(struct span text)
{
    for (size_t i = 0; i < text.size; i++) {
        if (text.data[i] < '!' || text.data[i] > '~')
            return false;
    }
    return true;
}

/* The URI comes from a server's index. One that a header cannot carry as it is goes in base64. */
static void set_name_header(json_t *headers, const char *uri)
{
    struct buf name = {0};
    if (is_visible_ascii(span_of(uri)) && !span_starts_with(span_of(uri), "=?base64?")) {
        buf_add_text(&name, uri);
    } else {
        buf_add_text(&name, "=?base64?");
        crypto_base64_encode(&name, span_of(uri));
        buf_add_text(&name, "?=");
    }
    set_header(headers, "Mcp-Name", buf_text(&name));
    buf_release(&name);
}

json_t *mcp_headers(const struct mcp *mcp)
{
    json_t *headers = mcp->headers ? json_copy(mcp->headers) : json_object();
    set_header(headers, "Content-Type", "application/json");
    set_header(headers, "Accept", "application/json, text/event-stream");
    set_header(headers, "MCP-Protocol-Version", mcp->version);
    set_header(headers, "Mcp-Session-Id", mcp->session);
    if (mcp->not_greeted) {
        set_header(headers, "Mcp-Method", mcp_method(mcp));
        set_name_header(headers, mcp->uri);
    }
    return headers;
}

static bool take_greeting(struct mcp *mcp, const json_t *result, const json_t *headers,
                          struct error *error)
{
    struct span session = jsonx_span(json_object_get(headers, "mcp-session-id"));
    if (!is_visible_ascii(session) || session.size > MCP_MAX_SESSION_BYTES)
        return error_set(error, "the session id is not up to %d visible ASCII characters",
                         MCP_MAX_SESSION_BYTES);
    mcp->session = session.size ? span_copy(session) : NULL;
    for (size_t i = 0; i < COUNT_OF(session_versions); i++) {
        if (jsonx_is(result, "protocolVersion", session_versions[i]))
            mcp->version = session_versions[i];
    }
    if (!mcp->version)
        return error_set(error,
                         "protocolVersion is none of 2025-03-26, " VERSION " and 2025-11-25");
    mcp->step = STEP_NOTIFY;
    return true;
}

static bool take_text(struct mcp *mcp, const json_t *result, struct error *error)
{
    if (jsonx_is(result, "resultType", "input_required"))
        return error_set(error, "the server asks for input, which the gateway cannot give");
    const json_t *contents = json_object_get(result, "contents");
    for (size_t i = 0; i < json_array_size(contents); i++) {
        const json_t *item = json_array_get(contents, i);
        if (jsonx_is(item, "uri", mcp->uri) && jsonx_text(item, "text")) {
            mcp->text = jsonx_share(json_object_get(item, "text"));
            return true;
        }
    }
    return error_set(error, "no item of `contents` has the `uri` asked for and a `text`");
}

/* `error` says how `initialize` was refused. The server may be one that has no such method. */
static enum mcp_result skip_greeting(struct mcp *mcp, const struct error *error)
{
    mcp->not_greeted = mem_strdup(error->message);
    mcp->version = MODERN_VERSION;
    mcp->step = STEP_READ;
    return MCP_NEXT;
}

static enum mcp_result take_rpc_error(struct mcp *mcp, int64_t code, struct error *error)
{
    error_set(error, "JSON-RPC error %" PRId64, code);
    return mcp->step == STEP_INITIALIZE && code != RPC_INTERNAL_ERROR ? skip_greeting(mcp, error)
                                                                      : MCP_FAILED;
}

/* MCP_MORE unless `text` is the answer to the open request. */
static enum mcp_result take_message(struct mcp *mcp, struct span text, const json_t *headers,
                                    struct error *error)
{
    struct error ignored;
    json_t *message = jsonx_parse(text, &ignored);
    struct jsonrpc_reply reply = jsonrpc_read_reply(message);
    bool refused = !reply.result && jsonx_given(message, "error");
    enum mcp_result result = MCP_FAILED;
    if (jsonx_integer(message, "id", -1) != mcp->step || (!reply.result && !refused))
        result = MCP_MORE;
    else if (refused)
        result = take_rpc_error(mcp, reply.code, error);
    else if (mcp->step == STEP_INITIALIZE)
        result = take_greeting(mcp, reply.result, headers, error) ? MCP_NEXT : MCP_FAILED;
    else if (take_text(mcp, reply.result, error))
        result = MCP_DONE;
    json_decref(message);
    return result;
}

static enum mcp_result feed_events(struct mcp *mcp, const struct mcp_piece *piece,
                                   struct error *error)
{
    if (!mcp->events)
        mcp->events = sse_reader_new(MCP_MAX_REPLY_BYTES);
    struct span rest = piece->bytes;
    struct sse_event event;
    enum sse_result read;
    while ((read = sse_reader_next(mcp->events, &rest, &event)) == SSE_EVENT) {
        enum mcp_result result = take_message(mcp, event.data, piece->headers, error);
        if (result != MCP_MORE)
            return result;
    }
    if (read == SSE_TOO_LARGE) {
        error_set(error, "an event is larger than %zu bytes", MCP_MAX_REPLY_BYTES);
        return MCP_FAILED;
    }
    if (piece->last && sse_reader_finish(mcp->events, &event))
        return take_message(mcp, event.data, piece->headers, error);
    return MCP_MORE;
}

static bool is_event_stream(const json_t *headers)
{
    struct span rest = jsonx_span(json_object_get(headers, "content-type"));
    struct span type;
    return span_split(&rest, ';', &type) &&
           span_is_ignoring_case(span_trim(type), "text/event-stream");
}

static enum mcp_result take_refusal(struct mcp *mcp, int status, struct error *error)
{
    if (status == 404 && mcp->session) {
        free(mcp->session);
        mcp->session = NULL;
        if (!mcp->started_over) {
            mcp->started_over = true;
            mcp->version = NULL;
            mcp->step = STEP_INITIALIZE;
            return MCP_NEXT;
        }
    }
    error_set(error, "HTTP %d", status);
    bool may_be_modern = status == 400 || status == 404 || status == 405;
    return mcp->step == STEP_INITIALIZE && may_be_modern ? skip_greeting(mcp, error) : MCP_FAILED;
}

static enum mcp_result feed(struct mcp *mcp, const struct mcp_piece *piece, struct error *error)
{
    if (piece->status / 100 != 2)
        return take_refusal(mcp, piece->status, error);
    if (mcp->step == STEP_NOTIFY) {
        mcp->step = STEP_READ;
        return MCP_NEXT;
    }
    if (is_event_stream(piece->headers))
        return feed_events(mcp, piece, error);
    buf_add(&mcp->body, piece->bytes);
    return piece->last ? take_message(mcp, buf_span(&mcp->body), piece->headers, error) : MCP_MORE;
}

enum mcp_result mcp_feed(struct mcp *mcp, const struct mcp_piece *piece, struct error *error)
{
    enum mcp_result result = feed(mcp, piece, error);
    if (result == MCP_MORE && piece->last) {
        error_set(error, "the reply holds no JSON-RPC answer with the id %d", (int)mcp->step);
        result = MCP_FAILED;
    }
    if (result == MCP_FAILED && mcp->not_greeted) {
        struct error cause = *error;
        error_set(error, "%s in revision " MODERN_VERSION ", after %s for initialize",
                  cause.message, mcp->not_greeted);
    }
    if (result != MCP_MORE)
        forget_reply(mcp);
    return result;
}

struct span mcp_text(const struct mcp *mcp)
{
    return jsonx_span(mcp->text);
}

bool mcp_has_session(const struct mcp *mcp)
{
    return mcp->session != NULL;
}
