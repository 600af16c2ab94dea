#include "nwtest"

void test_the_only_one() { TestMock("GetSurfaceMaterial"); Undefined(); }
