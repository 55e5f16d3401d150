// Deriving again, by today's rules, what a world from another build had derived by its own.
// Where nothing has changed, each gives back the same bits, but that members who left in a split lose their old
// species' rarity bonus.
#pragma once

#include "server/sim/saves/header.h"

// Before the check of soundness.
void derive_settings_in_range(sim_world *world);
// For a world whose grids have another size, and so were not loaded: no animal is in any cell.
void derive_unsorted_rows(sim_world *world);

// After it.
// For a world from before colour, diet and steering were genes: its animals get those of their species, and
// a size that the sea can feed.
void derive_further_genes(sim_world *world, const save_header *saved);
// The animals'. Each species takes on its members' at the next census.
void derive_traits(sim_world *world, const save_header *saved);
void derive_food_order(sim_world *world);
// For that same world, once the rest is rebuilt.
void derive_grids(sim_world *world);
// A world that had none, or whose grids are new, gets them grown, so that nobody starves while they would fill.
void derive_blooms(sim_world *world, bool new_grids);
// The same for its parasites, so that it does not boom and crash while they would grow. They are made for what its
// species have become, so species that never followed their members do so first.
void derive_pictures_and_parasites(sim_world *world, const save_header *saved, bool new_grids);
