#include "harness/scenario/grammar_step.h"

#include <string.h>

#include "harness/match/llm_subjects.h"
#include "harness/scenario/scenario.h"
#include "mocks/agent/spec.h"
#include "mocks/core/regex.h"
#include "mocks/llm/spec.h"
#include "src/net/headers.h"

/* Rules that several keys share */

bool grammar_refuse(const struct yamlx *node, struct error *error, const char *message)
{
    const struct yamlx *place = node->key ? node->key : node;
    return error_set_at(error, place->line, place->column, "%s", message);
}

bool grammar_check_not_empty(const struct yamlx *node, struct error *error)
{
    return node->size || node->count ||
           grammar_refuse(node, error, "this is empty; fill it or remove it");
}

bool grammar_check_one_key(const struct yamlx *node, struct error *error)
{
    if (node->kind == YAMLX_MAP && node->count > 1)
        return grammar_refuse(node->items[1], error,
                              "only one key may stand here; is this one indented too little?");
    return grammar_check_not_empty(node, error);
}

/* Whether `path` names something below a folder, in only one way. */
static bool stays_below(struct span path)
{
    if (!path.size || span_ends_with(path, "/") || memchr(path.data, '\0', path.size))
        return false;
    for (struct span part; span_split(&path, '/', &part);) {
        if (!part.size || span_is(part, ".") || span_is(part, ".."))
            return false;
    }
    return true;
}

static bool check_path(const struct yamlx *node, struct error *error)
{
    return stays_below(yamlx_span(node)) ||
           error_set_at(error, node->line, node->column,
                        "\"%s\" must be a plain path that stays inside the folder, with no "
                        "\"..\", \".\" or leading \"/\"",
                        node->text);
}

const struct shape grammar_sentence = {.scalars = SHAPE_TEXT, .check = grammar_check_not_empty};
static const struct shape path = {.scalars = SHAPE_TEXT, .check = check_path};
const struct shape grammar_setting = {
    .scalars = SHAPE_TEXT | SHAPE_INTEGER | SHAPE_BOOLEAN | SHAPE_NULL,
};

/* Events and conditions */

/* clang-format off */
#define EVENT_NAMES \
    "session", "plan", "text.delta", "task.started", "task.artifact", "task.finished", \
    "compaction-summary", "final", "error", "duplicate", "done"

#define EVENT_FIELDS(matcher) \
    {"session", matcher, "The event that gives the session's ids"}, \
    {"plan", matcher, "The event that starts a plan"}, \
    {"text.delta", matcher, "An event with a piece of the answer"}, \
    {"task.started", matcher, "The event that starts a call to an agent"}, \
    {"task.artifact", matcher, "An event with an agent's result"}, \
    {"task.finished", matcher, "The event that ends a call to an agent"}, \
    {"compaction-summary", matcher, "The event with a summary that replaces older history"}, \
    {"final", matcher, "The event that ends a plan"}, \
    {"error", matcher, "The event that says that the plan failed"}, \
    {"duplicate", matcher, "The event that says that the request repeats an earlier one"}, \
    {"done", matcher, "The last event of the stream"}
/* clang-format on */

const struct shape grammar_event_name = {.words = WORDS(EVENT_NAMES)};

static const struct shape event = {
    .words = WORDS(EVENT_NAMES),
    .fields = FIELDS(EVENT_FIELDS(&match_map_shape)),
    .check = grammar_check_one_key,
};
static const struct shape events = {.items = &event, .check = grammar_check_not_empty};
static const struct shape frames = {
    .fields = FIELDS(EVENT_FIELDS(&match_list_shape)),
    .check = grammar_check_not_empty,
};
static const struct shape positive = {.scalars = SHAPE_INTEGER, .min = 1, .max = INT32_MAX};

