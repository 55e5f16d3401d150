#include "server/app/clips/take.h"

#include "protocol/message.h"

// A view of 3 by 2, from which both a wall and a phone can cut their own.
static const float height_share = 2.0f / 3, screen_pixels = 1920, bytes_a_second = 110000;
static const float search_range = 220; // units round the subject's last place
// For each update: the camera is on a damped spring.
static const float camera_pull = 0.02f, camera_drag = 0.27f;

static uint64_t world_ns(const sim_world *world) {
    return (sim_summarise(world).tick % (UINT64_C(1) << 36) + 1) * (1000000000 / SIM_TICKS_PER_SECOND);
}

void take_open(take *self) {
    stream_def def = stream_default_def();
    *self = (take){.stream = stream_create(&def)};
    self->viewer = stream_add_viewer(self->stream);
}

bool take_survey(take *self, const sim_world *world) {
    self->is_surveyed = stream_survey(self->stream, world);
    if (self->is_surveyed) stream_update(self->stream, world, 1, world_ns(world));
    return self->is_surveyed;
}

static void add_message(take *self, json_t *message) {
    message_to_msgpack(message, &self->clip.recording);
    json_decref(message);
}

static float within_sea(float centre, float length, float extent) {
    return length >= extent ? extent / 2 : clamp_f(centre, length / 2, extent - length / 2);
}

static stream_view aim(take *self, const sim_world *world) {
    sim_summary sea = sim_summarise(world);
    float width = min_f(self->subject.width, min_f(sea.width, sea.height / height_share)),
          height = width * height_share;
    vec2 centre = {within_sea(self->camera.x, width, sea.width), within_sea(self->camera.y, height, sea.height)};
    stream_view view = {centre.x - width / 2, centre.y - height / 2,   width, height,
                        screen_pixels,        .budget = bytes_a_second};
    stream_set_view(self->viewer, &view, NULL);
    return view;
}

void take_start(take *self, const sim_world *world, take_subject subject, store_clip clip) {
    sim_summary sea = sim_summarise(world);
    self->subject = subject;
    self->camera = clip.position = subject.position;
    clip.first_tick = clip.last_tick = sea.tick;
    self->clip = clip;
    add_message(self, json_pack("{s:s, s:s, s:{s:f, s:f}}", "type", "clip", "stream", MESSAGE_SUBPROTOCOL, "world",
                                "width", sea.width, "height", sea.height));
    aim(self, world);
}

static const sim_animal *find_nearby(take *self, const sim_world *world, size_t *count) {
    vec2 at = self->subject.position;
    rect area = {at.x - search_range, at.y - search_range, at.x + search_range, at.y + search_range};
    size_t room = self->nearby.capacity / sizeof(sim_animal);
    *count = sim_animals_in(world, area, (sim_animal *)self->nearby.bytes, room);
    if (*count > room)
        sim_animals_in(world, area, (sim_animal *)buffer_reserve(&self->nearby, *count * sizeof(sim_animal)), *count);
    return (const sim_animal *)self->nearby.bytes;
}

// Without its animal, it takes the nearest member: the middle of a brood that scatters is empty water.
static void follow_subject(take *self, const sim_world *world) {
    take_subject *subject = &self->subject;
    if (subject->slot == NO_SLOT) return;
    size_t count;
    const sim_animal *nearby = find_nearby(self, world, &count), *chosen = NULL;
    float least = INFINITY;
    for (const sim_animal *each = nearby; each < nearby + count; each++) {
        bool is_followed = subject->has_animal && (uint32_t)each->id == subject->animal;
        float distance = is_followed ? -1 : vec2_distance_squared(each->position, subject->position);
        if ((!is_followed && each->slot != subject->slot) || distance >= least) continue;
        chosen = each;
        least = distance;
    }
    if (chosen) *subject = (take_subject){chosen->position, subject->width, subject->slot, true, (uint32_t)chosen->id};
}

// A view before each frame gives the player its camera.
void take_record(take *self, const sim_world *world) {
    if (!stream_update(self->stream, world, 1, world_ns(world))) return;
    stream_frame frame = stream_take_frame(self->viewer);
    follow_subject(self, world);
    self->camera_velocity = vec2_add_scaled(vec2_scale(self->camera_velocity, 1 - camera_drag),
                                            vec2_sub(self->subject.position, self->camera), camera_pull);
    self->camera = vec2_add(self->camera, self->camera_velocity);
    stream_view view = aim(self, world);
    if (!frame.bytes) return;
    add_message(self, json_pack("{s:s, s:f, s:f, s:f, s:f, s:f, s:f}", "type", "view", "x", view.x, "y", view.y,
                                "width", view.width, "height", view.height, "subject_x", self->subject.position.x,
                                "subject_y", self->subject.position.y));
    buffer_append(&self->clip.recording, frame.bytes, frame.size);
    stream_ack(self->viewer, ++self->frames, NULL);
    self->clip.last_tick = sim_summarise(world).tick;
}

store_clip take_close(take *self) {
    store_clip clip = self->clip;
    stream_destroy(self->stream);
    buffer_free(&self->nearby);
    *self = (take){0};
    return clip;
}
