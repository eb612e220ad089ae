#include "src/base/tokens.h"

/* In quarters of a token. A character's first byte tells its script, and bears its whole cost. */
static int64_t cost_of(char c)
{
    unsigned char byte = (unsigned char)c;
    if (byte >= 0x80 && byte < 0xC0)
        return 0;
    if (byte < 0xCE || byte == 0xE2) /* below Greek; dashes, quotes and symbols */
        return 1;
    return byte < 0xE2 ? 2 : 4;
}

int64_t tokens_estimate(struct span text)
{
    size_t ascii = span_count_ascii(text);
    int64_t quarters = (int64_t)ascii;
    for (size_t i = ascii; i < text.size; i++)
        quarters += cost_of(text.data[i]);
    return (quarters + 3) / 4;
}

struct span tokens_first(struct span text, int64_t tokens)
{
    int64_t left = tokens * 4;
    size_t end = 0;
    while (end < text.size && cost_of(text.data[end]) <= left)
        left -= cost_of(text.data[end++]);
    return span_slice(text, 0, end);
}

struct span tokens_last(struct span text, int64_t tokens)
{
    int64_t left = tokens * 4;
    size_t start = text.size;
    for (size_t i = text.size; i > 0 && cost_of(text.data[i - 1]) <= left; i--) {
        left -= cost_of(text.data[i - 1]);
        if (cost_of(text.data[i - 1]) > 0)
            start = i - 1;
    }
    return span_from(text, start);
}
