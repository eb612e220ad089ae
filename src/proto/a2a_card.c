#include "src/proto/a2a_card.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "src/net/url.h"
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

/* Whether `version` is `major_minor`, with or without a patch number. */
static bool is_version(const char *version, const char *major_minor)
{
    struct span rest = span_of(version);
    return span_skip(&rest, major_minor) && (rest.size == 0 || span_starts_with(rest, "."));
}

/* The dialect of an entry of supportedInterfaces, or NULL. Drafts of 1.0 gave it no version. */
static const struct a2a_dialect *dialect_of_version(const char *version)
{
    if (!version || !*version || span_is(span_of(version), "1") ||
        span_starts_with(span_of(version), "1."))
        return &a2a_v1_0;
    return is_version(version, "0.3") || is_version(version, "0.2") ? &a2a_v0_3 : NULL;
}

static struct span without_last_slash(struct span path)
{
    if (span_ends_with(path, "/"))
        path.size--;
    return path;
}

struct interface {
    const char *url;
    const char *binding;
    const struct a2a_dialect *dialect;
    const char *tenant;
};

/* The best of the interfaces seen so far. */
struct choice {
    struct span wanted_path;
    struct interface best;
    bool best_is_at_path;
    bool saw_any;
};

static void consider(struct choice *choice, struct interface offer)
{
    if (!offer.url)
        return;
    choice->saw_any = true;
    if (!offer.dialect || (offer.binding && strcasecmp(offer.binding, "JSONRPC") != 0))
        return;

    struct span path = without_last_slash(url_slice(offer.url).path);
    bool is_at_path = path.size > 0 && span_equal(path, choice->wanted_path);
    if (!choice->best.url || (is_at_path && !choice->best_is_at_path)) {
        choice->best = offer;
        choice->best_is_at_path = is_at_path;
    }
}

/* `older` is the dialect of the interfaces that are listed as 0.3 lists them. */
static struct interface choose_interface(const json_t *json, struct span path,
                                         const struct a2a_dialect *older)
{
    struct choice choice = {.wanted_path = without_last_slash(path)};

    const json_t *list = json_object_get(json, "supportedInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        consider(&choice, (struct interface){
                              .url = jsonx_text(entry, "url"),
                              .binding = jsonx_text(entry, "protocolBinding"),
                              .dialect = dialect_of_version(jsonx_text(entry, "protocolVersion")),
                              .tenant = jsonx_text(entry, "tenant"),
                          });
    }

    consider(&choice, (struct interface){.url = jsonx_text(json, "url"),
                                         .binding = jsonx_text(json, "preferredTransport"),
                                         .dialect = older});
    list = json_object_get(json, "additionalInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *entry = json_array_get(list, i);
        consider(&choice, (struct interface){.url = jsonx_text(entry, "url"),
                                             .binding = jsonx_text(entry, "transport"),
                                             .dialect = older});
    }
    return choice.saw_any ? choice.best : (struct interface){.dialect = &a2a_bindu};
}

bool a2a_is_card(const json_t *json)
{
    static const char *const signs[] = {"url", "supportedInterfaces", "capabilities", "skills",
                                        "id"};

    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        if (json_object_get(json, signs[i]))
            return jsonx_text(json, "name") != NULL;
    }
    return false;
}

struct a2a_card a2a_card_read(const json_t *json, struct span path)
{
    const char *id = jsonx_text(json, "id");
    struct a2a_card card = {.did = is_did(id) ? id : NULL};

    /*
     * Bindu declares 1.0.0 and speaks nearly 0.3. A card that declares 0.3 only borrows its
     * DIDs.
     */
    bool declares_0_3 = is_version(jsonx_text(json, "protocolVersion"), "0.3");
    bool is_bindu = jsonx_get(json, "agentTrust") != NULL;
    const json_t *extensions = jsonx_get(json, "capabilities.extensions");
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        const char *uri = jsonx_text(json_array_get(extensions, i), "uri");
        if (!card.did && is_did(uri))
            card.did = uri;
        if (!card.x402_extension && x402_is_extension(uri))
            card.x402_extension = uri;
        if (!declares_0_3 && span_starts_with(span_of(uri), "did:bindu:"))
            is_bindu = true;
    }

    struct interface chosen = choose_interface(json, path, is_bindu ? &a2a_bindu : &a2a_v0_3);
    card.dialect = chosen.dialect;
    card.url = chosen.url;
    card.tenant = chosen.tenant && *chosen.tenant ? chosen.tenant : NULL;
    return card;
}

char *a2a_card_choose_path(const struct a2a_card *card, const char *endpoint)
{
    struct url_slices url = url_slice(endpoint);
    struct span path = url.path;
    struct span offered = url_slice(card->url ? card->url : "").path;
    if (a2a_path_is_safe(offered) &&
        (path.size <= 1 || span_equal(without_last_slash(path), without_last_slash(offered))))
        path = offered;

    bool wants_slash = path.size == 0 || (card->dialect && card->dialect->path_ends_in_slash);
    const char *slash = wants_slash && !span_ends_with(path, "/") ? "/" : "";
    return buf_format("%.*s%s%.*s", SPAN_ARGS(path), slash, SPAN_ARGS(url.query));
}

bool a2a_path_is_safe(struct span path)
{
    for (size_t i = 0; i < path.size; i++) {
        if ((unsigned char)path.data[i] <= ' ' || path.data[i] == 0x7F)
            return false;
    }
    return span_starts_with(path, "/");
}
