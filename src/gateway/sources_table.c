#include "src/gateway/sources_table.h"

#include <inttypes.h>

#include "src/base/utf8.h"
#include "src/sources/markup.h"

#define DESCRIPTION_LENGTH 48 /* code points */

/* Sources come from other people's collections, and a terminal obeys what it is sent. */
static void add_printable(struct buf *out, struct span text)
{
    while (text.size) {
        uint32_t c = utf8_next(&text);
        bool is_control = c < 0x20 || (c >= 0x7F && c < 0xA0);
        utf8_add(out, is_control || c == UTF8_INVALID ? '?' : c);
    }
}

static struct span field(const json_t *object, const char *key)
{
    return jsonx_span(json_object_get(object, key));
}

static int name_width(const json_t *sources)
{
    size_t width = sizeof "NAME" - 1;
    for (size_t i = 0; i < json_array_size(sources); i++) {
        size_t length = utf8_length(field(json_array_get(sources, i), "name"));
        width = length > width ? length : width;
    }
    return (int)width;
}

static const char *remark_on(const json_t *source)
{
    bool from_model = json_is_true(json_object_get(source, "hidden_from_model"));
    bool from_user = json_is_true(json_object_get(source, "hidden_from_user"));
    if (json_is_true(json_object_get(source, "denied")))
        return "(denied) ";
    if (from_model)
        return from_user ? "(hidden) " : "(slash only) ";
    return from_user ? "(no slash) " : "";
}

static void add_row(struct buf *out, const json_t *source, int width)
{
    struct span name = field(source, "name");
    add_printable(out, name);
    buf_printf(out, "%*s  %-8s  %7" PRId64 "  %7" PRId64 "  %7" PRId64 "  %s",
               width - (int)utf8_length(name), "", jsonx_text(source, "kind"),
               jsonx_integer(source, "tokens.listing", 0), jsonx_integer(source, "tokens.body", 0),
               jsonx_integer(source, "tokens.files", 0), remark_on(source));
    struct buf description = {0};
    markup_add_line(&description, field(source, "description"), DESCRIPTION_LENGTH);
    add_printable(out, buf_span(&description));
    buf_release(&description);
    buf_add_char(out, '\n');
}

static void add_sources(struct buf *out, const json_t *sources, const json_t *tokens)
{
    int width = name_width(sources);
    buf_printf(out, "%-*s  KIND      LISTING     BODY    FILES  DESCRIPTION\n", width, "NAME");
    for (size_t i = 0; i < json_array_size(sources); i++)
        add_row(out, json_array_get(sources, i), width);
    buf_printf(out,
               "\nEstimated tokens, at four Latin characters each:\n"
               "%9" PRId64 "  tier 1, the listings with their tags: in every request to the LLM\n"
               "%9" PRId64 "  tier 2, the bodies: each only once it is loaded\n"
               "%9" PRId64 "  tier 3, the files: each only once it is asked for\n\n",
               jsonx_integer(tokens, "listing", 0), jsonx_integer(tokens, "body", 0),
               jsonx_integer(tokens, "files", 0));
}

static void add_diagnostics(struct buf *out, const json_t *diagnostics)
{
    for (size_t i = 0; i < json_array_size(diagnostics); i++) {
        const json_t *diagnostic = json_array_get(diagnostics, i);
        add_printable(out, field(diagnostic, "path"));
        buf_printf(out, ": %s: ", jsonx_text(diagnostic, "level"));
        add_printable(out, field(diagnostic, "message"));
        buf_printf(out, " [%s]\n", jsonx_text(diagnostic, "code"));
    }
    if (json_array_size(diagnostics))
        buf_add_char(out, '\n');
}

size_t sources_table_count_skipped(const json_t *report)
{
    const json_t *diagnostics = json_object_get(report, "diagnostics");
    size_t count = 0;
    for (size_t i = 0; i < json_array_size(diagnostics); i++)
        count += jsonx_is(json_array_get(diagnostics, i), "level", "error");
    return count;
}

void sources_table_write(struct buf *out, const json_t *report)
{
    const json_t *sources = json_object_get(report, "sources");
    const json_t *diagnostics = json_object_get(report, "diagnostics");
    if (json_array_size(sources))
        add_sources(out, sources, json_object_get(report, "tokens"));
    add_diagnostics(out, diagnostics);
    size_t count = json_array_size(sources), skipped = sources_table_count_skipped(report);
    size_t warnings = json_array_size(diagnostics) - skipped;
    buf_printf(out,
               "%zu source%s, %zu skipped, %zu warning%s; load, delegate and slash names are %s\n",
               count, count == 1 ? "" : "s", skipped, warnings, warnings == 1 ? "" : "s",
               json_is_true(json_object_get(report, "sources_on")) ? "on" : "off");
}
