#include "src/base/file.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool fail(struct error *error, const char *path)
{
    return error_set(error, "%s: %s", path, strerror(errno));
}

static bool too_large(struct error *error, const char *path, size_t max_bytes)
{
    return error_set(error, "%s: larger than the limit of %zu bytes", path, max_bytes);
}

static bool read_all(int fd, const char *path, size_t max_bytes, struct buf *out,
                     struct error *error)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return fail(error, path);
    if (!S_ISREG(status.st_mode))
        return error_set(error, "%s: not a regular file", path);
    if ((uintmax_t)status.st_size > max_bytes)
        return too_large(error, path, max_bytes);
    /* It may grow, and those of /proc state no size. */
    for (size_t total = 0;;) {
        char block[16 * 1024];
        ssize_t size = read(fd, block, sizeof block);
        if (size < 0)
            return fail(error, path);
        total += (size_t)size;
        if (total > max_bytes)
            return too_large(error, path, max_bytes);
        buf_add(out, (struct span){block, (size_t)size});
        if (!size)
            return true;
    }
}

bool file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error)
{
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return fail(error, path);
    bool ok = read_all(fd, path, max_bytes, out, error);
    close(fd);
    return ok;
}

static bool put(FILE *file, struct span bytes)
{
    return !bytes.size || fwrite(bytes.data, bytes.size, 1, file) == 1;
}

/* On failure errno says why. */
static bool write_in_place(const char *path, struct span bytes)
{
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    bool written = put(file, bytes);
    return fclose(file) == 0 && written;
}

/* Our standard output or error, if `path` is another name for it; or NULL. */
static FILE *standard_stream_at(const char *path)
{
    FILE *const streams[] = {stdout, stderr};
    struct stat named, held;
    if (stat(path, &named) != 0)
        return NULL;
    for (int i = 0; i < 2; i++) {
        if (fstat(fileno(streams[i]), &held) == 0 && held.st_dev == named.st_dev &&
            held.st_ino == named.st_ino)
            return streams[i];
    }
    return NULL;
}

/* Opened anew, a redirected stream would be emptied, and then written at two offsets. */
static bool write_through(const char *path, struct span bytes)
{
    FILE *stream = standard_stream_at(path);
    return stream ? put(stream, bytes) && fflush(stream) == 0 : write_in_place(path, bytes);
}

bool file_write(const char *path, struct span bytes, struct error *error)
{
    struct stat status;
    if (lstat(path, &status) == 0 && !S_ISREG(status.st_mode))
        return write_through(path, bytes) || fail(error, path);

    char *folder = file_parent(path);
    char *partial = buf_format("%s/.partial-%ld", folder, (long)getpid());
    bool ok = file_make_folders(folder, error);
    if (ok && (!write_in_place(partial, bytes) || rename(partial, path) != 0)) {
        ok = fail(error, path);
        unlink(partial);
    }
    free(partial);
    free(folder);
    return ok;
}

void file_fill_standard_streams(void)
{
    int fd;
    do
        fd = open("/dev/null", O_RDWR); /* which takes the lowest number that is free */
    while (fd >= 0 && fd <= STDERR_FILENO);
    if (fd >= 0)
        close(fd);
}

bool file_exists(const char *path)
{
    return access(path, F_OK) == 0;
}

bool file_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool file_make_folders(const char *path, struct error *error)
{
    if (file_is_folder(path))
        return true;
    char *parent = file_parent(path);
    bool ok = !strcmp(parent, path) || file_make_folders(parent, error);
    free(parent);
    if (ok && mkdir(path, 0777) != 0 && !(errno == EEXIST && file_is_folder(path)))
        return fail(error, path);
    return ok;
}

char *file_make_scratch_folder(const char *prefix, struct error *error)
{
    const char *root = getenv("TMPDIR");
    char *path = buf_format("%s/%s-XXXXXX", root && *root ? root : "/tmp", prefix);
    if (mkdtemp(path))
        return path;
    fail(error, path);
    free(path);
    return NULL;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status;
    (void)type;
    (void)walk;
    return remove(path);
}

bool file_remove_tree(const char *path, struct error *error)
{
    enum {
        MAX_OPEN_FOLDERS = 16
    };
    if (nftw(path, remove_entry, MAX_OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS) != 0 && errno != ENOENT)
        return fail(error, path);
    return true;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool file_list(const char *folder, struct file_list *list, struct error *error)
{
    *list = (struct file_list){0};
    DIR *dir = opendir(folder);
    if (!dir)
        return fail(error, folder);
    for (struct dirent *entry; (entry = readdir(dir));) {
        if (!strcmp(entry->d_name, ".") || !strcmp(entry->d_name, ".."))
            continue;
        list->names = mem_grow(list->names, list->count, sizeof *list->names);
        list->names[list->count++] = mem_strdup(entry->d_name);
    }
    closedir(dir);
    if (list->count)
        qsort(list->names, list->count, sizeof *list->names, compare_names);
    return true;
}

void file_list_release(struct file_list *list)
{
    for (size_t i = 0; i < list->count; i++)
        free(list->names[i]);
    free(list->names);
    *list = (struct file_list){0};
}

char *file_join(const char *folder, const char *path)
{
    if (path[0] == '/' || !strcmp(folder, "."))
        return mem_strdup(path);
    return buf_format("%s%s%s", folder, span_ends_with(span_of(folder), "/") ? "" : "/", path);
}

char *file_parent(const char *path)
{
    char *scratch = mem_strdup(path);
    char *parent = mem_strdup(dirname(scratch));
    free(scratch);
    return parent;
}

char *file_path_between(const char *from, const char *to)
{
    char *real_from = realpath(from, NULL), *real_to = realpath(to, NULL);
    struct span up = span_of(real_from), down = span_of(real_to), a, b;
    for (struct span x = up, y = down;
         span_split(&x, '/', &a) && span_split(&y, '/', &b) && span_equal(a, b);) {
        up = x;
        down = y;
    }
    struct buf path = {0};
    while (span_split(&up, '/', &a))
        buf_add_text(&path, up.size || down.size ? "../" : "..");
    buf_add(&path, path.size || down.size ? down : span_of("."));
    free(real_from);
    free(real_to);
    return buf_take(&path);
}
