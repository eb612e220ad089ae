#include "harness/traffic/sse_strict.h"

#include <stdio.h>
#include <string.h>

#include "src/base/testkit.h"
#include "src/base/utf8.h"

/* Feeds `first` bytes and then `step` at a time. Gives "NAME=DATA|" for each event, or the error.
 */
static char *read_in_pieces(struct span stream, size_t first, size_t step)
{
    struct sse_strict reader = {0};
    struct sse_strict_event event;
    struct error error;
    struct buf out = {0};
    enum sse_strict_result result = SSE_STRICT_MORE;
    for (size_t size = first; stream.size > 0 && result != SSE_STRICT_INVALID; size = step) {
        struct span piece = span_slice(stream, 0, size);
        stream = span_from(stream, size);
        while ((result = sse_strict_next(&reader, &piece, &event, &error)) == SSE_STRICT_EVENT)
            buf_printf(&out, "%.*s=%.*s|", SPAN_ARGS(event.name), SPAN_ARGS(event.data));
    }
    if (result == SSE_STRICT_INVALID || !sse_strict_end(&reader, &error))
        buf_printf(&out, "%d:%d: %s", error.line, error.column, error.message);
    sse_strict_release(&reader);
    return buf_take(&out);
}

static void check_every_split(const char *stream, const char *wanted)
{
    for (size_t cut = 0; cut <= strlen(stream); cut++) {
        char *halves = read_in_pieces(span_of(stream), cut, SIZE_MAX);
        char *bytes = read_in_pieces(span_of(stream), cut, 1);
        assert_string_equal(halves, wanted);
        assert_string_equal(bytes, wanted);
        free(halves);
        free(bytes);
    }
}

TEST(valid_streams_read_the_same_however_they_are_cut)
{
    check_every_split("event: a\ndata: é😀\n\nevent:b\ndata:2\n\n", "a=é😀|b=2|");
    check_every_split("event: a\r\ndata: 1\r\n\r\ndata: 2\r\n\r\n", "a=1|=2|");
    check_every_split("event: a\rdata: 1\r\rdata: 2\n\r", "a=1|=2|");
    check_every_split(UTF8_BOM "data: 1\n\n", "=1|");
    check_every_split(": hello\n\n\ndata: 1\n:\nid: 7\nretry: 5\n\n: bye", "=1|");
    check_every_split("data: a\ndata:  b: c\ndata\n\n", "=a\n b: c\n|");
    check_every_split("data:\n\n", "=|");
    check_every_split("x-trace: 7\ndata: 1\nid\n\n", "=1|");
}

TEST(what_a_browser_would_drop_is_refused)
{
    check_every_split("data: 1\n\ndata: é\xC3\n\n", "=1|3:8: the byte 0xC3 is not UTF-8");
    check_every_split("a b: 1\n\n", "1:1: this line is no SSE field: a b: 1");
    check_every_split("\n" UTF8_BOM "data\n", "2:1: this line is no SSE field: " UTF8_BOM "data");
    check_every_split("event: a\ndata: 1\nevent: b\n",
                      "3:1: an event is named twice; is the blank line before it missing?");
    check_every_split("data: 1\n",
                      "2:1: the stream ends inside an event; with no blank line, clients drop it");
    check_every_split("data: 1\n\nda", "=1|3:1: the stream ends inside an event; with no blank "
                                       "line, clients drop it");
}

TEST(an_event_may_be_as_large_as_the_limit_and_no_larger)
{
    for (size_t extra = 0; extra <= 1; extra++) {
        size_t size = SSE_STRICT_MAX_EVENT_BYTES + extra;
        char *bytes = mem_alloc(size + 2);
        memset(bytes + sprintf(bytes, "data:"), 'x', size - strlen("data:"));
        bytes[size] = bytes[size + 1] = '\n';

        struct sse_strict reader = {0};
        struct sse_strict_event event;
        struct error error;
        struct span input = {bytes, size + 2};
        assert_int_equal(sse_strict_next(&reader, &input, &event, &error),
                         extra ? SSE_STRICT_INVALID : SSE_STRICT_EVENT);
        sse_strict_release(&reader);
        free(bytes);
    }
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
