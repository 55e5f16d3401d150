#include "server/store/json_list.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

json_list json_list_of_floats(const float *values, size_t count, int digits) {
    assert(count > 0 && count <= JSON_LIST_MOST_ITEMS && digits <= 9);
    json_list list;
    char *end = list.text;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%c%.*g", i ? ',' : '[', digits, isfinite(values[i]) ? values[i] : 0);
    sprintf(end, "]");
    return list;
}

json_list json_list_of_fixed_width(const float *values, size_t count) {
    assert(count > 0 && count <= JSON_LIST_MOST_ITEMS);
    json_list list;
    char *end = list.text;
    for (size_t i = 0; i < count; i++)
        end += sprintf(end, "%c%7.2g", i ? ',' : '[', isfinite(values[i]) ? fabsf(values[i]) : 0);
    sprintf(end, "]");
    return list;
}

json_list json_list_of_counts(const uint64_t *values, size_t count) {
    assert(count > 0 && count <= JSON_LIST_MOST_ITEMS);
    json_list list;
    char *end = list.text;
    for (size_t i = 0; i < count; i++) end += sprintf(end, "%c%" PRIu64, i ? ',' : '[', values[i]);
    sprintf(end, "]");
    return list;
}

void json_list_read(const char *list, float *values, size_t count) {
    for (size_t i = 0; i < count && (*list == '[' || *list == ','); i++) {
        char *end;
        values[i] = strtof(list + 1, &end);
        list = end;
    }
}
