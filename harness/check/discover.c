/* Finds the card, reads its interfaces, and confirms each with a request that changes nothing. */
#include <string.h>

#include "harness/check/session_internal.h"
#include "harness/check/subjects.h"
#include "src/base/crypto.h"
#include "src/net/address.h"

#define MAX_REDIRECTS 3

static const struct check checks[] = {
    {"interface.answers",
     "Each interface that the card declares answers at its URL",
     {{LEVEL_MUST, "8.3.1"}, {LEVEL_MUST, "5.6.4"}, {LEVEL_MUST, "A2A 0.3, 5.6.4"}},
     "Put the address that clients can reach in the card, and declare only what is served there"},
    {"interface.dialect",
     "Each interface speaks the version of A2A that the card declares for it",
     {{LEVEL_MUST, "8.3.1"}, {LEVEL_MUST, "5.6.4"}},
     "Correct `protocolVersion` in the card, or serve that version's methods"},
    {0},
};

const struct subject interface_subject = {checks};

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

/* The card */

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

static bool is_login_wall(const struct exchange *got)
{
    return view_error(got) == ERROR_UNAUTHENTICATED || view_error(got) == ERROR_FORBIDDEN;
}

static const char *advice_on_credentials(const struct probe *probe, const struct exchange *got)
{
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
    if (is_login_wall(got))
        buf_add_text(misses, advice_on_credentials(probe, got));
    else if (got->status / 100 == 3 && location)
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

/* Interfaces */

static void set_dialect(struct interface *interface, enum dialect dialect)
{
    interface->dialect = dialect;
    free(interface->label);
    interface->label = buf_format("%s %s", dialect_name(dialect),
                                  interface->binding == BINDING_REST ? "HTTP+JSON" : "JSON-RPC");
}

static void declare(struct agent *agent, const json_t *declaration, const char *url,
                    const char *binding, const char *version)
{
    struct span name = span_of(binding ? binding : "JSONRPC");
    bool is_0_3 = span_starts_with(span_of(version), "0.");
    enum dialect dialect = agent->dialect == DIALECT_BINDU ? DIALECT_BINDU
                           : is_0_3                        ? DIALECT_0_3
                                                           : DIALECT_1_0;
    struct interface new = {.declaration = declaration, .binding = BINDING_OTHER};
    if (span_is_ignoring_case(name, "JSONRPC"))
        new.binding = BINDING_JSONRPC;
    else if (span_is_ignoring_case(name, "HTTP+JSON"))
        new.binding = BINDING_REST;
    if (!url || agent->interface_count == SESSION_MAX_INTERFACES)
        return;
    const char *tenant = jsonx_text(declaration, "tenant");
    for (size_t i = 0; i < agent->interface_count; i++) {
        const struct interface *old = &agent->interfaces[i];
        if (old->binding == new.binding && old->dialect == dialect && !strcmp(old->url, url) &&
            span_equal(span_of(old->tenant), span_of(tenant)))
            return;
    }
    new.url = mem_strdup(url);
    new.tenant = tenant &&*tenant ? mem_strdup(tenant) : NULL;
    set_dialect(&new, dialect);
    if (new.binding == BINDING_OTHER) {
        free(new.label);
        new.label = buf_format("%s %s", dialect_name(dialect), binding);
        new.trouble = mem_strdup("only JSON-RPC and HTTP+JSON are checked");
    }
    agent->interfaces[agent->interface_count++] = new;
}

static void read_interfaces(struct agent *agent)
{
    const json_t *card = agent->card;
    agent->interfaces = mem_alloc(SESSION_MAX_INTERFACES * sizeof *agent->interfaces);
    if (agent->dialect == DIALECT_BINDU) {
        /* Bindu's `url` often lacks the port, and its gateway calls the address that it is given.
         */
        char *url = buf_format("%s/", agent->base);
        declare(agent, card, url, NULL, NULL);
        free(url);
        return;
    }
    const json_t *list = view_get(card, "supportedInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        declare(agent, item, jsonx_text(item, "url"), view_text(item, "protocolBinding"),
                view_text(item, "protocolVersion"));
    }
    declare(agent, card, jsonx_text(card, "url"), view_text(card, "preferredTransport"), "0.3");
    list = view_get(card, "additionalInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        declare(agent, item, jsonx_text(item, "url"), jsonx_text(item, "transport"), "0.3");
    }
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
    read_interfaces(agent);
    struct probe probe = session_probe(session, NULL);
    for (size_t i = 0; subjects[i]; i++) {
        if (subjects[i]->on_exchange)
            subjects[i]->on_exchange(&probe, agent->card_exchange);
    }
    return true;
}

