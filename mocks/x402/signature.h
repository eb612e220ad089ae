/*
 * The signature of an `exact` payment on an EVM chain: EIP-3009's TransferWithAuthorization, hashed
 * as EIP-712 says. It covers each member of the authorization, and of the offer the network, the
 * asset, and the name and version in `extra`.
 */
#ifndef MOCKS_X402_SIGNATURE_H
#define MOCKS_X402_SIGNATURE_H

#include "src/base/jsonx.h"

/* The id of "eip155:N", or of a chain that version 1 has a name for. It is 0 for other networks. */
int64_t x402_chain_id(const char *network);

/* A new `payload` from the mocks' test wallet. Takes `authorization`, and adds its `from`. */
json_t *x402_sign(const json_t *offer, json_t *authorization);

/* Whether `payload`, which may be anything, is signed by the `from` of its authorization. */
bool x402_signature_fits(const json_t *offer, const json_t *payload);

#endif
