#include "harness/scenario/grammar.h"

#include <string.h>

#include "harness/laws/rules/laws.h"
#include "harness/match/match.h"
#include "harness/profile/profile.h"
#include "harness/scenario/scenario.h"
#include "harness/scenario/texts.h"
#include "mocks/agent/spec.h"
#include "mocks/core/regex.h"
#include "mocks/llm/provider.h"
#include "mocks/llm/spec.h"
#include "mocks/services/service.h"
#include "src/net/headers.h"

/* Rules that several keys share */

static bool refuse(const struct yamlx *node, struct error *error, const char *message)
{
    const struct yamlx *place = node->key ? node->key : node;
    return error_set_at(error, place->line, place->column, "%s", message);
}

static bool check_not_empty(const struct yamlx *node, struct error *error)
{
    return node->size || node->count || refuse(node, error, "this is empty; fill it or remove it");
}

static bool check_one_key(const struct yamlx *node, struct error *error)
{
    if (node->kind == YAMLX_MAP && node->count > 1)
        return refuse(node->items[1], error,
                      "only one key may stand here; is this one indented too little?");
    return check_not_empty(node, error);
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

/* One that matches every line would let any replay pass. */
static bool check_pattern(const struct yamlx *node, struct error *error)
{
    struct error why;
    struct regex *regex = regex_new(yamlx_span(node), &why);
    if (!regex)
        return refuse(node, error, why.message);
    bool is_too_wide = regex_search(regex, span_of("")) == REGEX_FOUND ||
                       (regex_search(regex, span_of("a")) == REGEX_FOUND &&
                        regex_search(regex, span_of("{")) == REGEX_FOUND);
    regex_free(regex);
    return !is_too_wide ||
           refuse(node, error, "this matches any text, so nothing would be compared");
}

static const struct shape sentence = {.scalars = SHAPE_TEXT, .check = check_not_empty};
static const struct shape path = {.scalars = SHAPE_TEXT, .check = check_path};
static const struct shape setting = {
    .scalars = SHAPE_TEXT | SHAPE_INTEGER | SHAPE_BOOLEAN | SHAPE_NULL,
};

/* Events and conditions */

/* clang-format off */
#define EVENT_NAMES \
    "session", "plan", "text.delta", "task.started", "task.artifact", "task.finished", \
    "compaction-summary", "final", "error", "duplicate", "done"

#define EVENT_FIELDS(matcher) \
    {"session", matcher, "The session's ids"}, \
    {"plan", matcher, "The plan has begun"}, \
    {"text.delta", matcher, "A piece of the answer"}, \
    {"task.started", matcher, "An agent is being called"}, \
    {"task.artifact", matcher, "What an agent gave"}, \
    {"task.finished", matcher, "A call has ended"}, \
    {"compaction-summary", matcher, "The history was summarised"}, \
    {"final", matcher, "The plan has ended"}, \
    {"error", matcher, "The plan has failed"}, \
    {"duplicate", matcher, "The request repeats an earlier one"}, \
    {"done", matcher, "The stream has ended"}
/* clang-format on */

const struct shape grammar_event_name = {.words = WORDS(EVENT_NAMES)};

static const struct shape event = {
    .words = WORDS(EVENT_NAMES),
    .fields = FIELDS(EVENT_FIELDS(&match_map_shape)),
    .check = check_one_key,
};
static const struct shape events = {.items = &event, .check = check_not_empty};
static const struct shape frames = {
    .fields = FIELDS(EVENT_FIELDS(&match_list_shape)),
    .check = check_not_empty,
};
static const struct shape positive = {.scalars = SHAPE_INTEGER, .min = 1, .max = INT32_MAX};

const struct shape grammar_condition = {
    .words = WORDS(EVENT_NAMES, "meanwhile"),
    .fields = FIELDS(EVENT_FIELDS(&match_map_shape),
                     {"answer", &match_text_shape, "The answer so far fits this"},
                     {"received", &shape_text, "This agent has got a message"},
                     {"polled", &shape_text, "This agent has been polled"},
                     {"llm_requests", &positive, "The LLM has got this many requests"}),
    .check = check_one_key,
};

/* LLM turns */

static const struct shape_field subject_fields[] = {
    {"system", &match_text_shape, "The system prompt"},
    {"user", &match_text_shape, "The last user message"},
    {"tool_result", &match_text_shape, "The newest tool results, joined"},
    {"tool_results", &match_list_shape, "The newest tool results, as a list"},
    {"tool_calls", &match_list_shape, "The newest tool calls, as {call, with, result}"},
    {"messages", &match_list_shape, "Every message but the system's, as {role, text}"},
    {"request", &match_text_shape, "Every decoded string in the request"},
    {"tools", &match_list_shape, "The names of the offered tools"},
    {"tool", &match_map_shape, "Tool name to its {description, parameters}"},
    {"body", &match_shape, "The request as JSON"},
    {"headers", &match_map_shape, "Its headers, names in lower case"},
    {0},
};
static const struct shape subjects = {.fields = subject_fields, .check = check_not_empty};

static const struct shape_field turn_fields[] = {
    {"expect", &subjects, "Matchers that the request must fit"},
    {"reply", &llm_reply_shape, "What the LLM answers", .required = true},
    {"when", &subjects, "Matchers that pick the request for this turn"},
    {"optional", &shape_boolean, "Whether the gateway need not make this request"},
    {"abandoned", &shape_boolean, "Whether the gateway must hang up before the reply ends"},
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
             refuse(value, error, "HTTP cannot carry this header's name or value");
    }
    headers_release(&headers);
    return ok;
}

