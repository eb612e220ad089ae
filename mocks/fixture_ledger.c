/* A ledger's keys are stamps, which outlast a link or a rename, but not an edit. */
#include <sys/stat.h>

#include "mocks/fixture_disk.h"

/* A new string, or NULL if there is no such file. */
static char *stamp_of(const char *path, size_t *size)
{
    struct stat status;
    if (lstat(path, &status) != 0)
        return NULL;
    *size = (size_t)status.st_size;
    return buf_format("%ju %ju %zu %jd.%ld", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino,
                      *size, (intmax_t)status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

void fixture_ledger_add(json_t *ledger, const char *path, const char *hash)
{
    size_t size;
    char *stamp = ledger ? stamp_of(path, &size) : NULL;
    if (stamp)
        json_object_set_new(ledger, stamp, json_string(hash));
    free(stamp);
}

bool fixture_ledger_has(const json_t *ledger, const char *path, const char *hash, size_t *size)
{
    char *stamp = ledger ? stamp_of(path, size) : NULL;
    bool has = stamp && span_is(jsonx_span(json_object_get(ledger, stamp)), hash);
    free(stamp);
    return has;
}
