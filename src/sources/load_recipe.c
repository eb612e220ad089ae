#include "src/sources/load_recipe.h"

#include "src/base/file.h"
#include "src/base/utf8.h"
#include "src/sources/markup.h"

#define MAX_QUOTED_NAME_BYTES 200 /* of an unknown name, in the error */

static void add_field(struct buf *out, const char *tag, const char *text)
{
    buf_printf(out, "    <%s>", tag);
    markup_add_text(out, text);
    buf_printf(out, "</%s>\n", tag);
}

static void add_entry(struct buf *out, const struct source *recipe)
{
    buf_add_text(out, "  <recipe>\n");
    add_field(out, "name", recipe->name);
    add_field(out, "description", recipe->description);
    add_field(out, "location", recipe->path);
    struct buf tags = {0};
    for (size_t i = 0; i < recipe->tag_count; i++)
        buf_printf(&tags, "%s%s", i ? ", " : "", recipe->tags[i]);
    if (tags.size)
        add_field(out, "tags", buf_text(&tags));
    buf_release(&tags);
    buf_add_text(out, "  </recipe>\n");
}

void load_recipe_add_listing(const struct library *library, struct buf *out)
{
    if (!library_count(library, SOURCE_PLAYBOOK))
        return;
    buf_add_text(out, "<available_recipes>\n");
    const struct source *recipe;
    for (size_t cursor = 0; (recipe = library_next(library, SOURCE_PLAYBOOK, &cursor));)
        add_entry(out, recipe);
    buf_add_text(out, "</available_recipes>");
}

void load_recipe_add_description(const struct library *library, struct buf *out)
{
    buf_add_text(out, "Loads a recipe: the operator's instructions for one kind of task. ");
    buf_add_text(out,
                 library_count(library, SOURCE_PLAYBOOK)
                     ? "When one of these fits the question, load it before you call an agent.\n"
                     : "There are none at present, so do not call this tool.");
    const struct source *recipe;
    for (size_t cursor = 0; (recipe = library_next(library, SOURCE_PLAYBOOK, &cursor));)
        buf_printf(out, "\n- **%s**: %s", recipe->name, recipe->description);
}

json_t *load_recipe_parameters(void)
{
    return json_pack("{ss s{s{ss si ss}} s[s] sb}", "type", "object", "properties", "name", "type",
                     "string", "minLength", 1, "description", "The recipe's exact name", "required",
                     "name", "additionalProperties", false);
}

static void add_files(struct buf *out, const struct source *recipe)
{
    if (!recipe->recipe_file_count) {
        buf_add_text(out, "<recipe_files>(none)</recipe_files>\n");
        return;
    }
    if (recipe->recipe_file_count > LOAD_RECIPE_MAX_FILES)
        buf_printf(out, "Note: these are the first %d of %zu files.\n", LOAD_RECIPE_MAX_FILES,
                   recipe->recipe_file_count);
    buf_add_text(out, "<recipe_files>\n");
    for (size_t i = 0; i < recipe->recipe_file_count && i < LOAD_RECIPE_MAX_FILES; i++) {
        buf_add_text(out, "<file>");
        markup_add_text(out, recipe->recipe_files[i]);
        buf_add_text(out, "</file>\n");
    }
    buf_add_text(out, "</recipe_files>\n");
}

static void add_content(struct buf *out, const struct source *recipe)
{
    buf_add_text(out, "<recipe_content name=\"");
    markup_add_attribute(out, recipe->name);
    buf_add_text(out, "\">\n# Recipe: ");
    markup_add_text(out, recipe->name);
    if (*recipe->body)
        buf_add_char(out, '\n');
    markup_add_body(out, recipe->body, "recipe_");

    char *folder = file_parent(recipe->path);
    buf_add_text(out, "\nFolder: ");
    markup_add_text(out, folder);
    buf_add_text(out, "\nRelative paths in this recipe start there.\n");
    free(folder);

    add_files(out, recipe);
    buf_add_text(out, "</recipe_content>");
}

static void add_not_found(struct buf *out, const struct library *library, struct span name)
{
    buf_add_text(out, LOAD_RECIPE_TOOL ": recipe ");
    jsonx_write_string(out, utf8_clip(name, MAX_QUOTED_NAME_BYTES));
    buf_add_text(out, " not found. Available:");
    size_t count = 0;
    const struct source *recipe;
    for (size_t cursor = 0; (recipe = library_next(library, SOURCE_PLAYBOOK, &cursor));)
        buf_printf(out, "%s %s", count++ ? "," : "", recipe->name);
    if (!count)
        buf_add_text(out, " none");
}

bool load_recipe_run(const struct library *library, const json_t *arguments, struct buf *result,
                     struct buf *title)
{
    struct span name = jsonx_span(json_object_get(arguments, "name"));
    if (!name.size) {
        buf_add_text(result, LOAD_RECIPE_TOOL ": \"name\" must be the name of a recipe");
        return false;
    }
    const struct source *recipe = library_find(library, name);
    if (!recipe || recipe->kind != SOURCE_PLAYBOOK) {
        add_not_found(result, library, name);
        return false;
    }
    add_content(result, recipe);
    buf_printf(title, "Loaded recipe: %s", recipe->name);
    return true;
}
