/* The echo agent in Bindu's dialect. In the others it is the one in reference/. */
#include "mocks/agent/call.h"

static void answer(void *state, struct agent_call *call)
{
    (void)state;
    json_t *task = agent_call_accept(call);
    if (call->message) {
        json_t *heard = agent_call_text(call->message);
        struct buf echo = {0};
        buf_add_text(&echo, "echo: ");
        buf_add(&echo, jsonx_span(heard));
        task_set_artifact(call->tasks, task, task_text_parts(buf_span(&echo)));
        task_set_status(task, "completed", NULL);
        buf_release(&echo);
        json_decref(heard);
    }
    agent_call_send_task(call);
}

const struct agent_kind echo_kind = {.name = "echo", .answer = answer};
