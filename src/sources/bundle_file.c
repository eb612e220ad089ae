#include "src/sources/bundle_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define OPEN_FLAGS (O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)

static int open_step(int folder, struct span step, int flags, struct error *error)
{
    char *name = span_copy(step);
    int file = openat(folder, name, OPEN_FLAGS | flags);
    if (file < 0)
        error_set(error, "it cannot be opened: %s", strerror(errno));
    free(name);
    return file;
}

/* Each step is opened from the one before, so a link that appears meanwhile leads nowhere. */
static int open_below(const char *bundle, struct span path, struct error *error)
{
    int file = open_step(AT_FDCWD, span_of(bundle), O_DIRECTORY, error);
    struct span step;
    while (file >= 0 && span_split(&path, '/', &step)) {
        int folder = file;
        file = -1;
        if (!step.size || span_starts_with(step, "."))
            error_set(error, "it is not part of the bundle");
        else
            file = open_step(folder, step, path.size ? O_DIRECTORY : 0, error);
        close(folder);
    }
    return file;
}

static bool read_regular(int file, struct buf *out, struct error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode))
        return error_set(error, "it is not a regular file");
    char chunk[16384];
    for (size_t total = 0;;) {
        ssize_t size = read(file, chunk, sizeof chunk);
        if (size == 0)
            return true;
        if (size < 0 && errno == EINTR)
            continue;
        if (size < 0)
            return error_set(error, "it cannot be read: %s", strerror(errno));
        total += (size_t)size;
        if (total > BUNDLE_FILE_MAX_BYTES)
            return error_set(error, "it is larger than %zu bytes", BUNDLE_FILE_MAX_BYTES);
        buf_add(out, (struct span){chunk, (size_t)size});
    }
}

bool bundle_file_read(const char *bundle, const char *path, struct buf *out, struct error *error)
{
    int file = open_below(bundle, span_of(path), error);
    if (file < 0)
        return false;
    bool done = read_regular(file, out, error);
    close(file);
    return done;
}
