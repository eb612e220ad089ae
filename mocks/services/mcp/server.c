/*
 * An MCP server over Streamable HTTP, with tools and resources. In the revisions with a handshake,
 * a session goes from `initialize` through `notifications/initialized` to requests, and ends with a
 * DELETE. In the modern one, each request stands alone.
 *
 * The kind `mcp` speaks all revisions at once, as the official server does. The kind `catalog` is
 * the same server as a gateway's scenarios want it: it has only two revisions with a handshake,
 * unless it is set to another, and it holds a client to the order of that handshake.
 */
#include "mocks/services/mcp/catalog.h"
#include "mocks/services/mcp/tools.h"
#include "src/base/version.h"

#define SESSION_HEADER "Mcp-Session-Id"
#define VERSION_HEADER "MCP-Protocol-Version"
#define SESSION_PREFIX "session-"

enum session {
    SESSION_GONE,
    SESSION_OPENING,
    SESSION_READY
};

struct server {
    json_t *resources; /* URI to its texts */
    json_t *reads;     /* URI to how many of those are used up */
    json_t *calls;     /* the same for each tool's results */
    int64_t session_count;
    enum session sessions[MCP_MAX_SESSIONS]; /* a ring, by number */
};

static void forget_script(struct server *server)
{
    json_decref(server->resources);
    json_decref(server->reads);
    json_decref(server->calls);
}

static void renew(void *state, const json_t *spec)
{
    struct server *server = state;
    forget_script(server);
    server->resources = catalog_resources_new(spec);
    server->reads = json_object();
    server->calls = json_object();
}

static void *start(const json_t *spec)
{
    struct server *server = mem_alloc(sizeof *server);
    renew(server, spec);
    return server;
}

static void stop(void *state)
{
    forget_script(state);
    free(state);
}

/* Revisions and sessions */

static bool is_catalog(const struct service_call *call)
{
    return jsonx_is(call->spec, "kind", "catalog");
}

