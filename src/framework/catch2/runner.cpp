// Runs the wanted Catch2 test cases, and reports each to the judge. It serves versions 2 and 3.
#include "judge_report.c"
#if JUDGE_CATCH_VERSION == 2
#define CATCH_CONFIG_RUNNER
#include <catch.hpp>
#else
#include <catch_amalgamated.hpp>
#endif
#include <iostream>
#include <string>
#include <vector>

namespace {

struct Failure {
    const char *status = nullptr;
    std::string message, file;
    long line = 0;
};

// The first one of the test case that is running.
Failure failure;
std::vector<std::string> sections;

void note(const Catch::AssertionStats &stats) {
    const Catch::AssertionResult &result = stats.assertionResult;
    if (result.isOk() || failure.status) return;
    const bool has_thrown = result.getResultType() == Catch::ResultWas::ThrewException;
    failure.status = has_thrown ? "error" : "failed";
    failure.file = result.getSourceInfo().file;
    failure.line = static_cast<long>(result.getSourceInfo().line);
    std::string &text = failure.message;
    if (result.hasExpression() && !has_thrown) text += result.getExpressionInMacro() + "\n";
    if (result.getResultType() == Catch::ResultWas::DidntThrowException) {
        text += "no exception was thrown where one was expected\n";
    }
    const std::string own_message = static_cast<std::string>(result.getMessage());
    if (has_thrown) text += "an exception: " + own_message + "\n";
    // The outermost section is the test case itself.
    for (size_t at = 1; at < sections.size(); at++) text += "in section: " + sections[at] + "\n";
    bool has_own_message = has_thrown || !result.hasMessage();
    for (const Catch::MessageInfo &info : stats.infoMessages) {
        has_own_message |= info.message == own_message;
        if (!has_thrown || info.message != own_message) text += info.message + "\n";
    }
    if (!has_own_message) text += own_message + "\n";
    if (result.hasExpandedExpression() && !has_thrown) {
        text += "with expansion:\n" + result.getExpandedExpression();
    }
}

#if JUDGE_CATCH_VERSION == 2
struct Listener : Catch::TestEventListenerBase {
    using TestEventListenerBase::TestEventListenerBase;
    bool assertionEnded(const Catch::AssertionStats &stats) override { return note(stats), true; }
#else
struct Listener : Catch::EventListenerBase {
    using EventListenerBase::EventListenerBase;
    void assertionEnded(const Catch::AssertionStats &stats) override { note(stats); }
#endif
    void sectionStarting(const Catch::SectionInfo &info) override { sections.push_back(info.name); }
    void sectionEnded(const Catch::SectionStats &) override { sections.pop_back(); }
};

// The judge marks the end of a template's own name, where Catch2 adds ` - ` and the types.
std::string with_parameters(const std::string &name) {
    const size_t mark = name.find("\037 - ");
    if (mark == std::string::npos) return Catch::trim(name);
    return Catch::trim(name.substr(0, mark)) + "[" + name.substr(mark + 4) + "]";
}

void report(const char *name, const Catch::TestCaseInfo &info, const Catch::Counts &counts) {
    std::cout.flush();
    if (counts.passed || (counts.failedButOk && info.expectedToFail())) {
        judge_end(name, "passed", "", nullptr, 0);
    } else if (counts.failed || counts.failedButOk) {
        const char *status = failure.status ? failure.status : "failed";
        judge_end(name, status, failure.message.c_str(), failure.file.c_str(), failure.line);
    } else {
        judge_end(name, "skipped", "", nullptr, 0);
    }
}

}  // namespace

int main() {
    Catch::ConfigData data;
    data.rngSeed = 1;
    data.benchmarkSamples = 1;
    data.benchmarkNoAnalysis = true;
#if JUDGE_CATCH_VERSION == 2
    const auto config = std::make_shared<Catch::Config>(data);
    Catch::IStreamingReporterPtr listener(new Listener(Catch::ReporterConfig(config)));
#else
    const Catch::Config own_config(data), *config = &own_config;
    Catch::IEventListenerPtr listener(new Listener(config));
#endif
    Catch::getCurrentMutableContext().setConfig(config);
    Catch::RunContext context(config, std::move(listener));
    for (const auto &test : Catch::getRegistryHub().getTestCaseRegistry().getAllTests()) {
        const Catch::TestCaseInfo &info = test.getTestCaseInfo();
        const char *name = judge_name(info.lineInfo.file, with_parameters(info.name).c_str());
        if (!judge_wants(name)) continue;
        if (info.isHidden() && !judge_runs_disabled()) {
            judge_end(name, "skipped", "", nullptr, 0);
            continue;
        }
        failure = Failure();
        std::cout.flush();
        judge_start(name);
        report(name, info, context.runTest(test).testCases);
    }
    judge_finish();
}
