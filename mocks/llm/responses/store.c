/*
 * The responses that a later request may build on. Memory holds, by id:
 *
 *     a response    {number, previous, input, output}, where `input` is only what its request added
 *     an item       {item, reasoning}
 *
 * An item of an output is kept as JSON text, since most are never asked for again.
 */
#include "mocks/llm/responses/responses.h"

static json_t *parse_item(const json_t *text)
{
    struct error not_json;
    return text ? jsonx_parse(jsonx_span(text), &not_json) : NULL;
}

bool llm_responses_has_item(const struct llm_memory *memory, struct span id)
{
    return json_object_get(llm_memory_get(memory, id), "item") != NULL;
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
        const json_t *output = json_object_get(json_array_get(chain, i), "output");
        for (size_t n = 0; n < json_array_size(output); n++)
            json_array_append_new(items, parse_item(json_array_get(output, n)));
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
        const json_t *item = json_array_get(input, i);
        json_t *stored = NULL;
        struct span id = jsonx_span(json_object_get(item, "id"));
        if (id.data && span_is(llm_responses_type(item), "item_reference") &&
            !llm_tally(referred, id, 1))
            stored = parse_item(json_object_get(llm_memory_get(memory, id), "item"));
        json_array_append_new(items, stored ? stored : jsonx_share(item));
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

/* A response on its way into memory. */
struct stored {
    struct llm_memory *memory;
    struct buf id;
    json_t *output;
    json_t *reasoning; /* the id of the last such item so far */
};

static void put_item(struct stored *stored, struct span id, struct span json, bool is_reasoning)
{
    json_t *text = jsonx_string(json);
    json_array_append_new(stored->output, text);
    if (!id.size)
        return;
    llm_memory_put(
        stored->memory, id,
        json_pack("{sO sO*}", "item", text, "reasoning", is_reasoning ? NULL : stored->reasoning));
    if (is_reasoning) {
        json_decref(stored->reasoning);
        stored->reasoning = jsonx_string(id);
    }
}

static void put_scripted_items(struct stored *stored, const struct llm_reply *reply)
{
    struct buf id = {0}, json = {0};
    llm_add_number(&stored->id, "resp_", (int64_t)reply->number);
    for (size_t i = 0; llm_responses_add_item(reply, i, &id, &json); i++) {
        put_item(stored, buf_span(&id), buf_span(&json), i == 0 && reply->reasoning);
        buf_truncate(&id, 0);
        buf_truncate(&json, 0);
    }
    buf_release(&id);
    buf_release(&json);
}

static void put_raw_items(struct stored *stored, const json_t *raw)
{
    struct buf text = {0};
    llm_pieces_join(raw, &text);
    json_t *response = find_response(buf_span(&text)), *item;
    buf_add(&stored->id, jsonx_span(json_object_get(response, "id")));
    size_t i;
    json_array_foreach (json_object_get(response, "output"), i, item) {
        buf_truncate(&text, 0);
        jsonx_write(&text, item);
        put_item(stored, jsonx_span(json_object_get(item, "id")), buf_span(&text),
                 jsonx_is(item, "type", "reasoning"));
    }
    json_decref(response);
    buf_release(&text);
}

void llm_responses_remember(const struct mock_llm_request *request, const struct llm_reply *reply)
{
    if (json_is_false(json_object_get(request->body, "store")))
        return;
    struct stored stored = {request->memory, .output = json_array()};
    const json_t *raw = json_object_get(reply->spec, "raw");
    if (raw)
        put_raw_items(&stored, raw);
    else if (!reply->then)
        put_scripted_items(&stored, reply);
    if (stored.id.size)
        llm_memory_put(request->memory, buf_span(&stored.id),
                       json_pack("{sI sO* so sO}", "number", (json_int_t)request->number,
                                 "previous", jsonx_given(request->body, "previous_response_id"),
                                 "input", own_input(request), "output", stored.output));
    buf_release(&stored.id);
    json_decref(stored.output);
    json_decref(stored.reasoning);
}
