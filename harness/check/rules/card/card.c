/*
 * The public card: its members, its interfaces, and how it is served.
 *
 * Empty skills, tags or modes, and no preferredTransport in 0.3, only warn: one place in the
 * specification says MUST, and another disagrees.
 */
#include "harness/check/rules/card/card_form.h"
#include "harness/check/rules/card/security.h"
#include "harness/check/wire.h"

#include <string.h>
#include <time.h>

#define CARD_PATH "/.well-known/agent-card.json"

static const struct check checks[] = {
    {"card.location",
     "The card is at " CARD_PATH,
     {{LEVEL_SHOULD, "8.2"}, {LEVEL_SHOULD, "5.3"}},
     "Serve the card there too: agent.json is the path from before 0.3"},
    {"card.required",
     "The card has every required member",
     {{LEVEL_MUST, "4.4.1"}, {LEVEL_MUST, "5.5"}, {LEVEL_MUST, "A2A 0.3, 5.5"}},
     "Add the member, under its name in camelCase"},
    {"card.types",
     "Each member of the card has its JSON type",
     {{LEVEL_MUST, "4.4.1"}, {LEVEL_MUST, "5.5"}, {LEVEL_MUST, "A2A 0.3, 5.5"}},
     "Give the member that type, or leave it out if it is optional"},
    {"card.not-empty",
     "The card's skills, their tags and the default modes are not empty",
     {{LEVEL_SHOULD, "5.7"}}, /* a MUST there, which the example in 8.4.1 breaks */
     "List at least one: some clients read an empty list as a missing one"},
    {"card.modes",
     "Input and output modes are media types",
     {{LEVEL_SHOULD, "4.4.1"}, {LEVEL_SHOULD, "5.5"}},
     "Write \"text/plain\", not \"text\""},
    {"card.provider",
     "A provider has an organization and a URL",
     {{LEVEL_MUST, "4.4.2"}, {LEVEL_MUST, "5.5.1"}},
     "Give both `organization` and `url`, or leave `provider` out",
     "the card names no provider"},
    {"card.capabilities",
     "Capabilities are true or false, and extensions are a list",
     {{LEVEL_MUST, "4.4.3"}, {LEVEL_MUST, "5.5.2"}, {LEVEL_MUST, "A2A 0.3, 5.5.2"}},
     "Write true and false without quotes"},
    {"card.extension",
     "Each extension is identified by a URI",
     {{LEVEL_SHOULD, "4.4.4"}, {LEVEL_MUST, "5.5.2.1"}},
     "Give each extension the `uri` by which clients ask for it",
     "the card declares no extension"},
    {"card.skill",
     "Each skill has an id, a name, a description and tags",
     {{LEVEL_MUST, "4.4.5"}, {LEVEL_MUST, "5.5.4"}},
     "Give each skill all four; tags, examples and modes are lists of strings"},
    {"card.skill-ids",
     "No two skills have one id",
     {{LEVEL_SHOULD, "4.4.5"}, {LEVEL_SHOULD, "5.5.4"}},
     "Give each skill an id of its own"},
    {"card.has-interface",
     "The card declares at least one interface",
     {{LEVEL_MUST, "5.2"}},
     "List each endpoint in `supportedInterfaces`, the preferred one first"},
    {"card.interface",
     "Each interface has a URL and a binding, and in 1.0 a version",
     {{LEVEL_MUST, "4.4.6"}, {LEVEL_MUST, "5.5.5"}},
     "Give `url`, `protocolBinding` and `protocolVersion`; in 0.3, `url` and `transport`",
     "the card has no list of interfaces"},
    {"card.binding",
     "A binding is JSONRPC, GRPC or HTTP+JSON, or in 1.0 a URI",
     {{LEVEL_SHOULD, "5.8"}, {LEVEL_SHOULD, "5.5.5"}},
     "Spell the name in capitals, as here; name a binding of your own by a URI"},
    {"card.version",
     "An interface's protocol version has no patch number",
     {{LEVEL_SHOULD, "3.6"}},
     "Give only the major and minor number, as in 1.0"},
    {"card.preferred-transport",
     "The card says which transport its main URL serves",
     {{0}, {LEVEL_SHOULD, "5.6.1"}}, /* a MUST there, though the schema gives it a default */
     "Add `preferredTransport`"},
    {"card.main-listed",
     "The additional interfaces include the main URL",
     {{0}, {LEVEL_SHOULD, "5.6.2"}},
     "Repeat `url` and `preferredTransport` as an item of `additionalInterfaces`",
     "the card has no additional interfaces"},
    {"card.no-secrets",
     "The public card holds no credentials",
     {{LEVEL_SHOULD, "14.3"}, {LEVEL_SHOULD, "5.4"}, {LEVEL_SHOULD, "A2A 0.3, 5.4"}},
     "Take the secret out of the card, and replace it, since anyone may have read it"},
    {"card.max-age",
     "The card comes with Cache-Control and a max-age",
     {{LEVEL_SHOULD, "8.6.1"}},
     "Send a header such as \"Cache-Control: max-age=3600\""},
    {"card.etag",
     "The card comes with an ETag",
     {{LEVEL_SHOULD, "8.6.1"}},
     "Send an ETag made from the card's version, or from a hash of it"},
    {"card.last-modified",
     "A Last-Modified header on the card is an HTTP date",
     {{LEVEL_MAY, "8.6.1"}},
     "Write it as \"Sun, 06 Nov 1994 08:49:37 GMT\"",
     "the card comes with no Last-Modified, which is optional"},
    {0},
};

