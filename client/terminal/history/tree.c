// The family tree, one species a line, with its life as a bar on a shared timeline.
#include "client/terminal/history/lineage_chart.h"
#include "client/terminal/history/print.h"
#include "common/maths.h"
#include "common/memory.h"

#include <stdlib.h>

enum {
    DEEPEST = 8,
    NONE = -1,
    NARROWEST_TIMELINE = 10,
    WIDEST_TIMELINE = 60,
    FATE_WIDTH = 14,
    ROOMY_TIMELINE = 28,
    UNKNOWN_WIDTH = 100
};

typedef struct {
    const json_t *species;
    int first_child, next_sibling;
} branch;

typedef struct {
    const json_t *species;     // NULL for a blank line
    char *branch_marks, *note; // before and after its name
} line;

typedef struct {
    branch *branches; // by id; one more, last, holds the roots
    int count;
    buffer lines;
    buffer continued; // of int: branches too deep to draw in place
} drawing;

static int find(const drawing *self, int64_t id) {
    for (int i = 0; i < self->count; i++)
        if (field_whole(self->branches[i].species, "id") == id) return i;
    return NONE;
}

static void link_branches(drawing *self, const json_t *list) {
    for (int i = 0; i <= self->count; i++) self->branches[i] = (branch){json_array_get(list, i), NONE, NONE};
    for (int i = self->count - 1; i >= 0; i--) {
        int anchor = find(self, field_whole(self->branches[i].species, "anchor"));
        branch *parent = &self->branches[anchor == NONE || anchor >= i ? self->count : anchor];
        self->branches[i].next_sibling = parent->first_child;
        parent->first_child = i;
    }
}

static void draw_branch(drawing *self, int index, const char *indent, int depth);

static void draw_children(drawing *self, int index, const char *indent, int depth) {
    for (int child = self->branches[index].first_child; child != NONE; child = self->branches[child].next_sibling)
        draw_branch(self, child, indent, depth);
}

static void draw_branch(drawing *self, int index, const char *indent, int depth) {
    const branch *here = &self->branches[index];
    bool last = here->next_sibling == NONE, too_deep = depth == DEEPEST && here->first_child != NONE;
    int64_t skipped = field_whole(here->species, "skipped");
    buffer branch_marks = {0}, note = {0}, below = {0};
    buffer_printf(&branch_marks, "%s%s", indent, depth == 0 ? "" : last ? glyph("└─ ", "`- ") : glyph("├─ ", "|- "));
    buffer_printf(&below, "%s%s", indent, depth == 0 ? "" : last ? "   " : glyph("│  ", "|  "));
    if (skipped > 0) buffer_printf(&branch_marks, "(%s) ", text_count(skipped).text);
    const char *other_parent = field_text(here->species, "other_parent");
    if (*other_parent) buffer_printf(&note, " %s %s", HYBRID_MARK, other_parent);
    buffer_printf(&note, "%s", too_deep ? glyph(" ↓", " v") : "");
    buffer_append(&self->lines, &(line){here->species, (char *)branch_marks.bytes, (char *)note.bytes}, sizeof(line));
    if (too_deep)
        buffer_append(&self->continued, &index, sizeof index);
    else
        draw_children(self, index, (char *)below.bytes, depth + 1);
    buffer_free(&below);
}

static void draw_continuations(drawing *self) {
    for (size_t i = 0; i < self->continued.size / sizeof(int); i++) {
        int index = ((int *)self->continued.bytes)[i];
        const line heading[] = {{0},
                                {self->branches[index].species, memory_text_copy(""), memory_text_copy(", continued")}};
        buffer_append(&self->lines, heading, sizeof heading);
        draw_children(self, index, "", 1);
    }
}

static int width_of(const line *row) {
    if (!row->species) return 0;
    return text_width(row->branch_marks) + text_width(field_text(row->species, "name")) + text_width(row->note) +
           snprintf(NULL, 0, " #%lld", (long long)field_whole(row->species, "id"));
}

static bool has_died_by_end(const timeline *axis, const json_t *species) {
    return species_is_extinct(species) && field_number(species, "extinct_tick") <= axis->last_tick;
}

static void print_bar(const timeline *axis, const json_t *species, const json_t *shares) {
    bool extinct = has_died_by_end(axis, species);
    int first = timeline_column(axis, field_number(species, "born_tick"));
    int last = max_i(first, timeline_column(axis, extinct ? field_number(species, "extinct_tick") : axis->last_tick));
    buffer bar = {0};
    for (int column = first; column <= last; column++)
        buffer_printf(&bar, "%s", extinct ? glyph("─", "-") : glyph("━", "="));
    output_print(STYLE_PLAIN, "%*s", first, "");
    style own = shares ? lineage_style(shares, field_whole(species, "lineage")) : species_rarity_style(species);
    output_print(own | (extinct ? STYLE_DIM : 0), "%s", (char *)bar.bytes);
    output_print(STYLE_PLAIN, "%*s", axis->width - last, "");
    buffer_free(&bar);
}

typedef struct {
    int names_width;
    timeline axis;
    bool tells_fates;     // in full, and not just their causes
    const json_t *shares; // the lineages, or NULL
} tree_layout;

