#include "harness/check/rules/card/card_form.h"

#include <string.h>

enum trait {
    TEXT = 1 << 0,
    FLAG = 1 << 1, /* a member that is neither is an object */
    LIST = 1 << 2, /* of those */
    MAP = 1 << 3,
    NEEDED_1_0 = 1 << 4,
    NEEDED_0_3 = 1 << 5,
    NEEDED = NEEDED_1_0 | NEEDED_0_3,
    ONLY_1_0 = 1 << 6,
    ONLY_0_3 = 1 << 7,
    EXPLICIT = 1 << 8, /* the proto's `optional`: a default value that is set stays when signing */
    CHOICE = 1 << 9,   /* in 1.0, exactly one such member is present */
};

struct member {
    const char *name;
    unsigned traits;
    const struct member *form; /* of an object; NULL if it is free */
    const char *check;         /* for what lies inside; NULL for the enclosing one */
    const char *type_0_3;      /* 0.3 has this `type` and the form's members, with no wrapper */
};

static const struct member interface[] = {
    {"url", TEXT | NEEDED},
    {"protocolBinding", TEXT | NEEDED | ONLY_1_0},
    {"protocolVersion", TEXT | NEEDED | ONLY_1_0},
    {"tenant", TEXT | ONLY_1_0},
    {"transport", TEXT | NEEDED | ONLY_0_3},
    {0},
};

static const struct member provider[] = {
    {"url", TEXT | NEEDED}, {"organization", TEXT | NEEDED}, {0}};

static const struct member extension[] = {
    {"uri", TEXT | NEEDED}, {"description", TEXT}, {"required", FLAG}, {"params"}, {0}};

static const struct member capabilities[] = {
    {"streaming", FLAG | EXPLICIT},
    {"pushNotifications", FLAG | EXPLICIT},
    {"extendedAgentCard", FLAG | EXPLICIT | ONLY_1_0},
    {"stateTransitionHistory", FLAG | ONLY_0_3},
    {"extensions", LIST, extension, "card.extension"},
    {0},
};

static const struct member scopes[] = {{"list", TEXT | LIST}, {0}};
static const struct member requirement[] = {{"schemes", MAP, scopes}, {0}};

static const struct member skill[] = {
    {"id", TEXT | NEEDED},
    {"name", TEXT | NEEDED},
    {"description", TEXT | NEEDED},
    {"tags", TEXT | LIST | NEEDED},
    {"examples", TEXT | LIST},
    {"inputModes", TEXT | LIST},
    {"outputModes", TEXT | LIST},
    {"securityRequirements", LIST | ONLY_1_0, requirement, "security.requirements"},
    {"security", LIST | ONLY_0_3, NULL, "security.requirements"},
    {0},
};

static const struct member code_flow[] = {
    {"authorizationUrl", TEXT | NEEDED}, {"tokenUrl", TEXT | NEEDED},       {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED},     {"pkceRequired", FLAG | ONLY_1_0}, {0},
};

static const struct member client_flow[] = {
    {"tokenUrl", TEXT | NEEDED}, {"refreshUrl", TEXT}, {"scopes", TEXT | MAP | NEEDED}, {0}};

static const struct member implicit_flow[] = {
    {"authorizationUrl", TEXT | NEEDED_0_3},
    {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED_0_3},
    {0},
};

static const struct member password_flow[] = {{"tokenUrl", TEXT | NEEDED_0_3},
                                              {"refreshUrl", TEXT},
                                              {"scopes", TEXT | MAP | NEEDED_0_3},
                                              {0}};

static const struct member device_flow[] = {
    {"deviceAuthorizationUrl", TEXT | NEEDED},
    {"tokenUrl", TEXT | NEEDED},
    {"refreshUrl", TEXT},
    {"scopes", TEXT | MAP | NEEDED},
    {0},
};

