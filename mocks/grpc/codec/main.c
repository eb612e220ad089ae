/*
 * The codec as a filter, for `make interop` to compare with Python's. Each line in is a type's name
 * and a message in base64. Each line out is {json, bytes}, read and written again; or {error}.
 */
#include <stdio.h>

#include "mocks/grpc/a2a_service.h"
#include "src/base/crypto.h"

static const struct protobuf_type *find_type(struct span name)
{
    for (const struct a2a_method *method = a2a_methods; method->name; method++) {
        if (span_is(name, method->request->name))
            return method->request;
        if (span_is(name, method->response->name))
            return method->response;
    }
    return NULL;
}

static json_t *convert(struct span line)
{
    struct span name = {0};
    struct buf bytes = {0}, again = {0}, text = {0};
    struct error error = {"the line is not a type and base64"};
    span_split(&line, ' ', &name);
    const struct protobuf_type *type = find_type(name);
    json_t *json = type && crypto_base64_decode(&bytes, span_trim(line))
                       ? protobuf_read(type, buf_span(&bytes), NULL, &error)
                       : NULL;
    bool ok = json && protobuf_write(&again, type, json, PROTOBUF_REFUSE_STRANGERS, &error);
    crypto_base64_encode(&text, buf_span(&again));
    json_t *result = ok ? json_pack("{sO ss}", "json", json, "bytes", buf_text(&text))
                        : json_pack("{ss}", "error", error.message);
    json_decref(json);
    buf_release(&bytes);
    buf_release(&again);
    buf_release(&text);
    return result;
}

int main(void)
{
    char *line = NULL;
    for (size_t capacity = 0; getline(&line, &capacity, stdin) > 0;) {
        json_t *result = convert(span_of(line));
        char *text = jsonx_dump(result);
        puts(text);
        free(text);
        json_decref(result);
    }
    free(line);
    return 0;
}
