#include "src/sources/load.h"

#include <inttypes.h>
#include <string.h>

#include "src/base/utf8.h"
#include "src/sources/goose_recipe.h"
#include "src/sources/listing.h"
#include "src/sources/markup.h"

#define MAX_QUOTED_PATH_BYTES 200 /* of an unknown file, in the error */

struct call {
    struct span source, file; /* empty if not given */
    const json_t *parameters;
    int64_t offset;
};

void load_result_release(struct load_result *result)
{
    buf_release(&result->text);
    buf_release(&result->title);
    result->remote = NULL;
}

void load_add_description(const struct shelf *shelf, struct buf *out)
{
    buf_add_text(out, "Reads a recipe, skill or agent into this conversation. With no arguments it "
                      "lists them all. With `source` it gives that one's instructions and the "
                      "names of its files; add `file` to read one of those. Nothing is executed.");
    listing_add_preview(shelf, out);
}

static json_t *property(const char *type, const char *description)
{
    return json_pack("{ss ss}", "type", type, "description", description);
}

json_t *load_parameters(void)
{
    return json_pack("{ss s{so so so so} sb}", "type", "object", "properties", "source",
                     property("string", "The source's exact name"), "parameters",
                     property("object", "Values for a recipe's parameters"), "file",
                     property("string", "A path from the source's <source_files>"), "offset",
                     property("integer", "Where the previous page of a file or list said to go on"),
                     "additionalProperties", false);
}

static bool fail(struct load_result *result, const char *reason)
{
    buf_printf(&result->text, LOAD_TOOL ": %s", reason);
    return false;
}

/* Appends a document and a newline. It can neither close nor forge a tag of this tool's. */
static void add_document(struct buf *out, struct span document)
{
    char *text = span_copy(document);
    struct buf half_done = {0};
    markup_add_body(&half_done, text, "source_content");
    markup_add_body(out, buf_text(&half_done), "source_file");
    buf_add_char(out, '\n');
    buf_release(&half_done);
    free(text);
}

static void add_attribute(struct buf *out, const char *name, const char *value)
{
    buf_printf(out, " %s=\"", name);
    markup_add_attribute(out, value);
    buf_add_char(out, '"');
}

/* Appends `lines` inside a tag, unless there are none, and releases them. */
static void add_block(struct buf *out, const char *tag, struct buf *lines)
{
    if (lines->size) {
        buf_printf(out, "<%s>\n", tag);
        markup_add_body(out, buf_text(lines), "");
        buf_printf(out, "</%s>\n", tag);
    }
    buf_release(lines);
}

static void add_parameter(struct buf *out, const struct goose_parameter *parameter)
{
    buf_printf(out, "- %s (%s, %s", parameter->key, parameter->type, parameter->requirement);
    if (parameter->default_value) {
        buf_add_text(out, ", default: ");
        jsonx_write_string(out, span_of(parameter->default_value));
    }
    for (size_t i = 0; i < json_array_size(parameter->options); i++) {
        buf_add_text(out, i ? ", " : ", options: [");
        buf_add(out, jsonx_span(json_array_get(parameter->options, i)));
    }
    buf_printf(out, "%s): %s\n", parameter->options ? "]" : "", parameter->description);
}

static void add_recipe_blocks(struct buf *out, const struct shelf *shelf,
                              const struct goose_recipe *recipe)
{
    struct buf lines = {0};
    for (size_t i = 0; i < recipe->parameter_count; i++)
        add_parameter(&lines, &recipe->parameters[i]);
    add_block(out, "parameters", &lines);

    for (size_t i = 0; i < recipe->subrecipe_count; i++) {
        const struct source *source = recipe->subrecipes[i].source;
        if (shelf_shows(shelf, source))
            buf_printf(&lines, "- %s: %s\n", source->name, source->description);
    }
    add_block(out, "subrecipes", &lines);
}

