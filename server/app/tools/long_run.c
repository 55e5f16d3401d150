#include "server/app/tools/long_run.h"

#include "common/clock.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 20 };
#define REDRAW_SECONDS 0.2

static volatile sig_atomic_t interrupted;

static void interrupt(int number) { interrupted = number; }

void long_run_catch_signals(void) {
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
}

bool long_run_is_interrupted(void) { return interrupted; }

const char *clock_text(double seconds, char text[32]) {
    uint64_t whole = (uint64_t)seconds;
    snprintf(text, 32, "%" PRIu64 ":%02d:%02d", whole / 3600, (int)(whole / 60 % 60), (int)(whole % 60));
    return text;
}

static void draw_progress(const sim_world *world, double share, double seconds) {
    sim_summary summary = sim_summarise(world);
    char bar[BAR_WIDTH + 1] = "", left[32], line[160];
    for (int i = 0; i < BAR_WIDTH; i++) bar[i] = i < share * BAR_WIDTH ? '#' : '.';
    snprintf(line, sizeof line, "[%s] %3.0f%%  %s left  %u animals  %u of %u species alive", bar, floor(100 * share),
             clock_text(seconds * (1 - share) / share, left), summary.population, summary.species_alive,
             summary.species_total);
    struct winsize terminal = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &terminal);
    fprintf(stderr, "\r%.*s\033[K", terminal.ws_col > 0 ? terminal.ws_col - 1 : 79, line);
}

long_run long_run_begin(void) {
    const char *terminal = getenv("TERM");
    double now = clock_seconds();
    return (long_run){now, now, isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0)};
}

bool long_run_show(long_run *self, const sim_world *world, double share) {
    double now = clock_seconds();
    if (now - self->drawn < REDRAW_SECONDS) return false;
    self->drawn = now;
    if (self->shows_progress) draw_progress(world, share, now - self->began);
    return true;
}

double long_run_end(const long_run *self) {
    if (self->shows_progress) fputs("\r\033[K", stderr);
    return clock_seconds() - self->began;
}
