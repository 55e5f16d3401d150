#include "client/terminal/text/output.h"

#include "client/terminal/text/text.h"
#include "common/maths.h"
#include "common/memory.h"

#include <langinfo.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

bool output_has_colour(void) {
    static enum { UNKNOWN, NO, YES } answer;
    if (answer == UNKNOWN) {
        const char *name = getenv("TERM");
        bool capable = isatty(STDOUT_FILENO) && name && strcmp(name, "dumb") != 0;
        answer = !is_set("NO_COLOR") && (capable || is_set("CLICOLOR_FORCE")) ? YES : NO;
    }
    return answer == YES;
}

static int cube_step(int level) { return level < 48 ? 0 : level < 115 ? 1 : (level - 35) / 40; }
static int cube_level(int step) { return step ? 55 + 40 * step : 0; }

int output_palette_index(uint32_t rgb) {
    int channels[] = {(int)(rgb >> 16 & 255), (int)(rgb >> 8 & 255), (int)(rgb & 255)};
    int grey = clamp_i(((channels[0] + channels[1] + channels[2]) / 3 - 3) / 10, 0, 23);
    int cube = 0, cube_error = 0, grey_error = 0;
    for (int i = 0; i < 3; i++) {
        int from_cube = channels[i] - cube_level(cube_step(channels[i])), from_grey = channels[i] - (8 + 10 * grey);
        cube = cube * 6 + cube_step(channels[i]);
        cube_error += from_cube * from_cube;
        grey_error += from_grey * from_grey;
    }
    return grey_error < cube_error ? 232 + grey : 16 + cube;
}

uint32_t output_palette_colour(int index) {
    index = clamp_i(index, 16, 255);
    if (index >= 232) return 0x010101 * (uint32_t)(8 + 10 * (index - 232));
    index -= 16;
    return (uint32_t)(cube_level(index / 36) << 16 | cube_level(index / 6 % 6) << 8 | cube_level(index % 6));
}

static void print_line(style look, const char *text) {
    bool styled = look != STYLE_PLAIN && *text && output_has_colour();
    if (styled && (look & STYLE_BOLD)) fputs("\033[1m", stdout);
    if (styled && (look & STYLE_DIM)) fputs("\033[2m", stdout);
    if (styled && (look & STYLE_COLOURED)) printf("\033[38;5;%dm", output_palette_index(look));
    buffer safe = {0};
    text_append_safe(&safe, text);
    fputs((const char *)safe.bytes, stdout);
    buffer_free(&safe);
    if (styled) fputs("\033[0m", stdout);
}

void output_print(style look, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0) return;

    // Only as many line feeds as the format has are kept, counted from the end, where a format's usually stand.
    int surplus = 0;
    for (const char *c = text; *c; c++) surplus += *c == '\n';
    for (const char *c = format; *c; c++) surplus -= *c == '\n';
    char *line = text;
    for (char *c = text; *c; c++) {
        if (*c != '\n' || surplus-- > 0) continue;
        *c = '\0';
        print_line(look, line);
        putchar('\n');
        line = c + 1;
    }
    print_line(look, line);
    free(text);
}

void output_print_over(style look, style ground, const char *text) {
    if (output_has_colour()) printf("\033[48;5;%dm", output_palette_index(ground));
    print_line(look, text);
}

void output_wrapped(style look, const char *text, int indent, int columns) {
    char *words = memory_text_copy(text);
    int column = indent;
    for (char *word = words, separator = ' '; separator;) {
        size_t length = strcspn(word, " \n");
        bool breaks = separator == '\n';
        separator = word[length];
        word[length] = '\0';
        int width = text_width(word);
        if (breaks || (column > indent && column + 1 + width > columns)) column = printf("\n%*s", indent, "") - 1;
        if (column > indent) column += printf(" ");
        print_line(look, word);
        column += width;
        word += length + 1;
    }
    free(words);
}

void output_remark(const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    buffer safe = {0};
    text_append_safe(&safe, text);
    fflush(stdout);
    fprintf(stderr, "shoal: %s\n", safe.bytes);
    buffer_free(&safe);
}

static void print_json(const json_t *value, size_t terminal_layout) {
    // On a terminal, raw C1 controls inside a string could act as escape codes.
    size_t flags = isatty(STDOUT_FILENO) ? terminal_layout | JSON_ENSURE_ASCII : JSON_COMPACT;
    json_dumpf(value, stdout, flags | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
    putchar('\n');
}

void output_json(const json_t *value) { print_json(value, JSON_INDENT(2)); }
void output_json_line(const json_t *value) { print_json(value, JSON_COMPACT); }

bool output_wait_for_reader_to_leave(int milliseconds) {
    struct pollfd output = {.fd = STDOUT_FILENO};
    return poll(&output, 1, milliseconds) > 0 && (output.revents & (POLLERR | POLLHUP));
}

bool output_is_unicode(void) { return strcmp(nl_langinfo(CODESET), "UTF-8") == 0; }

int output_columns(void) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0) return size.ws_col;
    const char *stated = getenv(OUTPUT_COLUMNS_VARIABLE);
    return stated ? clamp_i((int)strtol(stated, NULL, 10), 0, 1000) : 0;
}
