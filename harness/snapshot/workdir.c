#include "harness/snapshot/workdir.h"

#include <string.h>

#include "src/base/file.h"
#include "src/base/jsonc.h"
#include "src/base/text_file.h"

#define PLANNER_FILE "agents/planner.md"

static const char *const source_folders[] = {
    "recipes",        "agents",         "gateway/recipes", "gateway/agents", ".goose/recipes",
    ".goose/skills",  ".goose/agents",  ".agents/recipes", ".agents/skills", ".agents/agents",
    ".claude/skills", ".claude/agents", ".codemie/skills",
};

/* Each is a path to an object, and a key in it. */
static const char *const withheld_settings[][2] = {
    {"provider.openrouter", "apiKey"},
    {"provider.openrouter", "baseURL"},
    {"gateway", "auth"},
    {"gateway", "server"},
    {"gateway", "tls"},
    {"gateway.agents", "allowedHosts"},
};

struct reader {
    const char *folder;
    json_t *files;
    size_t entries, bytes;
};

static bool read_entry(struct reader *reader, const char *name, int depth, struct error *error);

static bool read_folder(struct reader *reader, const char *name, const char *path, int depth,
                        struct error *error)
{
    if (depth > WORKDIR_MAX_DEPTH)
        return error_set(error, "%s lies more than %d folders deep", path, WORKDIR_MAX_DEPTH);
    struct file_list list;
    bool ok = file_list(path, &list, error);
    for (size_t i = 0; ok && i < list.count; i++) {
        if (list.names[i][0] == '.' || strcmp(list.names[i], "node_modules") == 0)
            continue;
        char *below = file_join(name, list.names[i]);
        ok = read_entry(reader, below, depth + 1, error);
        free(below);
    }
    file_list_release(&list);
    return ok;
}

static bool read_file(struct reader *reader, const char *name, const char *path,
                      struct error *error)
{
    struct buf bytes = {0};
    bool ok = file_read(path, WORKDIR_MAX_BYTES, &bytes, error);
    reader->bytes += bytes.size;
    if (ok && reader->bytes > WORKDIR_MAX_BYTES)
        ok = error_set(error, "with %s, the sources are over %d bytes", path, WORKDIR_MAX_BYTES);
    if (ok)
        json_object_set_new_nocheck(reader->files, name,
                                    json_stringn_nocheck(buf_text(&bytes), bytes.size));
    buf_release(&bytes);
    return ok;
}

static bool read_entry(struct reader *reader, const char *name, int depth, struct error *error)
{
    char *path = file_join(reader->folder, name);
    bool ok = true;
    if (++reader->entries > WORKDIR_MAX_FILES)
        ok = error_set(error, "with %s, the sources are over %d files", path, WORKDIR_MAX_FILES);
    else if (file_is_folder(path))
        ok = read_folder(reader, name, path, depth, error);
    else if (file_exists(path))
        ok = read_file(reader, name, path, error);
    free(path);
    return ok;
}

/* A folder outside the working one is not copied: the gateway reads it where it is. */
static bool read_sources(struct reader *reader, json_t *config, struct error *error)
{
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(source_folders); i++)
        ok = read_entry(reader, source_folders[i], 0, error);
    json_t *more = jsonx_get(config, "sources.global_dirs");
    for (size_t i = 0; ok && i < json_array_size(more); i++) {
        const char *name = json_string_value(json_array_get(more, i));
        if (name && workdir_path_stays_inside(name)) {
            ok = read_entry(reader, name, 0, error);
        } else if (name) {
            char *path = file_join(reader->folder, name);
            json_array_set_new(more, i, jsonx_string(span_of(path)));
            free(path);
        }
    }
    return ok;
}

static json_t *parse_config(const char *path, struct error *error)
{
    struct buf text = {0};
    if (!text_file_read(path, WORKDIR_MAX_BYTES, &text, error))
        return NULL;
    jsonc_blank_extras(&text);
    json_t *config = jsonx_parse(buf_span(&text), error);
    buf_release(&text);
    if (json_is_object(config))
        return config;
    if (config)
        error_set(error, "the settings must be a JSON object");
    error_in_file(error, path);
    json_decref(config);
    return NULL;
}

/* Where a map belongs, anything else would replace the address of the LLM that stands in. */
static void keep_only_a_map(json_t *parent, const char *key)
{
    if (!json_is_object(json_object_get(parent, key)))
        json_object_del(parent, key);
}

static json_t *read_config(const char *folder, struct error *error)
{
    char *path = file_join(folder, "gateway.config.json");
    if (!file_exists(path)) {
        free(path);
        path = file_join(folder, "gateway.config.jsonc");
    }
    json_t *config = file_exists(path) ? parse_config(path, error) : json_object();
    free(path);
    keep_only_a_map(config, "provider");
    keep_only_a_map(json_object_get(config, "provider"), "openrouter");
    json_object_del(config, "catalogs");
    for (size_t i = 0; i < COUNT_OF(withheld_settings); i++)
        json_object_del(jsonx_get(config, withheld_settings[i][0]), withheld_settings[i][1]);
    return config;
}

json_t *workdir_read(const char *folder, struct error *error)
{
    char *absolute = file_is_folder(folder) ? realpath(folder, NULL) : NULL;
    if (!absolute) {
        error_set(error, "the working folder %s is not there", folder);
        return NULL;
    }

    /* The null keeps the suite's default planner out, if the user has none. */
    struct reader reader = {.folder = absolute, .files = json_pack("{sn}", PLANNER_FILE)};
    json_t *config = read_config(folder, error), *setup = NULL;
    if (config && read_sources(&reader, config, error))
        setup = json_pack("{sO sO}", "files", reader.files, "config", config);
    json_decref(reader.files);
    json_decref(config);
    free(absolute);
    return setup;
}

const char *workdir_source(size_t index)
{
    static const char *const settings[] = {"gateway.config.json", "gateway.config.jsonc", NULL};
    return index < COUNT_OF(source_folders) ? source_folders[index]
                                            : settings[index - COUNT_OF(source_folders)];
}

bool workdir_has_sources(const json_t *setup)
{
    const json_t *files = json_object_get(setup, "files");
    return json_object_size(files) > 1 || json_is_string(json_object_get(files, PLANNER_FILE)) ||
           json_object_size(json_object_get(setup, "config")) > 0;
}

bool workdir_path_stays_inside(const char *path)
{
    struct span rest = span_of(path), part;
    while (span_split(&rest, '/', &part))
        if (span_is(part, ".."))
            return false;
    return path[0] != '/';
}
