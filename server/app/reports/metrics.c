#include "server/app/reports/metrics.h"

#include "common/memory.h"

#include <string.h>

static void print_heading(buffer *out, const char *name, const char *help) {
    const char *suffix = strrchr(name, '_');
    buffer_printf(out, "# HELP %s %s\n# TYPE %s %s\n", name, help, name,
                  strcmp(suffix, "_total") == 0 ? "counter" : "gauge");
}

static void print_labelled(buffer *out, const hosted_world *hosted) {
    print_heading(out, "shoal_phase_seconds", "Mean time of each phase of recent ticks.");
    for (int phase = 0; phase < SIM_PHASE_COUNT; phase++)
        buffer_printf(out, "shoal_phase_seconds{phase=\"%s\"} %.6g\n", sim_phase_names[phase],
                      hosted->timings.phase_seconds[phase] / fmax(hosted->timings.ticks, 1));
    const sim_totals *totals = sim_totals_of(hosted->world);
    print_heading(out, "shoal_deaths_total", "Deaths since the world began, by cause.");
    for (int cause = 0; cause < SIM_DEATH_COUNT; cause++)
        buffer_printf(out, "shoal_deaths_total{cause=\"%s\"} %.0f\n", sim_death_names[cause],
                      (double)(totals->prey_deaths[cause] + totals->hunter_deaths[cause]));
    print_heading(out, "shoal_build_info", "The release and the flocking kernel.");
    buffer_printf(out, "shoal_build_info{version=\"%s\",kernel=\"%s\"} 1\n", SHOAL_VERSION,
                  sim_kernel_name(hosted->world));
}

static double seconds_of(uv_timeval_t time) { return (double)time.tv_sec + (double)time.tv_usec / 1e6; }

void metrics_print(const metric *rows, size_t count, buffer *out) {
    for (const metric *row = rows; row < rows + count; row++) {
        print_heading(out, row->name, row->help);
        buffer_printf(out, "%s %.15g\n", row->name, row->value);
    }
}

void metrics_print_serving(const net_server *server, const stream *served, buffer *out) {
    net_statistics net = net_server_statistics(server);
    stream_statistics frames = stream_statistics_of(served);
    uv_rusage_t usage;
    size_t resident = 0;
    uv_getrusage(&usage);
    uv_resident_set_memory(&resident);
    const metric metrics[] = {
        {"shoal_viewers", "Open WebSocket connections.", net.peers},
        {"shoal_connections", "Open connections of any kind.", net.connections},
        {"shoal_http_requests_total", "HTTP requests received.", net.requests},
        {"shoal_refusals_total", "HTTP requests and unreadable messages refused.", net.refusals},
        {"shoal_sent_bytes_total", "Bytes sent to all clients.", net.bytes_sent},
        {"shoal_frames_total", "Frames made for viewers.", frames.frames},
        {"shoal_frames_skipped_total", "Frames that slow viewers missed.", frames.frames_skipped},
        {"process_resident_memory_bytes", "Resident memory.", resident},
        {"process_cpu_seconds_total", "Processor time used.", seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime)},
    };
    metrics_print(metrics, COUNT_OF(metrics), out);
}

void metrics_print_world(const monitor *self, buffer *out) {
    const tick_loop *clock = self->clock;
    const hosted_world *hosted = clock->hosted;
    sim_summary world = sim_summarise(hosted->world);
    store_health disk = store_health_of(hosted->store);
    stream_statistics frames = stream_statistics_of(self->stream);

    const metric metrics[] = {
        {"shoal_healthy", "1 while ticks and saves go on.", monitor_is_healthy(self, NULL)},
        {"shoal_uptime_seconds", "Time since the server started.", clock_seconds() - self->started},
        {"shoal_ticks_total", "The world's tick.", world.tick},
        {"shoal_tick_rate_hertz", "Measured ticks a second.", clock->ticks_per_second},
        {"shoal_tick_median_seconds", "Median time of recent ticks.", tick_timings_quantile(&hosted->timings, 0.5)},
        {"shoal_tick_p99_seconds", "99th percentile of recent ticks.", tick_timings_quantile(&hosted->timings, 0.99)},
        {"shoal_late_ticks_total", "Ticks that took over a sixtieth of a second.", clock->late_ticks},
        {"shoal_tick_cpu_seconds_total", "Processor time used during ticks.", clock->processor_seconds},
        {"shoal_paused", "1 while an operator has stopped the clock.", clock->state.paused},
        {"shoal_resting", "1 outside opening hours.", clock->state.resting},
        {"shoal_slowed", "1 while the machine cannot keep up.", clock->state.slowed},
        {"shoal_tiered", "1 while distant fish get less detail.", world.tiered},
        {"shoal_population", "Living animals.", world.population},
        {"shoal_hunters", "Living animals that hunt.", world.hunters},
        {"shoal_food", "Pieces of food in the water.", world.food},
        {"shoal_species_alive", "Living species.", world.species_alive},
        {"shoal_species_total", "Species that have ever lived.", world.species_total},
        {"shoal_births_total", "Births since the world began.", sim_totals_of(hosted->world)->births},
        {"shoal_inputs_total", "Inputs that the world has accepted.", world.inputs},
        {"shoal_tiles_watched", "Tiles that some viewer watches.", frames.tiles},
        {"shoal_tiles_encoded_total", "Encodings of a tile, each shared by all who watch it.", frames.tiles_encoded},
        {"shoal_gateways", "Gateways that have joined.", self->gateways.gateways},
        {"shoal_gateway_viewers", "WebSocket connections at those gateways.", self->gateways.viewers},
        {"shoal_published_bytes_total", "Bytes published to NATS.", self->gateways.bytes_published},
        {"shoal_saved_tick", "The last tick that is safe on disk.", disk.saved_tick},
        {"shoal_checkpoint_tick", "The tick of the newest checkpoint, from which a restart replays.",
         disk.checkpoint_tick},
        {"shoal_commits_total", "Transactions saved.", disk.commits},
        {"shoal_checkpoints_total", "Checkpoints written.", disk.checkpoints},
        {"shoal_save_failures_total", "Commits and checkpoints that failed.", disk.failures},
        {"shoal_recovery_lossy", "1 if the world could not be replayed exactly at this start.",
         disk.recovery == STORE_RECOVERY_LOSSY},
        {"shoal_files_lost_total", "Times that data files were found deleted or changed, and written again.",
         disk.files_lost},
        {"shoal_database_bytes", "Size of the database.", disk.database_bytes},
        {"shoal_checkpoint_bytes", "Size of the newest checkpoint.", disk.checkpoint_bytes},
        {"shoal_archive_bytes", "Size of the past moments, their journal and the clips.", disk.archive_bytes},
        {"shoal_checkpoint_pause_seconds", "How long it held up the tick.", disk.checkpoint_pause_seconds},
    };
    metrics_print(metrics, COUNT_OF(metrics), out);
    metrics_print_serving(self->net, self->stream, out);
    print_labelled(out, hosted);
}
