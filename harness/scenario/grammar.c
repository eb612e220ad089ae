#include "harness/scenario/grammar.h"

#include <string.h>

#include "harness/laws/rules/laws.h"
#include "harness/match/match.h"
#include "harness/profile/profile.h"
#include "harness/scenario/grammar_step.h"
#include "harness/scenario/scenario.h"
#include "harness/scenario/texts.h"
#include "mocks/agent/spec.h"
#include "mocks/core/regex.h"
#include "mocks/llm/provider.h"
#include "mocks/services/service.h"

#define KEEP_THE_MOCK                                                                              \
    "this would take the mock LLM's address from the gateway, which might then call a public one"

/* One that matches every line would let any replay pass. */
static bool check_pattern(const struct yamlx *node, struct error *error)
{
    struct error why;
    struct regex *regex = regex_new(yamlx_span(node), &why);
    if (!regex)
        return grammar_refuse(node, error, why.message);
    bool is_too_wide = regex_search(regex, span_of("")) == REGEX_FOUND ||
                       (regex_search(regex, span_of("a")) == REGEX_FOUND &&
                        regex_search(regex, span_of("{")) == REGEX_FOUND);
    regex_free(regex);
    return !is_too_wide ||
           grammar_refuse(node, error, "this matches any text, so nothing would be compared");
}

static bool check_variables(const struct yamlx *map, struct error *error)
{
    for (size_t i = 0; i < map->count; i++) {
        const struct yamlx *value = map->items[i];
        if (!value->key->size || strcspn(value->key->text, "=") != value->key->size ||
            strlen(value->text) != value->size)
            return grammar_refuse(value, error, "the environment cannot carry this name or value");
    }
    const struct yamlx *config = yamlx_get(map, "GATEWAY_CONFIG");
    return !config || grammar_refuse(config, error, KEEP_THE_MOCK);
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
    return grammar_refuse(config, error, KEEP_THE_MOCK);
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
            return grammar_refuse(root->items[i], error, "this needs \"steps\"");
    }
    return true;
}

static bool check_scenario(const struct yamlx *root, struct error *error)
{
    const struct yamlx *refusal = yamlx_get(root, "refuses_to_start");
    if (yamlx_get(root, "laws") && !yamlx_get(root, "steps"))
        return check_statement_of_laws(root, error);
    if (refusal && yamlx_get(root, "steps"))
        return grammar_refuse(refusal, error,
                              "a gateway that refuses to start can take no \"steps\"");
    return refusal || yamlx_get(root, "steps") ||
           grammar_refuse(root, error, "a scenario needs \"steps\" or \"refuses_to_start\"");
}

static const struct shape version = {.scalars = SHAPE_INTEGER, .min = 1, .max = SCENARIO_FORMAT};
static const struct shape citation = {.scalars = SHAPE_TEXT | SHAPE_REAL,
                                      .check = grammar_check_not_empty};
static const struct shape basis = {
    .words = WORDS("spec", "documented", "policy"),
    .fields = FIELDS({"spec", &citation, "The section of a specification that requires it"},
                     {"documented", &citation, "Where the gateway's documentation promises it"},
                     {"policy", &citation, "Your own reason for requiring it"}),
    .check = grammar_check_one_key,
};
static const struct shape features = {.items = &profile_feature_shape};
static const struct shape pattern = {.scalars = SHAPE_TEXT, .check = check_pattern};
static const struct shape patterns = {.items = &pattern};
static const struct shape tags = {.items = &grammar_sentence};
static const struct shape files = {.values = &grammar_file_text, .check = grammar_check_files};
const struct shape grammar_variables = {.values = &grammar_setting, .check = check_variables};
static const struct shape config = {.values = &shape_any, .check = check_config};
const struct shape grammar_services = {.values = &service_shape};
const struct shape grammar_agents = {.values = &agent_shape};
static const struct shape refusal = {
    .fields = FIELDS(
        {"log", &match_text_shape, "A matcher for what the gateway prints", .required = true}),
};

