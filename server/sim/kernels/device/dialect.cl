// What shared/dialect.h and the C library give the shared rules, in OpenCL C 1.2.
#pragma OPENCL FP_CONTRACT OFF

typedef char int8_t;
typedef uchar uint8_t;
typedef short int16_t;
typedef int int32_t;
typedef uint uint32_t;

#define UINT8_MAX 255
#define offsetof(type, member) __builtin_offsetof(type, member)

// The build's options make the root, like division, exactly rounded.
#define sqrtf sqrt
#define fabsf fabs
#define floorf floor

#define BULK __global
#define RULE_CONSTANT __constant

static inline uint32_t word_at(BULK const void *four_bytes) { return *(BULK const uint32_t *)four_bytes; }
