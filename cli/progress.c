/* The progress bar, notes, and Ctrl-C. A scheduler's request to stop is treated alike. */
#include "cli.h"

constexpr int BAR_WIDTH = 24;

static const char ERASE_LINE[] = "\r\033[K";
static bool bar_wanted, bar_shown, is_catching;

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

static bool on_progress(const nullnet_progress *progress, void *) {
    if (bar_wanted)
        draw_bar(progress);
    return !is_interrupted();
}

void erase_progress(void) {
    if (bar_shown)
        fputs(ERASE_LINE, stderr);
    bar_shown = false;
}

/* Until a run begins nothing can be lost, so Ctrl-C simply ends the program. Later it must break
 * off a read that is waiting. */
static void on_event(nullnet_event event, const char *text, void *) {
    erase_progress();
    is_catching |= event == NULLNET_EVENT_RUNNING;
    if (event == NULLNET_EVENT_RUNNING)
        catch_interrupts(false);
    else if (event == NULLNET_EVENT_READING && is_catching)
        catch_interrupts(true);
    else if (event == NULLNET_EVENT_NOTE)
        fputs(text, stderr);
    else if (text)
        fprintf(stderr, event == NULLNET_EVENT_SKIP ? "nullnet: %s\n" : "%s\n", text);
}

nullnet_caller watch_run(bool is_quiet) {
    bar_wanted = !is_quiet && has_terminal();
    return (nullnet_caller){.progress = on_progress, .notify = on_event};
}
