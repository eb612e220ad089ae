#include "src/net/child.h"

#include <signal.h>
#include <spawn.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/testkit.h"

/* Prints the id of a process that has left for a session of its own, and lost its parent. */
#define STRAY "(setsid sh -c 'echo $$; exec sleep 1000' &) | head -n 1; "

struct watcher {
    struct loop *loop;
    struct child *child;
    struct buf output;
    bool has_exited;
    int status;
};

static void on_output(void *arg, struct span bytes)
{
    struct watcher *watcher = arg;
    buf_add(&watcher->output, bytes);
    loop_stop(watcher->loop);
}

static void on_ended(void *arg, int status)
{
    struct watcher *watcher = arg;
    watcher->has_exited = true;
    watcher->status = status;
    loop_stop(watcher->loop);
}

static void start(struct watcher *watcher, struct child_options options)
{
    struct error error;
    *watcher = (struct watcher){.loop = loop_new()};
    options.on_output = on_output;
    options.on_exit = on_ended;
    options.arg = watcher;
    watcher->child = child_start(watcher->loop, &options, &error);
    assert_non_null(watcher->child);
}

/* Waits for the first line, and reads a number from it. */
static pid_t await_line(struct watcher *watcher)
{
    while (!span_contains(buf_span(&watcher->output), "\n"))
        loop_run(watcher->loop);
    return (pid_t)strtol(buf_text(&watcher->output), NULL, 10);
}

static int await_exit(struct watcher *watcher)
{
    while (!watcher->has_exited)
        loop_run(watcher->loop);
    return watcher->status;
}

static void finish(struct watcher *watcher)
{
    child_free(watcher->child);
    loop_free(watcher->loop);
    buf_release(&watcher->output);
}

TEST(what_a_command_leaves_running_has_its_grace_and_no_more)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){
                        .command = "(while kill -0 $$; do :; done 2>&-; sleep 0.05; echo late) &",
                        .grace_ms = 1000 * 1000,
                    });
    assert_int_equal(await_exit(&watcher), 0);
    assert_span(buf_span(&watcher.output), "late\n");
    finish(&watcher);
    start(&watcher, (struct child_options){.command = "sleep 1000 & exit 3", .grace_ms = 1});
    assert_int_equal(await_exit(&watcher), 3);
    finish(&watcher);
}

TEST(a_command_gets_its_folder_and_variables_and_is_heard_out)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){
                        .command = "read -r none; pwd; echo \"$A/$HOME\" >&2; exit 7",
                        .folder = "/",
                        .environment = (char *[]){"A=b", NULL},
                    });
    assert_int_equal(await_exit(&watcher), 7);
    assert_span(buf_span(&watcher.output), "/\nb/\n");
    finish(&watcher);
}

TEST(a_command_inherits_no_file_and_no_ignored_signal)
{
    struct watcher watcher;
    int fd = dup2(STDOUT_FILENO, 9);
    start(&watcher, (struct child_options){
                        .command = "for fd in 3 4 5 9; do (: >&$fd) && exit; done; kill -PIPE $$"});
    assert_int_equal(await_exit(&watcher), 128 + SIGPIPE);
    close(fd);
    finish(&watcher);
}

TEST(a_missing_folder_is_an_error)
{
    struct loop *loop = loop_new();
    struct error error;
    struct child_options options = {.command = "true", .folder = "/no/such/folder"};
    assert_null(child_start(loop, &options, &error));
    assert_contains(error.message, "/no/such/folder: No such file");
    loop_free(loop);
}

TEST(a_signal_reaches_the_program_and_spares_the_shell)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){.command = "(trap 'exit 9' TERM; echo; while :; do "
                                                      "sleep 0.01; done); exit $(($? + 1))"});
    await_line(&watcher);
    child_signal(watcher.child, SIGTERM);
    assert_int_equal(await_exit(&watcher), 10);
    finish(&watcher);
}

TEST(a_signal_reaches_a_program_that_has_replaced_the_shell)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){.command = "echo; exec sleep 1000"});
    await_line(&watcher);
    child_signal(watcher.child, SIGTERM);
    assert_int_equal(await_exit(&watcher), 128 + SIGTERM);
    finish(&watcher);
}

TEST(output_can_be_taken_before_the_loop_has_read_it)
{
    struct watcher watcher;
    struct buf taken = {0};
    start(&watcher, (struct child_options){.command = "echo early; exec sleep 1000"});
    while (taken.size == 0)
        child_take_output(watcher.child, &taken);
    assert_span(buf_span(&taken), "early\n");
    child_signal(watcher.child, SIGTERM);
    child_await_signals(watcher.child);
    child_await_signals(watcher.child); /* this one may meet the status before its echo */
    assert_int_equal(await_exit(&watcher), 128 + SIGTERM);
    assert_lacks(buf_text(&watcher.output), "early");
    buf_release(&taken);
    finish(&watcher);
}

/* Runs a command that prints its keeper's id, and returns that. */
static pid_t run_with(struct child_spares *spares, struct child_options options, const char *output)
{
    struct watcher watcher;
    options.command = "echo $PPID; pwd; echo \"[$A]\"; exit 3";
    options.spares = spares;
    start(&watcher, options);
    assert_int_equal(await_exit(&watcher), 3);
    assert_contains(buf_text(&watcher.output), output);
    pid_t keeper = await_line(&watcher);
    child_signal(watcher.child, SIGKILL); /* too late, and not to be kept for the next */
    finish(&watcher);
    return keeper;
}

