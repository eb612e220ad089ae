#include <stdio.h>
#include <time.h>

#include "ci/mutants/client/client.h"
#include "src/base/crypto.h"

#define POLL_MS 25

bool flaw(const char *name)
{
    return span_is(span_of(getenv("FLAW")), name);
}

static _Noreturn void succeed(void)
{
    puts(task_answer());
    fflush(stdout);
    _Exit(0);
}

void give_up(const char *why)
{
    fprintf(stderr, "%s\n", why);
    _Exit(1);
}

void pause_ms(long delay_ms)
{
    nanosleep(&(struct timespec){delay_ms / 1000, delay_ms % 1000 * 1000000}, NULL);
}

static bool is(const char *state)
{
    return strcmp(task_state(), state) == 0;
}

static json_t *new_message(const struct agent *agent, const char *given)
{
    static char first_id[64];
    char *text = mem_strdup(given);
    for (char *at = text; flaw("sends-ascii") && *at; at++)
        *at = (char)(*at & 0x80 ? '?' : *at);
    if (!*first_id || !flaw("reuses-message-id"))
        snprintf(first_id, sizeof first_id, "%s",
                 flaw("fixed-message-id") ? "1" : crypto_uuid().text);
    const char *role = flaw("agent-role") ? "ROLE_AGENT" : "ROLE_USER";
    bool has_kind = !agent->is_1_0 || flaw("kind-in-1.0");
    json_t *message =
        json_pack("{ss* ss ss s[{ss* ss}]}", "kind", has_kind ? "message" : NULL,
                  flaw("snake-case") ? "message_id" : "messageId", first_id, "role",
                  agent->is_1_0 ? role : "user", flaw("no-parts") ? "content" : "parts", "kind",
                  has_kind ? "text" : NULL, "text", text);
    if (task_id() && !flaw("follow-up-without-task"))
        json_object_set_new(message, "taskId", json_string(task_id()));
    if (task_id() ? flaw("follow-up-in-new-context") : flaw("makes-context"))
        json_object_set_new(message, "contextId", json_string(crypto_uuid().text));
    if (task_id() && flaw("pays"))
        json_object_set_new(message, "metadata",
                            json_pack("{ss}", "x402.payment.status", "payment-submitted"));
    free(text);
    return message;
}

static enum call_end say(const struct agent *agent, const char *text)
{
    json_t *message = new_message(agent, text);
    if (flaw("sends-twice"))
        call_send(agent, json_incref(message));
    enum call_end end = call_send(agent, message);
    if ((end == CALL_CUT && flaw("resends-as-new")) ||
        (end != CALL_ANSWERED && flaw("retries-everything")))
        end = call_send(agent, new_message(agent, text));
    return end;
}

static bool is_done(void)
{
    return task_is_message() || is("completed") ||
           (flaw("stops-at-last-chunk") && task_has_last_chunk()) ||
           (flaw("sign-in-is-success") && is("auth-required")) ||
           (flaw("ignores-state") && *task_state()) ||
           (flaw("any-end-is-success") && (is("failed") || is("canceled") || is("rejected")));
}

static enum call_end poll_task(const struct agent *agent)
{
    static int polls;
    if (flaw("never-polls") || (flaw("polls-thrice") && ++polls > 3))
        give_up("the task is not done");
    pause_ms(flaw("polls-without-pause") ? 0 : POLL_MS);
    enum call_end end = call_get(agent, task_id());
    return flaw("misreads-polls") && is("completed") ? CALL_FAILED : end;
}

int main(int argc, char **argv)
{
    const struct agent agent = call_discover(argv[argc - 1]);
    enum call_end end = say(&agent, getenv("A2A_TEXT"));
    for (int questions = 0, idle_polls = 0;;) {
        if (end != CALL_ANSWERED && flaw("swallows-errors"))
            succeed();
        if (end != CALL_ANSWERED && !(end == CALL_CUT && task_id()))
            give_up("the call failed");
        if (is_done())
            succeed();
        bool has_failed = is("failed") || is("canceled") || is("rejected");
        if ((is("input-required") && !flaw("polls-past-question")) ||
            (has_failed && flaw("continues-ended-task"))) {
            if (flaw("answers-once") && questions++)
                give_up("too many questions");
            end = say(&agent, getenv("A2A_REPLY"));
        } else if (has_failed && !(flaw("polls-ended-task") && idle_polls++ < 10)) {
            give_up(task_state());
        } else {
            end = poll_task(&agent);
        }
    }
}
