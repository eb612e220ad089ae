#include "src/base/text_file.h"

#include <string.h>

#include "src/base/file.h"
#include "src/base/utf8.h"

static uint32_t next_unit(struct span *bytes, bool big_endian)
{
    uint32_t first = (unsigned char)bytes->data[0], second = (unsigned char)bytes->data[1];
    *bytes = span_from(*bytes, 2);
    return big_endian ? first << 8 | second : second << 8 | first;
}

static bool add_utf16(struct buf *out, struct span bytes, bool big_endian)
{
    while (bytes.size >= 2) {
        uint32_t code_point = next_unit(&bytes, big_endian);
        if (code_point >= 0xD800 && code_point <= 0xDFFF) {
            uint32_t low = bytes.size >= 2 ? next_unit(&bytes, big_endian) : 0;
            if (code_point > 0xDBFF || low < 0xDC00 || low > 0xDFFF)
                return false;
            code_point = 0x10000 + ((code_point - 0xD800) << 10) + (low - 0xDC00);
        }
        utf8_add(out, code_point);
    }
    return !bytes.size;
}

static bool decode(struct buf *out, struct span bytes)
{
    bool big_endian = span_skip(&bytes, "\xFE\xFF");
    if (big_endian || span_skip(&bytes, "\xFF\xFE"))
        return add_utf16(out, bytes, big_endian);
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
