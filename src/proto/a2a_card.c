#include "src/proto/a2a_card.h"

#include <ctype.h>
#include <string.h>

#include "src/proto/x402.h"

static bool is_did(const char *text)
{
    struct span rest = span_of(text);
    if (!span_skip(&rest, "did:"))
        return false;

    size_t size = 0;
    while (size < rest.size && isalnum((unsigned char)rest.data[size]))
        size++;
    return size > 0 && span_starts_with(span_from(rest, size), ":");
}

/* The URL of the first interface in `list` whose member `key` says JSON-RPC. */
static const char *jsonrpc_interface(const json_t *list, const char *key)
{
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (jsonx_is(json_array_get(list, i), key, "JSONRPC"))
            return jsonx_text(json_array_get(list, i), "url");
    }
    return NULL;
}

static const char *jsonrpc_url(const json_t *json)
{
    const char *url = jsonx_text(json, "url");
    const char *transport = jsonx_text(json, "preferredTransport");
    if (url && (!transport || strcmp(transport, "JSONRPC") == 0))
        return url;

    url = jsonrpc_interface(jsonx_get(json, "additionalInterfaces"), "transport");
    return url ? url : jsonrpc_interface(jsonx_get(json, "supportedInterfaces"), "protocolBinding");
}

bool a2a_card_read(const json_t *json, struct a2a_card *card)
{
    if (!jsonx_text(json, "name"))
        return false;

    const char *id = jsonx_text(json, "id");
    *card = (struct a2a_card){.did = is_did(id) ? id : NULL, .url = jsonrpc_url(json)};

    /* protocolVersion is no guide: Bindu declares 1.0.0 and speaks something near 0.3. */
    bool is_bindu = !card->url || jsonx_get(json, "agentTrust");
    const json_t *extensions = jsonx_get(json, "capabilities.extensions");
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        const char *uri = jsonx_text(json_array_get(extensions, i), "uri");
        if (!card->did && is_did(uri))
            card->did = uri;
        if (!card->x402_extension && x402_is_extension(uri))
            card->x402_extension = uri;
        if (span_starts_with(span_of(uri), "did:bindu:"))
            is_bindu = true;
    }
    card->dialect = is_bindu ? &a2a_bindu : &a2a_v0_3;
    return true;
}

struct a2a_url a2a_url_split(const char *url)
{
    size_t scheme = strcspn(url, ":/?#");
    size_t path = 0;
    if (strncmp(url + scheme, "://", 3) == 0)
        path = scheme + 3 + strcspn(url + scheme + 3, "/?#");
    size_t query = path + strcspn(url + path, "?#");

    return (struct a2a_url){
        .origin = {url, path},
        .path = {url + path, query - path},
        .query = {url + query, strcspn(url + query, "#")},
    };
}

bool a2a_path_is_safe(struct span path)
{
    for (size_t i = 0; i < path.size; i++) {
        if ((unsigned char)path.data[i] <= ' ' || path.data[i] == 0x7F)
            return false;
    }
    return span_starts_with(path, "/");
}
