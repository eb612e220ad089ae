#include "src/sources/scan.h"

#include <stdint.h>
#include <string.h>
#include <sys/stat.h>

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/sources/playbook.h"

struct scanner {
    struct scan *scan;
    const char *root;
    json_t *visited; /* the set of "device:inode" */
    json_t *paths;   /* a source's name to its path */
    struct error *error;
};

/* An entry of a folder, or the file that stands for it. */
struct place {
    const char *path;  /* to open */
    const char *shown; /* from the root */
    const char *name;
};

typedef bool visitor(struct scanner *scanner, const struct place *place);

static bool is_first_visit(struct scanner *scanner, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return true; /* reading it will say what is wrong */
    char *identity = buf_format("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
    bool first = !json_object_get(scanner->visited, identity);
    json_object_set_new(scanner->visited, identity, json_true());
    free(identity);
    return first;
}

/* Visits each entry of a folder, which is given from the root and need not exist. */
static bool visit_folder(struct scanner *scanner, const char *folder, visitor *visit)
{
    char *real_folder = file_join(scanner->root, folder);
    struct file_list list = {0};
    bool ok = !file_is_folder(real_folder) || !is_first_visit(scanner, real_folder) ||
              file_list(real_folder, &list, scanner->error);
    for (size_t i = 0; ok && i < list.count; i++) {
        char *path = file_join(real_folder, list.names[i]);
        char *shown = file_join(folder, list.names[i]);
        ok = list.names[i][0] == '.' || visit(scanner, &(struct place){path, shown, list.names[i]});
        free(shown);
        free(path);
    }
    file_list_release(&list);
    free(real_folder);
    return ok;
}

/* X for a file called X.md; else an empty span. */
static struct span markdown_stem(const char *name)
{
    struct span whole = span_of(name);
    size_t dot = whole.size < 3 ? 0 : whole.size - 3;
    return span_slice(whole, 0, span_is_ignoring_case(span_from(whole, dot), ".md") ? dot : 0);
}

static void warn(struct scanner *scanner, const char *path, const char *code, const char *message)
{
    json_array_append_new(scanner->scan->diagnostics,
                          json_pack("{so ss ss ss}", "path", jsonx_string(span_of(path)), "code",
                                    code, "level", "warning", "message", message));
}

static void warn_of_repairs(struct scanner *scanner, const char *path,
                            const struct frontmatter *file)
{
    if (file->recovered)
        warn(scanner, path, "yaml_recovered",
             "the frontmatter is not valid YAML and was read field by field; quote text that "
             "holds \": \"");
    if (file->hash_kept)
        warn(scanner, path, "hash_kept", "the description holds a #, which was kept; quote it");
}

/* Takes `source`, also if its name is in use. */
static bool add_source(struct scanner *scanner, struct source *source, const char *shown)
{
    struct buf path = {0};
    utf8_add_repaired(&path, span_of(shown));
    source->path = buf_take(&path);
    struct scan *scan = scanner->scan;
    scan->sources = mem_grow(scan->sources, scan->count, sizeof(struct source *));
    scan->sources[scan->count++] = source;

    const char *earlier = json_string_value(json_object_get(scanner->paths, source->name));
    if (earlier)
        return error_set(scanner->error, "duplicate recipe name \"%s\", which %s has too",
                         source->name, earlier);
    json_object_set_new(scanner->paths, source->name, json_string(source->path));
    return true;
}

/* `bundle` is the folder of a bundled recipe, and NULL for a flat one. */
static bool read_playbook(struct scanner *scanner, const struct place *place, struct span stem,
                          const char *bundle)
{
    if (!is_first_visit(scanner, place->path))
        return true;
    struct frontmatter file;
    bool ok = frontmatter_read(&file, place->path, scanner->error);
    if (ok) {
        struct source *playbook = playbook_new(&file, stem, scanner->error);
        if (playbook && bundle)
            playbook_list_bundle(playbook, bundle);
        ok = (playbook && add_source(scanner, playbook, place->shown)) ||
             error_in_file(scanner->error, place->path);
        warn_of_repairs(scanner, place->shown, &file);
    }
    frontmatter_release(&file);
    return ok;
}

static bool visit_recipe(struct scanner *scanner, const struct place *place)
{
    if (!file_is_folder(place->path)) {
        struct span stem = markdown_stem(place->name);
        return !stem.size || read_playbook(scanner, place, stem, NULL);
    }
    char *path = file_join(place->path, PLAYBOOK_BUNDLE_FILE);
    char *shown = file_join(place->shown, PLAYBOOK_BUNDLE_FILE);
    struct place inner = {path, shown, PLAYBOOK_BUNDLE_FILE};
    bool ok =
        !file_exists(path) || read_playbook(scanner, &inner, span_of(place->name), place->path);
    free(shown);
    free(path);
    return ok;
}

static bool take_planner(struct scanner *scanner, const struct place *place,
                         const struct frontmatter *file)
{
    struct planner_file *planner = &scanner->scan->planner;
    if (planner->prompt) {
        warn(scanner, place->shown, "shadowed", "an earlier file is the planner; this is unused");
        return true;
    }
    warn_of_repairs(scanner, place->shown, file);
    return planner_file_init(planner, file->fields, file->body, scanner->error) ||
           error_in_file(scanner->error, place->path);
}

/* Any agent file may be the planner by its `name`, so one that cannot be read is an error. */
static bool visit_agent(struct scanner *scanner, const struct place *place)
{
    if (file_is_folder(place->path))
        return visit_folder(scanner, place->shown, visit_agent);
    struct span stem = markdown_stem(place->name);
    if (!stem.size || !is_first_visit(scanner, place->path))
        return true;
    struct frontmatter file;
    bool ok = frontmatter_read(&file, place->path, scanner->error);
    struct span name = yamlx_span(yamlx_get(file.fields, "name"));
    if (ok && span_is(name.size ? name : stem, "planner"))
        ok = take_planner(scanner, place, &file);
    frontmatter_release(&file);
    return ok;
}

bool scan_init(struct scan *scan, const char *folder, struct error *error)
{
    static const struct {
        const char *folder;
        visitor *visit;
    } order[] = {
        {"agents", visit_agent},
        {"gateway/agents", visit_agent},
        {"recipes", visit_recipe},
        {"gateway/recipes", visit_recipe},
    };
    *scan = (struct scan){.diagnostics = json_array()};
    struct scanner scanner = {scan, folder, json_object(), json_object(), error};
    bool ok = true;
    for (size_t i = 0; ok && i < COUNT_OF(order); i++)
        ok = visit_folder(&scanner, order[i].folder, order[i].visit);
    if (!scan->planner.prompt)
        planner_file_init_default(&scan->planner);
    json_decref(scanner.visited);
    json_decref(scanner.paths);
    return ok;
}

void scan_release(struct scan *scan)
{
    planner_file_release(&scan->planner);
    for (size_t i = 0; i < scan->count; i++)
        source_free(scan->sources[i]);
    free(scan->sources);
    json_decref(scan->diagnostics);
    *scan = (struct scan){0};
}