/* clang-format off */
#define CONDITION_FIELDS \
    {"answer", &match_text_shape, "Wait until the answer so far matches this"}, \
    {"received", &shape_text, "Wait until this agent has received a message"}, \
    {"polled", &shape_text, "Wait until this agent has been polled"}, \
    {"llm_requests", &positive, "Wait until the LLM has received this many requests"}
/* clang-format on */

const struct shape grammar_gateway_condition = {
    .words = WORDS(EVENT_NAMES, "meanwhile"),
    .fields = FIELDS(EVENT_FIELDS(&match_map_shape), CONDITION_FIELDS),
    .check = grammar_check_one_key,
};

/* references.c holds these names to the front's. */
static const struct shape any_event = {SHAPE_TEXT, .values = &match_shape,
                                       .check = grammar_check_one_key};
static const struct shape any_events = {.items = &any_event, .check = grammar_check_not_empty};
static const struct shape any_frames = {.values = &match_list_shape,
                                        .check = grammar_check_not_empty};
const struct shape grammar_program_condition = {
    .scalars = SHAPE_TEXT,
    .fields = FIELDS(CONDITION_FIELDS),
    .values = &match_shape,
    .check = grammar_check_one_key,
};

/* LLM turns */

static const struct shape_field turn_fields[] = {
    {"expect", &llm_subjects_shape, "What the request to the LLM must match"},
    {"reply", &llm_reply_shape,
     "What the LLM answers: text, a tool call, a list of calls, or a fault", .required = true},
    {"when", &llm_subjects_shape,
     "Use this turn for the request that matches, whatever order it comes in"},
    {"optional", &shape_boolean, "true if the program does not have to make this request"},
    {"abandoned", &shape_boolean,
     "true if the program must close the connection before the reply ends"},
    {0},
};
static const struct shape turn = {.fields = turn_fields};
static const struct shape turns = {.items = &turn};

/* Steps */

static bool check_headers(const struct yamlx *map, struct error *error)
{
    struct headers headers = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < map->count; i++) {
        const struct yamlx *value = map->items[i];
        ok = (strlen(value->text) == value->size &&
              headers_add(&headers, value->key->text, value->text)) ||
             grammar_refuse(value, error, "HTTP cannot carry this header's name or value");
    }
    headers_release(&headers);
    return ok;
}

static bool check_target(const struct yamlx *node, struct error *error)
{
    return span_starts_with(yamlx_span(node), "/") ||
           grammar_refuse(node, error, "a path must start with \"/\"");
}

static bool check_filler(const struct yamlx *map, struct error *error)
{
    int64_t count = 0;
    int64_t chars = 0;
    span_to_integer(yamlx_span(yamlx_get(map, "turns")), &count);
    span_to_integer(yamlx_span(yamlx_get(map, "chars_each")), &chars);
    return count * chars <= SCENARIO_MAX_FILLER_CHARS ||
           error_set_at(error, map->line, map->column,
                        "turns times chars_each is over the limit of %d",
                        SCENARIO_MAX_FILLER_CHARS);
}

bool grammar_check_files(const struct yamlx *map, struct error *error)
{
    for (size_t i = 0; i < map->count; i++) {
        if (!check_path(map->items[i]->key, error))
            return false;
    }
    return true;
}

static bool check_changes(const struct yamlx *map, struct error *error)
{
    return grammar_check_not_empty(map, error) && grammar_check_files(map, error);
}

static bool check_refused(const struct yamlx *node, struct error *error)
{
    if (yamlx_type(node) == JSON_FALSE)
        return grammar_refuse(node, error, "leave this out where a request must not be refused");
    return yamlx_type(node) == JSON_TRUE || shape_check(&match_count_shape, node, error);
}

/* A `signal` or a `write` sends no request, so it has no reply to judge. */
static bool check_action(const struct yamlx *step, const struct yamlx *action, struct error *error)
{
    for (size_t i = 0; i < step->count; i++) {
        const struct yamlx *key = step->items[i]->key;
        if (step->items[i] != action && !span_is(yamlx_span(key), "log") &&
            !span_is(yamlx_span(key), "requests"))
            return error_set_at(error, key->line, key->column,
                                "only \"log\" and \"requests\" may stand beside \"%s\"",
                                action->key->text);
    }
    return true;
}

