#include "harness/scenario/scenario.h"

#include "harness/scenario/grammar.h"
#include "harness/scenario/references.h"
#include "harness/scenario/standing.h"
#include "harness/scenario/vocabulary.h"
#include "harness/schema/document.h"
#include "mocks/fixture/replay.h"
#include "src/base/file.h"
#include "src/base/text_file.h"

struct scenario *scenario_new(const char *id, const char *path)
{
    struct scenario *scenario = mem_alloc(sizeof *scenario);
    scenario->id = mem_strdup(id);
    scenario->path = mem_strdup(path);
    return scenario;
}

void scenario_free(struct scenario *scenario)
{
    if (!scenario)
        return;
    free(scenario->id);
    free(scenario->path);
    buf_release(&scenario->source);
    yamlx_free(scenario->root);
    free(scenario);
}

bool scenario_load(struct scenario *scenario, const struct scenario_checks *checks,
                   struct error *error)
{
    return text_file_read(scenario->path, SCENARIO_MAX_BYTES, &scenario->source, error) &&
           scenario_parse(scenario, checks, error);
}

/* Only a file that has the word is parsed twice. */
static bool has_client_key(struct span source)
{
    struct error left_to_the_grammar;
    struct yamlx *root =
        span_contains(source, "client") ? yamlx_parse(source, &left_to_the_grammar) : NULL;
    bool has = yamlx_get(root, "client") != NULL;
    yamlx_free(root);
    return has;
}

/* Each run of a case has its own, but the agent's keys are checked against one. */
static void give_dialect(struct yamlx *root, const struct yamlx *unused)
{
    (void)unused;
    const struct yamlx *agent = yamlx_get(yamlx_get(root, "agents"), SCENARIO_CASE_AGENT);
    const struct yamlx *only = yamlx_get(yamlx_get(root, "client"), "dialect");
    if (agent)
        standing_supply(agent, "dialect", only ? only : &(struct yamlx){.text = "1.0", .size = 3});
}

bool scenario_is_case(const struct scenario *scenario)
{
    return yamlx_get(scenario->root, "client") != NULL;
}

bool scenario_parse(struct scenario *scenario, const struct scenario_checks *checks,
                    struct error *error)
{
    bool is_case = has_client_key(buf_span(&scenario->source));
    scenario->grammar = is_case         ? &grammar_of_cases
                        : checks->terms ? &grammar_of_programs
                                        : &grammar_of_gateways;
    const struct document_format format = {
        .shape = scenario->grammar->scenario,
        .version = SCENARIO_FORMAT,
        .complete = is_case ? give_dialect : standing_add,
        .from = checks->standing,
    };
    scenario->root = document_parse(&format, buf_span(&scenario->source), error);
    if (scenario->root && references_check(scenario, checks, error) &&
        vocabulary_check(scenario->root, !checks->terms, error))
        return true;
    yamlx_free(scenario->root);
    scenario->root = NULL;
    return false;
}

const char *scenario_name(const struct scenario *scenario)
{
    return yamlx_text(scenario->root, "name");
}

bool scenario_states_laws(const struct scenario *scenario)
{
    return yamlx_get(scenario->root, "laws") && !yamlx_get(scenario->root, "steps");
}

bool scenario_has_tag(const struct yamlx *root, const char *tag)
{
    const struct yamlx *tags = yamlx_get(root, "tags");
    for (size_t i = 0; tags && i < tags->count; i++) {
        if (span_is(yamlx_span(tags->items[i]), tag))
            return true;
    }
    return tags && tags->size && span_is(yamlx_span(tags), tag);
}

char *scenario_file(const struct scenario *scenario, const char *name)
{
    char *folder = file_parent(scenario->path);
    char *path = file_join(folder, name);
    free(folder);
    return path;
}

char *scenario_fixture(const struct scenario *scenario, const char *name,
                       const char *bundled_fixtures)
{
    struct error error;
    char *beside = file_parent(scenario->path);
    char *folder = replay_locate(name, beside, bundled_fixtures, &error);
    free(beside);
    return folder ? folder : scenario_file(scenario, name);
}
