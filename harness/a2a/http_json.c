/* The HTTP+JSON binding. In 0.3 it follows the proto, not the schema, and so has its own shapes. */
#include <string.h>

#include "harness/a2a/transfer.h"
#include "src/net/url.h"

#define CONFIGS "/tasks/{task}/pushNotificationConfigs"

/* Those of 1.0. 0.3 puts /v1 before each. */
static const struct route {
    const char *verb, *path;
} routes[] = {
    [OP_SEND] = {"POST", "/message:send"},
    [OP_STREAM] = {"POST", "/message:stream"},
    [OP_GET] = {"GET", "/tasks/{task}"},
    [OP_LIST] = {"GET", "/tasks"},
    [OP_CANCEL] = {"POST", "/tasks/{task}:cancel"},
    [OP_SUBSCRIBE] = {"POST", "/tasks/{task}:subscribe"},
    [OP_PUSH_CREATE] = {"POST", CONFIGS},
    [OP_PUSH_GET] = {"GET", CONFIGS "/{config}"},
    [OP_PUSH_LIST] = {"GET", CONFIGS},
    [OP_PUSH_DELETE] = {"DELETE", CONFIGS "/{config}"},
    [OP_EXTENDED_CARD] = {"GET", "/extendedAgentCard"},
};

static void add_path(struct buf *url, struct span path, const struct a2a_request *request)
{
    while (path.size) {
        if (span_skip(&path, "{task}")) {
            url_add_escaped(url, span_of(request->task_id));
        } else if (span_skip(&path, "{config}")) {
            url_add_escaped(url, span_of(request->push.id));
        } else {
            buf_add_char(url, *path.data);
            path = span_from(path, 1);
        }
    }
}

static void add_query(struct buf *url, json_t *params)
{
    char separator = '?';
    const char *key;
    json_t *value;
    json_object_foreach (params, key, value) {
        char *dumped = jsonx_dump(value);
        buf_printf(url, "%c%s=", separator, key);
        url_add_escaped(url, span_of(json_is_string(value) ? json_string_value(value) : dumped));
        free(dumped);
        separator = '&';
    }
}

static struct draft make_draft(const struct interface *interface, const struct a2a_request *request)
{
    json_t *params = a2a_request_params(request, interface->spelling, false);
    const struct route *route = &routes[request->operation];
    bool is_0_3 = interface->dialect == DIALECT_0_3;
    struct draft draft = {.method = route->verb};
    if (is_0_3 && request->operation == OP_SUBSCRIBE)
        draft.method = "GET";
    struct buf url = {0};
    buf_add_text(&url, interface->url);
    buf_truncate(&url, url.size - span_ends_with(buf_span(&url), "/"));
    if (interface->tenant) {
        buf_add_char(&url, '/');
        url_add_escaped(&url, span_of(interface->tenant));
    }
    buf_add_text(&url, is_0_3 ? "/v1" : "");
    add_path(&url,
             span_of(is_0_3 && request->operation == OP_EXTENDED_CARD ? "/card" : route->path),
             request);
    if (!strcmp(draft.method, "POST"))
        draft.json = json_incref(params);
    else
        add_query(&url, params);
    json_decref(params);
    draft.url = buf_take(&url);
    return draft;
}

const struct binding a2a_http_json = {"HTTP+JSON",         "HTTP+JSON",
                                      IN_0_3_PROTO,        .has_routes = true,
                                      .draft = make_draft, .dial = transfer_dial};
