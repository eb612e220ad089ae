#include "src/gateway/config_keys.h"

#include <string.h>

#include "src/base/spelling.h"
#include "src/gateway/config_file.h"
#include "src/net/url.h"
#include "src/plan/planner.h"

/* What a key may hold. */
struct kind {
    bool (*fits)(const json_t *value);
    const char *expected;
    const struct kind *members; /* of an object whose keys are the operator's own; else NULL */
};

struct key {
    const char *path; /* NULL ends a table */
    const struct kind *kind;
};

/* An object under check. */
struct subject {
    const json_t *root;
    const struct key *keys;
    const char *prefix; /* its place in the file with a final dot, or "" for the whole file */
    json_t *warnings;
};

static bool is_object(const json_t *value)
{
    return json_is_object(value);
}

static bool is_number(const json_t *value)
{
    return json_is_number(value);
}

static bool is_text(const json_t *value)
{
    return json_is_string(value) && strlen(json_string_value(value)) == json_string_length(value);
}

static bool is_texts(const json_t *value)
{
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (!is_text(json_array_get(value, i)))
            return false;
    }
    return json_is_array(value);
}

static bool is_boolean(const json_t *value)
{
    return json_is_boolean(value);
}

/* Negative if it is none. As in JavaScript, 1e6 and 80.0 are whole. */
static int64_t whole_number(const json_t *value)
{
    return jsonx_integer(value, "", -1);
}

static bool is_count(const json_t *value)
{
    return whole_number(value) >= 0;
}

static bool is_positive(const json_t *value)
{
    return whole_number(value) > 0;
}

static bool is_port(const json_t *value)
{
    return is_count(value) && whole_number(value) <= CONFIG_MAX_PORT;
}

static bool is_auth_mode(const json_t *value)
{
    return span_is(jsonx_span(value), "bearer") || span_is(jsonx_span(value), "none");
}

static bool is_url(const json_t *value)
{
    return is_text(value) && url_is_http(json_string_value(value));
}

static bool is_array(const json_t *value)
{
    return json_is_array(value);
}

static bool is_text_or_texts(const json_t *value)
{
    return is_text(value) || is_texts(value);
}

static bool is_sources_mode(const json_t *value)
{
    struct span mode = jsonx_span(value);
    return span_is(mode, "auto") || span_is(mode, "on") || span_is(mode, "off");
}

static bool is_depth(const json_t *value)
{
    return is_positive(value) && whole_number(value) <= DELEGATE_MAX_DEPTH;
}

static const struct kind an_object = {is_object, "an object"};
static const struct kind a_number = {is_number, "a number"};
static const struct kind a_text = {is_text, "a string"};
static const struct kind some_texts = {is_texts, "an array of strings"};
static const struct kind a_boolean = {is_boolean, "true or false"};
static const struct kind a_count = {is_count, "a whole number of at least 0"};
static const struct kind a_positive = {is_positive, "a whole number of at least 1"};
static const struct kind a_port = {is_port, "a port from 0 to 65535"};
static const struct kind an_auth_mode = {is_auth_mode, "\"bearer\" or \"none\""};
static const struct kind a_url = {is_url, "an http or https URL"};
static const struct kind an_array = {is_array, "an array"};
static const struct kind some_names = {is_text_or_texts, "a string or an array of strings"};
static const struct kind a_text_map = {is_object, "an object", &a_text};
static const struct kind a_names_map = {is_object, "an object", &some_names};
static const struct kind a_sources_mode = {is_sources_mode, "\"auto\", \"on\" or \"off\""};
static const struct kind a_depth = {is_depth, "1, 2 or 3"};

static const struct key file_keys[] = {
    {"gateway", &an_object},
    {"gateway.server", &an_object},
    {"gateway.server.port", &a_port},
    {"gateway.server.hostname", &a_text},
    {"gateway.auth", &an_object},
    {"gateway.auth.mode", &an_auth_mode},
    {"gateway.auth.tokens", &some_texts},
    {"gateway.agents", &an_object},
    {"gateway.agents.allowedEnvVars", &some_texts},
    {"gateway.agents.allowedHosts", &some_texts},
    {"gateway.tls", &an_object},
    {"gateway.tls.requireClientCert", &a_boolean},
    {"gateway.limits", &an_object},
    {"gateway.limits.maxConcurrentPlans", &a_positive},
    {"gateway.limits.maxIdempotencyKeys", &a_positive},
    {"gateway.limits.maxBodyValues", &a_positive},
    {"gateway.limits.maxReplyBytes", &a_positive},
    {"gateway.limits.drainMs", &a_count},
    {"gateway.limits.maxConcurrentToolCalls", &a_positive},
    {"gateway.limits.maxBodyBytes", &a_positive},
    {"gateway.limits.maxUnreadBytes", &a_positive},
    {"gateway.limits.catalogWaitMs", &a_positive},
    {"gateway.limits.keepAliveMs", &a_positive},
    {"provider", &an_object},
    {"provider.openrouter", &an_object},
    {"provider.openrouter.apiKey", &a_text},
    {"provider.openrouter.baseURL", &a_url},
    {"provider.openrouter.fallbackModels", &some_texts},
    {"agent", &an_object},
    {"agent.planner", &an_object},
    {"agent.planner.model", &a_text},
    {"agent.planner.prompt", &a_text},
    {"agent.planner.temperature", &a_number},
    {"agent.planner.topP", &a_number},
    {"agent.planner.steps", &a_positive},
    {"agent.planner.contextWindow", &a_positive},
    {"instructions", &some_texts},
    {"permission", &an_object},
    {"sources", &an_object},
    {"sources.mode", &a_sources_mode},
    {"sources.global_dirs", &some_texts},
    {"sources.extra_extensions", &some_texts},
    {"delegate", &an_object},
    {"delegate.max_depth", &a_depth},
    {"delegate.max_turns", &a_positive},
    {"delegate.models", &a_text_map},
    {"delegate.tool_map", &a_names_map},
    {"catalogs", &an_array},
    {0},
};

