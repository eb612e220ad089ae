#include "src/sources/playbook.h"

#include <string.h>
#include <sys/stat.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

static char *repaired(struct span text)
{
    struct buf out = {0};
    utf8_add_repaired(&out, text);
    return buf_take(&out);
}

static void read_tags(struct source *playbook, const struct yamlx *tags)
{
    for (size_t i = 0; tags && tags->kind == YAMLX_LIST && i < tags->count; i++) {
        char *tag = frontmatter_line(tags->items[i]);
        if (!tag)
            continue;
        playbook->tags = mem_grow(playbook->tags, playbook->tag_count, sizeof *playbook->tags);
        playbook->tags[playbook->tag_count++] = tag;
    }
}

static bool check(const struct source *playbook, const struct frontmatter *file,
                  struct error *error)
{
    if (!file->fields)
        return error_set(error, "a recipe must open with frontmatter that gives its description, "
                                "between two --- lines");
    if (!playbook->description)
        return error_set(error, "the recipe \"%s\" has no description", playbook->name);
    if (span_starts_with(span_of(playbook->name), "call_"))
        return error_set(error,
                         "the recipe name \"%s\" starts with call_, which is kept for agents",
                         playbook->name);
    return true;
}

struct source *playbook_new(const struct frontmatter *file, struct span stem, struct error *error)
{
    struct source *playbook = mem_alloc(sizeof *playbook);
    playbook->kind = SOURCE_PLAYBOOK;
    playbook->name = frontmatter_line(yamlx_get(file->fields, "name"));
    if (!playbook->name)
        playbook->name = repaired(stem);
    playbook->description = frontmatter_line(yamlx_get(file->fields, "description"));
    playbook->body = mem_strdup(file->body);
    read_tags(playbook, yamlx_get(file->fields, "tags"));
    if (check(playbook, file, error))
        return playbook;
    source_free(playbook);
    return NULL;
}

/* Adds what is in `folder`, which the bundle knows as `inner`. What cannot be read is left out. */
static void list_folder(struct source *playbook, const char *folder, const char *inner, int depth)
{
    struct file_list list;
    struct error ignored;
    if (depth > PLAYBOOK_MAX_BUNDLE_DEPTH || !file_list(folder, &list, &ignored))
        return;
    for (size_t i = 0; i < list.count; i++) {
        char *path = file_join(folder, list.names[i]);
        char *name = file_join(inner, list.names[i]);
        struct stat status;
        bool shown = list.names[i][0] != '.' && strcmp(name, PLAYBOOK_BUNDLE_FILE) != 0 &&
                     lstat(path, &status) == 0;
        if (shown && S_ISDIR(status.st_mode)) {
            list_folder(playbook, path, name, depth + 1);
        } else if (shown && S_ISREG(status.st_mode)) {
            playbook->files =
                mem_grow(playbook->files, playbook->file_count, sizeof *playbook->files);
            playbook->files[playbook->file_count++] = repaired(span_of(name));
        }
        free(name);
        free(path);
    }
    file_list_release(&list);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

void playbook_list_bundle(struct source *playbook, const char *folder)
{
    list_folder(playbook, folder, ".", 0);
    if (playbook->file_count)
        qsort(playbook->files, playbook->file_count, sizeof *playbook->files, compare_paths);
}
