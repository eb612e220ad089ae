#include "harness/record/expected.h"

#include "mocks/dialect.h"

struct expected_writer {
    json_t *setup;
};

struct expected_writer *expected_writer_new(const json_t *setup)
{
    struct expected_writer *writer = mem_alloc(sizeof *writer);
    writer->setup = jsonx_share(setup);
    return writer;
}

void expected_writer_free(struct expected_writer *writer)
{
    if (!writer)
        return;
    json_decref(writer->setup);
    free(writer);
}

json_t *expected_write(struct expected_writer *writer, const struct expected_plan *plan,
                       const char *folder, struct error *error)
{
    (void)writer;
    struct views views = {.aliases = jsonx_share(plan->aliases)};
    size_t requests = 0;
    for (const struct fixture_exchange *at = plan->exchanges + 1;
         at < plan->exchanges + plan->count; at++) {
        struct error not_json;
        json_t *request = jsonx_parse(buf_span(&at->request.body), &not_json);
        if (span_is(span_of(at->party), VIEWS_LLM_PARTY))
            views_add_llm_request(&views, ++requests, buf_span(&at->request.body));
        else if (dialect_operation(jsonx_text(request, "method")) == JOURNAL_MESSAGE)
            views_add_message(&views, at->party, buf_span(&at->request.body));
        json_decref(request);
    }
    views_add_stream(&views, plan->stream);
    bool ok = views_save(&views, folder, error);
    views_release(&views);
    return ok ? json_pack("{sO}", VIEWS_ALIASES, plan->aliases) : NULL;
}
