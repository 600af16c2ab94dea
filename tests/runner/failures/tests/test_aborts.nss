#include "nwtest"

void test_elsewhere() { DelayCommand(1.0, ExecuteScript("divide", OBJECT_SELF)); TestWait(2.0); }
void test_endless_loop() { while (TRUE) {} }
void test_endless_waiting() { while (TRUE) TestWait(40000.0); }
void test_unsupported() { GetSurfaceMaterial(GetStartingLocation()); }
void test_no_abort() { TestExpectAbort("zero"); }
void test_other_abort() { TestExpectAbort("overflow"); ExecuteScript("divide", OBJECT_SELF); }
void test_an_assertion_is_no_abort() { TestExpectAbort(); TestFail("on purpose"); }
void test_time_out() { TestWaitUntil(FALSE, 1.0); }
void test_wait_within_a_wait() { DelayCommand(1.0, TestWait(5.0)); TestWait(2.0); }
void test_ends_itself() { AbortRunningScript(); TestFail(); }
void test_last_passes() { TestAssert(TRUE); }
