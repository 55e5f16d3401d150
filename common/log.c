#include "common/log.h"

#include "common/allowance.h"
#include "common/clock.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

enum { CALL_SITES = 128, BURST_LINES = 10, SECONDS_PER_LINE = 300 };

typedef struct {
    const char *format;
    allowance lines;
    unsigned long left_out;
} call_site;

const char *const log_level_names[] = {"debug", "info", "warning", "error", NULL};

static _Atomic log_level least_level = LOG_LEVEL_INFO;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static call_site sites[CALL_SITES];

void log_set_level(log_level least) { least_level = least; }

// Sites beyond the table's size share its last row.
static call_site *find_site(const char *format) {
    call_site *site = sites;
    while (site < sites + CALL_SITES - 1 && site->format && site->format != format) site++;
    site->format = format;
    return site;
}

static bool admit(const char *format, unsigned long *left_out) {
    pthread_mutex_lock(&lock);
    call_site *site = find_site(format);
    bool admitted =
        allowance_spend(&site->lines, (allowance_rule){BURST_LINES, 1.0 / SECONDS_PER_LINE}, 1, clock_seconds());
    *left_out = site->left_out;
    site->left_out = admitted ? 0 : site->left_out + 1;
    pthread_mutex_unlock(&lock);
    return admitted;
}

static void replace_control_characters(unsigned char *text) {
    for (; *text; text++) {
        if (text[0] == 0xc2 && text[1] >= 0x80 && text[1] < 0xa0) text[0] = text[1] = '?'; // C1, in UTF-8
        if (*text < ' ' || *text == 0x7f) *text = '?';
    }
}

void log_write(log_level level, const char *format, ...) {
    unsigned long left_out = 0;
    if (level < least_level || (least_level != LOG_LEVEL_DEBUG && !admit(format, &left_out))) return;

    char text[1024], stamp[32], omission[64] = "";
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    replace_control_characters((unsigned char *)text);

    time_t now = time(NULL);
    struct tm utc;
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime_r(&now, &utc));
    if (left_out > 0) snprintf(omission, sizeof omission, " (%lu more like this were left out)", left_out);
    fprintf(stderr, "%s %s: %s%s\n", stamp, log_level_names[level], text, omission);
}