static const struct key catalog_keys[] = {
    {"url", &a_url},
    {"headers", &a_text_map},
    {"enabled", &a_boolean},
    {0},
};

/* The last part of `path` if it names a member of the object at `parent`; else NULL. */
static const char *member_name(const char *path, const char *parent)
{
    struct span rest = span_of(path);
    if (*parent && !(span_skip(&rest, parent) && span_skip(&rest, ".")))
        return NULL;
    return strchr(rest.data, '.') ? NULL : rest.data;
}

/* Bindu has keys that mean nothing here, so only one that is nearly ours is worth a warning. */
static void warn_if_misspelt(const struct subject *subject, const char *parent, const char *name)
{
    struct spelling spelling = {.typed = name};
    for (const struct key *key = subject->keys; key->path; key++) {
        const char *known = member_name(key->path, parent);
        if (known && !strcmp(known, name))
            return;
        if (known)
            spelling_consider(&spelling, known);
    }
    if (spelling.best)
        json_array_append_new(subject->warnings,
                              jsonx_format("%s%s%s%s is ignored; did you mean %s?", subject->prefix,
                                           parent, *parent ? "." : "", name, spelling.best));
}

/* The manual names a key by its path, and some will write it so. */
static void warn_if_dotted(const struct subject *subject, const char *parent, const char *name)
{
    char *path = buf_format("%s%s%s", parent, *parent ? "." : "", name);
    for (const struct key *key = subject->keys; key->path; key++) {
        if (!strcmp(key->path, path))
            json_array_append_new(
                subject->warnings,
                jsonx_format("%s is ignored; write a nested object for each dot", path));
    }
    free(path);
}

static void check_spelling(const struct subject *subject, const char *path)
{
    json_t *object = jsonx_get(subject->root, path);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        size_t warned = json_array_size(subject->warnings);
        const char *name = json_object_iter_key(at);
        if (strchr(name, '.'))
            warn_if_dotted(subject, path, name);
        if (json_array_size(subject->warnings) == warned)
            warn_if_misspelt(subject, path, name);
    }
}

/* Why a string does not fit, where that is not plain to see; else "". */
static const char *hint_for(const struct kind *kind, const json_t *value)
{
    int64_t number;
    if (!json_is_string(value))
        return "";
    if (config_file_is_reference(jsonx_span(value)))
        return ", but its variable is not set";
    if (!is_text(value))
        return "; it holds a NUL";
    json_t *unquoted = span_to_integer(jsonx_span(value), &number) ? json_integer(number) : NULL;
    bool would_fit = unquoted && kind->fits(unquoted);
    json_decref(unquoted);
    return would_fit ? ", not a string" : "";
}

/* Takes `place`. Looks at `value`, and at the items of a list. */
static void warn_if_unset(char *place, const json_t *value, json_t *warnings)
{
    if (config_file_is_reference(jsonx_span(value)))
        json_array_append_new(warnings, jsonx_format("%s names a variable that is not set", place));
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (json_is_string(json_array_get(value, i)))
            warn_if_unset(buf_format("%s.%zu", place, i), json_array_get(value, i), warnings);
    }
    free(place);
}

static bool check_members(const struct subject *subject, const struct key *key, struct error *error)
{
    const struct kind *kind = key->kind->members;
    json_t *object = jsonx_get(subject->root, key->path);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *value = json_object_iter_value(at);
        if (!kind->fits(value))
            return error_set(error, "%s%s.%s: expected %s%s", subject->prefix, key->path, name,
                             kind->expected, hint_for(kind, value));
        warn_if_unset(buf_format("%s%s.%s", subject->prefix, key->path, name), value,
                      subject->warnings);
    }
    return true;
}

static bool check_keys(const struct subject *subject, struct error *error)
{
    check_spelling(subject, "");
    for (const struct key *key = subject->keys; key->path; key++) {
        const json_t *value = jsonx_get(subject->root, key->path);
        if (value && !key->kind->fits(value))
            return error_set(error, "%s%s: expected %s%s", subject->prefix, key->path,
                             key->kind->expected, hint_for(key->kind, value));
        if (key->kind->members && !check_members(subject, key, error))
            return false;
        warn_if_unset(buf_format("%s%s", subject->prefix, key->path), value, subject->warnings);
        check_spelling(subject, key->path);
    }
    return true;
}

bool config_keys_check(const json_t *root, json_t *warnings, struct error *error)
{
    return check_keys(&(struct subject){root, file_keys, "", warnings}, error);
}

bool config_keys_check_catalog(const char *place, const json_t *entry, json_t *warnings,
                               struct error *error)
{
    if (!json_is_object(entry))
        return error_set(error, "%s: expected an object with a url", place);
    char *prefix = buf_format("%s.", place);
    bool ok = check_keys(&(struct subject){entry, catalog_keys, prefix, warnings}, error);
    free(prefix);
    return ok;
}
