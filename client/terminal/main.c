#include "client/terminal/cli/arguments.h"
#include "client/terminal/cli/completion.h"
#include "client/terminal/cli/help.h"
#include "client/terminal/net/request.h"
#include "client/terminal/text/output.h"

#include <errno.h>
#include <locale.h>
#include <poll.h>
#include <signal.h>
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
    json_t *found = completion_find(count, words, fetch_catalog, NULL);
    if (!found) return EXIT_COMPLETE_FILES;
    for (size_t i = 0; i < json_array_size(found); i++)
        output_print(STYLE_PLAIN, "%s\n", json_string_value(json_array_get(found, i)));
    json_decref(found);
    return EXIT_SUCCESS;
}

static int report(const failure *why, const command_line *misused) {
    buffer text = {0};
    buffer_printf(&text, "shoal: ");
    text_append_safe(&text, why->message);
    if (misused && misused->entry) {
        buffer_printf(&text, "\nUsage: shoal ");
        help_append_usage(&text, misused->call.command, true);
    } else if (misused) {
        buffer_printf(&text, "\n'shoal --help' lists the commands.");
    }
    fflush(stdout);
    fprintf(stderr, "%s\n", text.bytes);
    buffer_free(&text);
    return misused ? EXIT_MISUSE : EXIT_FAILURE;
}

// A reader that has seen enough, as `head` has, is no failure.
static bool reader_has_left(void) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP));
}

static int run(command_line *line, size_t count, char *const *words) {
    failure why = {0};
    bool done = true;
    if (!arguments_read(line, count, words, &why) && !(line->wants_help && line->entry)) return report(&why, line);
    if (line->wants_version)
        printf("shoal %s\n", SHOAL_VERSION);
    else if (line->wants_help && line->entry)
        help_print_command(line->entry);
    else if (line->wants_help)
        help_print_overview();
    else if (!arguments_check_complete(line, &why))
        return report(&why, line);
    else
        done = line->call.command->run(&line->call, &why);

    bool written = fflush(stdout) == 0 && !ferror(stdout);
    if (done && !written) done = fail(&why, FAILURE_STORAGE_FULL, "cannot write the output: %s", strerror(errno));
    if (done || (!written && reader_has_left())) return EXIT_SUCCESS;
    return report(&why, line->call.misused ? line : NULL);
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, ""); // and not LC_NUMERIC: a decimal comma would break scripts
    signal(SIGPIPE, SIG_IGN);
    if (argc > 2 && strcmp(argv[1], "--complete") == 0) return complete((size_t)argc - 2, argv + 2);

    command_line line;
    int status = run(&line, (size_t)argc - 1, argv + 1);
    arguments_release(&line);
    return status;
}
