/* The client as the loop's callbacks use it. Straight-line use is walked by the checks. */
#include "harness/a2a/card.h"
#include "mocks/agent/agent.h"
#include "src/base/testkit.h"

static void stop(void *arg, struct exchange *exchange)
{
    (void)exchange;
    loop_stop(arg);
}

static void drop(void *arg, const struct event *event)
{
    assert_int_equal(event->payload.kind, ITEM_TASK);
    exchange_free((struct exchange *)event->exchange);
    loop_stop(arg);
}

TEST(a_callback_may_free_a_stream_on_every_binding)
{
    struct error error;
    struct loop *loop = loop_new();
    json_t *spec = testkit_json("{'kind': 'echo', 'dialect': '1.0', 'binding': 'all'}");
    struct mock_agent *agent =
        mock_agent_new(loop, &(struct mock_agent_options){.name = "a", .spec = spec}, &error);
    const struct exchange_options options = {http_client_new(loop), .on_event = drop,
                                             .on_end = stop, .arg = loop};
    struct card card = {mock_agent_url(agent)};
    struct exchange *got = NULL;
    for (struct draft draft; card_seek(&card, got, &draft); loop_run(loop))
        binding_send(got = exchange_new(NULL, &draft, &options));
    size_t called = 0;
    for (size_t i = 0; i < card.interface_count; i++) {
        if (!card.interfaces[i].binding)
            continue;
        called++;
        struct draft draft =
            binding_draft(&card.interfaces[i], &(struct a2a_request){OP_STREAM, .text = "Hi"});
        binding_send(exchange_new(&card.interfaces[i], &draft, &options));
        loop_run(loop);
    }
    assert_int_equal(called, BINDING_COUNT);
    card_release(&card);
    exchange_free(got);
    http_client_free(options.client);
    mock_agent_free(agent);
    json_decref(spec);
    loop_free(loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
