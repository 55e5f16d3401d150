// Help from the catalogue, and the pieces of it that the man pages share.
#pragma once

#include "client/terminal/cli/catalogue.h"
#include "client/terminal/text/text.h"

#define HELP_SUMMARY "watch, feed and study a Shoal aquarium"

// "X", "--list" or "--amount N".
short_text help_label(const parameter *each);
// "a, b or c".
void help_append_choices(buffer *to, const parameter *each);
// Its help, with its range or choices.
void help_append_meaning(buffer *to, const parameter *each);
// "feed X Y [--kind KIND]", or only "feed X Y".
void help_append_usage(buffer *to, const subcommand *declared, bool with_flags);
// Who may run it, as a sentence; NULL if anyone may.
const char *help_permission(const catalogue_entry *entry);

void help_print_overview(void);
void help_print_command(const catalogue_entry *entry);
