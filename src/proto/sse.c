#include "src/proto/sse.h"

#include "src/base/utf8.h"

struct sse_reader {
    size_t max_event_bytes;
    struct buf line; /* the start of a line whose end has not come yet */
    struct buf name;
    struct buf data;
    bool has_data;
    bool delivered; /* name and data belong to the event last given out */
    bool after_cr;  /* an LF that comes next is the rest of a CRLF */
    bool past_first_line;
};

void sse_write(struct buf *out, const char *name, const json_t *data)
{
    buf_add_text(out, "event: ");
    buf_add_text(out, name);
    buf_add_text(out, "\ndata: ");
    jsonx_write(out, data);
    buf_add_text(out, "\n\n");
}

struct sse_reader *sse_reader_new(size_t max_event_bytes)
{
    struct sse_reader *reader = mem_alloc(sizeof *reader);
    reader->max_event_bytes = max_event_bytes;
    return reader;
}

void sse_reader_free(struct sse_reader *reader)
{
    if (!reader)
        return;
    buf_release(&reader->line);
    buf_release(&reader->name);
    buf_release(&reader->data);
    free(reader);
}

static void start_event(struct sse_reader *reader)
{
    buf_truncate(&reader->name, 0);
    buf_truncate(&reader->data, 0);
    reader->has_data = false;
    reader->delivered = false;
}

static bool deliver(struct sse_reader *reader, struct sse_event *event)
{
    if (!reader->has_data) {
        start_event(reader);
        return false;
    }
    *event = (struct sse_event){buf_span(&reader->name), buf_span(&reader->data)};
    reader->delivered = true;
    return true;
}

/* Takes in one whole line. Returns true if it is the blank line that ends an event. */
static bool read_line(struct sse_reader *reader, struct span line)
{
    if (!reader->past_first_line)
        span_skip(&line, UTF8_BOM);
    reader->past_first_line = true;

    struct span field;
    if (!span_split(&line, ':', &field))
        return true;
    span_skip(&line, " ");
    if (span_is(field, "data")) {
        if (reader->has_data)
            buf_add_char(&reader->data, '\n');
        buf_add(&reader->data, line);
        reader->has_data = true;
    } else if (span_is(field, "event")) {
        buf_truncate(&reader->name, 0);
        buf_add(&reader->name, line);
    }
    return false;
}

static size_t line_size(struct span text)
{
    size_t size = 0;
    while (size < text.size && text.data[size] != '\n' && text.data[size] != '\r')
        size++;
    return size;
}

enum sse_result sse_reader_next(struct sse_reader *reader, struct span *input,
                                struct sse_event *event)
{
    if (reader->delivered)
        start_event(reader);
    while (input->size > 0) {
        if (reader->after_cr)
            span_skip(input, "\n");
        reader->after_cr = false;

        size_t size = line_size(*input);
        if (reader->data.size + reader->line.size + size > reader->max_event_bytes)
            return SSE_TOO_LARGE;
        struct span line = span_slice(*input, 0, size);
        bool whole = size < input->size;
        reader->after_cr = whole && input->data[size] == '\r';
        *input = span_from(*input, size + 1);

        /* A line that arrives in one piece is read where it lies. */
        if (!whole || reader->line.size > 0) {
            buf_add(&reader->line, line);
            line = buf_span(&reader->line);
        }
        if (!whole)
            break;
        bool blank = read_line(reader, line);
        buf_truncate(&reader->line, 0);
        if (blank && deliver(reader, event))
            return SSE_EVENT;
    }
    return SSE_NEEDS_MORE;
}

bool sse_reader_finish(struct sse_reader *reader, struct sse_event *event)
{
    if (reader->delivered)
        start_event(reader);
    read_line(reader, buf_span(&reader->line));
    buf_truncate(&reader->line, 0);
    return deliver(reader, event);
}
