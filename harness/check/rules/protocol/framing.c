/* What surrounds a result or an error in every reply that is not a stream. */
#include <inttypes.h>
#include <string.h>

#include "harness/check/wire.h"
#include "src/base/crypto.h"
#include "src/base/utf8.h"

#define BAD_REQUEST "type.googleapis.com/google.rpc.BadRequest"

/* JSON-RPC keeps these codes for itself, and leaves the top hundred to servers. */
#define RESERVED_CODE_MIN (-32768)
#define SERVER_CODE_MIN (-32099)

static const struct check checks[] = {
    {"reply.utf8",
     "A reply is UTF-8",
     {{LEVEL_MUST, "RFC 8259, 8.1"}, {LEVEL_MUST, "RFC 8259, 8.1"}, {LEVEL_MUST, "RFC 8259, 8.1"}},
     "Encode the body as UTF-8, and cut text only between characters",
     .except = &a2a_grpc},
    {"rpc.media-type",
     "A JSON-RPC reply is labelled application/json",
     {{LEVEL_MUST, "9.1"}, {LEVEL_MUST, "3.2.1"}, {LEVEL_MUST, "A2A 0.3, 3.2.1"}},
     "Send Content-Type: application/json, with errors too",
     .binding = &a2a_jsonrpc},
    {"rpc.envelope",
     "A reply has \"jsonrpc\": \"2.0\" and either a result or an error",
     {{LEVEL_MUST, "JSON-RPC 2.0, 5"}, {LEVEL_MUST, "6.11.2"}, {LEVEL_MUST, "A2A 0.3, 6.11.2"}},
     "Write the version as a string, and leave out the unused member rather than set it to null",
     .binding = &a2a_jsonrpc},
    {"rpc.id",
     "A reply repeats the id of its request, be that a string or a number",
     {{LEVEL_MUST, "JSON-RPC 2.0, 5"}, {LEVEL_MUST, "6.11.2"}, {LEVEL_MUST, "A2A 0.3, 6.11.2"}},
     "Copy the request's `id` as it is, with its type",
     .binding = &a2a_jsonrpc},
    {"rpc.null-id",
     "The id of a reply is null if the request's could not be read",
     {{LEVEL_MUST, "JSON-RPC 2.0, 5"}, {LEVEL_MUST, "6.11.2"}},
     "Write \"id\": null, even if your serializer drops nulls",
     .binding = &a2a_jsonrpc},
    {"rpc.error-object",
     "An error has an integer code and a message",
     {{LEVEL_MUST, "9.5"}, {LEVEL_MUST, "6.12"}, {LEVEL_MUST, "A2A 0.3, 6.12"}},
     "Write {\"code\": -32001, \"message\": \"...\"}",
     .binding = &a2a_jsonrpc},
    {"rpc.error-range",
     "An agent's own error codes are not among those that JSON-RPC reserves",
     {{LEVEL_MAY, "9.5"}, {LEVEL_MAY, "8.2"}},
     "Choose codes from -32099 to -32000",
     .binding = &a2a_jsonrpc},
    {"rpc.error-info",
     "An error that A2A defines carries an ErrorInfo that names it",
     {{LEVEL_SHOULD, "9.5"}},
     "Add to `data` an ErrorInfo with the `reason` and the domain " ERROR_DOMAIN,
     .binding = &a2a_jsonrpc},
    {"error.details",
     "The details of an error are a list of objects that each have a @type",
     {{LEVEL_MUST, "3.3.2"}},
     "Make `data`, or `details` with HTTP+JSON, a list such as [{\"@type\": \"...\"}]",
     "no error had details, which are optional",
     .except = &a2a_grpc},
    {"error.names-field",
     "A validation error says which parameter is wrong",
     {{LEVEL_SHOULD, "3.3.2"}},
     "Add a google.rpc.BadRequest whose fieldViolations name the field"},
    {"rest.media-type",
     "An HTTP+JSON reply is labelled application/a2a+json or application/json",
     {{LEVEL_SHOULD, "11.1"}, {LEVEL_MUST, "3.2.3"}},
     "Send Content-Type: application/a2a+json; in 0.3, application/json",
     .binding = &a2a_http_json},
    {"rest.bare",
     "An HTTP+JSON reply has no JSON-RPC envelope",
     {{LEVEL_MUST, "11.4"}, {LEVEL_MUST, "3.2.3"}},
     "Send the object itself as the body",
     .binding = &a2a_http_json},
    {"rest.error-body",
     "An error's body is a JSON object, and in 1.0 holds a code and a message",
     {{LEVEL_MUST, "11.6"}, {LEVEL_MUST, "3.2.3"}},
     "Write {\"error\": {\"code\": 404, \"message\": \"...\"}}, for the framework's errors too",
     .binding = &a2a_http_json},
    {"rest.error-code",
     "The code in an error's body is its HTTP status",
     {{LEVEL_MUST, "11.6"}},
     "Put the HTTP status in `error.code`, not a JSON-RPC or gRPC code",
     .binding = &a2a_http_json},
    {"rest.error-status",
     "An error has the HTTP status that belongs to it",
     {{LEVEL_MUST, "5.4"}, {LEVEL_MUST, "3.2.3"}},
     "Answer TaskNotFound with 404, and the client's other mistakes with 400",
     .binding = &a2a_http_json},
    {"rest.error-info",
     "An error that A2A defines carries an ErrorInfo that names it",
     {{LEVEL_MUST, "11.6"}},
     "Add to `details` an ErrorInfo with the `reason` and the domain " ERROR_DOMAIN,
     .binding = &a2a_http_json},
    {0},
};

