#include "src/base/timestamp.h"

#include <ctype.h>
#include <stdio.h>
#include <time.h>

int64_t timestamp_now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

struct timestamp timestamp_from_ms(int64_t unix_ms)
{
    int ms = (int)(unix_ms % 1000);
    time_t seconds = (time_t)(unix_ms / 1000 - (ms < 0));
    struct tm parts = {0};
    struct timestamp stamp;
    gmtime_r(&seconds, &parts);
    size_t size = strftime(stamp.text, sizeof stamp.text, "%Y-%m-%dT%H:%M:%S", &parts);
    snprintf(stamp.text + size, sizeof stamp.text - size, ".%03dZ", (ms + 1000) % 1000);
    return stamp;
}

bool timestamp_parse(const char *text, int64_t *unix_ms)
{
    struct tm date = {0}, zone = {0};
    int64_t ms = 0;
    bool has_more = false;
    text = text ? strptime(text, "%Y-%m-%dT%H:%M:%S", &date) : NULL;
    if (text && *text == '.') {
        for (int64_t unit = 100; isdigit((unsigned char)*++text); unit /= 10) {
            ms += unit * (*text - '0');
            has_more = has_more || (!unit && *text != '0');
        }
    }
    text = text ? strptime(text, "%z", &zone) : NULL;
    *unix_ms = (timegm(&date) - zone.tm_gmtoff) * 1000 + ms + has_more;
    return text && !*text;
}
