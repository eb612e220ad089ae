#include "harness/a2a/card.h"

#include <string.h>

#include "src/net/url.h"

/* Interfaces */

/* The part of a URL after its host and port, less a final slash. */
static struct span path_of(const char *url)
{
    struct span path = span_of(url + url_slice(url).origin.size);
    return span_slice(path, 0, path.size - span_ends_with(path, "/"));
}

static bool is_same_url(const char *a, const char *b)
{
    char *origins[] = {url_origin(a), url_origin(b)};
    bool same = origins[0] && origins[1]
                    ? !strcmp(origins[0], origins[1]) && span_equal(path_of(a), path_of(b))
                    : !strcmp(a, b);
    free(origins[0]);
    free(origins[1]);
    return same;
}

bool interface_is_same(const struct interface *a, const struct interface *b)
{
    return a->binding == b->binding && a->dialect == b->dialect && is_same_url(a->url, b->url) &&
           span_equal(span_of(a->tenant), span_of(b->tenant));
}

void interface_set_dialect(struct interface *interface, enum a2a_dialect dialect)
{
    interface->dialect = dialect;
    interface->version = dialect == DIALECT_1_0 ? "1.0" : "";
    if (!interface->binding)
        return;
    interface->spelling = dialect == DIALECT_0_3   ? interface->binding->spelling_0_3
                          : dialect == DIALECT_1_0 ? IN_1_0
                                                   : IN_BINDU;
    free(interface->label);
    interface->label = buf_format("%s %s", dialect_name(dialect), interface->binding->name);
}

static void release_interface(struct interface *interface)
{
    free(interface->url);
    free(interface->tenant);
    free(interface->label);
    free(interface->trouble);
}

static void declare(struct card *card, const json_t *declaration, const char *url,
                    const char *binding, const char *version)
{
    bool is_0_3 = span_starts_with(span_of(version), "0.");
    enum a2a_dialect dialect = card->dialect == DIALECT_BINDU ? DIALECT_BINDU
                               : is_0_3                       ? DIALECT_0_3
                                                              : DIALECT_1_0;
    struct interface new = {.binding = binding ? binding_named(binding) : &a2a_jsonrpc,
                            .base = card->base,
                            .card = card->json,
                            .declaration = declaration};
    if (!url)
        return;
    const char *tenant = jsonx_text(declaration, "tenant");
    bool lacks_version = new.binding &&dialect != DIALECT_1_0 && !new.binding->spelling_0_3;
    if (lacks_version)
        new.binding = NULL;
    new.url =
        new.binding &&new.binding->locate ? new.binding->locate(url, card->base) : mem_strdup(url);
    new.tenant = span_of(tenant).size ? mem_strdup(tenant) : NULL;
    interface_set_dialect(&new, dialect);
    for (size_t i = 0; i < card->interface_count; i++) {
        if (interface_is_same(&card->interfaces[i], &new)) {
            release_interface(&new);
            return;
        }
    }
    if (card->interface_count == CARD_MAX_INTERFACES) {
        card->has_more = true;
        release_interface(&new);
        return;
    }
    if (!new.binding) {
        new.label = buf_format("%s %s", dialect_name(dialect), binding);
        new.trouble = mem_strdup(lacks_version ? "this binding is checked only in A2A 1.0"
                                               : "only JSON-RPC, HTTP+JSON and gRPC are checked");
    }
    card->interfaces[card->interface_count++] = new;
}

/*
 * A 1.0 card may repeat an interface in the members of 0.3, for older clients. Those members have
 * no version of their own, so they add only what `supportedInterfaces` lacks.
 */
static void declare_as_0_3(struct card *card, const json_t *declaration, const char *binding)
{
    const char *url = jsonx_text(declaration, "url");
    const json_t *list = view_get(card->json, "supportedInterfaces");
    for (size_t i = 0; url && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (jsonx_text(item, "url") && is_same_url(jsonx_text(item, "url"), url) &&
            (!binding ||
             span_is_ignoring_case(span_of(view_text(item, "protocolBinding")), binding)))
            return;
    }
    declare(card, declaration, url, binding, "0.3");
}

