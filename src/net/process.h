/* What Linux's /proc says about other processes. */
#ifndef NET_PROCESS_H
#define NET_PROCESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct process_list {
    pid_t *pids; /* the caller frees it */
    size_t count;
};

/* Summed over processes that are alive. */
struct process_usage {
    uint64_t cpu_ns; /* user and kernel, in all their threads */
    size_t resident_bytes;
    size_t open_files;
};

struct process_listener {
    unsigned long inode; /* of its socket */
    bool is_ipv6;
    bool takes_loopback; /* calls to 127.0.0.1 reach it */
};

struct process_listeners {
    struct process_listener *list; /* IPv4 comes first. The caller frees it */
    size_t count;
};

enum process_holder {
    PROCESS_NOBODY,
    PROCESS_DESCENDANTS, /* and no others */
    PROCESS_OTHERS,
};

/* Parents come first. The list may miss a process if another starts or ends meanwhile. */
struct process_list process_descendants(pid_t root);

/*
 * A process that has the socket with this inode open and does not descend from `root`, which may be
 * 0; or 0 if a descendant has it, or none that we may look into.
 */
pid_t process_find_outsider_with_socket(pid_t root, unsigned long inode);

/* The sockets that listen at a TCP port, on any address; and whose they are. */
struct process_listeners process_listeners_at(int port);
enum process_holder process_holder_of_port(pid_t root, int port);

/* Whether it has a PID namespace other than ours, as a container has. */
bool process_is_contained(pid_t pid);

/* That of the descendants, without `root` itself. */
struct process_usage process_descendants_usage(pid_t root);

/* Reads the start of /proc/PID/NAME, and adds a NUL. Returns how much it read. */
size_t process_read(pid_t pid, const char *name, char *text, size_t capacity);

#endif
