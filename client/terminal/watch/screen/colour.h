// Colours as 0xRRGGBB.
#pragma once

#include "common/maths.h"

typedef uint32_t colour;

static inline float colour_channel(colour of, int shift) { return (float)(of >> shift & 255); }

static inline colour colour_from(float red, float green, float blue) {
    return (colour)clamp_f(red, 0, 255) << 16 | (colour)clamp_f(green, 0, 255) << 8 | (colour)clamp_f(blue, 0, 255);
}

static inline colour colour_mix(colour from, colour to, float share) {
    uint32_t weight = (uint32_t)(clamp_f(share, 0, 1) * 256);
    uint32_t outer = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight) >> 8;
    uint32_t green = ((from & 0x00ff00) * (256 - weight) + (to & 0x00ff00) * weight) >> 8;
    return (outer & 0xff00ff) | (green & 0x00ff00);
}

static inline colour colour_scale(colour of, float factor) {
    return colour_from(colour_channel(of, 16) * factor, colour_channel(of, 8) * factor, colour_channel(of, 0) * factor);
}

// Each from 0 to 1; the hue wraps.
static inline colour colour_from_hsv(float hue, float saturation, float value) {
    float channels[3];
    for (int i = 0; i < 3; i++) {
        float turn = hue - (float)i / 3;
        float pure = clamp_f(fabsf((turn - floorf(turn)) * 6 - 3) - 1, 0, 1);
        channels[i] = 255 * value * mix_f(1, pure, saturation);
    }
    return colour_from(channels[0], channels[1], channels[2]);
}

// A species' colour, on a dark ground.
static inline colour colour_of_body(float hue, float saturation) {
    colour body = colour_from_hsv(hue, saturation, 0.96f);
    float luminance =
        (0.2f * colour_channel(body, 16) + 0.7f * colour_channel(body, 8) + 0.1f * colour_channel(body, 0)) / 255;
    return colour_mix(body, 0xffffff, 0.45f - 0.55f * luminance); // or a deep blue would vanish
}
