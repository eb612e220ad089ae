/*
 * The requests that OpenAI refuses. Items and members that are not known here pass.
 *
 * The sources, as ../rules.h explains them:
 *
 * - No model or input; an unknown role; a part or tool in the form of Chat Completions; an item
 *   that lacks a member: SDK
 * - A name that is too long or has other characters; a `call_id` that is too long; an unknown
 *   `previous_response_id`: reports
 * - A result with no call: continuedev/continue#10092
 * - A call with no result, unless it is `async`: openai/openai-agents-python#673
 * - A stored call or message without its reasoning item: continuedev/continue#10018 and #11994
 * - A reasoning item that nothing of the assistant's follows: openai/openai-agents-python#1611
 * - One item's id twice: vercel/ai#7883
 * - A call's `id` that does not begin with "fc": continuedev/continue#11785
 * - A reference or a reasoning item that is not stored: openai/openai-agents-js#546
 * - A `strict` schema or `json_object`, as in Chat Completions: docker/docker-agent#2168
 *
 * The refusal of `conversation` is the mock's own, since it does not serve that API.
 */
#include "mocks/llm/responses/responses.h"

/* A walk through the expanded input. */
struct walk {
    const struct mock_llm_request *request;
    struct llm_refusal *refusal;
    bool stores;
    json_t *ids;        /* of the items so far */
    json_t *calls;      /* the call_id of each call so far */
    json_t *unanswered; /* those of them with no result yet */
};

static bool check_tools(const json_t *tools, struct llm_refusal *refusal)
{
    for (size_t i = 0; i < json_array_size(tools); i++) {
        const json_t *tool = json_array_get(tools, i);
        if (!llm_check_text(json_object_get(tool, "type"), SIZE_MAX, refusal, "tools[%zu].type", i))
            return false;
        if (jsonx_is(tool, "type", "function") &&
            !llm_check_name(json_object_get(tool, "name"), LLM_RESPONSES_MAX_NAME_BYTES, refusal,
                            "tools[%zu].name", i))
            return false;
    }
    return true;
}

/* One item on its own. Only what the request itself holds is judged so. */

static bool check_message(const json_t *item, size_t at, struct llm_refusal *refusal)
{
    if (!llm_is_one_of(jsonx_span(json_object_get(item, "role")),
                       "user assistant system developer"))
        return llm_refuse(refusal, LLM_INVALID_VALUE,
                          "must be assistant, system, developer or user", "input[%zu].role", at);
    const json_t *content = json_object_get(item, "content");
    if (!json_is_string(content) && !json_is_array(content))
        return llm_refuse(refusal, LLM_MISSING, "must be a string or an array",
                          "input[%zu].content", at);
    for (size_t i = 0; i < json_array_size(content); i++)
        if (llm_is_one_of(jsonx_span(jsonx_get(json_array_get(content, i), "type")),
                          "text image_url"))
            return llm_refuse(
                refusal, LLM_INVALID_VALUE,
                "is one of Chat Completions; use input_text, output_text or input_image",
                "input[%zu].content[%zu].type", at, i);
    return true;
}

static bool check_function_call(const json_t *item, size_t at, struct llm_refusal *refusal)
{
    const json_t *id = jsonx_given(item, "id");
    if (id && !span_starts_with(jsonx_span(id), "fc"))
        return llm_refuse(refusal, LLM_INVALID_VALUE,
                          "is invalid. Expected an ID that begins with 'fc'.", "input[%zu].id", at);
    if (!json_is_string(json_object_get(item, "arguments")))
        return llm_refuse(refusal, LLM_MISSING, "is missing, or is not a string",
                          "input[%zu].arguments", at);
    return llm_check_name(json_object_get(item, "name"), SIZE_MAX, refusal, "input[%zu].name", at);
}

static bool check_item(const json_t *item, size_t at, struct llm_refusal *refusal)
{
    struct span type = llm_responses_type(item);
    const json_t *output = json_object_get(item, "output"), *call_id = jsonx_given(item, "call_id");
    if (span_is(type, "message"))
        return check_message(item, at, refusal);
    if (span_is(type, "reasoning") && !json_is_array(json_object_get(item, "summary")))
        return llm_refuse(refusal, LLM_MISSING, "must be an array", "input[%zu].summary", at);
    if (llm_responses_is_result(type) && !json_is_string(output) && !json_is_array(output))
        return llm_refuse(refusal, LLM_MISSING, "must be a string or an array", "input[%zu].output",
                          at);
    if ((llm_responses_is_call(type) || (llm_responses_is_result(type) && call_id)) &&
        !llm_check_text(call_id, LLM_RESPONSES_MAX_CALL_ID_BYTES, refusal, "input[%zu].call_id",
                        at))
        return false;
    return !span_is(type, "function_call") || check_function_call(item, at, refusal);
}

/* Items together */

static bool refuse_unknown_item(struct walk *walk, struct span id)
{
    walk->refusal->status = 404;
    return llm_refuse_saying(
        walk->refusal, NULL, "input", "Item with id '%.*s' not found.%s", SPAN_ARGS(id),
        walk->stores ? "" : " Items are not persisted when `store` is set to false.");
}

