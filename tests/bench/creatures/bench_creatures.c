// How visitors' creatures fare, and how the sea fares with them. docs/creatures.md has the method.
#include "tests/bench/creatures/benches.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool report(bool holds, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    printf("%-7s", holds ? "ok" : "MISSED");
    vprintf(format, arguments);
    putchar('\n');
    va_end(arguments);
    return holds;
}

int main(int count, char **arguments) {
    if (count == 2 && strcmp(arguments[1], "fates") == 0) return !try_fates();
    if ((count == 3 || count == 4) && strcmp(arguments[1], "crowd") == 0)
        return !try_crowded_sea(arguments[2], count == 4 ? strtoull(arguments[3], NULL, 10) : 1);
    fputs("usage: bench_creatures fates | crowd EMPTY_FOLDER [SEED]\n", stderr);
    return 2;
}
