/*
 * `assay init`: finds out what is being tested, and writes assay.yaml, a first scenario and a CI
 * job from the templates. Nothing that the user has written is replaced.
 *
 * In a template, @NAME@ stands for an answer, and a line that ends in "#if WORD..." is only for
 * those fronts. The word "reference" is for a gateway whose command is not known.
 */
#include "harness/cli/cli.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/cli/bundle.h"
#include "harness/record/script.h"
#include "harness/target/target_file.h"
#include "src/base/file.h"
#include "src/base/options.h"
#include "src/base/utf8.h"

#define COMMAND "assay init"
#define TEMPLATE_MAX_BYTES (64 * 1024)
#define ANSWER_MAX_BYTES 4000 /* a terminal takes no longer line */
#define GITLAB_PIPELINE ".gitlab-ci.yml"
#define CONDITION " #if "
#define REFERENCE "reference"
#define PROGRAMS "a2a http command"
#define GATEWAYS "plan " REFERENCE

static const struct starter {
    const char *wanted_for; /* fronts, or a CI service */
    const char *template;
    const char *path;
    const char *if_kept; /* what is then left for the user to do; may be NULL */
} starters[] = {
    {PROGRAMS " plan", "target.yaml", SCENARIO_TARGET_FILE},
    {PROGRAMS, "hello-program.yaml", "scenarios/hello.yaml"},
    {GATEWAYS, "hello.yaml", "scenarios/hello.yaml"},
    {"github", "github.yml", ".github/workflows/assay.yml"},
    {"gitlab", "gitlab.yml", ".gitlab/assay.yml"},
    {"gitlab", "gitlab-pipeline.yml", GITLAB_PIPELINE,
     "its `include` must list `local: .gitlab/assay.yml`"},
};

enum topic {
    FRONT,
    START,
    ROUTE,
    FIELD,
    SESSION,
    ANSWER,
    TOPIC_COUNT
};

struct answers {
    const char *of[TOPIC_COUNT]; /* NULL until it is known */
    char *owned[TOPIC_COUNT];
    const char *service;
};

static const struct question {
    const char *option, *placeholder;
    const char *fronts; /* those of which it is asked; NULL for all */
    const char *text;
    const char *usual; /* NULL if it needs an answer */
} questions[] = {
    [FRONT] = {"front", "@FRONT@", NULL,
               "What are you testing?\n"
               "  a2a      an A2A agent or orchestrator\n"
               "  http     a service with an HTTP API of its own\n"
               "  command  a program that prints its answer and exits\n"
               "  plan     a gateway, which serves POST /plan\n"
               "Your choice"},
    [START] = {"start", "@START@", PROGRAMS " plan", "Which command starts your program?"},
    [ROUTE] = {"route", "@ROUTE@", "http", "Which URL path receives a message?", "/chat"},
    [FIELD] = {"field", "@FIELD@", "http", "Which field of the JSON request holds the message?",
               "message"},
    [SESSION] =
        {"session", "@SESSION@", "http",
         "Which field holds the conversation's id, such as thread_id? Press Enter if none does",
         ""},
    [ANSWER] = {"answer", "@ANSWER@", "http",
                "Which field of the JSON reply holds the answer? Press Enter for the whole body",
                ""},
};

static bool is_among(const char *word, struct span words)
{
    for (struct span one; span_split(&words, ' ', &one);)
        if (span_is(one, word))
            return true;
    return false;
}

/* Asking */

static const char *hint_for_start(const char *front)
{
    if (strcmp(front, "command") == 0)
        return " The message is in $A2A_TEXT.\nFor example, node chat.js \"$A2A_TEXT\"";
    if (strcmp(front, "plan") == 0)
        return " Press Enter for the reference gateway.\n"
               "For example, node \"$ASSAY_FOLDER/dist/index.js\"";
    return " It must listen on $PORT.\nFor example, uvicorn app:app --port $PORT";
}

/* The id may lie in maps of its own, as in config.thread_id, but not in the message's member. */
static bool check_session(const struct answers *answers, struct error *error)
{
    struct span path = span_of(answers->of[SESSION]), first;
    if (span_starts_with(path, ".") || span_ends_with(path, ".") || span_contains(path, ".."))
        return error_set(error, "takes a field such as thread_id or config.thread_id");
    return !span_split(&path, '.', &first) || !span_is(first, answers->of[FIELD]) ||
           error_set(error, "cannot be the field that holds the message");
}

