#include "common/history/answers/answers.h"
#include "common/history/answers/rows.h"

#include <stdlib.h>

enum { UNREACHED = INT32_MAX };

// The fewest generations from `start` up to each of its ancestors, through either parent.
static int32_t *steps_up_from(const lineage *all, int32_t start) {
    int32_t *steps = lineage_column(all, UNREACHED);
    steps[start] = 0;
    for (int32_t i = start; i >= 0; i--)
        for (int side = 0; side < 2 && steps[i] != UNREACHED; side++) {
            int32_t parent = all->nodes[i].parents[side];
            if (parent != NO_NODE && steps[i] + 1 < steps[parent]) steps[parent] = steps[i] + 1;
        }
    return steps;
}

json_t *answer_ancestor(inquiry *ask) {
    int32_t a = inquiry_node(ask, inquiry_text(ask, "a")), b = inquiry_node(ask, inquiry_text(ask, "b"));
    if (a == NO_NODE || b == NO_NODE) {
        inquiry_refuse(ask, "give two species, as a and b");
        return NULL;
    }
    int32_t *from_a = steps_up_from(ask->lineage, a), *from_b = steps_up_from(ask->lineage, b), shared = a < b ? a : b;
    while (shared >= 0 && (from_a[shared] == UNREACHED || from_b[shared] == UNREACHED)) shared--;
    json_t *answer = json_pack("{so so sn sn sn}", "a", species_json(ask, a, false), "b", species_json(ask, b, false),
                               "ancestor", "steps_a", "steps_b");
    if (shared >= 0)
        json_object_update_new(answer, json_pack("{so si si}", "ancestor", species_json(ask, shared, false), "steps_a",
                                                 from_a[shared], "steps_b", from_b[shared]));
    free(from_a);
    free(from_b);
    return answer;
}
