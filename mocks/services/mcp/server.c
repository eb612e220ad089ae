/*
 * An MCP server over Streamable HTTP that has only resources. A session goes from `initialize`
 * through `notifications/initialized` to reads, and ends with a DELETE. Set to revision 2026-07-28,
 * it has neither sessions nor `initialize`, and holds each request to mcp_rules.h.
 */
#include <string.h>

#include "mocks/services/kind.h"
#include "mocks/services/mcp/catalog.h"
#include "mocks/services/mcp/rules.h"
#include "src/base/version.h"

#define SESSION_HEADER "Mcp-Session-Id"
#define SESSION_PREFIX "session-"
#define LATEST_VERSION "2025-06-18"
#define OLDER_VERSION "2025-03-26"

enum rpc_error {
    RPC_NO_SESSION = -32001,
    RPC_NO_RESOURCE = -32002,
    RPC_INVALID_REQUEST = -32600,
    RPC_NO_METHOD = -32601,
    RPC_INVALID_PARAMS = -32602,
    RPC_INTERNAL = -32603,
    RPC_PARSE = -32700,
};

enum session {
    SESSION_GONE,
    SESSION_OPENING,
    SESSION_READY
};

struct catalog {
    json_t *content; /* URI to the texts that are left; the last one stays */
    int64_t session_count;
    enum session sessions[CATALOG_MAX_SESSIONS]; /* a ring, by number */
};

static void *start(const json_t *spec)
{
    struct catalog *catalog = mem_alloc(sizeof *catalog);
    catalog->content = catalog_content_new(spec);
    return catalog;
}

static void stop(void *state)
{
    struct catalog *catalog = state;
    json_decref(catalog->content);
    free(catalog);
}

/* The request */

static struct span header(const struct service_call *call, const char *name)
{
    return span_of(headers_get(&mock_exchange_request(call->exchange)->headers, name));
}

static json_t *member(const struct service_call *call, const char *path)
{
    return jsonx_get(mock_exchange_json(call->exchange), path);
}

static bool has_fault(const struct service_call *call, const char *word)
{
    return span_is(jsonx_span(call->fault), word);
}

static bool is_modern(const struct service_call *call)
{
    return jsonx_is(call->spec, "protocol", MCP_RULES_VERSION);
}

static bool keeps_sessions(const struct service_call *call)
{
    return !json_is_false(json_object_get(call->spec, "session"));
}

/* The request's session, or NULL if it names none that is open. */
static enum session *find_session(const struct service_call *call)
{
    struct catalog *catalog = call->state;
    struct span id = header(call, SESSION_HEADER);
    int64_t number;
    if (!span_skip(&id, SESSION_PREFIX) || !span_to_integer(id, &number) || number < 1 ||
        number > catalog->session_count || number <= catalog->session_count - CATALOG_MAX_SESSIONS)
        return NULL;
    enum session *session = &catalog->sessions[number % CATALOG_MAX_SESSIONS];
    return *session == SESSION_GONE ? NULL : session;
}

/* Replies */

/* Takes `value`. */
static json_t *new_reply(const struct service_call *call, const char *key, json_t *value)
{
    return json_pack("{ss sO? so}", "jsonrpc", "2.0", "id", member(call, "id"), key, value);
}

static json_t *new_error(const struct service_call *call, enum rpc_error code, const char *message)
{
    return new_reply(call, "error", json_pack("{si ss}", "code", code, "message", message));
}

/* Takes `message`, and gives each of its lines a `data:` of its own. */
static void write_event(struct mock_exchange *exchange, json_t *message, const char *line_end)
{
    struct buf text = {0}, event = {0};
    jsonx_write_pretty(&text, message);
    buf_printf(&event, "event: message%s", line_end);
    for (struct span rest = buf_span(&text), line; span_split(&rest, '\n', &line);)
        buf_printf(&event, "data: %.*s%s", SPAN_ARGS(line), line_end);
    buf_add_text(&event, line_end);
    mock_exchange_write(exchange, buf_span(&event));
    buf_release(&event);
    buf_release(&text);
    json_decref(message);
}