/* Errors of any binding */

static bool are_details(const json_t *details)
{
    for (size_t i = 0; i < json_array_size(details); i++) {
        if (!jsonx_text(json_array_get(details, i), "@type"))
            return false;
    }
    return json_is_array(details);
}

/* Without its version, a request to 1.0 may be answered as 0.3 would. */
static bool asks_for_1_0(const struct exchange *got)
{
    const char *version = headers_get(&got->request.headers, "A2A-Version");
    return version && span_starts_with(span_of(version), "1.0");
}

/* A send with no message is the one request for which it is certain what must be named. */
static void judge_naming(struct probe *probe, const struct exchange *got, enum error_kind kind,
                         const json_t *details)
{
    const json_t *sent = got->request.json, *error = got->reply.error;
    if (kind != ERROR_INVALID_PARAMS || got->operation != OP_SEND || !sent ||
        json_object_get(sent, "message") || jsonx_get(sent, "params.message"))
        return;
    char *said = jsonx_dump(details ? details : json_null());
    const char *message = jsonx_text(error, "message");
    check_that(probe, "error.names-field",
               view_detail(details, BAD_REQUEST) || strcasestr(said, "message") ||
                   (message && strcasestr(message, "message")),
               got, error, NULL, "the error does not mention `message`, which was left out");
    free(said);
}

/* `key` is the error's member for details, and `info_check` the binding's check of ErrorInfo. */
static void judge_details(struct probe *probe, const struct exchange *got, enum error_kind kind,
                          const char *key, const char *info_check)
{
    const json_t *error = got->reply.error, *details = jsonx_given(error, key);
    if (details &&
        !check_that(probe, "error.details", are_details(details), got, error, key, "`%s` %s", key,
                    json_is_array(details) ? "has an item with no @type" : "is no list"))
        return;
    const char *reason = error_kind_reason(kind);
    const json_t *info = view_detail(details, ERROR_INFO);
    if (reason)
        check_that(probe, info_check,
                   jsonx_is(info, "reason", reason) && jsonx_is(info, "domain", ERROR_DOMAIN), got,
                   error, key, "no ErrorInfo has the reason %s and the domain " ERROR_DOMAIN,
                   reason);
    judge_naming(probe, got, kind, details);
}

