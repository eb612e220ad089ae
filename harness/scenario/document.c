#include "harness/scenario/document.h"

#include "src/base/file.h"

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

struct yamlx *document_load(const struct document_format *format, const char *path,
                            struct buf *source, struct error *error)
{
    if (!file_read(path, format->max_bytes, source, error))
        return NULL;
    struct yamlx *root = yamlx_parse(buf_span(source), error);
    if (root && check_version(yamlx_get(root, "format"), format->version, error) &&
        shape_check(format->shape, root, error))
        return root;
    yamlx_free(root);
    if (!error->line)
        error->line = error->column = 1;
    return NULL;
}
