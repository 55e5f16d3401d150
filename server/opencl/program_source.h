// The simulation's program for a device, which the build joins from its files.
#pragma once

extern const char opencl_program_source[];
