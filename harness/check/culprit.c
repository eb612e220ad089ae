/*
 * The likely cause that several findings share: a known fault of an official SDK, or one way in
 * which the agent breaks down. It changes no verdict. `make interop` holds the table to the SDKs.
 */
#include <string.h>

#include "harness/check/engine.h"
#include "harness/profile/cause.h"

#define MAX_SYMPTOMS 10

/* One thing that an SDK does wrong. A symptom is a pattern for "CHECK: INTERFACE: REASON". */
struct defect {
    const char *what;
    const char *symptoms[MAX_SYMPTOMS];
    const char *remedy; /* that an author has; NULL if it takes a change in the SDK */
};

#define RPC_1_0 ": A2A 1.0 JSON-RPC: "
#define GRPC_1_0 ": A2A 1.0 gRPC: "
#define RPC_0_3 ": A2A 0.3 JSON-RPC: "
#define REST_0_3 ": A2A 0.3 HTTP+JSON: "
#define RPC_OR_GRPC(check, reason) check RPC_1_0 reason, check GRPC_1_0 reason
#define TAKES_ANY_TYPE RPC_OR_GRPC("send.input-mode", "* was accepted")
#define TAKES_ANY_STATUS RPC_OR_GRPC("list.bad-status", "* was accepted")
#define TAKES_ANY_LENGTH RPC_OR_GRPC("history.negative", "* was accepted")

static const struct defect python_1_0[] = {
    {"does not validate all of a request",
     {TAKES_ANY_STATUS, RPC_OR_GRPC("request.bad-part", "a part with no content was taken")}},
    {"does not read the version on gRPC", {"version.unsupported" GRPC_1_0 "* was served"}},
    {"lets an unknown role escape as an exception on gRPC",
     {"request.params-code" GRPC_1_0 "*Message must be from a user"}},
    {"by default takes parts of any media type",
     {TAKES_ANY_TYPE},
     "Give DefaultRequestHandler `validate_input_modes=True`"},
    {"by default serves the card with no Cache-Control",
     {"card.max-age: A2A 1.0: Cache-Control is missing"},
     "Give create_agent_card_routes a `cache_control`"},
    {0},
};

static const struct defect python_0_3[] = {
    {"leaves a null out of a JSON-RPC reply",
     {"rpc.envelope" RPC_0_3 "the reply has neither *", "rpc.null-id" RPC_0_3 "the id is missing"}},
    {"lacks operations on HTTP+JSON",
     {"push.delete" REST_0_3 "HTTP 405", "push.list" REST_0_3 "HTTP 500: unknown exception",
      "push.unknown-task" REST_0_3 "HTTP 500: unknown exception"}},
    {"does not validate a request on HTTP+JSON",
     {"request.not-json" REST_0_3 "* gave HTTP 500: unknown exception",
      "request.params-code" REST_0_3 "a send with no message gave HTTP 500: unknown exception",
      "request.required-member" REST_0_3 "a message with no id was taken",
      "push.needs-url" REST_0_3 "it was accepted"}},
    {"cuts a stream on HTTP+JSON where it should refuse it",
     {"stream.ended-task" REST_0_3 "no error came: the connection broke*",
      "subscribe.unknown-task" REST_0_3 "no error came: the connection broke*"}},
    {"ignores the id of the push config that is asked for",
     {"push.get-same" RPC_0_3 "the URL is not *"}},
    {"does not tell subscribers of a cancellation",
     {"subscribe.updates" RPC_0_3 "the task is canceled, *"}},
    {0},
};

static const struct defect javascript_1_0[] = {
    {"does not validate a message",
     {RPC_OR_GRPC("request.bad-part", "a part with no content was taken"),
      RPC_OR_GRPC("request.unknown-role", "* was taken"),
      "request.wrong-type" RPC_1_0 "* was taken", RPC_OR_GRPC("request.empty-parts", "* was taken"),
      RPC_OR_GRPC("request.required-member", "a message with no role was taken")}},
    {"does not validate other parameters",
     {TAKES_ANY_LENGTH, RPC_OR_GRPC("push.needs-url", "it was accepted")}},
    {"gives InvalidParams for a bad envelope",
     {"request.envelope" RPC_1_0 "*-32602*Invalid JSON-RPC Request."}},
    {"refuses a version with a patch number",
     {RPC_OR_GRPC("version.patch", "*The requested A2A protocol version *")}},
    {"by default takes parts of any media type",
     {TAKES_ANY_TYPE},
     "Give DefaultRequestHandler the option `validateInputModes: true`"},
    {0},
};

static const struct defect javascript_0_3[] = {
    {"does not validate a request",
     {"request.bad-part" RPC_0_3 "a part with no content was taken",
      "request.unknown-role" RPC_0_3 "* was taken", "request.wrong-type" RPC_0_3 "* was taken",
      "request.required-member" RPC_0_3 "a message with no role was taken",
      "request.params-code" RPC_0_3 "*undefined (reading 'messageId')",
      "push.needs-url" RPC_0_3 "it was accepted"}},
    {"ignores the historyLength of a send", {"history.send-limit" RPC_0_3 "*"}},
    {0},
};

