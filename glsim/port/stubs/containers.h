// Standard containers, smart pointers and algorithms. A body exists only where the reader needs
// clang to choose a constructor or to instantiate a generic lambda.
#pragma once
#pragma clang system_header
#include "c.h"

#define __COMPARABLE(T) \
    bool operator==(const T&) const; bool operator!=(const T&) const; \
    bool operator<(const T&) const; bool operator<=(const T&) const; \
    bool operator>(const T&) const; bool operator>=(const T&) const;
#define __MAKE(T) new T(static_cast<A&&>(a)...)

namespace std {
template <bool B, class T = void> struct enable_if {};
template <class T> struct enable_if<true, T> { using type = T; };
template <class From, class To> using __converts = typename enable_if<__is_convertible(From, To)>::type;
template <class T> struct __plain { using type = __decay(T); };
template <class T> struct remove_reference { using type = __remove_reference_t(T); };
template <class T> typename remove_reference<T>::type&& move(T&&);
template <class T> T&& forward(typename remove_reference<T>::type&);
template <class T> void swap(T&, T&);

template <class T> class initializer_list {
    const T *first, *last;
public:
    const T* begin() const; const T* end() const; size_t size() const;
};

template <class A, class B> struct pair {
    A first; B second;
    pair(); pair(const A&, const B&);
    template <class C, class D, class = __converts<C, A>, class = __converts<D, B>> pair(const pair<C, D>&);
    __COMPARABLE(pair)
};
template <class A, class B> pair<typename __plain<A>::type, typename __plain<B>::type> make_pair(A&&, B&&);
template <class... T> class tuple {
public:
    tuple(); tuple(const T&...); __COMPARABLE(tuple)
    template <class... U> tuple(const tuple<U...>&);
    template <class A, class B> tuple(const pair<A, B>&);
};
template <class... T> tuple<typename __plain<T>::type...> make_tuple(T&&...);
template <class... T> tuple<typename __plain<T>::type...>& tie(T&...);
struct __ignored { template <class T> __ignored(const T&); };
extern __ignored ignore;
template <class T> struct tuple_size;
template <class... T> struct tuple_size<tuple<T...>> { static constexpr size_t value = sizeof...(T); };
template <class... T> struct tuple_size<const tuple<T...>> : tuple_size<tuple<T...>> {};
template <size_t N, class T> struct tuple_element;
template <size_t N, class... T> struct tuple_element<N, tuple<T...>> { using type = __type_pack_element<N, T...>; };
template <size_t N, class T> struct tuple_element<N, const T> : tuple_element<N, T> {};
template <size_t N, class... T> __type_pack_element<N, T...>& get(const tuple<T...>&);
template <size_t N, class A, class B> __type_pack_element<N, A, B>& get(const pair<A, B>&);

template <class T = void> struct greater { template <class U> bool operator()(const U&, const U&) const; };
template <class T = void> struct less { template <class U> bool operator()(const U&, const U&) const; };

#define __ITERATOR(name) \
    template <class C, class T> struct name { \
        name(); T& operator*() const; T* operator->() const; T& operator[](ptrdiff_t) const; \
        name& operator++(); name operator++(int); name& operator--(); name operator--(int); \
        name operator+(ptrdiff_t) const; name operator-(ptrdiff_t) const; \
        name& operator+=(ptrdiff_t); name& operator-=(ptrdiff_t); \
        ptrdiff_t operator-(const name&) const; __COMPARABLE(name) \
    };
__ITERATOR(__iterator) __ITERATOR(__reverse_iterator)
__ITERATOR(__key_iterator) __ITERATOR(__reverse_key_iterator)
#define __RANGE template <class I, class = decltype(*I())>
#define __ENDS(forward, backward) \
    using size_type = size_t; using iterator = forward; using const_iterator = iterator; \
    using reverse_iterator = backward; using const_reverse_iterator = reverse_iterator; \
    iterator begin() const; iterator end() const; iterator cbegin() const; iterator cend() const; \
    reverse_iterator rbegin() const; reverse_iterator rend() const; \
    size_t size() const; bool empty() const;

#define __ITERABLE(name, T) \
    using value_type = T; using __forward = __iterator<name, T>; \
    using __backward = __reverse_iterator<name, T>; __ENDS(__forward, __backward) \
    T& operator[](size_t); const T& operator[](size_t) const; T& at(size_t); const T& at(size_t) const; \
    T& front(); const T& front() const; T& back(); const T& back() const;

#define __SEQUENCE(name) \
    template <class T> class name { \
        void* storage; \
    public: \
        __ITERABLE(name, T) __COMPARABLE(name) \
        name(); explicit name(size_t); name(size_t, const T&); name(initializer_list<T>); \
        __RANGE name(I, I); name(const name&); name& operator=(const name&); ~name(); \
        void push_back(const T&); void push_back(T&&); void push_front(const T&); \
        template <class... A> T& emplace_back(A&&... a) { return *__MAKE(T); } \
        template <class... A> T& emplace_front(A&&... a) { return *__MAKE(T); } \
        void pop_back(); void pop_front(); void clear(); void swap(name&); \
        void resize(size_t); void resize(size_t, const T&); \
        void assign(size_t, const T&); __RANGE void assign(I, I); \
        void reserve(size_t); void shrink_to_fit(); size_t capacity() const; T* data(); \
        iterator erase(iterator); iterator erase(iterator, iterator); \
        iterator insert(iterator, const T&); iterator insert(iterator, size_t, const T&); \
        __RANGE iterator insert(iterator, I, I); iterator insert(iterator, initializer_list<T>); \
        void remove(const T&); void sort(); void reverse(); void unique(); \
        template <class F> void sort(F f) { f(front(), front()); } \
        template <class F> void remove_if(F f) { f(front()); } \
    };
__SEQUENCE(vector) __SEQUENCE(deque) __SEQUENCE(list)

template <class T, size_t N> struct array {
    T __items[N]; __ITERABLE(array, T) __COMPARABLE(array) void fill(const T&); T* data();
};

#define __ADAPTER \
    void* storage; \
public: \
    size_t size() const; bool empty() const; void push(const T&); void pop(); \
    template <class... A> void emplace(A&&... a) { __MAKE(T); } \
    T& front() const; T& back() const; T& top() const;
template <class T> class queue { __ADAPTER queue(); };
template <class T> class stack { __ADAPTER stack(); };
template <class T, class = vector<T>, class F = less<T>> class priority_queue {
    __ADAPTER priority_queue(); __RANGE priority_queue(I, I);
    explicit priority_queue(F f) { f(top(), top()); }
};

#define __KEYED(name, Entry) \
    void* storage; \
public: \
    using value_type = Entry; using __forward = __key_iterator<name, value_type>; \
    using __backward = __reverse_key_iterator<name, value_type>; __ENDS(__forward, __backward) \
    name(); name(initializer_list<value_type>); __RANGE name(I, I); \
    name(const name&); name& operator=(const name&); ~name(); void swap(name&); \
    bool operator==(const name&) const; bool operator!=(const name&) const; \
    iterator find(const K&) const; size_t count(const K&) const; bool contains(const K&) const; \
    iterator lower_bound(const K&) const; iterator upper_bound(const K&) const; \
    pair<iterator, bool> insert(const value_type&); __RANGE void insert(I, I); \
    template <class... A> pair<iterator, bool> emplace(A&&... a) { __MAKE(value_type); return {}; } \
    size_t erase(const K&); iterator erase(iterator); void clear();
#define __MAP(name) \
    template <class K, class V, class = less<K>> class name { \
        using __entry = pair<const K, V>; \
        __KEYED(name, __entry) \
        V& operator[](const K&); V& at(const K&); const V& at(const K&) const; \
    };
__MAP(map) __MAP(unordered_map)
template <class K, class = less<K>> class set { __KEYED(set, K) };
template <class K, class = less<K>> class unordered_set { __KEYED(unordered_set, K) };

#define __POINTER(name) \
    T* target; \
public: \
    name(); name(nullptr_t); explicit name(T*); ~name(); name& operator=(nullptr_t); \
    T& operator*() const; T* operator->() const; T* get() const; explicit operator bool() const; \
    void reset(); void reset(T*); \
    bool operator==(nullptr_t) const; bool operator!=(nullptr_t) const; \
    template <class U> bool operator==(const name<U>&) const; \
    template <class U> bool operator!=(const name<U>&) const;
template <class T> class unique_ptr {
    __POINTER(unique_ptr)
    unique_ptr(unique_ptr&&); unique_ptr& operator=(unique_ptr&&);
    template <class U, class = __converts<U*, T*>> unique_ptr(unique_ptr<U>&&);
    T* release();
};
template <class T> class unique_ptr<T[]> {
    __POINTER(unique_ptr)
    T& operator[](size_t) const;
};
template <class T> class shared_ptr {
    __POINTER(shared_ptr)
    shared_ptr(const shared_ptr&); shared_ptr& operator=(const shared_ptr&);
    template <class U, class = __converts<U*, T*>> shared_ptr(const shared_ptr<U>&);
    template <class U, class = __converts<U*, T*>> shared_ptr(unique_ptr<U>&&);
    long use_count() const;
};
template <class T> class weak_ptr {
public:
    weak_ptr(); weak_ptr(const shared_ptr<T>&); shared_ptr<T> lock() const; bool expired() const;
};
template <class T> bool operator==(nullptr_t, const unique_ptr<T>&);
template <class T> bool operator!=(nullptr_t, const unique_ptr<T>&);
template <class T> bool operator==(nullptr_t, const shared_ptr<T>&);
template <class T> bool operator!=(nullptr_t, const shared_ptr<T>&);
template <class T, class... A> unique_ptr<T> make_unique(A&&... a) { return unique_ptr<T>(__MAKE(T)); }
template <class T, class... A> shared_ptr<T> make_shared(A&&... a) { return shared_ptr<T>(__MAKE(T)); }
template <class T, class U> shared_ptr<T> dynamic_pointer_cast(const shared_ptr<U>&);
template <class T, class U> shared_ptr<T> static_pointer_cast(const shared_ptr<U>&);

template <class> class function;
template <class R, class... A> class function<R(A...)> {
public:
    function(); function(nullptr_t);
    template <class F> function(F f) { [&](A... a) { f(a...); }; }
    R operator()(A...) const; explicit operator bool() const;
};

template <class T> struct numeric_limits {
    static constexpr T max(); static constexpr T min(); static constexpr T lowest();
    static constexpr T epsilon(); static constexpr T infinity();
};

template <class C> auto begin(C& c) -> decltype(c.begin());
template <class C> auto end(C& c) -> decltype(c.end());
template <class C> auto size(const C& c) -> decltype(c.size());
template <class T, size_t N> T* begin(T (&)[N]);
template <class T, size_t N> T* end(T (&)[N]);
template <class T, size_t N> size_t size(const T (&)[N]);
template <class C> auto empty(const C& c) -> decltype(c.empty());
template <class T, size_t N> bool empty(const T (&)[N]);
template <class I> I next(I, ptrdiff_t = 1);
template <class I> I prev(I, ptrdiff_t = 1);
template <class I> ptrdiff_t distance(I, I);
template <class T> T gcd(T, T);
template <class T> T lcm(T, T);

template <class T> constexpr const T& min(const T& a, const T& b) { return b < a ? b : a; }
template <class T> constexpr const T& max(const T& a, const T& b) { return a < b ? b : a; }
template <class T> T min(initializer_list<T>);
template <class T> T max(initializer_list<T>);
template <class T> const T& clamp(const T&, const T&, const T&);
template <class I, class T> I find(I, I, const T&);
template <class I, class T> I remove(I, I, const T&);
template <class I, class T> ptrdiff_t count(I, I, const T&);
template <class I, class T> void fill(I, I, const T&);
template <class I, class T> void fill_n(I, size_t, const T&);
template <class I, class T> void iota(I, I, T);
template <class I, class T> T accumulate(I, I, T);
template <class I, class O> O copy(I, I, O);
template <class I, class O, class F> O copy_if(I i, I, O o, F f) { f(*i); return o; }
template <class I, class T, class F> T accumulate(I i, I, T t, F f) { return f(t, *i); }
template <class I, class F> void generate(I, I, F);
template <class C> typename C::iterator back_inserter(C&);
template <class I, class O, class F> O transform(I i, I, O o, F f) { f(*i); return o; }
template <class I, class T> void replace(I, I, const T&, const T&);
template <class I, class T> I lower_bound(I, I, const T&);
template <class I, class T> I upper_bound(I, I, const T&);
template <class I, class T> bool binary_search(I, I, const T&);
template <class I> void rotate(I, I, I);
template <class I> void advance(I&, ptrdiff_t);
template <class I> I unique(I, I);
template <class I> void reverse(I, I);
template <class I> void random_shuffle(I, I);
template <class I, class G> void shuffle(I, I, G&&);
template <class I, class F> I find_if(I i, I, F f) { f(*i); return i; }
template <class I, class F> I remove_if(I i, I, F f) { f(*i); return i; }
template <class I, class F> ptrdiff_t count_if(I i, I, F f) { return f(*i); }
template <class I, class F> bool any_of(I i, I, F f) { return f(*i); }
template <class I, class F> bool all_of(I i, I, F f) { return f(*i); }
template <class I, class F> bool none_of(I i, I, F f) { return f(*i); }
template <class I, class F> void for_each(I i, I, F f) { f(*i); }
#define __ORDERING(Result, name) \
    template <class I> Result name(I, I); \
    template <class I, class F> Result name(I i, I, F f) { f(*i, *i); return Result(); }
__ORDERING(void, sort) __ORDERING(void, stable_sort)
__ORDERING(I, min_element) __ORDERING(I, max_element)
}
