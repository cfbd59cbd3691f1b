// Stands for every standard header: strings, streams, clocks and random numbers are here.
#pragma once
#pragma clang system_header
#include "containers.h"

int ispunct(int);

namespace std {
using ::ispunct;
class string {
    void* storage;
public:
    __ITERABLE(string, char)
    static const size_t npos = size_t(-1);
    string(); string(const char*); string(size_t, char); string(const string&); ~string();
    __RANGE string(I, I); string(initializer_list<char>);
    string& operator=(const string&); string& operator=(const char*); string& operator=(char);
    string& operator+=(const string&); string& operator+=(const char*); string& operator+=(char);
    size_t length() const; const char* c_str() const; const char* data() const;
    string substr(size_t) const; string substr(size_t, size_t) const;
    size_t find(const string&, size_t = 0) const; size_t find(char, size_t = 0) const;
    size_t rfind(const string&) const; size_t rfind(char) const;
    int compare(const string&) const;
    string& append(const string&); string& insert(size_t, const string&);
    string& erase(size_t); string& erase(size_t, size_t);
    void erase(iterator); void erase(iterator, iterator);
#define __FIND(name) size_t name(const string&) const; size_t name(char) const;
    __FIND(find_first_of) __FIND(find_first_not_of) __FIND(find_last_of) __FIND(find_last_not_of)
    void resize(size_t); void resize(size_t, char); void swap(string&);
    string& append(size_t, char); string& insert(size_t, size_t, char); string& assign(size_t, char);
    void insert(iterator, char);
    string& replace(size_t, size_t, const string&);
    void push_back(char); void pop_back(); void clear(); void reserve(size_t);
};
#define __TEXT_OPERATOR(Result, op) \
    Result operator op(const string&, const string&); \
    Result operator op(const string&, const char*); Result operator op(const char*, const string&);
__TEXT_OPERATOR(string, +) __TEXT_OPERATOR(bool, ==) __TEXT_OPERATOR(bool, !=)
__TEXT_OPERATOR(bool, <) __TEXT_OPERATOR(bool, <=) __TEXT_OPERATOR(bool, >) __TEXT_OPERATOR(bool, >=)
string operator+(const string&, char); string operator+(char, const string&);
string to_string(int); string to_string(unsigned); string to_string(long);
string to_string(unsigned long); string to_string(long long); string to_string(unsigned long long);
string to_string(float); string to_string(double);
int stoi(const string&); long stol(const string&); long long stoll(const string&);
float stof(const string&); double stod(const string&);

template <size_t N> class bitset {
    unsigned long long bits;
public:
    bitset(); bitset(unsigned long long); explicit bitset(const string&);
    bool& operator[](size_t) const; bool test(size_t) const; size_t count() const; size_t size() const;
    bool any() const; bool none() const; bool all() const; string to_string() const;
    unsigned long to_ulong() const; unsigned long long to_ullong() const;
    bitset& set(); bitset& set(size_t, bool = true); bitset& reset(); bitset& reset(size_t);
    bitset& flip(); bitset& flip(size_t); bitset operator~() const;
#define __BITWISE(op, T) bitset operator op(T) const; bitset& operator op##=(T);
    __BITWISE(&, const bitset&) __BITWISE(|, const bitset&) __BITWISE(^, const bitset&)
    __BITWISE(<<, size_t) __BITWISE(>>, size_t)
    bool operator==(const bitset&) const; bool operator!=(const bitset&) const;
};

class exception { public: exception(); exception(const char*); virtual ~exception(); virtual const char* what() const; };
#define __ERROR(name, base) class name : public base { public: name(const string&); };
__ERROR(logic_error, exception) __ERROR(runtime_error, exception) __ERROR(bad_alloc, exception)
__ERROR(out_of_range, logic_error) __ERROR(invalid_argument, logic_error)
__ERROR(length_error, logic_error) __ERROR(domain_error, logic_error)
__ERROR(range_error, runtime_error) __ERROR(overflow_error, runtime_error)
__ERROR(underflow_error, runtime_error)

using streamsize = long long;
struct __manipulator {};
extern const __manipulator endl, flush, fixed, scientific, defaultfloat, boolalpha, noboolalpha,
    showpos, noshowpos, showpoint, noshowpoint;
__manipulator oct(int*);
__manipulator left(int*); __manipulator right(int*); __manipulator hex(int*); __manipulator dec(int*);
__manipulator setw(int); __manipulator setprecision(int); __manipulator setfill(char);

class ios {
public:
    static const int in = 1, out = 2, app = 8, trunc = 16, binary = 32;
    explicit operator bool() const; bool operator!() const;
    bool good() const; bool eof() const; bool fail() const; void clear();
    static const __manipulator fixed, scientific, left, right, showpos, showpoint, boolalpha, floatfield;
    void setf(const __manipulator&); void setf(const __manipulator&, const __manipulator&); void fill(char);
    void precision(int); void width(int); void tie(const void*);
    static void sync_with_stdio(bool);
};
using ios_base = ios;
class ostream : public virtual ios {
public:
#define __WRITE(T) ostream& operator<<(T);
    __WRITE(bool) __WRITE(short) __WRITE(unsigned short) __WRITE(int) __WRITE(unsigned)
    __WRITE(long) __WRITE(unsigned long) __WRITE(long long) __WRITE(unsigned long long)
    __WRITE(float) __WRITE(double) __WRITE(long double)
    __WRITE(char) __WRITE(signed char) __WRITE(unsigned char)
    __WRITE(const char*) __WRITE(const void*) __WRITE(const string&) __WRITE(const __manipulator&)
    ostream& operator<<(__manipulator (*)(int*));
    template <size_t N> ostream& operator<<(const bitset<N>&);
    void flush(); ostream& put(char);
};
class istream : public virtual ios {
public:
#define __READ(T) istream& operator>>(T&);
    __READ(bool) __READ(short) __READ(int) __READ(unsigned) __READ(long) __READ(long long)
    __READ(unsigned long long) __READ(float) __READ(double) __READ(char) __READ(string)
    istream& operator>>(char*);
    istream& getline(char*, streamsize, char = '\n');
    istream& ignore(streamsize = 1, int = -1);
    int get(); istream& get(char&); int peek();
};
class iostream : public istream, public ostream {};
#define __FILE_STREAM(name, base) \
    class name : public base { \
    public: \
        name(); name(const string&, int = 0); void open(const string&, int = 0); \
        bool is_open() const; void close(); \
    };
__FILE_STREAM(ifstream, istream) __FILE_STREAM(ofstream, ostream) __FILE_STREAM(fstream, iostream)
#define __TEXT_STREAM(name, base) \
    class name : public base { \
    public: \
        name(); name(const string&); string str() const; void str(const string&); \
    };
__TEXT_STREAM(istringstream, istream) __TEXT_STREAM(ostringstream, ostream)
__TEXT_STREAM(stringstream, iostream)
extern istream cin;
extern ostream cout, cerr, clog;
istream& getline(istream&, string&, char = '\n');

class random_device { public: random_device(); unsigned operator()(); };
class mt19937 { public: mt19937(); explicit mt19937(unsigned); void seed(unsigned); unsigned operator()(); };
using mt19937_64 = mt19937;
using default_random_engine = mt19937;
#define __DISTRIBUTION(name, Default) \
    template <class T = Default> struct name { name(); name(T, T); template <class G> T operator()(G&) const; };
__DISTRIBUTION(uniform_int_distribution, int) __DISTRIBUTION(uniform_real_distribution, double)
__DISTRIBUTION(normal_distribution, double)
struct bernoulli_distribution { explicit bernoulli_distribution(double); template <class G> bool operator()(G&) const; };

template <long long N, long long D = 1> struct ratio {};
using milli = ratio<1, 1000>;
using micro = ratio<1, 1000000>;
using nano = ratio<1, 1000000000>;
namespace chrono {
template <class T, class Period = ratio<1>> struct duration {
    duration(); explicit duration(T);
    template <class U, class P> duration(const duration<U, P>&);
    T count() const; __COMPARABLE(duration)
    duration operator+(const duration&) const; duration operator-(const duration&) const;
};
using seconds = duration<long long>;
using milliseconds = duration<long long, milli>;
using microseconds = duration<long long, micro>;
using nanoseconds = duration<long long, nano>;
template <class To, class T, class P> To duration_cast(const duration<T, P>&);
template <class Clock> struct time_point {
    time_point(); nanoseconds operator-(const time_point&) const; __COMPARABLE(time_point)
    nanoseconds time_since_epoch() const;
};
struct steady_clock { using time_point = chrono::time_point<steady_clock>; static time_point now(); };
using system_clock = steady_clock;
using high_resolution_clock = steady_clock;
}
inline namespace literals {
inline namespace chrono_literals {
chrono::seconds operator""s(unsigned long long);
chrono::milliseconds operator""ms(unsigned long long);
}
inline namespace string_literals { string operator""s(const char*, size_t); }
}
namespace this_thread { template <class T, class P> void sleep_for(const chrono::duration<T, P>&); }
class thread { public: thread(); template <class... A> explicit thread(A&&...); void join(); void detach(); };
class mutex { public: void lock(); void unlock(); };
}
