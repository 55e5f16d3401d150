#include "server/app/exhibit/founder_files.h"

#include "common/history/names.h"
#include "common/memory.h"
#include "common/name.h"
#include "common/number.h"
#include "protocol/refusal.h"
#include "server/app/exhibit/files.h"

#include <string.h>

enum { LONGEST_NAME = 80, UNSAID = -1 };

typedef struct {
    const char *path;
    json_t *lines; // by key
    char name[SIM_NAME_SIZE];
    int replaces, formation, defence;
    float genome[SIM_GENE_COUNT]; // UNSAID where it is not given
    int name_line, replaces_line;
} founder_file;

int gene_find(const char *name, failure *why) {
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        if (strcmp(sim_gene_names[gene], name) == 0) return gene; // as programs write it, without the cost of folding
    spelling typed = spelling_of(name);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        if (name_matches(&typed, sim_gene_names[gene])) return gene;
    fail(why, FAILURE_BAD_REQUEST, "there is no gene '%s'%s; `shoal design` lists them", name, spelling_hint(&typed));
    refuse_named(why, "bad_value", "genes");
    return -1;
}

static int choose(const char *word, const char *const *names, size_t count, const char *what, failure *why) {
    const char *choices[SIM_FOUNDERS + 1] = {0};
    memcpy(choices, names, count * sizeof *names);
    return name_choose(word, choices, what, why);
}

static int choose_usual_founder(const char *word, failure *why) {
    sim_species usual[SIM_FOUNDERS];
    const char *names[SIM_FOUNDERS];
    for (uint32_t slot = 0; slot < SIM_FOUNDERS; slot++) {
        usual[slot] = sim_usual_founder(slot);
        names[slot] = usual[slot].name;
    }
    return choose(word, names, SIM_FOUNDERS, "replaces", why);
}

static bool read_gene(founder_file *self, const ini_pair *pair, failure *why) {
    int gene = gene_find(pair->name, why);
    if (gene < 0 || !exhibit_note_once(self->lines, sim_gene_names[gene], pair, why)) return false;
    char *word = exhibit_word_of(pair);
    if (strncmp(word, "0,", 2) == 0) word[1] = '.'; // no thousands start with a nought
    double value = 0;
    failure cause = {0};
    bool is_number = number_read_ratio(word, &value, &cause);
    self->genome[gene] = (float)value;
    return (is_number && value >= 0 && value <= 1) ||
           fail(why, FAILURE_BAD_REQUEST, "%s must be a number from 0 to 1%s%s", sim_gene_names[gene],
                is_number ? "" : ": ", cause.message);
}

static bool read_name(founder_file *self, const ini_pair *pair, failure *why) {
    json_t *name = exhibit_text_of(pair, why);
    bool sound = name && name_check(json_string_value(name), LONGEST_NAME, why);
    if (sound) snprintf(self->name, sizeof self->name, "%s", json_string_value(name));
    json_decref(name);
    self->name_line = pair->line;
    return sound;
}

static bool read_pair(void *context, const ini_pair *pair, failure *why) {
    enum { NAME, REPLACES, FORMATION, DEFENCE };
    static const char *const keys[] = {"name", "replaces", "formation", "defence", NULL};
    founder_file *self = context;
    if (name_same(pair->section, "genes") && name_choose(pair->name, keys, "", NULL) < 0)
        return read_gene(self, pair, why);
    int key =
        name_choose(name_same(pair->name, "defense") ? keys[DEFENCE] : pair->name, keys, "outside [genes], a key", why);
    if (key < 0 || !exhibit_note_once(self->lines, keys[key], pair, why)) return false;
    if (key == NAME) return read_name(self, pair, why);
    const char *word = exhibit_word_of(pair);
    if (key == FORMATION)
        return (self->formation = choose(word, sim_formation_names, SIM_FORMATION_COUNT, keys[key], why)) >= 0;
    if (key == DEFENCE)
        return (self->defence = choose(word, sim_defence_names, SIM_DEFENCE_COUNT, keys[key], why)) >= 0;
    self->replaces_line = pair->line;
    return (self->replaces = choose_usual_founder(word, why)) >= 0;
}

static bool read_file(founder_file *self, const char *path, failure *why) {
    *self = (founder_file){path, json_object(), .replaces = UNSAID, .formation = UNSAID, .defence = UNSAID};
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) self->genome[gene] = UNSAID;
    bool read = ini_read_file(path, "founder's file", read_pair, self, why);
    json_decref(self->lines);
    if (!read) return false;
    if (!*self->name) return fail(why, FAILURE_BAD_REQUEST, "%s, line 1: a founder needs a line like name = Cod", path);
    for (int gene = 0; gene < SIM_GENE_COUNT && self->replaces == UNSAID; gene++)
        if (self->genome[gene] == UNSAID)
            return fail(why, FAILURE_BAD_REQUEST,
                        "%s, line %d: it lacks the gene %s; give every gene, or a line like replaces = Sardine for the "
                        "rest to come from",
                        path, self->name_line, sim_gene_names[gene]);
    return true;
}

