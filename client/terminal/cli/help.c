#include "client/terminal/cli/help.h"

#include "client/terminal/text/output.h"
#include "common/maths.h"
#include "common/name.h"

#include <string.h>

enum { NARROWEST = 60, WIDEST = 100, LABEL_COLUMNS = 30, KEY_COLUMNS = 19 };

void help_append_meaning(buffer *to, const parameter *each) {
    buffer_printf(to, "%s", each->help);
    const command_argument *rules = each->rules;
    if (each->type == PARAMETER_SPAN) {
        buffer_printf(to, " (or a time such as 90m)");
    } else if (rules && (rules->type == ARGUMENT_NUMBER || rules->type == ARGUMENT_WHOLE) && rules->most < 1e6) {
        buffer_printf(to, " (%g to %g)", rules->least, rules->most);
    } else if (each->choices) {
        buffer_printf(to, ": ");
        name_append_choices(to, each->choices);
    }
}

const char *help_permission(const subcommand *entry) {
    if (entry->server_row && entry->server_row->least_role == ROLE_STAFF)
        return "It needs a token of staff or an operator. On the server's machine, the operator's is found by itself.";
    if (entry->subject == TOPIC_RUNNING)
        return "It needs the operator's token, which is found by itself on the server's machine.";
    return entry->subject == TOPIC_ACTING ? "Without a token, it spends a visitor's budget." : NULL;
}

static void print_wrapped(const char *text, int indent) {
    int columns = output_columns();
    output_wrapped(STYLE_PLAIN, text, indent, columns ? clamp_i(columns - 1, NARROWEST, WIDEST) : WIDEST);
    putchar('\n');
}

static void print_item(const char *label, const char *meaning, int indent) {
    output_print(STYLE_ACCENT, "  %s", label);
    int slack = indent - 2 - (int)strlen(label);
    printf("%s%*s", slack < 2 ? "\n" : "", slack < 2 ? indent : slack, "");
    print_wrapped(meaning, indent);
}

static void print_parameters(const char *title, const parameter *list) {
    int indent = 0;
    FOR_EACH_PARAMETER(each, list) indent = max_i(indent, 4 + (int)strlen(syntax_label(each).text));
    if (list->name) output_print(STYLE_BOLD, "\n%s\n", title);
    FOR_EACH_PARAMETER(each, list) {
        buffer meaning = {0};
        help_append_meaning(&meaning, each);
        print_item(syntax_label(each).text, (const char *)meaning.bytes, indent);
        buffer_free(&meaning);
    }
}

void help_print_overview(void) {
    printf("shoal: " HELP_SUMMARY "\n\n");
    output_print(STYLE_BOLD, "Usage:");
    printf(" shoal [--url URL] [--json] COMMAND\n");
    for (topic subject = 0; subject < TOPIC_COUNT; subject++) {
        output_print(STYLE_BOLD, "\n%s\n", topic_titles[subject]);
        for (size_t i = 0; subcommand_at(i); i++) {
            if (subcommand_at(i)->subject != subject) continue;
            buffer usage = {0};
            syntax_append_usage(&usage, &subcommand_at(i)->syntax, false);
            print_item((const char *)usage.bytes, subcommand_at(i)->syntax.help, LABEL_COLUMNS);
            buffer_free(&usage);
        }
    }
    print_parameters("Flags of every command", shoal_syntax.common);
    printf("\n'shoal COMMAND --help' gives a command's own flags.\n");
}

void help_print_command(const subcommand *entry) {
    const command_syntax *declared = &entry->syntax;
    buffer usage = {0};
    syntax_append_usage(&usage, declared, true);
    printf("%s.\n\n", declared->help);
    output_print(STYLE_BOLD, "Usage:");
    printf(" shoal %s\n", usage.bytes);
    buffer_free(&usage);
    FOR_EACH_PARAMETER(each, declared->parameters) {
        if (each->alone) printf("       shoal %s --%s\n", declared->name, each->name);
    }

    const char *paragraphs[] = {declared->details, help_permission(entry)};
    for (size_t i = 0; i < 2; i++) {
        if (!paragraphs[i]) continue;
        putchar('\n');
        print_wrapped(paragraphs[i], 0);
    }
    print_parameters("Arguments", declared->parameters);
    if (entry->keys) output_print(STYLE_BOLD, "\nKeys\n");
    for (const key_help *row = entry->keys; row && row->keys; row++) print_item(row->keys, row->meaning, KEY_COLUMNS);
    if (!declared->example) return;
    output_print(STYLE_BOLD, "\nExample\n");
    printf("  shoal %s\n", declared->example);
}
