#include "harness/target/plan/request.h"

#include "harness/run/scenario_mocks.h"
#include "harness/scenario/texts.h"
#include "harness/target/plan/client.h"
#include "src/base/crypto.h"

void request_release(struct request *request)
{
    headers_release(&request->headers);
    buf_release(&request->body);
}

static json_t *filler_turn(int64_t number, size_t chars, struct span fill)
{
    struct buf text = {0};
    buf_printf(&text, "turn-%lld ", (long long)number);
    texts_add_fill(&text, fill, chars > text.size ? chars - text.size : 0);

    json_t *turn = json_pack("{ss s[{ss so}]}", "role", number % 2 ? "user" : "assistant", "parts",
                             "type", "text", "text", jsonx_string(buf_span(&text)));
    buf_release(&text);
    return turn;
}

static void add_filler_history(json_t *body, const struct yamlx *node)
{
    json_t *filler = yamlx_to_json(node);
    struct span fill = jsonx_span(json_object_get(filler, "fill"));
    size_t chars = (size_t)jsonx_integer(filler, "chars_each", 0);

    json_t *history = json_array();
    for (int64_t number = 1; number <= jsonx_integer(filler, "turns", 0); number++)
        json_array_append_new(history, filler_turn(number, chars, fill.size ? fill : span_of("x")));
    json_array_extend(history, json_object_get(body, "history"));
    json_object_set_new(body, "history", history);
    json_decref(filler);
}

static bool build_body(struct request *request, struct trial *trial, const struct yamlx *step,
                       const json_t *memory, const char *title)
{
    const struct yamlx *plan = yamlx_get(step, "plan");
    json_t *body = yamlx_to_json(plan ? plan : yamlx_get(yamlx_get(step, "request"), "body"));
    if (!body)
        return true;

    const struct yamlx *filler = yamlx_get(step, "filler_history");
    if (filler)
        add_filler_history(body, filler);
    const struct yamlx *continues = yamlx_get(step, "continues");
    if (continues)
        client_continue(trial, memory, span_is(yamlx_span(continues), "resume"), body);
    bool ok = !plan || scenario_mocks_add_to_catalog(trial, body, title);
    jsonx_add_as_text(&request->body, body);
    request->has_body = true;
    json_decref(body);
    return ok;
}

static void add_unless_given(struct request *request, const struct yamlx *given, const char *name,
                             const char *value)
{
    for (size_t i = 0; given && i < given->count; i++)
        if (span_is_ignoring_case(yamlx_span(given->items[i]->key), name))
            return;
    headers_add(&request->headers, name, value);
}

static void build_headers(struct request *request, const char *api_key, const struct yamlx *given)
{
    char *authorization = buf_format("Bearer %s", api_key);
    add_unless_given(request, given, "Authorization", authorization);
    free(authorization);
    add_unless_given(request, given, "Idempotency-Key", crypto_uuid().text);
    if (request->has_body)
        add_unless_given(request, given, "Content-Type", "application/json");

    for (size_t i = 0; given && i < given->count; i++) {
        const struct yamlx *field = given->items[i];
        if (yamlx_type(field) != JSON_NULL)
            headers_add(&request->headers, field->key->text, field->text);
    }
}

bool request_build(struct request *request, struct trial *trial, const struct yamlx *step,
                   const json_t *memory, const char *title)
{
    const struct yamlx *raw = yamlx_get(step, "request");
    const char *method = yamlx_text(raw, "method"), *path = yamlx_text(raw, "path");
    request->method = method ? method : "POST";
    request->path = path ? path : "/plan";
    if (!build_body(request, trial, step, memory, title))
        return false;
    build_headers(request, trial->launch->api_key, yamlx_get(step, "headers"));
    return true;
}
