#include "harness/target/postmortem.h"

#include <string.h>
#include <unistd.h>

#include "harness/traffic/redact.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define SHOWN_LINES 30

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
static bool has_died(const struct target *target)
{
    return target->state == TARGET_EXITED ||
           (target->state == TARGET_STOPPED && !target_stopped_well(target));
}

void postmortem_note_death(struct failure *failure, const struct target *target)
{
    if (failure->is_fatal || !target || !has_died(target))
        return;
    struct buf end = {0};
    target_describe_end(target, &end);
    failure_note(failure, "the %s then %s", target->front->noun, buf_text(&end));
    failure->is_fatal = true;
    buf_release(&end);
}

struct failure *postmortem_blame(struct result *result, const char *title,
                                 const struct target *target)
{
    struct buf end = {0};
    target_describe_end(target, &end);
    struct failure *failure =
        result_fail(result, title, "the %s %s", target->front->noun, buf_text(&end));
    failure->is_fatal = has_died(target);
    buf_release(&end);

    struct span last = last_lines(target_log_since(target, 0), SHOWN_LINES);
    if (target->launch->url)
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

char *postmortem_explain(const struct target *target)
{
    struct buf text = {0};
    buf_printf(&text, "the %s ", target->front->noun);
    target_describe_end(target, &text);
    if (target->launch->url) {
        buf_add_char(&text, '\n');
        return buf_take(&text);
    }
    if (target->state == TARGET_EXITED)
        buf_printf(&text, " before it answered GET %s", target->front->ready_path);
    buf_printf(&text, "\n  command: %s\n", target->launch->command);

    struct span rest = last_lines(target_log_since(target, 0), SHOWN_LINES), line;
    buf_add_text(&text, rest.size > 0 ? "  its output:\n" : "  it printed nothing\n");
    while (span_split(&rest, '\n', &line))
        buf_printf(&text, "    %.*s\n", SPAN_ARGS(line));

    char *relative = find_relative_path(target->launch->command);
    if (relative)
        buf_printf(&text,
                   "  note: the command runs in a scratch folder, so give an absolute path: "
                   "\"$PWD/%s\"\n",
                   relative + (strncmp(relative, "./", 2) == 0 ? 2 : 0));
    else if (target->state != TARGET_EXITED || target->status == 0)
        buf_printf(
            &text,
            "  note: it must stay in the foreground, and listen on 127.0.0.1 at the port in $%s\n",
            target->front->port_variable);
    free(relative);

    struct redactor *redactor = redactor_new();
    redactor_learn_command(redactor, target->launch->command);
    redactor_learn_environment(redactor, environ);
    redactor_learn_reply(redactor, &(struct headers){0}, buf_span(&text));
    char *clean = redactor_clean(redactor, buf_span(&text));
    redactor_free(redactor);
    buf_release(&text);
    return clean;
}