static void judge_media_type(struct probe *probe, const struct exchange *got, const char *id,
                             bool holds)
{
    const char *type = headers_get(&got->headers, "Content-Type");
    check_that(probe, id, holds || headers_have_media_type(&got->headers, "application/json"), got,
               NULL, NULL, "Content-Type is %s", type ? type : "missing");
}

/* JSON-RPC */

static void judge_rpc_id(struct probe *probe, const struct exchange *got)
{
    const json_t *reply = got->reply.json, *id = json_object_get(reply, "id");
    const json_t *sent = json_object_get(got->request.json, "id");
    enum error_kind kind = view_error(got);
    if (!got->request.json) {
        check_that(probe, "rpc.null-id", json_is_null(id), got, reply, "id", "the id is %s",
                   id ? "not null" : "missing");
    } else if (json_is_string(sent) || json_is_number(sent)) {
        /* Whoever could not read the request need not have found its id. */
        bool is_sound = jsonx_is(got->request.json, "jsonrpc", "2.0") &&
                        jsonx_text(got->request.json, "method");
        if (!json_is_null(id) || (is_sound && kind != ERROR_PARSE && kind != ERROR_INVALID_REQUEST))
            check_that(probe, "rpc.id", id && jsonx_equal(id, sent), got, reply, "id",
                       "the id is %s", id ? "not the request's" : "missing");
    }
}

static void judge_rpc_error(struct probe *probe, const struct exchange *got)
{
    const json_t *error = got->reply.error;
    int64_t code = jsonx_integer(error, "code", INT64_MIN);
    bool has_code = code != INT64_MIN;
    if (!check_that(probe, "rpc.error-object", has_code && jsonx_text(error, "message"), got, error,
                    has_code ? "message" : "code", "the error has no %s",
                    has_code ? "string `message`" : "integer `code`"))
        return;
    enum error_kind kind = view_error(got);
    check_that(probe, "rpc.error-range",
               kind != ERROR_OTHER || code < RESERVED_CODE_MIN || code >= SERVER_CODE_MIN, got,
               error, "code", "the code %" PRId64 " is reserved, and means nothing", code);
    /* An unknown method may be the sign of another version, whose details are free in form. */
    if (asks_for_1_0(got) && kind != ERROR_METHOD_NOT_FOUND)
        judge_details(probe, got, kind, "data", "rpc.error-info");
}

static void judge_rpc(struct probe *probe, const struct exchange *got)
{
    const json_t *reply = got->reply.json;
    bool has_result = json_object_get(reply, "result"), has_error = json_object_get(reply, "error");
    /* What is nothing like JSON-RPC, such as a proxy's error, is for its probe to report. */
    if (!json_object_get(reply, "jsonrpc") && (!reply || got->status != 200))
        return;
    judge_media_type(probe, got, "rpc.media-type", false);
    if (!jsonx_is(reply, "jsonrpc", "2.0"))
        check_fail(probe, "rpc.envelope", got, reply, "jsonrpc", "`jsonrpc` is not \"2.0\"");
    else if (check_that(probe, "rpc.envelope", has_result != has_error, got, reply, NULL,
                        "the reply has %s",
                        has_result ? "both `result` and `error`" : "neither `result` nor `error`"))
        judge_rpc_id(probe, got);
    if (got->reply.error)
        judge_rpc_error(probe, got);
}

/* HTTP+JSON */

static void judge_status_body(struct probe *probe, const struct exchange *got)
{
    const json_t *error = json_object_get(got->reply.json, "error");
    if (!check_that(probe, "rest.error-body",
                    json_object_get(error, "code") && jsonx_text(error, "message"), got,
                    got->reply.json, "error", "there is no `error` with a code and a message"))
        return;
    check_that(probe, "rest.error-code", jsonx_integer(error, "code", 0) == got->status, got, error,
               "code", "the code is not %d", got->status);
    enum error_kind kind = view_error(got);
    if (kind == ERROR_OTHER && got->operation == OP_GET && got->status == 404)
        kind = ERROR_TASK_NOT_FOUND;
    else if (kind == ERROR_OTHER && got->status == 400)
        kind = ERROR_INVALID_PARAMS;
    judge_details(probe, got, kind, "details", "rest.error-info");
}

