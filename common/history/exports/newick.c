// Every species is a tip, at its extinction or at the present. One with descendants is also an inner node of the
// same label, at its birth. Lengths are in ticks, from a synthetic root at the earliest birth:
//
//     ((s1:900,s17:300)s1:0,s2:900)root;
//
// Extended Newick writes a hybrid under each parent, tagged #H and its id; the first copy has the children.
#include "common/history/exports/export.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <stdlib.h>

typedef struct {
    const export_job *job;
    const lineage_node *nodes;
    int32_t root; // one past the last node
    int64_t root_tick;
    int32_t *parent, *first_child, *next_sibling;
    int32_t *second_parent, *first_hybrid, *next_hybrid; // the same, for hybrids under their second parents
} tree;

static void link_up(tree *self, bool extended) {
    const export_job *job = self->job;
    self->first_child[self->root] = NO_NODE;
    for (int32_t i = self->root - 1; i >= 0; i--) {
        if (!job->part->chosen[i]) continue;
        int32_t parents[2] = {lineage_at(job->stand_ins, job->part->link[i]), NO_NODE};
        if (extended) export_parents(job, i, parents);
        int32_t parent = self->parent[i] = parents[0] == NO_NODE ? self->root : parents[0];
        self->next_sibling[i] = self->first_child[parent];
        self->first_child[parent] = i;
        self->root_tick = self->nodes[i].born;
        self->second_parent[i] = parents[1];
        if (parents[1] == NO_NODE) continue;
        self->next_hybrid[i] = self->first_hybrid[parents[1]];
        self->first_hybrid[parents[1]] = i;
    }
}

// Readers disagree about a doubled apostrophe, a backslash and a #, so those become look-alikes.
static void write_name(const tree *self, int32_t node) {
    FILE *out = self->job->out;
    char *name = text_as_printable(species_name(self->job->ask->db, self->nodes[node].id));
    fputc('\'', out);
    for (const char *at = name; *at; at++) {
        const char *look_alike = *at == '\'' ? "\u2019" : *at == '\\' ? "\u29F5" : *at == '#' ? "\u266F" : NULL;
        if (look_alike)
            fputs(look_alike, out);
        else
            fputc(*at, out);
    }
    fputc('\'', out);
    free(name);
}

// A node at `tick`, on a branch from the birth of `parent`.
static void write_node(const tree *self, int32_t node, bool tagged, int32_t parent, int64_t tick) {
    FILE *out = self->job->out;
    if (self->job->with_names && !tagged)
        write_name(self, node);
    else
        fprintf(out, "s%d", self->nodes[node].id);
    if (tagged) fprintf(out, "#H%d", self->nodes[node].id);
    uint64_t start = parent == self->root ? self->root_tick : self->nodes[parent].born;
    fprintf(out, ":%lld", (long long)(tick - start));
}

static void write_tip(const tree *self, int32_t node, int32_t parent) {
    int64_t extinct = self->nodes[node].extinct;
    write_node(self, node, false, parent, extinct == STILL_ALIVE ? self->job->ask->tick : extinct);
}

static bool is_inner(const tree *self, int32_t node) {
    return self->first_child[node] != NO_NODE || self->first_hybrid[node] != NO_NODE ||
           self->second_parent[node] != NO_NODE;
}

// Writes all that comes before its children.
static void open_inner(const tree *self, int32_t node) {
    FILE *out = self->job->out;
    const char *separator = "";
    fputc('(', out);
    if (self->job->filter->pruning == KEEP_ALL || self->nodes[node].extinct == STILL_ALIVE ||
        (self->first_child[node] == NO_NODE && self->first_hybrid[node] == NO_NODE)) {
        write_tip(self, node, node);
        separator = ",";
    }
    for (int32_t hybrid = self->first_hybrid[node]; hybrid != NO_NODE; hybrid = self->next_hybrid[hybrid]) {
        fputs(separator, out);
        write_node(self, hybrid, true, node, self->nodes[hybrid].born);
        separator = ",";
    }
    if (self->first_child[node] != NO_NODE) fputs(separator, out);
}

static void close_inner(const tree *self, int32_t node) {
    fputc(')', self->job->out);
    write_node(self, node, self->second_parent[node] != NO_NODE, self->parent[node], self->nodes[node].born);
}

// Walks by the parent and sibling links, because a year's tree is deeper than a stack.
static void write_children_of_root(const tree *self) {
    for (int32_t node = self->first_child[self->root]; node != NO_NODE && !ferror(self->job->out);) {
        if (is_inner(self, node)) {
            open_inner(self, node);
            if (self->first_child[node] != NO_NODE) {
                node = self->first_child[node];
                continue;
            }
            close_inner(self, node);
        } else {
            write_tip(self, node, self->parent[node]);
        }
        while (self->next_sibling[node] == NO_NODE && self->parent[node] != self->root)
            close_inner(self, node = self->parent[node]);
        node = self->next_sibling[node];
        if (node != NO_NODE) fputc(',', self->job->out);
    }
}

static void write_tree(const export_job *job, bool extended) {
    const lineage *all = job->ask->lineage;
    tree self = {.job = job, .nodes = all->nodes, .root = all->count};
    int32_t **columns[] = {&self.parent,        &self.first_child,  &self.next_sibling,
                           &self.second_parent, &self.first_hybrid, &self.next_hybrid};
    for (size_t i = 0; i < COUNT_OF(columns); i++) *columns[i] = lineage_column(all, NO_NODE);
    link_up(&self, extended);
    bool empty = self.first_child[self.root] == NO_NODE;
    fputs(empty ? "" : "(", job->out);
    write_children_of_root(&self);
    fputs(empty ? "root;\n" : ")root;\n", job->out);
    for (size_t i = 0; i < COUNT_OF(columns); i++) free(*columns[i]);
}

void export_newick(const export_job *job) { write_tree(job, false); }

void export_extended_newick(const export_job *job) { write_tree(job, true); }
