/* Reads the card's interfaces, and confirms each with a request that changes nothing. */
#include <string.h>

#include "harness/check/rules/subjects.h"
#include "harness/check/session_internal.h"
#include "src/base/crypto.h"

static const struct check checks[] = {
    {"interface.answers",
     "Each interface that the card declares answers at its URL",
     {{LEVEL_MUST, "8.3.1"}, {LEVEL_MUST, "5.6.1, 5.6.2"}, {LEVEL_MUST, "A2A 0.3, 5.6.1"}},
     "Put the address that clients can reach in the card, and declare only what is served there"},
    {"interface.dialect",
     "Each interface speaks the version of A2A that the card declares for it",
     {{LEVEL_MUST, "3.6.2, 4.4.6"}, {LEVEL_MUST, "11.1.2"}},
     "Correct `protocolVersion` in the card, or serve that version's methods"},
    {0},
};

const struct subject interface_subject = {checks};

/* Reading */

/* The part of a URL after its host and port, less a final slash. */
static struct span path_of(const char *url)
{
    const char *authority = strstr(url, "//");
    struct span path = span_of(authority ? authority + 2 + strcspn(authority + 2, "/?#") : url);
    return span_slice(path, 0, path.size - span_ends_with(path, "/"));
}

static bool is_same_url(const char *a, const char *b)
{
    char *origins[] = {session_origin_of(a), session_origin_of(b)};
    bool same = origins[0] && origins[1]
                    ? !strcmp(origins[0], origins[1]) && span_equal(path_of(a), path_of(b))
                    : !strcmp(a, b);
    free(origins[0]);
    free(origins[1]);
    return same;
}

static bool is_same_interface(const struct interface *a, const struct interface *b)
{
    return a->binding == b->binding && a->dialect == b->dialect && is_same_url(a->url, b->url) &&
           span_equal(span_of(a->tenant), span_of(b->tenant));
}

static void set_dialect(struct interface *interface, enum dialect dialect)
{
    interface->dialect = dialect;
    interface->version = dialect == DIALECT_1_0 ? "1.0" : "";
    free(interface->label);
    interface->label = buf_format("%s %s", dialect_name(dialect), binding_name(interface->binding));
}

static void release_interface(struct interface *interface)
{
    free(interface->url);
    free(interface->tenant);
    free(interface->label);
    free(interface->trouble);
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
    new.url = mem_strdup(url);
    new.tenant = span_of(tenant).size ? mem_strdup(tenant) : NULL;
    set_dialect(&new, dialect);
    for (size_t i = 0; i < agent->interface_count; i++) {
        if (is_same_interface(&agent->interfaces[i], &new)) {
            release_interface(&new);
            return;
        }
    }
    if (new.binding == BINDING_OTHER) {
        free(new.label);
        new.label = buf_format("%s %s", dialect_name(dialect), binding);
        new.trouble = mem_strdup("only JSON-RPC and HTTP+JSON are checked");
    }
    agent->interfaces[agent->interface_count++] = new;
}

/*
 * A 1.0 card may repeat an interface in the members of 0.3, for older clients. Those members have
 * no version of their own, so they add only what `supportedInterfaces` lacks.
 */
static void declare_as_0_3(struct agent *agent, const json_t *declaration, const char *binding)
{
    const char *url = jsonx_text(declaration, "url");
    const json_t *list = view_get(agent->card, "supportedInterfaces");
    for (size_t i = 0; url && i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        if (jsonx_text(item, "url") && is_same_url(jsonx_text(item, "url"), url) &&
            (!binding ||
             span_is_ignoring_case(span_of(view_text(item, "protocolBinding")), binding)))
            return;
    }
    declare(agent, declaration, url, binding, "0.3");
}

void interfaces_read(struct agent *agent)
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
    declare_as_0_3(agent, card, view_text(card, "preferredTransport"));
    list = view_get(card, "additionalInterfaces");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *item = json_array_get(list, i);
        declare_as_0_3(agent, item, jsonx_text(item, "transport"));
    }
}

/* Confirming */

static const struct exchange *knock(struct probe *probe)
{
    return wire_call(probe, &(struct request){OP_GET, .task_id = crypto_uuid().text, .odd = true});
}

static bool is_understood(const struct exchange *got)
{
    return got->reply.json && view_error(got) != ERROR_METHOD_NOT_FOUND &&
           !view_refuses_version(got);
}

/*
 * Only a server that knows 1.0 says VersionNotSupported, so 1.0 is tried again before 0.3: as it
 * was, then with the version as the card spells it, and with none. Keeps the one that works.
 */
static bool find_version(struct probe *probe, struct interface *interface)
{
    const char *versions[] = {"1.0", view_text(interface->declaration, "protocolVersion"), ""};
    for (size_t i = 0; i < COUNT_OF(versions); i++) {
        if (!versions[i] || versions[i][strspn(versions[i], "0123456789.")])
            continue;
        interface->version = versions[i];
        if (is_understood(knock(probe)))
            return true;
    }
    return false;
}

static bool is_repeat(const struct agent *agent, const struct interface *interface)
{
    for (size_t i = 0; i < agent->interface_count; i++) {
        const struct interface *other = &agent->interfaces[i];
        if (other != interface && !other->trouble && is_same_interface(other, interface))
            return true;
    }
    return false;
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
    if (declared == DIALECT_1_0 && view_refuses_version(got) && find_version(probe, interface))
        return;
    set_dialect(interface, other);
    const struct exchange *again = knock(probe);
    /* To overrule a server that knows 1.0, it takes the very answer that 0.3 calls for. */
    bool speaks_other = declared == DIALECT_1_0 && view_refuses_version(got)
                            ? view_error_is(again, ERROR_TASK_NOT_FOUND)
                            : is_understood(again);
    bool repeats = speaks_other && is_repeat(probe->agent, interface);
    if (speaks_other && !repeats)
        return;
    set_dialect(interface, declared);
    session_give_up_on(probe, repeats ? "it speaks only the other version that is declared there"
                                      : "it understands neither A2A 1.0 nor 0.3");
}

static void confirm(struct session *session, struct interface *interface)
{
    struct probe probe = session_probe(session, interface);
    const struct exchange *got = knock(&probe);
    bool is_page = headers_have_media_type(&got->headers, "text/html");
    bool answers = got->reply.json || (interface->binding == BINDING_REST && !is_page &&
                                       got->ending == ENDING_COMPLETE && got->status / 100 == 4);
    char *trouble = buf_format("%s%s", view_outcome(got).text, discover_advice(&probe, got));
    if (view_turned_away(got) && view_error(got) != ERROR_PAYMENT_REQUIRED) {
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

bool interfaces_confirm(struct session *session)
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

void interfaces_release(struct agent *agent)
{
    for (size_t i = 0; i < agent->interface_count; i++)
        release_interface(&agent->interfaces[i]);
    free(agent->interfaces);
}
