#include "mocks/services/mcp/catalog.h"

#define SKILL_SCHEMA "https://schemas.agentskills.io/discovery/0.2.0/schema.json"
#define DEFAULT_FETCHED_AT_MS 1700000000000
#define MAX_AUTOMATIONS_SENT 25

static json_t *new_text(const json_t *value)
{
    if (json_is_string(value))
        return jsonx_share(value);
    char *dump = jsonx_dump(value);
    json_t *text = json_string(dump);
    free(dump);
    return text;
}

/* `value` is text, a map to send as JSON, or a list of those. */
static void offer(json_t *content, const char *uri, const json_t *value)
{
    json_t *texts = json_array();
    if (!json_is_array(value))
        json_array_append_new(texts, new_text(value));
    for (size_t i = 0; i < json_array_size(value); i++)
        json_array_append_new(texts, new_text(json_array_get(value, i)));
    json_object_set_new(content, uri, texts);
}

/* Returns `defaults` with the members of `written` in it, where a null removes one. */
static json_t *overlay(json_t *defaults, json_t *written)
{
    for (void *at = json_object_iter(written); at; at = json_object_iter_next(written, at)) {
        if (json_is_null(json_object_iter_value(at)))
            json_object_del(defaults, json_object_iter_key(at));
        else
            json_object_set(defaults, json_object_iter_key(at), json_object_iter_value(at));
    }
    return defaults;
}

/* Offers the skill's body, and returns its entry. */
static json_t *new_skill(json_t *content, json_t *written)
{
    struct span name = jsonx_span(json_object_get(written, "name"));
    json_t *defaults = json_pack("{ss ss so so}", "type", "skill-md", "description", "", "url",
                                 jsonx_format("skill://%.*s/SKILL.md", SPAN_ARGS(name)),
                                 "capability", jsonx_format("skill:%.*s", SPAN_ARGS(name)));
    json_t *skill = overlay(defaults, written);
    const char *url = jsonx_text(skill, "url");
    if (url && json_object_get(skill, "body"))
        offer(content, url, json_object_get(skill, "body"));
    json_object_del(skill, "body");
    return skill;
}

static void offer_skills(json_t *content, const json_t *spec)
{
    const json_t *written = json_object_get(spec, "skills");
    json_t *skills = json_array();
    for (size_t i = 0; i < json_array_size(written); i++)
        json_array_append_new(skills, new_skill(content, json_array_get(written, i)));
    for (int n = 1; n <= jsonx_integer(spec, "filler_skills", 0); n++) {
        json_t *filler =
            json_pack("{so ss}", "name", jsonx_format("filler-%05d", n), "description", "Filler");
        json_array_append_new(skills, new_skill(content, filler));
        json_decref(filler);
    }
    json_t *index = json_pack("{ss so}", "$schema", SKILL_SCHEMA, "skills", skills);
    offer(content, CATALOG_SKILL_INDEX, index);
    json_decref(index);
}

static json_t *new_automation(json_t *written)
{
    json_t *automation =
        json_pack("{sO* ss s{ss si si ss} sn sn}", "name", json_object_get(written, "id"), "state",
                  "active", "schedule", "kind", "daily", "hour", 8, "minute", 0, "timezone", "UTC",
                  "nextDueAt", "latestRun");
    json_object_update(automation, written);
    return automation;
}

static void offer_automations(json_t *content, const json_t *spec)
{
    const json_t *written = json_object_get(spec, "automations");
    json_t *sent = json_array();
    for (size_t i = 0; i < json_array_size(written) && i < MAX_AUTOMATIONS_SENT; i++)
        json_array_append_new(sent, new_automation(json_array_get(written, i)));
    json_int_t total = (json_int_t)json_array_size(written) + jsonx_integer(spec, "omitted", 0);
    json_int_t fetched_at = jsonx_integer(spec, "fetched_at", DEFAULT_FETCHED_AT_MS);
    json_t *index = json_pack("{sI sI sI so}", "fetchedAt", fetched_at, "total", total, "omitted",
                              total - (json_int_t)json_array_size(sent), "automations", sent);
    offer(content, CATALOG_AUTOMATION_INDEX, index);
    json_decref(index);
}

json_t *catalog_resources_new(const json_t *spec)
{
    json_t *content = json_object();
    if (json_object_get(spec, "skills") || json_object_get(spec, "filler_skills"))
        offer_skills(content, spec);
    if (json_object_get(spec, "automations"))
        offer_automations(content, spec);
    json_t *more = json_object_get(spec, "resources");
    for (void *at = json_object_iter(more); at; at = json_object_iter_next(more, at))
        offer(content, json_object_iter_key(at), json_object_iter_value(at));
    return content;
}
