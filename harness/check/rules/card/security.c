/* The card's security schemes and requirements. card_form.c holds them to their members. */
#include "harness/check/rules/card/security.h"

#include <ctype.h>
#include <string.h>

#define FALSE_CREDENTIAL "YXNzYXk6bm90LXZhbGlk" /* base64, so that it suits Basic too */
#define MIN_SECRET_BYTES 8
#define KIND_HINT "the card has no scheme of this kind"

static const struct check checks[] = {
    {"security.kind",
     "Each security scheme is of exactly one known kind",
     {{LEVEL_MUST, "4.5.1"}, {LEVEL_MUST, "5.5.3"}},
     "In 1.0, wrap the scheme in a member such as `httpAuthSecurityScheme`; in 0.3, give `type`",
     "the card has no security scheme"},
    {"security.api-key",
     "An API key scheme has a name, and a place that is query, header or cookie",
     {{LEVEL_MUST, "4.5.2"}, {LEVEL_MUST, "5.5.3"}},
     "Give `name` and `location`, which 0.3 calls `in`",
     KIND_HINT},
    {"security.http",
     "An HTTP scheme names its authentication scheme",
     {{LEVEL_MUST, "4.5.3"}, {LEVEL_MUST, "5.5.3"}},
     "Give `scheme`, such as \"Bearer\"",
     KIND_HINT},
    {"security.oauth2",
     "An OAuth 2 scheme has a flow, in 1.0 exactly one, with its URLs and scopes",
     {{LEVEL_MUST, "4.5.4"}, {LEVEL_MUST, "5.5.3"}},
     "Complete the flow; in 1.0, declare a scheme for each flow",
     KIND_HINT},
    {"security.openid",
     "An OpenID Connect scheme has its discovery URL",
     {{LEVEL_MUST, "4.5.5"}, {LEVEL_MUST, "5.5.3"}},
     "Give `openIdConnectUrl`",
     KIND_HINT},
    {"security.requirements",
     "Security requirements name schemes that the card defines",
     {{LEVEL_SHOULD, "4.4.1"}, {LEVEL_MUST, "5.5"}},
     "Use the keys of `securitySchemes`",
     "the card has no security requirement"},
    {0},
};

/* The 1.0 proto says `securityRequirements`, and its prose says `security`, as 0.3 does. */
static const json_t *requirements_of(const json_t *holder)
{
    const json_t *list = jsonx_given(holder, "securityRequirements");
    return json_array_size(list) ? list : jsonx_given(holder, "security");
}

/* The object whose keys are the names of schemes. */
static json_t *names_in(json_t *requirement)
{
    json_t *schemes = json_object_get(requirement, "schemes");
    return json_is_object(schemes) ? schemes : requirement;
}

/* The object that has the scheme's members, if it is of this kind; else NULL. */
static const json_t *scheme_as(const json_t *scheme, const char *wrapper, const char *type)
{
    const json_t *wrapped = jsonx_given(scheme, wrapper);
    return wrapped || !jsonx_is(scheme, "type", type) ? wrapped : scheme;
}

static const char *place_member(const json_t *api_key)
{
    return jsonx_given(api_key, "location") ? "location" : "in";
}

bool security_is_required(const json_t *card)
{
    const json_t *list = requirements_of(card);
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (!json_object_size(names_in(json_array_get(list, i))))
            return false;
    }
    return json_array_size(list) > 0;
}

bool security_has_mutual_tls(const json_t *card)
{
    const char *name;
    json_t *scheme;
    json_object_foreach (json_object_get(card, "securitySchemes"), name, scheme) {
        if (scheme_as(scheme, "mtlsSecurityScheme", "mutualTLS"))
            return true;
    }
    return false;
}

static bool add_false_key(const json_t *api_key, struct draft *draft)
{
    const char *name = jsonx_text(api_key, "name"), *place = place_member(api_key);
    if (!name || !*name)
        return false;
    for (const char *at = name; *at; at++) {
        if (!isalnum((unsigned char)*at) && !strchr("-_.", *at))
            return false;
    }
    if (jsonx_is(api_key, place, "query")) {
        char *url = draft->url;
        draft->url =
            buf_format("%s%c%s=" FALSE_CREDENTIAL, url, strchr(url, '?') ? '&' : '?', name);
        free(url);
    } else if (jsonx_is(api_key, place, "cookie")) {
        char *cookie = buf_format("%s=" FALSE_CREDENTIAL, name);
        draft_set_header(draft, "Cookie", cookie);
        free(cookie);
    } else {
        draft_set_header(draft, name, FALSE_CREDENTIAL);
    }
    return true;
}

