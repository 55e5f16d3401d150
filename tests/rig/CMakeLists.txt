add_library(stream_rig STATIC rig.c)
target_link_libraries(stream_rig PUBLIC shoal_stream)

add_executable(stream_record record.c)
target_link_libraries(stream_record PRIVATE stream_rig)

add_library(sim_scenarios STATIC scenarios.c)
target_link_libraries(sim_scenarios PUBLIC shoal_sim)
