#include "mocks/core/form.h"

#include "src/net/url.h"

static json_t *decode(struct span text, char plus)
{
    struct buf escaped = {0}, bytes = {0};
    for (size_t i = 0; i < text.size; i++)
        buf_add_char(&escaped, (char)(text.data[i] == '+' ? plus : text.data[i]));
    url_add_unescaped(&bytes, buf_span(&escaped));
    json_t *decoded = jsonx_string(buf_span(&bytes));
    buf_release(&bytes);
    buf_release(&escaped);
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
