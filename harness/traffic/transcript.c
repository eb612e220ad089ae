#include "harness/traffic/transcript.h"

#include "harness/traffic/generated.h"

/* Moves one line, with its line end, from *rest to the result. */
static struct span next_line(struct span *rest)
{
    struct span whole = *rest;
    while (rest->size > 0 && !span_skip(rest, "\r\n") && !span_skip(rest, "\n") &&
           !span_skip(rest, "\r"))
        *rest = span_from(*rest, 1);
    return span_slice(whole, 0, whole.size - rest->size);
}

static bool is_blank(struct span line)
{
    return line.data[0] == '\r' || line.data[0] == '\n';
}

/* `numbers` maps each UUID so far to its number. */
static void add_numbered(struct buf *out, struct span uuid, json_t *numbers)
{
    json_t *number = json_object_getn(numbers, uuid.data, uuid.size);
    if (!number) {
        number = json_integer((json_int_t)json_object_size(numbers) + 1);
        json_object_setn_new(numbers, uuid.data, uuid.size, number);
    }
    buf_printf(out, "<id-%lld>", (long long)json_integer_value(number));
}

static void add_line(struct buf *out, struct span line, const json_t *aliases, json_t *numbers)
{
    while (line.size > 0) {
        struct span before = line;
        const char *alias = generated_skip_alias(&line, aliases);
        if (alias) {
            buf_add_text(out, alias);
        } else if (generated_skip_uuid(&line)) {
            add_numbered(out, span_slice(before, 0, before.size - line.size), numbers);
        } else {
            buf_add_char(out, line.data[0]);
            line = span_from(line, 1);
        }
    }
}

void transcript_make(struct buf *out, struct span stream, const json_t *aliases)
{
    json_t *numbers = json_object();
    bool has_comment = false, has_field = false; /* since the last blank line */
    while (stream.size > 0) {
        struct span line = next_line(&stream);
        if (is_blank(line)) {
            if (has_field || !has_comment)
                buf_add(out, line);
            has_comment = has_field = false;
        } else if (line.data[0] == ':') {
            has_comment = true;
        } else {
            has_field = true;
            add_line(out, line, aliases, numbers);
        }
    }
    json_decref(numbers);
}

/* Moves one frame, with its blank line, from *rest to the result, and counts its lines. */
static struct span next_frame(struct span *rest, size_t *lines)
{
    struct span whole = *rest;
    *lines = 0;
    for (bool ended = false; rest->size > 0 && !ended; ++*lines)
        ended = is_blank(next_line(rest));
    return span_slice(whole, 0, whole.size - rest->size);
}

bool transcript_differs(struct span expected, struct span actual,
                        struct transcript_difference *difference)
{
    size_t lines;
    for (size_t frame = 1, line = 1; expected.size + actual.size > 0; frame++, line += lines) {
        struct span got = next_frame(&actual, &lines);
        struct span wanted = next_frame(&expected, &lines);
        if (span_equal(wanted, got))
            continue;

        size_t same = 0;
        while (same < wanted.size && same < got.size && wanted.data[same] == got.data[same])
            same++;
        *difference = (struct transcript_difference){frame, line, same + 1, wanted, got};
        return true;
    }
    return false;
}
