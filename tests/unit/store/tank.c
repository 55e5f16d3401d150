#include "tests/unit/store/tank.h"

#include "server/store/journal.h"

#include <dirent.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

static file_path scratch;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void folder_remove(const char *folder) { nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS); }

void tanks_remove(void) { folder_remove(scratch.text); }

tank tank_empty(void) {
    if (!*scratch.text) {
        scratch = path_with(P_tmpdir, "/shoal-store-XXXXXX");
        cr_assert(mkdtemp(scratch.text));
    }
    tank self = {.folder = path_with(scratch.text, "/a tank?%#XXXXXX")};
    cr_assert(mkdtemp(self.folder.text));
    return self;
}

sim_world_def tank_world_def(uint64_t seed) {
    sim_world_def def = sim_default_world_def();
    def.fish = 300;
    def.seed = seed;
    return def;
}

bool tank_try_open(tank *self, sim_world_def def) {
    const store_def opening = {.folder = self->folder.text,
                               .new_world = def,
                               .checkpoint_seconds = 3600,
                               .archive_bytes = self->archive_bytes,
                               .may_wait = true};
    self->store = store_open(&opening, &self->opening, &self->why);
    self->world = self->opening.world;
    return self->store != NULL;
}

void tank_open(tank *self) { cr_assert(tank_try_open(self, tank_world_def(1)), "%s", self->why.message); }

void tank_resume(tank *self, store_recovery expected) {
    tank_open(self);
    cr_assert_eq(self->opening.recovery, expected, "recovery was %s. %s", store_recovery_names[self->opening.recovery],
                 self->opening.warning);
}

uint64_t tank_close(tank *self) {
    cr_assert(store_close(self->store, self->world, &self->why), "%s", self->why.message);
    uint64_t hash = sim_hash(self->world);
    sim_destroy(self->world);
    return hash;
}

tank tank_aged(uint64_t *hash) {
    tank self = tank_empty();
    tank_open(&self);
    tank_run(&self, 100);
    tank_checkpoint(&self);
    tank_run(&self, 100);
    *hash = tank_close(&self);
    return self;
}

sim_input random_input(random_stream *dice, const sim_world *world) {
    sim_summary summary = sim_summarise(world);
    sim_input input = {.kind = random_below(dice, SIM_INPUT_KIND_COUNT), .placed = true};
    input.source = random_below(dice, 2);
    input.actor = 1 + random_below(dice, 3);
    input.position = random_in_rect(dice, (rect){-10, 0, summary.width, summary.height});
    uint32_t event_kinds = 0;
    while (sim_event_kind_at(event_kinds)) event_kinds++;
    const char *name = "";
    switch (input.kind) {
    case SIM_INPUT_SCHEDULE: input.size = 120; // fall through
    case SIM_INPUT_CANCEL:
    case SIM_INPUT_EVENT: name = sim_event_kind_at(random_below(dice, event_kinds))->name; break;
    case SIM_INPUT_PLACE: name = sim_object_kind_names[random_below(dice, SIM_OBJECT_KIND_COUNT)]; break;
    case SIM_INPUT_REMOVE: input.subject = random_below(dice, 40); break;
    case SIM_INPUT_BAR_EVENTS: input.subject = random_below(dice, UINT32_MAX); break;
    case SIM_INPUT_PRESET: name = sim_preset_name(random_below(dice, 5)); break;
    case SIM_INPUT_RENAME: input.kind = SIM_INPUT_STEER_TO; break; // names go through store_rename
    case SIM_INPUT_FOCUS: input.size = random_between(dice, 0, 300); break;
    case SIM_INPUT_OVERLOAD: input.amount = random_below(dice, 2); break;
    case SIM_INPUT_STEER: input.position = (vec2){-0.0f, random_between(dice, -1, 1)}; break;
    case SIM_INPUT_CREATE: {
        sim_species model = *sim_species_in_slot(world, random_below(dice, SIM_FOUNDERS));
        uint32_t gene = random_below(dice, SIM_GENE_COUNT);
        model.genome[gene] = random_unit(dice);
        sim_design design = sim_design_of(&model, model.genome);
        input.subject = design.model;
        input.payload = sim_design_payload(&design);
        name = random_chance(dice, 0.2f) ? "Nerida" : ""; // most are refused, or they would soon hold every slot
        break;
    }
    default: break;
    }
    snprintf(input.name, sizeof input.name, "%s", name ? name : "");
    return input;
}

void tank_run(tank *self, int ticks) {
    for (int i = 0; i < ticks; i++) {
        random_stream dice = random_keyed(7, sim_summarise(self->world).tick, 0, 0);
        while (random_chance(&dice, 0.2f)) {
            sim_input input = random_input(&dice, self->world);
            if (self->store)
                store_apply(self->store, self->world, &input, NULL, NULL);
            else
                sim_apply(self->world, (sim_input[]){journal_canonical(&input)}, NULL, NULL);
        }
        sim_step(self->world);
        if (self->store) store_record_tick(self->store, self->world);
    }
}

