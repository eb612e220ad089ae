/* Finds the card, and tells its dialect. */
#include <string.h>

#include "harness/check/rules/subjects.h"
#include "harness/check/session_internal.h"
#include "src/net/address.h"

#define MAX_REDIRECTS 3

char *session_origin_of(const char *url)
{
    struct span rest = span_of(url);
    bool secure = span_skip(&rest, "https://");
    if (!secure && !span_skip(&rest, "http://"))
        return NULL;
    struct span authority = span_slice(rest, 0, strcspn(rest.data, "/?#"));
    const char *colon = memrchr(authority.data, ':', authority.size);
    int64_t port = secure ? 443 : 80;
    if (span_contains(authority, "@") || span_contains(authority, "\\"))
        return NULL;
    if (colon && !span_ends_with(authority, "]") &&
        !span_to_integer(span_from(authority, (size_t)(colon + 1 - authority.data)), &port))
        return NULL;
    char *host = address_host_of_url(url);
    char *origin = host ? buf_format(strchr(host, ':') ? "%s://[%s]:%d" : "%s://%s:%d",
                                     secure ? "https" : "http", host, (int)port)
                        : NULL;
    free(host);
    return origin;
}

/* Follows redirects only within the named origin: one that leaves it is usually a login page. */
static const struct exchange *fetch(struct probe *probe, const char *url, const char *version)
{
    struct draft draft = wire_draft_url("GET", url);
    for (int redirects = 0;; redirects++) {
        draft.operation = OP_CARD;
        wire_set_header(&draft, "A2A-Version", version);
        const struct exchange *got = wire_finish(probe, wire_start(probe, &draft));
        const char *location = headers_get(&got->headers, "Location");
        if (got->status / 100 != 3 || !location || redirects == MAX_REDIRECTS)
            return got;
        bool is_path = location[0] == '/' && location[1] != '/';
        if (!is_path && !wire_is_named_origin(probe, location))
            return got;
        draft.method = "GET";
        draft.url = buf_format("%s%s", is_path ? probe->agent->origin : "", location);
    }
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

const char *discover_advice(const struct probe *probe, const struct exchange *got)
{
    if (view_error(got) != ERROR_UNAUTHENTICATED && view_error(got) != ERROR_FORBIDDEN)
        return "";
    if (!wire_is_named_origin(probe, got->request.url))
        return "; it wants credentials, which go only to the origin that you named";
    if (jsonx_is(got->reply.json, "details.reason", "missing_signature_headers"))
        return "; it wants signed requests from a DID's token: give that of a client that is no "
               "DID";
    return probe->agent->has_credentials ? "; the credentials were refused"
                                         : "; it wants credentials: give --bearer-env or --header";
}

static void add_miss(struct buf *misses, const struct probe *probe, const struct exchange *got)
{
    const char *location = headers_get(&got->headers, "Location");
    buf_printf(misses, "\n  %s: %s", got->request.url, view_outcome(got).text);
    buf_add_text(misses, discover_advice(probe, got));
    if (got->status / 100 == 3 && location)
        buf_printf(misses, "; it redirects to %s, which may be a login page", location);
    else if (view_succeeded(got) && got->reply.json)
        buf_add_text(misses, ", JSON that is no agent card");
}

/* The card's exchange, or NULL with what was met in *misses. Sets the agent's base. */
static const struct exchange *seek_card(struct session *session, struct buf *misses)
{
    static const char *const paths[] = {"/.well-known/agent-card.json", "/.well-known/agent.json"};
    struct probe probe = session_probe(session, NULL);
    const char *url = session->options->url;
    struct span named = span_slice(span_of(url), 0, strcspn(url, "?#"));
    size_t root = strlen("https://") + strcspn(url + strlen("https://"), "/?#");
    bool names_card = span_ends_with(named, ".json");
    size_t well_known = span_find(named, span_of("/.well-known/"));
    size_t path_end = named.size - span_ends_with(named, "/");
    size_t bases[] = {!names_card                    ? path_end
                      : well_known != SPAN_NOT_FOUND ? well_known
                                                     : root,
                      root};
    size_t tries = names_card ? 1 : COUNT_OF(paths) * (bases[0] > root ? 2 : 1);
    for (size_t i = 0; i < tries; i++) {
        struct span base = span_slice(named, 0, bases[i / COUNT_OF(paths)]);
        char *place = names_card ? mem_strdup(url)
                                 : buf_format("%.*s%s%s", SPAN_ARGS(base),
                                              paths[i % COUNT_OF(paths)], url + named.size);
        const struct exchange *got = fetch(&probe, place, "1.0");
        if (got->status == 400)
            got = fetch(&probe, place, NULL);
        free(place);
        if (is_card(got)) {
            session->agent.base = span_copy(base);
            return got;
        }
        add_miss(misses, &probe, got);
        if (got->ending != ENDING_COMPLETE)
            break;
    }
    return NULL;
}

static enum dialect dialect_of_card(const json_t *card)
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

bool discover_card(struct session *session)
{
    struct agent *agent = &session->agent;
    struct buf misses = {0};
    buf_add_text(&misses, "found no agent card:");
    agent->card_exchange = seek_card(session, &misses);
    if (!agent->card_exchange)
        session->end.trouble = finding_redact(session, buf_span(&misses));
    buf_release(&misses);
    if (!agent->card_exchange)
        return false;
    agent->card = agent->card_exchange->reply.json;
    agent->dialect = dialect_of_card(agent->card);
    interfaces_read(agent);
    struct probe probe = session_probe(session, NULL);
    for (size_t i = 0; subjects[i]; i++) {
        if (subjects[i]->on_exchange)
            subjects[i]->on_exchange(&probe, agent->card_exchange);
    }
    return true;
}

void discover_release(struct agent *agent)
{
    interfaces_release(agent);
    free(agent->origin);
    free(agent->base);
}
