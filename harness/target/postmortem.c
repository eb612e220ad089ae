#include "harness/target/postmortem.h"

#include <string.h>

#include "harness/target/environment.h"
#include "harness/target/target_file.h"
#include "harness/traffic/redact.h"
#include "src/base/file.h"
#include "src/base/utf8.h"

#define SHOWN_LINES 30
#define NOTED_LINES 10 /* beside another value */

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

    postmortem_show_output(failure, target, 0);
    return failure;
}

void postmortem_show_output(struct failure *failure, const struct target *target, size_t position)
{
    struct span last = last_lines(target_log_since(target, position), SHOWN_LINES);
    if (target->launch->url)
        return;
    if (last.size == 0) {
        failure_note(failure, "its log is empty");
        return;
    }
    if (failure->subject) {
        failure_note(failure, "the end of its output:\n%.*s",
                     SPAN_ARGS(last_lines(last, NOTED_LINES)));
        return;
    }
    json_t *output = jsonx_string(last);
    failure_show(failure, FAILURE_OUTPUT_SUBJECT, output);
    json_decref(output);

    /* A report shows a long value around `sought`, and the cause is usually last. */
    struct span last_line = last_lines(last, 1);
    if (last_line.size > 0 && utf8_is_valid(last_line))
        failure->sought = span_copy(last_line);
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

static void add_stand_ins(struct buf *text, const struct target *target)
{
    const char *name, *opening = "  note: Assay withholds your ";
    json_t *value;
    json_object_foreach (target->stand_ins, name, value) {
        if (json_object_get(target->variables, name) != value)
            continue;
        buf_printf(text, "%s%s", opening, name);
        opening = ", ";
    }
    if (*opening == ',')
        buf_add_text(text, "; list any that it needs under target.keep_env\n");
}

static void add_advice(struct buf *text, const struct target *target)
{
    const struct target_file *file = target->launch->file;
    char *relative = target->front->runs_in_scratch ? find_relative_path(target->command) : NULL;
    bool has_failed = target->state == TARGET_EXITED && target->status != 0;
    if (relative)
        buf_printf(
            text,
            "  note: the command runs in a scratch folder, so give an absolute path: \"$%s/%s\"\n",
            file ? "ASSAY_FOLDER" : "PWD", relative + (strncmp(relative, "./", 2) == 0 ? 2 : 0));
    else if (!has_failed)
        buf_printf(
            text,
            "  note: it must stay in the foreground, and listen on 127.0.0.1 at the port in $%s\n",
            target->front->port_variable);
    free(relative);
    if (file && has_failed)
        buf_printf(text, "  note: the command is target.start in %s, and runs in %s\n", file->path,
                   target->work);
    else if (file && !target_file_port(file, "target"))
        buf_printf(text,
                   "  note: if its port is fixed, give it in %s, as in `ports: {target: 8000}`\n",
                   file->path);
    add_stand_ins(text, target);
}

static void add_output(struct buf *text, const struct target *target)
{
    struct span rest = last_lines(target_log_since(target, 0), SHOWN_LINES), line;
    buf_add_text(text, rest.size > 0 ? "  its output:\n" : "  it printed nothing\n");
    while (span_split(&rest, '\n', &line))
        buf_printf(text, "    %.*s\n", SPAN_ARGS(line));
}

static char *take_redacted(struct buf *text, const struct target *target)
{
    struct redactor *redactor = redactor_new();
    if (target->launch->command)
        redactor_learn_command(redactor, target->launch->command);
    environment_teach(redactor, target->launch->file);
    redactor_learn_reply(redactor, &(struct headers){0}, buf_span(text));
    char *clean = redactor_clean(redactor, buf_span(text));
    redactor_free(redactor);
    buf_release(text);
    return clean;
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
        buf_printf(&text, " before it answered GET %s", target->ready_path);
    buf_printf(&text, "\n  command: %s\n", target->launch->command);

    add_output(&text, target);
    add_advice(&text, target);
    return take_redacted(&text, target);
}

char *postmortem_whole_output(const struct target *target)
{
    struct buf text = {0};
    buf_add(&text, target_log_since(target, 0));
    return take_redacted(&text, target);
}

char *postmortem_quote_output(const struct target *target)
{
    struct buf text = {0};
    if (!target->launch->url)
        add_output(&text, target);
    return take_redacted(&text, target);
}

char *postmortem_advise_on_llm(const struct target *target)
{
    if (target->launch->url)
        return buf_format("Fix the mock's port in %s, as in `ports: {llm: 8080}`, and start the "
                          "program with http://127.0.0.1:8080/v1 as its LLM's base URL.",
                          target->launch->file->path);
    return buf_format("Your program is given OPENAI_BASE_URL, ANTHROPIC_BASE_URL and "
                      "GOOGLE_GEMINI_BASE_URL. If it "
                      "takes its LLM's address from another variable, set that in %s, as in `env: "
                      "{LLM_URL: \"${llm.url}\"}`. If the address is written in its code, read it "
                      "from a variable instead.",
                      target->launch->file->path);
}