static const struct defect go_1_0[] = {
    {"does not validate all of a request",
     {TAKES_ANY_STATUS, TAKES_ANY_LENGTH, RPC_OR_GRPC("request.unknown-role", "* was taken")}},
    {"by default does not validate a request against the card",
     {TAKES_ANY_TYPE, "extended.undeclared" RPC_1_0 "*-32007*: extended card not configured",
      "extended.undeclared" GRPC_1_0 "*: extended card not configured"},
     "Give the handler WithCallInterceptors, with NewAgentCardEnforcer(card)"},
    {"gives some errors the wrong code",
     {"list.bad-token" RPC_1_0 "*-32700*: failed to list tasks: parse error",
      "push.get-unknown" RPC_1_0 "*-32603*: push config not found",
      "push.get-unknown" GRPC_1_0 "gRPC INTERNAL*: push config not found",
      "request.envelope" RPC_1_0 "*-32602*Go struct field ServerRequest.method*"}},
    {"leaves a null out of a JSON-RPC reply", {"rpc.envelope" RPC_1_0 "the reply has neither *"}},
    {"needs `params` in every request",
     {"request.no-params" RPC_1_0 "*unexpected end of JSON input*"}},
    {"ignores the historyLength of a send", {RPC_OR_GRPC("history.send-limit", "*")}},
    {"refuses a version with a patch number",
     {RPC_OR_GRPC("version.patch", "*this version is not supported: *")}},
    {"serves the card with no caching headers",
     {"card.etag: A2A 1.0: ETag is missing", "card.max-age: A2A 1.0: Cache-Control is missing"},
     "Wrap the card's handler in one that sets ETag and Cache-Control"},
    {0},
};

/* An SDK is told by the bytes of its JSON-RPC answer to a get of a task that does not exist. */
static const struct sdk {
    const char *name, *version;
    const struct defect *defects;
    const char *answer;
    const char *powered_by; /* the header too, where those bytes are what anyone might write */
} sdks[] = {
    {"a2a-sdk for Python", "1.4.1", python_1_0,
     "{\"error\":{\"code\":-32001,\"message\":\"Task not found\",\"data\":[{*,\"metadata\":{}}]},"
     "\"id\":\"*\",\"jsonrpc\":\"2.0\"}"},
    {"a2a-sdk for Python", "0.3.26", python_0_3,
     "{\"error\":{\"code\":-32001,\"message\":\"Task not "
     "found\"},\"id\":\"*\",\"jsonrpc\":\"2.0\"}"},
    {"@a2a-js/sdk", "1.3.0", javascript_1_0,
     "{\"jsonrpc\":*{\"code\":-32001,\"message\":\"Task not found: *\",\"data\":[*]}}", "Express"},
    {"@a2a-js/sdk", "0.3.14", javascript_0_3,
     "{\"jsonrpc\":*{\"code\":-32001,\"message\":\"Task not found: *\"}}", "Express"},
    {"a2a-go", "2.7.0", go_1_0,
     "*\"code\":-32001,\"message\":\"failed to get task: task not found\"*"},
};

static bool answers_as(const struct session *session, const struct sdk *sdk)
{
    for (size_t i = 0; i < session->exchange_count; i++) {
        const struct exchange *got = session->exchanges[i];
        const char *powered_by = headers_get(&got->headers, "X-Powered-By");
        if (view_error(got) == ERROR_TASK_NOT_FOUND && got->operation == OP_GET &&
            cause_fits(span_of(sdk->answer), buf_text(&got->body)) &&
            (!sdk->powered_by || span_is(span_of(powered_by), sdk->powered_by)))
            return true;
    }
    return false;
}

static const struct defect *find_defect(const struct defect *defects, const char *symptom)
{
    for (const struct defect *defect = defects; defect->what; defect++) {
        for (size_t i = 0; i < MAX_SYMPTOMS && defect->symptoms[i]; i++) {
            if (cause_fits(span_of(defect->symptoms[i]), symptom))
                return defect;
        }
    }
    return NULL;
}

static void blame_sdk(const struct sdk *sdk, const struct result *result)
{
    struct failure *failure = result->failure;
    char *symptom = buf_format("%s: %s: %s", result->id, failure->title, failure->reason);
    const struct defect *defect = find_defect(sdk->defects, symptom);
    free(symptom);
    if (!defect || failure->culprit)
        return;
    failure->culprit = buf_format("%s %s (seen in %s). The agent answers as that SDK does, but its "
                                  "own code could do the same",
                                  sdk->name, defect->what, sdk->version);
    char *mend = failure->advice;
    failure->advice = buf_format(
        "%s.\nIf the code is your own: %s",
        defect->remedy
            ? defect->remedy
            : "Try a later version of the SDK; until one fixes it, accept it with --write-baseline",
        mend);
    free(mend);
}

static bool broke_down(const struct verdict *verdict)
{
    return verdict->selected && verdict->result && view_broke_down(verdict->evidence);
}

static void blame_breakdown(const struct session *session, const struct verdict *verdict)
{
    struct failure *failure = verdict->result->failure;
    struct phrase outcome = view_outcome(verdict->evidence);
    for (size_t i = 0; i < session->verdict_count && !failure->culprit; i++) {
        const struct verdict *other = &session->verdicts[i];
        if (other == verdict || !broke_down(other) || other->is_sdks ||
            strcmp(view_outcome(other->evidence).text, outcome.text) != 0)
            continue;
        char *words = finding_redact(session, span_of(outcome.text));
        failure->culprit = buf_format("The agent fails in the same way on several requests (%s). "
                                      "Its log may show an exception that nothing caught",
                                      words);
        free(words);
    }
}

void culprits_name(struct session *session)
{
    struct verdict *end = session->verdicts + session->verdict_count;
    for (const struct sdk *sdk = sdks; sdk < sdks + COUNT_OF(sdks); sdk++) {
        bool is_used = answers_as(session, sdk);
        for (struct verdict *verdict = session->verdicts; is_used && verdict < end; verdict++) {
            if (verdict->result)
                blame_sdk(sdk, verdict->result);
            verdict->is_sdks = verdict->result && verdict->result->failure->culprit;
        }
    }
    for (const struct verdict *verdict = session->verdicts; verdict < end; verdict++) {
        if (broke_down(verdict))
            blame_breakdown(session, verdict);
    }
}
