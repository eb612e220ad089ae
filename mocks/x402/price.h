/* Prices as people write them. */
#ifndef MOCKS_X402_PRICE_H
#define MOCKS_X402_PRICE_H

#include "src/base/span.h"

#define PRICE_DECIMALS 6
#define PRICE_MAX_WHOLE_DIGITS 12

/* Reads "0.01 USDC" as 10000, the amount in the asset's smallest unit. Zero is no price. */
bool price_parse(struct span text, int64_t *amount);

#endif
