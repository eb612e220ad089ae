/* What the checks of push configs (push.c) share with those of their delivery (webhook.c). */
#ifndef CHECK_RULES_PUSH_PUSH_H
#define CHECK_RULES_PUSH_PUSH_H

#include "harness/check/rules/push/receiver.h"
#include "harness/check/tasks.h"

#define PUSH_URL_HINT "give a --webhook-url that the agent accepts and can reach"

/* The run's receiver. If this agent can have none, skips the running probe's checks: NULL. */
struct receiver *push_receiver(struct probe *probe);

/* A config for the hook, with its name as the id, its token, and Bearer credentials. */
struct push_config push_config_of(const struct hook *hook);

/* The id of the config in a reply to OP_PUSH_CREATE, or else the hook's name. */
const char *push_id_of(const struct exchange *created, const struct hook *hook);

/* The kind of task that stays open longest, of those that the user gave a prompt for. */
enum task_kind push_task_kind(const struct probe *probe);

/* Asks whether the task has yet to end. */
bool push_task_is_open(struct probe *probe, const char *task_id);

#endif
