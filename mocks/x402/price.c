#include "mocks/x402/price.h"

/* Moves up to `max_digits` digits from the front of *text to the end of *amount, and counts them.
 */
static size_t take_digits(struct span *text, size_t max_digits, int64_t *amount)
{
    size_t count = 0;
    for (; count < max_digits && count < text->size; count++) {
        char c = text->data[count];
        if (c < '0' || c > '9')
            break;
        *amount = *amount * 10 + (c - '0');
    }
    *text = span_from(*text, count);
    return count;
}

bool price_parse(struct span text, int64_t *amount)
{
    *amount = 0;
    if (!take_digits(&text, PRICE_MAX_WHOLE_DIGITS, amount))
        return false;
    size_t decimals = span_skip(&text, ".") ? take_digits(&text, PRICE_DECIMALS, amount) : 0;
    for (; decimals < PRICE_DECIMALS; decimals++)
        *amount *= 10;
    return *amount > 0 && span_is(text, " USDC");
}