/* The revision with a handshake that the server answers with, when it is asked for `wanted`. */
static const char *agree_version(const struct service_call *call, const char *wanted)
{
    static const char *const all[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05", NULL};
    static const char *const of_catalog[] = {"2025-06-18", "2025-03-26", NULL};
    const char *const *versions = is_catalog(call) ? of_catalog : all;
    const char *only = jsonx_text(call->spec, "protocol");
    for (size_t i = 0; !only && versions[i]; i++) {
        if (strcmp(wanted, versions[i]) == 0)
            return versions[i];
    }
    return only ? only : versions[0];
}

/* Whether the request names a version, and not one of the server's with a handshake. */
static bool names_other_version(const struct mcp_request *request)
{
    const char *version = headers_get(request->headers, VERSION_HEADER);
    return version && strcmp(version, agree_version(request->call, version)) != 0;
}

static bool is_modern(const struct mcp_request *request)
{
    const char *only = jsonx_text(request->call->spec, "protocol");
    if (only)
        return strcmp(only, MCP_MODERN_VERSION) == 0;
    return !is_catalog(request->call) && names_other_version(request);
}

static bool keeps_sessions(const struct mcp_request *request)
{
    return !request->is_modern && !json_is_false(json_object_get(request->call->spec, "session"));
}

/* The request's session, or NULL if it names none that is open. */
static enum session *find_session(const struct mcp_request *request)
{
    struct server *server = request->call->state;
    struct span id = span_of(headers_get(request->headers, SESSION_HEADER));
    int64_t number;
    if (!keeps_sessions(request) || !span_skip(&id, SESSION_PREFIX) ||
        !span_to_integer(id, &number) || number < 1 || number > server->session_count ||
        number <= server->session_count - MCP_MAX_SESSIONS)
        return NULL;
    enum session *session = &server->sessions[number % MCP_MAX_SESSIONS];
    return *session == SESSION_GONE ? NULL : session;
}

static void open_session(const struct service_call *call)
{
    struct server *server = call->state;
    server->sessions[++server->session_count % MCP_MAX_SESSIONS] = SESSION_OPENING;
    char *id = buf_format(SESSION_PREFIX "%lld", (long long)server->session_count);
    mock_exchange_add_header(call->exchange, SESSION_HEADER, id);
    free(id);
}

/* Admission. Each function returns false once it has answered. */

static bool admit_caller(const struct mcp_request *request)
{
    const struct service_call *call = request->call;
    const char *token = jsonx_text(call->spec, "demands_token");
    struct span given = span_of(headers_get(request->headers, "Authorization"));
    if (!mcp_rules_origin_is_local(request->headers))
        return mcp_reply_refusal(request, 403, MCP_INVALID_REQUEST, "the Origin is not local");
    if (token && !(span_skip(&given, "Bearer ") && span_is(given, token))) {
        mock_exchange_add_header(call->exchange, "WWW-Authenticate", "Bearer");
        return mcp_reply_refusal(request, 401, MCP_INVALID_REQUEST,
                                 "the bearer token is missing or wrong");
    }
    if (service_has_fault(call, "redirect")) {
        mock_exchange_add_header(call->exchange, "Location", "/moved");
        service_respond(call->exchange, 307, json_object());
        return false;
    }
    if (service_has_fault(call, "error")) {
        mcp_reply_code(request, 200, MCP_INTERNAL, "a scripted fault");
        return false;
    }
    return true;
}

static bool admit_message(const struct mcp_request *request)
{
    if (!mcp_rules_accepts_both(request->headers))
        return mcp_reply_refusal(request, 406, MCP_INVALID_REQUEST,
                                 "Accept must list application/json and text/event-stream");
    if (!headers_have_media_type(request->headers, "application/json"))
        return mcp_reply_refusal(request, 415, MCP_INVALID_REQUEST,
                                 "Content-Type must be application/json");
    if (!request->body)
        return mcp_reply_refusal(request, 400, MCP_PARSE,
                                 mock_exchange_json_flaw(request->call->exchange));
    const char *fault = mcp_rules_message_flaw(request->body);
    return !fault || mcp_reply_refusal(request, 400, MCP_INVALID_REQUEST, fault);
}

static bool admit_modern(const struct mcp_request *request)
{
    if (!json_object_get(request->body, "method"))
        return mcp_reply_refusal(request, 400, MCP_INVALID_REQUEST,
                                 "in " MCP_MODERN_VERSION ", a client sends no responses");
    if (!json_object_get(request->body, "id"))
        return true;
    json_t *error =
        mcp_rules_modern_refusal(request->headers, request->body, mcp_tools_schema(request));
    if (!error)
        return true;
    mock_exchange_note_refusal(request->call->exchange, jsonx_text(error, "message"));
    mcp_reply_error(request, 400, error);
    return false;
}

static bool admit_session(const struct mcp_request *request)
{
    bool is_opening = jsonx_is(request->body, "method", "initialize");
    if (!is_opening && names_other_version(request))
        return mcp_reply_refusal(request, 400, MCP_INVALID_REQUEST,
                                 VERSION_HEADER " is not the server's");
    if (!keeps_sessions(request))
        return true;
    if (!headers_get(request->headers, SESSION_HEADER))
        return is_opening ||
               mcp_reply_refusal(request, 400, MCP_INVALID_REQUEST, SESSION_HEADER " is missing");
    enum session *session = find_session(request);
    if (session && !service_has_fault(request->call, "lost-session"))
        return true;
    if (session)
        *session = SESSION_GONE;
    mcp_reply_code(request, 404, MCP_NO_SESSION, "there is no such session");
    return false;
}

/* Methods */

static json_t *new_capabilities(void)
{
    return json_pack("{s{} s{} s{}}", "prompts", "resources", "tools");
}

static void initialize(const struct mcp_request *request)
{
    const json_t *params = json_object_get(request->body, "params");
    const char *version = jsonx_text(params, "protocolVersion");
    if (!version || !json_is_object(json_object_get(params, "capabilities")) ||
        !jsonx_text(params, "clientInfo.name") || !jsonx_text(params, "clientInfo.version")) {
        mcp_reply_refusal(
            request, 200, MCP_INVALID_PARAMS,
            "initialize needs protocolVersion, capabilities and clientInfo {name, version}");
        return;
    }
    if (keeps_sessions(request))
        open_session(request->call);
    mcp_reply_result(request, json_pack("{ss so s{ss ss}}", "protocolVersion",
                                        agree_version(request->call, version), "capabilities",
                                        new_capabilities(), "serverInfo", "name", "assay-mock",
                                        "version", ASSAY_VERSION));
}

static void discover(const struct mcp_request *request)
{
    mcp_reply_cacheable(request, json_pack("{s[s] so}", "supportedVersions", MCP_MODERN_VERSION,
                                           "capabilities", new_capabilities()));
}

static void ping(const struct mcp_request *request)
{
    mcp_reply_result(request, json_object());
}

/* Takes `page`, which is the only one, whatever the cursor. */
static void send_page(const struct mcp_request *request, json_t *page)
{
    const json_t *cursor = jsonx_given(json_object_get(request->body, "params"), "cursor");
    if (cursor && !json_is_string(cursor)) {
        mcp_reply_refusal(request, 200, MCP_INVALID_PARAMS, "a cursor must be text");
        json_decref(page);
        return;
    }
    mcp_reply_cacheable(request, page);
}

static void list_tools(const struct mcp_request *request)
{
    send_page(request, mcp_tools_list(request->call->spec));
}

static void call_tool(const struct mcp_request *request)
{
    const struct server *server = request->call->state;
    mcp_tools_call(request, server->calls);
}

static void list_resources(const struct mcp_request *request)
{
    const struct server *server = request->call->state;
    json_t *list = json_array(), *texts;
    const char *uri;
    json_object_foreach (server->resources, uri, texts) {
        json_array_append_new(list, json_pack("{ss ss}", "uri", uri, "name", uri));
    }
    send_page(request, json_pack("{so}", "resources", list));
}

static void list_templates(const struct mcp_request *request)
{
    send_page(request, json_pack("{s[]}", "resourceTemplates"));
}

static void read_resource(const struct mcp_request *request)
{
    const struct server *server = request->call->state;
    const enum session *session = find_session(request);
    const char *uri = jsonx_text(request->body, "params.uri");
    const json_t *texts = uri ? json_object_get(server->resources, uri) : NULL;
    if (is_catalog(request->call) && session && *session != SESSION_READY) {
        mcp_reply_refusal(request, 200, MCP_INVALID_REQUEST,
                          "notifications/initialized has not come");
    } else if (!uri) {
        mcp_reply_refusal(request, 200, MCP_INVALID_PARAMS, "resources/read needs a uri");
    } else if (!json_array_size(texts)) {
        mcp_reply_code(request, 200, request->is_modern ? MCP_INVALID_PARAMS : MCP_NO_RESOURCE,
                       "there is no such resource");
    } else {
        mock_exchange_note(request->call->exchange, " for %s", uri);
        mcp_reply_cacheable(request, json_pack("{s[{ss sO}]}", "contents", "uri", uri, "text",
                                               service_take_turn(texts, server->reads, uri)));
    }
}

static void list_prompts(const struct mcp_request *request)
{
    send_page(request, json_pack("{s[]}", "prompts"));
}

static void get_prompt(const struct mcp_request *request)
{
    mcp_reply_code(request, 200, MCP_INVALID_PARAMS, "there is no such prompt");
}

static const struct method {
    const char *name;
    const char *operation;
    void (*with_handshake)(const struct mcp_request *request); /* NULL where it does not exist */
    void (*modern)(const struct mcp_request *request);
} methods[] = {
    {"initialize", "initialize", initialize, NULL},
    {"notifications/initialized", "initialized", NULL, NULL},
    {"server/discover", "discover", NULL, discover},
    {"ping", "other", ping, NULL},
    {"tools/list", "list", list_tools, list_tools},
    {"tools/call", "call", call_tool, call_tool},
    {"resources/list", "other", list_resources, list_resources},
    {"resources/templates/list", "other", list_templates, list_templates},
    {"resources/read", "read", read_resource, read_resource},
    {"prompts/list", "other", list_prompts, list_prompts},
    {"prompts/get", "other", get_prompt, get_prompt},
    {NULL, "other", NULL, NULL},
};

static const struct method *find_method(const json_t *body)
{
    const struct method *method = methods;
    while (method->name && !jsonx_is(body, "method", method->name))
        method++;
    return method;
}

/* HTTP */

/* Notifications, and replies to the server's own requests, get no answer. */
static void take_notice(const struct mcp_request *request)
{
    const struct method *method = find_method(request->body);
    enum session *session = find_session(request);
    if (session && jsonx_is(request->body, "method", "notifications/initialized"))
        *session = SESSION_READY;
    if (method->with_handshake || method->modern)
        mock_exchange_note_refusal(request->call->exchange, "a request needs an id");
    mcp_reply_empty(request, 202);
}

static void post(const struct mcp_request *request)
{
    if (!admit_message(request) ||
        !(request->is_modern ? admit_modern(request) : admit_session(request)))
        return;
    const struct method *method = find_method(request->body);
    void (*answer)(const struct mcp_request *) =
        request->is_modern ? method->modern : method->with_handshake;
    if (!json_object_get(request->body, "id") || !json_object_get(request->body, "method"))
        take_notice(request);
    else if (answer)
        answer(request);
    else
        mcp_reply_code(request, request->is_modern ? 404 : 200, MCP_NO_METHOD,
                       "there is no such method");
}

static void end_session(const struct mcp_request *request)
{
    if (!admit_session(request))
        return;
    enum session *session = find_session(request);
    if (session)
        *session = SESSION_GONE;
    mcp_reply_empty(request, session ? 200 : 405);
}

/* A GET asks for a stream of the server's own messages, which a server need not offer. */
static void serve(const struct service_call *call)
{
    const struct http_request *http = mock_exchange_request(call->exchange);
    struct mcp_request request = {call, &http->headers, mock_exchange_json(call->exchange)};
    request.is_modern = is_modern(&request);
    bool is_post = strcmp(http->method, "POST") == 0;
    bool is_end = strcmp(http->method, "DELETE") == 0 && !request.is_modern;
    if (!is_post && !is_end) {
        mock_exchange_add_header(call->exchange, "Allow",
                                 request.is_modern ? "POST" : "POST, DELETE");
        mcp_reply_empty(&request, 405);
    } else if (admit_caller(&request)) {
        (is_post ? post : end_session)(&request);
    }
}

static const char *name_operation(const struct mock_exchange *exchange)
{
    const json_t *body = mock_exchange_json(exchange);
    struct span method = span_of(mock_exchange_request(exchange)->method);
    if (!span_is(method, "POST"))
        return span_is(method, "DELETE") ? "end" : "other";
    bool is_read = jsonx_is(body, "method", "resources/read");
    if (is_read && jsonx_is(body, "params.uri", CATALOG_SKILL_INDEX))
        return "skills";
    if (is_read && jsonx_is(body, "params.uri", CATALOG_AUTOMATION_INDEX))
        return "automations";
    return find_method(body)->operation;
}

static void describe(json_t *message)
{
    if (!jsonx_is(message, "operation", "call"))
        return;
    const json_t *params = jsonx_get(message, "body.params");
    const json_t *arguments = jsonx_given(params, "arguments");
    json_object_update_new(message, json_pack("{sO* so}", "tool", json_object_get(params, "name"),
                                              "arguments",
                                              arguments ? jsonx_share(arguments) : json_object()));
}

static const struct service_route routes[] = {
    {"initialize", NULL, "/", serve},
    {"initialized", NULL, "/", serve},
    {"discover", NULL, "/", serve},
    {"list", NULL, "/", serve},
    {"call", NULL, "/", serve},
    {"skills", NULL, "/", serve},
    {"automations", NULL, "/", serve},
    {"read", NULL, "/", serve},
    {"end", NULL, "/", serve},
    {"other", NULL, "/", serve},
    {0},
};

const struct service_kind mcp_kind = {"mcp", routes, name_operation, describe, start, stop, renew};
const struct service_kind catalog_kind = {"catalog", routes, name_operation, describe,
                                          start,     stop,   renew};
