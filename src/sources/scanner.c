#include "src/sources/scanner.h"

#include <string.h>
#include <sys/stat.h>

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/sources/inventory.h"

struct place place_within(const struct place *folder, const char *name)
{
    return (struct place){file_join(folder->path, name), file_join(folder->shown, name)};
}

void place_release(struct place *place)
{
    free(place->path);
    free(place->shown);
    *place = (struct place){0};
}

struct span place_stem(const char *name, const char *extension)
{
    struct span whole = span_of(name);
    size_t dot = whole.size < strlen(extension) ? 0 : whole.size - strlen(extension);
    return span_slice(whole, 0, span_is_ignoring_case(span_from(whole, dot), extension) ? dot : 0);
}

bool place_exists(const struct place *place)
{
    struct stat status;
    return lstat(place->path, &status) == 0;
}

bool place_is_goose_name(const char *name)
{
    return place_stem(name, ".yaml").size || place_stem(name, ".yml").size ||
           place_stem(name, ".json").size;
}

bool place_is_foreign(const char *name)
{
    return !strcmp(name, ".git") || !strcmp(name, "node_modules");
}

/* A new string; NULL if the place cannot be looked at, and reading it will say why. */
static char *identity_of(const struct place *place)
{
    struct stat status;
    if (stat(place->path, &status) != 0 && lstat(place->path, &status) != 0)
        return NULL;
    return buf_format("%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
}

bool place_is_in(const json_t *set, const struct place *place)
{
    char *identity = identity_of(place);
    bool found = identity && json_object_get(set, identity);
    free(identity);
    return found;
}

bool place_join(json_t *set, const struct place *place)
{
    char *identity = identity_of(place);
    bool is_new = !identity || !json_object_get(set, identity);
    if (identity)
        json_object_set_new(set, identity, json_true());
    free(identity);
    return is_new;
}

bool scanner_list(struct scanner *scanner, const struct place *folder, scanner_visitor *visit,
                  const void *context)
{
    struct file_list list;
    bool ok = file_list(folder->path, &list, scanner->error);
    for (size_t i = 0; ok && i < list.count; i++) {
        struct place entry = place_within(folder, list.names[i]);
        ok = list.names[i][0] == '.' || visit(scanner, &entry, list.names[i], context);
        place_release(&entry);
    }
    file_list_release(&list);
    return ok;
}

bool scanner_is_first_visit(struct scanner *scanner, const struct place *place)
{
    return place_join(scanner->visited, place);
}

struct diagnostics scanner_report(const struct scanner *scanner, const struct place *place)
{
    return (struct diagnostics){scanner->scan->diagnostics, place->shown};
}

void scanner_warn_of_repairs(const struct diagnostics *report, const struct frontmatter *file)
{
    if (file->recovered)
        diagnostic_warning(report, "yaml_recovered",
                           "the frontmatter is not valid YAML and was read field by field; quote "
                           "text that holds \": \"");
    if (file->hash_kept)
        diagnostic_warning(report, "hash_kept",
                           "the description holds a #, which was kept; quote it");
}

const char *scanner_holder(const struct scanner *scanner, const char *name)
{
    const json_t *index = json_object_get(scanner->scan->names, name);
    return index ? scanner->scan->sources[json_integer_value(index)]->path : NULL;
}

bool scanner_has_room(const struct scanner *scanner)
{
    size_t max =
        scanner->options->max_sources ? scanner->options->max_sources : LIBRARY_MAX_SOURCES;
    return scanner->scan->count < max ||
           error_set(scanner->error, "the gateway holds at most %zu sources", max);
}

void scanner_fill_bundle(const struct scanner *scanner, struct source *source,
                         const struct place *place)
{
    struct diagnostics report = scanner_report(scanner, place);
    if (!inventory_fill(source, place->path, scanner->options->extra_extensions))
        diagnostic_warning(&report, "bundle_cut",
                           "its folder has more than %d files, and the rest are left out",
                           INVENTORY_MAX_FILES);
}

void scanner_add(struct scanner *scanner, struct source *source, const struct place *place)
{
    struct buf path = {0};
    utf8_add_repaired(&path, span_of(place->shown));
    free(source->path);
    source->path = buf_take(&path);
    struct scan *scan = scanner->scan;
    json_object_set_new(scan->names, source->name, json_integer((json_int_t)scan->count));
    scan->sources = mem_grow(scan->sources, scan->count, sizeof(struct source *));
    scan->sources[scan->count++] = source;
}
