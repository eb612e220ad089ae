/* Requests that an agent must refuse, and unusual ones that it must take. */
#include "harness/check/rules/protocol/model.h"
#include "harness/check/tasks.h"

#define VALIDATE "Validate the request against the data model before any work starts"

static const struct check checks[] = {
    {"request.not-json",
     "A body that is not JSON is refused as such",
     {{LEVEL_MUST, "3.3.2, 9.5"}, {LEVEL_MUST, "8.1, 11.1.5"}},
     "Catch the parser's error, and answer with it",
     .wordings = {{&a2a_jsonrpc,
                   "A body that is not JSON gives a JSON-RPC error with the code -32700"},
                  {&a2a_http_json,
                   "A body that is not JSON gives HTTP 400, or another 4xx",
                   {"3.3.2", "3.2.3"}}},
     .except = &a2a_grpc},
    {"request.envelope",
     "JSON that is no JSON-RPC 2.0 request gives -32600",
     {{LEVEL_MUST, "3.3.2, 9.5"}, {LEVEL_MUST, "8.1, 11.1.5"}},
     "Check `jsonrpc`, `method` and `id` before the parameters",
     .binding = &a2a_jsonrpc},
    {"request.unknown-method",
     "An unknown method gives -32601",
     {{LEVEL_MUST, "3.3.2, 9.5"}, {LEVEL_MUST, "8.1, 11.1.5"}},
     "Look the method up before reading its parameters",
     .binding = &a2a_jsonrpc},
    {"request.params-code",
     "Bad parameters are refused as invalid",
     {{LEVEL_MUST, "3.3.2, 9.5"}, {LEVEL_MUST, "8.1, 11.1.5"}},
     "Turn a validation failure into InvalidParams, rather than let it escape as another error",
     .wordings = {{&a2a_jsonrpc, "Bad parameters give a JSON-RPC error with the code -32602"},
                  {&a2a_http_json, "Bad parameters give HTTP 400 or 422", {"3.3.2", "3.2.3"}},
                  {&a2a_grpc, "Bad parameters give INVALID_ARGUMENT", {"3.3.2"}}}},
    {"request.no-message",
     "A send with no message is refused",
     {{LEVEL_MUST, "3.3.2"}, {LEVEL_MUST, "10.2"}},
     VALIDATE},
    {"request.wrong-type",
     "A parameter of the wrong JSON type is refused",
     {{LEVEL_MUST, "3.3.2"}, {LEVEL_MUST, "10.2"}},
     VALIDATE,
     .except = &a2a_grpc},
    {"request.unknown-role",
     "A message with an unknown role is refused",
     {{LEVEL_MUST, "3.3.2"}, {LEVEL_MUST, "10.2"}},
     VALIDATE},
    {"request.bad-part",
     "A part with no content, two contents or bad base64 is refused",
     {{LEVEL_MUST, "3.3.2"}, {LEVEL_MUST, "10.2"}},
     VALIDATE},
    {"request.required-member",
     "A message with no id, no role or no parts is refused",
     {{LEVEL_SHOULD, "5.7"}, {LEVEL_MUST, "10.2"}},
     VALIDATE},
    {"request.empty-parts",
     "A message with an empty list of parts is refused",
     {{LEVEL_SHOULD, "5.7"}},
     VALIDATE},
    {"request.no-task-id",
     "Getting, cancelling or subscribing with no task id is refused",
     {{LEVEL_SHOULD, "5.7"}, {LEVEL_MUST, "10.2"}},
     VALIDATE,
     .except = &a2a_http_json},
    {"request.unknown-member",
     "An unknown member in a request is ignored",
     {{LEVEL_SHOULD, "5.7"}},
     "Tell the parser to skip unknown fields, which a later version may add"},
    {"request.no-params",
     "The extended card can be asked for with no `params`",
     {{LEVEL_SHOULD, "9.4.8"}}, /* only its example says so */
     "Treat missing `params` as an empty object",
     .binding = &a2a_jsonrpc},
    {"request.a2a-json",
     "A request labelled application/a2a+json is understood",
     {{LEVEL_SHOULD, "11.1"}},
     "Let the JSON body parser take that media type too",
     .binding = &a2a_http_json},
    {"request.timestamp",
     "A timestamp is understood with and without a fraction of a second",
     {{LEVEL_MUST, "5.6.1"}},
     "Parse times with an ISO 8601 parser, not with one fixed pattern",
     "it needs ListTasks with statusTimestampAfter"},
    {0},
};

