#include "client/terminal/watch/screen/display.h"

#include "client/terminal/text/output.h"
#include "common/buffer.h"
#include "common/memory.h"

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <utf8proc.h>

// terminfo has no names for these. Terminals that report a mouse ignore them if they do not know them.
#define DRAGS_ON "\033[?1002h"
#define MOUSE_OFF "\033[?1002l\033[?1000l\033[?1006l"

enum { ESCAPE_DELAY_MS = 40, NO_COLOUR = -1 };

static struct {
    SCREEN *curses;
    screen shown;
    buffer pending;
    struct termios first_modes;
    buffer farewell; // undoes everything, for a signal handler that cannot call ncurses
} terminal;

static const char *capability(const char *name) {
    const char *sequence = tigetstr(name);
    return sequence ? sequence : "";
}

// Drops terminfo's padding, $<5>, which only hardware terminals at low speeds needed.
static void append_sequence(buffer *to, const char *sequence) {
    if (!sequence) return;
    for (const char *pause = NULL; (pause = strstr(sequence, "$<")) && strchr(pause, '>');) {
        buffer_append(to, sequence, (size_t)(pause - sequence));
        sequence = strchr(pause, '>') + 1;
    }
    buffer_append(to, sequence, strlen(sequence));
}

static void flush(void) {
    for (size_t done = 0; done < terminal.pending.size;) {
        ssize_t written = write(STDOUT_FILENO, terminal.pending.bytes + done, terminal.pending.size - done);
        if (written < 0 && errno != EINTR && errno != EAGAIN) break;
        if (written > 0) done += (size_t)written;
    }
    terminal.pending.size = 0;
}

static void restore_and_die(int signal_number) {
    if (write(STDOUT_FILENO, terminal.farewell.bytes, terminal.farewell.size) >= 0)
        tcsetattr(STDIN_FILENO, TCSANOW, &terminal.first_modes);
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

static void prepare_for_a_crash(void) {
    static const char *const undoings[] = {"sgr0", "cnorm", "rmkx", "rmcup"};
    static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGQUIT};
    if (has_mouse()) append_sequence(&terminal.farewell, MOUSE_OFF);
    for (size_t i = 0; i < COUNT_OF(undoings); i++) append_sequence(&terminal.farewell, capability(undoings[i]));
    for (size_t i = 0; i < COUNT_OF(crashes); i++) signal(crashes[i], restore_and_die);
}

static colour_depth find_depth(void) {
    const char *refusal = getenv("NO_COLOR"), *claim = getenv("COLORTERM");
    int count = tigetnum("colors");
    if ((refusal && *refusal) || count < 8 || !*capability("setaf")) return COLOURS_NONE;
    if (count > 256 || (claim && (strcmp(claim, "truecolor") == 0 || strcmp(claim, "24bit") == 0))) return COLOURS_TRUE;
    return count == 256 ? COLOURS_256 : COLOURS_8;
}

bool display_open(screen *picture, bool ascii, failure *why) {
    const char *name = getenv("TERM");
    tcgetattr(STDIN_FILENO, &terminal.first_modes);
    terminal.curses = newterm(NULL, stdout, stdin);
    if (!terminal.curses || !*capability("cup")) {
        display_close();
        return fail(why, FAILURE_UNAVAILABLE, "cannot draw on a terminal of type '%s': try TERM=xterm-256color",
                    name ? name : "");
    }
    cbreak();
    noecho();
    nonl();
    nodelay(stdscr, true);
    keypad(stdscr, true);
    curs_set(0);
    set_escdelay(ESCAPE_DELAY_MS);
    mouseinterval(0);
    mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, NULL);
    prepare_for_a_crash();

    // The Linux console speaks UTF-8, but its fonts have no braille.
    picture->unicode = !ascii && output_is_unicode() && strcmp(termname(), "linux") != 0;
    picture->depth = find_depth();
    display_refit(picture);
    return true;
}

void display_close(void) {
    if (!terminal.curses) return;
    if (terminal.farewell.size > 0 && has_mouse()) append_sequence(&terminal.pending, MOUSE_OFF);
    flush();
    endwin();
    delscreen(terminal.curses);
    screen_free(&terminal.shown);
    buffer_free(&terminal.pending);
    buffer_free(&terminal.farewell);
    terminal.curses = NULL;
}

void display_refit(screen *picture) {
    struct winsize size = {0};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col && size.ws_row)
        resize_term(size.ws_row, size.ws_col);
    clear();
    refresh(); // or the next read of a key would do it, over the picture
    screen_resize(picture, COLS, LINES);
    screen_resize(&terminal.shown, COLS, LINES);
    if (has_mouse()) append_sequence(&terminal.pending, DRAGS_ON);
}

// Bit 0 is red, 1 green and 2 blue: those near the strongest channel.
static int32_t nearest_of_8(colour wanted, float darkest) {
    float red = colour_channel(wanted, 16), green = colour_channel(wanted, 8), blue = colour_channel(wanted, 0);
    float strongest = max_f(red, max_f(green, blue)), least = 0.72f * strongest;
    return strongest < darkest ? COLOR_BLACK : (red > least) | (green > least) << 1 | (blue > least) << 2;
}

