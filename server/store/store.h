// A data folder: the history, the input journal, the checkpoints and the archive of one world. Its only writer.
//
// The thread that steps the world calls all of this, and never waits for the disk: what it reports is gathered
// until store_commit hands it to the writer thread, and everything between two commits is saved together or not at
// all. A command goes:
//
//     store_find_result     a repeated key gets the first result
//     store_accepts         refused while saving fails
//     store_apply           or store_rename, or store_keep_setting and store_record_event
//     store_keep_result     if it has a key
//     store_commit          gives a ticket; answer when store_ticket_state is no longer pending
#pragma once

#include "server/store/archive/clips.h"
#include "server/store/attendance_rows.h"
#include "server/store/backup.h"
#include "server/store/creature_rows.h"
#include "server/store/programme_rows.h"
#include "server/store/types.h"
#include "server/store/verify.h"

typedef struct store store;

// Locks the folder, and creates its world or brings it back to the last tick saved. Blocks while it replays.
// Refuses, and leaves untouched, data that is foreign, truncated, not to be read or from a newer release.
store *store_open(const store_def *def, store_opening *opening, failure *why);
// Saves everything and a last checkpoint, then frees the store even if that failed.
bool store_close(store *self, const sim_world *world, failure *why);

// Call after every sim_step. Takes the tick's records, and commits or checkpoints when one is due.
void store_record_tick(store *self, const sim_world *world);
// Call about once a second while the world is paused, so that checkpoints still happen.
void store_idle(store *self, const sim_world *world);

// False, with storage_full or unavailable, while saving fails. Pointer, leader and focus inputs need not ask.
bool store_accepts(store *self, failure *why);
// The events that follow are recorded as this one's doing, until it is called with NULL. The text is borrowed.
void store_name_actor(store *self, const char *actor);
// sim_apply, journalled. Every input to a stored world must come through here.
bool store_apply(store *self, sim_world *world, const sim_input *input, sim_outcome *outcome, failure *why);
// The `name` command: checks the name and gives it to a species (by id or name), living or extinct, in the world
// and in the history. outcome->id is the species.
bool store_rename(store *self, sim_world *world, const char *species, const char *name, sim_source source,
                  sim_outcome *outcome, failure *why);
// The same for a name that is known to be sound and unused.
bool store_give_name(store *self, sim_world *world, uint32_t species, const char *name, sim_source source,
                     failure *why);
// The name that is wanted, with the species' id after it if another has that name.
void store_unused_name(store *self, const sim_world *world, const char *wanted, uint32_t species,
                       char name[SIM_NAME_SIZE]);
// Adds a row to `events`, for a command that the world does not see (pause, speed, a setting of the server's).
void store_record_event(store *self, const sim_world *world, const char *kind, sim_source source, const char *detail);
// Takes its recording, for the archive.
void store_keep_clip(store *self, store_clip *clip);

// The server's own live settings, saved with the world. A NULL value forgets one.
void store_keep_setting(store *self, const char *key, const char *value);
// NULL if none is kept. Valid until the next store_keep_setting.
const char *store_kept_setting(const store *self, const char *key);

typedef uint64_t store_ticket;
typedef enum { STORE_PENDING, STORE_DURABLE, STORE_FAILED } store_state;

store_ticket store_commit(store *self, const sim_world *world);
// Tickets become durable in order. A failed one (`why` says so) has taken effect and is saved if room returns.
store_state store_ticket_state(store *self, store_ticket ticket, failure *why);
// Blocks until the ticket is no longer pending.
bool store_wait(store *self, store_ticket ticket, failure *why);
// Commits, and starts a checkpoint now unless one is being written.
void store_checkpoint(store *self, const sim_world *world);

// Remembers a command's result (any text) under its key for ten minutes, across restarts.
void store_keep_result(store *self, const char *key, const char *result);
// NULL for an unknown key. Else the result, valid until the next store_keep_result, and the ticket to wait for.
const char *store_find_result(const store *self, const char *key, store_ticket *ticket);

// Any species that has lived, by id or name, with enough filled in for sim_cross. One indexed read.
bool store_find_species(store *self, const char *id_or_name, sim_species *found, failure *why);

// Saves a visitor's creature, new or changed.
void store_keep_creature(store *self, const creature *row);
// Appends to `found` as creature_rows_read does. Each is as it was last kept, even if that has not reached the disk,
// but only a search by id finds one that is new since the last commit.
bool store_find_creatures(store *self, creature_choice choice, uint32_t number, buffer *found, failure *why);

// For the start. As programme_rows_read.
bool store_read_programme(store *self, buffer *found, uint32_t *last_id, failure *why);
void store_add_entry(store *self, const programme_row *entry);
void store_remove_entry(store *self, uint32_t id);
void store_note_firing(store *self, uint32_t id, int64_t local_time);

void store_add_attendance(store *self, const attendance_row *counts);

store_health store_health_of(store *self);
