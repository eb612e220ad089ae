#include "harness/cli/watch.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/jsonx.h"
#include "src/net/folder_watch.h"

struct post {
    struct watch *watch;
    struct folder_watch *events;
    char *folder; /* a real path */
    char *only;   /* the one entry that counts; NULL for all */
    bool is_source;
};

struct watch {
    struct loop *loop;
    struct timer *quiet;
    struct post **posts;
    size_t count;
    json_t *ignored; /* its keys are real paths */
    char *changed;
    bool adds_sources, saw_source;
};

static void on_quiet(void *arg)
{
    struct watch *watch = arg;
    loop_stop(watch->loop);
}

struct watch *watch_new(void)
{
    struct watch *watch = mem_alloc(sizeof *watch);
    watch->loop = loop_new();
    watch->quiet = timer_new(watch->loop, on_quiet, watch);
    watch->ignored = mem_check(json_object());
    return watch;
}

void watch_free(struct watch *watch)
{
    if (!watch)
        return;
    for (size_t i = 0; i < watch->count; i++) {
        folder_watch_free(watch->posts[i]->events);
        free(watch->posts[i]->folder);
        free(watch->posts[i]->only);
        free(watch->posts[i]);
    }
    timer_free(watch->quiet);
    loop_free(watch->loop);
    json_decref(watch->ignored);
    free(watch->posts);
    free(watch->changed);
    free(watch);
}

void watch_ignore(struct watch *watch, const char *path)
{
    char *real = realpath(path, NULL);
    if (real)
        json_object_set_new_nocheck(watch->ignored, real, json_true());
    free(real);
}

static bool is_open_as(int fd, const struct stat *file)
{
    struct stat open;
    return fstat(fd, &open) == 0 && open.st_dev == file->st_dev && open.st_ino == file->st_ino;
}

static bool counts(const struct watch *watch, const char *path)
{
    const char *name = strrchr(path, '/') + 1;
    if (name[0] == '.' || span_ends_with(span_of(name), "~") ||
        json_object_get(watch->ignored, path))
        return false;
    struct stat file;
    return stat(path, &file) != 0 ||
           !(is_open_as(STDOUT_FILENO, &file) || is_open_as(STDERR_FILENO, &file));
}

static void on_change(void *arg, const char *name)
{
    const struct post *post = arg;
    struct watch *watch = post->watch;
    char *path = file_join(post->folder, name);
    if (post->only ? !*name || strcmp(name, post->only) == 0 : counts(watch, path)) {
        watch->saw_source |= post->is_source;
        if (!watch->changed)
            watch->changed = mem_strdup(path);
        timer_start(watch->quiet, WATCH_QUIET_MS);
    }
    free(path);
}

static bool add_post(struct watch *watch, const char *folder, const char *only, struct error *error)
{
    for (size_t i = 0; i < watch->count; i++) {
        const struct post *post = watch->posts[i];
        if (!post->only && post->is_source == watch->adds_sources &&
            !strcmp(post->folder, folder) && (!only || only[0] != '.'))
            return true;
    }
    if (watch->count == WATCH_MAX_FOLDERS)
        return error_set(error, "cannot watch %s: the limit is %d folders", folder,
                         WATCH_MAX_FOLDERS);
    struct post *post = mem_alloc(sizeof *post);
    *post = (struct post){watch, NULL, mem_strdup(folder), mem_strdup(only), watch->adds_sources};
    watch->posts = mem_grow(watch->posts, watch->count, sizeof *watch->posts);
    watch->posts[watch->count++] = post;
    post->events = folder_watch_new(watch->loop, folder, on_change, post, error);
    return post->events != NULL;
}

static bool add_tree(struct watch *watch, const char *folder, struct error *error)
{
    struct file_list list;
    if (!add_post(watch, folder, NULL, error) || !file_list(folder, &list, error))
        return false;
    bool ok = true;
    for (size_t i = 0; ok && i < list.count; i++) {
        char *path = file_join(folder, list.names[i]);
        struct stat entry;
        if (lstat(path, &entry) == 0 && S_ISDIR(entry.st_mode) && counts(watch, path))
            ok = add_tree(watch, path, error);
        free(path);
    }
    file_list_release(&list);
    return ok;
}

/* A file is watched through its folder, since editors and linkers put a new one in its place. */
bool watch_add(struct watch *watch, const char *path, struct error *error)
{
    char *real = realpath(path, NULL);
    if (!real)
        return error_set(error, "cannot watch %s: %s", path, strerror(errno));
    char *parent = file_parent(real);
    bool ok = file_is_folder(real) ? add_tree(watch, real, error)
                                   : add_post(watch, parent, strrchr(real, '/') + 1, error);
    free(parent);
    free(real);
    return ok;
}

void watch_count_as_sources(struct watch *watch, bool are_sources)
{
    watch->adds_sources = are_sources;
}

bool watch_saw_source(const struct watch *watch)
{
    return watch->saw_source;
}

const char *watch_wait(struct watch *watch)
{
    loop_run(watch->loop);
    return watch->changed;
}