static void add_inventory(struct buf *out, const struct source *source)
{
    size_t count = source->file_count;
    size_t listed = count < LOAD_MAX_LISTED_FILES ? count : LOAD_MAX_LISTED_FILES;
    if (!listed)
        return;
    buf_printf(out, "<source_files omitted=\"%zu\">\n", count - listed);
    for (size_t i = 0; i < listed; i++) {
        buf_add_text(out, "<file>");
        markup_add_text(out, source->files[i]);
        buf_add_text(out, "</file>\n");
    }
    buf_add_text(out, "</source_files>\n");
}

static void add_content(struct buf *out, const struct shelf *shelf, const struct source *source,
                        const char *body)
{
    buf_add_text(out, "<source_content");
    add_attribute(out, "name", source->name);
    add_attribute(out, "kind", source_kind_name(source->kind));
    buf_add_text(out, ">\n");
    if (*body)
        add_document(out, span_of(body));
    if (source->recipe)
        add_recipe_blocks(out, shelf, source->recipe);
    add_inventory(out, source);
    buf_add_text(out, "</source_content>");
}

/* Whether a parameter is unbound although it was given, and so has a bad value. */
static bool was_refused(const struct goose_recipe *recipe, const json_t *given, const json_t *bound)
{
    for (size_t i = 0; i < recipe->parameter_count; i++) {
        const char *key = recipe->parameters[i].key;
        if (jsonx_given(given, key) && !jsonx_given(bound, key))
            return true;
    }
    return false;
}

/* Activates a recipe, and fills *text if every parameter has a value. */
static bool open_recipe(struct shelf *shelf, const struct source *source, const json_t *given,
                        struct goose_text *text, struct error *error)
{
    json_t *fixed = shelf_fixed_values(shelf, source, error);
    if (!fixed) {
        shelf_activate(shelf, source, NULL);
        return true;
    }
    json_t *values = goose_recipe_bind(source->recipe, given, fixed, error);
    bool opened;
    if (values) {
        opened = goose_recipe_render(source->recipe, values, text, error);
    } else {
        values = goose_recipe_bind_some(source->recipe, given, fixed);
        opened = !was_refused(source->recipe, given, values);
    }
    if (opened)
        shelf_activate(shelf, source, values);
    json_decref(values);
    json_decref(fixed);
    return opened;
}

bool load_source(struct shelf *shelf, const struct source *source, const json_t *parameters,
                 struct load_result *result)
{
    struct error error;
    struct goose_text text = {0};
    if (!source->recipe) {
        shelf_activate(shelf, source, NULL);
    } else if (!open_recipe(shelf, source, parameters, &text, &error)) {
        goose_text_release(&text);
        return fail(result, error.message);
    }
    if (source->kind == SOURCE_REMOTE)
        result->remote = source;
    else
        add_content(&result->text, shelf, source, text.body ? text.body : source->body);
    buf_printf(&result->title, "Loaded %s: %s", source_kind_name(source->kind), source->name);
    goose_text_release(&text);
    return true;
}

/* The inventory's own copy of a path, so that what the model wrote is never opened. */
static const char *listed_path(const struct source *source, struct span path)
{
    span_skip(&path, "./");
    for (size_t i = 0; i < source->file_count; i++) {
        if (span_is(path, source->files[i]))
            return source->files[i];
    }
    return NULL;
}

static bool fail_unlisted(struct load_result *result, const struct source *source, struct span path)
{
    fail(result, "file ");
    jsonx_write_string(&result->text, utf8_clip(path, MAX_QUOTED_PATH_BYTES));
    buf_add_text(&result->text, " not found. This source has:");
    for (size_t i = 0; i < source->file_count && i < LOAD_MAX_OFFERED_FILES; i++) {
        buf_add_text(&result->text, i ? ", " : " ");
        markup_add_text(&result->text, source->files[i]);
    }
    if (source->file_count > LOAD_MAX_OFFERED_FILES)
        buf_printf(&result->text, " and %zu more", source->file_count - LOAD_MAX_OFFERED_FILES);
    if (!source->file_count)
        buf_add_text(&result->text, " no files");
    return false;
}

