#include "harness/target/setup.h"

#include <string.h>

#include "harness/scenario/expand.h"
#include "src/base/file.h"

#define CONFIG_FILE "config.json"
#define PLANNER_FILE "agents/planner.md"

/* No table knows this model, so every gateway assumes the same context window. */
static const char default_planner[] = "---\n"
                                      "name: planner\n"
                                      "description: Plans the calls that answer a question\n"
                                      "mode: primary\n"
                                      "model: openrouter/assay/mock\n"
                                      "steps: 10\n"
                                      "---\n"
                                      "Answer the question, using the tools where they help.\n";

json_t *setup_from_scenario(const struct yamlx *root, const json_t *captures, struct error *error)
{
    static const char *const keys[] = {"files", "config", "env"};
    json_t *setup = json_object();
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const struct yamlx *written = yamlx_get(root, keys[i]);
        if (!written || written->count == 0)
            continue;
        struct yamlx *node =
            captures ? expand_captures(written, captures, error) : yamlx_copy(written);
        if (!node) {
            json_decref(setup);
            return NULL;
        }
        json_object_set_new(setup, keys[i], yamlx_to_json(node));
        yamlx_free(node);
    }
    return setup;
}

bool setup_path_stays_inside(const char *path)
{
    struct span rest = span_of(path), part;
    while (span_split(&rest, '/', &part))
        if (span_is(part, ".."))
            return false;
    return path[0] != '/';
}

static bool change_file(const char *folder, const char *name, const json_t *value,
                        struct error *error)
{
    if (!setup_path_stays_inside(name))
        return error_set(error, "the file %s would lie outside the gateway's folder", name);
    struct buf text = {0};
    jsonx_add_as_text(&text, value);
    char *path = file_join(folder, name);
    bool ok;
    if (!json_is_null(value))
        ok = file_write(path, buf_span(&text), error);
    else if (file_exists(path))
        ok = file_remove_tree(path, error);
    else
        ok = error_set(error, "there is no file %s to remove", name);
    free(path);
    buf_release(&text);
    return ok;
}

bool setup_change_files(const char *folder, const json_t *files, struct error *error)
{
    const char *name;
    json_t *text;
    json_object_foreach ((json_t *)files, name, text) {
        if (!change_file(folder, name, text, error))
            return false;
    }
    return true;
}

static bool write_files(const json_t *setup, const char *folder, struct error *error)
{
    json_t *files = json_pack("{ss}", PLANNER_FILE, default_planner);
    jsonx_merge(files, json_object_get(setup, "files"));
    bool ok = file_make_folders(folder, error) && setup_change_files(folder, files, error);
    json_decref(files);
    return ok;
}

bool setup_write(const json_t *setup, const struct setup_site *site, struct error *error)
{
    json_t *config = json_pack("{s{s{ss}}}", "provider", "openrouter", "baseURL", site->llm_url);
    jsonx_merge(config, json_object_get(setup, "config"));
    char *work = file_join(site->folder, SETUP_WORK_FOLDER);
    bool ok =
        change_file(site->folder, CONFIG_FILE, config, error) && write_files(setup, work, error);
    free(work);
    json_decref(config);
    return ok;
}

/* Whether a variable of the user's could change a verdict, or send traffic off this machine. */
static bool is_withheld(struct span name)
{
    static const char *const prefixes[] = {"GATEWAY_",    "ASSAY_GATEWAY_", "BINDU_",
                                           "OPENROUTER_", "OPENAI_",        "ANTHROPIC_"};
    static const char *const suffixes[] = {"_API_KEY", "_PROXY", "_proxy"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (span_starts_with(name, prefixes[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (span_ends_with(name, suffixes[i]))
            return true;
    return span_is(name, "NODE_ENV");
}

static json_t *site_variables(const struct setup_site *site)
{
    json_t *variables =
        json_pack("{ss si ss ss}", "GATEWAY_HOSTNAME", "127.0.0.1", "GATEWAY_PORT", site->port,
                  "GATEWAY_API_KEY", site->api_key, "OPENROUTER_API_KEY", site->llm_key);
    json_object_set_new(variables, "GATEWAY_CONFIG", jsonx_format("%s/" CONFIG_FILE, site->folder));
    json_object_set_new(variables, "PWD", jsonx_format("%s/" SETUP_WORK_FOLDER, site->folder));
    json_object_set_new(variables, "XDG_CONFIG_HOME", jsonx_format("%s", site->folder));
    return variables;
}

char **setup_environment(const json_t *setup, const struct setup_site *site, char *const *inherited)
{
    json_t *variables = site_variables(site);
    json_object_update(variables, json_object_get(setup, "env"));

    size_t count = 0;
    while (inherited[count])
        count++;
    char **environment = mem_alloc((count + json_object_size(variables) + 1) * sizeof(char *));
    char **next = environment;
    for (size_t i = 0; i < count; i++) {
        struct span name = {inherited[i], strcspn(inherited[i], "=")};
        if (!is_withheld(name) && !json_object_getn(variables, name.data, name.size))
            *next++ = mem_strdup(inherited[i]);
    }

    const char *name;
    json_t *value;
    json_object_foreach (variables, name, value) {
        if (json_is_null(value))
            continue;
        struct buf line = {0};
        buf_printf(&line, "%s=", name);
        jsonx_add_as_text(&line, value);
        *next++ = buf_take(&line);
    }
    json_decref(variables);
    return environment;
}

void setup_free_environment(char **environment)
{
    for (char **line = environment; *line; line++)
        free(*line);
    free(environment);
}
