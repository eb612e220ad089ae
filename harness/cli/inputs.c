#include "harness/cli/inputs.h"

#include <string.h>

#include "harness/scenario/suite.h"
#include "harness/snapshot/workdir.h"
#include "src/base/file.h"
#include "src/base/text_file.h"

void inputs_release(struct inputs *inputs)
{
    for (size_t i = 0; i < inputs->count; i++)
        free(inputs->paths[i]);
    free(inputs->paths);
    *inputs = (struct inputs){0};
}

static char *resolve(const char *path);

/* Where the last name of `path` stands, or would if its folders were made. It may be a link. */
static char *resolve_folder(const char *path)
{
    char *parent = file_parent(path);
    char *folder = strcmp(parent, path) != 0 ? resolve(parent) : mem_strdup(path);
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    char *joined = strcmp(name, "..") == 0 ? file_parent(folder) : file_join(folder, name);
    free(folder);
    free(parent);
    return joined;
}

/* As realpath, for a path that need not exist. */
static char *resolve(const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        return real;
    char *place = resolve_folder(path);
    real = realpath(place, NULL);
    if (!real)
        return place;
    free(place);
    return real;
}

void inputs_add(struct inputs *inputs, const char *path)
{
    if (!path || !*path)
        return;
    inputs->paths = mem_grow(inputs->paths, inputs->count, sizeof *inputs->paths);
    inputs->paths[inputs->count++] = resolve(path);
}

void inputs_add_options(struct inputs *inputs, const struct option_spec *options)
{
    for (; options->name; options++)
        if (options->text && span_is(span_of(options->value), "FILE"))
            inputs_add(inputs, *options->text);
}

/* Takes `real`. */
static bool has_real_path(const struct inputs *inputs, char *real)
{
    bool found = false;
    for (size_t i = 0; !found && i < inputs->count; i++) {
        struct span rest = span_of(real);
        found = span_skip(&rest, inputs->paths[i]) && (!rest.size || rest.data[0] == '/');
    }
    free(real);
    return found;
}

bool inputs_include(const struct inputs *inputs, const char *path)
{
    return has_real_path(inputs, resolve(path)) || has_real_path(inputs, resolve_folder(path));
}

/* Scenarios */

static void add_named(struct inputs *inputs, const char *folder, const struct yamlx *map,
                      const char *key)
{
    const char *name = yamlx_text(map, key);
    char *path = name && *name ? file_join(folder, name) : NULL;
    inputs_add(inputs, path);
    free(path);
}

/* A working folder is often the whole project, where reports belong too. */
static void add_workdir(struct inputs *inputs, const char *folder, const char *name)
{
    char *workdir = name ? file_join(folder, name) : NULL;
    for (size_t i = 0; workdir && workdir_source(i); i++) {
        char *path = file_join(workdir, workdir_source(i));
        inputs_add(inputs, path);
        free(path);
    }
    free(workdir);
}

static void add_steps(struct inputs *inputs, const char *folder, const struct yamlx *steps)
{
    for (size_t i = 0; steps && i < steps->count; i++) {
        add_named(inputs, folder, steps->items[i], "transcript");
        add_named(inputs, folder, steps->items[i], "recording");
        add_steps(inputs, folder, yamlx_get(steps->items[i], "meanwhile"));
    }
}

static void add_scenario(struct inputs *inputs, const char *path)
{
    inputs_add(inputs, path);
    struct error left_to_the_run;
    struct buf text = {0};
    bool was_read = text_file_read(path, SCENARIO_MAX_BYTES, &text, &left_to_the_run);
    struct yamlx *root = was_read ? yamlx_parse(buf_span(&text), &left_to_the_run) : NULL;
    char *folder = file_parent(path);
    add_workdir(inputs, folder, yamlx_text(root, "workdir"));
    add_steps(inputs, folder, yamlx_get(root, "steps"));
    for (const char *const *group = WORDS("agents", "services"); *group; group++) {
        const struct yamlx *mocks = yamlx_get(root, *group);
        for (size_t i = 0; mocks && i < mocks->count; i++)
            add_named(inputs, folder, mocks->items[i], "fixture");
    }
    free(folder);
    yamlx_free(root);
    buf_release(&text);
}

static bool visit_scenario(void *inputs, const char *path, const char *way, struct error *error)
{
    (void)way;
    (void)error;
    add_scenario(inputs, path);
    return true;
}

void inputs_add_scenarios(struct inputs *inputs, const char *path)
{
    struct error left_to_the_run;
    suite_walk(path, visit_scenario, inputs, &left_to_the_run);
}
