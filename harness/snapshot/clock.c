#include "harness/snapshot/clock.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "harness/traffic/generated.h"
#include "src/base/timestamp.h"

#define MINUTE_MS INT64_C(60000)
#define STEP_MINUTES 15
#define DAY_MINUTES 1440

/* Dates */

static const char *ordinal_suffix(int day)
{
    static const char *const suffixes[] = {"th", "st", "nd", "rd"};
    return suffixes[day % 10 < 4 && day / 10 != 1 ? day % 10 : 0];
}

/* Takes `date`. */
static void add_date(struct clock *clock, const char *weekday, char *date)
{
    json_object_set_new(clock->dates, date, json_string(weekday));
    free(date);
}

static void add_day(struct clock *clock, const struct tm *tm)
{
    char weekday[16], month[16];
    strftime(weekday, sizeof weekday, "%A", tm);
    strftime(month, sizeof month, "%B", tm);
    int y = tm->tm_year + 1900, m = tm->tm_mon + 1, d = tm->tm_mday;
    for (int width = 1; width <= 2; width++) {
        for (const char *mark = "-/."; *mark; mark++) {
            char c = *mark;
            add_date(clock, weekday, buf_format("%d%c%0*d%c%0*d", y, c, width, m, c, width, d));
            add_date(clock, weekday, buf_format("%0*d%c%0*d%c%d", width, d, c, width, m, c, y));
            add_date(clock, weekday, buf_format("%0*d%c%0*d%c%d", width, m, c, width, d, c, y));
        }
    }
    char days[3][16];
    snprintf(days[0], sizeof days[0], "%d", d);
    snprintf(days[1], sizeof days[1], "%02d", d);
    snprintf(days[2], sizeof days[2], "%d%s", d, ordinal_suffix(d));
    for (size_t i = 0; i < 2 * COUNT_OF(days); i++) {
        int letters = i % 2 ? 3 : (int)sizeof month;
        add_date(clock, weekday, buf_format("%.*s %s, %d", letters, month, days[i / 2], y));
        add_date(clock, weekday, buf_format("%.*s %s %d", letters, month, days[i / 2], y));
        add_date(clock, weekday, buf_format("%s %.*s %d", days[i / 2], letters, month, y));
    }
}

void clock_set(struct clock *clock, int64_t start_ms, int64_t end_ms)
{
    clock_release(clock);
    *clock = (struct clock){start_ms, end_ms, json_object()};
    const time_t ends[] = {(time_t)(start_ms / 1000), (time_t)(end_ms / 1000)};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct tm tm;
        add_day(clock, gmtime_r(&ends[i], &tm));
        add_day(clock, localtime_r(&ends[i], &tm));
    }
}

void clock_release(struct clock *clock)
{
    json_decref(clock->dates);
    clock->dates = NULL;
}

static bool starts_with_digit(struct span text)
{
    return text.size > 0 && isdigit((unsigned char)text.data[0]);
}

/* Returns the name of the day, or NULL. */
static const char *skip_bare_date(const struct clock *clock, struct span *text)
{
    enum {
        SHORTEST = sizeof "1/1/2027" - 1,
        LONGEST = sizeof "September 22nd, 2027" - 1
    };
    for (size_t size = SHORTEST; size <= LONGEST && size <= text->size; size++) {
        if (!isdigit((unsigned char)text->data[size - 1]) ||
            starts_with_digit(span_from(*text, size)))
            continue;
        const json_t *weekday = json_object_getn(clock->dates, text->data, size);
        if (weekday) {
            *text = span_from(*text, size);
            return json_string_value(weekday);
        }
    }
    return NULL;
}

static bool is_name_of(struct span word, const char *weekday)
{
    return span_is(word, weekday) || span_equal(word, (struct span){weekday, 3});
}

static struct span skip_letters(struct span *text)
{
    size_t size = 0;
    while (size < text->size && isalpha((unsigned char)text->data[size]))
        size++;
    struct span word = span_slice(*text, 0, size);
    *text = span_from(*text, size);
    return word;
}

