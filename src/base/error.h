/*
 * Why something failed, in words for a person. A function that can fail takes the caller's error
 * last, and fills it only when it fails. An error owns no memory, so it needs no release.
 */
#ifndef BASE_ERROR_H
#define BASE_ERROR_H

#include <stdbool.h>

#include "src/base/mem.h"

#define ERROR_MAX_BYTES 1024

struct error {
    char message[ERROR_MAX_BYTES]; /* valid UTF-8; cut short if need be */
    int line;                      /* the place in the input, from 1; 0 if it has none */
    int column;
};

/* All of these return false, so that `return error_set(...)` reports a failure in one line. */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);
bool error_set_at(struct error *error, int line, int column, const char *format, ...)
    PRINTF_LIKE(4, 5);

/* Puts "CONTEXT: " before the message. */
bool error_prefix(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "PATH:LINE:COLUMN: " before the message, or "PATH: " if the error has no place. */
bool error_in_file(struct error *error, const char *path);

#endif
