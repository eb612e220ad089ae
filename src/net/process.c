#include "src/net/process.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "src/base/mem.h"
#include "src/base/span.h"

#define PATH_BYTES 64
#define STATE_LISTEN "0A"

/* Of /proc/net/tcp. */
enum column {
    COLUMN_ADDRESS = 1,
    COLUMN_STATE = 3,
    COLUMN_INODE = 9,
    COLUMN_COUNT,
};

size_t process_read(pid_t pid, const char *name, char *text, size_t capacity)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, name);
    int fd = open(path, O_RDONLY);
    ssize_t size = fd < 0 ? 0 : read(fd, text, capacity - 1);
    if (fd >= 0)
        close(fd);
    size = size < 0 ? 0 : size;
    text[size] = '\0';
    return (size_t)size;
}

static void add_pid(struct process_list *list, pid_t pid)
{
    list->pids = mem_grow(list->pids, list->count, sizeof *list->pids);
    list->pids[list->count++] = pid;
}

static void add(struct process_list *list, const char *digits)
{
    add_pid(list, (pid_t)strtol(digits, NULL, 10));
}

/* The names in a folder that are numbers: processes, threads or descriptors. */
static struct process_list numbers_in(const char *path)
{
    struct process_list numbers = {0};
    DIR *folder = opendir(path);
    if (!folder)
        return numbers;
    for (struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] >= '0' && entry->d_name[0] <= '9')
            add(&numbers, entry->d_name);
    }
    closedir(folder);
    return numbers;
}

static struct process_list numbers_below(pid_t pid, const char *name)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/%s", (int)pid, name);
    return numbers_in(path);
}

static void add_listed_children(struct process_list *list, pid_t parent)
{
    struct process_list threads = numbers_below(parent, "task");
    for (size_t i = 0; i < threads.count; i++) {
        char text[PATH_BYTES];
        snprintf(text, sizeof text, "/proc/%d/task/%d/children", (int)parent, (int)threads.pids[i]);
        FILE *file = fopen(text, "r");
        if (!file)
            continue;
        while (fscanf(file, "%15s", text) == 1)
            add(list, text);
        fclose(file);
    }
    free(threads.pids);
}

/* 0 if it has none, or is gone. The line is "PID (NAME) STATE PARENT ...", with any NAME. */
static pid_t parent_of(pid_t pid)
{
    char line[256];
    process_read(pid, "stat", line, sizeof line);
    const char *name_end = strrchr(line, ')');
    return name_end && strlen(name_end) > 4 ? (pid_t)strtol(name_end + 4, NULL, 10) : 0;
}

static void add_children_by_search(struct process_list *list, pid_t parent)
{
    struct process_list all = numbers_in("/proc");
    for (size_t i = 0; i < all.count; i++) {
        if (parent_of(all.pids[i]) == parent)
            add_pid(list, all.pids[i]);
    }
    free(all.pids);
}

/* Only a kernel built with CONFIG_PROC_CHILDREN lists children. A search reads every process. */
struct process_list process_descendants(pid_t root)
{
    void (*add_children)(struct process_list *, pid_t) =
        access("/proc/thread-self/children", R_OK) == 0 ? add_listed_children
                                                        : add_children_by_search;
    struct process_list list = {0};
    add_children(&list, root);
    for (size_t i = 0; i < list.count; i++)
        add_children(&list, list.pids[i]);
    return list;
}

/* The link is read and not followed, since a file may lie on a mount that hangs. */
static bool holds_socket(pid_t pid, unsigned long inode)
{
    char wanted[PATH_BYTES], path[PATH_BYTES], target[PATH_BYTES];
    int size = snprintf(wanted, sizeof wanted, "socket:[%lu]", inode);
    struct process_list files = numbers_below(pid, "fd");
    bool holds = false;
    for (size_t i = 0; !holds && i < files.count; i++) {
        snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)pid, (int)files.pids[i]);
        holds = readlink(path, target, sizeof target) == size &&
                memcmp(target, wanted, (size_t)size) == 0;
    }
    free(files.pids);
    return holds;
}

