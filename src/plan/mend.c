#include "src/plan/mend.h"

#include <ctype.h>
#include <string.h>

#include "src/base/utf8.h"

const char *mend_id(const struct scope *scope, struct buf *id)
{
    while (id->size == 0 || strlen(id->data) < id->size || !scope_claim_id(scope, id->data)) {
        buf_truncate(id, 0);
        buf_printf(id, "call_%.18s", io_new_uuid(scope->context->io).text);
    }
    return id->data;
}

json_t *mend_arguments(struct buf *arguments)
{
    struct error error;
    struct span text = span_trim(buf_span(arguments));
    json_t *input = text.size > 0 ? jsonx_parse(text, &error) : json_object();
    if (!input)
        input = jsonx_string(text);
    if (text.size == 0 || !json_is_object(input)) {
        buf_truncate(arguments, 0);
        buf_add_text(arguments, "{}");
    } else if (span_starts_with(text, UTF8_BOM) || strpbrk(arguments->data, "\f\v")) {
        /* These are passed over here, but are no white space to a strict reader. */
        buf_truncate(arguments, 0);
        jsonx_write(arguments, input);
    }
    return input;
}

void mend_name(struct buf *name)
{
    if (name->size > PLAN_TOOL_ID_MAX)
        buf_truncate(name, PLAN_TOOL_ID_MAX);
    for (size_t i = 0; i < name->size; i++) {
        if (!isalnum((unsigned char)name->data[i]) && name->data[i] != '-')
            name->data[i] = '_';
    }
}
