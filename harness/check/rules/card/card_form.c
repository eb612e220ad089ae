#include "harness/check/rules/card/card_form.h"

#include <string.h>

#include "harness/check/member.h"

static const struct member interface[] = {
    {"url", TEXT | NEEDED},
    {"protocolBinding", TEXT | NEEDED | ONLY_IN(IN_1_0)},
    {"protocolVersion", TEXT | NEEDED | ONLY_IN(IN_1_0)},
    {"tenant", TEXT | ONLY_IN(IN_1_0)},
    {"transport", TEXT | NEEDED | ONLY_IN(IN_0_3)},
    {0},
};

static const struct member provider[] = {
    {"url", TEXT | NEEDED}, {"organization", TEXT | NEEDED}, {0}};

static const struct member extension[] = {
    {"uri", TEXT | NEEDED}, {"description", TEXT}, {"required", FLAG}, {"params", OBJECT}, {0}};

static const struct member capabilities[] = {
    {"streaming", FLAG | EXPLICIT},
    {"pushNotifications", FLAG | EXPLICIT},
    {"extendedAgentCard", FLAG | EXPLICIT | ONLY_IN(IN_1_0)},
    {"stateTransitionHistory", FLAG | ONLY_IN(IN_0_3)},
    {"extensions", OBJECT | LIST, extension, .inner_check = "card.extension"},
    {0},
};

static const struct member scopes[] = {{"list", TEXT | LIST}, {0}};
static const struct member requirement[] = {{"schemes", OBJECT | MAP, scopes}, {0}};

static const struct member skill[] = {
    {"id", TEXT | NEEDED},
    {"name", TEXT | NEEDED},
    {"description", TEXT | NEEDED},
    {"tags", TEXT | LIST | NEEDED},
    {"examples", TEXT | LIST},
    {"inputModes", TEXT | LIST},
    {"outputModes", TEXT | LIST},
    {"securityRequirements", OBJECT | LIST | ONLY_IN(IN_1_0), requirement,
     .inner_check = "security.requirements"},
    {"security", OBJECT | LIST | ONLY_IN(IN_0_3)},
    {0},
};

static const struct member code_flow[] = {
    {"authorizationUrl", TEXT | NEEDED},
    {"tokenUrl", TEXT | NEEDED},
    {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED},
    {"pkceRequired", FLAG | ONLY_IN(IN_1_0)},
    {0},
};

static const struct member client_flow[] = {
    {"tokenUrl", TEXT | NEEDED}, {"refreshUrl", TEXT}, {"scopes", TEXT | MAP | NEEDED}, {0}};

static const struct member implicit_flow[] = {
    {"authorizationUrl", TEXT | NEEDED_IN(IN_0_3)},
    {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED_IN(IN_0_3)},
    {0},
};

static const struct member password_flow[] = {{"tokenUrl", TEXT | NEEDED_IN(IN_0_3)},
                                              {"refreshUrl", TEXT},
                                              {"scopes", TEXT | MAP | NEEDED_IN(IN_0_3)},
                                              {0}};

static const struct member device_flow[] = {
    {"deviceAuthorizationUrl", TEXT | NEEDED},
    {"tokenUrl", TEXT | NEEDED},
    {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED},
    {0},
};

static const struct member flows[] = {
    {"authorizationCode", OBJECT | CHOICE, code_flow},
    {"clientCredentials", OBJECT | CHOICE, client_flow},
    {"implicit", OBJECT | CHOICE, implicit_flow},
    {"password", OBJECT | CHOICE, password_flow},
    {"deviceCode", OBJECT | CHOICE | ONLY_IN(IN_1_0), device_flow},
    {0},
};

static const struct member api_key[] = {
    {"description", TEXT},
    {"name", TEXT | NEEDED},
    {"location", TEXT | NEEDED | ONLY_IN(IN_1_0)},
    {"in", TEXT | NEEDED | ONLY_IN(IN_0_3)},
    {0},
};