static void judge_rest_error(struct probe *probe, const struct exchange *got, bool is_problem)
{
    enum error_kind kind = view_error(got);
    bool is_1_0 = probe_dialect(probe) == DIALECT_1_0;
    /* 0.3 has no table of statuses, so only the class can be wrong. */
    if (error_kind_reason(kind))
        check_that(probe, "rest.error-status",
                   is_1_0 ? error_kind_has_status(kind, got->status) : got->status >= 400, got,
                   got->reply.error, NULL, "%s came with HTTP %d", error_kind_name(kind),
                   got->status);
    /* These may come from a router or a proxy, and say that the agent was never reached. */
    bool is_unrouted = got->status == 404 || got->status == 405 || got->status >= 500;
    if (got->status < 400 || (is_unrouted && !json_object_get(got->reply.json, "error") &&
                              (got->odd || got->operation != OP_GET || got->status != 404)))
        return;
    if (is_1_0 && asks_for_1_0(got) && !is_problem && json_is_object(got->reply.json))
        judge_status_body(probe, got);
    else
        check_that(probe, "rest.error-body", json_is_object(got->reply.json), got, NULL, NULL, "%s",
                   view_outcome(got).text);
}

static void judge_rest(struct probe *probe, const struct exchange *got)
{
    /* The examples of 1.0 answer errors in this type, though its rules do not. */
    bool is_problem =
        got->status >= 400 && headers_have_media_type(&got->headers, "application/problem+json");
    bool is_a2a = probe_dialect(probe) == DIALECT_1_0 &&
                  headers_have_media_type(&got->headers, "application/a2a+json");
    if (got->reply.json)
        judge_media_type(probe, got, "rest.media-type", is_problem || is_a2a);
    if (view_error(got) != ERROR_NONE)
        judge_rest_error(probe, got, is_problem);
    else if (got->reply.json)
        check_that(probe, "rest.bare", !json_object_get(got->reply.json, "jsonrpc"), got,
                   got->reply.json, "jsonrpc", "the body is a JSON-RPC response");
}

static void on_exchange(struct probe *probe, const struct exchange *got)
{
    bool is_plain_get = probe_dialect(probe) == DIALECT_BINDU && got->operation == OP_EXTENDED_CARD;
    if (!got->interface || got->operation <= OP_CARD || got->ending != ENDING_COMPLETE ||
        got->is_stream || view_turned_away(got) || is_plain_get)
        return;
    if (got->body.size && !headers_have_media_type(&got->headers, "text/html") &&
        !check_that(probe, "reply.utf8", utf8_is_valid(buf_span(&got->body)), got, NULL, NULL,
                    "the body is not UTF-8 after %zu bytes", utf8_valid_size(buf_span(&got->body))))
        return;
    if (got->interface->binding->has_envelope)
        judge_rpc(probe, got);
    if (got->interface->binding->has_status_codes && got->reply.error)
        judge_naming(probe, got, view_error(got), json_object_get(got->reply.error, "details"));
    if (got->interface->binding->has_routes)
        judge_rest(probe, got);
}

/* Every other request has a string for its id. */
static void probe_numeric_id(struct probe *probe)
{
    struct draft draft =
        wire_draft(probe, &(struct a2a_request){OP_GET, .task_id = crypto_uuid().text});
    json_object_set_new(draft.json, "id", json_integer(7));
    wire_send(probe, &draft);
}

static const struct probe_spec probes[] = {
    {probe_numeric_id, "rpc.id"},
    {0},
};

const struct topic framing_topic = {checks, probes, .on_exchange = on_exchange};
