// The state of one `shoal watch`, shared by its controls and its panes.
#pragma once

#include "client/terminal/net/http_client.h"
#include "client/terminal/net/stream_client.h"
#include "client/terminal/watch/camera.h"
#include "client/terminal/watch/clip_player.h"
#include "client/terminal/watch/panes/news_log.h"
#include "client/terminal/watch/panes/prompt.h"
#include "client/terminal/watch/panes/sheet.h"
#include "client/terminal/watch/screen/canvas.h"

typedef enum { PANE_SPECIES, PANE_POPULATION, PANE_NEWS, PANE_MAP, PANE_COUNT } pane_id;

typedef struct {
    region header, sea, side, footer;
    region panes[PANE_COUNT]; // each starts with its title's row; no rows if it is hidden
} layout;

// Keeping up with a shoal, until the user moves the view or acts in it.
typedef struct {
    bool active;
    uint32_t sight;
    uint8_t slot;
    vec2 aim;
    uint64_t tick; // with `ticks_ahead`, the moment of that aim
    float ticks_ahead;
} escort_state;

// A zeroed one follows nothing.
typedef struct {
    char name[LOOK_NAME_SIZE]; // of the species
    bool awaits_species;       // the name is still as it was typed
    uint32_t species;          // any of whose members will do, or 0
    uint8_t slot;              // of that species
    bool has_animal;
    uint32_t animal;
    uint64_t due_ms; // when a lost animal is given up, or a search moves on
    uint32_t search_steps;
    escort_state escort;
} follow_state;

typedef struct {
    const invocation *call;
    network net;
    stream_client *stream;
    http_client *http;
    bool quitting;

    // From the server.
    json_t *welcome, *clock, *catalog, *census; // each NULL until it comes
    failure lost;                               // why the stream is not live
    const scene *sea;                           // NULL before the first frame; renewed for every picture
    float ticks_ahead;                          // of that scene
    bool stalled;                               // it is live, but frames are overdue
    news_log news;
    int64_t commands_sent;

    camera viewpoint;
    bool awaits_first_place; // nobody has said where to look, so the best sight will
    bool zoom_chosen;        // by the user, so that a visit to a shoal leaves it alone
    follow_state follows;
    int64_t budget;    // bytes a second; negative for the server's own
    bool view_changed; // in some way other than its place
    size_t crowds_visited, places_visited;
    press drag_start; // where the mouse's button went down, or was last dragged to

    bool shows_past; // `sea` and `viewpoint` are then a clip's
    clip_player clips;
    camera present_viewpoint;

    screen picture;
    canvas water;
    layout places;
    bool pane_open[PANE_COUNT];
    bool panes_chosen; // by the user, so that a resize leaves them alone
    prompt line;
    sheet page;
    uint64_t sheet_due_ms; // when an open tree, food web or chart of lineages is next renewed

    char notice[sizeof(failure)];
    colour notice_ink;
    uint64_t notice_until_ms;
} session;

// Shows a line in the footer for some seconds.
void session_notify(session *self, colour ink, const char *format, ...) __attribute__((format(printf, 3, 4)));
static inline bool session_is_following(const session *self) {
    return self->follows.has_animal || self->follows.species || self->follows.awaits_species;
}

// From far out, the stream has no single animals.
static inline bool session_shows_only_crowds(const session *self) {
    return self->sea && self->sea->animal_count == 0 && self->sea->cluster_count > 0;
}

// NULL if there is none in the scene.
const scene_animal *session_followed_animal(const session *self);
// That one, or else the single animal nearest to the cursor and close to it; or NULL.
const scene_animal *session_animal_at_cursor(const session *self);
