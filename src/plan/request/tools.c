#include "src/plan/request/tools.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define TOOL_ID_HASH_DIGITS 8

static void add_as_identifier(struct buf *id, const char *name)
{
    buf_add_char(id, '_');
    for (struct span rest = span_of(name); rest.size;) {
        uint32_t c = utf8_next(&rest);
        buf_add_char(id, (char)(c < 0x80 && isalnum((int)c) ? c : '_'));
    }
}

static void name_tool(const struct plan_agent *agent, struct plan_skill *skill)
{
    struct buf id = {0};
    buf_add_text(&id, "call");
    add_as_identifier(&id, agent->name);
    add_as_identifier(&id, skill->id);
    if (id.size > PLAN_TOOL_ID_MAX) {
        char *names = buf_format("%zu:%s%s", strlen(agent->name), agent->name, skill->id);
        struct sha256 hash = crypto_sha256(span_of(names));
        free(names);
        buf_truncate(&id, PLAN_TOOL_ID_MAX - TOOL_ID_HASH_DIGITS - 1);
        buf_printf(&id, "_%.*s", TOOL_ID_HASH_DIGITS, hash.hex);
    }
    snprintf(skill->tool_id, sizeof skill->tool_id, "%s", buf_text(&id));
    buf_release(&id);
}

/* `owners` maps each tool id to the "agent/skill" pairs that give it. */
static void describe_collisions(json_t *owners, struct buf *detail)
{
    const char *id;
    json_t *pairs;
    size_t reported = 0;
    json_object_foreach (owners, id, pairs) {
        if (json_array_size(pairs) < 2 || reported == PLAN_MAX_ISSUES)
            continue;
        buf_printf(detail, "%s toolId \"%s\" comes from",
                   reported++ ? ";" : "agents has colliding tool ids:", id);
        for (size_t i = 0; i < json_array_size(pairs); i++)
            buf_printf(detail, "%s %s", i ? "," : "", json_string_value(json_array_get(pairs, i)));
    }
}

void request_name_tools(struct plan_request *request, struct buf *detail)
{
    json_t *owners = json_object();
    for (size_t i = 0; i < request->agent_count; i++) {
        const struct plan_agent *agent = &request->agents[i];
        for (size_t j = 0; j < agent->skill_count; j++) {
            struct plan_skill *skill = &agent->skills[j];
            name_tool(agent, skill);
            if (!json_object_get(owners, skill->tool_id))
                json_object_set_new(owners, skill->tool_id, json_array());
            json_array_append_new(json_object_get(owners, skill->tool_id),
                                  jsonx_format("%s/%s", agent->name, skill->id));
        }
    }
    describe_collisions(owners, detail);
    json_decref(owners);
}
