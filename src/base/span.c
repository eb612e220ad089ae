#include "src/base/span.h"

#include <string.h>

#include "src/base/mem.h"

static bool is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static int lower(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

struct span span_slice(struct span span, size_t start, size_t end)
{
    if (!span.data)
        return (struct span){0};
    if (end > span.size)
        end = span.size;
    if (start > end)
        start = end;
    return (struct span){span.data + start, end - start};
}

struct span span_from(struct span span, size_t start)
{
    return span_slice(span, start, span.size);
}

struct span span_trim(struct span span)
{
    size_t start = 0;
    size_t end = span.size;
    while (start < end && is_space(span.data[start]))
        start++;
    while (end > start && is_space(span.data[end - 1]))
        end--;
    return span_slice(span, start, end);
}

bool span_equal(struct span a, struct span b)
{
    if (!a.data || !b.data)
        return a.size == b.size;
    return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

bool span_is_ignoring_case(struct span span, const char *text)
{
    if (span.size != strlen(text))
        return false;
    for (size_t i = 0; i < span.size; i++) {
        if (lower(span.data[i]) != lower(text[i]))
            return false;
    }
    return true;
}

bool span_starts_with(struct span span, const char *prefix)
{
    return span_is(span_slice(span, 0, strlen(prefix)), prefix);
}

bool span_ends_with(struct span span, const char *suffix)
{
    size_t size = strlen(suffix);
    return span.size >= size && span_is(span_from(span, span.size - size), suffix);
}

size_t span_find(struct span span, struct span needle)
{
    if (!needle.size)
        return 0;
    if (!span.data)
        return SPAN_NOT_FOUND;
    const char *found = memmem(span.data, span.size, needle.data, needle.size);
    return found ? (size_t)(found - span.data) : SPAN_NOT_FOUND;
}

bool span_contains(struct span span, const char *text)
{
    return span_find(span, span_of(text)) != SPAN_NOT_FOUND;
}

/* The two counts pass over whole prompts, so they skip eight bytes at a time while they can. */

#define EIGHT_TIMES(byte) (UINT64_C(0x0101010101010101) * (byte))

static uint64_t word_at(struct span span, size_t offset)
{
    uint64_t word;
    memcpy(&word, span.data + offset, sizeof word);
    return word;
}

/* Subtracting sets a top bit that was clear only if some byte had to borrow. `limit` <= 128. */
static bool has_byte_below(uint64_t word, unsigned limit)
{
    return (word - EIGHT_TIMES(limit)) & ~word & EIGHT_TIMES(0x80);
}

static bool has_byte(uint64_t word, unsigned byte)
{
    return has_byte_below(word ^ EIGHT_TIMES(byte), 1);
}

size_t span_count_ascii(struct span span)
{
    size_t count = 0;
    while (count + 8 <= span.size && !(word_at(span, count) & EIGHT_TIMES(0x80)))
        count += 8;
    while (count < span.size && (unsigned char)span.data[count] < 0x80)
        count++;
    return count;
}

size_t span_count_quotable(struct span span)
{
    size_t count = 0;
    for (; count + 8 <= span.size; count += 8) {
        uint64_t word = word_at(span, count);
        if (has_byte_below(word, ' ') || has_byte(word, '"') || has_byte(word, '\\'))
            break;
    }
    for (; count < span.size; count++) {
        unsigned char c = (unsigned char)span.data[count];
        if (c < ' ' || c == '"' || c == '\\')
            break;
    }
    return count;
}

bool span_skip(struct span *span, const char *prefix)
{
    if (!span_starts_with(*span, prefix))
        return false;
    *span = span_from(*span, strlen(prefix));
    return true;
}

bool span_split(struct span *rest, char separator, struct span *piece)
{
    if (!rest->size)
        return false;
    const char *found = memchr(rest->data, separator, rest->size);
    size_t size = found ? (size_t)(found - rest->data) : rest->size;
    *piece = span_slice(*rest, 0, size);
    *rest = span_from(*rest, size + 1);
    return true;
}

bool span_to_integer(struct span span, int64_t *value)
{
    int sign = span_skip(&span, "-") ? -1 : 1;
    int64_t total = 0;
    if (!span.size)
        return false;
    for (size_t i = 0; i < span.size; i++) {
        int digit = span.data[i] - '0';
        if (digit < 0 || digit > 9 || __builtin_mul_overflow(total, 10, &total) ||
            __builtin_add_overflow(total, sign * digit, &total))
            return false;
    }
    *value = total;
    return true;
}

char *span_copy(struct span span)
{
    return mem_copy(span.data, span.size);
}
