#include "common/log.h"
#include "common/memory.h"
#include "common/process.h"
#include "protocol/message.h"
#include "server/app/tools/invocation.h"

#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_WRONG_USAGE };

static int run(const invocation *call, failure *why) {
    log_set_level((log_level)settings_number(call->settings, SETTING_LOG_LEVEL));
    if (call->line.wants_help)
        invocation_print_help(call, stdout);
    else if (call->line.wants_version)
        printf("shoald %s\n", SHOAL_VERSION);
    else if (!invocation_run(call, why))
        return EXIT_FAILED;
    if (fflush(stdout) == 0 || errno == EPIPE) return EXIT_DONE;
    fail(why, FAILURE_UNAVAILABLE, "cannot write the output: %s", strerror(errno));
    return EXIT_FAILED;
}

int main(int count, char **words) {
    memory_explain_aborts();
    json_set_alloc_funcs(memory_uninitialised, free);
    failure why;
    if (!process_prepare(&why)) {
        fprintf(stderr, "shoald: %s\n", why.message);
        return EXIT_FAILED;
    }

#ifdef M_MMAP_THRESHOLD
    // Left to tune itself, glibc keeps a backup's freed buffers in every thread that has ever made one.
    mallopt(M_MMAP_THRESHOLD, 512 << 10);
#endif

    invocation call;
    int status = invocation_read(&call, count, words, &why) ? run(&call, &why) : EXIT_WRONG_USAGE;
    if (status != EXIT_DONE) fprintf(stderr, "shoald: %s\n", why.message);
    if (status != EXIT_DONE && call.json) tool_print_json(message_refusal(&why));
    invocation_free(&call);
    return status;
}
