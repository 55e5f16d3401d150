// The value of a frame's `land`.
#pragma once

#include "protocol/frame/record.h"
#include "protocol/frame/scene.h"

void land_pack(const scene *from, msgpack_packer *packer);
bool land_read(scene *into, const msgpack_object *value);
