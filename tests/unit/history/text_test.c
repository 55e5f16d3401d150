#include "common/history/names.h"
#include "common/memory.h"

#include <criterion/criterion.h>
#include <stdlib.h>

Test(names, disguises_do_not_get_past_the_check) {
    const char *const refused[] = {"",          "\u200d", "１２",     "＝SUM(A1)", "a\x7f",
                                   "a\xc2\x9b", "a\xff",  "a\u2028b", "a\u00a0"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) cr_assert_not(name_check(refused[i], 95, NULL), "case %zu", i);
    const char *const allowed[] = {"4B", "12 monkeys", "a=b", "小丑鱼", "👨‍👩‍👧", "❤️"};
    for (size_t i = 0; i < COUNT_OF(allowed); i++) cr_assert(name_check(allowed[i], 95, NULL), "%s", allowed[i]);
}

Test(names, broken_text_is_mended) {
    char *mended = text_as_printable("é\xc3\x1b!");
    cr_assert_str_eq(mended, "é\uFFFD\uFFFD!");
    free(mended);
}
