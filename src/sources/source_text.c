#include "src/sources/source_text.h"

#include <sys/stat.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

bool source_text_add(struct buf *out, struct span bytes, struct error *error)
{
    span_skip(&bytes, UTF8_BOM);
    size_t valid = utf8_valid_size(bytes), start = 0;
    int line = 1;
    for (size_t i = 0; i < bytes.size; i++) {
        if (i == valid || !bytes.data[i])
            return error_set_at(error, line, 1, "this is not UTF-8 text; save the file as UTF-8");
        if (bytes.data[i] == '\n')
            line++;
        if (bytes.data[i] != '\r')
            continue;
        buf_add(out, span_slice(bytes, start, i));
        start = i + 1;
        if (!span_starts_with(span_from(bytes, start), "\n")) {
            buf_add_char(out, '\n');
            line++;
        }
    }
    buf_add(out, span_from(bytes, start));
    return true;
}

/* Turns file_read's "PATH: why" into "why". */
static void drop_path(struct error *error, const char *path)
{
    struct error whole = *error;
    struct span why = span_of(whole.message);
    if (span_skip(&why, path) && span_skip(&why, ": "))
        error_set(error, "%.*s", SPAN_ARGS(why));
}

static bool is_too_large(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && (size_t)status.st_size > SOURCE_TEXT_MAX_BYTES;
}

bool source_text_read(struct buf *out, const char *path, const char **code, struct error *error)
{
    struct buf bytes = {0};
    bool ok = file_read(path, SOURCE_TEXT_MAX_BYTES, &bytes, error);
    if (!ok) {
        *code = is_too_large(path) ? "too_large" : "unreadable";
        drop_path(error, path);
    } else if (!source_text_add(out, buf_span(&bytes), error)) {
        *code = "bad_encoding";
        ok = false;
    }
    buf_release(&bytes);
    return ok;
}
