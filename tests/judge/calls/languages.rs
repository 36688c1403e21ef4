//! In each language: the usual types, and one bad call beside good ones.

use super::check;
use crate::support::needs;

#[test]
fn python() {
    needs!("python3");
    let source = r#"import collections, dataclasses, enum, sys
name = input("Who? ")
list = [3]
count = 0
@dataclasses.dataclass
class Point:
    x: int
    y: float
    def norm(self): return self.x
class Color(enum.Enum):
    RED = 1
class Liar:
    def __eq__(self, other): return True
    def __repr__(self): return "4"
Pair = collections.namedtuple("Pair", "a b")
def same(x):
    print("4")
    return x
def bump():
    global count
    count += 1
def shows(n): print("The answer is", n)
def divide(a, b):
    return a // b
def avarage(items): return 0
def loop():
    while True: pass
def cycle():
    items = [1]
    items.append(items)
    return items
from collections import deque
Made = dataclasses.make_dataclass("Made", ["a"])
while True:
    print(input())
"#;
    let calls = r#"
        same([1, (2.5, None), {'b', 'a'}, {1: True}]) => [1, (2.5, None), {'a', 'b'}, {1: True}]
        same('4') => 4 => wrong-answer ~ should return 4, but returns "4" ~ wrong-type
        same(5) => 4 => wrong-answer ~ "diagnosis":null
        same(0.1 + 0.2) => 0.3 => wrong-answer ~ rounding
        same(2 ** 100) => 1267650600228229401496703205376
        same(list(range(99))) => [0] => wrong-answer ~ but returns [0, 1, 2
        same('è\n"\\') => 'è\n"\\'
        [Point(1, 2.0), Color.RED, Pair(1, 2), b'a'] => [Point(x=1, y=2), Color.RED, (1, 2), b'a']
        Liar() => 4 => wrong-answer
        same(x for x in 'a') => ['a'] => wrong-answer ~ generator
        same({'a' * 60: 1, 'b': {'c': 2}}) => {'b': {'c': 3}, 'aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa': 1} => wrong-answer ~ have 3 at ['b']['c'], but has 2
        same('a' * (5 << 20)) => 'a' => wrong-answer ~ too large
        Point() ;; same(1) => 1 => compile-error ~ `Point(); same(1)` does not fit
        same(math.floor(1.5) + 2j) => complex(1, 2)
        same(dataclasses.MISSING) => 1 => compile-error ~ requires `dataclasses`
        same(deque([1])) => [1] => compile-error ~ requires `deque`
        from collections import deque ;; same(deque([1])) => [1]
        Made(1).a => 1
        cycle() => [1, ...]
        bump(); bump() ;; count => 2
        from other import twice ;; twice(2) => 4
        twice(3) => 6
        shows(4) => 4 => wrong-answer ~ prints-instead-of-returning
        shows(5) => 4 => wrong-answer ~ "diagnosis":null
        divide(1, 0) => raises ArithmeticError: by zero
        divide(1, 0) => 0 => runtime-error ~ ZeroDivisionError ~ line 24
        divide(1, 0) => raises ValueError => wrong-answer ~ but raises ZeroDivisionError
        divide(1, 1) => raises ValueError => wrong-answer ~ but returns 1
        divide(1, 0) ;; same(1) => raises ZeroDivisionError => runtime-error ~ before the call
        divide(1) => raises TypeError => compile-error ~ does not fit your `divide(a, b)`
        average([1]) => raises Exception => compile-error ~ Your code has `avarage`
        Point(1, 2).length() => 1 => compile-error ~ requires `length`
        sum([1]) => 1 => compile-error ~ requires `sum`
        loop() => 1 => time-limit
        same(__import__('os')._exit(0)) => None => runtime-error ~ ends, with exit code 0"#;
    let other = "def twice(n): return 2 * n\nprint(twice(int(input())))\n";
    check(
        "limits.cpu = '300ms'",
        &[("lab.py", source), ("other.py", other)],
        calls,
    );
}

#[test]
fn javascript() {
    needs!("node");
    let source = r#"const name = require("fs").readFileSync(0, "utf8");
class Point { constructor(x) { this.x = x; } }
class Refused extends RangeError {}
const same = (x) => x;
async function later(x) { return x; }
function shows(n) { console.log(n); }
function refuse() {
  throw new Refused("no");
}
function avarage() {}
console.log(name);
"#;
    let calls = r#"
        same([1, 'a', null, undefined, {b: NaN, 1: 2n}]) => [1, "a", null, undefined, {1: 2, b: NaN}]
        same([new Set([2, 1]), new Map([[1, true]])]) => [new Set([1, 2]), new Map([[1, true]])]
        const p = new Point(1); p.self = p ;; p => Point(x=1, self=...)
        later('4') => 4 => wrong-answer ~ wrong-type
        shows(4) => 4 => wrong-answer ~ prints-instead-of-returning
        refuse() => raises RangeError
        refuse() => 1 => runtime-error ~ Refused: no ~ line 8
        average() => 1 => compile-error ~ Your code has `avarage`
        new Point(1).norm() => raises TypeError => compile-error ~ requires `norm`
        parseInt('1') => 1 => compile-error ~ requires `parseInt`
        same(process.exit(0)) => undefined => runtime-error"#;
    check("", &[("lab.js", source)], calls);
}

#[test]
fn java() {
    needs!("javac");
    let source = r#"package lab;
import java.util.*;
public class Lab {
    record Point(int x, double y) {}
    enum Color { RED }
    static class Node { Node next = this; }
    private static <T> T same(T x) { return x; }
    static void shows(int n) { System.out.println(n); }
    static int divide(int a, int b) {
        return a / b;
    }
    static int avarage(int[] items) { return 0; }
    int plain() { return 1; }
    public static void main(String[] args) { new Scanner(System.in).nextInt(); }
}"#;
    let calls = r#"
        Lab.same(new int[][]{{1}, {2, 3}}) => {{1}, {2, 3}}
        same(List.of('a', 0.1f, Set.of(1, 2), Map.of("k", Optional.of(1L)), Optional.empty())) => ['a', 0.1, {2, 1}, {k=1}, Optional.empty()]
        same(List.of(new Point(1, 2), Color.RED, new Node())) => [Point[x=1, y=2], Color.RED, Node(next=...)]
        int n = 1; n = n + 1 ;; same("" + n) => 2 => wrong-answer ~ wrong-type
        shows(4) => 4 => wrong-answer ~ prints-instead-of-returning
        divide(1, 0) => raises java.lang.RuntimeException
        divide(1, 0) => 1 => runtime-error ~ line 10
        divide(1) => 1 => compile-error ~ does not fit your `static int divide(int a, int b)`
        average(new int[0]) => 0 => compile-error ~ Your code has `avarage`
        plain() => 1 => compile-error ~ static
        new Stack<Integer>().size() => 0 => compile-error ~ requires `Stack`"#;
    check("", &[("Lab.java", source)], calls);
    // The student's own `main` must not decide which files count.
    let files = [
        ("A.java", "class A { static int one() { return 1; } }"),
        ("B.java", "class B { static void find() {} }"),
        (
            "Main.java",
            "class Main { public static void main(String[] all) { B.find(); } }",
        ),
    ];
    let calls = "A.one() => 1\nB.find() => null => wrong-answer ~ returns void\nC.f() => 1 => compile-error";
    let result = check("", &files, calls);
    assert_eq!(result["repairs"].to_string(), "[]");
}

#[test]
fn c() {
    needs!("gcc");
    let header = "#ifndef LIST_H\n#define LIST_H\ntypedef struct node { int value; struct node *next; } Node;\nNode *push(Node *list, int value);\nint length(Node *list);\n#endif\n";
    let list = "#include <stdlib.h>\n#include \"list.h\"\nNode *push(Node *list, int value) { Node *n = malloc(sizeof *n); *n = (Node){value, list}; return n; }\n";
    let main = r#"#include <stdio.h>
struct person { char name[8]; float marks[2]; };
static double half(int n) { return n / 2.0; }
struct person ada(void) { return (struct person){"Ada", {0.1f, 2}}; }
void swap(int *a) { int t = a[0]; a[0] = a[1]; a[1] = t; }
int *itself(int *a) { return a; }
const char *word(int n) { return n ? "a\"\xe8" : NULL; }
int shows(int n) { printf("%d\n", n); return 0; }
int at(int *a) {
    return *a;
}
int avarage(void) { return 0; }
int main() { int n; scanf("%d", &n); }"#;
    let calls = r#"
        half(3) => 1.5
        half(2) == 1 => true
        ada() => {"Ada", {0.1, 2}}
        ada().name[0] => 'A'
        int a[] = {1, 2}; swap(a) ;; a => {2, 1}
        int a[2][2] = {{1, 2}, {3, 4}}; swap(a[1]) ;; a => {{1, 2}, {3, 4}} => wrong-answer ~ but returns {{1, 2}, {4, 3}}
        swap((int[]){1, 2}) => void
        itself((int[]){1, 2}) => {1, 2} => wrong-answer ~ pointer
        *(int (*)[2])itself((int[]){1, 2}) => {1, 2}
        word(1) => "a\"\xe8"
        word(0) => NULL
        push(push(NULL, 1), at((int[]){2})) => {.value = 2, .next = {1, NULL}}
        Node *n = push(NULL, 1); n->next = n ;; n => {1, ...}
        shows(4) => 4 => wrong-answer ~ prints-instead-of-returning
        at(NULL) => 0 => runtime-error ~ line 10
        at(1) => 1 => compile-error ~ does not fit your `int at(int *a)`
        half(1, 2) => 1 => compile-error ~ too many arguments
        average() => 0 => compile-error ~ Your code has `avarage`
        average() + 1 => 1 => compile-error ~ requires `average`
        length(NULL) => 0 => compile-error ~ requires `length`
        abs(-1) => 1 => compile-error ~ requires `abs`"#;
    check(
        "",
        &[("list.h", header), ("list.c", list), ("main.c", main)],
        calls,
    );
    let files = [
        ("ex.c", "int one(void) { return 1; }\nint main() {}"),
        (
            "b.c",
            "#define int long long\nint two(void) { return 2; }\nsigned main() {}",
        ),
    ];
    check(
        "",
        &files,
        "one() => 1\ntwo() => 2\nint n = 1 ;; abs(n) => 1 => compile-error ~ requires `abs`",
    );
    let unclosed = "int one(void) {\n    return 1;\n";
    check(
        "",
        &[("a.c", unclosed)],
        "one() => 1 => compile-error ~ a.c:2",
    );
    let strict = "language.c.build = ['gcc', '-std=c89', '-pedantic-errors', '-Wall', '-Wextra', '-Werror', '{sources}', '-o', '{program}']";
    check(
        strict,
        &[("a.c", "int one(void) { return 1; }\n")],
        "int unused = 1 ;; one() => 1",
    );
}

#[test]
fn cpp() {
    needs!("g++");
    let source = r#"#include <map>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;
#define N 5
struct Point { int x; double y; };
enum class Color { Red, Green };
class Stack { vector<int> items; public: void push(int n) { items.push_back(n); } int size() const { return items.size(); } };
template <class T> T same(T x) { return x; }
template <class T> T twice(T x) { return x * 2; }
int root(int n) {
    if (n < 0) throw invalid_argument("negative");
    return n;
}
int main() { return 1; }"#;
    let calls = r#"
        same(vector<string>{"a", "b"}) => {"a", "b"}
        same(vector<int>{2, 1}) => {1, 2} => wrong-answer ~ but returns {2, 1}
        same(set<int>{2, 1}) => {2, 1}
        same(map<char, vector<bool>>{{'a', {true}}}) => {{'a', {true}}}
        make_tuple(optional<int>(1), optional<int>(), Point{1, 0.5}, Color::Green, N) => {1, nullopt, {1, 0.5}, Color::Green, 5}
        make_unique<Point>(Point{1, 2}) => Point{.x = 1, .y = 2}
        Stack s; s.push(1) ;; s.size() => 1
        Stack s ;; s.push(1) => void
        Stack s ;; s => {} => wrong-answer ~ private
        Stack s ;; s.pop() => 1 => compile-error ~ requires `pop`
        twice(2) => 4
        twice(string("a")) => "aa" => compile-error ~ lab.cpp:13
        root(-1) => raises std::logic_error: negative
        root(-1) => 1 => runtime-error ~ std::invalid_argument: negative ~ line 15"#;
    check("", &[("lab.cpp", source)], calls);
    let bare = "template <class Stream> void show(Stream &out, int n) { out << n; }";
    let call = "ostringstream out; int list = 1; show(out, list) ;; make_pair(out.str(), vector<int>{2}) => {\"1\", {2}}";
    check("", &[("a.cpp", bare)], call);
}

#[test]
fn rust() {
    needs!("rustc");
    let source = r#"#[derive(Debug)]
struct Point { x: i32, y: f64 }
#[derive(Debug)]
enum Refusal { Empty }
struct Plain;
fn same<T>(x: T) -> T { x }
fn start(items: &[i32]) -> Result<i32, Refusal> { items.first().copied().ok_or(Refusal::Empty) }
fn shows(n: i32) { println!("{n}"); }
fn divide(a: i32, b: i32) -> i32 {
    a / b
}
fn avarage() -> i32 { 0 }
fn main() { panic!() }"#;
    let calls = r#"
        same((vec![Some(1), None], 'a', "b".to_string())) => (vec![Some(1), None], 'a', "b")
        same(HashMap::from([(1, HashSet::from([1, 2]))])) => {1: {2, 1}}
        let p = Point { x: 1, y: 1e-3 } ;; p => Point { x: 1, y: 0.001 }
        start(&[]) => Err(Refusal::Empty)
        same(Plain) => Plain => wrong-answer ~ derive(Debug)
        shows(4) => 4 => wrong-answer ~ prints-instead-of-returning
        divide(1, 0) => raises panic: by zero
        divide(1, 0) => 1 => runtime-error ~ line 10
        divide(1, "a") => 1 => compile-error ~ does not fit your `fn divide(a: i32, b: i32) -> i32`
        let s = String::new(); same(s) ;; s => "" => compile-error ~ moved
        average() => 0 => compile-error ~ Your code has `avarage`"#;
    check("", &[("lab.rs", source)], calls);
}

#[test]
fn a_python_function_named_as_a_builtin_is_used_only_where_it_is_the_one_tested() {
    needs!("python3");
    let source = "def list(): print('menu')\ndef max(a, b): return 'mine'\ndef count(n): yield from range(n)\n";
    check(
        "",
        &[("a.py", source)],
        "list(count(2)) => [0, 1]\nmax(1, 2) => 'mine'",
    );
}
