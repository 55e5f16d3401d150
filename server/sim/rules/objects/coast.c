#include "server/sim/rules/objects/coast.h"

static const float usual_spacing = 78;    // units between points
static const float floor_margin = 60;     // units that the bed keeps above the sea's lower edge
static const float least_depth = 220;     // units of water over any bed
static const float seamounts_from = 3000; // the least height of a sea that has them, in units
enum { MOST_SEAMOUNTS = 3 };

typedef struct {
    float middle, half_base, half_top, depth;
} seamount;

// Distances from the shore are shares of the sea's width, and depths are shares of its height.
typedef struct {
    float reef_end, kelp_end, slope_end;
    float reef_depth, kelp_depth;
    seamount seamounts[MOST_SEAMOUNTS];
    uint32_t seamount_count;
    uint64_t noise_key;
} coast;

static float eased(float share) {
    share = clamp_f(share, 0, 1);
    return share * share * (3 - 2 * share);
}

static float lattice_value(const coast *self, uint32_t layer, float whole) {
    random_stream random = random_keyed(self->noise_key, layer, (uint64_t)(int64_t)whole, 0);
    return random_between(&random, -1, 1);
}

// From about -1 to 1, with hills one apart and ever smaller ones on them.
static float hills(const coast *self, uint32_t layer, float along) {
    float sum = 0, height = 0.6f;
    for (uint32_t octave = 0; octave < 4; octave++) {
        float whole = floorf(along), left = lattice_value(self, 4 * layer + octave, whole);
        sum += height * mix_f(left, lattice_value(self, 4 * layer + octave, whole + 1), eased(along - whole));
        along *= 2.1f;
        height *= 0.5f;
    }
    return sum;
}

// The farthest reaches the light and has a flat top. It stands by the wall, so that it leaves the open sea in one
// piece.
static void plan_seamounts(coast *self, random_stream *random) {
    self->seamount_count = 2 + random_below(random, MOST_SEAMOUNTS - 1);
    seamount *bank = &self->seamounts[0];
    bank->half_top = random_between(random, 0.025f, 0.04f);
    bank->middle = 1 - bank->half_top * random_between(random, 0.3f, 1.2f);
    bank->half_base = bank->half_top + random_between(random, 0.095f, 0.125f);
    bank->depth = self->reef_depth + random_between(random, 0.02f, 0.05f);
    float plot = (bank->middle - bank->half_base - self->slope_end) / (float)(self->seamount_count - 1);
    for (uint32_t i = 1; i < self->seamount_count; i++) {
        seamount *mount = &self->seamounts[i];
        mount->middle = self->slope_end + plot * ((float)i - random_between(random, 0.32f, 0.68f));
        mount->half_base = plot * random_between(random, 0.24f, 0.31f);
        mount->half_top = mount->half_base * random_between(random, 0.03f, 0.16f);
        mount->depth = max_f(0.42f, 0.93f - mount->half_base * random_between(random, 3.9f, 4.7f));
    }
}

// A smaller sea is the part near the shore: its shelf is wider and lies lower.
static coast plan_coast(vec2 size, random_stream *random) {
    float widening = mix_f(3.9f, 1, sqrtf(clamp_f((size.y - 600) / 3000, 0, 1)));
    coast self = {.noise_key = random_bits(random)};
    self.reef_end = widening * random_between(random, 0.11f, 0.14f);
    self.kelp_end = self.reef_end + widening * random_between(random, 0.08f, 0.11f);
    self.slope_end = self.kelp_end + widening * random_between(random, 0.12f, 0.16f);
    self.reef_depth = clamp_f(850 / size.y, 0.1f, 0.72f) * random_between(random, 0.92f, 1.08f);
    self.kelp_depth = mix_f(self.reef_depth, 1, 0.115f * widening * random_between(random, 0.9f, 1.1f));
    if (size.y >= seamounts_from) plan_seamounts(&self, random);
    return self;
}

typedef struct {
    float depth;
    sim_place bed;
} sounding;

// Steepest at the top. Where the hills undo the descent, it has a ledge.
static float fall(const coast *self, float share, float from_shore) {
    share = clamp_f(share + 0.6f * share * (1 - share) * hills(self, 0, 52 * from_shore), 0, 1);
    return mix_f(eased(share), 1 - square_f(1 - share) * (1 - share), 0.6f);
}

static sounding sound_mainland(const coast *self, float from_shore) {
    float plain = 0.935f + 0.035f * hills(self, 1, 11 * from_shore);
    if (from_shore < self->reef_end)
        return (sounding){self->reef_depth * mix_f(0.68f, 1.05f, from_shore / self->reef_end), SIM_PLACE_REEF};
    if (from_shore < self->kelp_end) {
        float share = (from_shore - self->reef_end) / (self->kelp_end - self->reef_end);
        return (sounding){mix_f(1.05f * self->reef_depth, self->kelp_depth, 1 - square_f(1 - share)), SIM_PLACE_KELP};
    }
    float share = (from_shore - self->kelp_end) / (self->slope_end - self->kelp_end);
    return (sounding){mix_f(self->kelp_depth, plain, fall(self, min_f(share, 1), from_shore)),
                      share < 0.8f ? SIM_PLACE_SLOPE : SIM_PLACE_PLAIN};
}

static sounding sound(const coast *self, float from_shore) {
    sounding found = sound_mainland(self, from_shore);
    for (const seamount *mount = self->seamounts; mount < self->seamounts + self->seamount_count; mount++) {
        float share = (fabsf(from_shore - mount->middle) - mount->half_top) / (mount->half_base - mount->half_top);
        if (share >= 1 || found.depth < mount->depth) continue;
        found.depth = mix_f(mount->depth, found.depth, fall(self, max_f(share, 0), from_shore));
        if (share < 0.72f) found.bed = share <= 0 && mount == self->seamounts ? SIM_PLACE_REEF : SIM_PLACE_SEAMOUNT;
    }
    return found;
}

// The middle of each stretch of plain that is long enough.
static void open_vent_fields(land *self) {
    uint32_t shortest = max_u(3, self->count / 22);
    for (uint32_t first = 0, end; first < self->count; first = end + 1) {
        for (end = first; end < self->count && self->beds[end] == SIM_PLACE_PLAIN;) end++;
        uint32_t length = end - first, margin = length / 4;
        for (uint32_t point = first + margin; length >= shortest && point < end - margin; point++)
            self->beds[point] = SIM_PLACE_VENTS;
    }
}

void coast_shape(land *self, random_stream *random) {
    vec2 size = self->size;
    coast plan = plan_coast(size, random);
    bool shore_on_left = random_chance(random, 0.5f);
    self->count = (uint32_t)clamp_f(size.x / usual_spacing + 1, 25, SIM_MAX_LAND_POINTS);
    for (uint32_t point = 0; point < self->count; point++) {
        float from_shore = (float)point / (float)(self->count - 1);
        sounding found = sound(&plan, from_shore);
        float roughness = min_f(110, 0.07f * size.y) * hills(&plan, 2, from_shore * size.x / 620);
        uint32_t index = shore_on_left ? point : self->count - 1 - point;
        self->y[index] = floorf(clamp_f(found.depth * size.y + roughness, least_depth, size.y - floor_margin));
        self->beds[index] = (uint8_t)found.bed;
    }
    open_vent_fields(self);
    land_index(self);
}
