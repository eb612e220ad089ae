#include "src/plan/tools/task_result.h"

void task_result_release(struct task_result *result)
{
    json_decref(result->content);
    json_decref(result->title);
    json_decref(result->error);
    json_decref(result->a2a_state);
    json_decref(result->remote_task_id);
    json_decref(result->payment);
    json_decref(result->resume);
    json_decref(result->warning);
    json_decref(result->signatures);
    *result = (struct task_result){0};
}
