#include "mocks/grpc/wire.h"

#include <ctype.h>
#include <inttypes.h>
#include <time.h>

#define MAX_STEPS_SHOWN 8
#define FIRST_SECOND (-62135596800) /* of the year 1 */
#define LAST_SECOND 253402300799    /* of 9999 */
#define NANOS_PER_SECOND 1000000000

struct wire_place wire_enter(const struct wire_place *outer, const char *name)
{
    return (struct wire_place){outer, name, outer->depth + 1};
}

static void add_path(struct buf *out, const struct wire_place *place)
{
    if (place->outer)
        add_path(out, place->outer);
    if (place->depth < MAX_STEPS_SHOWN)
        buf_printf(out, "%s%s", place->outer ? "." : "", place->name);
    else if (place->depth == MAX_STEPS_SHOWN)
        buf_add_text(out, "...");
}

bool wire_fail(struct error *error, const struct wire_place *place, const char *format, ...)
{
    struct buf text = {0};
    va_list args;
    add_path(&text, place);
    buf_add_text(&text, ": ");
    va_start(args, format);
    buf_vprintf(&text, format, args);
    va_end(args);
    error_set(error, "%s", buf_text(&text));
    buf_release(&text);
    return false;
}

enum wire_type wire_type_of(const struct protobuf_field *field)
{
    if (field->kind <= PROTOBUF_MESSAGE || field->label == PROTOBUF_MAP)
        return WIRE_SIZED;
    return field->kind == PROTOBUF_DOUBLE ? WIRE_FIXED64 : WIRE_VARINT;
}

json_t *wire_time_to_json(int64_t seconds, int64_t nanos)
{
    struct tm date;
    if (seconds < FIRST_SECOND || seconds > LAST_SECOND || nanos < 0 || nanos >= NANOS_PER_SECOND)
        return NULL;
    gmtime_r(&(time_t){seconds}, &date);
    int digits = 9;
    for (; digits && nanos % 1000 == 0; digits -= 3)
        nanos /= 1000;
    return jsonx_format("%04d-%02d-%02dT%02d:%02d:%02d%s%.*" PRId64 "Z", date.tm_year + 1900,
                        date.tm_mon + 1, date.tm_mday, date.tm_hour, date.tm_min, date.tm_sec,
                        digits ? "." : "", digits, nanos);
}

/* A date that does not exist, or that is spelled loosely, does not come back as it was given. */
bool wire_time_from_json(const json_t *text, int64_t *seconds, int64_t *nanos)
{
    struct span given = jsonx_span(text);
    struct tm date = {0};
    const char *rest = given.data ? strptime(given.data, "%Y-%m-%dT%H:%M:%S", &date) : NULL;
    if (!rest)
        return false;
    struct span whole = {given.data, (size_t)(rest - given.data)};
    *seconds = timegm(&date);
    *nanos = 0;
    if (*rest == '.' && isdigit((unsigned char)rest[1])) {
        rest++;
        for (int64_t unit = NANOS_PER_SECOND / 10; unit && isdigit((unsigned char)*rest);
             unit /= 10)
            *nanos += unit * (*rest++ - '0');
    }
    json_t *again = wire_time_to_json(*seconds, 0);
    bool ok =
        again && span_equal(span_slice(jsonx_span(again), 0, json_string_length(again) - 1), whole);
    json_decref(again);
    return ok && span_is(span_from(given, (size_t)(rest - given.data)), "Z");
}