static bool check_target(const struct yamlx *node, struct error *error)
{
    return span_starts_with(yamlx_span(node), "/") ||
           refuse(node, error, "a path must start with \"/\"");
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

static bool check_files(const struct yamlx *map, struct error *error)
{
    for (size_t i = 0; i < map->count; i++) {
        if (!check_path(map->items[i]->key, error))
            return false;
    }
    return true;
}

static bool check_changes(const struct yamlx *map, struct error *error)
{
    return check_not_empty(map, error) && check_files(map, error);
}

static bool check_refused(const struct yamlx *node, struct error *error)
{
    if (yamlx_type(node) == JSON_FALSE)
        return refuse(node, error, "leave this out where a request must not be refused");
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
    const struct yamlx *plan = yamlx_get(step, "plan");
    const struct yamlx *request = yamlx_get(step, "request");
    const struct yamlx *action = yamlx_get(step, yamlx_get(step, "write") ? "write" : "signal");
    const struct yamlx *refused = yamlx_get(step, "refused");
    if (yamlx_get(step, "pay"))
        return step->count == 1 ||
               refuse(step->items[1], error, "\"pay\" is a step of its own, with no other key");
    if (action)
        return check_action(step, action, error);
    if (plan && request)
        return refuse(request, error, "a step has \"plan\" or \"request\", not both");
    if (yamlx_get(step, "recording") && yamlx_get(step, "llm"))
        return refuse(yamlx_get(step, "llm"), error,
                      "a step has \"recording\" or \"llm\", not both");
    if (!plan && yamlx_get(step, "continues"))
        return refuse(yamlx_get(step, "continues"), error, "\"continues\" needs \"plan\"");
    if (refused && yamlx_get(step, "status"))
        return refuse(refused, error, "a step has \"status\" or \"refused\", not both");
    return plan || request ||
           refuse(step, error,
                  "a step needs \"plan\", \"request\", \"pay\", \"signal\" or \"write\"");
}

static const struct shape continues = {.words = WORDS("true", "resume")};
static const struct shape signal_name = {.words = WORDS("TERM", "INT", "HUP")};
static const struct shape file_text = {.scalars = SHAPE_TEXT | SHAPE_NULL};
static const struct shape changes = {.values = &file_text, .check = check_changes};
static const struct shape refused = {
    .scalars = SHAPE_BOOLEAN | SHAPE_INTEGER | SHAPE_TEXT,
    .values = &shape_any,
    .check = check_refused,
};
static const struct shape target = {.scalars = SHAPE_TEXT, .check = check_target};
static const struct shape method = {
    .words = WORDS("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"),
};
static const struct shape request = {
    .fields = FIELDS({"method", &method, "POST by default"}, {"path", &target, "/plan by default"},
                     {"body", &shape_any, "JSON, or text that is sent as it is"}),
};
static const struct shape request_headers = {.values = &setting, .check = check_headers};
static const struct shape filler_turns = {
    .scalars = SHAPE_INTEGER,
    .min = 1,
    .max = SCENARIO_MAX_FILLER_TURNS,
};
static const struct shape filler = {
    .fields = FIELDS({"turns", &filler_turns, "How many turns", .required = true},
                     {"chars_each", &positive, "The code points in each", .required = true},
                     {"fill", &sentence, "What pads them"}),
    .check = check_filler,
};
static const struct shape response = {
    .fields = FIELDS({"headers", &match_map_shape, "Its headers, names in lower case"},
                     {"body", &match_shape, "Its body"}),
    .check = check_not_empty,
};
static const struct shape lists_by_agent = {.values = &match_list_shape, .check = check_not_empty};
static const struct shape counts_by_agent = {.values = &match_count_shape,
                                             .check = check_not_empty};
static const struct shape steps = {.items = &grammar_step, .check = check_not_empty};

static const struct shape_field step_fields[] = {
    {"plan", &shape_map, "The body to post to /plan"},
    {"request", &request, "Any other request"},
    {"pay", &pay_shape, "A payment to make and keep as a capture"},
    {"signal", &signal_name, "A signal to send to the gateway"},
    {"write", &changes, "Path to text: files to change in its working directory; null removes one"},
    {"headers", &request_headers, "More request headers; null removes one"},
    {"filler_history", &filler, "Generated turns, put before any history"},
    {"continues", &continues, "The client sends the history and summary that it has kept"},
    {"summariser", &llm_reply_shape,
     "With laws: what the LLM answers when it is asked for a summary"},
    {"llm", &turns, "The LLM's turns"},
    {"leave_after", &grammar_condition, "When the client hangs up"},
    {"meanwhile", &steps, "Steps that run while this one waits"},
    {"status", &match_count_shape, "A matcher for the HTTP status"},
    {"refused", &refused,
     "True if no reply may come; or a matcher for the status of one that does"},
    {"response", &response, "Matchers for the reply's headers and body"},
    {"events", &events, "Events that must come, in this order"},
    {"never", &events, "Events that must not come"},
    {"frames", &frames, "Event name to a matcher for the list of all its data"},
    {"tasks", &match_list_shape, "A matcher for the list of calls, each with its frames joined"},
    {"sequence", &match_list_shape, "A matcher for the list of all event names"},
    {"answer", &match_text_shape, "A matcher for all text.delta pieces joined"},
    {"transcript", &path, "A file beside the scenario that holds the whole stream"},
    {"recording", &path, "A folder beside the scenario, written by `assay record`"},
    {"received", &lists_by_agent, "Agent name to a matcher for the messages that it got"},
    {"polls", &counts_by_agent, "Agent name to a matcher for how often it was polled"},
    {"cancels", &counts_by_agent, "Agent name to a matcher for how many cancels it got"},
    {"requests", &lists_by_agent, "Agent or service name to a matcher for its requests"},
    {"log", &match_text_shape, "A matcher for what the gateway printed"},
    {"capture", &shape_text_map, "Name to the path of a value to keep"},
    {0},
};
const struct shape grammar_step = {.fields = step_fields, .check = check_step};

bool grammar_holds_matchers(struct span key)
{
    static const char *const keys[] = {
        "expect", "when",    "wait_for", "leave_after", "status",   "response",
        "events", "never",   "frames",   "answer",      "sequence", "received",
        "polls",  "cancels", "requests", "log",         "refused",  "tasks",
    };
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if (span_is(key, keys[i]))
            return true;
    }
    return false;
}

