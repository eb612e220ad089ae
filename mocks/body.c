#include "mocks/body.h"

#include "src/base/jsonx.h"

/* Exact for valid JSON: every value but the root follows a comma, or is first in its brackets. */
static size_t count_values(struct span text)
{
    size_t count = 1;
    bool in_string = false, has_opened = false;
    for (size_t i = 0; i < text.size; i++) {
        char c = text.data[i];
        if (in_string) {
            in_string = c != '"';
            i += c == '\\';
        } else if (c > ' ') {
            count += c == ',' || (has_opened && c != ']' && c != '}');
            has_opened = c == '[' || c == '{';
            in_string = c == '"';
        }
    }
    return count;
}

static bool check_size(const struct http_request *request, struct error *error)
{
    struct span text = buf_span(&request->body);
    if (request->body_too_large)
        return error_set(error, "the body is over %d bytes", MOCK_MAX_REQUEST_BYTES);
    if (text.size > MOCK_MAX_REQUEST_VALUES && count_values(text) > MOCK_MAX_REQUEST_VALUES)
        return error_set(error, "the body has over %d JSON values", MOCK_MAX_REQUEST_VALUES);
    return text.size || error_set(error, "the body is not JSON: it is empty");
}

json_t *body_parse(const struct http_request *request, struct error *error)
{
    if (!check_size(request, error))
        return NULL;
    json_t *value = jsonx_parse(buf_span(&request->body), error);
    if (value)
        return value;
    if (error->line > 0)
        error_prefix(error, "line %d, column %d", error->line, error->column);
    error_prefix(error, "the body is not JSON");
    return NULL;
}
