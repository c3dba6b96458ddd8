# Built as another project would be: the public headers and the shared library alone.
add_executable(promises_tests library_test.cpp)
target_compile_options(promises_tests PRIVATE -O0 -Wno-missing-field-initializers)
target_link_libraries(promises_tests PRIVATE vida::vida GTest::gtest_main)
vida_add_test(promises promises_tests)
