#include "src/proto/sse.h"

#include <string.h>

#include "src/base/testkit.h"
#include "src/base/utf8.h"

#define ROOMY 1000

/* Notes each event as <name|data>. Returns false if one was too large. */
static bool feed(struct sse_reader *reader, struct span input, struct buf *seen)
{
    struct sse_event event;
    enum sse_result result;
    while ((result = sse_reader_next(reader, &input, &event)) == SSE_EVENT)
        buf_printf(seen, "<%.*s|%.*s>", SPAN_ARGS(event.name), SPAN_ARGS(event.data));
    if (result == SSE_TOO_LARGE)
        buf_add_text(seen, "too large");
    return result == SSE_NEEDS_MORE;
}

/* Reads `stream` in three pieces, cut at every pair of places. */
static void expect(const char *stream, size_t limit, const char *events)
{
    struct span all = span_of(stream);
    for (size_t first = 0; first <= all.size; first++) {
        for (size_t second = first; second <= all.size; second++) {
            struct sse_reader *reader = sse_reader_new(limit);
            struct buf seen = {0};
            struct sse_event last;
            if (feed(reader, span_slice(all, 0, first), &seen) &&
                feed(reader, span_slice(all, first, second), &seen) &&
                feed(reader, span_from(all, second), &seen) && sse_reader_finish(reader, &last))
                buf_printf(&seen, "unended<%.*s>", SPAN_ARGS(last.data));
            assert_string_equal(buf_text(&seen), events);
            buf_release(&seen);
            sse_reader_free(reader);
        }
    }
}

TEST(lines_may_end_in_lf_crlf_or_cr)
{
    expect("data: a\n\ndata: b\r\n\r\ndata: c\r\r", ROOMY, "<|a><|b><|c>");
    expect("data: a\r\ndata: b\r\n\n", ROOMY, "<|a\nb>");
}

TEST(data_lines_join_and_lose_one_leading_space)
{
    expect("data:a\ndata:  b\ndata\ndata: c:d\n\n", ROOMY, "<|a\n b\n\nc:d>");
    expect("data:\n\n", ROOMY, "<|>");
}

TEST(a_name_belongs_to_one_event)
{
    expect("event: x\ndata: 1\n\ndata: 2\n\nevent: y\n\ndata: 3\n\n", ROOMY, "<x|1><|2><|3>");
}

TEST(comments_and_other_fields_are_skipped)
{
    expect(": hi\n\nid: 1\ndata: a\n:\nretry: 5\ndata: b\n\n\n", ROOMY, "<|a\nb>");
}

TEST(only_a_leading_byte_order_mark_is_skipped)
{
    expect(UTF8_BOM "data: \xC3\xA9\n\n" UTF8_BOM "data: b\n\n", ROOMY, "<|\xC3\xA9>");
}

TEST(an_unended_event_is_given_only_at_the_finish)
{
    expect("data: a\n\ndata: b\n", ROOMY, "<|a>unended<b>");
    expect("data: b", ROOMY, "unended<b>");
    expect("data: a\n\n: bye", ROOMY, "<|a>");
}

TEST(the_limit_holds_for_each_event_however_it_is_cut)
{
    expect("data: 1234\n\ndata: 1234\n\n", 10, "<|1234><|1234>");
    expect("data: 12345\n\n", 10, "too large");
    expect("data: 12\ndata: 123\n\n", 10, "too large");
}

TEST(a_written_event_keeps_its_data_on_one_line)
{
    struct buf out = {0};
    json_t *data = testkit_json("{'b':'1\\n\\ndata: 2\\r','a':null}");
    sse_write(&out, "x", data);
    assert_string_equal(buf_text(&out),
                        "event: x\ndata: {\"b\":\"1\\n\\ndata: 2\\r\",\"a\":null}\n\n");
    json_decref(data);
    buf_release(&out);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
