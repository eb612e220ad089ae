#include "src/plan/prompt.h"

#include "src/sources/listing.h"
#include "src/sources/load_recipe.h"

struct prompt_past prompt_past_of(const struct plan_request *request)
{
    /* Bindu's documents show a prior_summary that already has the marker. */
    struct span summary = span_trim(request->prior_summary);
    span_skip(&summary, PROMPT_SUMMARY_MARKER);
    return (struct prompt_past){span_trim(summary), request->history, request->history_count};
}

void prompt_add_section(struct buf *system, struct span section)
{
    if (section.size > 0 && system->size > 0)
        buf_add_text(system, "\n\n");
    buf_add(system, section);
}

/* Adds a section, and empties its buffer for the next. */
static void move_section(struct buf *system, struct buf *section)
{
    prompt_add_section(system, buf_span(section));
    buf_release(section);
}

void prompt_add_system(struct buf *system, const struct scope *scope)
{
    const struct plan_context *context = scope->context;
    const struct planner_settings *settings = context->settings;
    const struct plan_request *request = context->request;
    struct buf section = {0};
    prompt_add_section(system, span_of(settings->prompt));
    load_recipe_add_listing(settings->library, &section);
    move_section(system, &section);
    listing_add_prompt(&scope->shelf, &section);
    move_section(system, &section);
    for (size_t i = 0; i < json_array_size(settings->instructions); i++)
        prompt_add_section(system, jsonx_span(json_array_get(settings->instructions, i)));
    live_indexes_add_skills(&section, context->live, &scope->shelf);
    move_section(system, &section);
    live_indexes_add_automations(&section, context->live, &scope->shelf);
    move_section(system, &section);

    if (request->preferences.response_format.size > 0) {
        prompt_add_section(system, span_of("The caller would like the answer in this format: "));
        jsonx_write_string(system, request->preferences.response_format);
    }
    pauses_add_prompt(context->pauses, &section);
    move_section(system, &section);
}

void prompt_add_summary(struct buf *text, const char *marker, struct span summary)
{
    if (summary.size == 0)
        return;
    buf_add_text(text, marker);
    prompt_add_section(text, summary);
}