static const char *line_end_of(const json_t *spec)
{
    if (jsonx_is(spec, "line_ends", "cr"))
        return "\r";
    return jsonx_is(spec, "line_ends", "crlf") ? "\r\n" : "\n";
}

/* Where the revision allows it, a notification and a request with the same id come first. */
static void stream(const struct service_call *call, json_t *reply)
{
    const char *line_end = line_end_of(call->spec);
    mock_exchange_note(call->exchange, ", answered with a stream");
    mock_exchange_begin(call->exchange, 200, "text/event-stream");
    if (!is_modern(call)) {
        write_event(call->exchange,
                    json_pack("{ss ss s{ss ss}}", "jsonrpc", "2.0", "method",
                              "notifications/message", "params", "level", "info", "data",
                              "working"),
                    line_end);
        write_event(call->exchange, new_reply(call, "method", json_string("ping")), line_end);
    }
    write_event(call->exchange, reply, line_end);
    mock_exchange_end(call->exchange,
                      jsonx_is(call->spec, "reply", "sse-open") ? MOCK_HANG : MOCK_END);
}

/* Takes `reply`. */
static void send_reply(const struct service_call *call, json_t *reply)
{
    if (jsonx_is(call->spec, "reply", "sse") || jsonx_is(call->spec, "reply", "sse-open"))
        stream(call, reply);
    else
        service_respond(call->exchange, 200, reply);
}

static json_t *new_padding(void)
{
    char *bytes = mem_alloc(CATALOG_OVERSIZE_BYTES);
    memset(bytes, 'x', CATALOG_OVERSIZE_BYTES);
    json_t *padding = json_pack("{ss%}", "padding", bytes, (size_t)CATALOG_OVERSIZE_BYTES);
    free(bytes);
    return padding;
}

/* Takes `result`. These faults leave it whole, so that a client that overlooks one is seen to. */
static void send_result(const struct service_call *call, json_t *result)
{
    if (is_modern(call))
        json_object_update_new(result, json_pack("{ss si ss}", "resultType", "complete", "ttlMs", 0,
                                                 "cacheScope", "private"));
    if (has_fault(call, "oversize"))
        json_object_set_new(result, "_meta", new_padding());
    if (has_fault(call, "wrong-shape"))
        result = json_pack("[o]", result);
    json_t *reply = new_reply(call, "result", result);
    if (has_fault(call, "wrong-id"))
        json_object_set_new(reply, "id", json_string("another"));
    send_reply(call, reply);
}

/* Admission. Each function returns false once it has answered. */

static bool refuse(const struct service_call *call, int status, enum rpc_error code,
                   const char *reason)
{
    mock_exchange_note_refusal(call->exchange, reason);
    service_respond(call->exchange, status, new_error(call, code, reason));
    return false;
}

static bool admit_caller(const struct service_call *call)
{
    const char *token = jsonx_text(call->spec, "demands_token");
    struct span given = header(call, "Authorization");
    if (token && !(span_skip(&given, "Bearer ") && span_is(given, token))) {
        mock_exchange_add_header(call->exchange, "WWW-Authenticate", "Bearer");
        return refuse(call, 401, RPC_INVALID_REQUEST, "the bearer token is missing or wrong");
    }
    if (has_fault(call, "redirect")) {
        mock_exchange_add_header(call->exchange, "Location", "/moved");
        service_respond(call->exchange, 307, json_object());
        return false;
    }
    if (has_fault(call, "error")) {
        send_reply(call, new_error(call, RPC_INTERNAL, "a scripted fault"));
        return false;
    }
    return true;
}

