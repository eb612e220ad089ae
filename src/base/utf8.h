/* UTF-8 as RFC 3629 has it: no overlong forms, no surrogates, nothing past U+10FFFF. */
#ifndef BASE_UTF8_H
#define BASE_UTF8_H

#include "src/base/buf.h"

#define UTF8_BOM "\xEF\xBB\xBF"
#define UTF8_INVALID UINT32_MAX

/* Consumes one character of a non-empty span. A bad byte is consumed alone, as UTF8_INVALID. */
uint32_t utf8_next(struct span *text);

/* How many leading bytes are valid: text.size if all are. */
size_t utf8_valid_size(struct span text);
bool utf8_is_valid(struct span text);

/* Length in code points. A bad byte counts as one. */
size_t utf8_length(struct span text);

/* The first `count` code points. */
struct span utf8_first(struct span text, size_t count);

/* At most `max_bytes` from the front, ending on a character boundary. */
struct span utf8_clip(struct span text, size_t max_bytes);

void utf8_add(struct buf *buf, uint32_t code_point);

/* Appends `text` with U+FFFD in place of each bad byte. */
void utf8_add_repaired(struct buf *buf, struct span text);

#endif
