#include "src/base/log.h"

#include <stdio.h>

#include "src/base/timestamp.h"

void log_event(enum log_level level, const char *event, json_t *fields)
{
    static const char *const levels[] = {"info", "warning", "error"};
    struct timestamp now = timestamp_from_ms(timestamp_now_ms());
    json_t *entry =
        json_pack("{ss ss ss}", "time", now.text, "level", levels[level], "event", event);
    json_object_update(entry, fields);

    struct buf line = {0};
    jsonx_write(&line, entry);
    buf_add_char(&line, '\n');
    fwrite(line.data, 1, line.size, stderr);
    buf_release(&line);
    json_decref(entry);
    json_decref(fields);
}
