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

#define TEMPLATE_MAX_DEPTH 32      /* of `if` inside `if` */
#define TEMPLATE_MAX_TAG_TOKENS 256 /* names, strings and operators in one tag */
#define TEMPLATE_MAX_OUTPUT_BYTES ((size_t)1024 * 1024)

struct template;

/* NULL if the text leaves the subset. The error quotes the tag, and has its line within `text`. */
struct template *template_parse(struct span text, struct error *error);
void template_free(struct template *template);

/* An object from each name that is used, in any branch, to the line of its first use. */
const json_t *template_names(const struct template *template);

/*
 * Appends the text to *out. `values` is an object of strings and booleans; a string is true unless
 * it is empty, and a boolean reads and compares as "true" or "false". Fails, leaving *out as it
 * was, if a name has no value or the text would pass TEMPLATE_MAX_OUTPUT_BYTES.
 */
bool template_render(const struct template *template, const json_t *values, struct buf *out,
                     struct error *error);

#endif
