#include "harness/schema/openapi.h"

#include <stdio.h>
#include <string.h>

#include "mocks/schema/schema.h"
#include "src/base/file.h"
#include "src/base/yamlx.h"

/* OpenAPI 3.1 cannot describe a stream's events. This maps each one's name to its schema. */
#define EVENTS_KEY "x-events"

struct openapi {
    json_t *document;
    struct schema_set *schemas;
};

/* A request body, a response or a header may be a reference to one. */
static const json_t *resolve(const struct openapi *api, const json_t *node)
{
    const json_t *reference = json_object_get(node, "$ref");
    return reference ? schema_find(api->schemas, jsonx_span(reference)) : node;
}

/* Loading */

/* Prepares each schema that lies below `node`, a part of an operation, and follows references. */
static bool prepare_below(struct openapi *api, const json_t *node, struct buf *place, int depth,
                          struct error *error)
{
    node = resolve(api, node);
    if (!node || json_object_get(node, "$ref") || depth > YAMLX_MAX_DEPTH)
        return error_set(error, "%s: the reference must lead straight to something in this file",
                         buf_text(place));
    bool holds_schemas = span_ends_with(buf_span(place), "/" EVENTS_KEY);
    size_t parent = place->size;
    bool ok = true;
    json_t *map = (json_t *)node;
    for (void *at = json_object_iter(map); ok && at; at = json_object_iter_next(map, at)) {
        struct span key = span_of(json_object_iter_key(at));
        buf_printf(place, "/%.*s", SPAN_ARGS(key));
        if (holds_schemas || span_is(key, "schema"))
            ok = schema_prepare(api->schemas, json_object_iter_value(at), buf_text(place), error);
        else if (!span_starts_with(key, "example"))
            ok = prepare_below(api, json_object_iter_value(at), place, depth + 1, error);
        buf_truncate(place, parent);
    }
    return ok;
}

static bool prepare(struct openapi *api, struct error *error)
{
    const json_t *paths = json_object_get(api->document, "paths");
    if (!span_starts_with(jsonx_span(json_object_get(api->document, "openapi")), "3.1."))
        return error_set(error, "this is not OpenAPI 3.1: it needs \"openapi: 3.1.0\"");
    if (json_object_size(paths) == 0)
        return error_set(error, "it describes no paths");
    struct buf place = {0};
    buf_add_text(&place, "paths");
    bool ok = prepare_below(api, paths, &place, 0, error);
    buf_release(&place);
    return ok;
}

struct openapi *openapi_load(const char *path, struct error *error)
{
    struct buf text = {0};
    bool was_read = file_read(path, OPENAPI_MAX_BYTES, &text, error);
    struct yamlx *root = was_read ? yamlx_parse(buf_span(&text), error) : NULL;
    buf_release(&text);

    struct openapi *api = mem_alloc(sizeof *api);
    api->document = yamlx_to_json(root);
    api->schemas = schema_set_new(api->document);
    yamlx_free(root);
    if (api->document && prepare(api, error))
        return api;
    if (was_read)
        error_in_file(error, path);
    openapi_free(api);
    return NULL;
}

void openapi_free(struct openapi *api)
{
    if (!api)
        return;
    schema_set_free(api->schemas);
    json_decref(api->document);
    free(api);
}

/* Checking */

static bool check_value(const struct openapi *api, const json_t *schema, const json_t *value,
                        enum schema_mode mode, struct error *error)
{
    struct schema_flaw flaw;
    if (!schema || schema_validate(api->schemas, schema, value, mode, &flaw))
        return true;
    error_set(error, "%s %s", flaw.path, flaw.reason);
    schema_flaw_release(&flaw);
    return false;
}

static bool check_json(const struct openapi *api, const json_t *media, struct span text,
                       enum schema_mode mode, struct error *error)
{
    json_t *value = jsonx_parse(text, error);
    bool ok = value ? check_value(api, json_object_get(media, "schema"), value, mode, error)
                    : error_prefix(error, "not JSON");
    json_decref(value);
    return ok;
}

/* The member of a `content` that a message's Content-Type names, and that name; or NULL. */
static const json_t *find_media(const json_t *content, const struct headers *headers,
                                const char **type)
{
    json_t *media;
    json_object_foreach ((json_t *)content, *type, media) {
        if (headers_have_media_type(headers, *type))
            return media;
    }
    return NULL;
}

static bool refuse_media(const char *whose, const struct headers *headers, struct error *error)
{
    const char *type = headers_get(headers, "Content-Type");
    return error_set(error, "%s Content-Type, %s, is not documented", whose, type ? type : "none");
}

static bool check_request_headers(const struct openapi *api, const json_t *parameters,
                                  const struct headers *headers, struct error *error)
{
    for (size_t i = 0; i < json_array_size(parameters); i++) {
        const json_t *parameter = resolve(api, json_array_get(parameters, i));
        const char *name = jsonx_text(parameter, "name");
        if (name && jsonx_is(parameter, "in", "header") &&
            json_is_true(json_object_get(parameter, "required")) && !headers_get(headers, name))
            return error_set(error, "it lacks the header %s", name);
    }
    return true;
}

