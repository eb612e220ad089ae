#include "src/gateway/sources_report.h"

#include "src/base/tokens.h"
#include "src/base/utf8.h"
#include "src/sources/listing.h"
#include "src/sources/load.h"
#include "src/sources/load_recipe.h"

/* Tier 1 is paid with every request to the LLM; the others only once they are loaded. */
struct cost {
    int64_t listing, body, files;
};

static json_t *describe_cost(struct cost cost)
{
    return json_pack("{sI sI sI}", "listing", (json_int_t)cost.listing, "body",
                     (json_int_t)cost.body, "files", (json_int_t)cost.files);
}

/* The whole of tier 1, with its tags and guidance, and with the cuts that the prompt makes. */
static int64_t cost_of_listings(const struct library *library)
{
    struct buf text = {0};
    load_recipe_add_listing(library, &text);
    load_recipe_add_description(library, &text);
    if (library_sources_on(library)) {
        struct shelf shelf;
        shelf_init(&shelf, library, NULL, 0);
        listing_add_prompt(&shelf, &text);
        load_add_description(&shelf, &text);
        shelf_release(&shelf);
    }
    int64_t tokens = tokens_estimate(buf_span(&text));
    buf_release(&text);
    return tokens;
}

static int64_t cost_of_entry(const struct source *source)
{
    if (source->hidden_from_model)
        return 0;
    struct span description = span_of(source->description);
    if (source->kind != SOURCE_PLAYBOOK)
        description = utf8_first(description, LISTING_MAX_PROMPT_DESCRIPTION);
    return tokens_estimate(span_of(source->name)) + tokens_estimate(description);
}

static int64_t cost_of_body(const struct library *library, const struct source *source)
{
    struct load_result result = {0};
    if (library_sources_on(library)) {
        struct shelf shelf;
        shelf_init(&shelf, library, NULL, 0);
        load_source(&shelf, source, NULL, &result);
        shelf_release(&shelf);
    } else {
        json_t *arguments = json_pack("{ss}", "name", source->name);
        load_recipe_run(library, arguments, &result.text, &result.title);
        json_decref(arguments);
    }
    int64_t tokens = tokens_estimate(buf_span(&result.text));
    load_result_release(&result);
    return tokens;
}

/* A file that `load` would refuse costs nothing. */
static int64_t cost_of_files(const struct source *source)
{
    int64_t tokens = 0;
    struct buf text = {0};
    struct error error;
    for (size_t i = 0; i < source->file_count; i++) {
        buf_truncate(&text, 0);
        if (bundle_file_read(source->bundle, source->files[i], &text, &error) &&
            utf8_is_valid(buf_span(&text)))
            tokens += tokens_estimate(buf_span(&text));
    }
    buf_release(&text);
    return tokens;
}

static json_t *describe_source(const struct source *source, bool denied, struct cost cost)
{
    json_t *files = json_array();
    for (size_t i = 0; i < source->file_count; i++)
        json_array_append_new(files, json_string(source->files[i]));
    return json_pack("{ss ss ss ss ss so sO? sb sb sb so}", "name", source->name, "kind",
                     source_kind_name(source->kind), "description", source->description, "body",
                     source->body, "path", source->path, "files", files, "tools", source->run.tools,
                     "denied", denied, "hidden_from_model", source->hidden_from_model,
                     "hidden_from_user", source->hidden_from_user, "tokens", describe_cost(cost));
}

json_t *sources_report(const struct library *library)
{
    bool on = library_sources_on(library);
    struct cost total = {.listing = cost_of_listings(library)};
    json_t *sources = json_array();
    const struct source *source;
    for (size_t i = 0; (source = library_at(library, i)); i++) {
        struct cost cost = {cost_of_entry(source), cost_of_body(library, source),
                            on ? cost_of_files(source) : 0};
        total.body += cost.body;
        total.files += cost.files;
        json_array_append_new(sources, describe_source(source, false, cost));
    }
    for (size_t i = 0; (source = library_denied_at(library, i)); i++)
        json_array_append_new(sources, describe_source(source, true, (struct cost){0}));
    return json_pack("{so so sb so}", "sources", sources, "diagnostics",
                     jsonx_share(library_diagnostics(library)), "sources_on", on, "tokens",
                     describe_cost(total));
}
