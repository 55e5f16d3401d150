// The keys of a frame that tell of the whole sea. Each is sent when it changes, and replaces what came before.
#pragma once

#include "common/buffer.h"
#include "protocol/frame/scene.h"

// In order of urgency.
typedef enum {
    NOTICE_LAND,
    NOTICE_CLOCK,
    NOTICE_EVENTS,
    NOTICE_POPULATIONS,
    NOTICE_SIGHTS,
    NOTICE_OVERVIEW,
    NOTICE_COUNT,
} notice_kind;

const char *notice_key(notice_kind kind);
// Appends the key and its value, taken from `from`.
void notice_pack(notice_kind kind, const scene *from, buffer *out);
bool notice_read(notice_kind kind, scene *into, const msgpack_object *value);
