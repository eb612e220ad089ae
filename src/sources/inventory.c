#include "src/sources/inventory.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

struct walk {
    int max_depth;
    bool text_only;
    const json_t *extra_extensions;
    char **files;
    size_t count;
    bool cut; /* there are more files than the list may hold */
};

static bool is_one_of(struct span word, const char *words)
{
    for (struct span rest = span_of(words), next; span_split(&rest, ' ', &next);) {
        if (span_equal(word, next))
            return true;
    }
    return false;
}

static bool has_extension(struct span name, struct span extension)
{
    span_skip(&extension, ".");
    if (name.size <= extension.size)
        return false;
    size_t dot = name.size - extension.size - 1;
    return name.data[dot] == '.' && span_equal(span_from(name, dot + 1), extension);
}

static bool is_text_file(const struct walk *walk, const char *name)
{
    if (is_one_of(span_of(name), INVENTORY_SKILL_FILE " " INVENTORY_PLAYBOOK_FILE))
        return false;
    for (size_t i = 0; i < json_array_size(walk->extra_extensions); i++) {
        if (has_extension(span_of(name), jsonx_span(json_array_get(walk->extra_extensions, i))))
            return true;
    }
    const char *dot = strrchr(name, '.');
    return dot && is_one_of(span_of(dot + 1), "md sh js ts py json yaml yml toml txt");
}

static void add_file(struct walk *walk, const char *listed)
{
    walk->cut = walk->count == INVENTORY_MAX_FILES;
    if (walk->cut)
        return;
    walk->files = mem_grow(walk->files, walk->count, sizeof *walk->files);
    walk->files[walk->count++] = mem_strdup(listed);
}

/* Adds what is in `folder`, which the bundle knows as `inner`. */
static void list_folder(struct walk *walk, const char *folder, const char *inner, int depth)
{
    struct file_list list;
    struct error ignored;
    if (depth > walk->max_depth || !file_list(folder, &list, &ignored))
        return;
    for (size_t i = 0; i < list.count && !walk->cut; i++) {
        const char *name = list.names[i];
        char *path = file_join(folder, name);
        char *listed = file_join(inner, name);
        struct stat status;
        /* A name that is not UTF-8 could be neither shown nor asked for. */
        bool usable = name[0] != '.' && utf8_is_valid(span_of(name)) && lstat(path, &status) == 0;
        if (usable && S_ISDIR(status.st_mode)) {
            if (!walk->text_only || !is_one_of(span_of(name), "node_modules dist build"))
                list_folder(walk, path, listed, depth + 1);
        } else if (usable && S_ISREG(status.st_mode) && access(path, R_OK) == 0 &&
                   (walk->text_only ? is_text_file(walk, name)
                                    : strcmp(listed, INVENTORY_PLAYBOOK_FILE) != 0)) {
            add_file(walk, listed);
        }
        free(listed);
        free(path);
    }
    file_list_release(&list);
}

static int compare_paths(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static char **list_bundle(struct walk *walk, const char *bundle, size_t *count)
{
    list_folder(walk, bundle, ".", 0);
    if (walk->count)
        qsort(walk->files, walk->count, sizeof *walk->files, compare_paths);
    *count = walk->count;
    return walk->files;
}

/*
 * The folder that really holds the file. A link to a file of another name, such as a README.md, is
 * not followed: that file's neighbours were never meant to be a bundle. NULL if it has just gone.
 */
static char *find_bundle(const char *path)
{
    char *real = realpath(path, NULL);
    bool followed = real && span_ends_with(span_of(real), strrchr(path, '/'));
    char *folder = file_parent(followed ? real : path);
    char *bundle = realpath(folder, NULL);
    free(folder);
    free(real);
    return bundle;
}

bool inventory_fill(struct source *source, const char *path, const json_t *extra_extensions)
{
    source->bundle = find_bundle(path);
    if (!source->bundle)
        return true;
    struct walk text = {
        .max_depth = INVENTORY_MAX_DEPTH, .text_only = true, .extra_extensions = extra_extensions};
    struct walk any = {.max_depth = INVENTORY_MAX_RECIPE_DEPTH};
    source->files = list_bundle(&text, source->bundle, &source->file_count);
    if (source->kind == SOURCE_PLAYBOOK)
        source->recipe_files = list_bundle(&any, source->bundle, &source->recipe_file_count);
    return !text.cut && !any.cut;
}
