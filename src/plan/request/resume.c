#include "src/plan/request/resume.h"

#include <string.h>

#include "src/proto/a2a_reply.h"
#include "src/proto/secrets.h"

bool resume_waits_on(const struct resume *resume, const struct plan_agent *agent)
{
    return strcmp(resume->name, agent->name) == 0 &&
           strcmp(resume->ticket.endpoint, agent->endpoint) == 0;
}

static bool check_agent(const struct plan_request *request, const struct resume *resume,
                        struct error *error)
{
    bool is_named = false;
    for (size_t i = 0; i < request->agent_count; i++) {
        if (resume_waits_on(resume, &request->agents[i]))
            return true;
        is_named = is_named || strcmp(resume->name, request->agents[i].name) == 0;
    }
    if (is_named)
        return error_set(error, "the task paused at another endpoint than this agent's");
    return error_set(error, "`agents` has no agent of this name");
}

static bool check_payment(const struct resume *resume, struct error *error)
{
    if (!json_is_object(resume->payment))
        return error_set(error, "must be an x402 payment as an object, not in base64");
    if (strcmp(resume->ticket.state, A2A_PAYMENT_REQUIRED) != 0)
        return error_set(error, "the task is %s, and asked for no payment", resume->ticket.state);

    struct buf text = {0};
    jsonx_write(&text, resume->payment);
    size_t size = text.size;
    buf_release(&text);
    if (size > RESUME_MAX_PAYMENT_BYTES)
        return error_set(error, "must be at most %d bytes", RESUME_MAX_PAYMENT_BYTES);

    struct secrets secrets = {0};
    size_t count = secrets_add_payment(&secrets, resume->payment);
    secrets_release(&secrets);
    if (count > RESUME_MAX_PAYMENT_SECRETS)
        return error_set(error, "must hold at most %d signatures, nonces and the like",
                         RESUME_MAX_PAYMENT_SECRETS);
    return true;
}

bool resume_read(const char *name, const json_t *entry, struct resume *resume, struct error *error)
{
    *resume = (struct resume){.name = name, .payment = json_object_get(entry, "payment")};
    return pause_ticket_read(json_object_get(entry, "from"), &resume->ticket, error);
}

/* Takes `path`. */
static void add_issue(json_t *issues, json_t *path, const struct error *error)
{
    json_array_append_new(issues, json_pack("{so ss}", "path", path, "message", error->message));
}

void resume_check(const struct plan_request *request, json_t *issues)
{
    struct error error;
    if (json_object_size(request->resume) > RESUME_MAX_ENTRIES) {
        error_set(&error, "must have at most %d entries", RESUME_MAX_ENTRIES);
        add_issue(issues, json_string("resume"), &error);
        return;
    }

    const char *name;
    json_t *entry;
    json_object_foreach ((json_t *)request->resume, name, entry) {
        struct resume resume;
        if (!resume_read(name, entry, &resume, &error))
            add_issue(issues, jsonx_format("resume.%s.from", name), &error);
        else if (!check_agent(request, &resume, &error))
            add_issue(issues, jsonx_format("resume.%s", name), &error);
        else if (resume.payment && !check_payment(&resume, &error))
            add_issue(issues, jsonx_format("resume.%s.payment", name), &error);
    }
}
