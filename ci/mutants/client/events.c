#include "ci/mutants/client/client.h"

#define SHORT_LINE_BYTES 65536

/* How many bytes of a line's end stand at the front of `text`. */
static size_t break_size(struct span text)
{
    if (flaw("unicode-line-breaks") && span_starts_with(text, "\xE2\x80\xA8"))
        return 3;
    return span_starts_with(text, "\n") || (span_starts_with(text, "\r") && !flaw("only-lf"));
}

static bool next_line(struct buf *unread, struct buf *line)
{
    static bool follows_cr;
    struct span rest = buf_span(unread);
    if (follows_cr && rest.size) {
        span_skip(&rest, "\n");
        follows_cr = false;
    }
    size_t size = 0;
    while (size < rest.size && !break_size(span_from(rest, size)))
        size++;
    bool is_whole = size < rest.size;
    if (is_whole) {
        buf_truncate(line, 0);
        buf_add(line, span_slice(rest, 0, size));
        follows_cr = rest.data[size] == '\r';
        rest = span_from(rest, size + break_size(span_from(rest, size)));
    }
    struct buf left = {0};
    buf_add(&left, rest);
    buf_release(unread);
    *unread = left;
    return is_whole;
}

char *events_next(struct buf *unread)
{
    static struct buf data, text;
    while (next_line(unread, &text)) {
        struct span line = buf_span(&text);
        if (!flaw("keeps-bom"))
            span_skip(&line, "\xEF\xBB\xBF");
        if (flaw("short-lines") && line.size > SHORT_LINE_BYTES)
            give_up("a line is too long");
        if (span_skip(&line, flaw("needs-space") ? "data: " : "data:")) {
            buf_printf(&data, "%.*s\n", SPAN_ARGS(line));
            line.size = !flaw("event-per-line");
        } else if (line.size && flaw("only-data-lines")) {
            give_up("a line is no data");
        }
        if (!line.size && data.size)
            return buf_take(&data);
    }
    if (flaw("only-lf") && span_contains(buf_span(unread), "\r"))
        give_up("a stray CR");
    return NULL;
}