/* "Friday, 1 January 2027" and "2027-01-01 (Friday)" are each one date. */
static bool skip_date(const struct clock *clock, struct span *text)
{
    struct span rest = *text;
    const char *weekday = skip_bare_date(clock, &rest);
    if (!weekday) {
        struct span word = skip_letters(&rest);
        span_skip(&rest, ",");
        weekday = span_skip(&rest, " ") ? skip_bare_date(clock, &rest) : NULL;
        if (!weekday || !is_name_of(word, weekday))
            return false;
    }
    *text = rest;
    bool in_brackets = span_skip(&rest, " (");
    if ((in_brackets || span_skip(&rest, ", ") || span_skip(&rest, " ")) &&
        is_name_of(skip_letters(&rest), weekday) && (!in_brackets || span_skip(&rest, ")")))
        *text = rest;
    return true;
}

/* Times */

/* What follows a date in "1/1/2027, 9:30:05 AM". */
static bool skip_time_of_day(struct span *text)
{
    struct span rest = *text;
    span_skip(&rest, ",");
    span_skip(&rest, " at");
    if (!generated_skip_pattern(&rest, " 99:99") && !generated_skip_pattern(&rest, " 9:99"))
        return false;
    generated_skip_pattern(&rest, ":99");
    for (bool more = generated_skip_pattern(&rest, ".9"); more;)
        more = generated_skip_pattern(&rest, "9");
    if (!span_skip(&rest, " AM"))
        span_skip(&rest, " PM");
    *text = rest;
    return true;
}

static int64_t minutes_away(const struct clock *clock, int64_t ms)
{
    const int64_t step_ms = STEP_MINUTES * MINUTE_MS;
    if (ms > clock->end_ms)
        return (ms - clock->end_ms + step_ms / 2) / step_ms * STEP_MINUTES;
    return ms < clock->start_ms ? (ms - clock->start_ms - step_ms / 2) / step_ms * STEP_MINUTES : 0;
}

/* A time with no zone is UTC if that makes it the present, and else local. */
static bool measure(const struct clock *clock, struct span time, int64_t *minutes)
{
    char *text = span_copy(time), *as_utc = buf_format("%sZ", text);
    int64_t ms = 0;
    bool has_zone = timestamp_parse(text, &ms);
    bool ok = has_zone || timestamp_parse(as_utc, &ms);
    *minutes = minutes_away(clock, ms);
    if (ok && !has_zone && *minutes) {
        struct tm local;
        localtime_r(&(time_t){(time_t)(clock->start_ms / 1000)}, &local);
        *minutes = minutes_away(clock, ms - local.tm_gmtoff * 1000);
    }
    free(as_utc);
    free(text);
    return ok && llabs(*minutes) <= (long long)CLOCK_MAX_DISTANCE_DAYS * DAY_MINUTES;
}

bool clock_skip_instant(struct span *text)
{
    struct span rest = *text;
    if (!generated_skip_time(&rest))
        return false;
    struct span time = span_slice(*text, 0, text->size - rest.size);
    if (span_contains(time, "T00:00:00") || span_contains(time, "T23:59:59"))
        return false;
    *text = rest;
    return true;
}

bool clock_skip(const struct clock *clock, struct span *text, struct clock_name *name)
{
    int64_t minutes = 0;
    struct span before = *text;
    bool is_time = clock_skip_instant(text);
    if (is_time ? !measure(clock, span_slice(before, 0, before.size - text->size), &minutes)
                : !skip_date(clock, text))
        return false;
    if (minutes)
        snprintf(name->text, sizeof name->text, "<now%+" PRId64 "m>", minutes);
    else
        snprintf(name->text, sizeof name->text, "%s",
                 is_time || skip_time_of_day(text) ? "<now>" : CLOCK_TODAY);
    return true;
}
