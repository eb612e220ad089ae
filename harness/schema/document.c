#include "harness/schema/document.h"

#include "src/base/text_file.h"

#define NO_BREAK_SPACE "\xC2\xA0"

/* Comes before the shape, since the keys of a later format would only look like mistakes. */
static bool check_version(const struct yamlx *node, int latest, struct error *error)
{
    int64_t version;
    if (!node)
        return true;
    if (!span_to_integer(yamlx_span(node), &version) || version < 1)
        return error_set_at(error, node->line, node->column, "format must be a version, such as %d",
                            latest);
    return version <= latest ||
           error_set_at(error, node->line, node->column,
                        "format %s is later than this Assay reads (%d); upgrade Assay", node->text,
                        latest);
}

/* The first line with a no-break space in its indentation or after a colon, or 0. */
static int line_with_no_break_space(struct span text)
{
    struct span line;
    for (int number = 1; span_split(&text, '\n', &line); number++) {
        line = span_trim(line);
        span_skip(&line, "-");
        if (span_starts_with(line, NO_BREAK_SPACE) || span_contains(line, ":" NO_BREAK_SPACE))
            return number;
    }
    return 0;
}

/* Names the causes that cannot be seen in an editor, and that YAML blames on something else. */
static void explain(struct span text, struct error *error)
{
    struct error cause = *error;
    int line = line_with_no_break_space(text);
    if (!span_trim(text).size)
        error_set_at(error, 1, 1, "the file is empty");
    else if (line)
        error_set_at(error, cause.line, cause.column,
                     "%s (line %d has a no-break space, which YAML takes for text)", cause.message,
                     line);
}

struct yamlx *document_parse(const struct document_format *format, struct span text,
                             struct error *error)
{
    struct yamlx *root = yamlx_parse(text, error);
    if (root && format->complete)
        format->complete(root, format->from);
    if (root && check_version(yamlx_get(root, "format"), format->version, error) &&
        shape_check(format->shape, root, error))
        return root;
    yamlx_free(root);
    if (!error->line)
        error->line = error->column = 1;
    explain(text, error);
    return NULL;
}

struct yamlx *document_load(const struct document_format *format, const char *path,
                            struct buf *source, struct error *error)
{
    if (!text_file_read(path, format->max_bytes, source, error))
        return NULL;
    return document_parse(format, buf_span(source), error);
}
