#include "harness/laws/recipes.h"

#include <fnmatch.h>

#include "src/base/yamlx.h"

#define DEFAULT_STEPS 10
#define FENCE "---\n"
#define FOLDER "recipes/"
#define BUNDLED "/RECIPE.md"

/* Returns the body, trimmed. *head is what stands between the fences, and may be absent. */
static struct span split(struct span text, struct span *head)
{
    *head = span_of(NULL);
    size_t end = span_skip(&text, FENCE) ? span_find(text, span_of("\n" FENCE)) : SPAN_NOT_FOUND;
    if (end == SPAN_NOT_FOUND)
        return span_trim(text);
    *head = span_slice(text, 0, end);
    return span_trim(span_from(text, end + strlen("\n" FENCE)));
}

static struct yamlx *parse_head(struct span text)
{
    struct error not_yaml;
    struct span head;
    split(text, &head);
    return head.data ? yamlx_parse(head, &not_yaml) : NULL;
}

struct span recipes_planner_prompt(const json_t *files)
{
    struct span head;
    return split(jsonx_span(json_object_get(files, RECIPES_PLANNER_FILE)), &head);
}

int64_t recipes_planner_steps(const json_t *files)
{
    struct yamlx *head = parse_head(jsonx_span(json_object_get(files, RECIPES_PLANNER_FILE)));
    int64_t steps;
    if (!span_to_integer(yamlx_span(yamlx_get(head, "steps")), &steps))
        steps = head ? INT64_MAX : DEFAULT_STEPS;
    yamlx_free(head);
    return steps;
}

/* True, false, or NULL if the rules disagree. A lone * only says what holds with no other rule. */
static json_t *permission_for(const struct yamlx *rules, const char *name)
{
    if (!rules || rules->kind != YAMLX_MAP)
        return json_boolean(!span_is(yamlx_span(rules), "deny"));
    bool is_allowed = false, is_denied = false;
    for (size_t i = 0; i < rules->count; i++) {
        const char *pattern = rules->items[i]->key->text;
        if (!span_is(span_of(pattern), "*") && fnmatch(pattern, name, 0) == 0)
            *(span_is(yamlx_span(rules->items[i]), "deny") ? &is_denied : &is_allowed) = true;
    }
    if (is_allowed == is_denied)
        return is_allowed ? NULL : permission_for(yamlx_get(rules, "*"), name);
    return json_boolean(is_allowed);
}

static json_t *new_bundle(const json_t *files, struct span own_path)
{
    json_t *bundle = json_object();
    if (!span_ends_with(own_path, BUNDLED))
        return bundle;
    char *folder = span_copy(span_slice(own_path, 0, own_path.size - strlen(BUNDLED) + 1));
    const char *path;
    json_t *text;
    json_object_foreach ((json_t *)files, path, text) {
        struct span rest = span_of(path);
        if (!span_equal(rest, own_path) && span_skip(&rest, folder))
            json_object_set(bundle, rest.data, text);
    }
    free(folder);
    return bundle;
}

/* X of recipes/X.md or recipes/X/RECIPE.md; absent for any other path. */
static struct span stem_of(struct span path)
{
    const char *ending = span_ends_with(path, BUNDLED) ? BUNDLED : ".md";
    if (!span_skip(&path, FOLDER) || !span_ends_with(path, ending))
        return span_of(NULL);
    path.size -= strlen(ending);
    return span_contains(path, "/") ? span_of(NULL) : path;
}

json_t *recipes_read(const json_t *files)
{
    struct yamlx *planner = parse_head(jsonx_span(json_object_get(files, RECIPES_PLANNER_FILE)));
    const struct yamlx *rules = yamlx_get(yamlx_get(planner, "permission"), "recipe");
    json_t *recipes = json_object();
    const char *path;
    json_t *text;
    json_object_foreach ((json_t *)files, path, text) {
        struct span stem = stem_of(span_of(path)), unused;
        struct yamlx *head = stem.size ? parse_head(jsonx_span(text)) : NULL;
        if (yamlx_text(head, "description")) {
            const struct yamlx *given = yamlx_get(head, "name");
            char *name = span_copy(given ? yamlx_span(given) : stem);
            json_object_set_new(recipes, name,
                                json_pack("{so so so so*}", "description",
                                          jsonx_string(yamlx_span(yamlx_get(head, "description"))),
                                          "body", jsonx_string(split(jsonx_span(text), &unused)),
                                          "bundle", new_bundle(files, span_of(path)), "permitted",
                                          permission_for(rules, name)));
            free(name);
        }
        yamlx_free(head);
    }
    yamlx_free(planner);
    return recipes;
}
