/*
 * The responses that a later request may build on. Memory holds, by id:
 *
 *     a response    {number, previous, input, output}, where `input` is only what its request added
 *     an item       {item, reasoning}
 */
#include "mocks/llm/responses/responses.h"

const json_t *llm_responses_find_item(const struct llm_memory *memory, struct span id)
{
    return json_object_get(llm_memory_get(memory, id), "item");
}

const json_t *llm_responses_find_reasoning(const struct llm_memory *memory, struct span id)
{
    return json_object_get(llm_memory_get(memory, id), "reasoning");
}

/* A raw reply may use an id again, so each step must lead to an earlier request. */
static bool recall(const struct llm_memory *memory, const json_t *id, json_t *items)
{
    json_t *chain = json_array();
    for (json_int_t later = INT64_MAX; id;) {
        const json_t *response = llm_memory_get(memory, jsonx_span(id));
        json_int_t number = json_integer_value(json_object_get(response, "number"));
        if (!number || number >= later)
            break;
        json_array_append_new(chain, jsonx_share(response));
        later = number;
        id = json_object_get(response, "previous");
    }
    for (size_t i = json_array_size(chain); !id && i-- > 0;) {
        json_array_extend(items, json_object_get(json_array_get(chain, i), "input"));
        json_array_extend(items, json_object_get(json_array_get(chain, i), "output"));
    }
    json_decref(chain);
    return !id;
}

json_t *llm_responses_expand(const json_t *body, const struct llm_memory *memory, size_t *recalled)
{
    json_t *whole = json_copy((json_t *)body), *items = json_array();
    if (recall(memory, jsonx_given(body, "previous_response_id"), items))
        json_object_del(whole, "previous_response_id");
    *recalled = json_array_size(items);

    /* Each is put in only once, or a short request could stand for a vast one. */
    json_t *referred = json_object();
    const json_t *input = json_object_get(body, "input");
    if (json_is_string(input))
        json_array_append_new(items, json_pack("{ss sO}", "role", "user", "content", input));
    for (size_t i = 0; i < json_array_size(input); i++) {
        const json_t *item = json_array_get(input, i), *stored = NULL;
        struct span id = jsonx_span(json_object_get(item, "id"));
        if (id.data && span_is(llm_responses_type(item), "item_reference") &&
            !llm_tally(referred, id, 1))
            stored = llm_responses_find_item(memory, id);
        json_array_append_new(items, jsonx_share(stored ? stored : item));
    }
    json_decref(referred);
    json_object_set_new(whole, "input", items);
    return whole;
}

/* A raw body is a response, or a stream in which the last event to hold one has all of it. */
static json_t *find_response(struct span body)
{
    struct error not_json;
    json_t *response = jsonx_parse(body, &not_json);
    if (response)
        return response;
    for (struct span line; span_split(&body, '\n', &line);) {
        json_t *event = span_skip(&line, "data:") ? jsonx_parse(line, &not_json) : NULL;
        if (json_object_get(event, "response")) {
            json_decref(response);
            response = jsonx_share(json_object_get(event, "response"));
        }
        json_decref(event);
    }
    return response;
}

/* The response's `id` and `output`, as a new object; or NULL if it never comes to its end. */
static json_t *read_response(const struct llm_reply *reply)
{
    struct buf body = {0};
    const json_t *raw = json_object_get(reply->spec, "raw");
    if (raw) {
        llm_pieces_join(raw, &body);
    } else if (!reply->then) {
        llm_add_number(&body, "{\"id\":\"resp_", (int64_t)reply->number);
        buf_add_text(&body, "\",\"output\":");
        llm_responses_add_output(reply, &body);
        buf_add_char(&body, '}');
    }
    json_t *response = find_response(buf_span(&body));
    buf_release(&body);
    return response;
}

/* What the request added: the end of its expanded input. */
static json_t *own_input(const struct mock_llm_request *request)
{
    const json_t *all = json_object_get(request->conversation->whole, "input");
    size_t count = llm_piece_count(jsonx_given(request->body, "input"));
    json_t *own = json_array();
    for (size_t i = json_array_size(all) - count; i < json_array_size(all); i++)
        json_array_append(own, json_array_get(all, i));
    return own;
}

void llm_responses_remember(const struct mock_llm_request *request, const struct llm_reply *reply)
{
    if (json_is_false(json_object_get(request->body, "store")))
        return;
    json_t *response = read_response(reply), *output = json_object_get(response, "output");
    const json_t *reasoning = NULL;
    for (size_t i = 0; i < json_array_size(output); i++) {
        const json_t *item = json_array_get(output, i), *id = json_object_get(item, "id");
        bool is_reasoning = jsonx_is(item, "type", "reasoning");
        if (json_is_string(id))
            llm_memory_put(
                request->memory, jsonx_span(id),
                json_pack("{sO sO*}", "item", item, "reasoning", is_reasoning ? NULL : reasoning));
        reasoning = is_reasoning ? id : reasoning;
    }
    struct span id = jsonx_span(json_object_get(response, "id"));
    if (id.data)
        llm_memory_put(request->memory, id,
                       json_pack("{sI sO* so sO*}", "number", (json_int_t)request->number,
                                 "previous", jsonx_given(request->body, "previous_response_id"),
                                 "input", own_input(request), "output", output));
    json_decref(response);
}
