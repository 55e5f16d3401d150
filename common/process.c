#include "common/process.h"

#include "common/buffer.h"
#include "common/memory.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Else the next file or socket takes the number: log lines are written into it, and libuv aborts on closing it.
static void open_standard_streams(void) {
    int opened = 0;
    while ((opened = open("/dev/null", O_RDWR)) >= 0 && opened <= STDERR_FILENO) continue;
    if (opened >= 0) close(opened);
}

static void reset_signals(void) {
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    signal(SIGCHLD, SIG_DFL);
    // A closed socket and a file size limit are errors to handle, not reasons to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

char *process_unquote(const char *text) {
    static const char blanks[] = " \t\r\n";
    if (access(text, F_OK) == 0) return memory_text_copy(text);
    const char *start = text + strspn(text, blanks), *end = start + strlen(start), *home = getenv("HOME");
    while (end > start && strchr(blanks, end[-1])) end--;
    if (end - start >= 2 && (*start == '"' || *start == '\'') && end[-1] == *start) start++, end--;
    bool in_home = home && *home && end - start >= 2 && strncmp(start, "~/", 2) == 0;
    buffer bare = {0};
    buffer_printf(&bare, "%s%.*s", in_home ? home : "", (int)(end - start) - in_home, start + in_home);
    return (char *)bare.bytes;
}

// Docker's --env-file passes quotes on, and a file from Windows a carriage return too.
static void tidy_variables(void) {
    static const char *const prefixes[] = {"SHOAL_", "TZ=", "XDG_STATE_HOME=", "http_proxy=", "no_proxy=", "NO_PROXY="};
    for (size_t entry = 0; environ && environ[entry]; entry++) {
        for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
            if (strncmp(environ[entry], prefixes[i], strlen(prefixes[i])) != 0 || !strchr(environ[entry], '='))
                continue;
            char *name = memory_text_copy(environ[entry]), *value = strchr(name, '=');
            *value++ = '\0';
            char *bare = process_unquote(value);
            if (strcmp(bare, value) != 0) setenv(name, bare, true);
            free(bare);
            free(name);
        }
    }
}

static bool allow_enough_files(failure *why) {
    enum { FEWEST_FILES = 24 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= FEWEST_FILES) return true;
    limit.rlim_cur = FEWEST_FILES;
    return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
           fail(why, FAILURE_UNAVAILABLE, "it needs %d open files, and may have %d: raise the limit with ulimit -n",
                FEWEST_FILES, (int)limit.rlim_max);
}

bool process_prepare(failure *why) {
    bool has_room = allow_enough_files(why);
    open_standard_streams();
    reset_signals();
    tidy_variables();
    return has_room;
}
