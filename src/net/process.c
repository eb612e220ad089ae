#include "src/net/process.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "src/base/mem.h"

#define PATH_BYTES 64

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

static void add(struct process_list *list, const char *digits)
{
    list->pids = mem_grow(list->pids, list->count, sizeof *list->pids);
    list->pids[list->count++] = (pid_t)strtol(digits, NULL, 10);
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

/* The line is "PID (NAME) STATE PARENT ...", and NAME may hold anything. */
static void add_children_by_search(struct process_list *list, pid_t parent)
{
    struct process_list all = numbers_in("/proc");
    for (size_t i = 0; i < all.count; i++) {
        char line[256];
        process_read(all.pids[i], "stat", line, sizeof line);
        const char *name_end = strrchr(line, ')');
        if (name_end && strlen(name_end) > 4 && strtol(name_end + 4, NULL, 10) == parent)
            add(list, line);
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