/* The file */

#define KEEP_THE_MOCK                                                                              \
    "this would take the mock LLM's address from the gateway, which might then call a public one"

static bool check_variables(const struct yamlx *map, struct error *error)
{
    for (size_t i = 0; i < map->count; i++) {
        const struct yamlx *value = map->items[i];
        if (!value->key->size || strcspn(value->key->text, "=") != value->key->size ||
            strlen(value->text) != value->size)
            return refuse(value, error, "the environment cannot carry this name or value");
    }
    const struct yamlx *config = yamlx_get(map, "GATEWAY_CONFIG");
    return !config || refuse(config, error, KEEP_THE_MOCK);
}

static bool check_config(const struct yamlx *config, struct error *error)
{
    static const char *const way[] = {"provider", "openrouter", "baseURL"};
    for (size_t i = 0; i < COUNT_OF(way); i++) {
        config = yamlx_get(config, way[i]);
        if (!config)
            return true;
        if (config->kind != YAMLX_MAP)
            break;
    }
    return refuse(config, error, KEEP_THE_MOCK);
}

/* Generated sessions bring their own files and agents. */
static bool check_statement_of_laws(const struct yamlx *root, struct error *error)
{
    static const char *const keys[] = {"format", "name", "basis", "requires", "tags", "laws"};
    for (size_t i = 0; i < root->count; i++) {
        size_t k = 0;
        while (k < COUNT_OF(keys) && !span_is(yamlx_span(root->items[i]->key), keys[k]))
            k++;
        if (k == COUNT_OF(keys))
            return refuse(root->items[i], error, "this needs \"steps\"");
    }
    return true;
}

