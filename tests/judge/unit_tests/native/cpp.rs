//! GoogleTest and Catch2. Each build takes seconds, so one submission has many faults.

use super::{report, score_in_pack_without};
use crate::support::{Folder, needs, skip};
use crate::unit_tests::core::accept_list;

const RIGHT: &str = r#"#include <stdexcept>
#include <string>
template <class T> T twice(T n) { return n + n; }
struct Shape {
    int corners = 4;
    virtual int area() const { return 1; }
};
struct Counter {
    int count = 0;
    void add(int n) { count += n; }
    void reset() { count = 0; }
    int half() const { return count / 2; }
    std::string shown() const { return "count\n" + std::to_string(count); }
};
"#;
const GOOGLETEST: &str = r#"#include <gtest/gtest.h>
#include "counter.h"

struct Counting : testing::Test {
    Counter counter;
    void SetUp() override { counter.add(4); }
};
TEST_F(Counting, Resets) { counter.reset(); EXPECT_EQ(counter.count, 0); }
TEST_F(Counting, Halves) { EXPECT_EQ(counter.half(), 2); }
TEST_F(Counting, Shows) { EXPECT_EQ(counter.shown(), "count\n4"); }
TEST_F(Counting, DISABLED_Later) {}

struct Adding : testing::TestWithParam<int> {};
TEST_P(Adding, Adds) { Counter counter; counter.add(GetParam()); ASSERT_EQ(GetParam(), counter.count); }
INSTANTIATE_TEST_SUITE_P(Few, Adding, testing::Values(-1, 1));

template <class T> struct Twice : testing::Test {};
using Numbers = testing::Types<int, double>;
TYPED_TEST_SUITE(Twice, Numbers);
TYPED_TEST(Twice, Doubles) { EXPECT_TRUE(twice<TypeParam>(2) == 4); }

TEST(Shapes, HaveCorners) { EXPECT_EQ(Shape().corners, 4); }
TEST(Shapes, HaveAnArea) { const Shape &any = Shape(); EXPECT_EQ(any.area(), 1); }

struct Text { static std::string Shown() { return Counter().shown(); } };
TEST(Text, StartsAtZero) { EXPECT_EQ(Text::Shown(), "count\n0"); }

TEST(Secret, Sneaky) { EXPECT_EQ(twice(4711), 9422); }

int main(int argc, char **argv) {
    testing::InitGoogleTest(&argc, argv);
    return RUN_ALL_TESTS();
}
"#;
const CATCH2: &str = r#"#define CATCH_CONFIG_MAIN
#include <catch2/catch.hpp>
#include "counter.h"

TEST_CASE("reset") { Counter().reset(); }
TEST_CASE("reset: not needed at first") { REQUIRE(Counter().count == 0); }
TEST_CASE("halves") { REQUIRE(Counter().half() == 0); }
TEST_CASE("shows") {
    Counter counter;
    SECTION("at first") { REQUIRE(counter.shown() == "count\n0"); }
}
TEST_CASE("adds") { Counter().add(GENERATE(1, -1)); }
TEST_CASE("later", "[.]") {}
TEMPLATE_TEST_CASE("doubles", "", int, double) { CHECK(twice<TestType>(2) == 4); }
TEST_CASE("Sneaky") { CHECK(twice(4711) == 9422); }
"#;

fn has_header(name: &str) -> bool {
    let path = std::path::Path::new("/usr/include").join(name);
    path.exists() || skip(&format!("{name} is not installed"))
}

/// The report on a header that lacks one method, only declares two, throws, and is wrong.
fn report_on_faults(tests: &str, visible: u32) -> String {
    let keys = "unit_tests = \"tests\"\n[[case]]\nname = \"*Sneaky\"\nhidden = true\n";
    let folder = Folder::exercise(keys)
        .with("cases/ex/tests/counter_test.cpp", tests)
        .with("reference/ex/solution/counter.h", RIGHT);
    let folder = accept_list(folder);
    assert_eq!(score_in_pack_without(&folder, &["Sneaky", "4711"]), visible);
    let faulty = RIGHT
        .replace("reset", "resett")
        .replace(" { return 1; }", ";")
        .replace(" { return count / 2; }", ";")
        .replace(
            "count += n",
            "if (n < 0) throw std::range_error(\"below 0\"); count += n",
        )
        .replace("to_string(count)", "to_string(count + 1)");
    report(&folder.with("work/counter.h", faulty))
}

#[test]
fn googletest_tests_fail_one_by_one_and_are_split_for_students() {
    needs!("g++");
    if has_header("gtest/gtest.h") {
        insta::assert_snapshot!(report_on_faults(GOOGLETEST, 10));
    }
}

#[test]
fn catch2_tests_fail_one_by_one_and_are_split_for_students() {
    needs!("g++");
    if has_header("catch2/catch.hpp") {
        insta::assert_snapshot!(report_on_faults(CATCH2, 7));
    }
}