/* Confirming */

static const struct exchange *knock(struct probe *probe)
{
    return wire_call(probe, &(struct request){OP_GET, .task_id = crypto_uuid().text, .odd = true});
}

static bool is_understood(const struct exchange *got)
{
    enum error_kind error = view_error(got);
    return got->reply.json && error != ERROR_METHOD_NOT_FOUND &&
           error != ERROR_VERSION_NOT_SUPPORTED;
}

/* If the interface speaks the other version, reports that, and goes on in the one that it speaks.
 */
static void confirm_dialect(struct probe *probe, struct interface *interface,
                            const struct exchange *got)
{
    enum dialect declared = interface->dialect;
    enum dialect other = declared == DIALECT_1_0 ? DIALECT_0_3 : DIALECT_1_0;
    if (is_understood(got) || declared == DIALECT_BINDU) {
        check_pass(probe, "interface.dialect");
        return;
    }
    check_fail(probe, "interface.dialect", got, got->reply.error, NULL,
               "a request for a task was not understood: %s", view_outcome(got).text);
    set_dialect(interface, other);
    if (!is_understood(knock(probe))) {
        set_dialect(interface, declared);
        session_give_up_on(probe, "it understands neither A2A 1.0 nor 0.3");
    }
}

static void confirm(struct session *session, struct interface *interface)
{
    struct probe probe = session_probe(session, interface);
    const struct exchange *got = knock(&probe);
    bool is_page = headers_have_media_type(&got->headers, "text/html");
    bool answers = got->reply.json || (interface->binding == BINDING_REST && !is_page &&
                                       got->ending == ENDING_COMPLETE && got->status / 100 == 4);
    char *trouble = buf_format("%s%s", view_outcome(got).text,
                               is_login_wall(got) ? advice_on_credentials(&probe, got) : "");
    if (is_login_wall(got) || view_error(got) == ERROR_RATE_LIMITED) {
        check_skip(&probe, "interface.answers", "%s", trouble);
        session_give_up_on(&probe, trouble);
    } else if (view_turned_away(got)) {
        check_pass(&probe, "interface.answers");
    } else if (check_that(&probe, "interface.answers", answers, got, NULL, NULL, "%s", trouble)) {
        if (got->reply.json)
            confirm_dialect(&probe, interface, got);
    } else {
        session_give_up_on(&probe, trouble);
    }
    free(trouble);
}

bool discover_confirm(struct session *session)
{
    struct agent *agent = &session->agent;
    struct buf troubles = {0};
    bool any_works = false;
    buf_add_text(&troubles, agent->interface_count ? "no interface of the agent can be checked:"
                                                   : "the card declares no interface");
    for (size_t i = 0; i < agent->interface_count; i++) {
        struct interface *interface = &agent->interfaces[i];
        if (!interface->trouble)
            confirm(session, interface);
        if (interface->trouble)
            buf_printf(&troubles, "\n  %s at %s: %s", interface->label, interface->url,
                       interface->trouble);
        any_works |= !interface->trouble;
    }
    if (!any_works)
        session->end.trouble = finding_redact(session, buf_span(&troubles));
    buf_release(&troubles);
    return any_works;
}

void discover_release(struct agent *agent)
{
    for (size_t i = 0; i < agent->interface_count; i++) {
        free(agent->interfaces[i].url);
        free(agent->interfaces[i].tenant);
        free(agent->interfaces[i].label);
        free(agent->interfaces[i].trouble);
    }
    free(agent->interfaces);
    free(agent->origin);
    free(agent->base);
}
