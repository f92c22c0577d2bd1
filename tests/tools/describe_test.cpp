#include "tests/tools/checks.hpp"

namespace heddle::test {
namespace {

TEST_CASE_METHOD(Sandbox, "list and info describe what is installed", "[command]") {
    check_mentions(succeeded(heddle({"list", "--all"})).out, "urn:mock:stereo  Stereo mock");
    const std::string info = succeeded(heddle({"info", "urn:mock:mono"})).out;
    for (const char* part : {"-60 to 24 dB", "1 to 100000", "Upside down (-1)",
                             "Quiet, and upside down", "file=PATH"}) {
        check_mentions(info, part);
    }
    check_mentions(succeeded(heddle({"--version"})).out, "heddle ");
}

TEST_CASE_METHOD(Sandbox, "a report that cannot be written is a failure", "[command]") {
    const std::string buffering = GENERATE("-o0", "-oL", "-o4096");
    CAPTURE(buffering);
    wrapper = {"sh", "-c", R"(stdbuf $0 "$@" >/dev/full)", buffering};
    for (const Words& words : {Words{"list", "--all"},
                               {"info", "urn:mock:mono"},
                               {"bench", "1", "urn:mock:mono", "--seconds", "0.01", "--json"}}) {
        check_refused(heddle(words), "cannot write the report: No space left");
    }
}

TEST_CASE_METHOD(Sandbox, "help that cannot be written is no crash", "[command]") {
    wrapper = {"sh", "-c", R"("$0" "$@" 2>/dev/full)"};
    CHECK(heddle({}).status == 2);
}

TEST_CASE_METHOD(Sandbox, "a missing bundle is named as the cause", "[command]") {
    check_refused(heddle({"list"}), "heddle doctor");
    check_refused(heddle({"info", "strip"}), "heddle doctor");
    const Outcome outcome = heddle({"doctor"});
    CHECK(outcome.status == 1);
    check_mentions(outcome.out, "not found");
}

}  // namespace
}  // namespace heddle::test
