#include "harness/cli/credentials.h"

#include <stdlib.h>
#include <string.h>

bool credentials_read(struct headers *headers, const struct arguments *fields, const char *variable,
                      const char *prefix, struct error *error)
{
    for (size_t i = 0; i < fields->count; i++) {
        struct span rest = span_of(fields->items[i]), before = {0};
        span_split(&rest, ':', &before);
        char *name = span_copy(before), *value = span_copy(span_trim(rest));
        bool added = *value && headers_add(headers, name, value);
        free(name);
        free(value);
        if (!added)
            return error_set(error, "--%sheader number %zu is not \"NAME: VALUE\"", prefix, i + 1);
    }
    if (!variable)
        return true;
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    const char *token = variable[strspn(variable, letters)] ? NULL : getenv(variable);
    if (!token || !*token)
        return error_set(error,
                         "--%sbearer-env must name a variable that is set and exported. Give its "
                         "name, without a $",
                         prefix);
    if (headers_get(headers, "Authorization"))
        return error_set(error, "--%sbearer-env and a header both give Authorization", prefix);
    char *value = buf_format("Bearer %s", token);
    bool added = headers_add(headers, "Authorization", value);
    free(value);
    return added || error_set(error, "the token in %s holds a control character", variable);
}
