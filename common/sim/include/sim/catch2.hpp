// Makes a fault fail the Catch2 test in which it happened. Include it in one file of the tests:
// with Catch2 2, after catch.hpp in the file that has main. The CMake package does this by itself.
#pragma once

#ifndef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
#include <catch2/catch_test_macros.hpp>
#include <catch2/internal/catch_test_failure_exception.hpp>
#include <catch2/reporters/catch_reporter_event_listener.hpp>
#include <catch2/reporters/catch_reporter_registrars.hpp>
#endif

#include "inspect.hpp"

namespace sim {

#ifdef TWOBLUECUBES_SINGLE_INCLUDE_CATCH_HPP_INCLUDED
using CatchListener = Catch::TestEventListenerBase;
#else
using CatchListener = Catch::EventListenerBase;
#endif

// The simulator still prints each report itself: Catch2 would break its lines, and would lose it if
// the test called exit.
class FaultListener : public CatchListener {
 public:
  using CatchListener::CatchListener;

  // To Catch2, each run of a test's body is the outermost section.
  void sectionStarting(const Catch::SectionInfo& /*section*/) override {
    if (depth_++ == 0) watch_faults();
  }

  void sectionEnded(const Catch::SectionStats& section) override {
    if (--depth_ > 0 || is_in_signal_handler_) return;
    for (const Fault& fault : end_faults()) {
      if (!fault.is_warning) fail(section.sectionInfo.lineInfo, fault);
    }
  }

  // What it returns differs between the two versions.
  auto assertionEnded(const Catch::AssertionStats& assertion)
      -> decltype(CatchListener::assertionEnded(assertion)) override {
    is_in_signal_handler_ |=
        assertion.assertionResult.getResultType() == Catch::ResultWas::FatalErrorCondition;
    return CatchListener::assertionEnded(assertion);
  }

 private:
  // As FAIL_CHECK does, but at the test's line.
  static void fail(const Catch::SourceLineInfo& test, const Fault& fault) {
    Catch::AssertionHandler handler("FAIL_CHECK", test, "",
                                    Catch::ResultDisposition::ContinueOnFailure);
    handler.handleMessage(Catch::ResultWas::ExplicitFailure,
                          fault.report.substr(0, fault.report.find('\n')));
    try {
      handler.complete();
    } catch (const Catch::TestFailureException&) {  // NOLINT(bugprone-empty-catch)
      // With --abort it throws, to end a test that has ended already.
    }
  }

  int depth_ = 0;
  bool is_in_signal_handler_ = false;  // perhaps in the middle of a kernel, which cannot go on
};

CATCH_REGISTER_LISTENER(FaultListener)

}  // namespace sim
