#include "harness/report/excerpt.h"

#include <string.h>

#include "src/base/utf8.h"

enum {
    MIN_NEAR_MISS_BYTES = 4
};

static bool is_invisible(uint32_t c)
{
    return (c >= 0x80 && c <= 0xA0) || c == 0x061C || c == 0x200B || c == 0x200E || c == 0x200F ||
           (c >= 0x2028 && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069) || c == 0xFEFF ||
           c == 0xFFFE || c == 0xFFFF;
}

void excerpt_add_visible(struct buf *out, struct span text)
{
    while (text.size) {
        unsigned char first = (unsigned char)text.data[0];
        uint32_t c = utf8_next(&text);
        if (c == '\n' || c == '\r' || c == '\t')
            buf_add_text(out, c == '\n' ? "\\n" : c == '\r' ? "\\r" : "\\t");
        else if (c < ' ' || c == 0x7F || c == UTF8_INVALID)
            buf_printf(out, "\\x%02x", first);
        else if (is_invisible(c))
            buf_printf(out, "\\u%04x", (unsigned)c);
        else
            utf8_add(out, c);
    }
}

void excerpt_add_lines(struct buf *out, const char *indent, struct span text)
{
    for (struct span line; span_split(&text, '\n', &line);) {
        buf_add_text(out, line.size ? indent : "");
        excerpt_add_visible(out, line);
        buf_add_char(out, '\n');
    }
}

void excerpt_add_markup(struct buf *out, struct span text)
{
    static const char special[] = "<>&\"";
    static const char *const entities[] = {"&lt;", "&gt;", "&amp;", "&quot;"};
    for (size_t i = 0; i < text.size; i++) {
        const char *found = strchr(special, text.data[i]);
        if (found)
            buf_add_text(out, entities[found - special]);
        else
            buf_add_char(out, text.data[i]);
    }
}

/* If some start of `sought` is there then so is every shorter one, which allows a bisection. */
static struct span longest_part(struct span text, struct span sought, bool from_end)
{
    struct span best = span_slice(text, 0, 0);
    size_t too_long = sought.size + 1;
    while (best.size + 1 < too_long) {
        size_t size = best.size + (too_long - best.size) / 2;
        size_t at = span_find(text, from_end ? span_from(sought, sought.size - size)
                                             : span_slice(sought, 0, size));
        if (at == SPAN_NOT_FOUND)
            too_long = size;
        else
            best = span_slice(text, at, at + size);
    }
    return best;
}

struct span excerpt_near_miss(struct span text, struct span sought)
{
    struct span start = longest_part(text, sought, false);
    struct span end = longest_part(text, sought, true);
    struct span best = end.size > start.size ? end : start;
    return best.size >= MIN_NEAR_MISS_BYTES || best.size == sought.size ? best
                                                                        : span_slice(text, 0, 0);
}

static bool is_inside_character(struct span text, size_t at)
{
    return at < text.size && ((unsigned char)text.data[at] & 0xC0) == 0x80;
}

static struct span window_from(struct span text, size_t start)
{
    struct span window = utf8_clip(span_from(text, start), EXCERPT_MAX_BYTES);
    size_t lines = 0;
    for (size_t i = 0; i < window.size; i++) {
        if (window.data[i] == '\n' && ++lines == EXCERPT_MAX_LINES)
            return span_slice(window, 0, i + 1);
    }
    return window;
}

struct span excerpt_window(struct span text, size_t focus)
{
    if (window_from(text, 0).size == text.size)
        return text;
    size_t start = focus;
    size_t lines = 0;
    for (; start > 0 && focus - start < EXCERPT_MAX_BYTES / 3; start--) {
        if (text.data[start - 1] == '\n' && ++lines > EXCERPT_MAX_LINES / 3)
            break;
    }
    while (start < focus && is_inside_character(text, start))
        start++;
    return window_from(text, start);
}
