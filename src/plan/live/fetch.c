#include "src/plan/live/fetch.h"

#include "src/proto/mcp.h"

struct live_fetch {
    struct io *io;
    const char *url;
    struct mcp *mcp;
    uint64_t call;
    live_fetch_done *on_done;
    void *arg;
};

static void post(struct live_fetch *fetch);

static struct plan_call call_of(const struct live_fetch *fetch, const json_t *headers)
{
    return (struct plan_call){.peer = PLAN_PEER_MCP,
                              .url = fetch->url,
                              .headers = headers,
                              .timeout_ms = LIVE_FETCH_CALL_MS,
                              .max_reply_bytes = MCP_MAX_REPLY_BYTES};
}

static void fail(struct live_fetch *fetch, const char *cause)
{
    struct error error;
    error_set(&error, "%s: %s", mcp_method(fetch->mcp), cause);
    fetch->on_done(fetch->arg, (struct span){0}, error.message);
}

static void take(struct live_fetch *fetch, const struct io_reply *reply, bool last)
{
    struct error error;
    struct mcp_piece piece = {reply->status, reply->headers, reply->body, last};
    enum mcp_result result = mcp_feed(fetch->mcp, &piece, &error);
    if (result == MCP_MORE)
        return;
    io_cancel(fetch->io, fetch->call); /* a server may hold its stream open */
    if (result == MCP_NEXT) {
        post(fetch);
    } else if (result == MCP_FAILED) {
        fail(fetch, error.message);
    } else {
        json_t *text = jsonx_string(mcp_text(fetch->mcp)); /* on_done may free the original */
        fetch->on_done(fetch->arg, jsonx_span(text), NULL);
        json_decref(text);
    }
}

static void on_data(void *arg, const struct io_reply *reply)
{
    take(arg, reply, false);
}

static void on_end(void *arg, const struct io_reply *reply)
{
    if (reply->outcome == PLAN_CALL_COMPLETE)
        take(arg, reply, true);
    else
        fail(arg, reply->error);
}

static void post(struct live_fetch *fetch)
{
    struct buf body = {0};
    mcp_write_request(&body, fetch->mcp);
    json_t *headers = mcp_headers(fetch->mcp);
    struct plan_call call = call_of(fetch, headers);
    call.purpose = mcp_method(fetch->mcp);
    call.method = "POST";
    call.body = buf_span(&body);
    fetch->call = io_call(fetch->io, &call, (struct io_handler){on_data, on_end, fetch});
    json_decref(headers);
    buf_release(&body);
}

struct live_fetch *live_fetch_start(struct io *io, const json_t *connection, const char *uri,
                                    live_fetch_done *on_done, void *arg)
{
    struct live_fetch *fetch = mem_alloc(sizeof *fetch);
    *fetch = (struct live_fetch){.io = io,
                                 .url = jsonx_text(connection, "url"),
                                 .mcp = mcp_new(uri, json_object_get(connection, "headers")),
                                 .on_done = on_done,
                                 .arg = arg};
    post(fetch);
    return fetch;
}

static void end_session(const struct live_fetch *fetch)
{
    json_t *headers = mcp_headers(fetch->mcp);
    struct plan_call call = call_of(fetch, headers);
    call.purpose = "end-session";
    call.method = "DELETE";
    io_call_detached(fetch->io, &call);
    json_decref(headers);
}

void live_fetch_free(struct live_fetch *fetch)
{
    if (!fetch)
        return;
    io_cancel(fetch->io, fetch->call);
    if (mcp_has_session(fetch->mcp))
        end_session(fetch);
    mcp_free(fetch->mcp);
    free(fetch);
}