static const struct member flows[] = {
    {"authorizationCode", CHOICE, code_flow},
    {"clientCredentials", CHOICE, client_flow},
    {"implicit", CHOICE, implicit_flow},
    {"password", CHOICE, password_flow},
    {"deviceCode", CHOICE | ONLY_1_0, device_flow},
    {0},
};

static const struct member api_key[] = {
    {"description", TEXT},
    {"name", TEXT | NEEDED},
    {"location", TEXT | NEEDED | ONLY_1_0},
    {"in", TEXT | NEEDED | ONLY_0_3},
    {0},
};

static const struct member http[] = {
    {"description", TEXT}, {"scheme", TEXT | NEEDED}, {"bearerFormat", TEXT}, {0}};

static const struct member oauth[] = {
    {"description", TEXT}, {"flows", NEEDED, flows}, {"oauth2MetadataUrl", TEXT}, {0}};

static const struct member open_id[] = {
    {"description", TEXT}, {"openIdConnectUrl", TEXT | NEEDED}, {0}};

static const struct member mutual_tls[] = {{"description", TEXT}, {0}};

static const struct member scheme[] = {
    {"apiKeySecurityScheme", CHOICE, api_key, "security.api-key", "apiKey"},
    {"httpAuthSecurityScheme", CHOICE, http, "security.http", "http"},
    {"oauth2SecurityScheme", CHOICE, oauth, "security.oauth2", "oauth2"},
    {"openIdConnectSecurityScheme", CHOICE, open_id, "security.openid", "openIdConnect"},
    {"mtlsSecurityScheme", CHOICE, mutual_tls, NULL, "mutualTLS"},
    {0},
};

static const struct member signature[] = {
    {"protected", TEXT | NEEDED}, {"signature", TEXT | NEEDED}, {"header"}, {0}};

static const struct member card_members[] = {
    {"name", TEXT | NEEDED},
    {"description", TEXT | NEEDED},
    {"version", TEXT | NEEDED},
    {"supportedInterfaces", LIST | NEEDED | ONLY_1_0, interface, "card.interface"},
    {"url", TEXT | NEEDED | ONLY_0_3},
    {"protocolVersion", TEXT | NEEDED | ONLY_0_3},
    {"preferredTransport", TEXT | ONLY_0_3},
    {"additionalInterfaces", LIST | ONLY_0_3, interface, "card.interface"},
    {"supportsAuthenticatedExtendedCard", FLAG | ONLY_0_3},
    {"provider", 0, provider, "card.provider"},
    {"documentationUrl", TEXT | EXPLICIT},
    {"iconUrl", TEXT | EXPLICIT},
    {"capabilities", NEEDED, capabilities, "card.capabilities"},
    {"securitySchemes", MAP, scheme, "security.kind"},
    {"securityRequirements", LIST | ONLY_1_0, requirement, "security.requirements"},
    {"security", LIST | ONLY_0_3, NULL, "security.requirements"},
    {"defaultInputModes", TEXT | LIST | NEEDED},
    {"defaultOutputModes", TEXT | LIST | NEEDED},
    {"skills", LIST | NEEDED, skill, "card.skill"},
    {"signatures", LIST, signature, "signature.format"},
    {0},
};

/* Judging */

struct walk {
    struct probe *probe;
    const struct exchange *exchange;
    const char *only_id;
    bool is_1_0;
};

static bool has_type(const json_t *value, unsigned traits)
{
    return traits & TEXT   ? json_is_string(value)
           : traits & FLAG ? json_is_boolean(value)
                           : json_is_object(value);
}

/* A new array of the member's one value, or of those in its list or map. NULL if any is amiss. */
static json_t *values_of(json_t *given, unsigned traits)
{
    json_t *values = json_array(), *value;
    const char *key;
    bool fits = traits & LIST ? json_is_array(given) : !(traits & MAP) || json_is_object(given);
    if (traits & LIST) {
        json_array_extend(values, given);
    } else if (traits & MAP) {
        json_object_foreach (given, key, value)
            json_array_append(values, value);
    } else {
        json_array_append(values, given);
    }
    for (size_t i = 0; i < json_array_size(values); i++)
        fits &= has_type(json_array_get(values, i), traits);
    if (fits)
        return values;
    json_decref(values);
    return NULL;
}