static int32_t colour_code(colour wanted, colour_depth depth, bool paper) {
    switch (depth) {
    case COLOURS_TRUE: return (int32_t)wanted;
    case COLOURS_256: return output_palette_index(wanted);
    case COLOURS_8: return nearest_of_8(wanted, paper ? 140 : 30);
    default: return NO_COLOUR;
    }
}

static void set_colour(int32_t *current, colour wanted, colour_depth depth, bool paper) {
    int32_t code = colour_code(wanted, depth, paper);
    if (code == *current) return;
    *current = code;
    if (depth == COLOURS_TRUE)
        buffer_printf(&terminal.pending, "\033[%d;2;%d;%d;%dm", paper ? 48 : 38, code >> 16, code >> 8 & 255,
                      code & 255);
    else
        append_sequence(&terminal.pending, tiparm(capability(paper ? "setab" : "setaf"), code));
}

static void append_character(int32_t character) {
    uint8_t *end = buffer_reserve(&terminal.pending, 4);
    terminal.pending.size += (size_t)utf8proc_encode_char(character, end);
}

void display_show(const screen *picture) {
    int32_t ink = NO_COLOUR, paper = NO_COLOUR;
    uint32_t bold = false;
    // Where writing the last cell would scroll the screen, it is left blank.
    int count = picture->columns * picture->rows - (tigetflag("am") > 0 && tigetflag("xenl") <= 0);
    for (int i = 0, next = -1; i < count; i++) {
        const cell *wanted = &picture->cells[i];
        if (memcmp(wanted, &terminal.shown.cells[i], sizeof *wanted) == 0) continue;
        terminal.shown.cells[i] = *wanted;
        if (!wanted->character) continue;

        int row = i / picture->columns, column = i % picture->columns;
        if (i != next || column == 0) append_sequence(&terminal.pending, tiparm(capability("cup"), row, column));
        if (wanted->bold != bold) append_sequence(&terminal.pending, capability(wanted->bold ? "bold" : "sgr0"));
        if (bold && !wanted->bold) ink = paper = NO_COLOUR;
        bold = wanted->bold;
        if (wanted->character != ' ') set_colour(&ink, wanted->ink, picture->depth, false);
        set_colour(&paper, wanted->paper, picture->depth, true);
        append_character(wanted->character);
        if (wanted->accent) append_character(wanted->accent);
        next = i + 1;
    }
    if (terminal.pending.size > 0) append_sequence(&terminal.pending, capability("sgr0"));
    flush();
}

static press read_mouse(void) {
    static const struct {
        mmask_t state;
        int32_t key;
    } meanings[] = {{BUTTON1_PRESSED, PRESS_BUTTON},       {BUTTON1_RELEASED, PRESS_RELEASE},
                    {BUTTON3_PRESSED, PRESS_OTHER_BUTTON}, {BUTTON4_PRESSED, PRESS_WHEEL_UP},
                    {BUTTON5_PRESSED, PRESS_WHEEL_DOWN},   {REPORT_MOUSE_POSITION, PRESS_DRAG}};
    MEVENT event;
    if (getmouse(&event) != OK) return (press){.key = PRESS_UNKNOWN};
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (event.bstate & meanings[i].state) return (press){meanings[i].key, event.x, event.y};
    return (press){.key = PRESS_UNKNOWN};
}

press display_read(void) {
    static const int32_t meanings[][2] = {
        {KEY_LEFT, PRESS_LEFT},          {KEY_RIGHT, PRESS_RIGHT},      {KEY_UP, PRESS_UP},
        {KEY_DOWN, PRESS_DOWN},          {KEY_SLEFT, PRESS_SHIFT_LEFT}, {KEY_SRIGHT, PRESS_SHIFT_RIGHT},
        {KEY_SR, PRESS_SHIFT_UP},        {KEY_SF, PRESS_SHIFT_DOWN},    {KEY_BTAB, PRESS_SHIFT_TAB},
        {KEY_HOME, PRESS_HOME},          {KEY_END, PRESS_END},          {KEY_PPAGE, PRESS_PAGE_UP},
        {KEY_NPAGE, PRESS_PAGE_DOWN},    {KEY_DC, PRESS_DELETE},        {KEY_ENTER, PRESS_ENTER},
        {KEY_BACKSPACE, PRESS_BACKSPACE}};
    wint_t read = 0;
    int kind = get_wch(&read);
    int32_t key = (int32_t)read;
    if (kind == ERR) return (press){.key = PRESS_NONE};
    if (kind == OK) return (press){.key = key == '\n' ? PRESS_ENTER : key == '\b' ? PRESS_BACKSPACE : key};
    if (key == KEY_MOUSE) return read_mouse();
    for (size_t i = 0; i < COUNT_OF(meanings); i++)
        if (key == meanings[i][0]) return (press){.key = meanings[i][1]};
    return (press){.key = PRESS_UNKNOWN};
}
