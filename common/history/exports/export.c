#include "common/history/exports/export.h"

#include <stdlib.h>

#define PLAIN "text/plain; charset=utf-8"
#define CSV "text/csv; charset=utf-8"

// X(name, writer, content type, what `living` keeps)
#define FORMATS(X)                                                         \
    X("newick", export_newick, PLAIN, KEEP_LIVING_AND_LINES)               \
    X("enewick", export_extended_newick, PLAIN, KEEP_LIVING_AND_ANCESTORS) \
    X("alife", export_alife, CSV, KEEP_LIVING_AND_ANCESTORS)               \
    X("csv", export_csv, CSV, KEEP_LIVING)

#define X(name, ...) name,
const char *const history_export_formats[] = {FORMATS(X) NULL};
#undef X

#define X(name, ...) {__VA_ARGS__},
static const struct {
    void (*write)(const export_job *job);
    const char *content_type;
    lineage_pruning if_living;
} formats[] = {FORMATS(X)};
#undef X

void export_parents(const export_job *job, int32_t node, int32_t parents[2]) {
    int32_t link = job->part->link[node], second = job->ask->lineage->nodes[node].parents[1];
    bool has_second = !job->filter->first_parents_only && second != link;
    parents[0] = lineage_at(job->stand_ins, link);
    parents[1] = has_second ? lineage_at(job->stand_ins, second) : NO_NODE;
    if (parents[0] == NO_NODE) parents[0] = parents[1];
    if (parents[1] == parents[0]) parents[1] = NO_NODE;
}

const char *export_answer(inquiry *ask, FILE *out) {
    int format = inquiry_choice(ask, "format", history_export_formats);
    lineage_filter filter = inquiry_filter(ask, formats[format].if_living);
    bool with_names = inquiry_choice(ask, "labels", (const char *const[]){"ids", "names", NULL}) == 1;
    if (ask->refused) return NULL;
    lineage_part part = lineage_select(ask->lineage, &filter);
    int32_t *stand_ins = lineage_stand_ins(ask->lineage, &part);
    formats[format].write(&(export_job){ask, &filter, &part, stand_ins, with_names, out});
    free(stand_ins);
    lineage_part_free(&part);
    return formats[format].content_type;
}
