// An exhibit's own founders, a file each.
#pragma once

#include "common/buffer.h"
#include "server/sim/sim.h"

// Fills the places of the founders that the folder replaces, and leaves the others zeroed.
bool founder_files_read(const char *folder, sim_founder founders[SIM_FOUNDERS], failure *why);
// Appends the text of a file that gives this founder.
void founder_file_write(const char *name, const sim_design *design, buffer *out);
// The index of a gene as people write it, or -1.
int gene_find(const char *name, failure *why);