static const struct member http[] = {
    {"description", TEXT}, {"scheme", TEXT | NEEDED}, {"bearerFormat", TEXT}, {0}};

static const struct member oauth[] = {
    {"description", TEXT}, {"flows", OBJECT | NEEDED, flows}, {"oauth2MetadataUrl", TEXT}, {0}};

static const struct member open_id[] = {
    {"description", TEXT}, {"openIdConnectUrl", TEXT | NEEDED}, {0}};

static const struct member mutual_tls[] = {{"description", TEXT}, {0}};

/* 0.3 has no wrapper: it has the row's word as `type`, beside the members. */
static const struct member scheme[] = {
    {"apiKeySecurityScheme", OBJECT | CHOICE | ONLY_IN(IN_1_0), api_key,
     .inner_check = "security.api-key", .words = "apiKey"},
    {"httpAuthSecurityScheme", OBJECT | CHOICE | ONLY_IN(IN_1_0), http,
     .inner_check = "security.http", .words = "http"},
    {"oauth2SecurityScheme", OBJECT | CHOICE | ONLY_IN(IN_1_0), oauth,
     .inner_check = "security.oauth2", .words = "oauth2"},
    {"openIdConnectSecurityScheme", OBJECT | CHOICE | ONLY_IN(IN_1_0), open_id,
     .inner_check = "security.openid", .words = "openIdConnect"},
    {"mtlsSecurityScheme", OBJECT | CHOICE | ONLY_IN(IN_1_0), mutual_tls, .words = "mutualTLS"},
    {0},
};

static const struct member signature[] = {
    {"protected", TEXT | NEEDED}, {"signature", TEXT | NEEDED}, {"header", OBJECT}, {0}};

static const struct member card_members[] = {
    {"name", TEXT | NEEDED},
    {"description", TEXT | NEEDED},
    {"version", TEXT | NEEDED},
    {"supportedInterfaces", OBJECT | LIST | NEEDED | ONLY_IN(IN_1_0), interface,
     .inner_check = "card.interface"},
    {"url", TEXT | NEEDED | ONLY_IN(IN_0_3)},
    {"protocolVersion", TEXT | NEEDED | ONLY_IN(IN_0_3)},
    {"preferredTransport", TEXT | ONLY_IN(IN_0_3)},
    {"additionalInterfaces", OBJECT | LIST | ONLY_IN(IN_0_3), interface,
     .inner_check = "card.interface"},
    {"supportsAuthenticatedExtendedCard", FLAG | ONLY_IN(IN_0_3)},
    {"provider", OBJECT, provider, .inner_check = "card.provider"},
    {"documentationUrl", TEXT | EXPLICIT},
    {"iconUrl", TEXT | EXPLICIT},
    {"capabilities", OBJECT | NEEDED, capabilities, .inner_check = "card.capabilities"},
    {"securitySchemes", OBJECT | MAP, scheme, .inner_check = "security.kind"},
    {"securityRequirements", OBJECT | LIST | ONLY_IN(IN_1_0), requirement,
     .inner_check = "security.requirements"},
    {"security", OBJECT | LIST | ONLY_IN(IN_0_3)},
    {"defaultInputModes", TEXT | LIST | NEEDED},
    {"defaultOutputModes", TEXT | LIST | NEEDED},
    {"skills", OBJECT | LIST | NEEDED, skill, .inner_check = "card.skill"},
    {"signatures", OBJECT | LIST, signature, .inner_check = "signature.format"},
    {0},
};

/* Judging */