static bool check_step(const struct yamlx *step, struct error *error)
{
    const struct yamlx *send = yamlx_get(step, "send");
    const struct yamlx *plan = send ? send : yamlx_get(step, "plan");
    const struct yamlx *request = yamlx_get(step, "request");
    const struct yamlx *action = yamlx_get(step, yamlx_get(step, "write") ? "write" : "signal");
    const struct yamlx *refused = yamlx_get(step, "refused");
    if (yamlx_get(step, "pay"))
        return step->count == 1 ||
               grammar_refuse(step->items[1], error,
                              "\"pay\" is a step of its own, with no other key");
    if (action)
        return check_action(step, action, error);
    if (send && yamlx_get(step, "plan"))
        return grammar_refuse(send, error, "a step has \"plan\" or \"send\", not both");
    if (plan && request)
        return error_set_at(error, request->key->line, request->key->column,
                            "a step has \"%s\" or \"request\", not both", plan->key->text);
    if (yamlx_get(step, "recording") && yamlx_get(step, "llm"))
        return grammar_refuse(yamlx_get(step, "llm"), error,
                              "a step has \"recording\" or \"llm\", not both");
    if (!plan && yamlx_get(step, "continues"))
        return grammar_refuse(yamlx_get(step, "continues"), error, "\"continues\" needs \"plan\"");
    if (refused && yamlx_get(step, "status"))
        return grammar_refuse(refused, error, "a step has \"status\" or \"refused\", not both");
    return plan || request ||
           grammar_refuse(
               step, error,
               "a step needs \"send\", \"plan\", \"request\", \"pay\", \"signal\" or \"write\"");
}

/* Two paths or more; or several such lists. */
static bool check_comparison(const struct yamlx *list, struct error *error)
{
    for (size_t i = 1; i < list->count; i++)
        if (list->items[i]->kind != list->items[0]->kind)
            return grammar_refuse(list->items[i], error,
                                  "give paths, or lists of paths, but not both");
    return list->kind == YAMLX_SCALAR || list->count > 1 ||
           (list->count && list->items[0]->kind == YAMLX_LIST) ||
           grammar_refuse(list, error, "this needs two paths to compare");
}

static const struct shape compared = {SHAPE_TEXT, .items = &shape_text, .check = check_comparison};
static const struct shape comparison = {.items = &compared, .check = check_comparison};
static const struct shape continues = {.words = WORDS("true", "resume")};
static const struct shape signal_name = {.words = WORDS("TERM", "INT", "HUP")};
const struct shape grammar_file_text = {.scalars = SHAPE_TEXT | SHAPE_NULL};
static const struct shape changes = {.values = &grammar_file_text, .check = check_changes};
static const struct shape refused = {
    .scalars = SHAPE_BOOLEAN | SHAPE_INTEGER | SHAPE_TEXT,
    .values = &shape_any,
    .check = check_refused,
};
const struct shape grammar_url_path = {.scalars = SHAPE_TEXT, .check = check_target};
const struct shape grammar_method = {
    .words = WORDS("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"),
};
static const struct shape request = {
    .fields =
        FIELDS({"method", &grammar_method, "The HTTP method. Default: POST"},
               {"path", &grammar_url_path, "The URL's path. Default: /plan"},
               {"body", &shape_any, "The body: a map is sent as JSON, and text is sent unchanged"}),
};
const struct shape grammar_headers = {.values = &grammar_setting, .check = check_headers};
static const struct shape filler_turns = {
    .scalars = SHAPE_INTEGER,
    .min = 1,
    .max = SCENARIO_MAX_FILLER_TURNS,
};
static const struct shape filler = {
    .fields = FIELDS(
        {"turns", &filler_turns, "How many turns to generate, starting with the user's",
         .required = true},
        {"chars_each", &positive, "The length of each turn, in code points", .required = true},
        {"fill", &grammar_sentence, "The text that is repeated to fill each turn. Default: x"}),
    .check = check_filler,
};
static const struct shape response = {
    .fields = FIELDS({"headers", &match_map_shape,
                      "A matcher for the reply's headers, with names in lower case"},
                     {"body", &match_shape, "A matcher for the reply's body"}),
    .check = grammar_check_not_empty,
};
static const struct shape lists_by_agent = {.values = &match_list_shape,
                                            .check = grammar_check_not_empty};
