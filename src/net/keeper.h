/*
 * The process that stands between a child's command and its owner. Private to child.c.
 *
 * The two talk in ints over a socket. The keeper sends an errno, or 0 once the command is running,
 * and later the command's status. The owner sends signal numbers, KEEPER_QUIT, and KEEPER_ECHO,
 * which the keeper sends back. If the socket closes with no KEEPER_QUIT, the owner has died.
 */
#ifndef NET_KEEPER_H
#define NET_KEEPER_H

#include "src/net/child.h"

#define KEEPER_QUIT 0
#define KEEPER_ECHO (-1)

/* Runs in a process that was just forked with every signal blocked. */
_Noreturn void keeper_main(const struct child_options *options, int control_fd, int output_fd);

/* One message, for either side. They fail once the other side has gone. */
bool keeper_send(int control_fd, int message);
bool keeper_receive(int control_fd, int *message);

/* A status from waitpid, as child.h reports it. */
int keeper_exit_status(int wait_status);

#endif
