#include "src/gateway/config_testkit.h"

#include "src/gateway/config_catalogs.h"
#include "src/gateway/config_file.h"

FOLDER_TEST(the_defaults_are_closed)
{
    load();
    assert_string_equal(config.hostname, "127.0.0.1");
    assert_int_equal(config.port, 3774);
    assert_true(config.requires_token);
    assert_null(config.tokens);
    assert_json(config.variables, "{}");
}

FOLDER_TEST(the_first_file_found_is_the_only_one_read)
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
    assert_refused("GATEWAY_CONFIG: missing.json");
}

FOLDER_TEST(comments_are_skipped_but_not_inside_strings)
{
    put("gateway.config.jsonc",
        "// \"one\n{/* two */\"instructions\": [\"a//b\", \"\\\"/*c*/\\\\\"/**/]} // three");
    load();
    assert_json(config.planner.instructions, "['a//b', '\\'/*c*/\\\\']");
    put("gateway.config.jsonc", "/* one\ntwo */ {\n,}");
    assert_refused("gateway.config.jsonc:3:");
}

FOLDER_TEST(only_a_whole_string_refers_to_a_variable)
{
    setenv("A_1", "$B", 1);
    setenv("B", "b", 1);
    put_config("{'instructions': ['$A_1', '$B and', '$UNSET', '$']}");
    load();
    assert_json(config.planner.instructions, "['$B', '$B and', '$UNSET', '$']");
}

FOLDER_TEST(a_token_that_anyone_could_guess_is_refused)
{
    put_config("{'gateway': {'auth': {'tokens': ['fine', '$UNSET']}}}");
    assert_refused("tokens.1: $UNSET is not set");
    setenv("UNSET", "", 1);
    assert_refused("tokens.1 is empty");
}

FOLDER_TEST(variables_beat_the_file)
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

FOLDER_TEST(each_flaw_names_its_place)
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
    put_config("{}");
    setenv("BINDU_GATEWAY_TLS_CERT", "cert.pem", 1);
    assert_refused("BINDU_GATEWAY_TLS_CERT");
}

FOLDER_TEST(the_file_may_be_as_large_as_the_limit)
{
    char *text = buf_format("%*s", (int)SETTINGS_MAX_FILE_BYTES + 1, "{}");
    put("gateway.config.json", text + 1);
    load();
    put("gateway.config.json", text);
    assert_refused("limit");
    free(text);
}

FOLDER_TEST(only_listed_variables_are_on_offer)
{
    setenv("LISTED", "a", 1);
    setenv("OTHER", "b", 1);
    put_config("{'gateway': {'agents': {'allowedEnvVars': ['LISTED', 'UNSET']}}}");
    load();
    assert_json(config.variables, "{'LISTED': 'a', 'UNSET': null}");
}

FOLDER_TEST(planner_keys_override_the_file_one_by_one)
{
    put("agents/planner.md", "---\nmodel: a/b\ntemperature: 0.5\ntopP: 1\nsteps: 4\n---\nPlan.");
    put_config("{'agent': {'planner': {'model': 'c/d', 'temperature': 0}}}");
    load();
    struct error error;
    struct library *library = library_load(".", &(struct library_options){0}, &error);
    struct planner_settings settings = config_planner_settings(&config, library);
    assert_string_equal(settings.model, "c/d");
    assert_json(settings.temperature, "0");
    assert_json(settings.top_p, "1");
    assert_int_equal(settings.max_steps, 4);
    assert_string_equal(settings.prompt, "Plan.");
    assert_non_null(settings.read_file);
    library_unref(library);
}

FOLDER_TEST(a_comma_may_follow_the_last_item_but_not_stand_alone)
{
    put("gateway.config.jsonc", "{\"instructions\": [\",]\", /* last */\r\n],\r\n}");
    load();
    assert_json(config.planner.instructions, "[',]']");
    put("gateway.config.jsonc", "{\"instructions\": [,]}");
    assert_refused("gateway.config.jsonc:1:");
}

