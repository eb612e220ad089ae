/* The loop never runs here, so the queue never empties. */
#include "src/gateway/comms.h"

#include "src/base/testkit.h"

TEST(the_queue_takes_as_much_as_the_limit_and_no_more)
{
    struct config config = {0};
    struct loop *loop = loop_new();
    struct outbound *outbound = outbound_new(loop, &config);
    struct comms *comms = comms_new(outbound, "http://[not a host");
    json_t *large = jsonx_format("%*s", (int)COMMS_MAX_QUEUED_BYTES - 3, ""); /* and two quotes */
    json_t *one_byte = json_integer(1);
    assert_true(comms_post(comms, "s", large));
    assert_false(comms_post(comms, "s", large));
    assert_true(comms_post(comms, "s", one_byte));
    assert_false(comms_post(comms, "s", one_byte));
    json_decref(one_byte);
    json_decref(large);
    comms_free(comms);
    assert_false(outbound_is_calling(outbound));
    outbound_free(outbound);
    loop_free(loop);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
