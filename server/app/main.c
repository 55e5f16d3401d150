#include "common/log.h"
#include "server/app/tools/tools.h"

#include <errno.h>
#include <malloc.h>
#include <signal.h>
#include <string.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_USAGE };

static int run(const invocation *call, failure *why) {
    log_set_level((log_level)settings_number(call->settings, SETTING_LOG_LEVEL));
    if (call->help)
        invocation_print_help(call, stdout);
    else if (call->version)
        printf("shoald %s\n", SHOAL_VERSION);
    else if (!call->tool->run(call, why))
        return EXIT_FAILED;
    if (fflush(stdout) == 0 || errno == EPIPE) return EXIT_DONE;
    fail(why, FAILURE_UNAVAILABLE, "cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}

int main(int count, char **words) {
    // A closed socket and a file size limit are errors to handle, not reasons to die.
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

#ifdef M_MMAP_THRESHOLD
    // Left to tune itself, glibc keeps a backup's freed buffers in every thread that has ever made one.
    mallopt(M_MMAP_THRESHOLD, 512 << 10);
#endif

    invocation call;
    failure why;
    int status = invocation_read(&call, count, words, &why) ? run(&call, &why) : EXIT_WRONG_USAGE;
    if (status != EXIT_DONE) fprintf(stderr, "shoald: %s\n", why.message);
    invocation_free(&call);
    return status;
}
