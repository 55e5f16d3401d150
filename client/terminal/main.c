#include "client/terminal/cli/completion.h"
#include "client/terminal/cli/help.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/output.h"
#include "client/terminal/text/text.h"
#include "common/memory.h"
#include "common/process.h"
#include "protocol/message.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { EXIT_MISUSE = 2, EXIT_COMPLETE_FILES = 3, COMPLETION_SECONDS = 2 };

static json_t *fetch_catalog(const invocation *call, void *context) {
    (void)context;
    return request_json(call, "/api/catalog", NULL);
}

// For share/shoal.bash.
static int complete(size_t count, char *const *words) {
    alarm(COMPLETION_SECONDS); // a server that hangs must not hang the shell
    json_t *found = completion_find(&shoal_syntax, count, words, fetch_catalog, NULL);
    if (!found) return EXIT_COMPLETE_FILES;
    for (size_t i = 0; i < json_array_size(found); i++)
        output_print(STYLE_PLAIN, "%s\n", json_string_value(json_array_get(found, i)));
    json_decref(found);
    return EXIT_SUCCESS;
}

static void print_refusal_as_json(const invocation *call, const failure *why) {
    failure printable;
    buffer message = {0};
    text_append_safe(&message, why->message); // it may quote any bytes
    fail(&printable, why->code, "%s", (char *)message.bytes);
    json_t *refusal = json_object_size(call->refusal) > 0 ? json_incref(call->refusal) : message_refusal(&printable);
    json_object_set_new(refusal, "ok", json_false()); // only a command's refusal has it already
    output_json(refusal);
    json_decref(refusal);
    buffer_free(&message);
}

static int report(const invocation *call, const failure *why, bool misused) {
    if (call->json) print_refusal_as_json(call, why);
    output_remark("%s", why->message);
    if (misused && call->command) {
        buffer usage = {0};
        syntax_append_usage(&usage, &call->command->syntax, true);
        fprintf(stderr, "Usage: shoal %s\n", usage.bytes);
        buffer_free(&usage);
    } else if (misused) {
        fputs("'shoal --help' lists the commands.\n", stderr);
    }
    return misused ? EXIT_MISUSE : EXIT_FAILURE;
}

static int run(invocation *call, size_t count, char *const *words) {
    failure why = {0};
    const command_line *line = &call->line;
    bool done = invocation_read(call, &shoal_syntax, count, words, &why) || (line->wants_help && call->command);
    if (!done || !(line->wants_version || line->wants_help || invocation_check_complete(call, &why)))
        return report(call, &why, true);
    if (line->repeated) output_remark("--%s is given more than once, and only the last counts", line->repeated->name);
    if (line->wants_version)
        printf("shoal %s\n", SHOAL_VERSION);
    else if (line->wants_help && call->command)
        help_print_command(call->command);
    else if (line->wants_help)
        help_print_overview();
    else
        done = call->command->run(call, &why);

    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (done && !written) done = fail(&why, FAILURE_STORAGE_FULL, "cannot write the output: %s", strerror(errno));
    // A reader that has seen enough, as `head` has, is no failure.
    if (done || (!written && output_wait_for_reader_to_leave(0))) return EXIT_SUCCESS;
    return report(call, &why, call->misused);
}

int main(int argc, char **argv) {
    memory_explain_aborts();
    json_set_alloc_funcs(memory_uninitialised, free);
    failure why;
    if (!process_prepare(&why)) {
        output_remark("%s", why.message);
        return EXIT_FAILURE;
    }
    setlocale(LC_CTYPE, ""); // and not LC_NUMERIC: a decimal comma would break scripts
    if (argc > 2 && strcmp(argv[1], "--complete") == 0) return complete((size_t)argc - 2, argv + 2);

    invocation call;
    int status = run(&call, argc > 0 ? (size_t)argc - 1 : 0, argv + 1);
    invocation_release(&call);
    return status;
}
