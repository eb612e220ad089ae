/*
 * An MCP server's replies. The result is the same however the bytes are split, and no error quotes
 * the server.
 */
#include "src/proto/mcp.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"

#define GREETING "{\"id\":1,\"result\":{\"protocolVersion\":\"2025-06-18\"}}"
#define RESOURCE "{\"id\":2,\"result\":{\"contents\":[{\"uri\":\"a://b\",\"text\":\"é\"}]}}"

/* Takes the exchange as far as resources/read. */
static void greet(struct mcp *mcp)
{
    struct mcp_piece piece = {200, NULL, span_of(GREETING), true};
    struct error error;
    fuzz_require(mcp_feed(mcp, &piece, &error) == MCP_NEXT);
    fuzz_require(mcp_feed(mcp, &piece, &error) == MCP_NEXT);
}

static bool read_reply(struct mcp *mcp, struct fuzz_stream *stream, struct buf *log)
{
    struct span input = stream->rest;
    const char *type = span_starts_with(input, "{") ? "application/json" : "text/event-stream";
    json_t *headers = json_pack("{ss ss}", "content-type", type, "mcp-session-id", "s");
    struct mcp_piece piece = {.status = 200, .headers = headers};
    struct error error;
    enum mcp_result result = MCP_MORE;
    while (result == MCP_MORE && !piece.last) {
        piece.bytes = span_of("");
        piece.last = !fuzz_stream_next(stream, &piece.bytes);
        result = mcp_feed(mcp, &piece, &error);
    }
    fuzz_require(result != MCP_MORE);
    if (result == MCP_FAILED) {
        fuzz_require_error(&error, input);
        fuzz_require(!span_contains(span_of(error.message), "secret"));
        buf_add_text(log, error.message);
    } else if (result == MCP_DONE) {
        fuzz_require(utf8_is_valid(mcp_text(mcp)));
        fuzz_note(log, mcp_text(mcp));
    } else {
        mcp_write_request(log, mcp);
    }
    json_decref(headers);
    mcp_free(mcp);
    return result != MCP_FAILED;
}

static bool read_greeting(struct fuzz_stream *stream, struct buf *log)
{
    return read_reply(mcp_new("a://b", NULL), stream, log);
}

static bool read_resource(struct fuzz_stream *stream, struct buf *log)
{
    struct mcp *mcp = mcp_new("a://b", NULL);
    greet(mcp);
    return read_reply(mcp, stream, log);
}

static bool run(struct span input)
{
    bool is_greeting = fuzz_any_split(read_greeting, input);
    return fuzz_any_split(read_resource, input) || is_greeting;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .samples = FUZZ_LIST(GREETING, RESOURCE, "event: message\ndata: " GREETING "\n\n",
                         "data: {\"method\":\"ping\"}\r\n\r\ndata: " RESOURCE,
                         "{\"id\":2,\"error\":{\"code\":-1,\"message\":\"secret\"}}"),
    .words = FUZZ_LIST("data: ", "\n\n", "\r", "\"error\":", "null", "secret", "2025-03-26"),
};
