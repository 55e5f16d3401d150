// How a species died out, in words that the history and the stream share.
#pragma once

typedef struct {
    char text[160];
} fate_text;

// `cause` is the name of a death. `culprit` is the hunter, or the food or prey that failed, or "".
fate_text fate_describe(const char *cause, const char *culprit);
