// The phylogeny in the formats that other tools read. Each takes time in proportion to its size.
#pragma once

#include "common/history/inquiry.h"

// Writes the export that the inquiry asks for and returns its content type, or NULL if it is refused.
const char *export_answer(inquiry *ask, FILE *out);

typedef struct {
    inquiry *ask;
    const lineage_filter *filter;
    const lineage_part *part;
    const int32_t *stand_ins;
    bool with_names; // as Newick labels
    FILE *out;
} export_job;

// Whether there is no use in writing more.
static inline bool export_is_over(const export_job *job) { return ferror(job->out) || inquiry_is_cancelled(job->ask); }

// The nodes that stand for a species' parents within the export, without repeats; NO_NODE where there is none.
void export_parents(const export_job *job, int32_t node, int32_t parents[2]);

void export_newick(const export_job *job);
void export_extended_newick(const export_job *job);
void export_alife(const export_job *job);
void export_csv(const export_job *job);
