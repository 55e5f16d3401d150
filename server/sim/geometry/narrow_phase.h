// Exact tests between two capsules.
#pragma once

#include "common/maths.h"

// Two bodies by index, with first < second when a broad phase made the pair.
typedef struct {
    uint32_t first, second;
} body_pair;

typedef struct {
    vec2 point;  // the middle of the overlap
    vec2 normal; // of unit length, from the first body to the second
    float depth; // moving the second body this far along the normal parts them
} contact;

// Near the origin a float has precision to spare, even for bodies in the far corner of a large sea.
static inline capsule capsule_seen_from(capsule shape, vec2 origin) {
    return (capsule){vec2_sub(shape.a, origin), vec2_sub(shape.b, origin), shape.radius};
}

// False for bodies that are apart or only graze. Coincident centres and crossed spines have a contact like any other.
bool contact_between(capsule first, capsule second, contact *found);

// The same answer, without the details.
bool capsules_overlap(capsule first, capsule second);
