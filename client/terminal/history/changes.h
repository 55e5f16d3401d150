// The part of a card that tells how a species has changed since it arose.
#pragma once

#include <jansson.h>

void print_changes(const json_t *card);