static void judge_object(const struct walk *walk, const json_t *object, const struct member *form,
                         const char *id);

static const char *id_inside(const struct walk *walk, const struct member *member, const char *id)
{
    return walk->only_id || !member->check ? id : member->check;
}

static void judge_member(const struct walk *walk, const json_t *object, const struct member *member,
                         const char *id, const char *type_id)
{
    unsigned traits = member->traits;
    const json_t *given = jsonx_given(object, member->name);
    if (!given) {
        if (traits & (walk->is_1_0 ? NEEDED_1_0 : NEEDED_0_3))
            check_fail(walk->probe, id, walk->exchange, object, member->name, "`%s` is missing",
                       member->name);
        return;
    }
    json_t *values = values_of((json_t *)given, traits);
    const char *holder = traits & LIST ? "a list, each item " : "a map, each value ";
    const char *type = traits & TEXT ? "a string" : traits & FLAG ? "true or false" : "an object";
    check_that(walk->probe, type_id, values != NULL, walk->exchange, object, member->name,
               "`%s` is not %s%s", member->name, traits & (LIST | MAP) ? holder : "", type);
    for (size_t i = 0; member->form && i < json_array_size(values); i++)
        judge_object(walk, json_array_get(values, i), member->form, id_inside(walk, member, id));
    json_decref(values);
}

static void judge_by_type(const struct walk *walk, const json_t *object, const struct member *form,
                          const char *id)
{
    while (form->name && !jsonx_is(object, "type", form->type_0_3))
        form++;
    if (check_that(walk->probe, id, form->name != NULL, walk->exchange, object, "type",
                   "`type` is missing, or names no kind of scheme"))
        judge_object(walk, object, form->form, id_inside(walk, form, id));
}

static void judge_object(const struct walk *walk, const json_t *object, const struct member *form,
                         const char *id)
{
    if (form->type_0_3 && !walk->is_1_0) {
        judge_by_type(walk, object, form, id);
        return;
    }
    const char *type_id = form == card_members && !walk->only_id ? "card.types" : id;
    size_t present = 0;
    for (const struct member *member = form; member->name; member++) {
        if (member->traits & (walk->is_1_0 ? ONLY_0_3 : ONLY_1_0))
            continue;
        present += jsonx_given(object, member->name) != NULL;
        judge_member(walk, object, member, id, type_id);
    }
    check_that(walk->probe, id, !walk->is_1_0 || !(form->traits & CHOICE) || present == 1,
               walk->exchange, object, NULL, "it has %zu members such as `%s`, not one", present,
               form->name);
}

void card_form_judge(struct probe *probe, const struct exchange *exchange, const json_t *card,
                     const char *only_id)
{
    const struct walk walk = {probe, exchange, only_id, probe_dialect(probe) == DIALECT_1_0};
    judge_object(&walk, card, card_members, only_id ? only_id : "card.required");
}

static bool is_broken_within(const struct probe *probe, const struct member *form)
{
    for (; form && form->name; form++) {
        if ((form->check && check_is_broken(probe, form->check)) ||
            is_broken_within(probe, form->form))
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
        if (!strcmp(form->name, name) && !(form->traits & ONLY_0_3))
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
    if (member && member->traits & NEEDED_1_0 && !json_is_null(value))
        return ways & SIGNING_DROP_REQUIRED && is_empty(value);
    if (ways & SIGNING_DROP_EMPTY && is_empty(value))
        return true;
    if (!member)
        return false;
    bool has_presence = member->traits & EXPLICIT || !(member->traits & (TEXT | FLAG | LIST | MAP));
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
            prune(inner, member->form, member->traits & MAP, ways);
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
