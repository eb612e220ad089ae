/*
 * The process that stands between a child's command and its owner. Private to child.c.
 *
 * It runs one job after another, and ends when its socket closes. Apart from a job, what the two
 * say is ints:
 *
 *     the owner        the keeper
 *     a job            an errno, or 0 once the command is running
 *                      the command's status, when it ends
 *     a signal number
 *     KEEPER_ECHO      KEEPER_ECHO
 *     KEEPER_FINISH    KEEPER_FINISH, once nothing of the job is left
 *
 * A job that began with 0 lasts until KEEPER_FINISH. If the socket closes first, the owner has
 * died.
 */
#ifndef NET_KEEPER_H
#define NET_KEEPER_H

#include "src/net/child.h"

#define KEEPER_ECHO (-1)
#define KEEPER_FINISH (-2)

/* Runs in a process that was just forked with every signal blocked. */
_Noreturn void keeper_main(int control_fd);

/* A status from waitpid, as child.h reports it. */
int keeper_exit_status(int wait_status);

/* What follows is in keeper_wire.c. Each function fails once the other side has gone. */

bool keeper_send(int control_fd, int message);
bool keeper_receive(int control_fd, int *message);

/* The options of a child, as its keeper gets them. A folder that was not given is empty. */
struct keeper_job {
    char *command, *folder, *scratch_folder;
    char **environment;
    uint64_t grace_ms;
    int output_fd; /* closes on exec; the keeper closes it, and release does not */
};

bool keeper_send_job(int control_fd, const struct child_options *options, int output_fd);
bool keeper_receive_job(int control_fd, struct keeper_job *job);
void keeper_job_release(struct keeper_job *job);

#endif