/* Takes `list`. */
static pid_t find_socket(struct process_list list, unsigned long inode)
{
    pid_t holder = 0;
    for (size_t i = 0; !holder && i < list.count; i++)
        holder = holds_socket(list.pids[i], inode) ? list.pids[i] : 0;
    free(list.pids);
    return holder;
}

/* The list of descendants is quick to search but may miss one, so the holder's parents decide. */
pid_t process_find_outsider_with_socket(pid_t root, unsigned long inode)
{
    if (root && find_socket(process_descendants(root), inode))
        return 0;
    pid_t holder = find_socket(numbers_in("/proc"), inode);
    for (pid_t ancestor = holder; ancestor; ancestor = parent_of(ancestor))
        if (ancestor == root)
            return 0;
    return holder;
}

/* `address` is hexadecimal, and ends with the IPv4 address if there is one in it. */
static bool takes_loopback(struct span address)
{
    char loopback[16];
    snprintf(loopback, sizeof loopback, "%08X", htonl(INADDR_LOOPBACK));
    return span_ends_with(address, "00000000") || span_ends_with(address, loopback);
}

/* Listeners come first, after a heading. */
static void add_listeners(struct process_listeners *found, int port, bool is_ipv6)
{
    FILE *table = fopen(is_ipv6 ? "/proc/net/tcp6" : "/proc/net/tcp", "re");
    if (!table)
        return;
    char line[256];
    for (int row = 0; fgets(line, sizeof line, table); row++) {
        char *columns[COLUMN_COUNT], *rest = line;
        for (int i = 0; i < COLUMN_COUNT; i++)
            columns[i] = strtok_r(i == 0 ? line : NULL, " ", &rest);
        if (row == 0)
            continue;
        if (!columns[COLUMN_INODE] || strcmp(columns[COLUMN_STATE], STATE_LISTEN) != 0)
            break;
        struct span address = {columns[COLUMN_ADDRESS], strcspn(columns[COLUMN_ADDRESS], ":")};
        if (strtol(address.data + address.size + 1, NULL, 16) != port)
            continue;
        found->list = mem_grow(found->list, found->count, sizeof *found->list);
        found->list[found->count++] = (struct process_listener){
            strtoul(columns[COLUMN_INODE], NULL, 10), is_ipv6, takes_loopback(address)};
    }
    fclose(table);
}

struct process_listeners process_listeners_at(int port)
{
    struct process_listeners found = {0};
    add_listeners(&found, port, false);
    add_listeners(&found, port, true);
    return found;
}

enum process_holder process_holder_of_port(pid_t root, int port)
{
    struct process_listeners found = process_listeners_at(port);
    enum process_holder holder = found.count ? PROCESS_DESCENDANTS : PROCESS_NOBODY;
    for (size_t i = 0; i < found.count; i++)
        if (!root || !find_socket(process_descendants(root), found.list[i].inode))
            holder = PROCESS_OTHERS;
    free(found.list);
    return holder;
}

bool process_is_contained(pid_t pid)
{
    char path[PATH_BYTES];
    snprintf(path, sizeof path, "/proc/%d/ns/pid", (int)pid);
    struct stat its, ours;
    return stat(path, &its) == 0 && stat("/proc/self/ns/pid", &ours) == 0 &&
           its.st_ino != ours.st_ino;
}

static uint64_t cpu_ns(pid_t pid)
{
    clockid_t clock;
    struct timespec used;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &used) != 0)
        return 0;
    return (uint64_t)used.tv_sec * 1000000000 + (uint64_t)used.tv_nsec;
}

/* The line is "SIZE RESIDENT ...", in pages. */
static size_t resident_bytes(pid_t pid)
{
    char line[128];
    process_read(pid, "statm", line, sizeof line);
    return strtoul(line + strcspn(line, " "), NULL, 10) * (size_t)sysconf(_SC_PAGESIZE);
}

struct process_usage process_descendants_usage(pid_t root)
{
    struct process_usage usage = {0};
    struct process_list list = process_descendants(root);
    for (size_t i = 0; i < list.count; i++) {
        struct process_list files = numbers_below(list.pids[i], "fd");
        usage.cpu_ns += cpu_ns(list.pids[i]);
        usage.resident_bytes += resident_bytes(list.pids[i]);
        usage.open_files += files.count;
        free(files.pids);
    }
    free(list.pids);
    return usage;
}