static bool check_answer(const struct answers *answers, enum topic topic, struct error *error)
{
    assert(answers->of[FRONT] && answers->of[topic]); /* the front is settled first */
    struct span text = span_of(answers->of[topic]);
    if (text.size > ANSWER_MAX_BYTES || !utf8_is_valid(text))
        return error_set(error, "takes UTF-8 text of up to %d bytes", ANSWER_MAX_BYTES);
    if (topic == FRONT && !is_among(text.data, span_of(PROGRAMS " plan")))
        return error_set(error, "takes a2a, http, command or plan, not \"%s\"", text.data);
    if (topic == ROUTE && (!span_starts_with(text, "/") || span_contains(text, " ")))
        return error_set(error, "takes a path such as /chat, not \"%s\"", text.data);
    if (topic == SESSION)
        return check_session(answers, error);
    bool may_be_empty =
        topic == ANSWER || (topic == START && span_is(span_of(answers->of[FRONT]), "plan"));
    return span_trim(text).size || may_be_empty || error_set(error, "cannot be empty");
}

/* Asks until the answer will do, or the input ends. */
static bool ask(struct answers *answers, enum topic topic, struct error *error)
{
    const struct question *question = &questions[topic];
    bool has_usual = question->usual && *question->usual;
    for (char line[ANSWER_MAX_BYTES * 2];; fprintf(stderr, "This %s.\n", error->message)) {
        fprintf(stderr, "%s%s%s%s%s: ", question->text,
                topic == START ? hint_for_start(answers->of[FRONT]) : "", has_usual ? " [" : "",
                has_usual ? question->usual : "", has_usual ? "]" : "");
        if (!fgets(line, sizeof line, stdin))
            return error_set(error, "the input ended, so nothing was written");
        struct span typed = span_trim(span_of(line));
        free(answers->owned[topic]);
        answers->of[topic] = answers->owned[topic] =
            span_copy(typed.size ? typed : span_of(question->usual));
        if (check_answer(answers, topic, error))
            return true;
    }
}

/* With no terminal, a script that says nothing gets the reference gateway. */
static bool settle(struct answers *answers, enum topic topic, struct error *error)
{
    const struct question *question = &questions[topic];
    if (question->fronts && !is_among(answers->of[FRONT], span_of(question->fronts)))
        return !answers->of[topic] ||
               error_set(error, "--%s is only for --front %s", question->option, question->fronts);
    struct error flaw;
    if (answers->of[topic])
        return check_answer(answers, topic, &flaw) ||
               error_set(error, "--%s %s", question->option, flaw.message);
    if (isatty(STDIN_FILENO))
        return ask(answers, topic, error);
    if (topic == FRONT && answers->of[START])
        return error_set(error, "give --front too: a2a, http, command or plan");
    answers->of[topic] = topic == FRONT ? "plan" : question->usual ? question->usual : "";
    return check_answer(answers, topic, error) ||
           error_set(error, "give --start, the command that starts your program. Without a "
                            "terminal, Assay cannot ask for it");
}

/* An assay.yaml that is there has the answers already. */
static bool read_target_file(struct answers *answers, struct error *error)
{
    struct target_file *file = target_file_load(SCENARIO_TARGET_FILE, error);
    if (!file)
        return false;
    char *front = answers->owned[FRONT] = mem_strdup(yamlx_text(file->settings, "front"));
    target_file_free(file);
    if (answers->of[FRONT] && strcmp(answers->of[FRONT], front) != 0)
        return error_set(error,
                         SCENARIO_TARGET_FILE
                         " already exists, with `front: %s`. Edit it, or remove it to start again",
                         front);
    answers->of[FRONT] = front;
    return true;
}

static bool find_answers(struct answers *answers, struct error *error)
{
    if (!is_among(answers->service, span_of("github gitlab none")))
        return error_set(error, "--ci takes github, gitlab or none, not \"%s\"", answers->service);
    if (file_exists(SCENARIO_TARGET_FILE))
        return read_target_file(answers, error);
    for (enum topic topic = 0; topic < TOPIC_COUNT; topic++)
        if (!settle(answers, topic, error))
            return false;
    if (!span_trim(span_of(answers->of[START])).size)
        answers->of[FRONT] = REFERENCE;
    return true;
}

/* Writing */

/* assay.yaml's own references stay. Any other ${NAME} in a command is the shell's. */
static void add_text(struct buf *out, struct span answer, enum topic topic)
{
    json_t *text = jsonx_string(answer);
    json_t *references = json_object();
    const char *const *own = topic == START ? WORDS("${port}", "${llm.") : WORDS("${session}");
    for (; *own; own++)
        json_object_set_new(references, *own, json_string(*own));
    if (topic == FRONT)
        buf_add(out, jsonx_span(text));
    else
        script_write_value(out, text, references);
    json_decref(references);
    json_decref(text);
}

