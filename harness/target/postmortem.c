#include "harness/target/postmortem.h"

#include <string.h>

#include "harness/run/evidence.h"
#include "harness/run/redaction.h"
#include "harness/scenario/expand.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define SHOWN_LINES 30

/* Reserved for tools such as valgrind, whose findings would otherwise pass for a refusal. */
#define CHECKER_STATUS 99

/* The last `count` lines of `text`, without the final line end. */
static struct span last_lines(struct span text, size_t count)
{
    if (span_ends_with(text, "\n"))
        text.size--;
    size_t start = text.size;
    while (start > 0 && (text.data[start - 1] != '\n' || --count > 0))
        start--;
    return span_from(text, start);
}

/* One that hangs, or that had to be killed, has not died. */
static bool has_died(const struct gateway *gateway)
{
    return gateway->state == GATEWAY_EXITED ||
           (gateway->state == GATEWAY_STOPPED && !gateway_stopped_well(gateway));
}

void postmortem_note_death(struct failure *failure, const struct gateway *gateway)
{
    if (failure->is_fatal || !gateway || !has_died(gateway))
        return;
    struct buf end = {0};
    gateway_describe_end(gateway, &end);
    failure_note(failure, "the gateway then %s", buf_text(&end));
    failure->is_fatal = true;
    buf_release(&end);
}

struct failure *postmortem_blame_gateway(struct result *result, const char *title,
                                         const struct gateway *gateway)
{
    struct buf end = {0};
    gateway_describe_end(gateway, &end);
    struct failure *failure = result_fail(result, title, "the gateway %s", buf_text(&end));
    failure->is_fatal = has_died(gateway);
    buf_release(&end);

    struct span last = last_lines(gateway_log_since(gateway, 0), SHOWN_LINES);
    if (gateway->launch->url)
        return failure;
    if (last.size == 0) {
        failure_note(failure, "it printed nothing");
        return failure;
    }
    json_t *output = jsonx_string(last);
    failure_show(failure, "the end of its output", output);
    json_decref(output);

    /* A report shows a long value around `sought`, and the cause is usually last. */
    struct span last_line = last_lines(last, 1);
    if (last_line.size > 0 && utf8_is_valid(last_line))
        failure->sought = span_copy(last_line);
    return failure;
}

static void judge_refusal_log(struct trial *trial, const struct yamlx *refusal, struct span log)
{
    struct error error;
    struct yamlx *expanded = expand_captures(refusal, trial->captures, &error);
    if (!expanded) {
        trial_fail_at_error(trial, "starting", &error);
        return;
    }
    const struct yamlx *matcher = yamlx_get(expanded, "log");
    json_t *text = jsonx_string(log);
    struct mismatch mismatch;
    if (matcher && !match(matcher, text, &mismatch))
        trial_fail_mismatch(trial, "starting", "log", &mismatch);
    json_decref(text);
    yamlx_free(expanded);
}

void postmortem_judge_refusal(struct trial *trial, const struct gateway *gateway)
{
    const struct yamlx *root = trial->scenario->root;
    const struct yamlx *refusal = yamlx_get(root, "refuses_to_start");
    struct span log = gateway_log_since(gateway, 0);
    bool has_refused = gateway->state == GATEWAY_EXITED && gateway->status != 0 &&
                       gateway->status != CHECKER_STATUS && !gateway_crashed(gateway);

    if (refusal && has_refused) {
        judge_refusal_log(trial, refusal, log);
    } else {
        struct failure *failure = postmortem_blame_gateway(trial->result, "starting", gateway);
        /* To turn a set-up down is not to die. One that was ousted has not been judged at all. */
        failure->is_fatal = (failure->is_fatal && !has_refused) || gateway->state == GATEWAY_OUSTED;
        trial_point_at(trial, failure, refusal ? refusal : yamlx_get(root, "files"));
        if (refusal)
            failure_note(failure, "to refuse, it must exit by itself, and with neither 0 nor %d",
                         CHECKER_STATUS);
        else if (json_object_size(gateway->setup) > 0)
            failure_note(failure, "it does start without this scenario's files, config and env");
    }
    if (!trial_has_failed(trial))
        return;
    struct redactor *redactor = redaction_for_trial(trial, log);
    evidence_save(trial->result, trial->options->results_folder, NULL, log, redactor);
    redactor_free(redactor);
}

/* A word of the command that names a file only from where the user is, or else NULL. */
static char *find_relative_path(const char *command)
{
    static const char separators[] = " \t\n;&|()<>='\"";
    while (*(command += strspn(command, separators))) {
        char *word = mem_copy(command, strcspn(command, separators));
        command += strlen(word);
        if (word[0] != '/' && (strchr(word, '/') || !file_is_folder(word)) && file_exists(word))
            return word;
        free(word);
    }
    return NULL;
}

char *postmortem_explain(const struct gateway *gateway)
{
    struct buf text = {0};
    buf_add_text(&text, "the gateway ");
    gateway_describe_end(gateway, &text);
    if (gateway->launch->url) {
        buf_add_char(&text, '\n');
        return buf_take(&text);
    }
    buf_printf(&text, "%s\n  command: %s\n",
               gateway->state == GATEWAY_EXITED ? " before it answered GET /health" : "",
               gateway->launch->command);

    struct span rest = last_lines(gateway_log_since(gateway, 0), SHOWN_LINES), line;
    buf_add_text(&text, rest.size > 0 ? "  its output:\n" : "  it printed nothing\n");
    while (span_split(&rest, '\n', &line))
        buf_printf(&text, "    %.*s\n", SPAN_ARGS(line));

    char *relative = find_relative_path(gateway->launch->command);
    if (relative)
        buf_printf(&text,
                   "  note: the command runs in a scratch folder, so give an absolute path: "
                   "\"$PWD/%s\"\n",
                   relative + (strncmp(relative, "./", 2) == 0 ? 2 : 0));
    else if (gateway->state != GATEWAY_EXITED || gateway->status == 0)
        buf_add_text(&text, "  note: it must stay in the foreground, and listen on 127.0.0.1 at "
                            "the port in $GATEWAY_PORT\n");
    free(relative);

    struct redactor *redactor = redaction_for_run(
        &(struct run_options){.gateway_command = gateway->launch->command}, buf_span(&text));
    char *clean = redactor_clean(redactor, buf_span(&text));
    redactor_free(redactor);
    buf_release(&text);
    return clean;
}
