// Help from the list of commands, and the pieces of it that the man pages share.
#pragma once

#include "client/terminal/cli/subcommand_list.h"

#define HELP_SUMMARY "watch, feed and study a Shoal aquarium"

// Its help, with its range or choices.
void help_append_meaning(buffer *to, const parameter *each);
// Who may run it, as a sentence; NULL if anyone may.
const char *help_permission(const subcommand *entry);

void help_print_overview(void);
void help_print_command(const subcommand *entry);