/* A further member of the body, or nothing. */
static void add_session(struct buf *out, struct span path)
{
    size_t depth = 0;
    for (struct span name; span_split(&path, '.', &name); depth++) {
        buf_add_text(out, depth ? "{" : ", ");
        add_text(out, name, SESSION);
        buf_add_text(out, ": ");
    }
    if (depth > 0)
        buf_add_text(out, "\"${session}\"");
    for (; depth > 1; depth--)
        buf_add_char(out, '}');
}

static void add_line(struct buf *out, struct span line, const struct answers *answers)
{
    size_t at = span_find(line, span_of(CONDITION));
    if (at != SPAN_NOT_FOUND && !is_among(answers->of[FRONT], span_from(line, at)))
        return;
    for (line = span_slice(line, 0, at); line.size > 0;) {
        enum topic topic = 0;
        while (topic < TOPIC_COUNT && !span_skip(&line, questions[topic].placeholder))
            topic++;
        if (topic == SESSION) {
            add_session(out, span_of(answers->of[topic]));
        } else if (topic < TOPIC_COUNT) {
            add_text(out, span_of(answers->of[topic]), topic);
        } else {
            buf_add_char(out, line.data[0]);
            line = span_from(line, 1);
        }
    }
    buf_add_char(out, '\n');
}

static bool render(const struct starter *starter, const struct answers *answers, struct buf *out,
                   struct error *error)
{
    struct buf template = {0};
    char *folder = bundle_templates();
    char *path = file_join(folder, starter->template);
    bool ok = bundle_has(folder, error) && file_read(path, TEMPLATE_MAX_BYTES, &template, error);
    for (struct span rest = buf_span(&template), line; span_split(&rest, '\n', &line);)
        add_line(out, line, answers);
    buf_release(&template);
    free(path);
    free(folder);
    return ok;
}

static bool is_wanted(const struct starter *starter, const struct answers *answers)
{
    return is_among(answers->of[FRONT], span_of(starter->wanted_for)) ||
           is_among(answers->service, span_of(starter->wanted_for));
}

/* Whether the file is, to the byte, what a run with no answers wrote, and `text` is not that. */
static bool is_outgrown(const char *path, const char *service, struct span text)
{
    const struct answers none = {.of = {REFERENCE}, .service = service};
    struct buf there = {0}, first = {0};
    struct error is_not;
    struct stat facts;
    for (size_t i = 0; i < COUNT_OF(starters); i++)
        if (strcmp(starters[i].path, path) == 0 && is_wanted(&starters[i], &none))
            render(&starters[i], &none, &first, &is_not);
    bool is = first.size && !span_equal(buf_span(&first), text) && lstat(path, &facts) == 0 &&
              S_ISREG(facts.st_mode) && file_read(path, TEMPLATE_MAX_BYTES, &there, &is_not) &&
              span_equal(buf_span(&there), buf_span(&first));
    buf_release(&there);
    buf_release(&first);
    return is;
}

/* Exclusive creation leaves alone whatever has the name, even a link that leads nowhere. */
static bool create(const char *path, struct span text, bool *created, struct error *error)
{
    FILE *file = fopen(path, "wxe");
    *created = file != NULL;
    if (!file)
        return errno == EEXIST || error_set(error, "%s: %s", path, strerror(errno));
    bool written = fwrite(text.data, 1, text.size, file) == text.size;
    if (fclose(file) == 0 && written)
        return true;
    error_set(error, "%s: %s", path, strerror(errno));
    remove(path); /* or the next attempt would keep half a file */
    return false;
}

static bool place(const struct starter *starter, const struct answers *answers, struct error *error)
{
    struct buf text = {0};
    char *folder = file_parent(starter->path);
    bool ok = render(starter, answers, &text, error) && file_make_folders(folder, error);
    bool replaces = ok && is_outgrown(starter->path, answers->service, buf_span(&text));
    bool created = replaces;
    ok = ok && (replaces ? file_write(starter->path, buf_span(&text), error)
                         : create(starter->path, buf_span(&text), &created, error));
    if (ok && created)
        printf("wrote %s%s\n", starter->path,
               replaces ? ", in place of the unedited one for the reference gateway" : "");
    else if (ok)
        printf("kept  %s: %s\n", starter->path,
               starter->if_kept ? starter->if_kept : "it is already there");
    free(folder);
    buf_release(&text);
    return ok;
}

