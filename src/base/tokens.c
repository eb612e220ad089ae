#include "src/base/tokens.h"

#include "src/base/utf8.h"

int64_t tokens_estimate(struct span text)
{
    return tokens_estimate_units(utf8_length_in_utf16(text));
}

int64_t tokens_estimate_units(size_t utf16_units)
{
    return (int64_t)((utf16_units + 3) / 4);
}