static bool check_scenario(const struct yamlx *root, struct error *error)
{
    const struct yamlx *refusal = yamlx_get(root, "refuses_to_start");
    if (yamlx_get(root, "laws") && !yamlx_get(root, "steps"))
        return check_statement_of_laws(root, error);
    if (refusal && yamlx_get(root, "steps"))
        return refuse(refusal, error, "a gateway that refuses to start can take no \"steps\"");
    return refusal || yamlx_get(root, "steps") ||
           refuse(root, error, "a scenario needs \"steps\" or \"refuses_to_start\"");
}

static const struct shape version = {.scalars = SHAPE_INTEGER, .min = 1, .max = SCENARIO_FORMAT};
static const struct shape citation = {.scalars = SHAPE_TEXT | SHAPE_REAL, .check = check_not_empty};
static const struct shape basis = {
    .words = WORDS("spec", "documented", "policy"),
    .fields = FIELDS({"spec", &citation, "The section of a specification"},
                     {"documented", &citation, "Where the gateway's documents promise it"},
                     {"policy", &citation, "Why it is asked for"}),
    .check = check_one_key,
};
static const struct shape features = {.items = &profile_feature_shape};
static const struct shape pattern = {.scalars = SHAPE_TEXT, .check = check_pattern};
static const struct shape patterns = {.items = &pattern};
static const struct shape tags = {.items = &sentence};
static const struct shape files = {.values = &file_text, .check = check_files};
static const struct shape variables = {.values = &setting, .check = check_variables};
static const struct shape config = {.values = &shape_any, .check = check_config};
static const struct shape services = {.values = &service_shape};
static const struct shape agents = {.values = &agent_shape};
static const struct shape refusal = {
    .fields = FIELDS({"log", &match_text_shape, "A matcher for its output", .required = true}),
};

static const struct shape_field scenario_fields[] = {
    {"format", &version, "The format version"},
    {"name", &sentence, "The behaviour, as a sentence", .required = true},
    {"basis", &basis, "What settles it"},
    {"requires", &features, "Features beyond Bindu's documented contract"},
    {"tags", &tags, "Words to select by"},
    {"laws", &laws_shape, "The laws that judge its plans; with no steps, generated sessions"},
    {"texts", &texts_shape, "Name to a long text's description; each is a capture"},
    {"workdir", &sentence, "A folder, seen from the scenario, with the recipes and settings"},
    {"ignore", &patterns, "Regular expressions for text that recordings do not compare"},
    {"files", &files, "Path to text: the gateway's working directory"},
    {"config", &config, "Merged into the gateway's config file"},
    {"env", &variables, "More variables for the gateway; null removes one"},
    {"provider", &llm_provider_shape, "The mock LLM's window, and whose refusals it imitates"},
    {"agents", &agents, "Name to mock agent"},
    {"services", &services, "Name to mock service"},
    {"steps", &steps, "The steps, in order"},
    {"refuses_to_start", &refusal, "In place of steps: the gateway must exit with a failure"},
    {0},
};
const struct shape grammar_scenario = {.fields = scenario_fields, .check = check_scenario};
