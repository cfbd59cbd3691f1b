// The C library, as far as a program needs it to type-check. Nothing here is ever run.
#pragma once
#pragma clang system_header

#define NULL 0
#define assert(condition) __assert(static_cast<bool>(condition))
#define _countof(array) (sizeof(array) / sizeof((array)[0]))
#define EXIT_SUCCESS 0
#define EXIT_FAILURE 1
#define EOF (-1)
#define RAND_MAX 32767
#define CLOCKS_PER_SEC 1000
#define CHAR_BIT 8
#define SHRT_MAX 32767
#define INT_MAX 2147483647
#define INT_MIN (-2147483647 - 1)
#define UINT_MAX 4294967295u
#define LONG_MAX 2147483647L
#define LLONG_MAX 9223372036854775807LL
#define FLT_MAX 3.402823466e+38f
#define FLT_MIN 1.175494351e-38f
#define FLT_EPSILON 1.192092896e-07f
#define DBL_MAX 1.7976931348623158e+308
#define DBL_MIN 2.2250738585072014e-308
#define DBL_EPSILON 2.2204460492503131e-016
#define M_PI __pi
#define M_PI_2 (__pi / 2)
#define M_PI_4 (__pi / 4)
#define M_E __e
#define M_SQRT2 1.4142135623730951
#define INFINITY __infinity
#define NAN __nan
#define va_start __builtin_va_start
#define va_arg __builtin_va_arg
#define va_end __builtin_va_end

#define __REAL1(name) \
    float name(float); double name(double); float name##f(float); \
    template <class T, class = decltype(T() % 1)> double name(T);
#define __REAL2(name) \
    float name(float, float); double name(double, double); float name##f(float, float); \
    template <class A, class B, class = decltype(double(A()) + double(B()))> double name(A, B);

extern "C++" {
using size_t = decltype(sizeof 0);
using ptrdiff_t = long long;
using time_t = long long;
using clock_t = long;
using int8_t = signed char;
using int16_t = short;
using int32_t = int;
using int64_t = long long;
using uint8_t = unsigned char;
using uint16_t = unsigned short;
using uint32_t = unsigned;
using uint64_t = unsigned long long;
using va_list = __builtin_va_list;

constexpr double __pi = 3.141592653589793, __e = 2.718281828459045;
constexpr float __infinity = __builtin_huge_valf(), __nan = __builtin_nanf("");
void __assert(bool);

__REAL1(sin) __REAL1(cos) __REAL1(tan) __REAL1(asin) __REAL1(acos) __REAL1(atan)
__REAL1(sinh) __REAL1(cosh) __REAL1(tanh) __REAL1(exp) __REAL1(log) __REAL1(log2) __REAL1(log10)
__REAL1(sqrt) __REAL1(cbrt) __REAL1(fabs) __REAL1(floor) __REAL1(ceil) __REAL1(round)
__REAL1(trunc)
__REAL2(pow) __REAL2(atan2) __REAL2(fmod) __REAL2(hypot) __REAL2(fmin) __REAL2(fmax)
__REAL2(copysign)
int abs(int); long abs(long); long long abs(long long); float abs(float); double abs(double);
long labs(long); long lround(double);
bool isnan(double); bool isinf(double); bool isfinite(double);

int rand(); void srand(unsigned);
struct tm { int tm_sec, tm_min, tm_hour, tm_mday, tm_mon, tm_year, tm_wday; };
time_t time(time_t*); clock_t clock(); double difftime(time_t, time_t);
tm* localtime(const time_t*); int localtime_s(tm*, const time_t*);
[[noreturn]] void exit(int); [[noreturn]] void abort();
int system(const char*);
void* malloc(size_t); void* calloc(size_t, size_t); void free(void*);
int atoi(const char*); double atof(const char*);

struct FILE; extern FILE *stdin, *stdout, *stderr;
int printf(const char*, ...); int printf_s(const char*, ...);
int fprintf(FILE*, const char*, ...);
int sprintf(char*, const char*, ...); int snprintf(char*, size_t, const char*, ...);
int sprintf_s(char*, size_t, const char*, ...); int sprintf_s(char*, const char*, ...);
int scanf(const char*, ...); int scanf_s(const char*, ...); int fscanf(FILE*, const char*, ...);
int puts(const char*); int putchar(int); int getchar(); int fflush(FILE*);
FILE* fopen(const char*, const char*); int fopen_s(FILE**, const char*, const char*);
int fclose(FILE*); int feof(FILE*); char* fgets(char*, int, FILE*);
int getch(); int _getch(); int kbhit(); int _kbhit();

size_t strlen(const char*); int strcmp(const char*, const char*);
char* strcpy(char*, const char*); int strcpy_s(char*, const char*);
char* strcat(char*, const char*);
void* memset(void*, int, size_t); void* memcpy(void*, const void*, size_t);
int toupper(int); int tolower(int);
int isdigit(int); int isalpha(int); int isalnum(int); int isspace(int);
int isupper(int); int islower(int);
}

namespace std {
#define __USE(name) using ::name; using ::name##f;
__USE(sin) __USE(cos) __USE(tan) __USE(asin) __USE(acos) __USE(atan) __USE(sinh) __USE(cosh)
__USE(tanh) __USE(exp) __USE(log) __USE(log2) __USE(log10) __USE(sqrt) __USE(cbrt) __USE(fabs)
__USE(floor) __USE(ceil) __USE(round) __USE(trunc) __USE(pow) __USE(atan2) __USE(fmod)
__USE(hypot) __USE(fmin) __USE(fmax) __USE(copysign)
using ::abs, ::labs, ::lround, ::isnan, ::isinf, ::isfinite, ::rand, ::srand, ::time, ::clock;
using ::tm, ::localtime, ::difftime, ::exit, ::abort, ::system, ::atoi, ::atof, ::printf, ::fprintf, ::sprintf, ::snprintf;
using ::puts, ::putchar, ::getchar, ::strlen, ::strcmp, ::strcpy, ::memset, ::memcpy;
using ::toupper, ::tolower, ::isdigit, ::isalpha, ::isalnum, ::isspace, ::isupper, ::islower;
using ::size_t, ::ptrdiff_t, ::time_t, ::clock_t, ::int8_t, ::int16_t, ::int32_t, ::int64_t;
using ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using nullptr_t = decltype(nullptr);
}
