#include "harness/laws/generate/generate.h"

#include "harness/laws/shrink.h"
#include "harness/record/script.h"
#include "harness/scenario/scenario.h"
#include "src/base/testkit.h"

#define SEEDS 96

static const struct generate_scope contract = {.has_files = true};
static const struct generate_scope everything = {true, true, true, true, true, true};

static bool is_a_scenario(const json_t *session, struct error *error)
{
    struct scenario *scenario = scenario_new("a", "a.yaml");
    script_write(&scenario->source, session, NULL);
    bool is = scenario_parse(scenario, &(struct scenario_checks){0}, error);
    scenario_free(scenario);
    return is;
}

/* The sessions of the first seeds, as one text. */
static char *dump_sessions(const struct generate_scope *scope)
{
    struct buf all = {0};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        json_t *session = generate_session(seed, scope);
        jsonx_write(&all, session);
        json_decref(session);
    }
    return buf_take(&all);
}

TEST(every_session_is_a_scenario_and_its_seed_gives_it_again)
{
    (void)state;
    const struct generate_scope *scopes[] = {&contract, &everything, &(struct generate_scope){0}};
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        struct error error;
        const struct generate_scope *scope = scopes[seed % COUNT_OF(scopes)];
        json_t *session = generate_session(seed, scope), *again = generate_session(seed, scope);
        if (!is_a_scenario(session, &error))
            fail_msg("seed %d, line %d: %s", (int)seed, error.line, error.message);
        assert_true(json_equal(session, again));
        json_decref(session);
        json_decref(again);
    }
}

TEST(sessions_keep_to_what_the_gateway_claims)
{
    (void)state;
    static const char *const beyond[] = {"\"dialect\":\"0.3\"", "\"dialect\":\"1.0\"",
                                         "\"continues\":\"resume\"", "\"prior_task_ids\"",
                                         "\"files\""};
    char *least = dump_sessions(&(struct generate_scope){0}), *most = dump_sessions(&everything);
    for (size_t i = 0; i < COUNT_OF(beyond); i++) {
        assert_null(strstr(least, beyond[i]));
        assert_non_null(strstr(most, beyond[i]));
    }
    free(least);
    free(most);
}

TEST(each_party_says_a_giant_text_in_some_session)
{
    (void)state;
    static const char *const roles[] = {"question", "turn",    "prior",  "text",
                                        "input",    "answer",  "prompt", "reason",
                                        "recipe",   "planner", "summary"};
    json_t *longest = json_object();
    for (uint64_t seed = 1; seed <= 16; seed++) {
        json_t *session = generate_session(seed, &contract), *text;
        const char *name;
        json_object_foreach (json_object_get(session, "texts"), name, text) {
            char *role = mem_copy(name, strcspn(name, "0123456789"));
            if (jsonx_integer(text, "chars", 0) > jsonx_integer(longest, role, 0))
                json_object_set(longest, role, json_object_get(text, "chars"));
            free(role);
        }
        json_decref(session);
    }
    for (size_t i = 0; i < COUNT_OF(roles); i++)
        assert_true(jsonx_integer(longest, roles[i], 0) >
                    (i + 1 < COUNT_OF(roles) ? 200000 : 65536));
    json_decref(longest);
}

/* As for a gateway that fails whenever the LLM writes over 4,096 characters at once. */
static bool has_long_text(const json_t *session)
{
    const char *name;
    json_t *text;
    json_object_foreach (json_object_get(session, "texts"), name, text) {
        if (span_starts_with(span_of(name), "text") && jsonx_integer(text, "chars", 0) > 4096)
            return true;
    }
    return false;
}

TEST(a_session_shrinks_to_what_makes_it_fail)
{
    (void)state;
    struct error error;
    json_t *session = generate_session(19, &everything), *smaller;
    assert_true(has_long_text(session));
    for (size_t edit = 0; (smaller = shrink_edit(session, edit++));) {
        if (has_long_text(smaller) && is_a_scenario(smaller, &error)) {
            json_t *larger = session;
            session = smaller;
            smaller = larger;
            edit = 0;
        }
        json_decref(smaller);
    }
    assert_null(json_object_get(session, "files"));
    assert_int_equal(json_array_size(json_object_get(session, "steps")), 1);
    assert_int_equal(json_object_size(json_object_get(session, "texts")), 1);
    const json_t *text =
        json_object_iter_value(json_object_iter(json_object_get(session, "texts")));
    assert_in_range(jsonx_integer(text, "chars", 0), 4097, 4096 + 4096 / 30);
    assert_null(json_object_get(text, "fill"));
    json_decref(session);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
