/* Faults of push configurations and their delivery. fault.h explains a row. */
#include "mocks/agent/faults/fault.h"

/* Edits that turn a JSON-RPC error into a success. */
#define SUCCEEDS(on)                                                                               \
    {                                                                                              \
        {on " jsonrpc", .set = "result", .to = "{}"},                                              \
        {                                                                                          \
            on " jsonrpc", .remove = "error"                                                       \
        }                                                                                          \
    }

const struct fault push_faults[] = {
    {"push.create", "A created configuration comes back with another URL.",
     .edits = {{"push-create result", .in = "result", .when = "url", .set = "url",
                .to = "'about:blank'"},
               {"push-create result", .in = "result", .set = "pushNotificationConfig/url",
                .to = "'about:blank'"}}},
    {"push.create-id", "A created configuration comes back without its id.", "{'dialect': '1.0'}",
     .edits = {{"push-create result", .in = "result", .remove = "id"}}},
    {"push.needs-url", "A configuration without a URL is accepted.",
     .edits = SUCCEEDS("push-create InvalidParams")},
    {"push.get", "Getting a configuration gives null.",
     .edits = {{"push-get result jsonrpc", .set = "result", .to = "null"}}},
    {"push.get-same", "A fetched configuration has another URL.",
     .edits = {{"push-get result", .in = "result", .when = "url", .set = "url",
                .to = "'about:blank'"},
               {"push-get result", .in = "result", .set = "pushNotificationConfig/url",
                .to = "'about:blank'"}}},
    {"push.get-unknown", "Getting an unknown configuration succeeds.", "{'dialect': '1.0'}",
     .edits = {{"push-get jsonrpc", .when = "error/message=push configuration", .set = "result",
                .to = "{}"},
               {"push-get jsonrpc", .when = "result", .remove = "error"}}},
    {"push.list", "The list of configurations lacks the first.",
     .edits = {{"push-list result", .in = "result", .remove = "configs/0"},
               {"push-list result 0.3 jsonrpc", .in = "result", .remove = "0"}}},
    {"push.list-pages", "Given a page size, the list of configurations has no last page.",
     "{'dialect': '1.0'}"},
    {"push.delete", "Deleting a configuration succeeds, and keeps it."},
    {"push.delete-twice", "Deleting a configuration that is gone deletes the task's others.",
     "{'dialect': '1.0'}"},
    {"push.create-unknown-task", "Creating a configuration for an unknown task succeeds.",
     .edits = SUCCEEDS("push-create TaskNotFound")},
    {"push.unknown-task", "Deleting a configuration of an unknown task succeeds.",
     .edits = SUCCEEDS("push-delete TaskNotFound")},
    {"push.undeclared", "The card declares no push notifications, yet their operations work.",
     .edits = {{"card|extended-card", .in = "result", .set = "capabilities/pushNotifications",
                .to = "false"}}},

    {"webhook.delivered", "Once a configuration is created for a task, the task notifies nobody."},
    {"webhook.in-message", "A configuration that comes with a message is ignored."},
    {"webhook.each", "Only a task's oldest configuration is notified.", "{'dialect': '1.0'}"},
    {"webhook.deleted", "The first configuration to be deleted from a task is still notified."},
    {"webhook.retried", "A notification that fails is not sent again.", "{'dialect': '1.0'}"},
    {"webhook.payload", "A notification has a second payload in 1.0, and no task in 0.3.",
     .edits = {{"webhook 1.0", .when = "artifactUpdate", .set = "statusUpdate", .to = "{}"},
               {"webhook 0.3", .set = "kind", .to = "'status-update'"}}},
    {"webhook.task-id", "A notification names another task.",
     .edits = {{"webhook 1.0", .set = "*/taskId", .to = "'another-task'"},
               {"webhook 0.3", .set = "id", .to = "'another-task'"}}},
    {"model.timestamp-in-webhook", "A notification has a timestamp that is no date.",
     .edits = {{"webhook 1.0", .set = "statusUpdate/status/timestamp", .to = "'yesterday'"},
               {"webhook 0.3", .set = "status/timestamp", .to = "'yesterday'"}}},
    {"webhook.content-type", "A notification is labelled text/plain.", "{'dialect': '1.0'}",
     .edits = {{"webhook", .header = "Content-Type", .to = "text/plain"}}},
    {"webhook.authorization", "A notification lacks its configuration's credentials.",
     "{'dialect': '1.0'}", .edits = {{"webhook", .header = "Authorization"}}},
    {"webhook.token", "A notification lacks its configuration's token.", "{'dialect': '0.3'}",
     .edits = {{"webhook", .header = "X-A2A-Notification-Token"}}},
    {0},
};