static bool judge_whole(const struct member_walk *walk, const json_t *object,
                        const struct member *members, const char *id)
{
    const struct member *member = members;
    if (members == scheme && walk->spelling != IN_1_0) {
        while (member->name && !jsonx_is(object, "type", member->words))
            member++;
        const char *inner = member->inner_check ? member->inner_check : id;
        return check_that(walk->probe, id, member->name != NULL, walk->exchange, object, "type",
                          "`type` is missing, or names no kind of scheme") &&
               member_walk(walk, object, member->members, inner, inner);
    }
    size_t present = 0;
    for (; member->name; member++)
        present += jsonx_given(object, member->name) != NULL;
    check_that(walk->probe, id,
               walk->spelling != IN_1_0 || !(members->traits & CHOICE) || present == 1,
               walk->exchange, object, NULL, "it has %zu members such as `%s`, not one", present,
               members->name);
    return true;
}

void card_form_judge(struct probe *probe, const struct exchange *exchange, const json_t *card,
                     const char *only_id)
{
    const struct member_walk walk = {probe,
                                     exchange,
                                     probe_dialect(probe) == DIALECT_1_0 ? IN_1_0 : IN_0_3,
                                     .is_exact = true,
                                     .only_check = only_id,
                                     .enter = judge_whole};
    member_walk(&walk, card, card_members, "card.required", "card.types");
}

static bool is_broken_within(const struct probe *probe, const struct member *form)
{
    for (; form && form->name; form++) {
        if ((form->inner_check && check_is_broken(probe, form->inner_check)) ||
            is_broken_within(probe, form->members))
            return true;
    }
    return false;
}

bool card_form_is_broken(const struct probe *probe)
{
    return check_is_broken(probe, "card.required") || check_is_broken(probe, "card.types") ||
           is_broken_within(probe, card_members);
}

/* Signing */

static const struct member *find_1_0(const struct member *form, const char *name)
{
    for (; form && form->name; form++) {
        if (!strcmp(form->name, name) && !(form->traits & NOT_IN(IN_1_0)))
            return form;
    }
    return NULL;
}

static bool is_empty(const json_t *value)
{
    return !json_is_number(value) && !json_is_boolean(value) && !json_string_length(value) &&
           !json_array_size(value) && !json_object_size(value);
}

/* `member` is NULL for an item of a list or a map, and for what the proto does not describe. */
static bool is_dropped(const json_t *value, const struct member *member, unsigned ways)
{
    if (member && member->traits & NEEDED_IN(IN_1_0) && !json_is_null(value))
        return ways & SIGNING_DROP_REQUIRED && is_empty(value);
    if (ways & SIGNING_DROP_EMPTY && is_empty(value))
        return true;
    if (!member)
        return false;
    bool has_presence =
        member->traits & EXPLICIT || (member->traits & (TYPE_BITS | LIST | MAP)) == OBJECT;
    return json_is_null(value) || (!has_presence && (is_empty(value) || json_is_false(value)));
}

/* `form` describes `value` itself, or each of its values if it is a list or `is_map`. */
static void prune(json_t *value, const struct member *form, bool is_map, unsigned ways)
{
    for (size_t i = json_array_size(value); i-- > 0;) {
        prune(json_array_get(value, i), form, false, ways);
        if (is_dropped(json_array_get(value, i), NULL, ways))
            json_array_remove(value, i);
    }
    const char *key;
    json_t *inner;
    void *next;
    json_object_foreach_safe(value, next, key, inner)
    {
        const struct member *member = is_map ? NULL : find_1_0(form, key);
        if (member)
            prune(inner, member->members, member->traits & MAP, ways);
        else
            prune(inner, is_map ? form : NULL, false, ways);
        bool is_unknown = form && !is_map && !member;
        if ((is_unknown && ways & SIGNING_DROP_UNKNOWN) || is_dropped(inner, member, ways))
            json_object_del(value, key);
    }
}

json_t *card_form_for_signing(const json_t *card, unsigned ways)
{
    json_t *copy = json_deep_copy(card);
    json_object_del(copy, "signatures");
    if (!(ways & SIGNING_KEEP_DEFAULTS))
        prune(copy, card_members, false, ways);
    return copy;
}
