/* A keeper whose owner dies, which to a keeper is only its socket closing. */
#include "src/net/keeper.h"

#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "src/base/file.h"
#include "src/base/testkit.h"

static struct error error;
static pid_t keeper;
static int control_fd;
static char *folders[2];

static int set_up(void **state)
{
    (void)state;
    int ends[2];
    sigset_t all, before;
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0)
        return 1;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &before);
    keeper = fork();
    if (keeper == 0)
        keeper_main(ends[1]);
    sigprocmask(SIG_SETMASK, &before, NULL);
    close(ends[1]);
    control_fd = ends[0];
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        folders[i] = file_make_scratch_folder("keeper-test", &error);
    return 0;
}

static int tear_down(void **state)
{
    (void)state;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        file_remove_tree(folders[i], &error);
        free(folders[i]);
    }
    return 0;
}

static void expect_message(int wanted)
{
    int message;
    assert_true(keeper_receive(control_fd, &message));
    assert_int_equal(message, wanted);
}

static void start_job(const char *command, const char *scratch_folder)
{
    struct child_options options = {.command = command, .scratch_folder = scratch_folder};
    assert_true(keeper_send_job(control_fd, &options, STDERR_FILENO));
    expect_message(0);
}

static void die(void)
{
    close(control_fd);
    assert_int_equal(waitpid(keeper, NULL, 0), keeper);
}

TEST_WITH(only_the_folder_of_the_unfinished_job_is_removed, set_up, tear_down)
{
    start_job("exec sleep 1000", folders[0]);
    keeper_send(control_fd, KEEPER_FINISH);
    expect_message(KEEPER_FINISH);
    start_job("exec sleep 1000", folders[1]);
    die();
    assert_true(file_exists(folders[0]));
    assert_false(file_exists(folders[1]));
}

TEST_WITH(a_job_is_unfinished_even_after_its_command_has_ended, set_up, tear_down)
{
    start_job("exit 5", folders[0]);
    expect_message(5);
    die();
    assert_false(file_exists(folders[0]));
}

int main(void)
{
    return testkit_run(NULL, NULL);
}
