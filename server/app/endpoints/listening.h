// Whom a server or a gateway lets in, by its settings.
#pragma once

#include "server/app/settings/settings.h"
#include "server/net/net.h"

// The settings must outlive the server, which follows those that are live.
static inline net_rules listening_rules(const settings *chosen) {
    return (net_rules){.public_url = settings_text(chosen, SETTING_PUBLIC_URL),
                       .origins = settings_text(chosen, SETTING_ORIGINS),
                       .trusted_proxies = settings_text(chosen, SETTING_TRUSTED_PROXIES),
                       .most_viewers = (uint32_t)settings_number(chosen, SETTING_MAX_VIEWERS),
                       .most_viewers_at_address = (uint32_t)settings_number(chosen, SETTING_MAX_VIEWERS_PER_ADDRESS)};
}
