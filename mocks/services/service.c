/* What all kinds of service share: a port, routing, the journal's `message`, and faults. */
#include "mocks/services/kind.h"

#include <assert.h>

#include "mocks/core/form.h"

struct mock_service {
    struct mock_host host;
    json_t *spec;
    char *name;
    char *url;
    const struct service_kind *kind;
    void *state;
    json_t *counts; /* operation to how many requests it has had */
};

void service_respond(struct mock_exchange *exchange, int status, json_t *body)
{
    mock_exchange_note(exchange, ", answered HTTP %d", status);
    mock_exchange_respond_json(exchange, status, body);
}

bool service_has_fault(const struct service_call *call, const char *word)
{
    return span_is(jsonx_span(call->fault), word);
}

const json_t *service_take_turn(const json_t *list, json_t *turns, const char *key)
{
    if (!json_is_array(list))
        return list;
    size_t turn = (size_t)json_integer_value(json_object_get(turns, key));
    if (turn + 1 < json_array_size(list))
        json_object_set_new(turns, key, json_integer((json_int_t)turn + 1));
    return json_array_get(list, turn);
}

static const struct service_route *
find_route(const struct service_kind *kind, const struct mock_exchange *exchange, struct span *rest)
{
    const struct http_request *request = mock_exchange_request(exchange);
    const char *operation = kind->name_operation ? kind->name_operation(exchange) : NULL;
    for (const struct service_route *route = kind->routes; route->operation; route++) {
        *rest = span_of(request->path);
        if ((!operation || span_is(span_of(operation), route->operation)) &&
            (!route->method || span_is(span_of(request->method), route->method)) &&
            span_skip(rest, route->path) &&
            (!rest->size || span_ends_with(span_of(route->path), "/")))
            return route;
    }
    return NULL;
}

static void start_entry(const struct service_kind *kind, const struct service_call *call,
                        const char *operation)
{
    struct journal_entry *entry = mock_exchange_entry(call->exchange);
    if (!entry)
        return;
    const struct http_request *request = &entry->request;
    const json_t *decoded = call->form ? call->form : mock_exchange_json(call->exchange);
    entry->message = json_pack(
        "{ss so so so so}", "operation", operation, "method",
        jsonx_string(span_of(request->method)), "path", jsonx_string(span_of(request->path)),
        "headers", headers_to_json(&request->headers), "body",
        decoded ? jsonx_share(decoded) : jsonx_string(buf_span(&request->body)));
    if (kind->describe)
        kind->describe(entry->message);
    mock_exchange_note(call->exchange, "%s %s", request->method, request->path);
}

static const json_t *take_fault(struct mock_service *service, const char *operation)
{
    const json_t *faults = json_object_get(json_object_get(service->spec, "faults"), operation);
    return service_take_turn(faults, service->counts, operation);
}

/* Returns false if `fault`, which may be NULL, leaves the request to be answered. */
static bool commit_fault(struct mock_exchange *exchange, const json_t *fault)
{
    const char *word = json_string_value(fault);
    if (json_is_integer(fault)) {
        service_respond(exchange, (int)json_integer_value(fault),
                        json_pack("{ss}", "error", "a scripted fault"));
    } else if (span_is(span_of(word), "garbage")) {
        mock_exchange_note(exchange, ", answered with garbage");
        mock_exchange_respond(exchange, 200, "application/json", span_of("<html>"));
    } else if (mock_exchange_ending_named(word) != MOCK_END) {
        mock_exchange_note(exchange, ", not answered: %s", word);
        mock_exchange_end(exchange, mock_exchange_ending_named(word));
    } else {
        return false;
    }
    return true;
}

static void refuse_route(const struct service_kind *kind, struct mock_exchange *exchange)
{
    json_t *routes = json_array();
    for (const struct service_route *route = kind->routes; route->operation; route++)
        json_array_append_new(
            routes, jsonx_format("%s %s", route->method ? route->method : "*", route->path));
    service_respond(exchange, 404, json_pack("{ss so}", "error", "Not Found", "routes", routes));
}

static void on_exchange(void *arg, struct mock_exchange *exchange)
{
    struct mock_service *service = arg;
    const struct http_request *request = mock_exchange_request(exchange);
    bool is_form = request->body.size <= SERVICE_MAX_FORM_BYTES &&
                   headers_have_media_type(&request->headers, "application/x-www-form-urlencoded");
    json_t *form = is_form ? form_decode(buf_span(&request->body)) : NULL;
    struct service_call call = {exchange, service->spec, service->state, .form = form};
    const struct service_route *route = find_route(service->kind, exchange, &call.rest);
    start_entry(service->kind, &call, route ? route->operation : "other");
    if (route && !request->body_too_large)
        call.fault = take_fault(service, route->operation);
    if (request->body_too_large)
        service_respond(exchange, 413,
                        json_pack("{ss}", "error", mock_exchange_json_flaw(exchange)));
    else if (!route)
        refuse_route(service->kind, exchange);
    else if (!commit_fault(exchange, call.fault))
        route->answer(&call);
    json_decref(form);
}

static const struct service_kind *find_kind(const json_t *spec)
{
    static const struct service_kind *const kinds[] = {
        &hydra_kind, &facilitator_kind, &sink_kind, &mcp_kind, &catalog_kind, &replay_kind};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (jsonx_is(spec, "kind", kinds[i]->name))
            return kinds[i];
    }
    return NULL;
}

struct mock_service *mock_service_new(struct loop *loop, const struct mock_service_options *options,
                                      struct error *error)
{
    const struct service_kind *kind = find_kind(options->spec);
    if (!kind) {
        error_set(error,
                  "a service's kind must be hydra, facilitator, sink, mcp, catalog or replay");
        return NULL;
    }
    struct mock_service *service = mem_alloc(sizeof *service);
    service->spec = jsonx_share(options->spec);
    service->name = mem_strdup(options->name);
    service->kind = kind;
    service->state = kind->start ? kind->start(service->spec) : NULL;
    service->counts = json_object();
    service->host = (struct mock_host){
        .party = service->name,
        .journal = options->journal,
        .wait_for = options->wait_for,
        .tls = options->tls,
        .handler = on_exchange,
        .arg = service,
    };
    if (!mock_host_listen(&service->host, loop, options->port, error)) {
        mock_service_free(service);
        return NULL;
    }
    service->url = mock_host_url(&service->host, "");
    return service;
}

void mock_service_renew(struct mock_service *service, const json_t *spec, struct journal *journal,
                        struct wait_for *wait_for)
{
    const struct service_kind *kind = service->kind;
    assert(find_kind(spec) == kind);
    mock_host_drop_all(&service->host);
    service->host.journal = journal;
    service->host.wait_for = wait_for;
    json_object_clear(service->counts);
    json_t *old = service->spec;
    service->spec = jsonx_share(spec);
    if (kind->renew) {
        kind->renew(service->state, spec);
    } else if (service->state) {
        kind->stop(service->state);
        service->state = kind->start(spec);
    }
    json_decref(old);
}

void mock_service_free(struct mock_service *service)
{
    if (!service)
        return;
    mock_host_release(&service->host);
    if (service->state)
        service->kind->stop(service->state);
    json_decref(service->counts);
    json_decref(service->spec);
    free(service->name);
    free(service->url);
    free(service);
}

const char *mock_service_url(const struct mock_service *service)
{
    return service->url;
}
