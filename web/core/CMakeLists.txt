# core.wasm and its loader core.js, at the top of the build folder, where web/bundle.js takes them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(core ${sources})
target_link_libraries(core PRIVATE vida_library vida_headers)
set_target_properties(core PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
vida_batch_by_folder(core)
# Without DYNAMIC_EXECUTION the loader makes no code from text, which the page's policy forbids.
# Above -O1 the link takes half a minute, to optimise again what the compiler has.
target_link_options(core PRIVATE -O1 LINKER:--strip-all -sWASM_BIGINT --no-entry -sMODULARIZE -sENVIRONMENT=worker
                    -sDYNAMIC_EXECUTION=0 -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB -sFORCE_FILESYSTEM
                    -sEXPORTED_RUNTIME_METHODS=FS)
