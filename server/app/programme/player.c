#include "server/app/programme/player.h"

#include "common/log.h"
#include "protocol/message.h"
#include "server/app/reports/json_values.h"

static void note_result(void *entries, json_t *result) {
    uint32_t id = (uint32_t)json_number_at(result, "id", 0);
    failure why;
    if (message_read_error(result, &why))
        log_warning("entry %u of the programme failed: %s", id, why.message);
    else
        log_info("entry %u of the programme: %s", id, json_text_at(result, "text"));
    programme_note_refusal(entries, id, json_object_get(result, "error"));
    json_decref(result);
}

bool programme_play(dispatcher *through) {
    programme *entries = through->hosted->programme;
    time_t now = time(NULL);
    uint32_t id = 0;
    for (json_t *message = NULL; (message = programme_take_due(entries, now, &id)); json_decref(message)) {
        caller who = {.granted = ROLE_OPERATOR,
                      .token_name = ACTOR_PROGRAMME,
                      .account = accounts_of_requests(&through->access->accounts, ACTOR_PROGRAMME)};
        json_add_whole(message, "id", id);
        dispatcher_submit(through, &who, message, note_result, entries);
    }
    return id != 0;
}
