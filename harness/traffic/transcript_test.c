#include "harness/traffic/transcript.h"

#include "src/base/testkit.h"

#define ID_A "0a1b2c3d-0000-4000-8000-00000000000a"
#define ID_B "0a1b2c3d-0000-4000-8000-00000000000b"

static void check(const char *stream, const char *wanted)
{
    struct buf out = {0};
    json_t *aliases = testkit_json("{'127.0.0.1:40000': '<shop>'}");
    transcript_make(&out, span_of(stream), aliases);
    assert_span(buf_span(&out), wanted);
    json_decref(aliases);
    buf_release(&out);
}

TEST(ids_are_numbered_by_first_appearance)
{
    check("data: " ID_B " " ID_A "\n\ndata: x" ID_B, "data: <id-1> <id-2>\n\ndata: x<id-1>");
    check("data: 0a1b2c3d-0000-4000-8000-0\n", "data: 0a1b2c3d-0000-4000-8000-0\n");
}

TEST(only_the_given_addresses_are_replaced)
{
    check("data: 127.0.0.1:40000/a 127.0.0.1:3773\n", "data: <shop>/a 127.0.0.1:3773\n");
}

TEST(keep_alives_go_and_every_other_byte_stays)
{
    check(": a\n\ndata: 1\n: b\n\n: c\r\n\r\ndata:2\r\n\r\n\n", "data: 1\n\ndata:2\r\n\r\n\n");
}

TEST(the_first_frame_that_differs_is_found)
{
    struct transcript_difference found;
    struct span stored = span_of("data: 1\n\ndata: 2\n\n");
    assert_false(transcript_differs(stored, stored, &found));

    assert_true(transcript_differs(stored, span_of("data: 1\n\ndata: 3\n\ndata: 4\n\n"), &found));
    assert_int_equal(found.frame, 2);
    assert_int_equal(found.line, 3);
    assert_int_equal(found.byte, 7);
    assert_span(found.expected, "data: 2\n\n");
    assert_span(found.actual, "data: 3\n\n");

    assert_true(transcript_differs(stored, span_of("data: 1\n\n"), &found));
    assert_span(found.actual, "");
    assert_true(transcript_differs(span_of("data: 1\n\n"), stored, &found));
    assert_span(found.expected, "");
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
