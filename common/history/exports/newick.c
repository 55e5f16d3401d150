// A tree through time. Each species is a line that forks at the birth of each child, and goes on to a tip at its
// extinction or at the present. So every fork is binary, and a cut at any tick crosses the species alive then. A fork
// has the label of the line that goes on. Lengths are in ticks:
//
//     ((s1:600,(s3:0,s4:0)s3:600)s1:1200,s2:1800)root;
//
// Extended Newick adds a node for a hybrid's birth, tagged #H and its id, and repeats it as a leaf of no length on the
// second parent's line.
#include "common/history/exports/export.h"
#include "common/history/names.h"
#include "common/memory.h"

#include <assert.h>
#include <stdlib.h>

// In the order that they take within one tick.
typedef enum {
    FORK_UNRELATED, // a species with no parent in the export, which one tree can hold only as a branch of some line
    FORK_CHILD,
    FORK_SECOND_PARENT,
} fork_kind;

typedef struct {
    int64_t tick;
    int32_t host, branch; // nodes
    fork_kind kind;
} fork_point;

typedef struct {
    int64_t start, end;
    int32_t first_fork, fork_count;
    bool has_tip; // else it died out in an export of the living, and ends at its last fork
    bool has_parent, is_hybrid;
} line;

typedef struct {
    const export_job *job;
    const lineage_node *nodes;
    bool extended;
    int64_t first_tick, last_tick;
    int32_t trunk; // the first node, from whose line all others fork
    line *lines;   // by node
    buffer forks;  // of fork_point; in the end, by host and then by tick
} tree;

static int64_t clamp_tick(int64_t tick, int64_t least, int64_t most) {
    assert(least <= most);
    return tick < least ? least : tick > most ? most : tick;
}

static int64_t add_fork(tree *self, fork_kind kind, int32_t host, int32_t branch) {
    assert(host < branch);
    line *on = &self->lines[host];
    fork_point added = {clamp_tick(self->nodes[branch].born, on->start, on->end), host, branch, kind};
    buffer_append(&self->forks, &added, sizeof added);
    on->fork_count++;
    return added.tick;
}

static void add_line(tree *self, int32_t node) {
    const export_job *job = self->job;
    const lineage_node *species = &self->nodes[node];
    int32_t parents[2] = {lineage_at(job->stand_ins, job->part->link[node]), NO_NODE};
    if (self->extended) export_parents(job, node, parents);
    line *added = &self->lines[node];
    added->has_parent = parents[0] != NO_NODE;
    added->is_hybrid = parents[1] != NO_NODE;
    added->start = added->has_parent ? add_fork(self, FORK_CHILD, parents[0], node)
                                     : clamp_tick(species->born, self->first_tick, self->last_tick);
    added->end = clamp_tick(species->extinct, added->start, self->last_tick);
    if (added->is_hybrid) add_fork(self, FORK_SECOND_PARENT, parents[1], node);
}

static void end_lines_without_tips(tree *self) {
    for (int32_t node = self->trunk; node < self->job->ask->lineage->count; node++) {
        line *each = &self->lines[node];
        int64_t extinct = self->nodes[node].extinct;
        bool outlives_span = extinct == STILL_ALIVE || (extinct > self->last_tick && extinct <= self->job->ask->tick);
        each->has_tip = self->job->filter->pruning == KEEP_ALL || outlives_span || each->fork_count == 0;
        if (!each->has_tip) each->end = each->start;
    }
    const fork_point *forks = (const fork_point *)self->forks.bytes;
    for (size_t i = 0; i < self->forks.size / sizeof *forks; i++) {
        line *host = &self->lines[forks[i].host];
        if (forks[i].tick > host->end) host->end = forks[i].tick;
    }
}

// Founders fork from the trunk at the root. One that arrives later forks from the longest-lasting line before it, as
// a stem back to the root would count as a species alive.
static void join_unrelated_lines(tree *self) {
    int32_t longest = self->trunk;
    for (int32_t node = self->trunk + 1; node < self->job->ask->lineage->count; node++) {
        line *each = &self->lines[node];
        if (!self->job->part->chosen[node]) continue;
        int32_t host = each->start == self->first_tick ? self->trunk : longest;
        if (!each->has_parent) each->start = add_fork(self, FORK_UNRELATED, host, node);
        if (each->end > self->lines[longest].end) longest = node;
    }
}

static int by_host_then_tick(const void *left, const void *right) {
    const fork_point *a = left, *b = right;
    if (a->host != b->host) return a->host - b->host;
    if (a->tick != b->tick) return a->tick < b->tick ? -1 : 1;
    if (a->kind != b->kind) return (int)a->kind - (int)b->kind;
    // The last fork is written first, and founders read best in order of id.
    return a->kind == FORK_UNRELATED ? b->branch - a->branch : a->branch - b->branch;
}

