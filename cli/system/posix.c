/* The program's start, signals and terminal, on Linux and macOS. */
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "../cli.h"

static volatile sig_atomic_t pipe_closed, interrupted;

static void note_closed_pipe(int) {
    pipe_closed = 1;
}

static void note_interrupt(int) {
    interrupted = 1;
}

bool has_terminal(void) {
    return isatty(STDERR_FILENO);
}

bool is_pipe_closed(void) {
    return pipe_closed;
}

void catch_interrupts(bool breaks_reads) {
    struct sigaction action = {.sa_handler = note_interrupt,
                               .sa_flags = breaks_reads ? 0 : SA_RESTART};
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

bool is_interrupted(void) {
    return interrupted;
}

bool names_file(const char *text) {
    return access(text, F_OK) == 0;
}

const char *name_in_path(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

/* After a pipe closes, the files that were asked for are still finished, and then the signal has
 * its usual effect. */
int main(int count, char **arguments) {
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = note_closed_pipe}, nullptr);
    signal(SIGXFSZ, SIG_IGN); /* so that a write past `ulimit -f` fails, and is cleaned up */
    int code = run_program(count, arguments);
    if (pipe_closed) {
        signal(SIGPIPE, SIG_DFL);
        raise(SIGPIPE);
    }
    return code;
}
