#include "harness/traffic/marks.h"

#include <ctype.h>

static bool is_encoded_at(struct span text, size_t at)
{
    return at < text.size && (isalnum((unsigned char)text.data[at]) ||
                              (text.data[at] && strchr("+/=%_-", text.data[at])));
}

void marks_add_unified(struct span text, struct buf *out)
{
    static const char ending[] = " removed]";
    for (size_t at; (at = span_find(text, span_of(ending))) != SPAN_NOT_FOUND;) {
        size_t start = at, end = at + strlen(ending);
        while (start > 0 && islower((unsigned char)text.data[start - 1]))
            start--;
        bool is_mark = start > 0 && text.data[--start] == '[';
        while (is_mark && is_encoded_at(text, start - 1))
            start--;
        if (start > 0 && text.data[start - 1] == '\\' && text.data[start] != '[')
            start++; /* the letter of an escape */
        while (is_mark && is_encoded_at(text, end))
            end++;
        buf_add(out, span_slice(text, 0, is_mark ? start : end));
        buf_add_text(out, is_mark ? REDACTED : "");
        text = span_from(text, end);
    }
    buf_add(out, text);
}

bool marks_fit(struct span recorded, struct span live)
{
    size_t at = span_find(recorded, span_of(REDACTED));
    if (!span_equal(span_slice(recorded, 0, at), span_slice(live, 0, at)))
        return false;
    for (size_t found = 0; at != SPAN_NOT_FOUND;) {
        if (live.size <= found + at)
            return false;
        live = span_from(live, found + at + 1);
        recorded = span_from(recorded, at + strlen(REDACTED));
        at = span_find(recorded, span_of(REDACTED));
        struct span piece = span_slice(recorded, 0, at);
        if (at == SPAN_NOT_FOUND)
            return live.size >= piece.size &&
                   span_equal(span_from(live, live.size - piece.size), piece);
        found = piece.size ? span_find(live, piece) : 0;
        if (found == SPAN_NOT_FOUND)
            return false;
    }
    return true;
}
