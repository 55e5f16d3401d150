// Writes the man pages into a folder, at build time: shoald --help | shoal_manual FOLDER
#include "client/terminal/cli/help.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name, *meaning;
} variables[] = {
    {"SHOAL_URL", "The server, as an http, https, ws or wss URL."},
    {"SHOAL_TOKEN", "The operator's token. Without it or --token-file, and for a loopback URL only, the token is read "
                    "from operator.token in the data folder."},
    {"SHOAL_DATA", "The data folder; else $XDG_STATE_HOME/shoal, else ~/.local/state/shoal."},
    {"SHOAL_CA_FILE", "Certificates in PEM form to trust in place of the system's."},
    {"http_proxy", "A web proxy, as http://HOST:PORT, for every server but a loopback one."},
    {"no_proxy", "Hosts, domains and address ranges to reach without it, separated by commas; else NO_PROXY."},
    {"TZ", "The time zone of tables on a terminal, and of times such as 'yesterday 10:00'."},
    {"NO_COLOR", "Turns colour off."},
    {"CLICOLOR_FORCE", "Keeps colour where output is not a terminal."},
};

static void put_text(FILE *page, const char *text) {
    static const char special[] = "-\\'~^\n";
    static const char *const escapes[] = {"\\-", "\\e", "\\(aq", "\\(ti", "\\(ha", "\n.br\n\\&"};
    fputs("\\&", page); // or a leading dot would be a request
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            fputs(escapes[found - special], page);
        else
            fputc(*text, page);
    }
    fputc('\n', page);
}

static void put_paragraph(FILE *page, const char *request, const char *text) {
    if (!text) return;
    fprintf(page, "%s\n", request);
    put_text(page, text);
}

static void put_item(FILE *page, const char *label, const char *meaning) {
    put_paragraph(page, ".TP\n.B", label);
    put_text(page, meaning);
}

static void put_parameters(FILE *page, const char *title, const parameter *list) {
    if (list->name) fprintf(page, ".SH %s\n", title);
    FOR_EACH_PARAMETER(each, list) {
        buffer meaning = {0};
        help_append_meaning(&meaning, each);
        put_item(page, syntax_label(each).text, (const char *)meaning.bytes);
        buffer_free(&meaning);
    }
}

static FILE *open_page(const char *folder, const char *name, const char *summary) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s.1", folder, name);
    FILE *page = fopen(path, "w");
    if (!page) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    fputs(".TH ", page);
    for (const char *c = name; *c; c++) fputc(toupper(*c), page);
    fprintf(page, " 1 \"\" \"Shoal %s\" \"Shoal Manual\"\n.nh\n.ad l\n.SH NAME\n%s \\- %c%s\n.SH SYNOPSIS\n.B %.*s\n",
            SHOAL_VERSION, name, tolower(summary[0]), summary + 1, (int)strcspn(name, "-"), name);
    return page;
}

static bool write_overview(const char *folder) {
    FILE *page = open_page(folder, "shoal", HELP_SUMMARY);
    put_text(page, "[--url URL] [--json] COMMAND");
    put_paragraph(page, ".SH DESCRIPTION",
                  "shoal is the terminal client of shoald, a shared aquarium in which fish school, hunt, breed and "
                  "evolve. Results go to standard output, and messages to standard error. Each command has a page of "
                  "its own, such as shoal-watch(1).");
    fputs(".SH COMMANDS\n", page);
    for (topic subject = 0; subject < TOPIC_COUNT; subject++) {
        fprintf(page, ".SS %s\n", topic_titles[subject]);
        for (size_t i = 0; subcommand_at(i); i++) {
            buffer usage = {0};
            syntax_append_usage(&usage, &subcommand_at(i)->syntax, true);
            if (subcommand_at(i)->subject == subject)
                put_item(page, (const char *)usage.bytes, subcommand_at(i)->syntax.help);
            buffer_free(&usage);
        }
    }
    put_parameters(page, "OPTIONS", shoal_syntax.common);
    fputs(".SH ENVIRONMENT\n", page);
    for (size_t i = 0; i < sizeof variables / sizeof *variables; i++)
        put_item(page, variables[i].name, variables[i].meaning);
    put_paragraph(page, ".SH EXIT STATUS",
                  "0 for success, 1 for a failure or the server's refusal, 2 for wrong usage. With --json, a failure "
                  "also prints an object whose 'error' has a code and a message.");
    fputs(".SH SEE ALSO\n.BR shoald (1)\n", page);
    return fclose(page) == 0;
}

static bool write_command(const char *folder, const subcommand *entry) {
    const command_syntax *declared = &entry->syntax;
    char name[64];
    snprintf(name, sizeof name, "shoal-%s", declared->name);
    FILE *page = open_page(folder, name, declared->help);
    buffer usage = {0};
    syntax_append_usage(&usage, declared, true);
    put_text(page, (const char *)usage.bytes);
    buffer_free(&usage);
    FOR_EACH_PARAMETER(each, declared->parameters) {
        if (each->alone) fprintf(page, ".br\n.B shoal\n%s \\-\\-%s\n", declared->name, each->name);
    }
    fprintf(page, ".SH DESCRIPTION\n%s.\n", declared->help);
    put_paragraph(page, ".PP", declared->details);
    put_paragraph(page, ".PP", help_permission(entry));
    put_parameters(page, "ARGUMENTS", declared->parameters);
    if (entry->keys) fputs(".SH KEYS\n", page);
    for (const key_help *row = entry->keys; row && row->keys; row++) put_item(page, row->keys, row->meaning);
    put_paragraph(page, ".SH EXAMPLE\n.B shoal", declared->example);
    fputs(".SH SEE ALSO\n.BR shoal (1)\nfor the flags and variables that every command takes.\n", page);
    return fclose(page) == 0;
}

// The server's tables are its own, so its page comes from its help: headings end in a colon, and items are indented.
static bool write_server(const char *folder, FILE *help) {
    FILE *page = open_page(folder, "shoald", "the server of Shoal, a persistent shared aquarium");
    put_text(page, "[COMMAND] [FLAGS]");
    int items = 0;
    for (char line[512]; fgets(line, sizeof line, help);) {
        size_t length = strcspn(line, "\n");
        line[length] = '\0';
        char *gap = strncmp(line, "  ", 2) == 0 ? strstr(line + 2, "  ") : NULL;
        if (gap) {
            *gap++ = '\0';
            put_item(page, line + 2, gap + strspn(gap, " "));
            items++;
        } else if (length > 0 && line[length - 1] == ':') {
            for (size_t i = 0; i < length; i++) line[i] = (char)toupper(line[i]);
            fprintf(page, ".SH %.*s\n", (int)length - 1, line);
        }
    }
    fputs(".SH SEE ALSO\n.BR shoal (1)\n", page);
    return fclose(page) == 0 && items > 0;
}

int main(int argc, char **argv) {
    bool written = argc == 2 && write_overview(argv[1]) && write_server(argv[1], stdin);
    for (size_t i = 0; written && subcommand_at(i); i++) written = write_command(argv[1], subcommand_at(i));
    return written ? EXIT_SUCCESS : EXIT_FAILURE;
}
