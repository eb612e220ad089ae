/*
 * JSON as this project reads and writes it. Values are jansson's; these functions smooth over the
 * places where jansson refuses what real peers send, or writes what they do not expect.
 * Every function that inspects a value accepts NULL.
 */
#ifndef BASE_JSONX_H
#define BASE_JSONX_H

#include <jansson.h>

#include "src/base/buf.h"
#include "src/base/error.h"

#define JSONX_MAX_DEPTH 128
#define JSONX_MAX_VALUES 1000000 /* each takes up to 200 bytes, from 3 of text */

/* For a program's start. Out of memory, jansson would call good text bad, or drop values. */
void jsonx_abort_without_memory(void);

/*
 * Parses any JSON value, or returns NULL with the line and column in *error. The caller bounds the
 * size. Strings may hold NULs. A leading byte order mark is skipped, a lone surrogate escape
 * becomes U+FFFD, and an integer past 64 bits becomes a real. Of two equal keys the last wins.
 */
json_t *jsonx_parse(struct span text, struct error *error);

/* The same, with another bound in place of JSONX_MAX_VALUES. */
json_t *jsonx_parse_up_to(struct span text, size_t max_values, struct error *error);

/*
 * For a file that jsonx_write_pretty may have made, and that must open however long it is: past
 * `max_values`, it may have one value for every 8 bytes. Indentation alone makes ours thinner.
 */
json_t *jsonx_parse_stored(struct span text, size_t max_values, struct error *error);

/* Appends `value` on one line with no spaces: raw UTF-8, keys in order, shortest exact reals. */
void jsonx_write(struct buf *out, const json_t *value);

/* The same, indented by two spaces, with no final newline. */
void jsonx_write_pretty(struct buf *out, const json_t *value);

/* Appends valid UTF-8 as a quoted JSON string. */
void jsonx_write_string(struct buf *out, struct span text);

/* jsonx_write into a new string for the caller to free. */
char *jsonx_dump(const json_t *value);

/* New strings. Unlike jansson's these never fail: a bad byte becomes U+FFFD. */
json_t *jsonx_string(struct span text);
json_t *jsonx_format(const char *format, ...) PRINTF_LIKE(1, 2);

/* A string's bytes; the absent span for any other value. */
struct span jsonx_span(const json_t *value);

/*
 * Follows a dotted path of keys and indexes, such as "choices.0.delta". NULL if it leads
 * nowhere.
 */
json_t *jsonx_get(const json_t *root, const char *path);

/* The member under `key`, or NULL if it is null: models write that for what they leave out. */
const json_t *jsonx_given(const json_t *object, const char *key);

/* The string at `path`, or NULL. Use jsonx_span for text that may hold a NUL. */
const char *jsonx_text(const json_t *root, const char *path);

/* Whether the value at `path` is exactly the string `text`. */
bool jsonx_is(const json_t *root, const char *path, const char *text);

/* The whole number at `path`, written as 5 or 5.0, or else `fallback`. */
int64_t jsonx_integer(const json_t *root, const char *path, int64_t fallback);

/* Deep equality in which 1 equals 1.0. */
bool jsonx_equal(const json_t *a, const json_t *b);

/* A new reference to a value that the holder will not change. */
json_t *jsonx_share(const json_t *value);

/* Appends a string as it is, and any other value as JSON. */
void jsonx_add_as_text(struct buf *out, const json_t *value);

/* A value that may be written as text or as a number, as a new C string. NULL gives NULL. */
char *jsonx_as_text(const json_t *value);

/* Merges the members of `patch`, which may be NULL, at every depth. A null removes one. */
void jsonx_merge(json_t *target, const json_t *patch);

/* Roughly the memory that a value holds: its strings and keys, and this much for each value. */
#define JSONX_VALUE_BYTES 128
size_t jsonx_weight(const json_t *value);

#endif
