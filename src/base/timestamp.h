/* The wall clock, for what is shown or signed. Waiting uses the loop's clock, which never jumps. */
#ifndef BASE_TIMESTAMP_H
#define BASE_TIMESTAMP_H

#include <stdbool.h>
#include <stdint.h>

struct timestamp {
    char text[48]; /* ISO 8601 in UTC: 2027-03-01T08:00:00.000Z */
};

/* Milliseconds since 1970. */
int64_t timestamp_now_ms(void);
struct timestamp timestamp_from_ms(int64_t unix_ms);

/* Reads RFC 3339, rounding up to a whole millisecond. False for other text, and for NULL. */
bool timestamp_parse(const char *text, int64_t *unix_ms);

#endif