static void read_interfaces(struct card *card)
{
    if (card->dialect == DIALECT_BINDU) {
        /* Bindu's `url` often lacks the port, and its gateway calls the address that it is given.
         */
        char *url = buf_format("%s/", card->base);
        declare(card, card->json, url, NULL, NULL);
        free(url);
        return;
    }
    const json_t *list = view_get(card->json, "supportedInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        declare(card, item, jsonx_text(item, "url"), view_text(item, "protocolBinding"),
                view_text(item, "protocolVersion"));
    }
    declare_as_0_3(card, card->json, view_text(card->json, "preferredTransport"));
    list = view_get(card->json, "additionalInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        declare_as_0_3(card, item, jsonx_text(item, "transport"));
    }
}

void card_release(struct card *card)
{
    for (size_t i = 0; i < card->interface_count; i++)
        release_interface(&card->interfaces[i]);
    free(card->base);
}

/* The search */

static enum a2a_dialect dialect_of_card(const json_t *card)
{
    const json_t *extensions = jsonx_get(card, "capabilities.extensions");
    if (view_get(card, "supportedInterfaces"))
        return DIALECT_1_0;
    /* Bindu's cards claim "1.0.0". One that claims 0.3 may merely have a DID of Bindu's. */
    bool claims_0_3 = span_starts_with(span_of(view_text(card, "protocolVersion")), "0.");
    for (size_t i = 0; !claims_0_3 && i < json_array_size(extensions); i++) {
        if (span_starts_with(span_of(jsonx_text(json_array_get(extensions, i), "uri")),
                             "did:bindu:"))
            return DIALECT_BINDU;
    }
    if (view_get(card, "agentTrust"))
        return DIALECT_BINDU;
    return view_get(card, "url") || view_get(card, "protocolVersion") ? DIALECT_0_3 : DIALECT_1_0;
}

static bool is_card(const struct exchange *got)
{
    static const char *const signs[] = {"supportedInterfaces", "capabilities", "skills",
                                        "protocolVersion", "defaultInputModes"};
    for (size_t i = 0; view_succeeded(got) && i < COUNT_OF(signs); i++) {
        if (view_get(got->reply.json, signs[i]))
            return true;
    }
    return false;
}

/* The URL of the place that the search has reached, to free, and its base. NULL past the last. */
static char *find_place(const struct card *card, struct span *base)
{
    static const char *const paths[] = {"/.well-known/agent-card.json", "/.well-known/agent.json"};
    const char *url = card->url;
    struct url_slices slices = url_slice(url);
    size_t root = slices.origin.size;
    struct span named = {url, root + slices.path.size};
    if (span_ends_with(named, ".json")) {
        size_t well_known = span_find(named, span_of("/.well-known/"));
        *base = span_slice(named, 0, well_known != SPAN_NOT_FOUND ? well_known : root);
        return card->place ? NULL : mem_strdup(url);
    }
    size_t path_end = named.size - span_ends_with(named, "/");
    *base = span_slice(named, 0, card->place < COUNT_OF(paths) ? path_end : root);
    if (card->place >= COUNT_OF(paths) * (path_end > root ? 2 : 1))
        return NULL;
    return buf_format("%.*s%s%s", SPAN_ARGS(*base), paths[card->place % COUNT_OF(paths)],
                      url + named.size);
}

bool card_seek(struct card *card, const struct exchange *got, struct draft *next)
{
    struct span base;
    if (is_card(got)) {
        free(find_place(card, &base));
        card->base = span_copy(base);
        card->json = got->reply.json;
        card->dialect = dialect_of_card(card->json);
        read_interfaces(card);
        return false;
    }
    /* A redirect that leaves the origin usually leads to a login page. */
    const char *location =
        got && got->status / 100 == 3 ? headers_get(&got->headers, "Location") : NULL;
    char *url = location && card->redirects < CARD_MAX_REDIRECTS
                    ? url_within_origin(got->request.url, location)
                    : NULL;
    card->redirects = url ? card->redirects + 1 : 0;
    if (got && !url) {
        card->without_version = got->status == 400 && !card->without_version;
        card->place += !card->without_version;
        if (!card->without_version && card->on_miss)
            card->on_miss(card->arg, got);
        if (!card->without_version && got->ending != ENDING_COMPLETE)
            return false;
    }
    if (!url && !(url = find_place(card, &base)))
        return false;
    *next = (struct draft){OP_CARD, "GET", url};
    draft_set_header(next, "A2A-Version", card->without_version ? NULL : "1.0");
    return true;
}
