#include "src/plan/agent/credentials.h"

#include "src/plan/io_testkit.h"

static const struct plan_auth did_signed = {.type = PLAN_AUTH_DID_SIGNED};

struct world {
    struct fake *fake;
    struct identity *identity;
    struct credentials *credentials;
    struct buf outcome; /* of the fetch: "ok" or its error */
};

static void on_fetched(void *arg, const char *error)
{
    buf_add_text(arg, error ? error : "ok");
}

/* Opens a world in which a token has been asked for. */
static struct fake_call *begin(struct world *world)
{
    *world = (struct world){.fake = fake_new(), .identity = identity_new()};
    identity_set_key(world->identity, span_of("a seed of exactly thirty-two b.."), "me", "gate");
    identity_set_hydra(world->identity, "http://hydra.test/token", "read");
    fake_advance(world->fake, 0);
    world->credentials = credentials_new(fake_io(world->fake), world->identity, &did_signed);
    assert_false(credentials_ready(world->credentials));
    credentials_fetch(world->credentials, on_fetched, &world->outcome);
    return fake_next_call(world->fake);
}

static void end(struct world *world)
{
    credentials_free(world->credentials);
    identity_free(world->identity);
    fake_free(world->fake);
    buf_release(&world->outcome);
}

static void assert_bearer(const struct world *world, const char *expected)
{
    json_t *headers = json_object();

    credentials_add(world->credentials, headers, span_of("{}"));
    assert_string_equal(jsonx_text(headers, "Authorization"), expected);
    assert_non_null(jsonx_text(headers, "X-DID-Signature"));
    json_decref(headers);
}

TEST(a_token_that_is_due_for_renewal_still_serves_a_request_that_cannot_wait)
{
    struct world world;
    struct fake_call *call = begin(&world);

    assert_int_equal(call->sent.peer, PLAN_PEER_HYDRA);
    fake_reply_json(world.fake, call, 200, "{'access_token':'brief','expires_in':5}");
    assert_string_equal(buf_text(&world.outcome), "ok");
    assert_false(credentials_ready(world.credentials));
    assert_bearer(&world, "Bearer brief");
    end(&world);
}

TEST(a_refused_token_is_not_ready_again)
{
    struct world world;
    struct fake_call *call = begin(&world);

    fake_reply_json(world.fake, call, 200, "{'access_token':'long','expires_in':3600}");
    assert_true(credentials_ready(world.credentials));
    credentials_refused(world.credentials);
    assert_false(credentials_ready(world.credentials));
    end(&world);
}

TEST(a_token_that_the_agent_quotes_is_removed)
{
    struct world world;
    struct fake_call *call = begin(&world);

    fake_reply_json(world.fake, call, 200, "{'access_token':'ory/at.1','expires_in':3600}");
    json_t *reply =
        credentials_redact(world.credentials, testkit_json("{'why':['ory\\/at.1 has expired']}"));
    assert_json(reply, "{'why':['[token removed] has expired']}");
    json_decref(reply);
    end(&world);
}

TEST(a_fetch_that_times_out_names_hydra)
{
    struct world world;
    struct fake_call *call = begin(&world);

    assert_int_equal(call->sent.timeout_ms, HYDRA_TIMEOUT_MS);
    assert_int_equal(call->sent.max_reply_bytes, HYDRA_MAX_REPLY_BYTES);
    fake_end(world.fake, call, PLAN_CALL_TIMED_OUT);
    assert_contains(buf_text(&world.outcome), "transport: auth: Hydra gave no token");
    end(&world);
}

TEST(a_cancelled_fetch_is_closed_and_not_heard_of)
{
    struct world world;
    struct fake_call *call = begin(&world);

    credentials_cancel(world.credentials);
    assert_int_equal(fake_new_calls(world.fake), 0);
    assert_true(call->cancelled);
    assert_int_equal(world.outcome.size, 0);
    end(&world);
}

TEST(a_token_that_could_start_another_header_is_refused)
{
    struct identity *identity = identity_new();
    struct plan_auth auth = {.type = PLAN_AUTH_BEARER, .token = "a\r\nX-Other: b"};
    struct error error;

    assert_false(credentials_check(identity, &auth, &error));
    assert_contains(error.message, "control character");
    identity_free(identity);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