static void lay_out(tree *self) {
    const export_job *job = self->job;
    self->last_tick = job->filter->to < job->ask->tick ? job->filter->to : job->ask->tick;
    self->first_tick =
        job->filter->from > self->nodes[self->trunk].born ? job->filter->from : self->nodes[self->trunk].born;
    if (self->first_tick > self->last_tick) self->first_tick = self->last_tick;
    for (int32_t node = self->trunk; node < job->ask->lineage->count; node++)
        if (job->part->chosen[node]) add_line(self, node);
    end_lines_without_tips(self);
    join_unrelated_lines(self);

    fork_point *forks = (fork_point *)self->forks.bytes;
    int32_t count = (int32_t)(self->forks.size / sizeof *forks);
    if (count > 0) qsort(forks, (size_t)count, sizeof *forks, by_host_then_tick);
    for (int32_t i = count - 1; i >= 0; i--) self->lines[forks[i].host].first_fork = i;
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

static void write_label(const tree *self, int32_t node) {
    if (self->job->with_names)
        write_name(self, node);
    else
        fprintf(self->job->out, "s%d", self->nodes[node].id);
}

static void write_length(const tree *self, int64_t from, int64_t to) {
    assert(from <= to);
    fprintf(self->job->out, ":%llu", (unsigned long long)to - (unsigned long long)from);
}

static void write_hybrid_tag(const tree *self, int32_t node, int64_t from, int64_t to) {
    fprintf(self->job->out, "s%d#H%d", self->nodes[node].id, self->nodes[node].id);
    write_length(self, from, to);
}

// What is left to write. A year's tree is deeper than the call stack, so these wait on a stack of their own.
typedef struct {
    enum { WRITE_LINE, WRITE_BRANCH, CLOSE_FORK, CLOSE_HYBRID } kind;
    int32_t index; // a node for a line or a hybrid, else a fork
    int64_t from;  // the tick of the node above
    bool is_top;
} task;

static void push(buffer *tasks, task added) { buffer_append(tasks, &added, sizeof added); }

static const fork_point *fork_at(const tree *self, int32_t index) {
    return (const fork_point *)self->forks.bytes + index;
}

static void write_line(const tree *self, buffer *tasks, task next) {
    FILE *out = self->job->out;
    const line *own = &self->lines[next.index];
    if (own->is_hybrid) {
        fputc('(', out);
        push(tasks, (task){CLOSE_HYBRID, next.index, next.from, false});
        next.from = own->start;
    }
    for (int32_t i = 0; i < own->fork_count; i++) {
        const fork_point *at = fork_at(self, own->first_fork + i);
        bool is_last_branch = !own->has_tip && i == own->fork_count - 1;
        assert(!is_last_branch || at->kind != FORK_UNRELATED);
        if (is_last_branch && !self->extended) { // the child takes the line over, with no node between them
            push(tasks, (task){WRITE_LINE, at->branch, next.from, next.is_top});
            return;
        }
        fputc('(', out);
        push(tasks, (task){CLOSE_FORK, own->first_fork + i, next.from, next.is_top});
        push(tasks, (task){WRITE_BRANCH, own->first_fork + i, at->tick, false});
        next.from = at->tick;
        next.is_top = false;
    }
    if (!own->has_tip) return;
    if (next.is_top) fputc('(', out); // some readers take no tree without brackets
    write_label(self, next.index);
    write_length(self, next.from, own->end);
    if (next.is_top) fputs(")root", out);
}

static void write_branch(const tree *self, buffer *tasks, task next) {
    const fork_point *at = fork_at(self, next.index);
    const line *host = &self->lines[at->host];
    if (host->has_tip || next.index < host->first_fork + host->fork_count - 1) fputc(',', self->job->out);
    if (at->kind == FORK_SECOND_PARENT)
        write_hybrid_tag(self, at->branch, at->tick, at->tick);
    else
        push(tasks, (task){WRITE_LINE, at->branch, at->tick, false});
}

static void close_fork(const tree *self, task next) {
    const fork_point *at = fork_at(self, next.index);
    fputc(')', self->job->out);
    if (at->kind != FORK_UNRELATED)
        write_label(self, at->host);
    else if (at->tick > self->first_tick)
        fputs("arrival", self->job->out);
    else if (next.is_top)
        fputs("root", self->job->out);
    if (!next.is_top || at->tick > next.from) write_length(self, next.from, at->tick);
}

static void write_lines(const tree *self) {
    buffer tasks = {0};
    push(&tasks, (task){WRITE_LINE, self->trunk, self->first_tick, true});
    while (tasks.size > 0 && !export_is_over(self->job)) {
        tasks.size -= sizeof(task);
        task next = *(const task *)(tasks.bytes + tasks.size);
        switch (next.kind) {
        case WRITE_LINE: write_line(self, &tasks, next); break;
        case WRITE_BRANCH: write_branch(self, &tasks, next); break;
        case CLOSE_FORK: close_fork(self, next); break;
        case CLOSE_HYBRID:
            fputc(')', self->job->out);
            write_hybrid_tag(self, next.index, next.from, self->lines[next.index].start);
            break;
        }
    }
    buffer_free(&tasks);
}

static void write_tree(const export_job *job, bool extended) {
    const lineage *all = job->ask->lineage;
    tree self = {.job = job, .nodes = all->nodes, .extended = extended};
    while (self.trunk < all->count && !job->part->chosen[self.trunk]) self.trunk++;
    if (self.trunk == all->count) {
        fputs("root;\n", job->out);
        return;
    }
    self.lines = memory_zeroed((size_t)all->count, sizeof *self.lines);
    lay_out(&self);
    write_lines(&self);
    fputs(";\n", job->out);
    buffer_free(&self.forks);
    free(self.lines);
}

void export_newick(const export_job *job) { write_tree(job, false); }

void export_extended_newick(const export_job *job) { write_tree(job, true); }
