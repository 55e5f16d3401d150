#include "protocol/frame/notices.h"

#include "protocol/frame/land.h"
#include "protocol/frame/record.h"

#include <string.h>

static const record_field clock_fields[] = {
    RECORD_FIELD(scene, "speed", FLOAT, speed),
    RECORD_FIELD(scene, "daylight", FLOAT, daylight),
    RECORD_FIELD(scene, "time_of_day", FLOAT, time_of_day),
    RECORD_FIELD(scene, "time_of_year", FLOAT, time_of_year),
    {0},
};

static void pack_clock(const scene *from, msgpack_packer *packer) { record_pack(clock_fields, from, packer); }
static bool read_clock(scene *into, const msgpack_object *value) { return record_read(clock_fields, into, value); }

static const record_field event_fields[] = {
    RECORD_FIELD(scene_event, "id", WHOLE, id),
    RECORD_FIELD(scene_event, "name", TEXT, name),
    RECORD_FIELD(scene_event, "look", TEXT, look),
    RECORD_FIELD(scene_event, "colour", WHOLE, colour),
    RECORD_FIELD(scene_event, "global", BOOL, global),
    RECORD_FIELD(scene_event, "x", FLOAT, position.x),
    RECORD_FIELD(scene_event, "y", FLOAT, position.y),
    RECORD_FIELD(scene_event, "radius", FLOAT, radius),
    RECORD_FIELD(scene_event, "strength", FLOAT, strength),
    RECORD_FIELD(scene_event, "start", WHOLE, start_tick),
    RECORD_FIELD(scene_event, "end", WHOLE, end_tick),
    {0},
};

static void pack_events(const scene *from, msgpack_packer *packer) {
    record_pack_list(event_fields, from->events, sizeof *from->events, from->event_count, packer);
}

static bool read_events(scene *into, const msgpack_object *value) {
    return record_read_list(event_fields, into->events, sizeof *into->events, SCENE_MAX_EVENTS, &into->event_count,
                            value);
}

static const record_field sight_fields[] = {
    RECORD_FIELD(scene_sight, "id", WHOLE, id),
    RECORD_FIELD(scene_sight, "kind", WHOLE, kind),
    RECORD_FIELD(scene_sight, "slot", WHOLE, slot),
    RECORD_FIELD(scene_sight, "count", WHOLE, count),
    RECORD_FIELD(scene_sight, "x", FLOAT, position.x),
    RECORD_FIELD(scene_sight, "y", FLOAT, position.y),
    RECORD_FIELD(scene_sight, "vx", FLOAT, velocity.x),
    RECORD_FIELD(scene_sight, "vy", FLOAT, velocity.y),
    RECORD_FIELD(scene_sight, "tick", WHOLE, tick),
    RECORD_FIELD(scene_sight, "radius", FLOAT, radius),
    RECORD_FIELD(scene_sight, "hunter", WHOLE, hunter),
    RECORD_FIELD(scene_sight, "hunter_slot", WHOLE, hunter_slot),
    {0},
};

static void pack_sights(const scene *from, msgpack_packer *packer) {
    record_pack_list(sight_fields, from->sights, sizeof *from->sights, from->sight_count, packer);
}

static bool read_sights(scene *into, const msgpack_object *value) {
    scene_sight sights[SCENE_MAX_SIGHTS];
    size_t count;
    if (!record_read_list(sight_fields, sights, sizeof *sights, SCENE_MAX_SIGHTS, &count, value)) return false;
    for (size_t i = 0; i < count; i++)
        if (sights[i].slot >= LOOK_SLOTS || sights[i].hunter_slot >= LOOK_SLOTS) return false;
    memcpy(into->sights, sights, count * sizeof *sights);
    into->sight_count = count;
    return true;
}

static void pack_populations(const scene *from, msgpack_packer *packer) {
    msgpack_pack_array(packer, LOOK_SLOTS);
    for (size_t slot = 0; slot < LOOK_SLOTS; slot++) msgpack_pack_uint32(packer, from->populations[slot]);
}

static bool read_populations(scene *into, const msgpack_object *value) {
    if (value->type != MSGPACK_OBJECT_ARRAY || value->via.array.size != LOOK_SLOTS) return false;
    for (size_t slot = 0; slot < LOOK_SLOTS; slot++) {
        uint64_t population;
        if (!record_read_whole(&value->via.array.ptr[slot], UINT32_MAX, &population)) return false;
        into->populations[slot] = (uint32_t)population;
    }
    return true;
}

enum { OVERVIEW_CELLS = SCENE_OVERVIEW_COLUMNS * SCENE_OVERVIEW_ROWS, HUNT_FLAG = 0x80 };

typedef struct {
    uint8_t density[OVERVIEW_CELLS], species[OVERVIEW_CELLS];
    uint8_t haunts[LOOK_SLOTS][2];
} packed_overview;

static const record_field overview_fields[] = {
    RECORD_FIELD(packed_overview, "density", BYTES, density),
    RECORD_FIELD(packed_overview, "species", BYTES, species),
    RECORD_FIELD(packed_overview, "haunts", BYTES, haunts),
    {0},
};

static void pack_overview(const scene *from, msgpack_packer *packer) {
    packed_overview packed;
    for (size_t i = 0; i < OVERVIEW_CELLS; i++) {
        scene_overview_cell cell = from->overview[i / SCENE_OVERVIEW_COLUMNS][i % SCENE_OVERVIEW_COLUMNS];
        packed.density[i] = cell.density;
        packed.species[i] = cell.slot | (cell.hunt ? HUNT_FLAG : 0);
    }
    memcpy(packed.haunts, from->haunts, sizeof packed.haunts);
    record_pack(overview_fields, &packed, packer);
}

static bool read_overview(scene *into, const msgpack_object *value) {
    packed_overview packed;
    if (!record_read(overview_fields, &packed, value)) return false;
    for (size_t i = 0; i < OVERVIEW_CELLS; i++) {
        into->overview[i / SCENE_OVERVIEW_COLUMNS][i % SCENE_OVERVIEW_COLUMNS] =
            (scene_overview_cell){packed.density[i], packed.species[i] % LOOK_SLOTS, packed.species[i] & HUNT_FLAG};
    }
    memcpy(into->haunts, packed.haunts, sizeof packed.haunts);
    return true;
}

static const struct {
    const char *key;
    void (*pack)(const scene *from, msgpack_packer *packer);
    bool (*read)(scene *into, const msgpack_object *value);
} notices[NOTICE_COUNT] = {
    [NOTICE_LAND] = {"land", land_pack, land_read},
    [NOTICE_CLOCK] = {"clock", pack_clock, read_clock},
    [NOTICE_EVENTS] = {"events", pack_events, read_events},
    [NOTICE_POPULATIONS] = {"populations", pack_populations, read_populations},
    [NOTICE_SIGHTS] = {"sights", pack_sights, read_sights},
    [NOTICE_OVERVIEW] = {"overview", pack_overview, read_overview},
};

const char *notice_key(notice_kind kind) { return notices[kind].key; }

void notice_pack(notice_kind kind, const scene *from, buffer *out) {
    msgpack_packer packer = record_packer(out);
    record_pack_text(&packer, notices[kind].key);
    notices[kind].pack(from, &packer);
}

bool notice_read(notice_kind kind, scene *into, const msgpack_object *value) { return notices[kind].read(into, value); }