static bool is_uri(struct span text)
{
    size_t colon = span_find(text, span_of(":"));
    return colon != SPAN_NOT_FOUND && colon > 0 && !span_contains(text, " ");
}

static void judge_not_empty(struct probe *probe, const json_t *object, const char *name)
{
    const json_t *list = json_object_get(object, name);
    if (json_is_array(list))
        check_that(probe, "card.not-empty", json_array_size(list) > 0, probe->agent->card_exchange,
                   object, name, "`%s` is empty", name);
}

static void judge_modes(struct probe *probe, const json_t *object, const char *name)
{
    const json_t *modes = json_object_get(object, name);
    for (size_t i = 0; i < json_array_size(modes); i++) {
        struct span mode = jsonx_span(json_array_get(modes, i)), subtype = mode, type;
        if (mode.data)
            check_that(probe, "card.modes",
                       span_split(&subtype, '/', &type) && type.size && subtype.size,
                       probe->agent->card_exchange, object, name, "\"%.*s\" is no media type",
                       SPAN_ARGS(mode));
    }
}

static void judge_skills(struct probe *probe)
{
    const json_t *skills = json_object_get(probe->agent->card, "skills");
    json_t *seen = json_object();
    for (size_t i = 0; i < json_array_size(skills); i++) {
        const json_t *skill = json_array_get(skills, i);
        const char *id = jsonx_text(skill, "id");
        judge_not_empty(probe, skill, "tags");
        judge_modes(probe, skill, "inputModes");
        judge_modes(probe, skill, "outputModes");
        if (id && check_that(probe, "card.skill-ids", !json_object_get(seen, id),
                             probe->agent->card_exchange, skill, "id",
                             "an earlier skill has the id \"%s\" too", id))
            json_object_set_new(seen, id, json_true());
    }
    json_decref(seen);
}

static void judge_extensions(struct probe *probe)
{
    const json_t *extensions = jsonx_get(probe->agent->card, "capabilities.extensions");
    for (size_t i = 0; i < json_array_size(extensions); i++) {
        const json_t *extension = json_array_get(extensions, i);
        const char *uri = jsonx_text(extension, "uri");
        if (uri)
            check_that(probe, "card.extension", is_uri(span_of(uri)), probe->agent->card_exchange,
                       extension, "uri", "\"%s\" is no URI", uri);
    }
}

static void judge_binding(struct probe *probe, const json_t *object, const char *name)
{
    struct span binding = jsonx_span(json_object_get(object, name));
    if (binding.data)
        check_that(probe, "card.binding",
                   span_is(binding, "JSONRPC") || span_is(binding, "GRPC") ||
                       span_is(binding, "HTTP+JSON") ||
                       (probe_dialect(probe) == DIALECT_1_0 && is_uri(binding)),
                   probe->agent->card_exchange, object, name, "the binding is \"%.*s\"",
                   SPAN_ARGS(binding));
}