static const struct shape counts_by_agent = {.values = &match_count_shape,
                                             .check = grammar_check_not_empty};
const struct shape grammar_gateway_steps = {.items = &grammar_gateway_step,
                                            .check = grammar_check_not_empty};
const struct shape grammar_program_steps = {.items = &grammar_program_step,
                                            .check = grammar_check_not_empty};

/* clang-format off */
#define STEP_FIELDS \
    {"pay", &pay_shape, "Signs a payment for a payment agent, and saves it for later steps"}, \
    {"headers", &grammar_headers, "Extra request headers. null removes one"}, \
    {"llm", &turns, "The mock LLM's turns: one for each request that it should get, in order"}, \
    {"status", &match_count_shape, "A matcher for the HTTP status"}, \
    {"response", &response, "Matchers for the reply's headers and body"}, \
    {"sequence", &match_list_shape, "A matcher for the list of all event names"}, \
    {"answer", &match_text_shape, "A matcher for the whole answer"}, \
    {"recording", &path, \
     "Instead of llm: a recorded step to replay, in a folder that `assay record` wrote"}, \
    {"received", &lists_by_agent, \
     "For each agent, a matcher for the list of messages that it received in this step. Each " \
     "is {text, message, params, headers, payment}"}, \
    {"polls", &counts_by_agent, \
     "For each agent, a matcher for how many times it was polled in this step"}, \
    {"cancels", &counts_by_agent, \
     "For each agent, a matcher for how many cancel requests it received in this step"}, \
    {"requests", &lists_by_agent, \
     "For each agent or service, a matcher for the list of requests that it received in this " \
     "step. Each has {method, path, headers, body}"}, \
    {"log", &match_text_shape, "A matcher for what the program printed during this step"}, \
    {"capture", &shape_text_map, \
     "Values to save, as name: path, such as id: response.body.id. Later steps use one as " \
     "${name}"}, \
    {"same", &comparison, "Two or more paths, as in capture, whose values must be equal"}, \
    {"different", &comparison, "Two or more paths, as in capture, whose values must all differ"}
/* clang-format on */

static const struct shape_field step_fields[] = {
    {"plan", &shape_map, "The body to post to /plan"},
    {"send", &shape_text, "Posts a plan that has only this question"},
    {"request", &request, "Sends any other HTTP request"},
    {"signal", &signal_name, "Sends this signal to the gateway"},
    {"write", &changes,
     "Changes files in the gateway's working directory, as path: text. null removes one"},
    {"filler_history", &filler, "Generates a long history, which goes before the plan's own"},
    {"continues", &continues,
     "true to send the previous plan's turns and summary, as a client would. resume also resumes "
     "each pause, and pays if asked"},
    {"summariser", &llm_reply_shape,
     "With laws: what the LLM answers whenever it is asked for a summary"},
    {"leave_after", &grammar_gateway_condition, "The client disconnects when this has happened"},
    {"meanwhile", &grammar_gateway_steps,
     "Steps that run while a mock in this step has wait_for: meanwhile"},
    {"refused", &refused,
     "Instead of status: true if the connection must be refused, or a matcher such as 503 to "
     "accept a reply with that status too"},
    {"events", &events, "Events that must come in this order. Others may come between them"},
    {"never", &events, "Events that must not come"},
    {"frames", &frames,
     "For each event name, a matcher for the list of the data of all such events"},
    {"tasks", &match_list_shape,
     "A matcher for the list of calls to agents. Each has the fields of its task.started, "
     "task.artifact and task.finished events"},
    {"transcript", &path,
     "A file with the whole expected stream, relative to this file. `--update` writes it"},
    STEP_FIELDS,
    {0},
};
const struct shape grammar_gateway_step = {.fields = step_fields, .check = check_step};

