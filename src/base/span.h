/*
 * A borrowed run of bytes. It may hold NULs and need not end in one. `data` is NULL only in the
 * absent span, which reads as empty. Case and white space are ASCII's, whatever the locale.
 */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct span {
    const char *data;
    size_t size;
};

#define SPAN_NOT_FOUND SIZE_MAX

/* The two printf arguments for "%.*s". */
#define SPAN_ARGS(span) (int)(span).size, (span).data ? (span).data : ""

/* A C string as a span; NULL gives the absent span. Inline, so that a literal is not measured. */
static inline struct span span_of(const char *text)
{
    return (struct span){text, text ? strlen(text) : 0};
}

/* The bytes from `start` up to `end`. Both are clamped to the span. */
struct span span_slice(struct span span, size_t start, size_t end);
struct span span_from(struct span span, size_t start);
struct span span_trim(struct span span);

bool span_equal(struct span a, struct span b);

static inline bool span_is(struct span span, const char *text)
{
    return span_equal(span, span_of(text));
}

bool span_is_ignoring_case(struct span span, const char *text);
bool span_starts_with(struct span span, const char *prefix);
bool span_ends_with(struct span span, const char *suffix);

/* The offset of the first `needle`, or SPAN_NOT_FOUND. */
size_t span_find(struct span span, struct span needle);
bool span_contains(struct span span, const char *text);

/* How many leading bytes are ASCII. */
size_t span_count_ascii(struct span span);

/* How many leading bytes need no escape within quotes: all but '"', '\\' and those below ' '. */
size_t span_count_quotable(struct span span);

/* Drops `prefix` from the front of *span, if it is there. */
bool span_skip(struct span *span, const char *prefix);

/* Moves the bytes before the next `separator` from *rest to *piece. False once *rest is empty. */
bool span_split(struct span *rest, char separator, struct span *piece);

/* Reads a whole span as a decimal integer with an optional minus sign. */
bool span_to_integer(struct span span, int64_t *value);

/* A NUL-terminated copy for the caller to free. */
char *span_copy(struct span span);

#endif