static bool admit_message(const struct service_call *call, bool is_request)
{
    const json_t *body = mock_exchange_json(call->exchange), *id = member(call, "id");
    struct span accept = header(call, "Accept");
    if (!admit_caller(call))
        return false;
    if (!span_contains(accept, "application/json") || !span_contains(accept, "text/event-stream"))
        return refuse(call, 406, RPC_INVALID_REQUEST,
                      "Accept must list application/json and text/event-stream");
    if (!headers_have_media_type(&mock_exchange_request(call->exchange)->headers,
                                 "application/json"))
        return refuse(call, 415, RPC_INVALID_REQUEST, "Content-Type must be application/json");
    if (!body)
        return refuse(call, 400, RPC_PARSE, mock_exchange_json_fault(call->exchange));
    if (!jsonx_is(body, "jsonrpc", "2.0"))
        return refuse(call, 400, RPC_INVALID_REQUEST, "the body is no JSON-RPC 2.0 message");
    if (is_request ? !json_is_string(id) && !json_is_integer(id) : id != NULL)
        return refuse(call, 400, RPC_INVALID_REQUEST,
                      "a request needs an id, and a notification may have none");

    json_t *error = is_modern(call) && is_request
                        ? mcp_rules_refusal(&mock_exchange_request(call->exchange)->headers, body)
                        : NULL;
    if (!error)
        return true;
    mock_exchange_note_refusal(call->exchange, jsonx_text(error, "message"));
    service_respond(call->exchange, 400, new_reply(call, "error", error));
    return false;
}

static bool is_known_version(const struct service_call *call, struct span version)
{
    const char *only = jsonx_text(call->spec, "protocol");
    return only ? span_is(version, only)
                : span_is(version, LATEST_VERSION) || span_is(version, OLDER_VERSION);
}

static bool admit_session(const struct service_call *call)
{
    struct span version = header(call, "MCP-Protocol-Version");
    if (version.data && !is_known_version(call, version))
        return refuse(call, 400, RPC_INVALID_REQUEST, "MCP-Protocol-Version is not the server's");
    if (!keeps_sessions(call) || is_modern(call))
        return true;
    if (!header(call, SESSION_HEADER).data)
        return refuse(call, 400, RPC_INVALID_REQUEST, SESSION_HEADER " is missing");
    enum session *session = find_session(call);
    if (session && !has_fault(call, "lost-session"))
        return true;
    if (session)
        *session = SESSION_GONE;
    service_respond(call->exchange, 404,
                    new_error(call, RPC_NO_SESSION, "there is no such session"));
    return false;
}

/* Operations */

static void open_session(const struct service_call *call)
{
    struct catalog *catalog = call->state;
    catalog->sessions[++catalog->session_count % CATALOG_MAX_SESSIONS] = SESSION_OPENING;
    char *id = buf_format(SESSION_PREFIX "%lld", (long long)catalog->session_count);
    mock_exchange_add_header(call->exchange, SESSION_HEADER, id);
    free(id);
}

static void initialize(const struct service_call *call)
{
    if (!admit_message(call, true))
        return;
    if (is_modern(call)) {
        refuse(call, 404, RPC_NO_METHOD, "revision " MCP_RULES_VERSION " has no initialize");
        return;
    }
    const json_t *params = member(call, "params");
    const char *version = jsonx_text(params, "protocolVersion");
    if (!version || !json_is_object(json_object_get(params, "capabilities")) ||
        !jsonx_text(params, "clientInfo.name") || !jsonx_text(params, "clientInfo.version")) {
        refuse(call, 200, RPC_INVALID_PARAMS,
               "initialize needs protocolVersion, capabilities and clientInfo {name, version}");
        return;
    }
    if (!is_known_version(call, span_of(version)))
        version = jsonx_text(call->spec, "protocol");
    if (keeps_sessions(call))
        open_session(call);
    send_result(call, json_pack("{ss s{s{}} s{ss ss}}", "protocolVersion",
                                version ? version : LATEST_VERSION, "capabilities", "resources",
                                "serverInfo", "name", "assay-mock", "version", ASSAY_VERSION));
}

static void accept_quietly(const struct service_call *call, int status)
{
    mock_exchange_note(call->exchange, ", answered HTTP %d", status);
    mock_exchange_respond(call->exchange, status, NULL, span_of(""));
}

