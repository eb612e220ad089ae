#include "src/base/text_file.h"

#include <iconv.h>
#include <string.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

/* `bytes` starts with its byte order mark, which iconv reads and drops. */
static bool add_utf16(struct buf *out, struct span bytes)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    size_t room = bytes.size * 2; /* two bytes become three at most */
    char *text = mem_alloc(room), *end = text, *rest = (char *)bytes.data;
    bool ok = iconv(converter, &rest, &bytes.size, &end, &room) != (size_t)-1;
    buf_add(out, (struct span){text, (size_t)(end - text)});
    free(text);
    iconv_close(converter);
    return ok;
}

static bool decode(struct buf *out, struct span bytes)
{
    if (span_starts_with(bytes, "\xFE\xFF") || span_starts_with(bytes, "\xFF\xFE"))
        return add_utf16(out, bytes);
    span_skip(&bytes, UTF8_BOM);
    buf_add(out, bytes);
    return true;
}

static void add_with_lf(struct buf *out, struct span text)
{
    for (size_t at; (at = span_find(text, span_of("\r"))) != SPAN_NOT_FOUND;) {
        buf_add(out, span_slice(text, 0, at));
        buf_add_char(out, '\n');
        text = span_from(text, at + 1);
        span_skip(&text, "\n");
    }
    buf_add(out, text);
}

bool text_file_read(const char *path, size_t max_bytes, struct buf *out, struct error *error)
{
    struct buf bytes = {0}, text = {0};
    bool ok = file_read(path, max_bytes, &bytes, error);
    if (ok && (!decode(&text, buf_span(&bytes)) || strlen(buf_text(&text)) != text.size))
        ok = error_set(error, "%s: this is not text; save it as UTF-8", path);
    if (ok)
        add_with_lf(out, buf_span(&text));
    buf_release(&text);
    buf_release(&bytes);
    return ok;
}