FOLDER_TEST(a_near_miss_of_a_key_and_an_unset_variable_are_warned_of)
{
    put_config("{'gateway': {'limits': {'drainMS': 1}, 'session': {'ttlDays': 1}},"
               " 'provider': {'openrouter': {'apiKey': '$UNSET'}}}");
    load();
    assert_json(config.warnings, "['gateway.limits.drainMS is ignored; did you mean drainMs?',"
                                 " 'provider.openrouter.apiKey names a variable that is not set']");
}

FOLDER_TEST(faults_in_sources_delegate_and_catalogs_name_their_place)
{
    const char *cases[][2] = {
        {"{'sources': {'mode': true}}", "sources.mode: expected \"auto\""},
        {"{'sources': {'global_dirs': 'a'}}", "sources.global_dirs: expected an array"},
        {"{'delegate': {'max_depth': 4}}", "delegate.max_depth: expected 1, 2 or 3"},
        {"{'delegate': {'max_turns': 0}}", "delegate.max_turns: expected"},
        {"{'delegate': {'models': {'fast': 1}}}", "delegate.models.fast: expected a string"},
        {"{'delegate': {'tool_map': {'Read': [1]}}}", "delegate.tool_map.Read: expected"},
        {"{'catalogs': {}}", "catalogs: expected an array"},
        {"{'catalogs': ['http://a']}", "catalogs.0: expected an object"},
        {"{'catalogs': [{'enabled': false}, {}]}", "catalogs.1.url is missing"},
        {"{'catalogs': [{'url': 'file:///a'}]}", "catalogs.0.url: expected an http"},
        {"{'catalogs': [{'url': 'http://a', 'enabled': 0}]}", "catalogs.0.enabled: expected"},
        {"{'catalogs': [{'url': 'http://a', 'headers': {'A': 1}}]}", "headers.A: expected a"},
        {"{'catalogs': [{'url': 'http://a', 'headers': {'A:': ''}}]}", "not a header's name"},
        {"{'catalogs': [{'url': 'http://a', 'headers': {'A': '\\n'}}]}", "control character"},
        {"{'catalogs': [{'url': 'http://a', 'headers': {'A': '$B'}}]}", "A names a variable"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put_config(cases[i][0]);
        assert_refused(cases[i][1]);
    }
}

FOLDER_TEST(enabled_catalogs_are_kept_in_order_up_to_the_limit)
{
    setenv("TOKEN", "Bearer t", 1);
    put_config("{'catalogs': [{'url': 'http://a', 'headers': {'A': '$TOKEN', 'B': 'x $TOKEN'}},"
               " {'url': '$UNSET', 'enabled': false}, {'url': 'http://c', 'header': {}}]}");
    load();
    assert_json(config.catalogs,
                "[{'url': 'http://a', 'headers': {'A': 'Bearer t', 'B': 'x $TOKEN'}},"
                " {'url': 'http://c', 'headers': {}}]");
    assert_contains(jsonx_text(config.warnings, "0"), "catalogs.0.headers.B is sent as written");
    assert_contains(jsonx_text(config.warnings, "1"), "catalogs.2.header is ignored");

    struct error error;
    while (json_array_size(config.catalogs) < CONFIG_MAX_CATALOGS)
        json_array_append(config.catalogs, json_array_get(config.catalogs, 1));
    json_t *full = config_catalogs_read(config.catalogs, config.warnings, &error);
    assert_int_equal(json_array_size(full), CONFIG_MAX_CATALOGS);
    json_array_append_new(full, json_object());
    assert_null(config_catalogs_read(full, config.warnings, &error));
    assert_contains(error.message, "at most");
    json_decref(full);
}

FOLDER_TEST(delegate_keys_reach_the_planner)
{
    put_config("{'delegate': {'max_depth': 3, 'max_turns': 7, 'models': {'fast': 'a/b'},"
               " 'tool_map': {'Bash': '*', 'Read': ['a']}}}");
    load();
    assert_int_equal(config.planner.delegate.max_depth, 3);
    assert_int_equal(config.planner.delegate.max_turns, 7);
    assert_json(config.planner.delegate.models, "{'fast': 'a/b'}");
    assert_json(config.planner.delegate.tool_map, "{'Bash': '*', 'Read': ['a']}");
}

FOLDER_TEST(a_syntax_error_does_not_quote_the_file)
{
    struct error error;
    put("gateway.config.json", "{\"gateway\": {\"auth\": {\"tokens\": [\"a\" \"sesame\"]}}}");
    assert_false(config_init(&config, &error));
    assert_string_equal(error.message, "gateway.config.json:1:45: ']' expected");
}

FOLDER_TEST(a_variable_that_is_not_utf8_is_named_wherever_it_is_used)
{
    setenv("LATIN", "caf\xE9", 1);
    load();
    put_config("{'provider': {'openrouter': {'apiKey': '$LATIN'}}}");
    assert_refused("gateway.config.json: the value of LATIN is not UTF-8");
    put_config("{'gateway': {'agents': {'allowedEnvVars': ['LATIN']}}}");
    assert_refused("the value of LATIN is not UTF-8");
    put_config("{}");
    setenv("GATEWAY_API_KEY", "caf\xE9", 1);
    assert_refused("the value of GATEWAY_API_KEY is not UTF-8");
}

FOLDER_TEST(a_reference_does_not_end_at_a_nul)
{
    setenv("A", "a", 1);
    put_config("{'agent': {'planner': {'prompt': '$A\\u0000b'}}}");
    assert_refused("agent.planner.prompt: expected a string; it holds a NUL");
}

FOLDER_TEST(a_token_that_nobody_could_send_is_refused)
{
    put_config("{'gateway': {'auth': {'tokens': ['fine', 'sesame\\n']}}}");
    assert_refused("gateway.auth.tokens.1 holds a control character");
    setenv("GATEWAY_API_KEY", "sesame\r", 1);
    assert_refused("GATEWAY_API_KEY holds a control character");
}

FOLDER_TEST(a_whole_number_may_be_written_in_any_way_but_as_a_string)
{
    put("gateway.config.json", "{\"gateway\": {\"server\": {\"port\": 80.0},"
                               " \"limits\": {\"maxBodyBytes\": 1e6}}}");
    load();
    assert_int_equal(config.port, 80);
    assert_int_equal(config.max_body_bytes, 1000000);
    put_config("{'gateway': {'limits': {'drainMs': 0.5}}}");
    assert_refused("drainMs: expected a whole number");
    setenv("PORT", "80", 1);
    put_config("{'gateway': {'server': {'port': '$PORT'}}}");
    assert_refused("port: expected a port from 0 to 65535, not a string");
}

FOLDER_TEST(a_url_that_could_never_be_dialled_is_refused)
{
    const char *urls[] = {"http://", "http://a b/", "http://a:99999", "http://a/v1\\r"};
    for (size_t i = 0; i < COUNT_OF(urls); i++) {
        char *text = buf_format("{'provider': {'openrouter': {'baseURL': '%s'}}}", urls[i]);
        put_config(text);
        free(text);
        assert_refused("baseURL: expected an http or https URL");
    }
}

FOLDER_TEST(a_key_that_is_written_with_its_dots_is_warned_of)
{
    put_config(
        "{'gateway.agents.allowedHosts': ['a'], 'gateway': {'auth.mode': 'none'}, 'a.b': 1}");
    load();
    assert_json(config.warnings,
                "['gateway.agents.allowedHosts is ignored; write a nested object for each dot',"
                " 'gateway.auth.mode is ignored; write a nested object for each dot']");
}

FOLDER_TEST(an_unset_variable_inside_a_list_or_a_map_is_warned_of)
{
    put_config("{'instructions': ['a', '$UNSET'], 'delegate': {'models': {'fast': '$UNSET'}}}");
    load();
    assert_json(config.warnings, "['instructions.1 names a variable that is not set',"
                                 " 'delegate.models.fast names a variable that is not set']");
}

FOLDER_TEST(a_permission_pattern_may_hold_any_character)
{
    put_config(
        "{'permission': {'recipe': {'a\\u007f\\u0085\\u2028\\uffff\\ud83d\\ude00': 'deny'}}}");
    load();
    assert_false(permissions_allow(&config.permissions, "recipe", "a\x7F\xC2\x85\u2028\uFFFF😀"));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
