#include "harness/cli/check/target.h"

#include "harness/check/llm_player.h"
#include "harness/target/postmortem.h"
#include "harness/target/testbed.h"
#include "harness/traffic/redact.h"

static void wake(void *loop)
{
    loop_stop(loop);
}

/* Adds to *text what the target and its LLM know of why the run came to nothing. */
static void explain(char **text, struct target *target, const struct llm_player *player)
{
    struct buf lines = {0};
    buf_add_text(&lines, *text);
    if (player->refusal.message[0]) {
        buf_printf(&lines, "\n  note: the mock LLM refused a request to %s",
                   player->refusal.message);
    } else if (!player->was_asked && target->state == TARGET_READY) {
        char *advice = postmortem_advise_on_llm(target);
        buf_printf(&lines, "\n  note: the target never asked the mock LLM. %s", advice);
        free(advice);
    }
    target_catch_up_log(target);
    char *output = postmortem_quote_output(target);
    buf_printf(&lines, "\n%s", output);
    buf_truncate(&lines, span_trim(buf_span(&lines)).size);
    free(output);
    free(*text);
    *text = buf_take(&lines);
}

static void note_end(struct session_end *end, struct target *target,
                     const struct llm_player *player)
{
    if (target_has_ended(target)) {
        struct buf text = {0};
        buf_add_text(&text, "the target ");
        target_describe_end(target, &text);
        buf_add_text(&text, " while it was being checked");
        free(end->trouble);
        end->trouble = buf_take(&text);
    }
    if (end->trouble) /* which is no matter of the LLM's */
        explain(&end->trouble, target, &(struct llm_player){.was_asked = true});
    else if (end->idleness)
        explain(&end->idleness, target, player);
}

static char *clean_log(struct target *target, const struct session_options *options)
{
    struct redactor *redactor = redactor_new();
    redactor_learn_credentials(redactor, &options->first.headers);
    redactor_learn_credentials(redactor, &options->second.headers);
    target_catch_up_log(target);
    char *output = postmortem_whole_output(target);
    char *log = redactor_clean(redactor, span_of(output));
    free(output);
    redactor_free(redactor);
    return log;
}

struct session_end check_target_run(struct loop *loop, const struct target_file *file,
                                    struct session_options options, struct report *report,
                                    char **log)
{
    struct error error;
    struct target_launch launch = target_file_launch(file, loop);
    if (options.wait_ms)
        launch.timeout_scale = (double)options.wait_ms / TARGET_START_TIMEOUT_MS;
    struct testbed *testbed = testbed_start(&launch, NULL, wake, loop, &error);
    if (!testbed)
        return (struct session_end){mem_strdup(error.message)};

    struct llm_player player;
    const struct mock_llm_owner owner = llm_player_init(&player, &options);
    mock_llm_set_owner(testbed->llm, &owner);
    struct target *target = testbed->target;
    while (target->state == TARGET_STARTING)
        loop_run(loop);

    struct session_end end = {0};
    if (target->state == TARGET_READY) {
        launch.timeout_scale = 1;
        options.url = target->entry;
        options.root = target->child ? child_root(target->child) : 0;
        options.stays_at_url = !launch.url;
        options.wait_ms = 0;
        end = session_run(loop, &options, report);
        if (!end.signal)
            note_end(&end, target, &player);
    } else {
        end.trouble = postmortem_explain(target);
    }
    if (!launch.url)
        *log = clean_log(target, &options);
    testbed_free(testbed);
    return end;
}
