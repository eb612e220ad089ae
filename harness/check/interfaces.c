/* Confirms each of the card's interfaces with a request that changes nothing. */
#include <string.h>

#include "harness/check/engine.h"
#include "harness/check/wire.h"
#include "src/base/crypto.h"
#include "src/net/address.h"
#include "src/net/process.h"
#include "src/net/url.h"

#define LISTENER_PAUSE_MS 50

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

const struct topic interface_topic = {checks};

static const struct exchange *knock(struct probe *probe)
{
    return wire_call(probe,
                     &(struct a2a_request){OP_GET, .task_id = crypto_uuid().text, .odd = true});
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
        if (other != interface && !other->trouble && interface_is_same(other, interface))
            return true;
    }
    return false;
}

/* If the interface speaks the other version, reports that, and goes on in the one that it speaks.
 */
static void confirm_dialect(struct probe *probe, struct interface *interface,
                            const struct exchange *got)
{
    enum a2a_dialect declared = interface->dialect;
    enum a2a_dialect other = declared == DIALECT_1_0 ? DIALECT_0_3 : DIALECT_1_0;
    if (is_understood(got) || declared == DIALECT_BINDU) {
        check_pass(probe, "interface.dialect");
        return;
    }
    check_fail(probe, "interface.dialect", got, got->reply.error, NULL,
               "a request for a task was not understood: %s", view_outcome(got).text);
    if (declared == DIALECT_1_0 && view_refuses_version(got) && find_version(probe, interface))
        return;
    if (!interface->binding->spelling_0_3) {
        session_give_up_on(probe, "it does not understand A2A 1.0");
        return;
    }
    interface_set_dialect(interface, other);
    const struct exchange *again = knock(probe);
    /* To overrule a server that knows 1.0, it takes the very answer that 0.3 calls for. */
    bool speaks_other = declared == DIALECT_1_0 && view_refuses_version(got)
                            ? view_error_is(again, ERROR_TASK_NOT_FOUND)
                            : is_understood(again);
    bool repeats = speaks_other && is_repeat(probe->agent, interface);
    if (speaks_other && !repeats)
        return;
    interface_set_dialect(interface, declared);
    session_give_up_on(probe, repeats ? "it speaks only the other version that is declared there"
                                      : "it understands neither A2A 1.0 nor 0.3");
}

/* What to add about a port of its own that the user has not named, and that gave no answer. */
static const char *advise_naming(const struct probe *probe, const struct exchange *got)
{
    const struct session_options *options = probe->session->options;
    const struct interface *interface = probe->interface;
    if (got->status || !interface->binding->locate ||
        agent_has_origin(probe->agent, interface->url))
        return "";
    if (options->tls != options->anonymous_tls)
        return "; the client certificate goes there only if you name it with --grpc-url";
    return url_is_http(jsonx_text(interface->declaration, "url"))
               ? ""
               : "; the card does not say whether it uses TLS, and --grpc-url can";
}

static void confirm(struct session *session, struct interface *interface)
{
    struct probe probe = session_probe(session, interface);
    const struct exchange *got = knock(&probe);
    bool is_page = headers_have_media_type(&got->headers, "text/html");
    bool answers = got->reply.json || (interface->binding->has_routes && !is_page &&
                                       got->ending == ENDING_COMPLETE && got->status / 100 == 4);
    const char *naming = advise_naming(&probe, got);
    char *trouble =
        buf_format("%s%s%s", view_outcome(got).text, discover_advice(&probe, got), naming);
    bool lacked_certificate = *naming && session->options->tls != session->options->anonymous_tls;
    if (lacked_certificate ||
        (view_turned_away(got) && view_error(got) != ERROR_PAYMENT_REQUIRED)) {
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

static int port_of(const char *origin)
{
    return (int)strtol(strrchr(origin, ':') + 1, NULL, 10);
}

/* A server for a port of its own may start a moment after the one that has the card. */
static enum process_holder await_holder(struct probe *probe, int port)
{
    uint64_t deadline_ms = loop_now_ms(probe->loop) + wire_timeout_ms(probe, OP_GET) / 2;
    enum process_holder holder;
    while ((holder = process_holder_of_port(probe->session->options->root, port)) ==
               PROCESS_NOBODY &&
           probe->interface->binding->locate && !probe->session->stopping &&
           loop_now_ms(probe->loop) < deadline_ms)
        wire_wait(probe, NULL, NULL, LISTENER_PAUSE_MS);
    return holder;
}

/* Who listens where a started target's card leads. Many give localhost or 0.0.0.0 for 127.0.0.1. */
static enum process_holder find_holder(struct probe *probe)
{
    char *origin = url_origin(probe->interface->url), *host = url_host(probe->interface->url);
    enum process_holder holder = PROCESS_OTHERS;
    if (origin && (address_host_is_loopback(host) || !strcmp(host, "0.0.0.0")))
        holder = port_of(origin) == port_of(probe->agent->origin)
                     ? PROCESS_DESCENDANTS
                     : await_holder(probe, port_of(origin));
    free(origin);
    free(host);
    return holder;
}

/* A port with no listener is called too, since an interface that is dead must fail. */
static void confirm_at_target(struct session *session, struct interface *interface)
{
    struct agent *agent = &session->agent;
    struct probe probe = session_probe(session, interface);
    enum process_holder holder = find_holder(&probe);
    if (holder == PROCESS_DESCENDANTS && interface->binding->locate && !agent->grpc_origin)
        agent->grpc_origin = url_origin(interface->url);
    if (holder != PROCESS_OTHERS)
        confirm(session, interface);
    if (holder == PROCESS_DESCENDANTS ||
        (holder == PROCESS_NOBODY && (interface->binding->locate || !interface->trouble)))
        return;
    free(interface->trouble);
    interface->trouble = buf_format(
        "the target that Assay started is at %s. %s", agent->origin,
        interface->binding->locate
            ? "If this port is also the agent's, name it with --grpc-url"
            : "Make its card use $PORT, or give it a fixed port with `ports: {target: N}`");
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
        if (!interface->trouble && session->options->stays_at_url &&
            !agent_has_origin(agent, interface->url))
            confirm_at_target(session, interface);
        else if (!interface->trouble)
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