static void print_next_steps(const struct answers *answers, bool was_told)
{
    const char *front = answers->of[FRONT];
    bool is_reference = strcmp(front, REFERENCE) == 0;
    if (is_reference && !was_told)
        puts(
            "\nWithout a terminal Assay cannot ask, so these are for the reference gateway. For a\n"
            "program of your own: assay init --front a2a|http|command|plan --start COMMAND");
    if (strcmp(front, "http") == 0 && answers->of[SESSION] && !*answers->of[SESSION] &&
        !strstr(answers->of[ROUTE], "${session}"))
        puts("\nNo conversation id is sent. If your service remembers conversations, add a field\n"
             "such as thread_id: \"${session}\" to the body in " SCENARIO_TARGET_FILE ".");
    printf("\nTry it:  assay run%s\n", is_reference ? " scenarios" : "");
    if (strcmp(front, "a2a") == 0)
        puts("Then:    assay check");
    if (strcmp(front, "plan") == 0)
        puts("Then:    assay run --bundled --profile contract");
    if (strcmp(answers->service, "none") != 0)
        printf("For CI:  set the variable ASSAY_REPOSITORY to the git URL of Assay, and %s\n",
               is_reference ? "name your\n         gateway in the job. Until you do, it judges "
                              "the reference gateway."
                            : "install\n         your program in the job.");
}

static int init(struct answers *answers)
{
    struct error error;
    bool was_told = answers->of[FRONT] || isatty(STDIN_FILENO);
    if (!find_answers(answers, &error))
        return options_refuse(COMMAND, "%s", error.message);
    for (size_t i = 0; i < COUNT_OF(starters); i++) {
        if (is_wanted(&starters[i], answers) && !place(&starters[i], answers, &error)) {
            fprintf(stderr, COMMAND ": %s\n", error.message);
            return CLI_EXIT_USAGE;
        }
    }
    print_next_steps(answers, was_told);
    return CLI_EXIT_OK;
}

int cli_init(int argc, char **argv)
{
    struct answers answers = {.service = file_exists(GITLAB_PIPELINE) ? "gitlab" : "github"};
    const struct option_spec options[] = {
        {"front", "a2a|http|command|plan",
         "What you are testing: an A2A agent, a service with its own HTTP API, a command that "
         "prints its answer, or a gateway that serves POST /plan",
         .text = &answers.of[FRONT]},
        {"start", "CMD",
         "The shell command that starts your program. A server must listen on $PORT, and a command "
         "finds the message in $A2A_TEXT",
         .text = &answers.of[START]},
        {"route", "ROUTE", "For http: the path to post a message to", .text = &answers.of[ROUTE],
         .by_default = "/chat"},
        {"field", "NAME", "For http: the JSON field of the request that holds the message",
         .text = &answers.of[FIELD], .by_default = "message"},
        {"session", "MEMBER",
         "For http: the JSON field of the request that holds the conversation's id",
         .text = &answers.of[SESSION], .by_default = "none"},
        {"answer", "MEMBER", "For http: the JSON field of the reply that holds the answer",
         .text = &answers.of[ANSWER], .by_default = "the whole body"},
        {"ci", "github|gitlab|none",
         "Write .github/workflows/assay.yml, or .gitlab/assay.yml and .gitlab-ci.yml, or no job",
         .text = &answers.service,
         .by_default = "gitlab if there is a .gitlab-ci.yml, otherwise github"},
        {0},
    };
    const struct command_line line = {
        .name = COMMAND,
        .about =
            "Asks what you are testing, and writes assay.yaml, scenarios/hello.yaml and a CI job "
            "in the current folder. Options answer the questions in advance. Files that you have "
            "written or edited are never replaced. If assay.yaml exists, it asks nothing. With no "
            "terminal and no --front, it writes a scenario and a job for the reference gateway.",
        .options = options,
        .notes =
            (const struct note[]){
                {"Exit status", "0", "The files were written, or were already there"},
                {NULL, "2", "Bad usage, or a file could not be written"},
                {"Manual", NULL, "docs/guides/test-an-agent.md and docs/reference/assay-yaml.md"},
                {0},
            },
        .examples = "assay init\n"
                    "assay init --front a2a --start 'uv run python app.py' --ci gitlab\n",
    };
    int status;
    if (options_parse(&line, argc, argv, &status))
        status = init(&answers);
    for (size_t i = 0; i < TOPIC_COUNT; i++)
        free(answers.owned[i]);
    return status;
}
