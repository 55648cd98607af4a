# engine.mjs and engine.wasm, which the page in web/ loads in a worker.
add_executable(bouton_wasm engine.cpp fmt.cpp)
target_link_libraries(bouton_wasm PRIVATE bouton_engine)
set_target_properties(bouton_wasm PROPERTIES
  OUTPUT_NAME engine SUFFIX .mjs RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/host.js)
target_link_options(bouton_wasm PRIVATE
  --no-entry -Wl,--fatal-warnings --js-library ${CMAKE_CURRENT_SOURCE_DIR}/host.js
  -sMODULARIZE=1 -sEXPORT_ES6=1 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH=1 -sMAXIMUM_MEMORY=2GB
  -sEXPORTED_FUNCTIONS=_bouton_call,_malloc,_free
  -sEXPORTED_RUNTIME_METHODS=UTF8ToString,stringToUTF8,lengthBytesUTF8)
