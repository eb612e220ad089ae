#include "mocks/core/body.h"

#include "src/base/jsonx.h"
#include "src/base/jsonx_count.h"

static bool check_size(const struct http_request *request, struct error *error)
{
    struct span text = buf_span(&request->body);
    if (request->body_too_large)
        return error_set(error, "the body is over %d bytes", MOCK_MAX_REQUEST_BYTES);
    if (!jsonx_count_fits(text, MOCK_MAX_REQUEST_VALUES, error))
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
