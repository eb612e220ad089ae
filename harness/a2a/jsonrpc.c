/* The JSON-RPC binding: every operation is a POST of an envelope to one URL. */
#include "harness/a2a/transfer.h"
#include "src/base/crypto.h"

static struct draft make_draft(const struct interface *interface, const struct a2a_request *request)
{
    bool wants_card = request->operation == OP_EXTENDED_CARD;
    json_t *params = a2a_request_params(request, interface->spelling, true);
    if (interface->tenant && !json_object_get(params, "tenant"))
        json_object_set_new(params, "tenant", jsonx_string(span_of(interface->tenant)));
    struct draft draft = {.method = "GET"};
    if (wants_card && interface->dialect == DIALECT_BINDU) {
        draft.url = buf_format("%s/agent/private.json", interface->base);
    } else {
        bool has_params =
            !wants_card || interface->dialect == DIALECT_1_0 || json_object_size(params);
        draft = draft_of_url("POST", interface->url);
        draft.json =
            mem_check(json_pack("{ss ss ss sO*}", "jsonrpc", "2.0", "id", crypto_uuid().text,
                                "method", operation_method(request->operation, interface->dialect),
                                "params", has_params ? params : NULL));
    }
    json_decref(params);
    return draft;
}

const struct binding a2a_jsonrpc = {
    "JSON-RPC",           "JSONRPC",           IN_0_3,
    .has_envelope = true, .draft = make_draft, .dial = transfer_dial};
