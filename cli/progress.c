/* The progress bar, and Ctrl-C. A scheduler's request to stop is treated alike. */
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <time.h>
#include <unistd.h>

#include "cli.h"

enum {
    BAR_WIDTH = 24,
    WAIT_NANOSECONDS = 50000000
};

static const char ERASE_LINE[] = "\r\033[K";
static volatile sig_atomic_t interrupted;
static bool bar_wanted, bar_shown, is_catching;

static void note_interrupt(int signal_number) {
    (void)signal_number;
    interrupted = 1;
}

static void draw_bar(const nullnet_progress *progress) {
    fprintf(stderr, "%s%s", ERASE_LINE, progress->stage);
    bar_shown = true;
    if (progress->total == 0 || progress->done == 0) {
        fputs("...", stderr);
        return;
    }
    double share = (double)progress->done / (double)progress->total;
    int filled = (int)(share * BAR_WIDTH);
    unsigned long left = (unsigned long)(progress->seconds * (1 - share) / share + 0.5);
    fprintf(stderr, " [%.*s%*s] %llu/%llu, %lu:%02lu left", filled, "########################",
            BAR_WIDTH - filled, "", (unsigned long long)progress->done,
            (unsigned long long)progress->total, left / 60, left % 60);
}

static bool on_progress(const nullnet_progress *progress, void *data) {
    (void)data;
    if (bar_wanted)
        draw_bar(progress);
    return !interrupted;
}

nullnet_run_options begin_run(const settings *settings) {
    nullnet_run_options run = settings->run;
    if (settings->host) {
        run.progress = settings->host->progress;
        run.progress_data = settings->host->progress_data;
        return run;
    }
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
    is_catching = true;
    bar_wanted = !settings->quiet && isatty(STDERR_FILENO);
    run.progress = on_progress;
    return run;
}

void end_run(const settings *settings) {
    if (settings->host)
        return;
    if (bar_shown)
        fputs(ERASE_LINE, stderr);
    bar_shown = false;
}

typedef struct reading {
    const char *path;
    nullnet_read_options options;
    nullnet_graph *graph;
    nullnet_status status;
    nullnet_error error;
    sem_t done;
} reading;

static void *read_on_thread(void *opaque) {
    reading *reading = opaque;
    reading->status =
        nullnet_read(reading->path, &reading->options, &reading->graph, &reading->error);
    sem_post(&reading->done);
    return NULL;
}

nullnet_status read_unless_interrupted(const char *path, const nullnet_read_options *options,
                                       nullnet_graph **graph, nullnet_error *error) {
    static reading reading; /* outlives this call if the thread is left behind */
    pthread_t thread;
    reading = (struct reading){.path = path, .options = *options};
    if (!is_catching || sem_init(&reading.done, 0, 0) != 0 ||
        pthread_create(&thread, NULL, read_on_thread, &reading) != 0)
        return nullnet_read(path, options, graph, error);
    for (struct timespec next; !interrupted;) {
        timespec_get(&next, TIME_UTC);
        next.tv_sec += (next.tv_nsec + WAIT_NANOSECONDS) / 1000000000;
        next.tv_nsec = (next.tv_nsec + WAIT_NANOSECONDS) % 1000000000;
        if (sem_timedwait(&reading.done, &next) == 0) {
            pthread_join(thread, NULL);
            *graph = reading.graph;
            *error = reading.error;
            return reading.status;
        }
    }
    pthread_detach(thread);
    *graph = NULL;
    return NULLNET_CANCELLED;
}
