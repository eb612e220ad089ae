#include "harness/a2a/binding.h"

#include <assert.h>

#include "harness/a2a/transfer.h"
#include "src/net/url.h"

static const struct binding *const bindings[BINDING_COUNT] = {&a2a_jsonrpc, &a2a_http_json,
                                                              &a2a_grpc};

const struct binding *binding_named(const char *card_name)
{
    for (size_t i = 0; i < COUNT_OF(bindings); i++) {
        if (span_is_ignoring_case(span_of(card_name), bindings[i]->card_name))
            return bindings[i];
    }
    return NULL;
}

bool binding_offers(const struct interface *interface, enum operation operation)
{
    return !(operation == OP_LIST && interface->spelling == IN_0_3) &&
           !(operation == OP_SUBSCRIBE && interface->spelling == IN_BINDU);
}

char *binding_required_extensions(const json_t *card, const char *suffix)
{
    const json_t *declared = jsonx_get(card, "capabilities.extensions");
    struct buf uris = {0};
    for (size_t i = 0; i < json_array_size(declared); i++) {
        const json_t *extension = json_array_get(declared, i);
        const char *uri = jsonx_text(extension, "uri");
        if (uri && json_is_true(json_object_get(extension, "required")))
            buf_printf(&uris, "%s%s%s", uris.size ? "," : "", uri, suffix);
    }
    return buf_take(&uris);
}

struct draft binding_draft(const struct interface *interface, const struct a2a_request *request)
{
    assert(interface && interface->binding && request->operation > OP_CARD);
    struct draft draft = interface->binding->draft(interface, request);
    draft.operation = request->operation;
    draft.caller = request->caller;
    draft.odd = request->odd;

    const char *version = request->version ? request->version : interface->version;
    char *uris = request->extensions ? mem_strdup(request->extensions)
                                     : binding_required_extensions(interface->card, "");
    if (!interface->binding->is_binary) {
        draft_set_header(&draft, "Content-Type", draft.json ? "application/json" : NULL);
        draft_set_header(&draft, "Accept",
                         operation_streams(draft.operation) ? "text/event-stream" : NULL);
    }
    draft_set_header(&draft, "A2A-Version", *version ? version : NULL);
    draft_set_header(&draft, DIALECT_EXTENSIONS_HEADER(interface->dialect), *uris ? uris : NULL);
    free(uris);
    return draft;
}

bool binding_can_carry(const struct binding *binding, const struct draft *request,
                       struct error *error)
{
    struct buf bytes = {0};
    bool can = !binding->is_binary || binding->encode(&bytes, request, error);
    buf_release(&bytes);
    return can;
}

void binding_send(struct exchange *exchange)
{
    char *origin = url_origin(exchange->request.url);
    if (!origin) /* libcurl would guess at what was meant */
        exchange_end(exchange, ENDING_UNREACHABLE,
                     "the URL is not http://HOST... or https://HOST...");
    else if (exchange->operation > OP_CARD && exchange->interface)
        exchange->interface->binding->dial(exchange);
    else
        transfer_dial(exchange);
    free(origin);
}