static void print_line(const line *row, const tree_layout *layout) {
    const timeline *axis = &layout->axis;
    if (row->species) {
        output_print(STYLE_DIM, "%s", row->branch_marks);
        print_species_name(row->species);
        output_print(STYLE_DIM, "%s", row->note);
        output_print(STYLE_PLAIN, "%*s", max_i(0, layout->names_width - width_of(row)) + 2, "");
        if (axis->width > 0) print_bar(axis, row->species, layout->shares);
        if (has_died_by_end(axis, row->species))
            output_print(STYLE_DIM, "%s %s", EXTINCT_MARK,
                         layout->tells_fates ? species_fate(row->species)
                                             : field_text(row->species, "extinction_cause"));
        else if (species_is_extinct(row->species))
            output_print(STYLE_DIM, "%s later", EXTINCT_MARK);
        else
            output_print(STYLE_GOOD, "%s", text_count(field_whole(row->species, "population")).text);
    }
    output_print(STYLE_PLAIN, "\n");
}

// The chart has a row for each lineage, so that their names and present shares fit beside it.
static void print_shares(const json_t *shares, int names_width, const timeline *axis) {
    const json_t *list = json_object_get(shares, "lineages"), *lineage;
    FOR_EACH_ITEM(lineage, list) {
        style own = lineage_style(shares, field_whole(lineage, "id"));
        const char *name = field_text(lineage, "name");
        int slack = names_width - text_width(name) - text_width("the  line");
        output_print(own, slack < 0 ? "%*s  " : "%*sthe %s line  ", slack < 0 ? names_width : slack, "", name);
        lineage_chart_print_row(shares, axis, (int)lineage_index, (int)json_array_size(list));
        output_print(own, " %.0f%%\n", 100 * lineage_share_at(shares, lineage, axis, axis->width - 1));
    }
    if (json_array_size(list) > 0) output_print(STYLE_PLAIN, "\n");
}

static tree_layout lay_out(const line *lines, size_t count, const json_t *oldest, const json_t *answer) {
    int names_width = 0, fates_width = FATE_WIDTH, columns = output_columns() ? output_columns() : UNKNOWN_WIDTH;
    for (size_t i = 0; i < count; i++) {
        names_width = max_i(names_width, width_of(&lines[i]));
        fates_width = max_i(fates_width, 2 + text_width(species_fate(lines[i].species)));
    }
    names_width = min_i(names_width, columns - FATE_WIDTH - 3);
    bool tells_fates = columns - names_width - fates_width - 3 >= ROOMY_TIMELINE;
    timeline axis = {min_i(columns - names_width - (tells_fates ? fates_width : FATE_WIDTH) - 3, WIDEST_TIMELINE),
                     fmax(field_number(oldest, "born_tick"), field_number(answer, "from_tick")),
                     fmin(field_number(answer, "tick"), field_number(answer, "to_tick"))};
    if (axis.width < NARROWEST_TIMELINE) axis.width = 0;
    return (tree_layout){names_width, axis, tells_fates, json_object_get(answer, "lineages")};
}

static void print_lines(const drawing *self, const json_t *answer) {
    line *lines = (line *)self->lines.bytes;
    size_t count = self->lines.size / sizeof *lines;
    tree_layout layout = lay_out(lines, count, self->branches[0].species, answer);
    if (layout.axis.width > 0) {
        timeline_print(&layout.axis, layout.names_width + 2, field_whole(answer, "tick"));
        print_shares(layout.shares, layout.names_width, &layout.axis);
    }
    for (size_t i = 0; i < count; i++) {
        print_line(&lines[i], &layout);
        free(lines[i].branch_marks);
        free(lines[i].note);
    }
}

static void print_legend(const drawing *self, int64_t total) {
    bool skips = false;
    for (int i = 0; i < self->count; i++) skips |= field_whole(self->branches[i].species, "skipped") > 0;
    output_print(STYLE_DIM, "\n%s a hybrid's other parent   %s extinct", HYBRID_MARK, EXTINCT_MARK);
    if (skips) output_print(STYLE_DIM, "   (N) ancestors skipped");
    if (self->continued.size > 0) output_print(STYLE_DIM, "   %s see below", glyph("↓", "v"));
    output_print(STYLE_DIM, "\n");
    if (total > self->count)
        output_print(STYLE_DIM, "%s of %s species. For others, name one, or use --from, --to or --limit.\n",
                     text_count(self->count).text, text_count(total).text);
}

void print_tree(const json_t *answer) {
    const json_t *list = json_object_get(answer, "species");
    drawing self = {.count = (int)json_array_size(list)};
    if (self.count == 0) {
        fputs("No species matches.\n", stderr);
        return;
    }
    self.branches = memory_zeroed((size_t)self.count + 1, sizeof *self.branches);
    link_branches(&self, list);
    draw_children(&self, self.count, "", 0);
    draw_continuations(&self);
    print_lines(&self, answer);
    print_legend(&self, field_whole(answer, "total"));
    buffer_free(&self.lines);
    buffer_free(&self.continued);
    free(self.branches);
}
