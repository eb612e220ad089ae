#include "harness/snapshot/token.h"

#include <ctype.h>

#include "harness/traffic/generated.h"

#define UUID_FIRST_DASH 8 /* looked at first, for speed */
#define BARE_UUID_BYTES 32
#define BARE_UUID_VERSION 12 /* likewise */

bool token_skip_id(struct span *text)
{
    struct span rest = *text;
    if (!generated_skip_pattern(&rest, "xxxxxxxxxxxx4xxxxxxxxxxxxxxxxxxx") ||
        !strchr("89ab", text->data[BARE_UUID_VERSION + 4]) ||
        (rest.size && isxdigit((unsigned char)rest.data[0])))
        return generated_skip_uuid(text);
    *text = rest;
    return true;
}

bool token_may_start_id(struct span text, char last)
{
    bool has_mark = (text.size > UUID_FIRST_DASH && text.data[UUID_FIRST_DASH] == '-') ||
                    (text.size >= BARE_UUID_BYTES && text.data[BARE_UUID_VERSION] == '4' &&
                     !isxdigit((unsigned char)last));
    return has_mark && token_skip_id(&text);
}

static bool skip_digits(struct span *text)
{
    bool has_one = generated_skip_pattern(text, "9");
    while (generated_skip_pattern(text, "9"))
        continue;
    return has_one;
}

bool token_skip_placeholder(struct span *text)
{
    if (!text->size || text->data[0] != '<')
        return false;
    struct span rest = *text;
    bool is_one;
    if (span_skip(&rest, TOKEN_ID_START))
        is_one = skip_digits(&rest) && span_skip(&rest, ".") && skip_digits(&rest);
    else if (span_skip(&rest, "<now+") || span_skip(&rest, "<now-"))
        is_one = skip_digits(&rest) && span_skip(&rest, "m");
    else
        is_one = span_skip(&rest, "<id") || span_skip(&rest, "<time") ||
                 span_skip(&rest, "<today") || span_skip(&rest, "<now");
    if (!is_one || !span_skip(&rest, ">"))
        return false;
    *text = rest;
    return true;
}