static bool check_reasoning(struct walk *walk, const json_t *item, struct span id,
                            const json_t *next)
{
    if (!jsonx_given(item, "encrypted_content") &&
        !llm_responses_has_item(walk->request->memory, id))
        return refuse_unknown_item(walk, id);
    bool is_followed = next && !llm_responses_is_result(llm_responses_type(next)) &&
                       (!json_object_get(next, "role") || jsonx_is(next, "role", "assistant"));
    return is_followed || !walk->stores ||
           llm_refuse_saying(
               walk->refusal, NULL, "input",
               "Item '%.*s' of type 'reasoning' was provided without its required following item.",
               SPAN_ARGS(id));
}

static bool check_id(struct walk *walk, const json_t *item, const json_t *next)
{
    struct span type = llm_responses_type(item), id = jsonx_span(json_object_get(item, "id"));
    if (id.size && llm_tally(walk->ids, id, 1))
        return llm_refuse_saying(walk->refusal, NULL, "input", "Duplicate item found with id %.*s.",
                                 SPAN_ARGS(id));
    if (span_is(type, "item_reference"))
        return refuse_unknown_item(walk, id);
    if (id.size && span_is(type, "reasoning"))
        return check_reasoning(walk, item, id, next);
    struct span reasoning = jsonx_span(llm_responses_find_reasoning(walk->request->memory, id));
    return !reasoning.size || llm_tally(walk->ids, reasoning, 0) ||
           llm_refuse_saying(walk->refusal, NULL, "input",
                             "Item '%.*s' of type '%.*s' was provided without its required "
                             "'reasoning' item: '%.*s'.",
                             SPAN_ARGS(id), SPAN_ARGS(type), SPAN_ARGS(reasoning));
}

/* A call that is `async` may be answered in a later request. */
static bool check_pairing(struct walk *walk, const json_t *item)
{
    struct span type = llm_responses_type(item), id = jsonx_span(json_object_get(item, "call_id"));
    if (id.data && llm_responses_is_call(type)) {
        llm_tally(walk->calls, id, 1);
        llm_tally(walk->unanswered, id, !json_is_true(json_object_get(item, "async")));
    } else if (id.data && llm_responses_is_result(type)) {
        json_object_deln(walk->unanswered, id.data, id.size);
        if (!llm_tally(walk->calls, id, 0))
            return llm_refuse_saying(
                walk->refusal, NULL, "input",
                "No tool call found for function call output with call_id %.*s.", SPAN_ARGS(id));
    }
    return true;
}

static bool check_items(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *items = json_object_get(request->conversation->whole, "input");
    struct walk walk = {
        request,       refusal,       !json_is_false(json_object_get(request->body, "store")),
        json_object(), json_object(), json_object()};
    bool ok = true;
    for (size_t i = 0; ok && i < json_array_size(items); i++) {
        const json_t *item = json_array_get(items, i);
        ok = check_id(&walk, item, json_array_get(items, i + 1)) && check_pairing(&walk, item);
    }
    if (ok && json_object_size(walk.unanswered))
        ok = llm_refuse_saying(refusal, NULL, "input", "No tool output found for function call %s.",
                               json_object_iter_key(json_object_iter(walk.unanswered)));
    json_decref(walk.ids);
    json_decref(walk.calls);
    json_decref(walk.unanswered);
    return ok;
}

static bool check_input(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *body = request->body, *input = jsonx_given(body, "input");
    const json_t *lost = json_object_get(request->conversation->whole, "previous_response_id");
    if (jsonx_given(body, "conversation"))
        return llm_refuse(refusal, "unsupported_parameter",
                          "needs OpenAI's Conversations API, which the mock LLM does not serve",
                          "conversation");
    if (lost)
        return llm_refuse_saying(refusal, "previous_response_not_found", "previous_response_id",
                                 "Previous response with id '%.*s' not found.",
                                 SPAN_ARGS(jsonx_span(lost)));
    if (input && !json_is_string(input) && !json_is_array(input))
        return llm_refuse(refusal, LLM_INVALID_TYPE, "must be a string or an array", "input");
    if (!input && !jsonx_given(body, "previous_response_id") && !jsonx_given(body, "prompt"))
        return llm_refuse(refusal, LLM_MISSING, "is missing", "input");
    for (size_t i = 0; i < json_array_size(input); i++)
        if (!check_item(json_array_get(input, i), i, refusal))
            return false;
    return true;
}

bool llm_responses_check(const struct mock_llm_request *request, struct llm_refusal *refusal)
{
    const json_t *body = request->body;
    return llm_check_basics(request->conversation, refusal) &&
           check_tools(json_object_get(body, "tools"), refusal) && check_input(request, refusal) &&
           check_items(request, refusal) &&
           llm_openai_check_formats(request->conversation, jsonx_get(body, "text.format"),
                                    "text.format", refusal);
}
