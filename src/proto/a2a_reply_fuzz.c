/*
 * An agent's reply, through all that reads one: JSON-RPC, A2A and x402. Its phase and state agree,
 * a task has an id, and text is UTF-8.
 */
#include "src/proto/a2a_reply.h"

#include "src/base/fuzz/testkit.h"
#include "src/base/utf8.h"
#include "src/proto/jsonrpc.h"
#include "src/proto/x402.h"

static bool read_result(const json_t *result, struct buf *text)
{
    struct a2a_reply reply;
    struct error error;
    if (!a2a_reply_read(result, &reply, &error)) {
        fuzz_require_error(&error, span_of(""));
        return false;
    }
    fuzz_require(reply.state ? reply.task_id != NULL : reply.phase == A2A_COMPLETED);
    fuzz_require((reply.phase == A2A_PAUSED) == a2a_state_is_pause(reply.state));
    fuzz_require(!reply.is_stale || reply.phase == A2A_PAUSED);
    const json_t *receipts = x402_read_metadata(&reply).receipts;
    fuzz_require(!receipts || json_array_size(receipts) > 0);
    a2a_add_message_text(text, &reply);
    a2a_add_artifact_text(text, &reply);
    return true;
}

static bool run(struct span input)
{
    struct error error;
    json_t *body = a2a_reply_parse(input, &error);
    struct jsonrpc_reply rpc = jsonrpc_read_reply(body);
    fuzz_require(!(rpc.result && rpc.is_error));
    struct buf text = {0};
    if (rpc.is_error)
        jsonrpc_describe_error(&text, &rpc);
    bool accepted = rpc.result && read_result(rpc.result, &text);
    fuzz_require(utf8_is_valid(buf_span(&text)));

    const char *header = NULL;
    json_t *terms = x402_read_demand(NULL, body, &header);
    fuzz_require(!terms || x402_is_payment_header(header));
    json_decref(terms);
    buf_release(&text);
    json_decref(body);
    return accepted;
}

const struct fuzz_target fuzz_target = {
    .run = run,
    .files = FUZZ_LIST("fixtures/*/*-response.json"),
    .samples =
        FUZZ_LIST("{\"result\":{\"kind\":\"message\",\"role\":\"agent\",\"parts\":[{\"data\":{}},"
                  "{\"file\":{\"mimeType\":\"text/plain\",\"bytes\":\"w6k=\"}}],\"metadata\":"
                  "{\"x402.payment.status\":\"payment-required\",\"x402.payment.receipts\":[1]}}}"),
    .words = FUZZ_LIST("null", "[]", "1e999", "12.50", "\\u0000",
                       "\"raw\":", "\"url\":", "payment-required", "TASK_STATE_AUTH_REQUIRED"),
};
