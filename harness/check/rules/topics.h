/*
 * Every topic of `assay check`. check.h says how to write one.
 *
 * These requirements have no check, on purpose:
 *
 * - Either behaviour is right: a repeated messageId, making a contextId, keeping messages in
 *   history, an extended card that differs by caller, advice on retrying, milliseconds in
 *   timestamps.
 * - The agent would have to dial an address that is not ours: validating webhook and file URLs.
 * - It would take a flood, or too long: rate limits, oversized requests, giving up on a webhook
 *   that hangs, and delays that grow between retries.
 * - No request is sure to show it: naming a permission that the caller lacks, and listing every
 *   interface.
 * - In 0.3, sections 11.7 and 5.6.2 say otherwise: streams stay open in auth-required, and no URL
 *   has two transports. Listing tasks is optional there, and has no fixed shape.
 *
 * No check yet tries that returnImmediately leaves streams and direct messages alone, or 0.3's
 * codes for an unsupported operation and media type.
 */
#ifndef CHECK_RULES_TOPICS_H
#define CHECK_RULES_TOPICS_H

#include "harness/check/check.h"

/* In the order in which they run and are reported. Ends with NULL. */
extern const struct topic *const topics[];

/* All their checks, in order. NULL past the last. */
const struct check *topics_check_at(size_t index);

/* Whether one of the --only patterns is the id, its first words or a glob for it; or there is none.
 */
bool topics_select(const char *const *patterns, size_t count, const char *id);

/* Fails if a pattern selects no check. */
bool topics_know_patterns(const char *const *patterns, size_t count, struct error *error);

#endif
