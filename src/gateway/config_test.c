/* Each test runs in an empty folder, with no variable set. Nothing here opens a connection. */
#include "src/gateway/config.h"

#include <unistd.h>

#include "src/base/file.h"
#include "src/base/testkit.h"
#include "src/gateway/config_file.h"
#include "src/sources/catalog.h"

static char *folder;
static struct config config;

static int enter_folder(void **state __attribute__((unused)))
{
    struct error error;
    folder = file_make_scratch_folder("config-test", &error);
    return folder && clearenv() == 0 ? chdir(folder) : -1;
}

static int leave_folder(void **state __attribute__((unused)))
{
    struct error error;
    bool removed = chdir("..") == 0 && file_remove_tree(folder, &error);
    free(folder);
    config_release(&config);
    return removed ? 0 : -1;
}

static void put(const char *path, const char *text)
{
    struct error error;
    assert_true(file_write(path, span_of(text), &error));
}

static void put_config(const char *json)
{
    json_t *value = testkit_json(json);
    char *text = jsonx_dump(value);
    put("gateway.config.json", text);
    free(text);
    json_decref(value);
}

static void load(void)
{
    struct error error;
    config_release(&config);
    if (!config_init(&config, &error))
        fail_msg("%s", error.message);
}

static void assert_refused(const char *message)
{
    struct error error;
    config_release(&config);
    assert_false(config_init(&config, &error));
    assert_contains(error.message, message);
}

TEST(the_defaults_are_closed)
{
    load();
    assert_string_equal(config.hostname, "127.0.0.1");
    assert_int_equal(config.port, 3774);
    assert_true(config.requires_token);
    assert_null(config.tokens);
    assert_json(config.variables, "{}");
}

TEST(the_first_file_found_is_the_only_one_read)
{
    const char *paths[] = {"home/.config/bindu-gateway/config.json",
                           "xdg/bindu-gateway/config.json", "gateway.config.jsonc",
                           "gateway.config.json", "named.json"};
    setenv("HOME", "home", 1);
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        char *text = buf_format("{\"instructions\": [\"%s\"]}", paths[i]);
        put(paths[i], text);
        free(text);
        if (i == 1)
            setenv("XDG_CONFIG_HOME", "xdg", 1);
        if (i == 4)
            setenv("GATEWAY_CONFIG", "named.json", 1);
        load();
        assert_true(jsonx_is(config.planner.instructions, "0", paths[i]));
    }
    setenv("GATEWAY_CONFIG", "missing.json", 1);
    assert_refused("missing.json");
}

TEST(comments_are_skipped_but_not_inside_strings)
{
    put("gateway.config.jsonc",
        "// \"one\n{/* two */\"instructions\": [\"a//b\", \"\\\"/*c*/\\\\\"/**/]} // three");
    load();
    assert_json(config.planner.instructions, "['a//b', '\\'/*c*/\\\\']");
    put("gateway.config.jsonc", "/* one\ntwo */ {\n,}");
    assert_refused("gateway.config.jsonc:3:");
}

TEST(only_a_whole_string_refers_to_a_variable)
{
    setenv("A_1", "$B", 1);
    setenv("B", "b", 1);
    put_config("{'instructions': ['$A_1', '$B and', '$UNSET', '$']}");
    load();
    assert_json(config.planner.instructions, "['$B', '$B and', '$UNSET', '$']");
}

TEST(a_token_that_anyone_could_guess_is_refused)
{
    put_config("{'gateway': {'auth': {'tokens': ['fine', '$UNSET']}}}");
    assert_refused("tokens.1: $UNSET is not set");
    setenv("UNSET", "", 1);
    assert_refused("tokens.1 is empty");
}

