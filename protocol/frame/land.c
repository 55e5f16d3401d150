// The line is gamma(how many points), and for each its step from the one before, and its bed if that differs.
#include "protocol/frame/land.h"

#include "protocol/frame/bits.h"

enum { STEP_K = 4, BED_BITS = 5, LAND_KEYS = 4 };

static const record_field extent_fields[] = {
    RECORD_FIELD(scene_land, "width", FLOAT, width),
    RECORD_FIELD(scene_land, "height", FLOAT, height),
    {0},
};

static const record_field landmark_fields[] = {
    RECORD_FIELD(scene_landmark, "place", WHOLE, place),
    RECORD_FIELD(scene_landmark, "x", FLOAT, position.x),
    RECORD_FIELD(scene_landmark, "y", FLOAT, position.y),
    {0},
};

static void pack_line(const scene_land *land, msgpack_packer *packer) {
    buffer bits = {0};
    bit_writer out = {.out = &bits};
    bits_write_gamma(&out, land->count);
    for (uint32_t i = 0; i < land->count; i++) {
        long step = lrintf(land->y[i]) - (i ? lrintf(land->y[i - 1]) : 0);
        bool new_bed = land->beds[i] != (i ? land->beds[i - 1] : 0);
        bits_write_rice(&out, bits_from_signed((int32_t)step), STEP_K);
        bits_write(&out, new_bed, 1);
        if (new_bed) bits_write(&out, land->beds[i], BED_BITS);
    }
    bits_finish(&out);
    msgpack_pack_bin_with_body(packer, bits.bytes, bits.size);
    buffer_free(&bits);
}

void land_pack(const scene *from, msgpack_packer *packer) {
    const scene_land *land = &from->land;
    msgpack_pack_map(packer, LAND_KEYS);
    record_pack_fields(extent_fields, land, packer);
    record_pack_text(packer, "line");
    pack_line(land, packer);
    record_pack_text(packer, "landmarks");
    record_pack_list(landmark_fields, land->landmarks, sizeof *land->landmarks, land->landmark_count, packer);
}

static bool read_line(scene_land *land, const msgpack_object *line) {
    if (!line || line->type != MSGPACK_OBJECT_BIN) return false;
    bit_reader in = {.bytes = (const uint8_t *)line->via.bin.ptr, .size = line->via.bin.size};
    land->count = bits_read_gamma(&in);
    if (land->count == 1 || land->count > SCENE_MAX_LAND_POINTS) return false;
    float y = 0;
    uint8_t bed = 0;
    for (uint32_t i = 0; i < land->count; i++) {
        land->y[i] = y += (float)bits_to_signed(bits_read_rice(&in, STEP_K));
        if (bits_read(&in, 1)) bed = (uint8_t)bits_read(&in, BED_BITS);
        land->beds[i] = bed;
    }
    return bits_sound(&in);
}

bool land_read(scene *into, const msgpack_object *value) {
    scene_land land = {0};
    if (!record_read(extent_fields, &land, value) || land.width < 1 || land.height < 1 ||
        !read_line(&land, record_find(value, "line")) ||
        !record_read_list(landmark_fields, land.landmarks, sizeof *land.landmarks, SCENE_MAX_LANDMARKS,
                          &land.landmark_count, record_find(value, "landmarks")))
        return false;
    into->land = land;
    return true;
}
