#include "harness/check/llm_player.h"

#include <string.h>

#include "harness/a2a/words.h"
#include "mocks/llm/conversation.h"

static const char own_long_prompt[] = "Take your time over this one, for Assay.";
static const char own_input_prompt[] = "Ask me a question first, for Assay.";

/* Values that fit a JSON Schema. Patterns and formats are not met. */

struct sample {
    const json_t *root;
    bool asks; /* whether to choose input_required, where the schema lets the LLM set a state */
    bool could_ask;
    size_t values;
};

static json_t *choose(struct sample *sample, const json_t *choices)
{
    json_t *chosen = json_array_get(choices, 0), *asking = NULL;
    for (size_t i = 0; i < json_array_size(choices); i++) {
        enum state state = state_of_word(jsonx_span(json_array_get(choices, i)));
        if (state == STATE_COMPLETED)
            chosen = json_array_get(choices, i);
        else if (state == STATE_INPUT_REQUIRED)
            asking = json_array_get(choices, i);
    }
    sample->could_ask |= asking != NULL;
    return jsonx_share(asking && sample->asks ? asking : chosen);
}

/* What a schema only refers to, or the first of its alternatives; else NULL. */
static const json_t *find_inner(const struct sample *sample, const json_t *schema)
{
    static const char *const lists[] = {"anyOf.0", "oneOf.0", "allOf.0"};
    const json_t *inner = NULL;
    struct span pointer = span_of(jsonx_text(schema, "$ref"));
    if (span_skip(&pointer, "#/")) {
        inner = sample->root;
        for (struct span key; span_split(&pointer, '/', &key);)
            inner = json_object_getn(inner, key.data, key.size);
    }
    for (size_t i = 0; !inner && i < COUNT_OF(lists); i++)
        inner = jsonx_get(schema, lists[i]);
    return inner;
}

static json_t *make_value(struct sample *sample, const json_t *schema, size_t depth)
{
    if (depth > LLM_PLAYER_MAX_DEPTH || sample->values++ >= LLM_PLAYER_MAX_VALUES)
        return json_null();
    if (json_object_get(schema, "const"))
        return jsonx_share(json_object_get(schema, "const"));
    if (jsonx_get(schema, "enum.0"))
        return choose(sample, json_object_get(schema, "enum"));
    const json_t *inner = find_inner(sample, schema);
    if (inner)
        return make_value(sample, inner, depth + 1);

    const char *listed = jsonx_text(schema, "type.0");
    struct span type = span_of(listed ? listed : jsonx_text(schema, "type"));
    json_t *properties = json_object_get(schema, "properties"), *property;
    if (properties || span_is_ignoring_case(type, "object")) {
        json_t *object = mem_check(json_object());
        const char *name;
        json_object_foreach (properties, name, property) {
            bool is_wanted = jsonx_get(property, "enum") != NULL; /* a state may have a default */
            const json_t *required = json_object_get(schema, "required");
            for (size_t i = 0; i < json_array_size(required); i++)
                is_wanted |= span_is(jsonx_span(json_array_get(required, i)), name);
            if (is_wanted)
                json_object_set_new(object, name, make_value(sample, property, depth + 1));
        }
        return object;
    }
    if (span_is_ignoring_case(type, "array")) {
        json_t *array = mem_check(json_array());
        for (int64_t i = jsonx_integer(schema, "minItems", 0);
             i > 0 && sample->values < LLM_PLAYER_MAX_VALUES; i--)
            json_array_append_new(array,
                                  make_value(sample, json_object_get(schema, "items"), depth + 1));
        return array;
    }
    if (span_is_ignoring_case(type, "integer") || span_is_ignoring_case(type, "number"))
        return json_integer(jsonx_integer(schema, "minimum", 1));
    if (span_is_ignoring_case(type, "null"))
        return json_null();
    return span_is_ignoring_case(type, "boolean") ? json_false() : json_string("Done.");
}

static json_t *make_to_fit(struct llm_player *player, const json_t *schema, bool asks)
{
    struct sample sample = {schema, asks};
    json_t *value = json_object_size(schema) ? make_value(&sample, schema, 0) : json_object();
    player->can_ask_user |= sample.could_ask;
    return value;
}