TEST(variables_beat_the_file)
{
    put_config("{'gateway': {'server': {'port': 1, 'hostname': 'a'}, 'auth': {'tokens': ['a']}},"
               " 'provider': {'openrouter': {'apiKey': 'a', 'baseURL': 'http://127.0.0.1:1'}}}");
    setenv("GATEWAY_PORT", "65535", 1);
    setenv("GATEWAY_HOSTNAME", "", 1);
    setenv("GATEWAY_API_KEY", "b", 1);
    setenv("OPENROUTER_API_KEY", "c", 1);
    setenv("OPENROUTER_FALLBACK_MODELS", "x/y, ,z ", 1);
    load();
    assert_int_equal(config.port, 65535);
    assert_string_equal(config.hostname, "a");
    assert_json(config.tokens, "['b']");
    assert_string_equal(config.planner.api_key, "c");
    assert_string_equal(config.planner.base_url, "http://127.0.0.1:1");
    assert_json(config.planner.fallback_models, "['x/y', 'z']");
    setenv("GATEWAY_PORT", "65536", 1);
    assert_refused("GATEWAY_PORT");
}

TEST(each_fault_names_its_place)
{
    put("gateway.config.toml", "[gateway]");
    assert_refused("gateway.config.toml: TOML");
    put_config("[]");
    assert_refused("gateway.config.json: expected a JSON object");
    put_config("{'gateway': {'auth': {'mode': 'off'}}}");
    assert_refused("gateway.config.json: gateway.auth.mode: expected");
    put_config("{'permission': {'recipe': 'no'}}");
    assert_refused("gateway.config.json: permission.recipe: expected");
    put_config("{'provider': {'openrouter': {'apiKey': 'a\\n'}}}");
    assert_refused("control character");
    setenv("BINDU_GATEWAY_TLS_CERT", "cert.pem", 1);
    assert_refused("BINDU_GATEWAY_TLS_CERT");
}

TEST(the_file_may_be_as_large_as_the_limit)
{
    char *text = buf_format("%*s", (int)CONFIG_MAX_FILE_BYTES + 1, "{}");
    put("gateway.config.json", text + 1);
    load();
    put("gateway.config.json", text);
    assert_refused("limit");
    free(text);
}

TEST(only_listed_variables_are_on_offer)
{
    setenv("LISTED", "a", 1);
    setenv("OTHER", "b", 1);
    put_config("{'gateway': {'agents': {'allowedEnvVars': ['LISTED', 'UNSET']}}}");
    load();
    assert_json(config.variables, "{'LISTED': 'a', 'UNSET': null}");
}

TEST(planner_keys_override_the_file_one_by_one)
{
    put("agents/planner.md", "---\nmodel: a/b\ntemperature: 0.5\ntopP: 1\nsteps: 4\n---\nPlan.");
    put_config("{'agent': {'planner': {'model': 'c/d', 'temperature': 0}}}");
    load();
    struct error error;
    struct catalog *catalog = catalog_load(".", &error);
    struct planner_settings settings = config_planner_settings(&config, catalog);
    assert_string_equal(settings.model, "c/d");
    assert_json(settings.temperature, "0");
    assert_json(settings.top_p, "1");
    assert_int_equal(settings.max_steps, 4);
    assert_string_equal(settings.prompt, "Plan.");
    catalog_unref(catalog);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(the_defaults_are_closed, enter_folder, leave_folder),
        cmocka_unit_test_setup_teardown(the_first_file_found_is_the_only_one_read, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(comments_are_skipped_but_not_inside_strings, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(only_a_whole_string_refers_to_a_variable, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(a_token_that_anyone_could_guess_is_refused, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(variables_beat_the_file, enter_folder, leave_folder),
        cmocka_unit_test_setup_teardown(each_fault_names_its_place, enter_folder, leave_folder),
        cmocka_unit_test_setup_teardown(the_file_may_be_as_large_as_the_limit, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(only_listed_variables_are_on_offer, enter_folder,
                                        leave_folder),
        cmocka_unit_test_setup_teardown(planner_keys_override_the_file_one_by_one, enter_folder,
                                        leave_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
