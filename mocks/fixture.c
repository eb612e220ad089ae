#include "mocks/fixture.h"

void fixture_exchange_release(struct fixture_exchange *exchange)
{
    free(exchange->party);
    free(exchange->request.method);
    free(exchange->request.target);
    headers_release(&exchange->request.headers);
    buf_release(&exchange->request.body);
    headers_release(&exchange->response.headers);
    buf_release(&exchange->response.body);
    free(exchange->response.chunks);
    *exchange = (struct fixture_exchange){0};
}

void fixture_release(struct fixture *fixture)
{
    for (size_t i = 0; i < fixture->count; i++)
        fixture_exchange_release(&fixture->exchanges[i]);
    free(fixture->exchanges);
    json_decref(fixture->source);
    *fixture = (struct fixture){0};
}

struct fixture_exchange *fixture_add(struct fixture *fixture)
{
    fixture->exchanges = mem_grow(fixture->exchanges, fixture->count, sizeof *fixture->exchanges);
    return &fixture->exchanges[fixture->count++];
}

struct fixture_exchange *fixture_add_copy(struct fixture *fixture,
                                          const struct fixture_exchange *exchange)
{
    const struct fixture_request *request = &exchange->request;
    const struct fixture_response *response = &exchange->response;
    struct fixture_exchange *copy = fixture_add(fixture);
    *copy = *exchange;
    copy->party = mem_strdup(exchange->party);
    copy->request =
        (struct fixture_request){mem_strdup(request->method), mem_strdup(request->target)};
    headers_add_all(&copy->request.headers, &request->headers);
    buf_add(&copy->request.body, buf_span(&request->body));
    copy->response = (struct fixture_response){response->status, .chunked = response->chunked,
                                               .cut = response->cut};
    headers_add_all(&copy->response.headers, &response->headers);
    struct span rest = buf_span(&response->body);
    for (size_t i = 0; rest.size; i++) {
        size_t size = response->chunked ? response->chunks[i] : rest.size;
        fixture_response_add(&copy->response, span_slice(rest, 0, size));
        rest = span_from(rest, size);
    }
    return copy;
}

void fixture_response_add(struct fixture_response *response, struct span bytes)
{
    buf_add(&response->body, bytes);
    if (!response->chunked || !bytes.size)
        return;
    response->chunks = mem_grow(response->chunks, response->chunk_count, sizeof *response->chunks);
    response->chunks[response->chunk_count++] = bytes.size;
}

bool fixture_asks_for_card(const struct fixture_request *request)
{
    struct span target = span_of(request->target);
    struct span path = span_slice(target, 0, span_find(target, span_of("?")));
    return span_ends_with(path, "/.well-known/agent.json") ||
           span_ends_with(path, "/.well-known/agent-card.json");
}
