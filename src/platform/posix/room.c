#include "platform/room.h"

#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The number after `key` at the start of a line; or NaN, which fmin passes over. */
static double number_in(const char *folder, const char *name, const char *key) {
    char path[PATH_MAX + 64], line[256], *end;
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    double number = NAN;
    while (file && isnan(number) && fgets(line, sizeof line, file)) {
        if (strncmp(line, key, strlen(key)) == 0) {
            unsigned long long digits = strtoull(line + strlen(key), &end, 10);
            number = end > line + strlen(key) ? (double)digits : NAN;
        }
    }
    if (file)
        fclose(file);
    return number;
}

/* Any group above ours may hold the limit. Cached files do not count, as they can be dropped. */
static double room_in_group(const char *root, const char *group, const char *limit,
                            const char *used) {
    char folder[PATH_MAX];
    double room = NAN;
    snprintf(folder, sizeof folder, "%s%.*s", root, (int)strcspn(group, "\n"), group);
    for (; strlen(folder) >= strlen(root); *strrchr(folder, '/') = '\0')
        room = fmin(room, number_in(folder, limit, "") - number_in(folder, "memory.stat", used));
    return room;
}

double nn_address_limit(void) {
    struct rlimit limit;
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? (double)limit.rlim_cur
               : INFINITY;
}

/* All that there is. It bounds a system that has none of Linux's files. */
static double memory_in_all(void) {
#ifdef __linux__
    return INFINITY;
#else
    return (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
#endif
}

double nn_memory_room(void) {
    double room = fmin(memory_in_all(), 1024 * (number_in("/proc", "meminfo", "MemAvailable:") +
                                                number_in("/proc", "meminfo", "SwapFree:")));
    room = fmin(room, nn_address_limit() - 1024 * number_in("/proc/self", "status", "VmSize:"));
    char line[1024];
    FILE *groups = fopen("/proc/self/cgroup", "re");
    while (groups && fgets(line, sizeof line, groups)) {
        const char *first_version = strstr(line, ":memory:");
        if (strncmp(line, "0::", 3) == 0)
            room = fmin(room, room_in_group("/sys/fs/cgroup", line + 3, "memory.max", "anon "));
        else if (first_version)
            room = fmin(room, room_in_group("/sys/fs/cgroup/memory", first_version + 8,
                                            "memory.limit_in_bytes", "total_rss "));
    }
    if (groups)
        fclose(groups);
    return room;
}