static bool check_page(struct span bytes, int64_t offset, struct error *error)
{
    if (!utf8_is_valid(bytes) || memchr(bytes.data, '\0', bytes.size))
        return error_set(error, "it is not UTF-8 text");
    if ((uint64_t)offset > bytes.size)
        return error_set(error, "offset %" PRId64 " is past its %zu bytes", offset, bytes.size);
    if (utf8_clip(bytes, (size_t)offset).size != (size_t)offset)
        return error_set(error, "offset %" PRId64 " is inside a character", offset);
    return true;
}

static void add_page(struct buf *out, const struct source *source, const char *path,
                     struct span bytes, size_t offset)
{
    struct span page = utf8_clip(span_from(bytes, offset), LOAD_MAX_PAGE_BYTES);
    buf_add_text(out, "<source_file");
    add_attribute(out, "source", source->name);
    add_attribute(out, "path", path);
    if (offset + page.size < bytes.size)
        buf_printf(out, " next_offset=\"%zu\"", offset + page.size);
    buf_add_text(out, ">\n");
    add_document(out, page);
    buf_add_text(out, "</source_file>");
}

static bool load_file(const struct source *source, const struct call *call,
                      bundle_file_reader *read, struct load_result *result)
{
    const char *path = listed_path(source, call->file);
    if (!path)
        return fail_unlisted(result, source, call->file);
    struct error error;
    struct buf bytes = {0};
    bool loaded = read(source->bundle, path, &bytes, &error) &&
                  check_page(buf_span(&bytes), call->offset, &error);
    if (loaded) {
        add_page(&result->text, source, path, buf_span(&bytes), (size_t)call->offset);
        buf_printf(&result->title, "Loaded file: %s/%s", source->name, path);
    } else {
        error_prefix(&error, "%s", path);
        fail(result, error.message);
    }
    buf_release(&bytes);
    return loaded;
}

/* Returns what is wrong with the arguments, or NULL. */
static const char *read_call(struct call *call, const json_t *arguments)
{
    const json_t *source = jsonx_given(arguments, "source");
    const json_t *file = jsonx_given(arguments, "file");
    *call = (struct call){
        .source = jsonx_span(source),
        .file = jsonx_span(file),
        .parameters = jsonx_given(arguments, "parameters"),
        .offset = jsonx_given(arguments, "offset") ? jsonx_integer(arguments, "offset", -1) : 0,
    };
    if (!json_is_object(arguments))
        return "the arguments must be an object";
    if (source && !json_is_string(source))
        return "\"source\" must be a name";
    if (file && !json_is_string(file))
        return "\"file\" must be a path";
    if (call->parameters && !json_is_object(call->parameters))
        return "\"parameters\" must be an object";
    if (call->offset < 0)
        return "\"offset\" must be a whole number, from 0";
    if (call->file.size && !call->source.size)
        return "\"file\" needs \"source\"";
    return NULL;
}

/* goose's way to ask for a file: source "skill/path". */
static void split_source(const struct shelf *shelf, struct call *call)
{
    size_t slash = span_find(call->source, span_of("/"));
    if (slash == SPAN_NOT_FOUND || call->file.size || shelf_find(shelf, call->source, SHELF_MODEL))
        return;
    call->file = span_from(call->source, slash + 1);
    call->source = span_slice(call->source, 0, slash);
}

bool load_run(struct shelf *shelf, const json_t *arguments, bundle_file_reader *read,
              struct load_result *result)
{
    struct call call;
    const char *flaw = read_call(&call, arguments);
    if (flaw)
        return fail(result, flaw);
    if (!call.source.size) {
        if (!listing_add_page(shelf, (uint64_t)call.offset, &result->text))
            return fail(result, "\"offset\" is past the end of the list");
        buf_add_text(&result->title, "Listed sources");
        return true;
    }
    split_source(shelf, &call);
    const struct source *source =
        shelf_find(shelf, call.source, call.file.size ? SHELF_FILES : SHELF_MODEL);
    if (!source) {
        fail(result, "");
        listing_add_unknown(shelf, call.source, &result->text);
        return false;
    }
    if (call.file.size)
        return load_file(source, &call, read, result);
    if (call.offset)
        return fail(result, "\"offset\" needs \"file\"");
    return load_source(shelf, source, call.parameters, result);
}