/* Replies */

static const struct llm_tool *find_tool(const struct llm_conversation *asked, struct span name)
{
    for (size_t i = 0; name.size && !asked->forbids_calls && i < asked->tool_count; i++) {
        if (span_equal(jsonx_span(asked->tools[i].name), name))
            return &asked->tools[i];
    }
    return NULL;
}

/* ADK's own tools that hand the turn to the user. No other tool is called unless it must be. */
static const struct llm_tool *find_asking_tool(const struct llm_conversation *asked)
{
    const struct llm_tool *tool = find_tool(asked, span_of("adk_request_input"));
    return tool ? tool : find_tool(asked, span_of("get_user_choice"));
}

/* Whether the prompt is in what came after the LLM's last turn. A framework may add to it. */
static bool is_prompted(const struct llm_conversation *asked, const char *prompt)
{
    for (size_t i = asked->message_count; i-- > 0 && asked->messages[i].role != LLM_ASSISTANT;) {
        if (span_contains(jsonx_span(asked->messages[i].text), prompt))
            return true;
    }
    return false;
}

/* One that wants a structured answer may ask for it in a second request, after a plain one. */
static bool is_last_said(const struct llm_conversation *asked, const char *prompt)
{
    const struct llm_message *last = llm_conversation_last(asked, LLM_USER);
    return last && span_contains(jsonx_span(last->text), prompt);
}

static json_t *pick_reply(void *arg, const struct mock_llm_request *request, struct error *error)
{
    (void)error;
    struct llm_player *player = arg;
    const struct llm_conversation *asked = request->conversation;
    const struct llm_tool *asking = find_asking_tool(asked);
    player->was_asked = true;
    player->can_ask_user |= asking != NULL;

    const struct llm_tool *tool = find_tool(asked, jsonx_span(asked->forced_tool));
    if (!tool && is_prompted(asked, player->input_prompt))
        tool = asking;
    if (!tool) /* by which pydantic-ai takes a structured answer */
        tool = find_tool(asked, span_of("final_result"));
    bool asks = is_last_said(asked, player->input_prompt);
    json_t *reply;
    if (tool)
        reply = json_pack("{sO so}", "call", tool->name, "with",
                          make_to_fit(player, tool->parameters, asks));
    else if (asked->wants_json || asked->schema)
        reply = json_pack("{so}", "json", make_to_fit(player, asked->schema, asks));
    else
        reply = json_pack("{s[sss]}", "text", "That ", "is ", "done.");
    if (is_prompted(asked, player->long_prompt))
        json_object_set_new(reply, "delay_ms", json_integer((json_int_t)player->slow_ms));
    return reply;
}

static void note_refusal(void *arg, const struct mock_llm_request *request, const char *reason)
{
    error_set(&((struct llm_player *)arg)->refusal, "%.*s: %s", (int)strcspn(request->target, "?"),
              request->target, reason);
}

static void review_prompts(void *arg, struct prompts *prompts)
{
    const struct llm_player *player = arg;
    if (prompts->runs_long == own_long_prompt && !player->was_asked)
        prompts->runs_long = NULL;
    if (prompts->asks_for_input == own_input_prompt && !player->can_ask_user)
        prompts->asks_for_input = NULL;
}

struct mock_llm_owner llm_player_init(struct llm_player *player, struct session_options *options)
{
    struct prompts *prompts = &options->prompts;
    if (!prompts->runs_long)
        prompts->runs_long = own_long_prompt;
    if (!prompts->asks_for_input)
        prompts->asks_for_input = own_input_prompt;
    /* An agent that holds its reply, or cannot cancel, must still be done within --timeout. */
    uint64_t half_ms = options->timeout_ms / 2;
    *player =
        (struct llm_player){prompts->runs_long, prompts->asks_for_input,
                            half_ms && half_ms < LLM_PLAYER_SLOW_MS ? half_ms : LLM_PLAYER_SLOW_MS};
    options->review_prompts = review_prompts;
    options->review_arg = player;
    return (struct mock_llm_owner){
        .pick_reply = pick_reply, .on_refused = note_refusal, .arg = player};
}