TEST(a_spare_keeper_serves_again_with_nothing_of_its_last_command)
{
    struct child_spares spares = {0};
    char *here = getcwd(NULL, 0), *expected = buf_format("\n%s\n[]\n", here);
    struct child_options first = {.folder = "/", .environment = (char *[]){"A=b", NULL}};
    struct child_options second = {.environment = (char *[]){NULL}};
    pid_t keeper = run_with(&spares, first, "\n/\n[b]\n");
    assert_int_equal(run_with(&spares, second, expected), keeper);
    child_spares_release(&spares);
    assert_int_equal(kill(keeper, 0), -1);
    free(expected);
    free(here);
}

TEST(a_spare_keeper_that_was_killed_is_replaced)
{
    struct child_spares spares = {0};
    struct child_options options = {.folder = "/"};
    pid_t keeper = run_with(&spares, options, "\n/\n");
    kill(keeper, SIGKILL);
    assert_int_not_equal(run_with(&spares, options, "\n/\n"), keeper);
    child_spares_release(&spares);
}

TEST(a_command_whose_keeper_is_killed_ends_with_the_keepers_status)
{
    struct watcher watcher;
    struct child_spares spares = {0};
    start(&watcher,
          (struct child_options){.command = "echo $PPID $$; exec sleep 1000", .spares = &spares});
    kill(await_line(&watcher), SIGKILL);
    kill((pid_t)strtol(strchr(buf_text(&watcher.output), ' '), NULL, 10), SIGTERM);
    assert_int_equal(await_exit(&watcher), 128 + SIGKILL);
    finish(&watcher);
    assert_int_equal(spares.count, 0);
}

TEST(an_environment_larger_than_a_socket_holds_arrives_whole)
{
    enum {
        COUNT = 8,
        VALUE_BYTES = 100000
    };
    struct watcher watcher;
    char *environment[COUNT + 1] = {0};
    for (int i = 0; i < COUNT; i++)
        environment[i] = buf_format("V%d=%0*d", i, VALUE_BYTES, 0);
    start(&watcher, (struct child_options){.command = "echo $((${#V0} + ${#V7}))",
                                           .environment = environment});
    assert_int_equal(await_line(&watcher), 2 * VALUE_BYTES);
    finish(&watcher);
    for (int i = 0; i < COUNT; i++)
        free(environment[i]);
}

/* A shell would add PWD. */
TEST(a_bare_program_runs_with_no_shell_and_a_missing_one_gets_the_shells_answer)
{
    struct watcher watcher;
    char *environment[] = {"A=b", NULL};
    start(&watcher,
          (struct child_options){.command = "exec /usr/bin/env", .environment = environment});
    assert_int_equal(await_exit(&watcher), 0);
    assert_lacks(buf_text(&watcher.output), "PWD=");
    assert_contains(buf_text(&watcher.output), "A=b\n");
    finish(&watcher);

    start(&watcher, (struct child_options){.command = "exec /no/such/program"});
    assert_int_equal(await_exit(&watcher), 127);
    assert_contains(buf_text(&watcher.output), "/no/such/program");
    finish(&watcher);
}

static int status_of(const char *command)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){.command = command});
    int status = await_exit(&watcher);
    finish(&watcher);
    return status;
}

static void write_script(const char *folder, const char *name, const char *text)
{
    struct error error;
    char *path = file_join(folder, name);
    assert_true(file_write(path, span_of(text), &error));
    assert_int_equal(chmod(path, 0700), 0);
    free(path);
}

/* valgrind's does not. */
static bool spawn_reports_failure(void)
{
    pid_t pid;
    if (posix_spawn(&pid, "/no/such/program", NULL, NULL, (char *[]){"a", NULL}, environ) != 0)
        return true;
    waitpid(pid, NULL, 0);
    return false;
}

TEST(a_script_with_no_first_line_and_a_command_with_arguments_get_the_shell)
{
    if (!spawn_reports_failure())
        skip();
    struct error error;
    char *folder = file_make_scratch_folder("child-test", &error);
    char *bare = buf_format("exec %s/a", folder), *with_argument = buf_format("%s 5", bare);
    write_script(folder, "a", "exit ${1:-4}");
    write_script(folder, "a 5", "#!/bin/sh\nexit 6");
    bool is_plain = !folder[strspn(folder, CHILD_PLAIN_CHARACTERS)];
    if (is_plain) {
        assert_int_equal(status_of(bare), 4);
        assert_int_equal(status_of(with_argument), 5);
    }
    file_remove_tree(folder, &error);
    free(with_argument);
    free(bare);
    free(folder);
    if (!is_plain)
        skip();
}

TEST(strays_die_when_the_command_ends)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){.command = STRAY});
    assert_int_equal(await_exit(&watcher), 0);
    assert_int_equal(kill(await_line(&watcher), 0), -1);
    finish(&watcher);
}

TEST(strays_die_when_the_child_is_freed)
{
    struct watcher watcher;
    start(&watcher, (struct child_options){.command = STRAY "sleep 1000"});
    pid_t stray = await_line(&watcher);
    assert_int_equal(kill(stray, 0), 0);
    finish(&watcher);
    assert_int_equal(kill(stray, 0), -1);
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
