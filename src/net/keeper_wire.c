/*
 * What passes between a keeper and its owner. A job is its size, which the output's descriptor
 * comes with, and then strings that each end in a NUL:
 *
 *     command  folder  scratch_folder  NAME=VALUE...
 */
#include "src/net/keeper.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#ifndef __GLIBC__
extern char **environ;
#endif

static bool send_all(int fd, struct span bytes)
{
    while (bytes.size) {
        ssize_t size = send(fd, bytes.data, bytes.size, MSG_NOSIGNAL);
        if (size < 0 && errno != EINTR)
            return false;
        bytes = span_from(bytes, size < 0 ? 0 : (size_t)size);
    }
    return true;
}

static bool receive_all(int fd, void *bytes, size_t wanted)
{
    for (size_t got = 0; got < wanted;) {
        ssize_t size = read(fd, (char *)bytes + got, wanted - got);
        if (size == 0 || (size < 0 && errno != EINTR))
            return false;
        got += size < 0 ? 0 : (size_t)size;
    }
    return true;
}

bool keeper_send(int control_fd, int message)
{
    return send_all(control_fd, (struct span){(const char *)&message, sizeof message});
}

bool keeper_receive(int control_fd, int *message)
{
    return receive_all(control_fd, message, sizeof *message);
}

/* The start of a job. It points into itself, so it cannot be copied. */
struct head {
    struct msghdr message;
    struct iovec part;
    size_t size;
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(int))];
};

static void head_init(struct head *head, size_t size)
{
    *head = (struct head){.part = {&head->size, sizeof head->size}, .size = size};
    head->message = (struct msghdr){.msg_iov = &head->part,
                                    .msg_iovlen = 1,
                                    .msg_control = head->control,
                                    .msg_controllen = sizeof head->control};
}

static bool send_head(int control_fd, size_t size, int output_fd)
{
    struct head head;
    head_init(&head, size);
    struct cmsghdr *rights = CMSG_FIRSTHDR(&head.message);
    rights->cmsg_level = SOL_SOCKET;
    rights->cmsg_type = SCM_RIGHTS;
    rights->cmsg_len = CMSG_LEN(sizeof output_fd);
    memcpy(CMSG_DATA(rights), &output_fd, sizeof output_fd);
    return sendmsg(control_fd, &head.message, MSG_NOSIGNAL) == (ssize_t)sizeof size;
}

static bool receive_head(int control_fd, size_t *size, int *output_fd)
{
    struct head head;
    head_init(&head, 0);
    if (recvmsg(control_fd, &head.message, MSG_WAITALL) != (ssize_t)sizeof *size)
        return false;
    struct cmsghdr *rights = CMSG_FIRSTHDR(&head.message);
    if (!rights)
        return false;
    memcpy(output_fd, CMSG_DATA(rights), sizeof *output_fd);
    fcntl(*output_fd, F_SETFD, FD_CLOEXEC);
    *size = head.size;
    return true;
}

static void add_string(struct buf *strings, const char *text)
{
    buf_add_text(strings, text);
    buf_add_char(strings, '\0');
}

bool keeper_send_job(int control_fd, const struct child_options *options, int output_fd)
{
    struct buf strings = {0};
    add_string(&strings, options->command);
    add_string(&strings, options->folder);
    add_string(&strings, options->scratch_folder);
    for (char *const *line = options->environment ? options->environment : environ; *line; line++)
        add_string(&strings, *line);
    bool sent = send_head(control_fd, strings.size, output_fd) &&
                send_all(control_fd, buf_span(&strings)) &&
                send_all(control_fd,
                         (struct span){(const char *)&options->grace_ms, sizeof options->grace_ms});
    buf_release(&strings);
    return sent;
}

static char *string_after(char *text)
{
    return text + strlen(text) + 1;
}

bool keeper_receive_job(int control_fd, struct keeper_job *job)
{
    size_t size, count = 0;
    if (!receive_head(control_fd, &size, &job->output_fd))
        return false;
    char *strings = mem_alloc(size);
    if (!receive_all(control_fd, strings, size) ||
        !receive_all(control_fd, (char *)&job->grace_ms, sizeof job->grace_ms)) {
        free(strings);
        return false;
    }
    job->command = strings;
    job->folder = string_after(job->command);
    job->scratch_folder = string_after(job->folder);
    job->environment = mem_grow(NULL, 0, sizeof *job->environment);
    for (char *at = string_after(job->scratch_folder); at < strings + size; at = string_after(at)) {
        job->environment[count++] = at;
        job->environment = mem_grow(job->environment, count, sizeof *job->environment);
    }
    return true;
}

void keeper_job_release(struct keeper_job *job)
{
    free(job->command);
    free(job->environment);
}