static bool check_program_step(const struct yamlx *step, struct error *error)
{
    if (!yamlx_get(step, "send") && !yamlx_get(step, "request") && !yamlx_get(step, "pay"))
        return grammar_refuse(step, error, "a step needs \"send\"");
    return check_step(step, error);
}

static const struct shape parts = {.items = &shape_map, .check = grammar_check_not_empty};
static const struct shape message = {
    .scalars = SHAPE_TEXT,
    .fields =
        FIELDS({"parts", &parts, "The message's parts, in the format of A2A 0.3", .required = true},
               {"metadata", &shape_map, "The message's metadata"}),
};
static const struct shape program_request = {
    .fields =
        FIELDS({"method", &grammar_method, "The HTTP method. Default: POST"},
               {"path", &grammar_url_path, "The URL's path, such as /chat", .required = true},
               {"body", &shape_any, "The body: a map is sent as JSON, and text is sent unchanged"}),
};
static const struct shape_field program_step_fields[] = {
    {"send", &message, "The user's message"},
    {"request", &program_request, "Sends any other HTTP request"},
    {"new_context", &shape_boolean, "true to start a new conversation with this step"},
    {"leave_after", &grammar_program_condition, "The client disconnects when this has happened"},
    {"meanwhile", &grammar_program_steps,
     "A second client's steps, which run while a mock in this step has wait_for: meanwhile"},
    {"task", &match_map_shape,
     "A matcher for the final task in the format of A2A 0.3, such as {state: completed}"},
    {"exit", &match_count_shape, "A matcher for the command's exit status"},
    {"events", &any_events, "Events that must come in this order. Others may come between them"},
    {"never", &any_events, "Events that must not come"},
    {"frames", &any_frames,
     "For each event name, a matcher for the list of the data of all such events"},
    STEP_FIELDS,
    {0},
};
const struct shape grammar_program_step = {.fields = program_step_fields,
                                           .check = check_program_step};

static const struct shape outcome = {.words = WORDS("success", "failure", "either", "recovery")};
const struct shape grammar_case_step = {
    .fields = FIELDS(
        {"send", &shape_text, "The message that the client is told to send", .required = true},
        {"outcome", &outcome, "How the client must end. Default: success"},
        {"answer", &match_text_shape, "A matcher for the answer, if the client succeeds"},
        {"received", &lists_by_agent,
         "Under the agent's name, a matcher for the messages that it received"},
        {"polls", &counts_by_agent,
         "Under the agent's name, a matcher for how many times it was polled"},
        {"cancels", &counts_by_agent,
         "Under the agent's name, a matcher for how many cancel requests it received"},
        {"requests", &lists_by_agent,
         "Under the agent's name, a matcher for the requests that it received"}),
};

const char *const grammar_front_keys[] = {
    "parts", "request", "headers", "status", "response", "task",
    "exit",  "events",  "never",   "frames", "sequence", NULL,
};

bool grammar_holds_matchers(struct span key)
{
    static const char *const keys[] = {
        "expect",   "when",   "wait_for", "leave_after", "status",   "response", "events",
        "never",    "frames", "answer",   "sequence",    "received", "polls",    "cancels",
        "requests", "log",    "refused",  "tasks",       "task",     "exit",
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (span_is(key, keys[i]))
            return true;
    }
    return false;
}
