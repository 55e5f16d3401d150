#include "common/memory.h"
#include "server/app/settings/event_list.h"

#include <criterion/criterion.h>

enum { SHOCKWAVE = 1 << 0, OIL_SPILL = 1 << 6 };

Test(event_list, lists_and_exceptions_are_read_as_people_write_them) {
    uint64_t every = event_list_omissions("none");
    cr_assert_eq(__builtin_popcountll(every), 34);
    static const char *const exceptions[] = {"all except oil-spill, shockwave", "All but Oil Spill and shockwave",
                                             "-oil-spill, -shockwave", "all, -oil_spill -shockwave",
                                             "no oil spill, no shockwave"};
    for (size_t i = 0; i < COUNT_OF(exceptions); i++)
        cr_expect_eq(event_list_omissions(exceptions[i]), SHOCKWAVE | OIL_SPILL, "%s", exceptions[i]);
    static const char *const lists[] = {"oil-spill,shockwave", "oil spill shockwave", "Shockwave & oil-spill,"};
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        cr_expect_eq(event_list_omissions(lists[i]), every & ~(uint64_t)(SHOCKWAVE | OIL_SPILL), "%s", lists[i]);
    cr_expect(event_list_check("", NULL) && event_list_check("all", NULL) && !event_list_omissions("all"));
    static const char *const refused[] = {"storm", "all oil-spill", "eclipse, -oil-spill", "none except eclipse",
                                          "all except"};
    for (size_t i = 0; i < COUNT_OF(refused); i++) cr_expect_not(event_list_check(refused[i], NULL), "%s", refused[i]);
}
