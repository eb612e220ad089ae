#include "harness/traffic/sse_strict.h"

#include <ctype.h>

#include "src/base/utf8.h"

#define QUOTED_BYTES 60

void sse_strict_release(struct sse_strict *reader)
{
    buf_release(&reader->line);
    buf_release(&reader->name);
    buf_release(&reader->data);
    *reader = (struct sse_strict){0};
}

/* A comment, or a field of any name. Other text has most likely strayed from the line before. */
static bool looks_like_a_field(struct span field, struct span line)
{
    for (size_t i = 0; i < field.size; i++)
        if (!isalnum((unsigned char)field.data[i]) && field.data[i] != '-' && field.data[i] != '_')
            return false;
    return field.size < line.size || span_is(field, "id") || span_is(field, "retry");
}

static bool read_field(struct sse_strict *reader, struct span line, struct error *error)
{
    struct span field = span_slice(line, 0, span_find(line, span_of(":")));
    struct span value = span_from(line, field.size + 1);
    span_skip(&value, " ");

    if (span_is(field, "data")) {
        buf_add(&reader->data, value);
        buf_add_char(&reader->data, '\n');
    } else if (span_is(field, "event")) {
        if (reader->name.size > 0 && !reader->tolerant)
            return error_set_at(error, reader->lines_read, 1,
                                "an event is named twice; is the blank line before it missing?");
        buf_truncate(&reader->name, 0);
        buf_add(&reader->name, value);
    } else if (!reader->tolerant && !looks_like_a_field(field, line)) {
        return error_set_at(error, reader->lines_read, 1, "this line is no SSE field: %.*s",
                            SPAN_ARGS(utf8_clip(line, QUOTED_BYTES)));
    }
    return true;
}

static enum sse_strict_result end_event(struct sse_strict *reader, struct sse_strict_event *event)
{
    struct span data = buf_span(&reader->data);
    if (data.size == 0 && (reader->tolerant || reader->name.size == 0)) {
        buf_truncate(&reader->name, 0);
        return SSE_STRICT_MORE;
    }
    *event = (struct sse_strict_event){
        .name = buf_span(&reader->name),
        .data = span_slice(data, 0, data.size ? data.size - 1 : 0),
        .is_dropped = data.size == 0,
    };
    reader->delivered = true;
    return SSE_STRICT_EVENT;
}

static enum sse_strict_result end_line(struct sse_strict *reader, struct sse_strict_event *event,
                                       struct error *error)
{
    struct span line = buf_span(&reader->line);
    if (reader->lines_read++ == 0)
        span_skip(&line, UTF8_BOM);

    size_t valid = utf8_valid_size(line);
    if (valid < line.size) {
        error_set_at(error, reader->lines_read, (int)utf8_length(span_slice(line, 0, valid)) + 1,
                     "the byte 0x%02X is not UTF-8", (unsigned char)line.data[valid]);
        return SSE_STRICT_INVALID;
    }
    if (line.size == 0)
        return end_event(reader, event);
    return read_field(reader, line, error) ? SSE_STRICT_MORE : SSE_STRICT_INVALID;
}

static size_t bytes_before_line_end(struct span input)
{
    size_t size = 0;
    while (size < input.size && input.data[size] != '\n' && input.data[size] != '\r')
        size++;
    return size;
}

enum sse_strict_result sse_strict_next(struct sse_strict *reader, struct span *input,
                                       struct sse_strict_event *event, struct error *error)
{
    if (reader->delivered) {
        buf_truncate(&reader->name, 0);
        buf_truncate(&reader->data, 0);
        reader->delivered = false;
    }
    while (input->size > 0) {
        if (reader->after_cr)
            span_skip(input, "\n");
        reader->after_cr = false;

        size_t size = bytes_before_line_end(*input);
        size_t held = reader->name.size + reader->data.size + reader->line.size;
        if (held + size > SSE_STRICT_MAX_EVENT_BYTES) {
            error_set_at(error, reader->lines_read + 1, 1, "an event is larger than %d bytes",
                         SSE_STRICT_MAX_EVENT_BYTES);
            return SSE_STRICT_INVALID;
        }
        buf_add(&reader->line, span_slice(*input, 0, size));
        *input = span_from(*input, size);
        if (input->size == 0)
            break;

        reader->after_cr = input->data[0] == '\r';
        *input = span_from(*input, 1);
        enum sse_strict_result result = end_line(reader, event, error);
        buf_truncate(&reader->line, 0);
        if (result != SSE_STRICT_MORE)
            return result;
    }
    return SSE_STRICT_MORE;
}

bool sse_strict_end(const struct sse_strict *reader, struct error *error)
{
    bool has_fields = !reader->delivered && reader->name.size + reader->data.size > 0;
    bool in_field = reader->line.size > 0 && reader->line.data[0] != ':';
    if (!has_fields && !in_field)
        return true;
    return error_set_at(error, reader->lines_read + 1, 1,
                        "the stream ends inside an event; with no blank line, clients drop it");
}
