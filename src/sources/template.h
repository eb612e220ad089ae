/*
 * The part of Jinja that goose recipes use. A template is parsed once and rendered many times.
 *
 *     {{ name }}   {{ 'literal' }}   {{ name | indent(2) }}   {# comment #}
 *     {% if C %} {% elif C %} {% else %} {% endif %}   {% raw %} {% endraw %}
 *
 * A condition is made of names, quoted strings, true, false, ==, !=, in, not in, not, and, or and
 * parentheses. A `-` inside a delimiter trims the white space outside it; otherwise a tag removes
 * only itself. `indent` does nothing. Braces around what is no expression, such as {{two words}},
 * are text. What a name stands for is inserted as it is, and never scanned for tags.
 */
#ifndef SOURCES_TEMPLATE_H
#define SOURCES_TEMPLATE_H

#include "src/base/jsonx.h"

#define TEMPLATE_MAX_DEPTH 32       /* of `if` inside `if` */
#define TEMPLATE_MAX_TAG_TOKENS 256 /* names, strings and operators in one tag */
#define TEMPLATE_MAX_OUTPUT_BYTES ((size_t)1024 * 1024)

struct template;

enum template_status {
    TEMPLATE_OK,
    TEMPLATE_UNSUPPORTED, /* outside the subset, malformed, or over a limit */
    TEMPLATE_UNDECLARED,  /* uses a name, in any branch, that `names` lacks */
};

/*
 * The keys of `names` may be used. One that maps to true is a flag, which holds only if its value
 * is "true"; any other holds unless its value is empty. On failure *out is NULL, and the error
 * quotes the tag and has its line within `text`.
 */
enum template_status template_parse(struct template **out, struct span text, const json_t *names,
                                    struct error *error);
void template_free(struct template *template);

/*
 * Appends the text to *out. `values` is an object of strings. Fails, leaving *out as it was, if a
 * name that it reaches has no value or the text would pass TEMPLATE_MAX_OUTPUT_BYTES.
 */
bool template_render(const struct template *template, const json_t *values, struct buf *out,
                     struct error *error);

#endif