static bool add_false_credential(const json_t *scheme, struct draft *draft)
{
    const json_t *api_key = scheme_as(scheme, "apiKeySecurityScheme", "apiKey");
    if (api_key)
        return add_false_key(api_key, draft);
    if (scheme_as(scheme, "mtlsSecurityScheme", "mutualTLS"))
        return false;
    const char *word = jsonx_text(scheme_as(scheme, "httpAuthSecurityScheme", "http"), "scheme");
    char *value = buf_format("%s " FALSE_CREDENTIAL, word ? word : "Bearer");
    draft_set_header(draft, "Authorization", value);
    free(value);
    return true;
}

bool security_add_false_credentials(const json_t *card, struct draft *draft)
{
    bool added = false;
    const char *name;
    json_t *scheme;
    json_object_foreach (json_object_get(card, "securitySchemes"), name, scheme)
        added |= add_false_credential(scheme, draft);
    return added;
}

/* Secrets. Only what can hardly be anything else counts. */

static bool is_secret(const char *name, struct span text)
{
    static const char *const names[] = {"password",      "secret",      "clientSecret",
                                        "client_secret", "accessToken", "access_token",
                                        "apiKey",        "api_key",     "privateKey"};
    size_t start = span_find(text, span_of("://"));
    if (span_contains(text, "PRIVATE KEY-----"))
        return true;
    if (span_contains(text, " "))
        return false;
    if (start != SPAN_NOT_FOUND) {
        struct span rest = span_from(text, start + strlen("://")), authority = {0};
        span_split(&rest, '/', &authority);
        return span_contains(authority, "@") &&
               span_find(authority, span_of(":")) < span_find(authority, span_of("@"));
    }
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (span_is_ignoring_case(span_of(name), names[i]))
            return text.size >= MIN_SECRET_BYTES;
    }
    return false;
}

/* The name of the member that holds the first secret, or NULL. */
static const char *find_secret(const char *name, json_t *value)
{
    if (!strcmp(name, "examples") || !strcmp(name, "scopes"))
        return NULL;
    const char *found = is_secret(name, jsonx_span(value)) ? name : NULL, *key;
    json_t *inner;
    for (size_t i = 0; !found && i < json_array_size(value); i++)
        found = find_secret("a list", json_array_get(value, i));
    json_object_foreach (value, key, inner)
        found = found ? found : find_secret(key, inner);
    return found;
}

void security_judge_secrets(struct probe *probe, const char *id, const json_t *card)
{
    const char *name = find_secret("", (json_t *)card);
    check_that(probe, id, !name, NULL, NULL, NULL, "`%s` seems to hold a secret", name ? name : "");
}

/* The probe */

static void judge_requirements(struct probe *probe, const json_t *holder)
{
    const json_t *schemes = json_object_get(probe->agent->card, "securitySchemes");
    const json_t *list = requirements_of(holder);
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *names = names_in(json_array_get(list, i)), *scopes;
        const char *name;
        json_object_foreach (names, name, scopes)
            check_that(probe, "security.requirements", json_object_get(schemes, name) != NULL,
                       probe->agent->card_exchange, names, NULL, "no scheme is called \"%s\"",
                       name);
    }
}

static void probe_security(struct probe *probe)
{
    const json_t *card = probe->agent->card, *skills = json_object_get(card, "skills");
    const char *name;
    json_t *scheme;
    json_object_foreach (json_object_get(card, "securitySchemes"), name, scheme) {
        const json_t *api_key = scheme_as(scheme, "apiKeySecurityScheme", "apiKey");
        const char *member = place_member(api_key);
        struct span place = jsonx_span(json_object_get(api_key, member));
        if (place.data)
            check_that(probe, "security.api-key",
                       span_is(place, "query") || span_is(place, "header") ||
                           span_is(place, "cookie"),
                       probe->agent->card_exchange, api_key, member, "the place is \"%.*s\"",
                       SPAN_ARGS(place));
    }
    if (check_is_broken(probe, "card.types"))
        return;
    judge_requirements(probe, card);
    for (size_t i = 0; i < json_array_size(skills); i++)
        judge_requirements(probe, json_array_get(skills, i));
}

static const struct probe_spec probes[] = {
    {probe_security, "security.api-key security.requirements", .scope = SCOPE_CARD},
    {0},
};

const struct topic security_topic = {checks, probes};