// Returns whether it hunts just as the usual founder of that slot does.
static bool design_for_slot(const founder_file *self, uint32_t slot, sim_design *design) {
    sim_species usual = sim_usual_founder(slot);
    float genome[SIM_GENE_COUNT];
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        genome[gene] = self->genome[gene] == UNSAID ? usual.genome[gene] : self->genome[gene];
    *design = sim_design_of(&usual, genome);
    if (self->formation != UNSAID) design->formation = (uint8_t)self->formation;
    if (self->defence != UNSAID) design->defence = (uint8_t)self->defence;
    sim_species made = sim_design_species(design);
    return sim_species_hunts(&made) == sim_species_hunts(&usual);
}

// A place's share of the sea suits a size and a food, so those count for most.
static float unlikeness(const float *genome, uint32_t slot) {
    sim_species usual = sim_usual_founder(slot);
    float sum = 0;
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++) {
        bool is_taste = gene >= SIM_GENE_TASTE_PLANKTON && gene <= SIM_GENE_TASTE_PREY;
        float gap = genome[gene] - usual.genome[gene];
        sum += gap * gap * (gene == SIM_GENE_BULK ? 100.0f : is_taste ? 4.0f : 1.0f);
    }
    return sum;
}

static bool find_slot(founder_file *self, const sim_founder *founders, failure *why) {
    for (int slot = 0; slot < SIM_FOUNDERS; slot++)
        if (!*founders[slot].name && design_for_slot(self, slot, &(sim_design){0}) &&
            (self->replaces == UNSAID || unlikeness(self->genome, slot) < unlikeness(self->genome, self->replaces)))
            self->replaces = slot;
    return self->replaces != UNSAID ||
           fail(why, FAILURE_BAD_REQUEST,
                "%s, line %d: no place is left for it: a sea has 6 founders that hunt, and 10 that do not", self->path,
                self->name_line);
}

static bool take_slot(const founder_file *self, sim_founder *founders, failure *why) {
    sim_founder *place = &founders[self->replaces];
    sim_species usual = sim_usual_founder(self->replaces);
    if (*place->name)
        return fail(why, FAILURE_BAD_REQUEST, "%s, line %d: %s already replaces %s", self->path, self->replaces_line,
                    place->name, usual.name);
    memcpy(place->name, self->name, sizeof place->name);
    return design_for_slot(self, self->replaces, &place->design) ||
           fail(why, FAILURE_BAD_REQUEST,
                "%s, line %d: %s %s, and by its tastes %s %s; a hunter can replace only a hunter", self->path,
                self->replaces_line, usual.name, sim_species_hunts(&usual) ? "hunts" : "does not hunt", self->name,
                sim_species_hunts(&usual) ? "does not" : "does");
}

static bool check_name_is_free(const founder_file *self, const sim_founder *founders, failure *why) {
    for (int slot = 0; slot < SIM_FOUNDERS; slot++) {
        sim_species usual = sim_usual_founder(slot);
        if (slot != self->replaces && name_same(self->name, *founders[slot].name ? founders[slot].name : usual.name))
            return fail(why, FAILURE_BAD_REQUEST, "%s, line %d: another founder is called %s; rename or replace it",
                        self->path, self->name_line, self->name);
    }
    return true;
}

bool founder_files_read(const char *folder, sim_founder founders[SIM_FOUNDERS], failure *why) {
    json_t *paths = exhibit_files_list(folder, "founders", why), *path = NULL;
    founder_file files[SIM_FOUNDERS];
    size_t count = 0;
    const char *stem = NULL;
    bool sound = paths && (json_object_size(paths) <= SIM_FOUNDERS ||
                           fail(why, FAILURE_BAD_REQUEST, "%s/founders has %zu founders, and a sea has %d", folder,
                                json_object_size(paths), SIM_FOUNDERS));
    json_object_foreach(paths, stem, path) sound = sound && read_file(&files[count++], json_string_value(path), why);
    // Those that ask for a place come first.
    for (size_t i = 0; sound && i < count; i++)
        sound = files[i].replaces == UNSAID || take_slot(&files[i], founders, why);
    for (size_t i = 0; sound && i < count; i++)
        if (files[i].replaces == UNSAID)
            sound = find_slot(&files[i], founders, why) && take_slot(&files[i], founders, why);
    for (size_t i = 0; sound && i < count; i++) sound = check_name_is_free(&files[i], founders, why);
    json_decref(paths);
    return sound;
}

void founder_file_write(const char *name, const sim_design *design, buffer *out) {
    const char *quote = strpbrk(name, "#;") ? "\"" : "";
    buffer_printf(
        out,
        "# A founder, for the founders folder of an exhibit. It takes the place of the usual founder that is\n"
        "# most like it, unless a line such as `replaces = Sardine` names one.\n"
        "name = %s%s%s\nformation = %s\ndefence = %s\n\n[genes]\n",
        quote, name, quote, sim_formation_names[design->formation], sim_defence_names[design->defence]);
    for (int gene = 0; gene < SIM_GENE_COUNT; gene++)
        buffer_printf(out, "%s = %.3f\n", sim_gene_names[gene], design->genome[gene]);
}
