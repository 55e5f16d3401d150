#include "server/app/link/link_protocol.h"

#include <inttypes.h>

void link_subject(const settings *chosen, const char *name, uint64_t id, char subject[BUS_SUBJECT_SIZE]) {
    const char *prefix = settings_text(chosen, SETTING_NATS_SUBJECT);
    if (id)
        snprintf(subject, BUS_SUBJECT_SIZE, "%s.%s.%016" PRIx64, prefix, name, id);
    else
        snprintf(subject, BUS_SUBJECT_SIZE, "%s.%s", prefix, name);
}

bus_access link_access(const settings *chosen) {
    return (bus_access){.url = settings_text(chosen, SETTING_NATS_URL),
                        .user = settings_text(chosen, SETTING_NATS_USER),
                        .secret_file = settings_text(chosen, SETTING_NATS_SECRET_FILE),
                        .credentials_file = settings_text(chosen, SETTING_NATS_CREDENTIALS_FILE),
                        .ca_file = settings_text(chosen, SETTING_NATS_CA_FILE),
                        .cert_file = settings_text(chosen, SETTING_NATS_CERT_FILE),
                        .key_file = settings_text(chosen, SETTING_NATS_KEY_FILE)};
}

packet_writer *link_begin(packet_writer *out, link_kind kind) {
    packet_begin(out);
    packet_put_whole(out, kind);
    return out;
}
