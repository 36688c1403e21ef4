// Runs the wanted GoogleTest tests, and reports each to the judge.
#include "judge_report.c"
#include <gtest/gtest.h>
#ifdef JUDGE_WITH_GMOCK
#include <gmock/gmock.h>
#endif
#include <iostream>
#include <map>
#include <string>

namespace {

// `Prefix/Suite/1` and `Name/2` have the parameters `Prefix/1/2`.
struct NameParts {
    std::string suite, test, parameters;

    explicit NameParts(const testing::TestInfo &info) : suite(info.test_suite_name()), test(info.name()) {
        std::string type;
        if (info.type_param()) type = cut_last(suite);
        if (suite.find('/') != std::string::npos) {
            std::string own = cut_last(suite);
            parameters = suite;
            suite = own;
        }
        for (const std::string &part : {type, cut_last(test)}) {
            if (!part.empty()) parameters += (parameters.empty() ? "" : "/") + part;
        }
    }

    static std::string cut_last(std::string &path) {
        size_t slash = path.rfind('/');
        if (slash == std::string::npos) return "";
        std::string last = path.substr(slash + 1);
        path.erase(slash);
        return last;
    }

    std::string whole() const {
        return suite + "." + test + (parameters.empty() ? "" : "[" + parameters + "]");
    }
};

void report(const char *name, const testing::TestResult &result) {
    std::cout.flush();
    const testing::TestPartResult *first = nullptr;
    for (int at = 0; at < result.total_part_count() && !first; at++) {
        if (result.GetTestPartResult(at).failed()) first = &result.GetTestPartResult(at);
    }
    if (!first) return judge_end(name, result.Skipped() ? "skipped" : "passed", "", nullptr, 0);
    const bool has_thrown = !first->file_name() &&
                            std::string(first->message()).find(" thrown in ") != std::string::npos;
    const char *status = has_thrown ? "error" : "failed";
    judge_end(name, status, first->message(), first->file_name(), first->line_number());
}

class Reporter : public testing::EmptyTestEventListener {
  public:
    std::map<const testing::TestInfo *, const char *> names;

  private:
    void OnTestSuiteStart(const testing::TestSuite &suite) override {
        const testing::TestInfo &first = *suite.GetTestInfo(0);
        judge_suite(first.file(), NameParts(first).suite.c_str());
    }

    void OnTestStart(const testing::TestInfo &info) override {
        std::cout.flush();
        judge_start(names[&info]);
    }

    // A failure while preparing the program or the suite holds for the test too.
    void OnTestEnd(const testing::TestInfo &info) override {
        const testing::UnitTest &all = *testing::UnitTest::GetInstance();
        const testing::TestResult *result = info.result();
        for (auto *before : {&all.current_test_suite()->ad_hoc_test_result(), &all.ad_hoc_test_result()}) {
            if (before->Failed()) result = before;
        }
        report(names[&info], *result);
    }
};

}  // namespace

// The instructor's own `main` calls this in place of RUN_ALL_TESTS.
int judge_run_all_tests() {
    testing::UnitTest &all = *testing::UnitTest::GetInstance();
    Reporter *reporter = new Reporter;
    std::string filter = "none";
    for (int suite = 0; suite < all.total_test_suite_count(); suite++) {
        for (int test = 0; test < all.GetTestSuite(suite)->total_test_count(); test++) {
            const testing::TestInfo &info = *all.GetTestSuite(suite)->GetTestInfo(test);
            const std::string own = std::string(info.test_suite_name()) + "." + info.name();
            // GoogleTest adds these, to complain of a TEST_P that has no parameters.
            if (own.rfind("GoogleTestVerification.", 0) == 0) continue;
            const char *name = reporter->names[&info] = judge_name(info.file(), NameParts(info).whole().c_str());
            const bool is_disabled = own.rfind("DISABLED_", 0) == 0 ||
                                     own.find(".DISABLED_") != std::string::npos ||
                                     own.find("/DISABLED_") != std::string::npos;
            if (!judge_wants(name)) continue;
            if (is_disabled && !judge_runs_disabled()) judge_end(name, "skipped", "", nullptr, 0);
            else filter += ":" + own;
        }
    }
    testing::GTEST_FLAG(filter) = filter;
    testing::GTEST_FLAG(also_run_disabled_tests) = true;
    testing::GTEST_FLAG(repeat) = 1;
    testing::GTEST_FLAG(shuffle) = false;
    delete all.listeners().Release(all.listeners().default_result_printer());
    all.listeners().Append(reporter);
    const int ignored = RUN_ALL_TESTS();
    static_cast<void>(ignored);
    judge_finish();
    return 0;
}

__attribute__((weak)) int main(int argc, char **argv) {
#ifdef JUDGE_WITH_GMOCK
    testing::InitGoogleMock(&argc, argv);
#else
    testing::InitGoogleTest(&argc, argv);
#endif
    return judge_run_all_tests();
}
