// The server's log: one line each on standard error, from any thread.
//
// Nobody may read it for a year, so it cannot fill a disk: each call site may write a short burst, and then a line
// every few minutes that says how many were left out. Control characters in a line are replaced.
#pragma once

typedef enum { LOG_LEVEL_DEBUG, LOG_LEVEL_INFO, LOG_LEVEL_WARNING, LOG_LEVEL_ERROR } log_level;
extern const char *const log_level_names[]; // ends with NULL

void log_set_level(log_level least);

// `format` must be a literal: its address identifies the call site.
void log_write(log_level level, const char *format, ...) __attribute__((format(printf, 2, 3)));

#define log_debug(...) log_write(LOG_LEVEL_DEBUG, __VA_ARGS__)
#define log_info(...) log_write(LOG_LEVEL_INFO, __VA_ARGS__)
#define log_warning(...) log_write(LOG_LEVEL_WARNING, __VA_ARGS__)
#define log_error(...) log_write(LOG_LEVEL_ERROR, __VA_ARGS__)
