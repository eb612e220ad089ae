#include "mocks/core/form.h"

#include <ctype.h>

static bool is_escape(struct span text)
{
    return text.size >= 3 && text.data[0] == '%' && isxdigit((unsigned char)text.data[1]) &&
           isxdigit((unsigned char)text.data[2]);
}

static json_t *decode(struct span text, char plus)
{
    struct buf bytes = {0};
    for (size_t i = 0; i < text.size; i++) {
        if (is_escape(span_from(text, i))) {
            const char digits[] = {text.data[i + 1], text.data[i + 2], '\0'};
            buf_add_char(&bytes, (char)strtol(digits, NULL, 16));
            i += 2;
        } else {
            buf_add_char(&bytes, (char)(text.data[i] == '+' ? plus : text.data[i]));
        }
    }
    json_t *decoded = jsonx_string(buf_span(&bytes));
    buf_release(&bytes);
    return decoded;
}

json_t *form_decode_segment(struct span text)
{
    return decode(text, '+');
}

json_t *form_decode(struct span text)
{
    json_t *form = json_object();
    struct span pair, name;
    while (span_split(&text, '&', &pair)) {
        if (!span_split(&pair, '=', &name))
            continue;
        json_t *key = decode(name, ' ');
        json_object_setn_new(form, json_string_value(key), json_string_length(key),
                             decode(pair, ' '));
        json_decref(key);
    }
    return form;
}
