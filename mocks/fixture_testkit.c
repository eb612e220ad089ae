#include "mocks/fixture_testkit.h"

#include <string.h>

static char *with_double_quotes(const char *text)
{
    char *copy = mem_strdup(text);
    for (char *quote = copy; (quote = strchr(quote, '\''));)
        *quote = '"';
    return copy;
}

struct fixture_exchange *testkit_exchange(struct fixture *fixture, const char *line,
                                          const char *request, const char *reply)
{
    if (!fixture->source)
        fixture->source = testkit_json("{'kind':'constructed'}");
    struct fixture_exchange *exchange = fixture_add(fixture);
    exchange->party = mem_strdup(FIXTURE_AGENT);
    exchange->request.method = mem_copy(line, strcspn(line, " "));
    exchange->request.target = mem_strdup(strchr(line, ' ') + 1);
    char *text = with_double_quotes(request);
    buf_add_text(&exchange->request.body, text);
    free(text);

    exchange->response.status = 200;
    exchange->response.chunked = strchr(reply, '|') != NULL;
    text = with_double_quotes(reply);
    struct span rest = span_of(text);
    for (struct span chunk; span_split(&rest, '|', &chunk);)
        fixture_response_add(&exchange->response, chunk);
    free(text);
    return exchange;
}

void testkit_assert_reply(const struct fixture_response *response, const char *reply)
{
    struct buf found = {0};
    struct span rest = buf_span(&response->body);
    for (size_t i = 0; i + 1 < response->chunk_count; i++) {
        buf_printf(&found, "%.*s|", (int)response->chunks[i], rest.data);
        rest = span_from(rest, response->chunks[i]);
    }
    if (response->chunk_count)
        assert_int_equal(rest.size, response->chunks[response->chunk_count - 1]);
    buf_add(&found, rest);
    char *wanted = with_double_quotes(reply);
    assert_span(buf_span(&found), wanted);
    free(wanted);
    buf_release(&found);
}