/* Whether the reply says anything about the request itself. If not, skips the check. */
static bool is_telling(struct probe *probe, const char *id, const struct exchange *got)
{
    bool telling = (got->ending == ENDING_COMPLETE || got->event_count) && !view_turned_away(got);
    if (!telling)
        check_skip(probe, id, "%s", view_outcome(got).text);
    return telling;
}

/* Bad envelopes */

static const struct bad_envelope {
    const char *check, *what;
    enum error_kind error;
    const char *key, *text; /* the member of a good request to set to this string, or to {} */
    const char *body;       /* or the whole body */
} bad_envelopes[] = {
    {"request.not-json", "a body that stops short", ERROR_PARSE, .body = "{\"id\": "},
    {"request.envelope", "JSON-RPC 1.0", ERROR_INVALID_REQUEST, "jsonrpc", "1.0"},
    {"request.envelope", "a method that is an object", ERROR_INVALID_REQUEST, "method"},
    {"request.envelope", "an id that is an object", ERROR_INVALID_REQUEST, "id"},
    {"request.unknown-method", "an unknown method", ERROR_METHOD_NOT_FOUND, "method",
     "AssayNoSuchMethod"},
};

static void probe_envelopes(struct probe *probe)
{
    const struct exchange *valid_get = tasks_get_valid(probe);
    for (size_t i = 0; i < COUNT_OF(bad_envelopes); i++) {
        const struct bad_envelope *row = &bad_envelopes[i];
        if (!check_applies(probe, row->check) &&
            !(row->body && check_applies(probe, "rpc.null-id")))
            continue;
        struct draft draft =
            wire_draft(probe, &(struct a2a_request){row->body ? OP_SEND : OP_GET,
                                                    .task_id = "assay", .odd = true});
        if (row->body)
            buf_add_text(&draft.body, row->body);
        else
            json_object_set_new(draft.json, row->key,
                                row->text ? json_string(row->text) : json_object());
        const struct exchange *got = wire_send(probe, &draft);
        probe->twin = row->body ? tasks_shared(probe, TASK_FINISHED)->sent : valid_get;
        bool holds = probe->interface->binding->has_routes ? got->status / 100 == 4
                                                           : view_error(got) == row->error;
        if (is_telling(probe, row->check, got))
            check_that(probe, row->check, holds, got, got->reply.error, "code", "%s gave %s",
                       row->what, view_outcome(got).text);
    }
}

/* Bad parameters */

#define METADATA "'metadata':{'" MODEL_MALFORMED_KEY "':true}"
#define MESSAGE(members) "{'message':{" members "," METADATA "}}"
#define EVERYWHERE(patch)                                                                          \
    {                                                                                              \
        patch, patch, patch                                                                        \
    }
#define PARTS(parts)                                                                               \
    {                                                                                              \
        MESSAGE("'parts':" parts), MESSAGE("'parts':" parts), MESSAGE("'content':" parts)          \
    }

