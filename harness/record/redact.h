/*
 * Takes credentials and payments out of a recording. docs/fixtures.md lists what counts as one.
 *
 * A secret is found by its place: a header, a query or form parameter, or a JSON member with a
 * telling name. Its value is then removed from everywhere else too, since agents quote what they
 * are sent. Every other byte stays as it was.
 */
#ifndef RECORD_REDACT_H
#define RECORD_REDACT_H

#include "harness/record/secrets.h"

#define REDACTED "[redacted]"

/* A shorter value is removed only from its own place: elsewhere it may well be an ordinary word. */
#define REDACT_MIN_QUOTED_BYTES 8

/* `names` are more headers, parameters and members that hold a secret. */
void redact_fixture(struct fixture *fixture, const char *const *names, size_t name_count);

/* Adds a header's value, and the parts that a peer may quote alone: a token, a cookie, a password.
 */
void redact_learn_header(struct secrets *secrets, const struct header *field);

#endif
