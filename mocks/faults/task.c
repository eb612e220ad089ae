/* Faults of sending, getting and canceling, and of a task's life. fault.h explains a row. */
#include "mocks/faults/fault.h"

const struct fault task_faults[] = {
    {"send.answered", "Every valid send gets an internal error."},
    {"send.result", "The result of a send is neither a task nor a message.",
     .edits = {{"send !error", .in = "result", .set = "", .to = "{}"}}},
    {"get.same-task", "Getting a task gives one with another id.",
     .edits = {{"get", .in = "task", .set = "id", .to = "'another-task'"}}},
    {"get.current", "Getting a completed task shows it as working.",
     .edits = {{"get 0.3|bindu !rest", .in = "task", .when = "status/state=completed",
                .set = "status/state", .to = "'working'"},
               {"get", .in = "task", .when = "status/state=TASK_STATE_COMPLETED",
                .set = "status/state", .to = "'TASK_STATE_WORKING'"}}},
    {0},
};