/* clang-format off */
#define SCENARIO_FIELDS \
    {"format", &version, "The version of the file format"}, \
    {"name", &grammar_sentence, "One sentence that says what is tested", .required = true}, \
    {"basis", &basis, "Why this behaviour is required"}, \
    {"tags", &tags, "Tags for `--only`. A scenario tagged slow is started first"}, \
    {"texts", &texts_shape, "Long generated texts by name. Use one as ${name}"}, \
    {"ignore", &patterns, \
     "Regular expressions (PCRE2) for text that a replay should not compare"}, \
    {"env", &grammar_variables, \
     "Extra environment variables for the program under test. null removes one"}, \
    {"provider", &llm_provider_shape, \
     "Makes the mock LLM stricter, with a context window or a provider's rules"}, \
    {"agents", &grammar_agents, "Mock A2A agents by name"}, \
    {"services", &grammar_services, "Mock services by name, such as MCP servers"}
/* clang-format on */

static const struct shape_field scenario_fields[] = {
    SCENARIO_FIELDS,
    {"requires", &features,
     "Optional gateway features. The scenario is skipped unless the profile claims them"},
    {"laws", &laws_shape,
     "The laws that every plan must obey: all, or a list. With no steps, they are checked on "
     "generated sessions"},
    {"workdir", &grammar_sentence,
     "The folder with the gateway's recipes and settings, relative to this file"},
    {"files", &files, "Files for the gateway's working directory, as path: text"},
    {"config", &config, "Settings to merge into the gateway's configuration file"},
    {"steps", &grammar_gateway_steps, "The steps, in order"},
    {"refuses_to_start", &refusal,
     "Instead of steps: the gateway must exit with an error when it starts"},
    {0},
};
static const struct shape gateway_scenario = {.fields = scenario_fields, .check = check_scenario};
static const struct shape program_scenario = {
    .fields = FIELDS(SCENARIO_FIELDS,
                     {"steps", &grammar_program_steps, "The steps, in order", .required = true}),
};

static bool check_case(const struct yamlx *root, struct error *error)
{
    const struct yamlx *agents = yamlx_get(root, "agents"), *steps = yamlx_get(root, "steps");
    if (!steps)
        return (!agents && yamlx_get(yamlx_get(root, "client"), "rule")) ||
               grammar_refuse(root, error, "a case needs \"steps\", unless it only states a rule");
    if (!agents || agents->count != 1 || !yamlx_get(agents, SCENARIO_CASE_AGENT))
        return grammar_refuse(agents ? agents : root, error,
                              "a case has one agent, named \"" SCENARIO_CASE_AGENT "\"");
    if (steps->count != 1)
        return grammar_refuse(steps, error, "a case has one step");
    return yamlx_get(steps->items[0], "answer") ||
           span_is(yamlx_span(yamlx_get(steps->items[0], "outcome")), "failure") ||
           grammar_refuse(steps->items[0], error, "a step that may succeed needs \"answer\"");
}

static const struct shape level = {.words = WORDS("must", "answer", "should", "advice")};
static const struct shape case_dialect = {.words = WORDS("1.0", "0.3")};
static const struct shape case_bindings = {.items = &agent_binding_shape,
                                           .check = grammar_check_not_empty};
static const struct shape client = {
    .fields = FIELDS(
        {"level", &level, "must and answer fail; should and advice warn", .required = true},
        {"rule", &grammar_sentence,
         "The built-in rule for requests whose violations this case reports"},
        {"dialect", &case_dialect, "Run the case only with this version of A2A"},
        {"bindings", &case_bindings, "Run the case only with these bindings"},
        {"streams", &shape_boolean, "true to run the case only with streaming, false only without"},
        {"reply", &grammar_sentence,
         "What the client replies if the agent asks for input. Default: Yes"}),
};
static const struct shape case_steps = {.items = &grammar_case_step};
static const struct shape case_scenario = {
    .fields = FIELDS(
        {"format", &version, "The version of the file format"},
        {"name", &grammar_sentence, "One sentence that says what is tested", .required = true},
        {"basis", &basis, "Why this behaviour is required", .required = true},
        {"client", &client, "How serious a failure is, and the interfaces to run the case on",
         .required = true},
        {"tags", &tags, "Tags for `--only`. A scenario tagged slow is started first"},
        {"texts", &texts_shape, "Long generated texts by name. Use one as ${name}"},
        {"agents", &grammar_agents, "The agent that the client calls"},
        {"steps", &case_steps, "The one step"}),
    .check = check_case,
};

const struct grammar grammar_of_cases = {&case_scenario, &grammar_case_step,
                                         &grammar_program_condition};
const struct grammar grammar_of_gateways = {&gateway_scenario, &grammar_gateway_step,
                                            &grammar_gateway_condition};
const struct grammar grammar_of_programs = {&program_scenario, &grammar_program_step,
                                            &grammar_program_condition};
