// Keeping one animal, or some member of a species, in the middle of the view.
#pragma once

#include "client/terminal/watch/session.h"

void following_start_animal(session *self, const scene_animal *animal);
// The name or id is looked up once the scene has described every species.
void following_start_species(session *self, const char *id_or_name);
// Says so, if anything was being followed.
void following_stop(session *self);

// Moves the view, once for each picture. False if the species that was asked for does not live.
bool following_update(session *self, failure *why);
