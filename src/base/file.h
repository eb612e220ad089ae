/* Whole files and folders. Every error names the path. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "src/base/buf.h"
#include "src/base/error.h"

/* Appends a regular file of at most `max_bytes` to *out. */
bool file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error);

/*
 * Writes a file, making its folders. A reader sees the old contents or the new, never a part.
 * A link, a pipe or a device is written through and not replaced. /dev/stdout and /dev/stderr get
 * the bytes after what has been printed, wherever they are redirected.
 */
bool file_write(const char *path, struct span bytes, struct error *error);

/*
 * Opens /dev/null as each standard stream that is closed. A program calls this first, or else its
 * next file or socket would be taken for that stream.
 */
void file_fill_standard_streams(void);

bool file_exists(const char *path);
bool file_is_folder(const char *path);
bool file_make_folders(const char *path, struct error *error);

/*
 * Makes a private folder under $TMPDIR whose name starts with `prefix`; the caller frees the
 * path.
 */
char *file_make_scratch_folder(const char *prefix, struct error *error);

/* Removes a file, or a folder with all in it, following no link. A missing path is fine. */
bool file_remove_tree(const char *path, struct error *error);

/* The names in a folder, without "." and "..", in byte order. */
struct file_list {
    char **names;
    size_t count;
};

bool file_list(const char *folder, struct file_list *list, struct error *error);
void file_list_release(struct file_list *list);

/* New strings: `path` as seen from `folder` (itself, if absolute); and the folder that holds it. */
char *file_join(const char *folder, const char *path);
char *file_parent(const char *path);

/* A new string: the way from one folder to another, so that they can move together. Both exist. */
char *file_path_between(const char *from, const char *to);

#endif
