#include "harness/target/setup.h"

#include <string.h>

#include "harness/scenario/expand.h"
#include "harness/snapshot/workdir.h"
#include "src/base/file.h"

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

static bool change_file(const char *folder, const char *name, const json_t *value,
                        struct error *error)
{
    if (!workdir_path_stays_inside(name))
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