static bool check_request_body(const struct openapi *api, const json_t *body,
                               const struct openapi_exchange *exchange, struct error *error)
{
    const json_t *content = json_object_get(body, "content");
    if (!content || (!exchange->request.size && !json_is_true(json_object_get(body, "required"))))
        return true;
    const char *type;
    const json_t *media = find_media(content, exchange->request_headers, &type);
    if (!media)
        return refuse_media("its", exchange->request_headers, error);
    return !span_ends_with(span_of(type), "json") ||
           check_json(api, media, exchange->request, SCHEMA_STANDARD, error);
}

/* A request that was refused may have been wrong on purpose. */
static bool check_request(const struct openapi *api, const json_t *operation,
                          const struct openapi_exchange *exchange, struct error *error)
{
    if (exchange->status / 100 != 2)
        return true;
    const json_t *parameters = json_object_get(operation, "parameters");
    const json_t *body = resolve(api, json_object_get(operation, "requestBody"));
    return (check_request_headers(api, parameters, exchange->request_headers, error) &&
            check_request_body(api, body, exchange, error)) ||
           error_prefix(error, "the request was accepted");
}

static bool check_headers(const struct openapi *api, const json_t *response,
                          const struct headers *headers, struct error *error)
{
    const char *name;
    json_t *header;
    json_object_foreach (json_object_get(response, "headers"), name, header) {
        if (json_is_true(json_object_get(resolve(api, header), "required")) &&
            !headers_get(headers, name))
            return error_set(error, "the reply lacks the header %s", name);
    }
    return true;
}

static bool check_events(const struct openapi *api, const json_t *schemas,
                         const struct event_stream *stream, size_t *at_fault, struct error *error)
{
    for (size_t i = 0; i < stream->count; i++) {
        const struct stream_event *event = &stream->events[i];
        const json_t *schema = json_object_get(schemas, event->name);
        if (schema && check_value(api, schema, event->data, SCHEMA_CLOSED, error))
            continue;
        *at_fault = i;
        return schema ? error_prefix(error, "event %zu (%s)", i + 1, event->name)
                      : error_set(error, "event %zu (%s) is not under " EVENTS_KEY, i + 1,
                                  event->name);
    }
    return true;
}

static bool check_body(const struct openapi *api, const json_t *content,
                       const struct openapi_exchange *exchange, size_t *at_fault,
                       struct error *error)
{
    if (!content || strcmp(exchange->method, "HEAD") == 0)
        return exchange->reply.size == 0 || error_set(error, "the reply's body is not documented");
    const char *type;
    const json_t *media = find_media(content, exchange->headers, &type);
    if (!media)
        return refuse_media("the reply's", exchange->headers, error);
    if (exchange->stream)
        return check_events(api, json_object_get(media, EVENTS_KEY), exchange->stream, at_fault,
                            error);
    return !span_ends_with(span_of(type), "json") ||
           check_json(api, media, exchange->reply, SCHEMA_CLOSED, error) ||
           error_prefix(error, "the reply's body");
}

static const json_t *find_operation(const struct openapi *api,
                                    const struct openapi_exchange *exchange)
{
    const json_t *paths = json_object_get(api->document, "paths");
    const json_t *item = json_object_getn(paths, exchange->target, strcspn(exchange->target, "?"));
    const char *method;
    json_t *operation;
    json_object_foreach ((json_t *)resolve(api, item), method, operation) {
        if (span_is_ignoring_case(span_of(method), exchange->method))
            return operation;
    }
    return NULL;
}

static const json_t *find_response(const struct openapi *api, const json_t *operation, int status)
{
    char exact[16], range[16];
    snprintf(exact, sizeof exact, "%d", status);
    snprintf(range, sizeof range, "%dXX", status / 100);
    const char *const keys[] = {exact, range, "default"};
    const json_t *response = NULL;
    for (size_t i = 0; !response && i < COUNT_OF(keys); i++)
        response = json_object_get(json_object_get(operation, "responses"), keys[i]);
    return resolve(api, response);
}

bool openapi_check(const struct openapi *api, const struct openapi_exchange *exchange,
                   size_t *at_fault, struct error *error)
{
    int status = exchange->status;
    const json_t *operation = find_operation(api, exchange);
    if (!operation)
        return status == 404 || status == 405 ||
               error_set(error, "%s %s is not documented, but got %d", exchange->method,
                         exchange->target, status);
    const json_t *response = find_response(api, operation, status);
    if (!response)
        return error_set(error, "status %d is not documented", status);
    return check_request(api, operation, exchange, error) &&
           check_headers(api, response, exchange->headers, error) &&
           check_body(api, json_object_get(response, "content"), exchange, at_fault, error);
}