static const struct bad_message {
    const char *check, *what;
    const char *patches[3]; /* in 1.0, 0.3's schema and 0.3's proto; NULL sends nothing */
    bool is_for_binary;     /* where an enum has no names */
} bad_messages[] = {
    {"request.no-message", "a send with no message", EVERYWHERE("{'message':null}")},
    {"request.wrong-type", "a message whose parts are a number", PARTS("7")},
    {"request.unknown-role", "a message with the role ROLE_ASSAY",
     EVERYWHERE(MESSAGE("'role':'ROLE_ASSAY'"))},
    {"request.unknown-role", "a message with the role 99", {MESSAGE("'role':99")}, true},
    {"request.bad-part", "a part with no content", PARTS("[{}]")},
    {"request.bad-part", "a part with two contents", {MESSAGE("'parts':[{'text':'a','data':{}}]")}},
    {"request.bad-part", "a part whose bytes are not base64", {MESSAGE("'parts':[{'raw':'*'}]")}},
    {"request.required-member", "a message with no id", EVERYWHERE(MESSAGE("'messageId':null"))},
    {"request.required-member", "a message with no role", EVERYWHERE(MESSAGE("'role':null"))},
    {"request.required-member", "a message with no parts", PARTS("null")},
    {"request.empty-parts", "a message with an empty list of parts", {MESSAGE("'parts':[]")}},
};

static bool check_refused(struct probe *probe, const char *id, const char *what,
                          const struct exchange *got)
{
    return is_telling(probe, id, got) && check_that(probe, id, view_error(got) != ERROR_NONE, got,
                                                    got->reply.result, NULL, "%s was taken", what);
}

static const struct exchange *send_patched(struct probe *probe, const char *patch, bool odd)
{
    return wire_call(probe, &(struct a2a_request){OP_SEND, .waiting = WAITING_RETURN_AT_ONCE,
                                                  .patch = patch, .odd = odd});
}

/* The first row is wrong beyond dispute, so it must get the exact error. None may get a crash. */
static void judge_refusal(struct probe *probe, const struct bad_message *row,
                          const struct exchange *got)
{
    bool is_exact = probe->interface->binding->has_routes
                        ? error_kind_has_status(ERROR_INVALID_PARAMS, got->status)
                        : view_error(got) == ERROR_INVALID_PARAMS;
    if (check_refused(probe, row->check, row->what, got) &&
        (row == bad_messages || (view_broke_down(got) && view_accepted(probe->twin))))
        check_that(probe, "request.params-code", is_exact, got, got->reply.error, "code",
                   "%s gave %s", row->what, view_outcome(got).text);
}

static void probe_messages(struct probe *probe)
{
    enum a2a_spelling spelling = probe->interface->spelling;
    size_t column = spelling == IN_1_0 ? 0 : spelling == IN_0_3_PROTO ? 2 : 1;
    const struct exchange *refusals[COUNT_OF(bad_messages)] = {0};
    for (size_t i = 0; i < COUNT_OF(bad_messages); i++) {
        const struct bad_message *row = &bad_messages[i];
        /* Once one has been taken, more of its kind would only make the agent work. */
        if (!row->patches[column] ||
            (row->is_for_binary && !probe->interface->binding->is_binary) ||
            check_is_broken(probe, row->check) ||
            (i && !check_applies(probe, row->check) &&
             !check_applies(probe, "request.params-code")))
            continue;
        const struct exchange *got = send_patched(probe, row->patches[column], true);
        if (view_error(got) == ERROR_NONE)
            check_refused(probe, row->check, row->what, got);
        else
            refusals[i] = got;
    }
    /* The twin comes last, in case one of those has brought the agent down. */
    probe->twin = send_patched(probe, "{'message':{" METADATA "}}", false);
    for (size_t i = 0; i < COUNT_OF(bad_messages); i++) {
        if (refusals[i])
            judge_refusal(probe, &bad_messages[i], refusals[i]);
    }
}

static void probe_no_task_id(struct probe *probe)
{
    static const enum operation operations[] = {OP_GET, OP_CANCEL, OP_SUBSCRIBE};
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        const struct exchange *got =
            wire_open(probe, &(struct a2a_request){operations[i], .odd = true});
        wire_next(probe, got);
        probe->twin = tasks_get_valid(probe);
        check_refused(probe, "request.no-task-id", "a request with no task id", got);
        wire_close(probe, got);
    }
}

/* Unusual requests */

