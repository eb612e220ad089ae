#include "src/base/timestamp.h"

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
