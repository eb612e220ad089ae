#include "src/gateway/body.h"

#include <ctype.h>

size_t body_count_values(struct span body)
{
    /* Every value but the outermost is the first in its brackets, or follows a comma. */
    size_t count = 1;
    bool in_string = false, just_opened = false;
    for (size_t i = 0; i < body.size; i++) {
        char c = body.data[i];
        if (in_string) {
            i += c == '\\';
            in_string = c != '"';
        } else if (!isspace((unsigned char)c)) {
            count += c == ',' || (just_opened && c != ']' && c != '}');
            just_opened = c == '[' || c == '{';
            in_string = c == '"';
        }
    }
    return count;
}
