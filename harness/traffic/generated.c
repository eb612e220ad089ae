#include "harness/traffic/generated.h"

#include <ctype.h>
#include <string.h>

#define UUID_PATTERN "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx"
#define TIME_PATTERN "9999-99-99T99:99:99"

bool generated_skip_pattern(struct span *text, const char *pattern)
{
    size_t size = 0;
    for (; pattern[size]; size++) {
        int c = size < text->size ? (unsigned char)text->data[size] : 0;
        if (pattern[size] == 'x'   ? !isxdigit(c)
            : pattern[size] == '9' ? !isdigit(c)
                                   : c != pattern[size])
            return false;
    }
    *text = span_from(*text, size);
    return true;
}

bool generated_skip_time(struct span *text)
{
    if (!generated_skip_pattern(text, TIME_PATTERN))
        return false;
    for (bool more = generated_skip_pattern(text, ".9"); more;)
        more = generated_skip_pattern(text, "9");
    if (!generated_skip_pattern(text, "Z") && !generated_skip_pattern(text, "+99:99"))
        generated_skip_pattern(text, "-99:99");
    return true;
}

bool generated_skip_uuid(struct span *text)
{
    return generated_skip_pattern(text, UUID_PATTERN);
}

const char *generated_skip_alias(struct span *text, const json_t *aliases)
{
    const char *from;
    json_t *to;
    json_object_foreach ((json_t *)aliases, from, to) {
        if (from[0] == text->data[0] && span_skip(text, from))
            return json_string_value(to);
    }
    return NULL;
}
