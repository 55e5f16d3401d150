#include "server/app/settings/ini_file.h"

#include "common/memory.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

#define NO_BREAK_SPACE "\xc2\xa0"

enum { LARGEST_FILE = 1 << 20 };

typedef struct {
    ini_pair_reader *read;
    void *context;
    const char *at, *end;
    int line;
    char text[INI_LONGEST_LINE]; // of the present line, which inih would cut short
    bool failed;
    failure why;
} ini_reading;

bool ini_refuse_encoding(failure *why) {
    return fail(why, FAILURE_BAD_REQUEST, "this is not UTF-8 text; save the file as UTF-8");
}

char *ini_trim(char *text) {
    while (isblank((unsigned char)*text) || strncmp(text, NO_BREAK_SPACE, 2) == 0)
        text += isblank((unsigned char)*text) ? 1 : 2;
    for (size_t length = strlen(text);; text[length] = '\0') {
        if (length >= 2 && strcmp(text + length - 2, NO_BREAK_SPACE) == 0)
            length -= 2;
        else if (length > 0 && isblank((unsigned char)text[length - 1]))
            length--;
        else
            return text;
    }
}

void ini_mend_spaces(char *text) {
    for (char *found; (found = strstr(text, NO_BREAK_SPACE));) {
        memmove(found, found + 1, strlen(found));
        *found = ' ';
    }
}

// Lines reach inih without their indentation, which it would take for the continuation of a value.
static char *next_line(char *out, int room, void *context) {
    ini_reading *self = context;
    if (self->failed || self->at == self->end) return NULL;
    const char *start = self->at;
    while (self->at < self->end && *self->at != '\n' && *self->at != '\r') self->at++;
    size_t length = (size_t)(self->at - start);
    if (self->end - self->at >= 2 && memcmp(self->at, "\r\n", 2) == 0) self->at++;
    if (self->at < self->end) self->at++;
    self->line++;

    if (memchr(start, '\0', length))
        self->failed = !ini_refuse_encoding(&self->why);
    else if (length >= sizeof self->text)
        self->failed = !fail(&self->why, FAILURE_BAD_REQUEST, "the line is over %d bytes long", INI_LONGEST_LINE - 1);
    if (self->failed) return NULL;
    snprintf(self->text, sizeof self->text, "%.*s", (int)length, start);
    snprintf(out, (size_t)room - 2, "%s", ini_trim(self->text));
    ini_mend_spaces(out);
    return out;
}

static int on_pair(void *context, const char *section, const char *name, const char *value) {
    (void)value;
    ini_reading *self = context;
    char heading[64];
    snprintf(heading, sizeof heading, "%s", section);
    ini_pair pair = {ini_trim(heading), name, ini_trim(strpbrk(self->text, "=:") + 1), self->line};
    self->failed = !self->read(self->context, &pair, &self->why);
    return !self->failed;
}

bool ini_read_text(const char *name, const char *text, size_t size, ini_pair_reader *read, void *context,
                   failure *why) {
    size_t mark = size >= 3 && memcmp(text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    ini_reading reading = {read, context, .at = text + mark, .end = text + size};
    int bad_line = ini_parse_stream(next_line, &reading, on_pair, &reading);
    if (reading.failed && (bad_line == 0 || bad_line == reading.line))
        return fail(why, FAILURE_BAD_REQUEST, "%s, line %d: %s", name, reading.line, reading.why.message);
    return bad_line == 0 ||
           fail(why, FAILURE_BAD_REQUEST, "%s, line %d: write [section] or name = value, or start a comment with #",
                name, bad_line);
}

bool ini_read_file(const char *path, const char *what, ini_pair_reader *read, void *context, failure *why) {
    FILE *file = fopen(path, "rb");
    char *text = memory_zeroed(LARGEST_FILE + 1, 1);
    size_t size = file ? fread(text, 1, LARGEST_FILE + 1, file) : 0;
    bool sound = false;
    if (!file || ferror(file))
        fail(why, FAILURE_NOT_FOUND, "cannot read the %s %s: %s", what, path, strerror(errno));
    else if (size > LARGEST_FILE)
        fail(why, FAILURE_BAD_REQUEST, "%s is over a megabyte, so it is no %s", path, what);
    else
        sound = ini_read_text(path, text, size, read, context, why);
    if (file) fclose(file);
    free(text);
    return sound;
}