/* Takes the draft of a message, which must fare as well as the plain one did. */
static void check_taken(struct probe *probe, const char *id, struct draft *draft)
{
    const struct exchange *got = wire_send(probe, draft);
    if (!is_telling(probe, id, got))
        return;
    if (!view_succeeded(got) && !view_succeeded(send_patched(probe, NULL, false)))
        check_skip(probe, id, "the agent refuses any message that does not wait");
    else
        check_that(probe, id, view_succeeded(got), got, got->reply.error, NULL, "%s",
                   view_outcome(got).text);
}

static bool takes_messages(struct probe *probe)
{
    return view_succeeded(tasks_shared(probe, TASK_FINISHED)->sent) ||
           tasks_need(probe, TASK_FINISHED);
}

static void probe_unknown_member(struct probe *probe)
{
    if (!takes_messages(probe))
        return;
    struct draft draft = wire_draft(
        probe, &(struct a2a_request){OP_SEND, .waiting = WAITING_RETURN_AT_ONCE,
                                     .patch = "{'assayUnknown':1,'message':{'assayUnknown':1}}"});
    check_taken(probe, "request.unknown-member", &draft);
}

static void probe_media_type(struct probe *probe)
{
    if (!takes_messages(probe))
        return;
    struct draft draft =
        wire_draft(probe, &(struct a2a_request){OP_SEND, .waiting = WAITING_RETURN_AT_ONCE});
    draft_set_header(&draft, "Content-Type", "application/a2a+json");
    check_taken(probe, "request.a2a-json", &draft);
}

static void probe_no_params(struct probe *probe)
{
    const struct a2a_request request = {OP_EXTENDED_CARD, .odd = true};
    if (probe->interface->tenant) {
        check_skip(probe, "request.no-params", "the interface's tenant is a parameter");
        return;
    }
    const struct exchange *with = wire_call(probe, &request);
    struct draft draft = wire_draft(probe, &request);
    json_object_del(draft.json, "params");
    const struct exchange *without = wire_send(probe, &draft);
    if (view_broke_down(with))
        check_skip(probe, "request.no-params", "%s", view_outcome(with).text);
    else if (is_telling(probe, "request.no-params", with) &&
             is_telling(probe, "request.no-params", without))
        check_that(probe, "request.no-params", view_error(with) == view_error(without), without,
                   without->reply.error, NULL, "without `params`: %s; with empty ones: %s",
                   view_outcome(without).text, view_outcome(with).text);
}

static void probe_timestamps(struct probe *probe)
{
    const struct exchange *whole = wire_call(
        probe,
        &(struct a2a_request){OP_LIST, .patch = "{'statusTimestampAfter':'2100-01-01T00:00:00Z'}"});
    const struct exchange *fraction = wire_call(
        probe, &(struct a2a_request){
                   OP_LIST, .patch = "{'statusTimestampAfter':'2100-01-01T00:00:00.250Z'}"});
    const struct exchange *worse = view_succeeded(whole) ? fraction : whole;
    if ((view_succeeded(whole) || view_succeeded(fraction)) &&
        is_telling(probe, "request.timestamp", worse))
        check_that(probe, "request.timestamp", view_succeeded(worse), worse, worse->reply.error,
                   NULL, "a time %s a fraction gave %s", worse == whole ? "without" : "with",
                   view_outcome(worse).text);
}

static const struct probe_spec probes[] = {
    {probe_unknown_member, "request.unknown-member", 2, SHARES(TASK_FINISHED)},
    {probe_media_type, "request.a2a-json", 2, SHARES(TASK_FINISHED)},
    {probe_no_params, "request.no-params"},
    {probe_timestamps, "request.timestamp"},
    {probe_envelopes, "request.not-json request.envelope request.unknown-method rpc.null-id", 1,
     SHARES(TASK_FINISHED)},
    {probe_no_task_id, "request.no-task-id", .shares = SHARES(TASK_FINISHED)},
    {probe_messages,
     "request.params-code request.no-message request.wrong-type request.unknown-role "
     "request.bad-part request.required-member request.empty-parts error.names-field",
     COUNT_OF(bad_messages)}, /* one of the two roles, and the twin */
    {0},
};

const struct topic requests_topic = {checks, probes};
