#include "harness/target/target_file.h"

#include "harness/scenario/testkit.h"

#define A2A "target: {front: a2a, start: x}\n"
#define HTTP(settings) "target: {front: http, start: x, " settings "}\n"
#define STANDING                                                                                   \
    A2A "agents: {shop: {kind: script, skill: sell}}\n"                                            \
        "services: {tools: {kind: mcp, tools: {a: {}, b: {}}, results: {a: One, b: Two}}}\n"

static struct target_file *load(const char *text, struct error *error)
{
    testkit_write("assay.yaml", text);
    return target_file_load(target_file_find(NULL), error);
}

/* A new value: the scenario's tree, or else its first mistake. */
static json_t *read_scenario(const char *target, const char *text)
{
    struct error error;
    struct target_file *file = load(target, &error);
    if (!file)
        return json_string(error.message);
    struct scenario *scenario = scenario_new("a", "a.yaml");
    buf_printf(&scenario->source, "name: n\n%s", text);
    struct scenario_checks checks = {.terms = file->front->terms, .standing = file->root};
    json_t *value = scenario_parse(scenario, &checks, &error)
                        ? yamlx_to_json(scenario->root)
                        : jsonx_format("%d: %s", error.line, error.message);
    scenario_free(scenario);
    target_file_free(file);
    return value;
}

SCRATCH_TEST(a_mistake_in_the_file_has_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"", "assay.yaml:1:1: the file is empty"},
        {"target: {start: x}", "1:9: this needs a \"front\""},
        {"target: {front: a2, start: x}", "did you mean \"a2a\"?"},
        {"target: {front: a2a}", "target needs \"start\""},
        {"target: {front: a2a, start: ' '}", "must be a shell command"},
        {"target: {front: a2a, start: x, url: 'http://127.0.0.1:1'}",
         "cannot be used with \"url\""},
        {"target: {front: a2a, url: '127.0.0.1:1'}", "must be http://"},
        {"target: {front: command, url: 'http://127.0.0.1:1'}", "unknown key \"url\""},
        {"target: {front: a2a, start: 'x ${prot}'}", "did you mean ${port}?"},
        {"target: {front: a2a, start: 'x ${HOME}/y'}", "write $${ for a literal"},
        {"target: {front: a2a, start: 'x ${port'}", "is not closed"},
        {"target: {front: command, start: 'x ${text}'}", "${text}"},
        {"target: {front: a2a, start: x, env: {A: '${agents.a.url}'}}", "${agents.a.url}"},
        {"target: {front: a2a, start: x, ports: {shop: 1}}", "the name of a mock"},
        {"target: {front: a2a, start: x, ports: {llm: 65536}}", "from 1 to 65535"},
        {"target: {front: http, start: x}", "\"send\" is missing"},
        {HTTP("send: {path: /, body: Hi}"), "must have ${text}"},
        {HTTP("send: {path: /, body: '{\"q\": \"${text}\"}'}"), "write the body as a map"},
        {A2A "agents: {llm: {kind: echo}}", "2:10: this name is built in"},
        {A2A "agents: {a: {kind: echo}}\nservices: {a: {kind: sink}}", "has this name too"},
        {A2A "agents: {a: {kind: script, replies: ['${run}']}}", "${run} has no value here"},
        {A2A "agents: [kind: script]", "agents must be a map"},
        {A2A "format: 2", "upgrade Assay"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct error error;
        assert_null(load(cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
}

SCRATCH_TEST(the_file_has_a_limit)
{
    struct error error;
    for (size_t extra = 0; extra <= 1; extra++) {
        testkit_write_padded("assay.yaml", "\xEF\xBB\xBF" A2A, TARGET_FILE_MAX_BYTES + extra);
        struct target_file *file = target_file_load("assay.yaml", &error);
        assert_int_equal(file == NULL, extra);
        target_file_free(file);
    }
}

SCRATCH_TEST(a_scenario_gets_what_it_leaves_out_of_a_standing_mock)
{
    json_t *root = read_scenario(STANDING, "agents: {shop: {replies: [Hi]}}\nservices: {tools: "
                                           "{results: {b: Own}}}\nsteps: [send: Hi]");
    assert_json(jsonx_get(root, "agents.shop"),
                "{'kind': 'script', 'skill': 'sell', 'dialect': '1.0', 'replies': ['Hi']}");
    assert_json(jsonx_get(root, "services.tools.results"), "{'a': 'One', 'b': 'Own'}");
    json_decref(root);

    root = read_scenario(STANDING, "agents: {shop: {kind: echo}}\nsteps: [send: Hi]");
    assert_json(jsonx_get(root, "agents.shop"), "{'kind': 'echo'}");
    assert_true(jsonx_is(root, "services.tools.kind", "mcp"));
    json_decref(root);
}

SCRATCH_TEST(a_scenario_is_held_to_its_front)
{
    static const char *const cases[][3] = {
        {A2A, "steps: [plan: {question: Hi}]", "2: unknown key \"plan\""},
        {A2A, "steps: [answer: Hi]", "a step needs \"send\""},
        {A2A, "files: {a: b}\nsteps: [send: Hi]", "unknown key \"files\""},
        {A2A, "steps: [{send: Hi, exit: 0}]", "the front \"a2a\" has no \"exit\""},
        {A2A, "steps: [{send: Hi, never: [status_update]}]", "did you mean \"status-update\"?"},
        {A2A, "steps: [{send: Hi, frames: {final: {count: 1}}}]", "unknown event \"final\""},
        {A2A, "steps: [{send: Hi, leave_after: text.delta}]", "unknown event \"text.delta\""},
        {A2A, "steps: [{send: Hi, capture: {a: exit}}]", "unknown subject \"exit\""},
        {A2A, "steps: [{send: Hi, same: [answer]}]", "needs two paths"},
        {A2A, "steps: [{send: Hi, same: [answer, [answer, task]]}]", "but not both"},
        {A2A, "steps: [{send: Hi, different: [answer, received.a.0]}]", "unknown agent \"a\""},
        {HTTP("send: {path: '/${text}'}"), "steps: [send: {parts: [text: Hi]}]",
         "has no \"parts\""},
        {STANDING, "agents: {shop: {replys: [Hi]}}\nsteps: [send: Hi]",
         "2: unknown key \"replys\""},
        {STANDING, "agents: {shp: {replies: [Hi]}}\nsteps: [send: Hi]", "needs a \"kind\""},
        {STANDING, "agents: {shop: Hi}\nsteps: [send: Hi]", "shop must be a map"},
        {STANDING, "services: {tools: {results: {c: Hi}}}\nsteps: [send: Hi]", "\"c\""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *mistake = read_scenario(cases[i][0], cases[i][1]);
        if (!json_is_string(mistake))
            fail_msg("no mistake in %s", cases[i][1]);
        assert_contains(json_string_value(mistake), cases[i][2]);
        json_decref(mistake);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