void tank_save(tank *self) {
    cr_assert(store_wait(self->store, store_commit(self->store, self->world), &self->why), "%s", self->why.message);
}

void tank_checkpoint(tank *self) {
    for (uint64_t tick = sim_summarise(self->world).tick;;) {
        store_health health = store_health_of(self->store);
        cr_assert(health.saving, "%s", health.why.message);
        if (health.checkpoint_tick == tick) return;
        store_checkpoint(self->store, self->world);
        usleep(1000);
    }
}

void tank_await_saving(tank *self) {
    for (; !store_accepts(self->store, NULL); usleep(10000)) store_idle(self->store, self->world);
}

static buffer contents_of(const char *file) {
    FILE *stream = fopen(file, "rb");
    cr_assert(stream, "%s", file);
    buffer contents = {0};
    for (size_t size; (size = fread(buffer_reserve(&contents, 1 << 16), 1, 1 << 16, stream));) contents.size += size;
    fclose(stream);
    return contents;
}

void file_copy(const char *from, const char *to) {
    buffer contents = contents_of(from);
    FILE *stream = fopen(to, "wb");
    fwrite(contents.bytes, 1, contents.size, stream);
    cr_assert_eq(fclose(stream), 0);
    buffer_free(&contents);
}

// Gives the name of the next file that holds data, with a slash before it, or closes the listing.
static bool next_data_file(DIR *listing, file_path *name) {
    for (struct dirent *entry; (entry = readdir(listing));) {
        if (entry->d_type == DT_DIR || strstr(entry->d_name, "-shm") || strstr(entry->d_name, ".lock")) continue;
        *name = path_with("/", entry->d_name);
        return true;
    }
    closedir(listing);
    return false;
}

static void copy_files(const char *from, const char *to) {
    DIR *listing = opendir(from);
    cr_assert(listing, "%s", from);
    for (file_path name; next_data_file(listing, &name);)
        file_copy(path_with(from, name.text).text, path_with(to, name.text).text);
}

tank tank_copy_of(const char *folder) {
    tank copy = tank_empty();
    copy_files(folder, copy.folder.text);
    file_path archive = path_with(folder, "/archive"), archive_copy = path_with(copy.folder.text, "/archive");
    if (access(archive.text, F_OK) == 0 && mkdir(archive_copy.text, 0755) == 0)
        copy_files(archive.text, archive_copy.text);
    return copy;
}

tank tank_crash_copy(tank *self) {
    tank_save(self);
    return tank_copy_of(self->folder.text);
}

uint64_t tank_files_hash(const tank *self) {
    uint64_t sum = 0;
    DIR *listing = opendir(self->folder.text);
    cr_assert(listing);
    for (file_path name; next_data_file(listing, &name);) {
        buffer contents = contents_of(path_with(self->folder.text, name.text).text);
        // SQLite makes an empty log wherever it reads.
        if (contents.size > 0 || !strstr(name.text, "-wal"))
            sum += XXH3_64bits_withSeed(contents.bytes, contents.size, XXH3_64bits(name.text, strlen(name.text)));
        buffer_free(&contents);
    }
    return sum;
}

int64_t tank_sql(const tank *self, const char *sql) {
    database db;
    failure why;
    cr_assert(database_open(&db, folder_database(self->folder.text).text, DATABASE_WRITE, &why), "%s", why.message);
    int64_t value = database_run(&db, sql);
    cr_assert(database_ok(&db, &why), "%s: %s", sql, why.message);
    database_close(&db);
    return value;
}

file_path tank_newest_checkpoint(const tank *self) {
    return folder_checkpoint(self->folder.text, folder_newest_checkpoint(self->folder.text));
}

void file_flip_byte(const char *file, uint64_t offset) {
    FILE *stream = fopen(file, "r+b");
    cr_assert(stream);
    fseek(stream, (long)offset, SEEK_SET);
    int byte = fgetc(stream);
    fseek(stream, (long)offset, SEEK_SET);
    fputc(byte ^ 0x10, stream);
    fclose(stream);
}

store_verdict assert_verifies(const tank *self) {
    store_verdict verdict;
    failure why;
    cr_assert(store_verify(self->folder.text, &(sim_engine){0}, &verdict, &why), "%s", why.message);
    return verdict;
}

void assert_crash_loses_nothing(tank *self) {
    tank crashed = tank_crash_copy(self);
    tank_resume(&crashed, STORE_RECOVERY_EXACT);
    cr_assert_str_eq(crashed.opening.warning, "");
    cr_assert_eq(tank_close(&crashed), sim_hash(self->world));
    assert_verifies(&crashed);
}

void assert_refused_untouched(tank *self, const char *reason) {
    uint64_t before = tank_files_hash(self);
    cr_assert_not(tank_try_open(self, tank_world_def(1)));
    assert_mentions(self->why.message, reason);
    cr_assert_eq(tank_files_hash(self), before);
}