static void confirm(const struct service_call *call)
{
    if (!admit_message(call, false) || !admit_session(call))
        return;
    enum session *session = find_session(call);
    if (session)
        *session = SESSION_READY;
    accept_quietly(call, 202);
}

static void read_resource(const struct service_call *call)
{
    if (!admit_message(call, true) || !admit_session(call))
        return;
    const struct catalog *catalog = call->state;
    const enum session *session = find_session(call);
    const char *uri = json_string_value(member(call, "params.uri"));
    json_t *texts = uri ? json_object_get(catalog->content, uri) : NULL;
    if (session && *session != SESSION_READY) {
        refuse(call, 200, RPC_INVALID_REQUEST, "notifications/initialized has not come");
    } else if (!uri) {
        refuse(call, 200, RPC_INVALID_PARAMS, "resources/read needs a uri");
    } else if (!json_array_size(texts)) {
        enum rpc_error code = is_modern(call) ? RPC_INVALID_PARAMS : RPC_NO_RESOURCE;
        send_reply(call, new_error(call, code, "there is no such resource"));
    } else {
        mock_exchange_note(call->exchange, " for %s", uri);
        send_result(call, json_pack("{s[{ss sO}]}", "contents", "uri", uri, "text",
                                    json_array_get(texts, 0)));
        if (json_array_size(texts) > 1)
            json_array_remove(texts, 0);
    }
}

static void end_session(const struct service_call *call)
{
    if (!admit_caller(call) || !admit_session(call))
        return;
    enum session *session = find_session(call);
    if (session)
        *session = SESSION_GONE;
    accept_quietly(call, session ? 200 : 405);
}

/* Notifications, and replies to the server's own requests, are taken and ignored. */
static void take_other(const struct service_call *call)
{
    if (!span_is(span_of(mock_exchange_request(call->exchange)->method), "POST")) {
        mock_exchange_add_header(call->exchange, "Allow",
                                 is_modern(call) ? "POST" : "POST, DELETE");
        accept_quietly(call, 405);
        return;
    }
    if (!admit_message(call, member(call, "id") != NULL) || !admit_session(call))
        return;
    if (!member(call, "id") || !member(call, "method"))
        accept_quietly(call, 202);
    else if (is_modern(call) &&
             jsonx_is(mock_exchange_json(call->exchange), "method", "server/discover"))
        send_result(call, json_pack("{s[s] s{s{}}}", "supportedVersions", MCP_RULES_VERSION,
                                    "capabilities", "resources"));
    else if (is_modern(call))
        service_respond(call->exchange, 404,
                        new_error(call, RPC_NO_METHOD, "there is no such method"));
    else if (jsonx_is(mock_exchange_json(call->exchange), "method", "ping"))
        send_result(call, json_object());
    else
        send_reply(call, new_error(call, RPC_NO_METHOD, "there is no such method"));
}

static const char *name_operation(const struct mock_exchange *exchange)
{
    const json_t *body = mock_exchange_json(exchange);
    struct span method = span_of(mock_exchange_request(exchange)->method);
    if (!span_is(method, "POST"))
        return span_is(method, "DELETE") ? "end" : "other";
    if (jsonx_is(body, "method", "initialize"))
        return "initialize";
    if (jsonx_is(body, "method", "notifications/initialized"))
        return "initialized";
    if (!jsonx_is(body, "method", "resources/read"))
        return "other";
    if (jsonx_is(body, "params.uri", CATALOG_SKILL_INDEX))
        return "skills";
    return jsonx_is(body, "params.uri", CATALOG_AUTOMATION_INDEX) ? "automations" : "read";
}

const struct service_kind catalog_kind = {
    .name = "catalog",
    .routes =
        (const struct service_route[]){
            {"initialize", NULL, "/", initialize},
            {"initialized", NULL, "/", confirm},
            {"skills", NULL, "/", read_resource},
            {"automations", NULL, "/", read_resource},
            {"read", NULL, "/", read_resource},
            {"end", NULL, "/", end_session},
            {"other", NULL, "/", take_other},
            {0},
        },
    .name_operation = name_operation,
    .start = start,
    .stop = stop,
};
