// Writes a C++ value by what it offers. Of the overloads that fit, that of the highest rank is used.
#pragma GCC system_header
#include "judge_report.h"
#include <tuple>
#include <type_traits>
#include <utility>

namespace judge {

template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
// The overloads for the student's own types take the ranks between 1 and this.
const int OWN = 200;
template <bool B> using If = typename std::enable_if<B>::type;
template <class T> using Plain = typename std::remove_cv<T>::type;

template <class T> void write(const T &value) { put(const_cast<T &>(value), Rank<OWN + 20>()); }

template <class T> void field(const char *name, const T &value) {
    judge_text(name);
    judge::write(value);
    judge_text(",");
}

template <class T> void each(const char *start, T &items, const char *end) {
    judge_text(start);
    for (auto &&item : items) judge::field("", item);
    judge_text(end);
}

template <class T> void pointee(const T *address) {
    static char type;
    if (!judge_enter(address, &type)) return;
    judge::write(*address);
    judge_leave();
}

template <class T> If<std::is_arithmetic<T>::value> put(T &value, Rank<OWN + 19>) {
    (std::is_same<T, bool>::value ? judge_bool
     : std::is_same<T, char>::value ? judge_char
     : std::is_floating_point<T>::value ? judge_real
     : std::is_signed<T>::value ? judge_signed : judge_unsigned)(&value, sizeof value);
}

template <class T, judge_size N> If<std::is_same<Plain<T>, char>::value> put(T (&text)[N], Rank<OWN + 18>) {
    judge_characters(text, N);
}

template <class T, judge_size N> void put(T (&items)[N], Rank<OWN + 17>) { judge::each("[", items, "]"); }

template <class T> If<std::is_same<Plain<T>, char>::value> put(T *&text, Rank<OWN + 16>) { judge_string(&text, 0); }

template <class T> If<std::is_class<T>::value && (sizeof(T) > 0)> put(T *&address, Rank<OWN + 15>) {
    judge::pointee(address);
}

template <class T> void put(T *&address, Rank<OWN + 14>) { judge_pointer(&address, 0); }

inline void put(decltype(nullptr) &, Rank<OWN + 13>) { judge_text("null"); }

template <class T> If<std::is_same<typename T::traits_type::char_type, char>::value && (sizeof(typename T::size_type) > 0)>
put(T &text, Rank<OWN + 12>) { judge_quoted(text.data(), text.size()); }

// A smart pointer.
template <class T> auto put(T &owner, Rank<OWN + 11>) -> decltype(void(*owner), void(owner.get()), void(!owner)) {
    judge::pointee(owner.get());
}

template <class T> auto put(T &optional, Rank<OWN + 10>) -> decltype(void(optional.has_value()), void(*optional)) {
    if (!optional.has_value()) return judge_text("null");
    judge::field("Some(", *optional);
    judge_text(")");
}

template <class T> auto put(T &map, Rank<OWN + 9>) -> decltype(void(sizeof(typename T::mapped_type)), void(map.begin())) {
    judge::each("dict([", map, "])");
}

template <class T> auto put(T &set, Rank<OWN + 8>) -> decltype(void(sizeof(typename T::key_type)), void(set.begin())) {
    judge::each("set([", set, "])");
}

template <class T> auto put(T &items, Rank<OWN + 7>) -> decltype(void(items.begin() != items.end()), void(*items.begin())) {
    judge::each("[", items, "]");
}

// A stack or a queue, from the item that went in first.
template <class T> auto put(T &adapter, Rank<OWN + 6>) -> decltype(void(sizeof(typename T::container_type))) {
    struct Opened : T { static typename T::container_type &items(T &it) { return it.*&Opened::c; } };
    judge::each("[", Opened::items(adapter), "]");
}

template <class A, class B> void put(std::pair<A, B> &pair, Rank<OWN + 5>) {
    judge::field("(", pair.first);
    judge::field("", pair.second);
    judge_text(")");
}

template <int N, class T> If<N == std::tuple_size<T>::value> items_from(T &, Rank<0>) { judge_text(")"); }

template <int N, class T> If<(N < std::tuple_size<T>::value)> items_from(T &tuple, Rank<0> rank) {
    judge::field("", std::get<N>(tuple));
    items_from<N + 1>(tuple, rank);
}

template <class... T> void put(std::tuple<T...> &tuple, Rank<OWN + 4>) {
    judge_text("(");
    items_from<0>(tuple, Rank<0>());
}

// An item of a vector<bool>.
template <class T> auto put(T &bit, Rank<OWN + 3>) -> decltype(void(bit.flip()), void(bool(bit))) {
    judge::write(bool(bit));
}

template <class T> If<std::is_enum<T>::value> put(T &value, Rank<1>) { judge::write(static_cast<long long>(value)); }

template <class T> void put(T &, Rank<0>) { judge_text("<\"object with private members\">"); }

// Only a call that has a value meets this comma.
struct NoValue {};
struct Written {};

template <class T> Written operator,(const T &value, NoValue) {
    judge_text("returned\n");
    judge::write(value);
    return Written();
}

inline void finish(NoValue) { judge_text("returned\nvoid"); }
inline void finish(Written) {}

}

#define JUDGE_RETURN(e) ::judge::finish((e, ::judge::NoValue()));
