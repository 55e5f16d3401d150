// INI files as editors save them: with a BOM, any line ends, indentation and no-break spaces.
#pragma once

#include "common/failure.h"

#include <stddef.h>

enum { INI_LONGEST_LINE = 1024 };

typedef struct {
    const char *section, *name;
    char *value; // the rest of the line, with any quotes and comment. It may be changed
    int line;
} ini_pair;

typedef bool ini_pair_reader(void *context, const ini_pair *pair, failure *why);

// A refusal, the reader's included, is given `name` and the line.
bool ini_read_text(const char *name, const char *text, size_t size, ini_pair_reader *read, void *context, failure *why);
// `what` is the kind of file, for a refusal.
bool ini_read_file(const char *path, const char *what, ini_pair_reader *read, void *context, failure *why);
// For a line that is not UTF-8. Returns false.
bool ini_refuse_encoding(failure *why);

// Both change the text where it is. Text copied from a web page brings no-break spaces, which nobody can see.
void ini_mend_spaces(char *text);
char *ini_trim(char *text);
