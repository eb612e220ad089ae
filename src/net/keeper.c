/* The keeper is a subreaper, so whatever the command starts stays its descendant in /proc. */
#include "src/net/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/net/process.h"

#define CONTROL_FD 3
#define SHELL "/bin/sh"

int keeper_exit_status(int wait_status)
{
    return WIFSIGNALED(wait_status) ? 128 + WTERMSIG(wait_status) : WEXITSTATUS(wait_status);
}

/* Signals every descendant but `spared`, parents first. Returns how many it reached. */
static size_t signal_descendants(int number, pid_t spared)
{
    size_t reached = 0;
    struct process_list list = process_descendants(getpid());
    for (size_t i = 0; i < list.count; i++)
        reached += list.pids[i] != spared && kill(list.pids[i], number) == 0;
    free(list.pids);
    return reached;
}

/* False once the shell has replaced itself with the program. */
static bool is_still_the_shell(pid_t pid)
{
    static const char start[] = "sh\0-c";
    char arguments[sizeof start + 1];
    return process_read(pid, "cmdline", arguments, sizeof arguments) == sizeof start &&
           memcmp(arguments, start, sizeof start) == 0;
}

static void signal_programs(pid_t shell, int number)
{
    if (signal_descendants(number, is_still_the_shell(shell) ? shell : 0) == 0)
        kill(-shell, number);
}

/* A process may fork as it is being killed, so this goes on until there is no child to wait for. */
static void kill_everything(pid_t shell)
{
    kill(-shell, SIGKILL);
    for (;;) {
        pid_t reaped = waitpid(-1, NULL, WNOHANG);
        if (reaped < 0)
            return;
        if (reaped > 0)
            continue;
        bool reached_any = signal_descendants(SIGKILL, 0) > 0;
        waitpid(reached_any ? -1 : shell, NULL, 0);
        if (!reached_any)
            return;
    }
}

static void arrange_files(int control_fd)
{
    /* It may have a number that is about to be taken. */
    control_fd = fcntl(control_fd, F_DUPFD, CONTROL_FD + 1);
    int nothing = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        dup2(nothing, fd);
    dup2(control_fd, CONTROL_FD);
    fcntl(CONTROL_FD, F_SETFD, FD_CLOEXEC);
    /* Holding the owner's sockets would keep them open after the owner has closed them. */
    closefrom(CONTROL_FD + 1);
}

/* The program, if the shell would do nothing but become it; or else NULL. */
static char *bare_program(char *command)
{
    if (!span_starts_with(span_of(command), "exec /"))
        return NULL;
    char *path = strchr(command, '/');
    return path[strspn(path, CHILD_PLAIN_CHARACTERS)] ? NULL : path;
}

/* Starts it in a group of its own, with every signal as a new program expects. 0 or an errno. */
static int spawn(const struct keeper_job *job, const char *path, char *const *arguments, pid_t *pid)
{
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, job->output_fd, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, job->output_fd, STDERR_FILENO);
    if (*job->folder)
        posix_spawn_file_actions_addchdir_np(&files, job->folder);
    int problem = posix_spawn(pid, path, &files, &attributes, arguments, job->environment);
    posix_spawn_file_actions_destroy(&files);
    posix_spawnattr_destroy(&attributes);
    return problem;
}

/* A bare program that does not start is left to the shell, which knows scripts and what to say. */
static int spawn_shell(const struct keeper_job *job, pid_t *shell)
{
    /* Asked first, since posix_spawn may report these only as an exit status: valgrind's does. */
    if (*job->folder && access(job->folder, X_OK) != 0)
        return errno;
    char *program = bare_program(job->command);
    if (program && access(program, X_OK) == 0 &&
        spawn(job, program, (char *[]){program, NULL}, shell) == 0)
        return 0;
    return spawn(job, SHELL, (char *[]){"sh", "-c", job->command, NULL}, shell);
}

/* Being called is what ends the wait in pselect. */
static void on_child_ended(int number)
{
    (void)number;
}

/* Reaps whoever has ended, and tells the owner if the shell is among them. */
static bool shell_has_ended(pid_t shell)
{
    int status;
    for (pid_t pid; (pid = waitpid(-1, &status, WNOHANG)) > 0;) {
        if (pid == shell) {
            keeper_send(CONTROL_FD, keeper_exit_status(status));
            return true;
        }
    }
    return false;
}

enum news {
    NEWS_SHELL_ENDED,
    NEWS_FINISH,
    NEWS_OWNER_DIED,
};

/* Returns 1 once the owner has spoken, 0 once `limit` has passed, and -1 if a child has ended. */
static int await_owner(const struct timespec *limit)
{
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);
    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(CONTROL_FD, &readable);
    return pselect(CONTROL_FD + 1, &readable, NULL, NULL, limit, &all_but_child);
}

static uint64_t now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}

/* Waits until no descendant is left, the time is up, or the owner has something to say. */
static void await_orphans(uint64_t grace_ms)
{
    for (uint64_t now = now_ms(), end = now + grace_ms; now < end; now = now_ms()) {
        pid_t reaped = waitpid(-1, NULL, WNOHANG);
        struct timespec left = {(time_t)((end - now) / 1000), (long)((end - now) % 1000) * 1000000};
        if (reaped < 0 || (reaped == 0 && await_owner(&left) >= 0))
            return;
    }
}

/* Serves the owner until there is news. `shell` is 0 if it has ended already. */
static enum news serve(pid_t shell)
{
    while (!shell_has_ended(shell)) {
        if (await_owner(NULL) < 0)
            continue;
        int message;
        if (!keeper_receive(CONTROL_FD, &message))
            return NEWS_OWNER_DIED;
        if (message == KEEPER_FINISH)
            return NEWS_FINISH;
        if (message == KEEPER_ECHO)
            keeper_send(CONTROL_FD, KEEPER_ECHO);
        else if (shell)
            signal_programs(shell, message);
    }
    return NEWS_SHELL_ENDED;
}

static void run_job(const struct keeper_job *job)
{
    pid_t shell = 0;
    int problem = spawn_shell(job, &shell);
    keeper_send(CONTROL_FD, problem);
    if (problem) {
        close(job->output_fd);
        return;
    }

    enum news news = serve(shell);
    if (news == NEWS_SHELL_ENDED)
        await_orphans(job->grace_ms);
    kill_everything(shell);
    close(job->output_fd);
    if (news == NEWS_SHELL_ENDED)
        news = serve(0);

    struct error unheard;
    if (news == NEWS_FINISH)
        keeper_send(CONTROL_FD, KEEPER_FINISH);
    else if (*job->scratch_folder)
        file_remove_tree(job->scratch_folder, &unheard);
}

void keeper_main(int control_fd)
{
    /* In a session of its own, it outlives a signal that is sent to the owner's whole group. */
    setsid();
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "keeper");
    arrange_files(control_fd);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_ended}, NULL);
    for (struct keeper_job job; keeper_receive_job(CONTROL_FD, &job); keeper_job_release(&job))
        run_job(&job);
    _exit(0);
}
