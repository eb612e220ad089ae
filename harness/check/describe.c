/* Says what is judged: on the terminal before the first message, and in the report at the end. */
#include "harness/check/engine.h"
#include "harness/report/excerpt.h"
#include "src/base/utf8.h"

#define MAX_SHOWN_BYTES 500 /* of a name or a URL from the card */

static json_t *redacted(const struct session *session, const char *text)
{
    char *clean = finding_redact(session, span_of(text));
    json_t *string = jsonx_string(utf8_clip(span_of(clean), MAX_SHOWN_BYTES));
    free(clean);
    return string;
}

static bool is_checked(const struct session *session, const struct interface *interface)
{
    return !interface->trouble && !session->options->card_only;
}

static char *describe_interface(const struct session *session, const struct interface *interface)
{
    return buf_format("%s at %s%s", interface->label, interface->url,
                      is_checked(session, interface) ? "" : " (not checked)");
}

static void describe_interfaces(const struct session *session, json_t *target)
{
    json_t *bindings = mem_check(json_array()), *interfaces = mem_check(json_array());
    for (size_t i = 0; i < session->agent.interface_count; i++) {
        const struct interface *interface = &session->agent.interfaces[i];
        char *text = describe_interface(session, interface);
        json_array_append_new(interfaces, redacted(session, text));
        free(text);
        bool is_new = is_checked(session, interface);
        for (const struct interface *other = session->agent.interfaces; other < interface; other++)
            is_new &= !is_checked(session, other) || other->binding != interface->binding;
        if (is_new)
            json_array_append_new(bindings, json_string(interface->binding->name));
    }
    json_object_set_new(target, "bindings", bindings);
    json_object_set_new(target, "interfaces", interfaces);
}

json_t *describe_target(const struct session *session)
{
    const struct agent *agent = &session->agent;
    json_t *target = mem_check(json_object());
    const char *const members[][2] = {
        {"agent", jsonx_text(agent->card, "name")},
        {"version", jsonx_text(agent->card, "version")},
        {"url", session->options->url},
        {"dialect", agent->card ? dialect_name(agent->dialect) : NULL},
    };
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        if (members[i][1])
            json_object_set_new(target, members[i][0], redacted(session, members[i][1]));
    }
    if (agent->card)
        describe_interfaces(session, target);
    return target;
}

void describe_plan(const struct session *session)
{
    const struct agent *agent = &session->agent;
    struct buf text = {0};
    if (jsonx_text(agent->card, "name")) {
        json_t *name = redacted(session, jsonx_text(agent->card, "name"));
        buf_add_text(&text, "Agent: ");
        excerpt_add_visible(&text, jsonx_span(name));
        buf_add_char(&text, '\n');
        json_decref(name);
    }
    buf_printf(&text, "Card: %s (%s)\n", agent->card_exchange->request.url,
               dialect_name(agent->dialect));
    for (size_t i = 0; i < agent->interface_count; i++) {
        char *interface = describe_interface(session, &agent->interfaces[i]);
        buf_printf(&text, "Interface: %s\n", interface);
        free(interface);
    }
    buf_printf(&text, "At most %u message%s will be sent.\n", session->end.messages_allowed,
               session->end.messages_allowed == 1 ? "" : "s");
    char *clean = finding_redact(session, buf_span(&text));
    if (session->options->on_plan)
        session->options->on_plan(clean);
    free(clean);
    buf_release(&text);
}
