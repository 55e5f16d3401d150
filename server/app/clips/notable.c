#include "server/app/clips/notable.h"

#include <string.h>

const char CLIP_BIRTH[] = "birth", CLIP_EXTINCTION[] = "extinction", CLIP_ATTACK[] = "attack", CLIP_EVENT[] = "event";

enum { CLIP_TICKS = 12 * SIM_TICKS_PER_SECOND, HOUR = 3600 * SIM_TICKS_PER_SECOND, LEAST_SHOAL = 30 };

// Shares of the intended population. Hunters are great in far smaller numbers.
static const float great_share = 0.05f, great_hunters_share = 0.005f;

static const float visitors_merit = 2.5f; // its maker will come back to see it, but a rare birth comes first

// Wide enough for its body to be made out, with some water round it.
static float width_for(const sim_species *species) { return clamp_f(26 * species->traits[SIM_TRAIT_SIZE], 480, 1300); }

static const float young_share = 0.8f; // of that width, since the young are small

static notable describe(const sim_world *world, const char *kind, uint32_t species, float merit, take_subject subject) {
    return (notable){
        subject, {kind, .species = species, .tick = sim_summarise(world).tick, .merit = merit}, CLIP_TICKS};
}

notable notable_birth(const sim_world *world, const sim_species *species) {
    static const float merits[SIM_RARITY_COUNT] = {
        [SIM_RARITY_RARE] = 3, [SIM_RARITY_EPIC] = 6, [SIM_RARITY_LEGENDARY] = 12};
    return describe(world, CLIP_BIRTH, species->id,
                    species->origin == SIM_ORIGIN_VISITOR ? visitors_merit : merits[species->rarity],
                    (take_subject){species->birthplace, young_share * width_for(species), .slot = species->slot});
}

notable notable_last_members(const sim_world *world, const sim_species *species) {
    sim_summary sea = sim_summarise(world);
    float greatness = (float)species->peak_population /
                      ((float)sea.fish * (sim_species_hunts(species) ? great_hunters_share : great_share));
    sim_animal last;
    // A founding brood alone is a large share of a small tank.
    bool was_great = greatness >= 1 && species->births >= 50;
    if ((!was_great && species->origin != SIM_ORIGIN_VISITOR) || !sim_find_member(world, species->slot, &last))
        return (notable){0};
    float hours = (float)(sea.tick - species->born_tick) / HOUR;
    return describe(world, CLIP_EXTINCTION, species->id,
                    was_great ? min_f(16, 3 * sqrtf(greatness) + sqrtf(hours)) : visitors_merit - 1,
                    (take_subject){last.position, width_for(species), species->slot, true, (uint32_t)last.id});
}

notable notable_attack(const sim_world *world, const take *survey) {
    scene_sight sights[SCENE_MAX_SIGHTS];
    size_t count = stream_sights(survey->stream, sights);
    for (const scene_sight *sight = sights; sight < sights + count; sight++) {
        if (sight->kind != SCENE_SIGHT_ATTACK || sight->count < LEAST_SHOAL) continue;
        return describe(
            world, CLIP_ATTACK, sim_species_in_slot(world, sight->slot)->id,
            1 + min_f(3, sqrtf((float)sight->count) / 30),
            (take_subject){sight->position, clamp_f(3 * sight->radius, 800, 1300), sight->slot, true, sight->hunter});
    }
    return (notable){0};
}

notable notable_event(const sim_world *world, const sim_event *event, const take *survey) {
    const sim_event_kind *kind = sim_event_kind_at(event->kind);
    take_subject subject = {event->position, clamp_f(2.6f * event->radius, 900, 1700), .slot = NO_SLOT};
    scene_sight sights[SCENE_MAX_SIGHTS];
    bool is_wave = strcmp(kind->look, "wave") == 0;
    if (kind->global && survey && stream_sights(survey->stream, sights) > 0)
        subject = (take_subject){sights[0].position, 1500, .slot = is_wave ? NO_SLOT : sights[0].slot};
    // Where its front is a third of the way through the clip.
    if (is_wave) subject.position.x = sim_summarise(world).width * min_f(0.5f, 4 / kind->seconds);
    // There is little to see in a change of the water's colour.
    float merit = (strcmp(kind->look, "tint") == 0 ? 1 : 2) * max_f(1, event->strength);
    notable found = describe(world, CLIP_EVENT, 0, merit, subject);
    found.clip.event = kind->name;
    found.ticks = (uint32_t)min_f(CLIP_TICKS, (kind->seconds + 5) * SIM_TICKS_PER_SECOND);
    return found;
}