static void judge_version(struct probe *probe, const json_t *interface)
{
    const char *version = jsonx_text(interface, "protocolVersion");
    if (version)
        check_that(probe, "card.version", strchr(version, '.') == strrchr(version, '.'),
                   probe->agent->card_exchange, interface, "protocolVersion",
                   "the version is \"%s\"", version);
}

static void judge_interfaces_1_0(struct probe *probe)
{
    const json_t *list = json_object_get(probe->agent->card, "supportedInterfaces");
    if (json_is_array(list))
        check_that(probe, "card.has-interface", json_array_size(list) > 0,
                   probe->agent->card_exchange, list, NULL, "`supportedInterfaces` is empty");
    for (size_t i = 0; i < json_array_size(list); i++) {
        judge_binding(probe, json_array_get(list, i), "protocolBinding");
        judge_version(probe, json_array_get(list, i));
    }
}

static void judge_interfaces_0_3(struct probe *probe)
{
    const struct exchange *got = probe->agent->card_exchange;
    const json_t *card = probe->agent->card, *list = json_object_get(card, "additionalInterfaces");
    const char *url = jsonx_text(card, "url");
    check_that(probe, "card.preferred-transport", jsonx_given(card, "preferredTransport") != NULL,
               got, card, "preferredTransport", "`preferredTransport` is missing");
    judge_binding(probe, card, "preferredTransport");
    bool listed = false;
    for (size_t i = 0; i < json_array_size(list); i++) {
        judge_binding(probe, json_array_get(list, i), "transport");
        listed |= url && jsonx_is(json_array_get(list, i), "url", url);
    }
    if (url && json_array_size(list))
        check_that(probe, "card.main-listed", listed, got, list, NULL, "%s is not among them", url);
}

static void judge_caching(struct probe *probe)
{
    const struct exchange *got = probe->agent->card_exchange;
    json_t *headers = headers_to_json(&got->headers);
    const char *control = jsonx_text(headers, "cache-control");
    const char *modified = jsonx_text(headers, "last-modified");
    check_that(probe, "card.max-age", control && strcasestr(control, "max-age="), got, NULL, NULL,
               "Cache-Control is %s", control ? control : "missing");
    check_that(probe, "card.etag", jsonx_text(headers, "etag") != NULL, got, NULL, NULL,
               "ETag is missing");
    if (modified)
        check_that(probe, "card.last-modified",
                   strptime(modified, "%a, %d %b %Y %T GMT", &(struct tm){0}) != NULL, got, NULL,
                   NULL, "Last-Modified is %s", modified);
    json_decref(headers);
}

static void probe_card(struct probe *probe)
{
    static const char *const modes[] = {"defaultInputModes", "defaultOutputModes"};
    const struct exchange *got = probe->agent->card_exchange;
    const json_t *card = probe->agent->card;
    card_form_judge(probe, got, card, NULL);
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        judge_not_empty(probe, card, modes[i]);
        judge_modes(probe, card, modes[i]);
    }
    judge_not_empty(probe, card, "skills");
    judge_skills(probe);
    judge_extensions(probe);
    if (probe_dialect(probe) == DIALECT_1_0)
        judge_interfaces_1_0(probe);
    else
        judge_interfaces_0_3(probe);
    security_judge_secrets(probe, "card.no-secrets", card);
    judge_caching(probe);
}

/* Discovery tries the right path first, unless the user named the card itself. */
static void probe_location(struct probe *probe)
{
    const struct exchange *found = probe->agent->card_exchange, *tried = NULL, *got;
    for (size_t i = 0; (got = wire_exchange_at(probe, i)); i++) {
        if (got->operation == OP_CARD && strstr(got->request.url, CARD_PATH))
            tried = got;
    }
    if (!tried)
        check_skip(probe, "card.location", "give the agent's URL, not its card's");
    else
        check_that(probe, "card.location", tried == found || tried->status / 100 == 3, tried, NULL,
                   NULL, "%s; the card is at %s", view_outcome(tried).text, found->request.url);
}

static const struct probe_spec probes[] = {
    {probe_card, "card.* security.* signature.format", .scope = SCOPE_CARD},
    {probe_location, "card.location", .scope = SCOPE_CARD},
    {0},
};

const struct topic card_topic = {checks, probes};
