#include "mocks/agent/style.h"

const struct shape style_shape = {.words = WORDS("unknown-members", "sparse", "crlf", "cr", "bom",
                                                 "no-space", "comments", "fields", "multi-line")};

static const struct framing {
    const char *style;
    const char *start;  /* of the stream */
    const char *before; /* the data */
    const char *fold;   /* after the data's first byte, which is a brace */
    const char *after;
} framings[] = {
    {NULL, "", "data: ", "", "\n\n"},
    {"crlf", "", "data: ", "", "\r\n\r\n"},
    {"cr", "", "data: ", "", "\r\r"},
    {"bom", "\xEF\xBB\xBF", "data: ", "", "\n\n"},
    {"no-space", "", "data:", "", "\n\n"},
    {"comments", ": open\n\n", ": ping\n\n\n:\ndata: ", "", "\n: data: {}\n\n"},
    {"fields", "retry: 1000\n\n", "event: message\nid: 7\ndata: ", "", "\nlater: field\n\n"},
    {"multi-line", "", "data: ", "\ndata: ", "\n\n"},
};

char *style_new_event(const char *style, struct span json, bool is_first)
{
    const struct framing *framing = framings;
    for (size_t i = 1; i < COUNT_OF(framings); i++)
        if (span_is(span_of(style), framings[i].style))
            framing = &framings[i];
    return buf_format("%s%s%.*s%s%.*s%s", is_first ? framing->start : "", framing->before,
                      SPAN_ARGS(span_slice(json, 0, 1)), framing->fold,
                      SPAN_ARGS(span_from(json, 1)), framing->after);
}

static void leave_out_optional(json_t *object)
{
    for (const char *const *key = WORDS("name", "timestamp", "history", "lastChunk"); *key; key++)
        json_object_del(object, *key);
    if (json_is_false(json_object_get(object, "append")))
        json_object_del(object, "append");
}

void style_restate(const char *style, json_t *value)
{
    if (!style)
        return;
    for (size_t i = 0; i < json_array_size(value); i++)
        style_restate(style, json_array_get(value, i));
    if (!json_is_object(value))
        return;
    for (const char *const *key =
             WORDS("status", "message", "history", "artifact", "artifacts", "parts", "content");
         *key; key++)
        style_restate(style, json_object_get(value, *key));
    if (span_is(span_of(style), "sparse"))
        leave_out_optional(value);
    if (span_is(span_of(style), "unknown-members"))
        json_object_set_new(value, "laterAddition", json_pack("{s[i]}", "since", 2));
}
