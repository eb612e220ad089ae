#include "harness/traffic/escapes.h"

#include <ctype.h>

#include "src/base/utf8.h"

#define MAX_REFERENCE_DIGITS 6

/* How many leading bytes cannot start an escape. */
static size_t count_plain(struct span text, enum escapes kind)
{
    size_t size = 0;
    while (size < text.size && text.data[size] != '\\' &&
           (kind == ESCAPES_JSON || (text.data[size] != '%' && text.data[size] != '&')))
        size++;
    return size;
}

bool escapes_may_be_in(struct span text, enum escapes kind)
{
    return span_contains(text, "\\") ||
           (kind == ESCAPES_ANY && (span_contains(text, "%") || span_contains(text, "&")));
}

/* Each of the take_ functions consumes what it names, if *text starts with all of that. */

/* `prefix`, and then `digits` in `base`; or with 0 for `digits`, a few and a semicolon. */
static bool take_number(struct span *text, const char *prefix, size_t digits, int base,
                        uint32_t *value)
{
    struct span rest = *text;
    if (!span_skip(&rest, prefix))
        return false;
    char number[MAX_REFERENCE_DIGITS + 1] = "";
    size_t size = 0;
    for (; size < rest.size && size < (digits ? digits : MAX_REFERENCE_DIGITS); size++) {
        unsigned char c = (unsigned char)rest.data[size];
        if (base == 16 ? !isxdigit(c) : !isdigit(c))
            break;
        number[size] = (char)c;
    }
    rest = span_from(rest, size);
    if (digits ? size < digits : !size || !span_skip(&rest, ";"))
        return false;
    *value = (uint32_t)strtoul(number, NULL, base);
    *text = rest;
    return true;
}

static void add_code_point(struct buf *plain, uint32_t c)
{
    utf8_add(plain, c > 0x10FFFF || (c >= 0xD800 && c < 0xE000) ? 0xFFFD : c);
}

static bool take_json_escape(struct span *text, struct buf *plain)
{
    static const char written[] = "\"\\/bfnrt", meant[] = "\"\\/\b\f\n\r\t";
    uint32_t c, low;
    if (take_number(text, "\\u", 4, 16, &c)) {
        struct span rest = *text;
        if (c >> 10 == 0xD800 >> 10 && take_number(&rest, "\\u", 4, 16, &low) &&
            low >> 10 == 0xDC00 >> 10) {
            c = 0x10000 + ((c & 0x3FF) << 10 | (low & 0x3FF));
            *text = rest;
        }
        add_code_point(plain, c);
        return true;
    }
    const char *at = text->size > 1 && text->data[0] == '\\' && text->data[1]
                         ? strchr(written, text->data[1])
                         : NULL;
    if (at) {
        buf_add_char(plain, meant[at - written]);
        *text = span_from(*text, 2);
    }
    return at;
}

static bool take_other_escape(struct span *text, struct buf *plain)
{
    static const char *const references[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"};
    uint32_t c;
    if (take_number(text, "%", 2, 16, &c) || take_number(text, "\\x", 2, 16, &c)) {
        buf_add_char(plain, (char)c);
        return true;
    }
    if (take_number(text, "&#x", 0, 16, &c) || take_number(text, "&#", 0, 10, &c)) {
        add_code_point(plain, c);
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(references); i++) {
        if (span_skip(text, references[i])) {
            buf_add_char(plain, "&<>\"'"[i]);
            return true;
        }
    }
    return false;
}

/* Undoes escapes from the front of *text until *plain has `size` bytes, or the text ends. */
static void undo_up_to(struct span *text, enum escapes kind, size_t size, struct buf *plain)
{
    while (text->size && plain->size < size) {
        size_t run = count_plain(span_slice(*text, 0, size - plain->size), kind);
        if (!run && (take_json_escape(text, plain) ||
                     (kind == ESCAPES_ANY && take_other_escape(text, plain))))
            continue;
        buf_add(plain, span_slice(*text, 0, run ? run : 1));
        *text = span_from(*text, run ? run : 1);
    }
}

void escapes_undo(struct span text, enum escapes kind, struct buf *plain)
{
    undo_up_to(&text, kind, SIZE_MAX, plain);
}

void escapes_carry_back(const struct edits *edits, struct span plain, struct span text,
                        enum escapes kind, struct edits *out)
{
    struct buf passed = {0}, quoted = {0};
    for (size_t i = 0; i < edits->count; i++) {
        const struct edit *edit = &edits->items[i];
        size_t start = (size_t)(edit->part.data - plain.data);
        undo_up_to(&text, kind, start, &passed);
        struct span part = text;
        undo_up_to(&text, kind, start + edit->part.size, &passed);
        part.size -= text.size;

        struct span replacement = span_of(edit->replacement);
        if (kind == ESCAPES_JSON) {
            buf_truncate(&quoted, 0);
            jsonx_write_string(&quoted, replacement);
            replacement = span_slice(buf_span(&quoted), 1, quoted.size - 1);
        }
        edits_add(out, part, replacement);
    }
    buf_release(&passed);
    buf_release(&quoted);
}
