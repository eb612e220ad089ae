/*
 * On Linux the keeper is a subreaper, so whatever the command starts stays its descendant, and
 * /proc lists them. Elsewhere only the command's process group can be reached.
 */
#include "src/net/keeper.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/prctl.h>
#endif

#include "src/base/file.h"
#include "src/net/process.h"

#define CONTROL_FD 3
#define SHELL "/bin/sh"

#ifndef __GLIBC__
extern char **environ;
#endif

bool keeper_send(int control_fd, int message)
{
    return write(control_fd, &message, sizeof message) == (ssize_t)sizeof message;
}

bool keeper_receive(int control_fd, int *message)
{
    ssize_t size;
    do
        size = read(control_fd, message, sizeof *message);
    while (size < 0 && errno == EINTR);
    return size == (ssize_t)sizeof *message;
}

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

/* Holding the owner's sockets would keep them open after the owner has closed them. */
static void close_inherited_files(void)
{
    long limit = sysconf(_SC_OPEN_MAX);
    DIR *folder = opendir("/dev/fd");
    if (!folder) {
        for (int fd = CONTROL_FD + 1; fd < limit; fd++)
            close(fd);
        return;
    }
    for (struct dirent *entry; (entry = readdir(folder));) {
        long fd = strtol(entry->d_name, NULL, 10);
        if (fd > CONTROL_FD && fd < limit && fd != dirfd(folder))
            close((int)fd);
    }
    closedir(folder);
}

static void arrange_files(int control_fd, int output_fd)
{
    /* Either may have a number that is about to be taken. */
    control_fd = fcntl(control_fd, F_DUPFD, CONTROL_FD + 1);
    output_fd = fcntl(output_fd, F_DUPFD, CONTROL_FD + 1);
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(output_fd, STDOUT_FILENO);
    dup2(output_fd, STDERR_FILENO);
    dup2(control_fd, CONTROL_FD);
    fcntl(CONTROL_FD, F_SETFD, FD_CLOEXEC);
    close_inherited_files();
}

/* The program, if the shell would do nothing but become it; or else NULL. */
static const char *bare_program(const char *command)
{
    struct span rest = span_of(command);
    if (!span_skip(&rest, "exec ") || !span_starts_with(rest, "/"))
        return NULL;
    return strspn(rest.data, CHILD_PLAIN_CHARACTERS) == rest.size ? rest.data : NULL;
}

/* A program that cannot be started is left to the shell, which knows scripts and what to say. */
static int spawn(const struct child_options *options, const posix_spawnattr_t *attributes,
                 pid_t *pid)
{
    char *const *environment = options->environment ? options->environment : environ;
    char *alone[] = {(char *)bare_program(options->command), NULL};
    if (*alone && posix_spawn(pid, *alone, NULL, attributes, alone, environment) == 0)
        return 0;
    char *arguments[] = {"sh", "-c", (char *)options->command, NULL};
    return posix_spawn(pid, SHELL, NULL, attributes, arguments, environment);
}

/*
 * Starts it in a group of its own, with every signal as a new program expects. Returns 0 or an
 * errno. A second fork would copy the owner's page tables once more.
 */
static int spawn_shell(const struct child_options *options, pid_t *shell)
{
    if (options->folder && chdir(options->folder) != 0)
        return errno;
    sigset_t all, none;
    sigfillset(&all);
    sigemptyset(&none);
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF |
                                              POSIX_SPAWN_SETSIGMASK);
    int problem = spawn(options, &attributes, shell);
    posix_spawnattr_destroy(&attributes);
    return problem;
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

/* Serves the owner until the shell ends or the owner quits. Returns false if the owner died. */
static bool serve(pid_t shell)
{
    sigset_t all_but_child;
    sigfillset(&all_but_child);
    sigdelset(&all_but_child, SIGCHLD);

    while (!shell_has_ended(shell)) {
        fd_set readable;
        FD_ZERO(&readable);
        FD_SET(CONTROL_FD, &readable);
        if (pselect(CONTROL_FD + 1, &readable, NULL, NULL, NULL, &all_but_child) < 0)
            continue;
        int message;
        if (!keeper_receive(CONTROL_FD, &message))
            return false;
        if (message == KEEPER_QUIT)
            break;
        if (message == KEEPER_ECHO)
            keeper_send(CONTROL_FD, KEEPER_ECHO);
        else
            signal_programs(shell, message);
    }
    return true;
}

void keeper_main(const struct child_options *options, int control_fd, int output_fd)
{
    /* In a session of its own, it outlives a signal that is sent to the owner's whole group. */
    setsid();
#ifdef __linux__
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    prctl(PR_SET_NAME, "keeper");
#endif
    arrange_files(control_fd, output_fd);
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = on_child_ended}, NULL);

    pid_t shell = 0;
    int problem = spawn_shell(options, &shell);
    keeper_send(CONTROL_FD, problem);
    if (problem)
        _exit(1);

    bool owner_lives = serve(shell);
    kill_everything(shell);
    if (!owner_lives && options->scratch_folder) {
        struct error unheard;
        file_remove_tree(options->scratch_folder, &unheard);
    }
    _exit(0);
}
