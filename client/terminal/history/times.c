#include "client/terminal/history/times.h"

#include "client/terminal/text/fields.h"
#include "client/terminal/text/output.h"
#include "common/history/moment.h"
#include "common/time_zone.h"

#include <string.h>
#include <time.h>
#include <unistd.h>

bool times_are_local(void) {
    static enum { UNKNOWN, NO, YES } answer;
    if (answer == UNKNOWN) answer = (isatty(STDOUT_FILENO) || output_columns() > 0) && time_zone_check(NULL) ? YES : NO;
    return answer == YES;
}

static void remark_on(const char *name, const char *text, history_moment read) {
    utc_text instead;
    bool is_bare_date = read.form == MOMENT_ASSUMED_UTC && strlen(text) == strlen("2026-03-01");
    if (is_bare_date && strcmp(name, "to") == 0 && isatty(STDERR_FILENO))
        output_remark("--to %s is that day's first second in UTC; for all of it, write '%s local'", text, text);
    else if (times_are_local() && moment_may_be_local(read))
        output_remark("--%s %s is read as UTC; for local time, write '%s local'", name, text, text);
    else if (isatty(STDERR_FILENO) && moment_may_be_time(read, &instead))
        output_remark("--%s %s is read as a tick; for a date, write %s", name, text, instead.text);
}

static bool resolve(invocation *call, const char *name, moment_context context, history_moment *read, failure *why) {
    const char *text = invocation_text(call, name);
    if (!text) return true;
    failure cause;
    context.now = time(NULL);
    if (!moment_read(text, context, read, &cause)) return invocation_misuse(call, why, "--%s: %s", name, cause.message);
    remark_on(name, text, *read);
    if (read->form == MOMENT_LOCAL) json_object_set_new(call->args, name, json_string(utc_text_of(read->value).text));
    return true;
}

bool times_resolve(invocation *call, failure *why) {
    history_moment start = {MOMENT_TICK, 0}, end;
    return resolve(call, "since", (moment_context){0}, &start, why) &&
           resolve(call, "from", (moment_context){0}, &start, why) &&
           resolve(call, "to", (moment_context){.is_end = true, .start = &start}, &end, why) &&
           resolve(call, "at", (moment_context){.is_end = true}, &end, why);
}

minute_text times_minute(const json_t *object, const char *key, bool with_zone) {
    minute_text minute = {"-"};
    struct tm fields = {0};
    if (!strptime(field_text(object, key), "%Y-%m-%dT%H:%M:%SZ", &fields)) return minute;
    if (times_are_local()) localtime_r(&(time_t){timegm(&fields)}, &fields);
    const char *format = times_are_local() ? "%F %R %Z" : with_zone ? "%F %R UTC" : "%F %R";
    strftime(minute.text, sizeof minute.text, format, &fields);
    return minute;
}
